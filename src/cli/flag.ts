import { Refusal } from '../contract/notice';

/** How an option is typed on the command line. A flag without `value` is a switch, and has a "--no-" form. */
export interface Flag {
  name: string;
  /** What the help calls its value. */
  value?: string;
  repeats?: boolean;
  /** The option's value, from every occurrence of the flag. */
  read(texts: string[]): unknown;
  /** The texts that give this value. */
  write(value: never): string[];
}

/** A text that is no number stays text, so that the options' own check can name it. */
export const numberOr = (text: string): number | string =>
  text.trim() === '' || !Number.isFinite(Number(text)) ? text : Number(text);
const last = (texts: string[]): string => texts[texts.length - 1];

export const toggle = (name: string): Flag => ({ name, read: (texts) => last(texts) === 'true', write: () => [] });
export const text = (name: string, value: string): Flag => ({
  name,
  value,
  read: last,
  write: (given: string) => [given],
});
export const list = (name: string, value: string): Flag => ({
  name,
  value,
  repeats: true,
  read: (texts) => texts,
  write: (given: string[]) => given,
});
export const numeric = (name: string, value: string): Flag => ({
  name,
  value,
  read: (texts) => numberOr(last(texts)),
  write: (given: number) => [String(given)],
});

/** Splits at the last separator that no backslash precedes. */
export function split(typed: string, separator: string, form: string): [string, string] {
  const at = [...typed.matchAll(/\\?./gs)].findLast(([piece]) => piece === separator)?.index;
  if (at === undefined) throw new Refusal(`"${typed}" should have the form ${form}.`);
  return [typed.slice(0, at), typed.slice(at + 1)];
}
export const unescaped = (name: string): string => name.replace(/\\([=:\\])/g, '$1');
export const escaped = (name: string): string => name.replace(/[=:\\]/g, '\\$&');
