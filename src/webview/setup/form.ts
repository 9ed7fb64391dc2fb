import { useEffect } from 'preact/hooks';
import type { PanelStatus } from '../../contract/messages';
import type { Options } from '../../contract/options';
import type { DetectedSchema } from '../../contract/reading';
import type { Result } from '../../contract/result';
import type { Settings } from '../../contract/settings';
import { recall, remember } from '../host';
import type { Change } from '../use-session';

/** What each part of the form is given. A refusal has no Result, and sometimes nothing was read. */
export interface FormProps {
  /** As the user gave them. */
  options: Options;
  /** The same, with every default filled in. */
  settings: Settings;
  setup: DetectedSchema | null;
  result: Result | null;
  status: PanelStatus;
  change: Change;
}

/** The value and handler that tie a field to one option. */
export function bind<Key extends keyof Options>(
  { options, change }: FormProps,
  key: Key,
): { value: Options[Key]; onChange: (value: Options[Key]) => void } {
  return { value: options[key], onChange: (value) => change({ [key]: value }) };
}

/** The same for a checkbox, which unsets its option when cleared. */
export function bindSwitch(
  { settings, change }: FormProps,
  key: 'stepwise' | 'robust' | 'tune' | 'byRow' | 'compare' | 'boxM',
): { value: boolean; onChange: (on: boolean) => void } {
  return { value: !!settings[key], onChange: (on) => change({ [key]: on || undefined }) };
}

/** The last value that a field had while it was shown, to which it returns when it is shown again. */
export function useLast<Value>(key: string, value: Value | undefined): Value | undefined {
  useEffect(() => void (value !== undefined && remember(key, value)), [value]);
  return value ?? (recall(key) as Value | undefined);
}
