import type { Request } from '../contract/analysis';
import { thresholdOf } from '../contract/decision';
import type { Stability } from '../contract/fitting';
import { METHOD_TRAITS } from '../contract/methods';
import type { Notice } from '../contract/notice';
import type { Options } from '../contract/options';
import type { ReadingOptions } from '../contract/reading-options';
import type { Result, TwoClasses } from '../contract/result';
import type { Settings } from '../contract/settings';
import { sum } from '../kernels/dense';
import { boundaryOf } from '../lda/boundary';
import { reliabilityOf } from '../lda/reliability';
import type { RunContext } from '../runtime/context';
import type { Cache } from './cache';
import type { Dataset } from './data/dataset';
import type { Fit } from './fit/fit';
import { portableOf } from './fit/portable';
import { ruleNotices } from './fit/rule';
import { testOn } from './predict/new-files';
import type { PredictJob } from './predict/predict';
import type { ScoringSummary } from './predict/summary';
import { bootstrap } from './resampling/bootstrap';
import { compareMethods } from './resampling/compare';
import { validationNotices } from './resampling/notices';
import { byBlocksBeside, byRowBeside } from './resampling/second-opinions';
import { validatorOf, type Cached, type Validator } from './resampling/validate';
import { tuningOf } from './result/describe';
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
import { fitStage, scoreStage, type FitStage, type Run, type ScoreStage } from './stages';
import type { Viewed } from './views/first-views';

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

type Resampled = Pick<Result, 'validationByRow' | 'validationByBlocks' | 'comparison' | 'permutation' | 'stability'>;

/** The resampling beyond the validation itself. */
async function resampleFurther(
  { context, cached, dataset, settings }: Run,
  { fitted, shown, described: { importance }, ofFit }: FitStage,
  { summary, report: { validation } }: ScoreStage,
  validator: Validator,
): Promise<Resampled> {
  const compare = (): Promise<Result['comparison']> =>
    compareMethods(context.at('Comparing methods'), dataset, settings);
  const resample = (): Promise<Stability> =>
    bootstrap(context.at('Bootstrapping'), dataset, fitted, { shown, importance }, settings);
  return {
    validationByRow: validation && (await byRowBeside(dataset, validation, validator.revalidate)),
    validationByBlocks:
      validation &&
      summary &&
      (await byBlocksBeside(dataset, validation, summary.autocorrelation, validator.revalidate)),
    comparison:
      settings.compare && summary
        ? await cached(['comparison', { ...settings, colours: null, order: null, scores: null }], compare)
        : null,
    permutation: validation && settings.permutations > 0 ? await validator.permute(validator.plan(), validation) : null,
    stability: settings.bootstrap > 0 ? await ofFit(['bootstrap', settings.bootstrap, settings.byRow], resample) : null,
  };
}

function noticesOf({ dataset, settings }: Run, fit: FitStage, { viewed, summary, report }: ScoreStage): Notice[] {
  // A transform that mixes columns makes one of them redundant, and still needs it.
  const needed = new Set(fit.shown.features);
  const unneeded = fit.leftOut.filter(({ feature }) => !needed.has(feature));
  return [
    ...readingNotices(dataset, settings),
    ...preparationNotices(fit.described.preparation),
    ...leftOutNotices(dataset.features, unneeded),
    ...smallClassNotices(dataset, settings),
    ...fit.notices,
    ...ruleNotices(dataset, settings),
    ...validationNotices(dataset, viewed.job),
    ...unmetRequests(settings, summary !== null, report.validation),
    ...(summary ? atypicalNotices(dataset, summary) : []),
  ];
}

/** From a dataset to its Result. Without `withRows`, it is just the part that needs no pass beyond the fit's. */
export async function analyze(
  context: RunContext,
  cache: Cache,
  whole: Dataset,
  request: Request,
  settings: Settings,
  withRows = true,
): Promise<{ result: Result; finished: Finished }> {
  const cached: Cached = (key, compute) => cache.get([cache.idOf(whole), ...key], compute);
  const fit = await fitStage({ context, cache, cached, dataset: whole, request, settings });
  const { spec, fitted, classifier, described } = fit;
  const { rule } = classifier;
  const dataset = withRows ? whole : { ...whole, source: null };
  const { classNames, counts } = dataset;
  const run = { context, cache, cached, dataset, request, settings };

  const { test, testLabels } = request;
  const tested =
    test &&
    (await testOn(context.at('Testing'), portableOf(dataset, classifier), test, testOptions(settings), testLabels));
  const validator = validatorOf(context.at('Validating'), cached, dataset, settings, spec, fitted);
  const scored = await scoreStage(run, fit, validator);
  const { viewed, summary, report } = scored;
  const { reweighting } = fitted;
  const rowsUsed = sum(counts.ofClasses);
  const result: Result = {
    files: dataset.inputs.map(({ name }) => name),
    options: request.options,
    settings,
    reading: { ...dataset.reading, columns: columnsAfterFit(dataset, fit.shown.features, fit.leftOut) },
    label: dataset.label,
    rowsUsed,
    fromSummaries: !whole.source,
    candidates: dataset.features,
    classes: classNames.map((name, index) => ({ name, count: counts.ofClasses[index], prior: rule.priors[index] })),
    axesUsed: Math.min(rule.axes, described.eigenvalues.length),
    costs: rule.costs,
    ...described,
    weights: withPriors(described.weights, rule.priors),
    tuning: tuningOf(spec, fitted, viewed.job.heldOut),
    robustness:
      reweighting &&
      (await fit.ofFit(['robustness'], () => robustnessOf(context.at('Scoring'), whole, classifier, reweighting))),
    ...report,
    ...(await resampleFurther(run, fit, scored, validator)),
    reliability:
      report.validation && summary
        ? reliabilityOf(summary.reliability, classNames.length)
        : (tested?.reliability ?? null),
    test: tested?.test ?? null,
    twoClasses: twoClassesOf(viewed.job, summary),
    unknowns: { total: counts.unknowns, cases: summary?.unknowns ?? [] },
    atypical: atypicalOf(viewed.job, dataset, summary),
    points: { total: summary ? rowsUsed + counts.unknowns : 0, cases: summary?.points ?? [] },
    notices: [...noticesOf(run, fit, scored), ...(tested?.notices ?? [])],
  };
  return { result, finished: { ...viewed, fitted } };
}
