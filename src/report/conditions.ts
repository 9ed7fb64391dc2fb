import type { GridPoint, Preparation, Tuning } from '../contract/fitting';
import { METHOD_TRAITS } from '../contract/methods';
import { counted, grouped } from '../contract/phrases';
import type { Result } from '../contract/result';
import { formatBrief, formatPercent } from './numbers';
import { sentences } from './tables/grid';
import { errorsPhrase, joined } from './wording';

// What the answer and the paragraph both say of how the model was fitted and how it decides.

const NAMED_PRIORS = 8;
const NAMED_COSTS = 4;

const TRANSFORMS: Record<Preparation['transforms'][number]['name'], string> = {
  log: 'the natural logarithm',
  clr: 'the centred log-ratio',
  snv: 'the standard normal variate',
  derivative: 'the Savitzky-Golay first derivative',
  asinh: 'a log-like transform (asinh)',
};

/** "the natural logarithm, then the standard normal variate"; empty where the values are as in the file. */
export function transformsPhrase({ preparation, settings, reading }: Result): string {
  const offered = reading.columns.filter(({ role, cause }) => role === 'feature' || cause === 'not selected').length;
  const phrases = (preparation?.transforms ?? []).map(({ name, columns }) =>
    sentences(
      TRANSFORMS[name],
      name === 'derivative' && `(order 2, window ${settings.window})`,
      columns < offered && `of ${counted(columns, 'column')}`,
    ),
  );
  return phrases.join(', then ');
}

/** For a table by feature, whose figures are then not in the file's units. */
export function transformNote(result: Result): string {
  const phrase = transformsPhrase(result);
  return phrase && `The figures are for the transformed features: ${phrase}.`;
}

/** Every step before the fit, in order; empty where there is none. */
export function preparationPhrase(result: Result): string {
  const { top, components } = result.preparation ?? {};
  const steps = [
    transformsPhrase(result),
    top && `the ${top.length === 1 ? 'feature' : counted(top.length, 'feature')} of largest F`,
    components &&
      `${counted(components.count, 'principal component')} (${formatPercent(components.share)} of the variance)`,
  ];
  return steps.filter(Boolean).join(', then ');
}

/** The settings that differ among those that tuning tried. */
export function tunedKeys({ tried }: Tuning): (keyof GridPoint)[] {
  const keys = ['asinh', 'top', 'blend', 'shrinkage'] as const;
  return keys.filter((key) => tried.some((point) => point[key] !== tried[0][key]));
}

/** "the top 30 features and shrinkage 0.6" */
export function chosenPhrase({ settings, method, shrinkage }: Result, tuning: Tuning): string {
  const { asinh, top, blend, shrinkage: asked } = tuning.tried[tuning.chosen];
  const instead = `${METHOD_TRAITS[method].shortName} in place of ${METHOD_TRAITS[settings.method].shortName}, at `;
  const phrases: Record<keyof GridPoint, string> = {
    asinh: asinh ? TRANSFORMS.asinh : 'no transform',
    top: top === null ? 'all features' : `the ${counted(top, 'feature')} of largest F`,
    blend:
      blend === null ? METHOD_TRAITS[method].shortName : `${method === settings.method ? '' : instead}blend ${blend}`,
    shrinkage:
      asked === 0
        ? 'no shrinkage'
        : `shrinkage ${formatBrief(shrinkage, 3)}${asked === 'auto' ? ' (Ledoit-Wolf)' : ''}`,
  };
  return joined(tunedKeys(tuning).map((key) => phrases[key]));
}

/** "equal", "0.9 for "a" and 0.1 for "b"" */
export function priorsPhrase({ settings: { priors }, classes }: Result): string {
  if (!Array.isArray(priors)) return { equal: 'equal', proportional: 'proportional to the class sizes' }[priors];
  if (classes.length > NAMED_PRIORS) return 'set for each class';
  return joined(classes.map(({ name, prior }) => `${formatBrief(prior, 3)} for "${name}"`));
}

/** "10 for "ill" predicted as "well" and 1 for any other error" */
export function costsPhrase({ classes }: Result, costs: number[][]): string {
  const pairs = costs.flatMap((row, actual) =>
    row.flatMap((cost, predicted) => (predicted === actual || cost === 1 ? [] : [{ cost, actual, predicted }])),
  );
  if (pairs.length > NAMED_COSTS) return `set for ${grouped(pairs.length)} kinds of error`;
  const named = pairs.map(
    ({ cost, actual, predicted }) =>
      `${formatBrief(cost)} for "${classes[actual].name}" predicted as "${classes[predicted].name}"`,
  );
  return joined(pairs.length < classes.length * (classes.length - 1) ? [...named, '1 for any other error'] : named);
}

/** "above posterior log-odds of -2 (a probability of 11.9%)"; null unless the user set a threshold that has an effect. */
export function thresholdPhrase({ twoClasses, settings: { threshold } }: Result): string | null {
  if (!twoClasses || threshold === undefined) return null;
  const probability = formatPercent(1 / (1 + Math.exp(-threshold)));
  return `above posterior log-odds of ${formatBrief(threshold)} (a probability of ${probability})`;
}

function ruleSentences(result: Result): string {
  const { method, settings, costs, classes, twoClasses } = result;
  const threshold = thresholdPhrase(result);
  return sentences(
    METHOD_TRAITS[method].hasPosteriors && settings.priors !== 'proportional' && `Priors are ${priorsPhrase(result)}.`,
    costs && `Costs are ${costsPhrase(result, costs)}.`,
    twoClasses &&
      threshold &&
      `"${classes[twoClasses.positive].name}" is predicted ${threshold}${costs ? ', whatever the costs' : ''}.`,
  );
}

function incompleteSentences({ reading, incomplete, settings }: Result): string {
  const { rows, filled } = reading.incomplete;
  if (rows === 0) return '';
  // Where filling was not asked for, an assumption in the answer says why it was done.
  if (filled)
    return settings.incomplete === 'fill'
      ? `Missing values in ${counted(rows, 'row')} were filled in for the fit.`
      : '';
  return sentences(
    `The fit leaves out ${counted(rows, 'labelled row')} with missing values.`,
    incomplete && `Classifying by the values that are there makes ${errorsPhrase(incomplete.performance)}.`,
  );
}

/** All that sets this model apart from the textbook's on the whole file; empty for a clean file with no options. */
export function conditionSentences(result: Result): string {
  const { tuning, robustness, blend, reading, validation } = result;
  const tuned = tuning ? tunedKeys(tuning) : [];
  // What tuning chose is said once, in its own sentence.
  const preparation = preparationPhrase({
    ...result,
    preparation: result.preparation && {
      ...result.preparation,
      transforms: result.preparation.transforms.filter(({ name }) => name !== 'asinh'),
      top: tuned.includes('top') ? null : result.preparation.top,
    },
  });
  const weight = reading.columns.find(({ role }) => role === 'weight');
  return sentences(
    ruleSentences(result),
    weight && `Each row counts as often as "${weight.name}" says.`,
    incompleteSentences(result),
    preparation && `Preparation: ${preparation}.`,
    tuning && `Of ${counted(tuning.tried.length, 'setting')}, tuning chose ${chosenPhrase(result, tuning)}.`,
    tuning && validation && 'Each fold chose for itself, so the validation covers the choice.',
    blend !== null && !tuned.includes('blend') && `The blend is ${blend}, where 0 is QDA and 1 is LDA.`,
    robustness && `The robust fit set aside ${counted(robustness.setAside, 'row')}.`,
  );
}
