// Lays out users' names in the room that a plot has for them.
import { shortNames } from './short-names';

/** The width in pixels of a text in a plot's font. */
export type Measure = (text: string) => number;

export const FONT_SIZE = 11;
export const LINE_HEIGHT = 13;
/** Of a label that is cut in the middle, the share of its room that its start keeps. */
const HEAD_SHARE = 0.4;

export function widest(texts: string[], measure: Measure): number {
  return Math.ceil(texts.reduce((most, text) => Math.max(most, measure(text)), 0));
}

/** The longest start of a text that fits, of one character at least. */
function startOf(text: string, width: number, measure: Measure): string {
  const characters = [...text];
  let [fits, tooMany] = [1, characters.length + 1];
  while (tooMany - fits > 1) {
    const middle = (fits + tooMany) >> 1;
    if (measure(characters.slice(0, middle).join('')) <= width) fits = middle;
    else tooMany = middle;
  }
  return characters.slice(0, fits).join('');
}

function cut(text: string, width: number, measure: Measure): string {
  return measure(text) <= width ? text : `${startOf(text, width - measure('…'), measure).trimEnd()}…`;
}

/** A whole text on lines that fit, broken between words where it can be. */
export function wrap(text: string, width: number, measure: Measure): string[] {
  const lines: string[] = [];
  for (let rest = text; rest;) {
    const start = startOf(rest, width, measure);
    const atWordEnd = start === rest || rest[start.length] === ' ';
    const line = atWordEnd ? start : (/^.+[\s_/-]/s.exec(start)?.[0] ?? start);
    lines.push(line.trimEnd());
    rest = rest.slice(line.length).trimStart();
  }
  return lines;
}

function sharedLength(first: string, second = ''): number {
  let length = 0;
  while (length < first.length && first[length] === second[length]) length++;
  return length;
}

/** Cuts a name so that the character at `telling`, where it parts from the name most like it, still shows. */
function cutAround(name: string, telling: number, width: number, measure: Measure): string {
  const plain = cut(name, width, measure);
  if (plain === name || plain.length - 1 > telling) return plain;
  const head = cut(name, HEAD_SHARE * width, measure);
  const room = width - measure(head);
  const word = name.slice(0, telling).search(/[^\s_./-]*$/);
  const from = measure(`${name.slice(word, telling + 1)}…`) <= room ? word : Math.max(0, telling - 1);
  return head + cut(name.slice(from), room, measure);
}

/** Labels of one line that fit a width. Different names never get the same label. */
export function fitLabels(names: string[], width: number, measure: Measure): string[] {
  if (widest(names, measure) <= width) return names;
  const short = shortNames(names);
  const sorted = short.toSorted();
  const telling = new Map(
    sorted.map((name, at) => [name, Math.max(sharedLength(name, sorted[at - 1]), sharedLength(name, sorted[at + 1]))]),
  );
  const labels = short.map((name) => cutAround(name, telling.get(name) ?? 0, width, measure));
  if (new Set(labels).size === new Set(names).size) return labels;
  return short.map((name, at) => `${at + 1} ${cut(name, width - measure(`${at + 1} `), measure)}`);
}

/** 0.9912 as "99.1%". */
export function percentLabel(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}
