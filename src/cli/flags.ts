import { describeOption, type Options } from '../contract/options';
import { DISPLAY_FLAGS } from './display-flags';
import { escaped, list, numberOr, numeric, split, text, toggle, unescaped, type Flag } from './flag';
import { READING_FLAGS } from './reading-flags';

export const FLAGS: Record<keyof Options, Flag> = {
  ...READING_FLAGS,
  ...DISPLAY_FLAGS,
  transforms: list('transform', 'NAME'),
  window: numeric('window', 'N'),
  top: numeric('top', 'N'),
  pca: numeric('pca', 'N'),
  method: text('method', 'NAME'),
  blend: numeric('blend', 'B'),
  shrinkage: numeric('shrinkage', 'auto|G'),
  pooling: text('pooling', 'size|equal'),
  stepwise: toggle('stepwise'),
  fToEnter: numeric('f-to-enter', 'F'),
  fToRemove: numeric('f-to-remove', 'F'),
  robust: toggle('robust'),
  tune: toggle('tune'),
  calibrate: toggle('calibrate'),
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
  repeats: numeric('repeats', 'N'),
  byRow: toggle('by-row'),
  scores: text('scores', 'training|held-out'),
  bootstrap: numeric('bootstrap', 'N'),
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
