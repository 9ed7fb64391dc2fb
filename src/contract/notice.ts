import type { Options } from './options';
import type { DetectedSchema, Place } from './reading';

/** A change that would alter what a notice reports. Each key replaces the same key of the options. */
export interface Remedy {
  title: string;
  options: Options;
}

export interface Notice {
  /** A warning is shown prominently, next to the answer. */
  level: 'info' | 'warning';
  /** What happened, where, and what to do. It reads whole on its own, and names no flag or button. */
  message: string;
  /** It reports a guess that the result rests on, so it stands in the answer itself. A remedy undoes the guess. */
  assumed?: boolean;
  place?: Place;
  remedies?: Remedy[];
}

/** A refusal as plain data, for crossing threads and reaching the panel. */
export interface Refused extends Omit<Notice, 'level'> {
  /** Set when the input is only ambiguous: a short question that the remedies answer, best guess first. */
  question?: string;
  /** No column holds the classes, so they may be in another file. */
  needsLabels?: boolean;
  /** What was understood of the files before the refusal. */
  setup?: DetectedSchema;
}

/** The input cannot be analyzed as asked. Users see the message and never a stack trace. */
export class Refusal extends Error {
  readonly refused: Refused;

  constructor(message: string, details: Omit<Refused, 'message'> = {}) {
    super(message);
    this.refused = { ...details, message };
  }
}

/** The refusal that an error is or stands for; null for a fault of ours. */
export function refusalIn(error: unknown): Refused | null {
  if (error instanceof Refusal) return error.refused;
  if (!(error instanceof RangeError && /allocat|memory/i.test(error.message))) return null;
  return {
    message: 'There is not enough memory for this analysis. Close other programs, or use fewer features or folds.',
  };
}
