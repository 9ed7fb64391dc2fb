import type { Progress } from './analysis';
import type { Refused } from './notice';
import type { Options } from './options';
import type { Place } from './reading';
import type { CasePage, CaseQuery, Coordinate, Histogram, Plane } from './views';

/** What the panel asks of the open analysis. Every question gets an `answer` or a `failed`. */
export interface Questions {
  plane(x: Coordinate, y: Coordinate): Plane;
  histogram(axis: number): Histogram;
  cases(query: CaseQuery): CasePage;
}

export type Question = {
  [Name in keyof Questions]: { type: 'ask'; id: number; name: Name; args: Parameters<Questions[Name]> };
}[keyof Questions];

/** What the editor does for the panel, asking for a file where it needs one. */
export type Action =
  | 'rerun'
  | 'cancel'
  | 'chooseTestFile'
  | 'clearTestFile'
  | 'chooseTestLabels'
  | 'clearTestLabels'
  | 'chooseLabelsFile'
  | 'clearLabelsFile'
  | 'findBestModel'
  | 'showWeights'
  | 'showProblems'
  | 'saveAnalysis'
  | 'saveModel'
  | 'classify'
  | 'exportRows'
  | 'exportReport'
  | 'exportCode'
  | 'copySummaryQuery';

export type FromPanel =
  | { type: 'ready' }
  /** Replaces all options and reruns. */
  | { type: 'options'; options: Options }
  | { type: 'action'; action: Action }
  /** As in a Case. */
  | { type: 'reveal'; file: number; line: number }
  /** As in a notice. */
  | { type: 'revealPlace'; place: Place }
  | { type: 'markMisclassified'; on: boolean }
  /** Offers to save what the panel rendered: a plot or a table. `name` is a suggested file name. */
  | { type: 'save'; name: string; content: string | Uint8Array }
  | { type: 'copy'; text: string }
  | Question;

/** All that the panel shows besides a Result. */
export interface PanelStatus {
  files: string[];
  labelsFile: string | null;
  testFile: string | null;
  testLabelsFile: string | null;
  options: Options;
  running: boolean;
  cancelled: boolean;
  /** The Result on show has the fit alone. No row is scored or validated yet. */
  preview: boolean;
  /** A source changed, and the analysis was not rerun. */
  stale: boolean;
  marksMisclassified: boolean;
  /** Why the last run gave no Result. */
  refused: Refused | null;
  /** The panel keeps this under the key `restore` of its state; the editor reads it after a reload. */
  restore: unknown;
}

export type ToPanel =
  | { type: 'status'; status: PanelStatus }
  | { type: 'progress'; progress: Progress }
  /** A Result as UTF-8 JSON: bytes pass through the extension host without blocking it, however many they are. */
  | { type: 'result'; json: Uint8Array }
  | { type: 'answer'; id: number; value: ReturnType<Questions[keyof Questions]> }
  /** The message is empty where the question was overtaken. */
  | { type: 'failed'; id: number; message: string };
