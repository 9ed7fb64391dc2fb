import type { Request } from '../contract/analysis';
import { thresholdOf } from '../contract/decision';
import { METHOD_TRAITS } from '../contract/methods';
import type { Notice } from '../contract/notice';
import type { Options } from '../contract/options';
import type { ReadingOptions } from '../contract/reading-options';
import type { Result, TwoClasses } from '../contract/result';
import type { Settings } from '../contract/settings';
import { isAbsent } from '../contract/statistics';
import { sum } from '../kernels/dense';
import { boundaryOf } from '../lda/boundary';
import { performanceOf } from '../lda/performance';
import type { RunContext } from '../runtime/context';
import type { Cache } from './cache';
import type { Dataset } from './data/dataset';
import { checkFit } from './fit/check';
import { fit, ruleFor } from './fit/fit';
import { portableOf } from './fit/portable';
import { ruleNotices } from './fit/rule';
import { specOf } from './fit/spec';
import { testOn } from './predict/new-files';
import type { PredictJob } from './predict/predict';
import { scoreRows, type ScoringSummary } from './predict/summary';
import { compareMethods } from './resampling/compare';
import { crossValidate, refitsOnThreads } from './resampling/cross-validate';
import { validationOf } from './resampling/evaluate';
import { validationNotices } from './resampling/notices';
import { permutationTest } from './resampling/permutation';
import { hasClosedForm, planValidation } from './resampling/plan';
import { columnsAfterFit, leftOutNotices } from './result/left-out';
import { atypicalNotices, atypicalOf, smallClassNotices } from './result/notices';
import { stepsOf } from './result/steps';
import { testsOf } from './result/tests';
import { describeAxes, withPriors } from './result/weights';
import { histogramAccumulator, planeAccumulator } from './views/accumulators';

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

function twoClassesOf(
  { classifier: { model, rule }, heldOut }: PredictJob,
  summary: ScoringSummary | null,
): TwoClasses | null {
  const { hasPosteriors, isLinear } = METHOD_TRAITS[model.method];
  if (model.counts.length > 2 || !hasPosteriors) return null;
  return {
    positive: rule.positive,
    threshold: thresholdOf(rule),
    boundary: isLinear ? boundaryOf(model, rule) : null,
    curve: summary && summary.odds.curve(heldOut !== 'training'),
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
  context: RunContext,
  cache: Cache,
  dataset: Dataset,
  request: Request,
  settings: Settings,
): Promise<{ result: Result; job: PredictJob }> {
  const { trainingSet, classNames, counts, moments } = dataset;
  const { source } = trainingSet;
  const rowsUsed = sum(counts.ofClasses);
  const cached = <Value>(key: unknown[], compute: () => Promise<Value> | Value): Promise<Value> =>
    cache.get([cache.idOf(dataset), ...key], compute);

  const { spec: asked, notices: specNotices } = specOf(dataset, settings);
  // No model depends on the decision rule, so a change of priors, costs or threshold refits nothing.
  const fitKey = { ...asked, rule: null };
  if (
    settings.validation !== 'none' &&
    asked.shrinkage !== 0 &&
    refitsOnThreads(rowsUsed, trainingSet.width, settings.folds)
  )
    context.pool.start();
  const fitted = await cached(['fit', fitKey], () => fit(context.at('Fitting'), trainingSet, asked));
  checkFit(dataset, asked, fitted);
  const { model } = fitted;
  const rule = ruleFor(model, asked.rule);
  const spec = { ...asked, rule };
  const classifier = { model, rule };
  const plan = source && settings.validation !== 'none' ? planValidation(dataset, settings, hasClosedForm(spec)) : null;
  const tested =
    request.test &&
    (await testOn(context.at('Testing'), portableOf(dataset, classifier), request.test, testOptions(settings)));
  const heldOut = plan
    ? await cached(['held out', fitKey, plan], () => crossValidate(context.at('Validating'), trainingSet, spec, plan))
    : 'training';
  const job: PredictJob = { classifier, heldOut };
  const described = await cached(['described', fitKey], () => ({
    ...describeAxes(fitted, spec),
    tests: testsOf(dataset, model, spec),
    steps: stepsOf(fitted, moments),
  }));

  const [first, second] = leadingPair(described.importance);
  const histogram = histogramAccumulator(dataset, model, 0);
  const scorePlane =
    described.eigenvalues.length > 1 ? planeAccumulator(dataset, model, { axis: 0 }, { axis: 1 }) : null;
  const featurePlane = first >= 0 ? planeAccumulator(dataset, model, { feature: first }, { feature: second }) : null;
  const accumulators = [histogram, scorePlane, featurePlane].filter((accumulator) => accumulator !== null);
  const summary = source && (await scoreRows(context.at('Scoring'), dataset, job, accumulators));
  const validation = plan && summary && validationOf(plan, summary.heldOut, rule);
  const comparison =
    settings.compare && source
      ? await cached(['comparison', settings], () =>
          compareMethods(context.at('Comparing methods'), dataset, spec, settings),
        )
      : null;
  const trial = plan && settings.permutations > 0 && { spec, plan, permutations: settings.permutations };
  const permutation =
    trial && validation
      ? await cached(['permutation', trial], () =>
          permutationTest(context.at('Shuffling labels'), trainingSet, trial, validation),
        )
      : null;
  const nameOf = (feature: number): string => dataset.features[feature].name;

  const result: Result = {
    files: dataset.inputs.map(({ name }) => name),
    options: request.options,
    settings,
    reading: { ...dataset.reading, columns: columnsAfterFit(dataset, model, fitted.leftOut) },
    label: dataset.label,
    rowsUsed,
    fromSummaries: !source,
    features: model.features.map(nameOf),
    candidates: dataset.features,
    classes: classNames.map((name, index) => ({ name, count: moments.counts[index], prior: rule.priors[index] })),
    method: model.method,
    shrinkage: model.shrinkage,
    automaticShrinkage: spec.shrinkage === 'auto',
    axesUsed: Math.min(rule.axes, described.eigenvalues.length),
    costs: rule.costs,
    selection: spec.stepwise && {
      ...spec.stepwise,
      steps: fitted.steps.map((step) => ({ ...step, feature: nameOf(step.feature) })),
    },
    ...described,
    weights: withPriors(described.weights, rule.priors),
    wilksLambda: isAbsent(described.tests.axes) ? null : described.tests.axes[0].wilksLambda,
    training: summary && performanceOf(summary.training, rule.costs),
    validation,
    test: tested?.test ?? null,
    twoClasses: twoClassesOf(job, summary),
    comparison,
    permutation,
    unknowns: { total: counts.unknowns, cases: summary?.unknowns ?? [] },
    atypical: atypicalOf(job, dataset, summary),
    points: { total: summary ? rowsUsed + counts.unknowns : 0, cases: summary?.points ?? [] },
    histogram: histogram.finish(),
    scorePlane: scorePlane?.finish() ?? null,
    featurePlane: featurePlane?.finish() ?? null,
    notices: [
      ...dataset.notices,
      ...leftOutNotices(dataset.features, fitted.leftOut),
      ...smallClassNotices(dataset, settings),
      ...specNotices,
      ...ruleNotices(dataset, settings),
      ...validationNotices(dataset, job),
      ...unmetRequests(settings, source !== null, validation !== null),
      ...(summary ? atypicalNotices(dataset, summary, dataset.reading.transposed ? 'column' : 'line') : []),
      ...(tested?.notices ?? []),
    ],
  };
  return { result, job };
}
