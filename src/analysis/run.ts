import type { Request } from '../contract/analysis';
import { thresholdOf } from '../contract/decision';
import { METHOD_TRAITS } from '../contract/methods';
import type { Options } from '../contract/options';
import type { ReadingOptions } from '../contract/reading-options';
import type { Result, TwoClasses } from '../contract/result';
import type { Settings } from '../contract/settings';
import type { Performance, Validation } from '../contract/statistics';
import { sum } from '../kernels/dense';
import { boundaryOf } from '../lda/boundary';
import { readyForMissing } from '../lda/fit';
import { performanceOf } from '../lda/performance';
import { reliabilityOf } from '../lda/reliability';
import type { RunContext } from '../runtime/context';
import { Cache } from './cache';
import type { Dataset } from './data/dataset';
import { checkFit } from './fit/check';
import { fit, loadsRows, ruleFor, type Fit } from './fit/fit';
import { portableOf } from './fit/portable';
import { ruleNotices } from './fit/rule';
import { showFit } from './fit/shown';
import { specOf } from './fit/spec';
import { scanBatches, type ScanBatches } from './predict/batches';
import { KeptDistances } from './predict/kept-distances';
import { testOn } from './predict/new-files';
import type { PredictJob } from './predict/predict';
import { scoreRows, scoreSetAside, type ScoringSummary } from './predict/summary';
import { bootstrap } from './resampling/bootstrap';
import { compareMethods } from './resampling/compare';
import { refitsOnThreads } from './resampling/cross-validate';
import { validationOf } from './resampling/evaluate';
import { validationNotices } from './resampling/notices';
import { hasClosedForm } from './resampling/plan';
import { byBlocksBeside, byRowBeside } from './resampling/second-opinions';
import { fitKeyOf, validatorOf, type Cached } from './resampling/validate';
import { describeFit, tuningOf } from './result/describe';
import { columnsAfterFit, leftOutNotices } from './result/left-out';
import {
  atypicalNotices,
  atypicalOf,
  preparationNotices,
  readingNotices,
  smallClassNotices,
  unmetRequests,
} from './result/notices';
import { robustnessOf } from './result/robustness';
import { withPriors } from './result/weights';
import { fillViews } from './views/accumulator';
import { startFirstViews, type Viewed } from './views/first-views';

