import type { Request } from '../contract/analysis';
import type { Notice } from '../contract/notice';
import type { Options, ReadingOptions } from '../contract/options';
import type { Result, TwoClasses } from '../contract/result';
import { resolveOptions } from '../contract/settings';
import { isAbsent } from '../contract/statistics';
import { sum } from '../kernels/dense';
import { boundaryOf, thresholdOf } from '../lda/decision';
import { performanceOf } from '../lda/performance';
import { testOn } from './apply';
import type { Dataset } from './dataset';
import { refitsOnThreads } from './fitting';
import { columnsOf } from './labelled';
import { recipeOf } from './recipe';
import { columnsAfterFit, leftOutNotices } from './result/left-out';
import { atypicalNotices, atypicalOf, smallClassNotices } from './result/notices';
import { stepsOf } from './result/steps';
import { testsOf } from './result/tests';
import { describeAxes, withPriors } from './result/weights';
import type { Reuse } from './reuse';
import { ruleNotices, ruleOf } from './rule';
import { Study } from './study';
import { surveyRows, type Survey } from './survey';
import type { Judging } from './tasks/judge';
import { trainedOf } from './trained';
import { DEFAULT_FOLDS, hasClosedForm, schemeOf, validationOf } from './validation';
import { histogramTally, planeTally } from './views/tallies';
import type { Work } from '../runtime/context';

/** The two features that matter most, in the order of the file. */
function leadingPair(importance: number[]): number[] {
  const best = (except: number): number =>
    importance.reduce(
      (found, value, index) => (index !== except && (found < 0 || value > importance[found] + 1e-12) ? index : found),
      -1,
    );
  const first = best(-1);
  return [first, best(first)].sort((lower, higher) => lower - higher);
}

function twoClassesOf({ model, rule, heldOut }: Judging, survey: Survey | null): TwoClasses | null {
  if (model.counts.length > 2 || model.method === 'class-dependent') return null;
  return {
    positive: rule.positive,
    threshold: thresholdOf(rule),
    boundary: model.method === 'lda' ? boundaryOf(model, rule) : null,
    curve: survey && survey.odds.curve(heldOut !== 'training'),
  };
}

/** A test file is taken to be saved like the training files, and to have the same classes left out. */
function testOptions({ transpose, header, delimiter, decimal, encoding, classes }: Options): ReadingOptions {
  return { transpose, header, delimiter, decimal, encoding, classes };
}

function unmetRequests({ permutations, compare }: Options, hasRows: boolean, validated: boolean): Notice[] {
  const messages = [
    !!permutations &&
      !validated &&
      'A permutation test compares validated errors, so there is none without validation.',
    !!compare && !hasRows && 'Methods are compared by validation, which class summaries have no rows for.',
  ];
  return messages.filter((message) => message !== false).map((message) => ({ level: 'warning', message }));
}

/** From a dataset to its Result, and what later questions about its rows need. */
export async function analyze(
  work: Work,
  dataset: Dataset,
  request: Request,
  reuse: Reuse,
): Promise<{ result: Result; judging: Judging }> {
  const { options } = request;
  const { labelled } = dataset;
  const { classNames, moments, source } = labelled;
  const study = new Study(work, dataset, options, reuse);
  const { recipe, notices: recipeNotices } = recipeOf(dataset, options);
  if (options.validation !== 'none' && recipe.shrinkage !== 0 && refitsOnThreads(labelled, DEFAULT_FOLDS))
    work.pool.start();
  const fit = await study.fit(recipe);
  const { model } = fit;
  const rule = ruleOf(dataset, model, options);
  const scheme =
    source && options.validation !== 'none'
      ? schemeOf(labelled, dataset.group, options, hasClosedForm(recipe, rule))
      : null;
  const tested =
    request.test &&
    (await testOn(work.at('Testing'), trainedOf(dataset, model, rule), request.test, testOptions(options)));
  const prepared = scheme && (await study.heldOut(recipe, scheme));
  const judging: Judging = { ...columnsOf(labelled), model, rule, heldOut: prepared?.heldOut ?? 'training' };
  const described = await reuse.get(['described', recipe], () => ({
    ...describeAxes(fit, recipe),
    tests: testsOf(labelled, model, recipe),
    steps: stepsOf(fit, moments),
  }));

  const [first, second] = leadingPair(described.importance);
  const histogram = histogramTally(labelled, model, 0);
  const scorePlane = described.eigenvalues.length > 1 ? planeTally(labelled, model, { axis: 0 }, { axis: 1 }) : null;
  const featurePlane = first >= 0 ? planeTally(labelled, model, { feature: first }, { feature: second }) : null;
  const tallies = [histogram, scorePlane, featurePlane].filter((tally) => tally !== null);
  const survey = source && (await surveyRows(work.at('Scoring'), labelled, judging, tallies));
  const validation = scheme && survey && validationOf(scheme, survey.heldOut, rule);
  const nameOf = (feature: number): string => dataset.features[feature].name;

  const result: Result = {
    files: dataset.inputs.map(({ name }) => name),
    options,
    settings: resolveOptions(options),
    reading: { ...dataset.reading, columns: columnsAfterFit(dataset, model, fit.leftOut) },
    label: dataset.label,
    rowsUsed: sum(moments.counts),
    fromSummaries: !source,
    features: model.features.map(nameOf),
    candidates: dataset.candidates.map((feature) => dataset.features[feature]),
    classes: classNames.map((name, index) => ({ name, count: moments.counts[index], prior: rule.priors[index] })),
    method: model.method,
    shrinkage: model.shrinkage,
    automaticShrinkage: recipe.shrinkage === 'auto',
    axesUsed: Math.min(rule.axes, described.eigenvalues.length),
    costs: rule.costs,
    selection: recipe.stepwise && {
      ...recipe.stepwise,
      steps: fit.steps.map((step) => ({ ...step, feature: nameOf(step.feature) })),
    },
    ...described,
    weights: withPriors(described.weights, rule.priors),
    wilksLambda: isAbsent(described.tests.axes) ? null : described.tests.axes[0].wilksLambda,
    training: survey && performanceOf(survey.training, rule.costs),
    validation,
    test: tested?.test ?? null,
    twoClasses: twoClassesOf(judging, survey),
    comparison: options.compare && source ? await study.compare(recipe) : null,
    permutation:
      options.permutations && scheme && validation ? await study.permute(recipe, rule, scheme, validation) : null,
    unknowns: { total: labelled.unknowns, cases: survey?.unknowns ?? [] },
    atypical: atypicalOf(judging, labelled, survey),
    points: { total: survey ? sum(moments.counts) + labelled.unknowns : 0, cases: survey?.points ?? [] },
    histogram: histogram.finish(),
    scorePlane: scorePlane?.finish() ?? null,
    featurePlane: featurePlane?.finish() ?? null,
    notices: [
      ...dataset.notices,
      ...leftOutNotices(dataset.features, fit.leftOut),
      ...smallClassNotices(labelled, options),
      ...recipeNotices,
      ...ruleNotices(model, options),
      ...(prepared?.notices ?? []),
      ...unmetRequests(options, source !== null, validation !== null),
      ...(survey ? atypicalNotices(labelled, survey, dataset.reading.transposed ? 'column' : 'line') : []),
      ...(tested?.notices ?? []),
    ],
  };
  return { result, judging };
}
