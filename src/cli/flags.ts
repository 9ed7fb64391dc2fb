import { Refusal } from '../contract/notice';
import { describeOption, type Options } from '../contract/options';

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
const numberOr = (text: string): number | string =>
  text.trim() === '' || !Number.isFinite(Number(text)) ? text : Number(text);
const last = (texts: string[]): string => texts[texts.length - 1];

const toggle = (name: string): Flag => ({ name, read: (texts) => last(texts) === 'true', write: () => [] });
const text = (name: string, value: string): Flag => ({ name, value, read: last, write: (given: string) => [given] });
const list = (name: string, value: string): Flag => ({
  name,
  value,
  repeats: true,
  read: (texts) => texts,
  write: (given: string[]) => given,
});
const numeric = (name: string, value: string): Flag => ({
  name,
  value,
  read: (texts) => numberOr(last(texts)),
  write: (given: number) => [String(given)],
});

/** Splits at the last separator that no backslash precedes. */
function split(typed: string, separator: string, form: string): [string, string] {
  const at = [...typed.matchAll(/\\?./gs)].findLast(([piece]) => piece === separator)?.index;
  if (at === undefined) throw new Refusal(`"${typed}" should have the form ${form}.`);
  return [typed.slice(0, at), typed.slice(at + 1)];
}
const unescaped = (name: string): string => name.replace(/\\([=:\\])/g, '$1');
const escaped = (name: string): string => name.replace(/[=:\\]/g, '\\$&');

export const FLAGS: Record<keyof Options, Flag> = {
  label: text('label', 'COL'),
  classPerFile: toggle('class-per-file'),
  features: list('feature', 'COL'),
  ignore: list('ignore', 'COL'),
  include: list('include', 'COL'),
  group: text('group', 'COL'),
  unknown: list('unknown', 'LABEL'),
  classes: list('class', 'LABEL'),
  merge: {
    ...list('merge', 'FROM=TO'),
    read: (texts) =>
      texts.map((typed) => split(typed, '=', 'FROM=TO').map(unescaped)).map(([from, to]) => ({ from, to })),
    write: (pairs: NonNullable<Options['merge']>) => pairs.map(({ from, to }) => `${escaped(from)}=${escaped(to)}`),
  },
  transpose: toggle('transpose'),
  header: toggle('header'),
  delimiter: text('delimiter', 'NAME'),
  decimal: text('decimal', 'MARK'),
  encoding: text('encoding', 'NAME'),
  sheet: text('sheet', 'NAME'),
  method: text('method', 'NAME'),
  shrinkage: numeric('shrinkage', 'auto|G'),
  pooling: text('pooling', 'size|equal'),
  stepwise: toggle('stepwise'),
  fToEnter: numeric('f-to-enter', 'F'),
  fToRemove: numeric('f-to-remove', 'F'),
  priors: {
    ...list('priors', 'equal|LABEL=P'),
    read: (texts) =>
      texts.length === 1 && !texts[0].includes('=')
        ? texts[0]
        : texts
            .map((typed) => split(typed, '=', 'LABEL=P'))
            .map(([name, prior]) => ({ class: unescaped(name), prior: numberOr(prior) })),
    write: (priors: NonNullable<Options['priors']>) =>
      typeof priors === 'string' ? [priors] : priors.map((each) => `${escaped(each.class)}=${each.prior}`),
  },
  costs: {
    ...list('cost', 'ACTUAL:PREDICTED=C'),
    read: (texts) =>
      texts.map((typed) => {
        const [pair, cost] = split(typed, '=', 'ACTUAL:PREDICTED=C');
        const [actual, predicted] = split(pair, ':', 'ACTUAL:PREDICTED').map(unescaped);
        return { actual, predicted, cost: numberOr(cost) };
      }),
    write: (costs: NonNullable<Options['costs']>) =>
      costs.map(({ actual, predicted, cost }) => `${escaped(actual)}:${escaped(predicted)}=${cost}`),
  },
  axes: numeric('axes', 'R'),
  positive: text('positive', 'LABEL'),
  threshold: numeric('threshold', 'LOG-ODDS'),
  validation: text('validation', 'NAME'),
  folds: numeric('folds', 'K'),
  seed: numeric('seed', 'N'),
  permutations: numeric('permutations', 'N'),
  compare: toggle('compare'),
  boxM: toggle('box-m'),
};

export const OPTION_KEYS = Object.keys(FLAGS) as (keyof Options)[];

function quoted(word: string): string {
  if (/^[\w.,:=+/-]+$/.test(word)) return word;
  return /["$`\\!]/.test(word) ? `'${word.replaceAll("'", "'\\''")}'` : `"${word}"`;
}

/** Options as they would be typed. */
export function flagsText(options: Options): string {
  return OPTION_KEYS.filter((key) => options[key] !== undefined)
    .flatMap((key) => {
      const { name, value, write } = FLAGS[key];
      if (!value) return [options[key] ? `--${name}` : `--no-${name}`];
      const texts = write(options[key] as never);
      return texts.length > 0 ? texts.map((each) => `--${name} ${quoted(each)}`) : [`no --${name}`];
    })
    .join(' ');
}

export function optionHelp(): [string, string][] {
  return OPTION_KEYS.map((key) => {
    const { name, value, repeats } = FLAGS[key];
    return [value ? `--${name} ${value}${repeats ? ' ...' : ''}` : `--[no-]${name}`, describeOption(key)];
  });
}