/** What later questions about an analysis need. */
export interface Finished extends Viewed {
  fitted: Fit;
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

/** Whether the training rows do better than held-out ones by more than a few rows and 5 points. */
function flatters(training: Performance | null, validation: Validation | null): boolean {
  return !!training && !!validation && validation.errors - training.errors >= Math.max(3, 0.05 * training.rows);
}

/** From a dataset to its Result. Without `source`, no row is scored or held out, and the fit is the same. */
export async function analyze(
  context: RunContext,
  cache: Cache,
  dataset: Dataset,
  request: Request,
  settings: Settings,
  source = dataset.source,
): Promise<{ result: Result; finished: Finished }> {
  const { trainingSet, classNames, counts } = dataset;
  const rowsUsed = sum(counts.ofClasses);
  const cached: Cached = (key, compute) => cache.get([cache.idOf(dataset), ...key], compute);
  const validates = source !== null && settings.validation !== 'none';

  const { spec: asked, fewRows, ...planned } = specOf(dataset, settings);
  if (
    validates &&
    (asked.shrinkage !== 0 || loadsRows(asked)) &&
    refitsOnThreads(asked, rowsUsed, trainingSet.width, settings.folds)
  )
    context.pool.start();
  const fitted = await cached(['fit', fitKeyOf(asked)], () => fit(context.at('Fitting'), trainingSet, asked));
  const ofFit: Cached = (key, compute) => cached([cache.idOf(fitted), ...key], compute);
  checkFit(dataset, asked, fitted);
  const rule = ruleFor(fitted, asked.rule);
  const spec = { ...asked, rule: { ...rule, calibration: undefined } };
  const mayLack = !!request.test || counts.unknowns > 0 || dataset.reading.incomplete.rows > 0;
  const model = mayLack ? await ofFit(['ready'], () => readyForMissing(fitted)) : fitted.model;
  const classifier = { transforms: fitted.transforms, model, rule };
  const { shown, described } = await ofFit(['described'], () => {
    const own = showFit(fitted, spec);
    return { shown: own.model, described: describeFit(dataset, fitted, own, fewRows) };
  });
  const tested =
    request.test &&
    (await testOn(
      context.at('Testing'),
      portableOf(dataset, classifier),
      request.test,
      testOptions(settings),
      request.testLabels,
    ));

  const validator = validatorOf(
    context.at('Validating'),
    cached,
    dataset,
    settings,
    spec,
    hasClosedForm(spec, { ...fitted, rule }),
  );
  const firstPlan = validates ? validator.plan() : null;
  const repeated = firstPlan?.method === 'kfold' && settings.repeats > 1 ? await validator.revalidate({}) : null;
  const plan = firstPlan && { ...firstPlan, seed: repeated?.seed ?? firstPlan.seed };
  const heldOut = plan ? await validator.heldOut(plan) : 'training';

  const scoring = context.at('Scoring');
  const viewed: Viewed = {
    dataset: source ? dataset : { ...dataset, source },
    job: { classifier, heldOut, shown },
    moments: fitted.columnMoments,
  };
  let views = await startFirstViews(scoring, viewed, described.importance);
  const scanOf = async (pass: string, rows: number): Promise<ScanBatches> => {
    if (!cache.keepsRows) return scanBatches;
    const key = [cache.idOf(fitted), cache.idOf(model), typeof heldOut === 'object' ? cache.idOf(heldOut) : heldOut];
    return (await cached(['distances', pass], () => new KeptDistances())).forPass(key, rows);
  };
  const scanUsed = await scanOf('used', rowsUsed + counts.unknowns);
  const scanSetAside = await scanOf('set aside', dataset.reading.incomplete.rows);
  const [summary, incomplete] = await Promise.all([
    source && scoreRows(scoring, dataset, viewed.job, views.accumulators, scanUsed),
    scoreSetAside(scoring, viewed.dataset, classifier, scanSetAside),
  ]);
  const training = summary && performanceOf(summary.training, rule.costs);
  const validation = plan &&
    summary && {
      ...validationOf(plan, summary.heldOut, rule),
      seed: settings.seed,
      repeats: repeated?.repeats ?? null,
    };

  const flattered = fewRows || flatters(training, validation);
  if (source && (settings.scores ? settings.scores === 'held-out' : flattered && validates)) {
    const own =
      typeof heldOut === 'object' ? heldOut : await validator.heldOut(validator.plan({ validation: 'kfold' }));
    if (typeof own === 'object') viewed.job = { ...viewed.job, scoredBy: own };
    views = await startFirstViews(scoring, viewed, described.importance);
    await fillViews(scoring, dataset, viewed.job, views.accumulators);
  }

  const { reweighting } = fitted;
  const leftOut = [...planned.leftOut, ...fitted.leftOut];
  const needed = new Set(shown.features);
  const result: Result = {
    files: dataset.inputs.map(({ name }) => name),
    options: request.options,
    settings,
    reading: { ...dataset.reading, columns: columnsAfterFit(dataset, shown.features, leftOut) },
    label: dataset.label,
    rowsUsed,
    fromSummaries: !dataset.source,
    candidates: dataset.features,
    classes: classNames.map((name, index) => ({ name, count: counts.ofClasses[index], prior: rule.priors[index] })),
    axesUsed: Math.min(rule.axes, described.eigenvalues.length),
    costs: rule.costs,
    ...described,
    weights: withPriors(described.weights, rule.priors),
    tuning: tuningOf(spec, fitted, heldOut),
    robustness:
      reweighting && (await ofFit(['robustness'], () => robustnessOf(scoring, dataset, classifier, reweighting))),
    stability:
      settings.bootstrap > 0
        ? await ofFit(['bootstrap', settings.bootstrap, settings.byRow], () =>
            bootstrap(
              context.at('Bootstrapping'),
              dataset,
              fitted,
              { shown, importance: described.importance },
              settings,
            ),
          )
        : null,
    training,
    validation,
    validationByRow: validation && (await byRowBeside(dataset, validation, validator.revalidate)),
    validationByBlocks:
      validation &&
      summary &&
      (await byBlocksBeside(dataset, validation, summary.autocorrelation, validator.revalidate)),
    reliability:
      validation && summary ? reliabilityOf(summary.reliability, classNames.length) : (tested?.reliability ?? null),
    incomplete,
    test: tested?.test ?? null,
    twoClasses: twoClassesOf(viewed.job, summary),
    comparison:
      settings.compare && source
        ? await cached(['comparison', { ...settings, colours: null, order: null, scores: null }], () =>
            compareMethods(context.at('Comparing methods'), dataset, settings),
          )
        : null,
    permutation:
      firstPlan && validation && settings.permutations > 0 ? await validator.permute(firstPlan, validation) : null,
    unknowns: { total: counts.unknowns, cases: summary?.unknowns ?? [] },
    atypical: atypicalOf(viewed.job, dataset, summary),
    points: { total: summary ? rowsUsed + counts.unknowns : 0, cases: summary?.points ?? [] },
    scores: { shown: viewed.job.scoredBy ? 'held-out' : 'training', flattered },
    ...views.finish(summary?.thin ?? ((items) => items)),
    notices: [
      ...readingNotices(dataset, settings),
      ...preparationNotices(described.preparation),
      // A transform that mixes columns makes one of them redundant, and still needs it.
      ...leftOutNotices(
        dataset.features,
        leftOut.filter(({ feature }) => !needed.has(feature)),
      ),
      ...smallClassNotices(dataset, settings),
      ...planned.notices,
      ...ruleNotices(dataset, settings),
      ...validationNotices(dataset, viewed.job),
      ...unmetRequests(settings, source !== null, validation),
      ...(summary ? atypicalNotices(dataset, summary) : []),
      ...(tested?.notices ?? []),
    ],
  };
  return { result, finished: { ...viewed, fitted } };
}
