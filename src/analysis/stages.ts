import type { Request } from '../contract/analysis';
import { LIMITS } from '../contract/limits';
import type { Result } from '../contract/result';
import type { Settings } from '../contract/settings';
import type { Performance, Validation } from '../contract/statistics';
import { sum } from '../kernels/dense';
import { readyForMissing } from '../lda/fit';
import type { Model } from '../lda/methods/table';
import { performanceOf } from '../lda/performance';
import type { Classifier } from '../model/classifier';
import type { RunContext } from '../runtime/context';
import type { Cache } from './cache';
import type { Dataset } from './data/dataset';
import { checkFit } from './fit/check';
import { fit, loadsRows, ruleFor, type Fit } from './fit/fit';
import { showFit } from './fit/shown';
import { specOf, type Planned } from './fit/spec';
import { scanBatches, type ScanBatches } from './predict/batches';
import { KeptDistances } from './predict/kept-distances';
import { scoreRows, scoreSetAside, type ScoringSummary } from './predict/summary';
import { refitsOnThreads } from './resampling/cross-validate';
import { validationOf } from './resampling/evaluate';
import { fitKeyOf, type Cached, type Validator } from './resampling/validate';
import { describeFit, type FitReport } from './result/describe';
import { fillViews } from './views/accumulator';
import { startFirstViews, type FirstViews, type Viewed } from './views/first-views';

/** One request on one dataset. */
export interface Run {
  context: RunContext;
  cache: Cache;
  cached: Cached;
  /** With no `source`, no row is scored. */
  dataset: Dataset;
  request: Request;
  settings: Settings;
}

/** The fit to all rows, under the decision rule that is asked for. */
export interface FitStage extends Omit<Planned, 'fewRows'> {
  fitted: Fit;
  classifier: Classifier;
  shown: Model;
  described: FitReport;
  /** The cache, for what depends on this fit. */
  ofFit: Cached;
}

export async function fitStage({ context, cache, cached, dataset, request, settings }: Run): Promise<FitStage> {
  const { trainingSet, counts, reading } = dataset;
  const { spec: asked, fewRows, leftOut, notices } = specOf(dataset, settings);
  const refits = settings.validation !== 'none' && (asked.shrinkage !== 0 || loadsRows(asked));
  if (refits && refitsOnThreads(asked, sum(counts.ofClasses), trainingSet.width, settings.folds)) context.pool.start();
  const fitted = await cached(['fit', fitKeyOf(asked)], () => fit(context.at('Fitting'), trainingSet, asked));
  checkFit(dataset, asked, fitted);

  const ofFit: Cached = (key, compute) => cached([cache.idOf(fitted), ...key], compute);
  const rule = ruleFor(fitted, asked.rule);
  const mayLack = !!request.test || counts.unknowns > 0 || reading.incomplete.rows > 0;
  const model = mayLack ? await ofFit(['ready'], () => readyForMissing(fitted)) : fitted.model;
  const shownAndDescribed = await ofFit(['described'], () => {
    const shown = showFit(fitted, asked);
    return { shown: shown.model, described: describeFit(dataset, fitted, shown, fewRows) };
  });
  const spec = { ...asked, rule: { ...rule, calibration: undefined } };
  return {
    notices,
    leftOut: [...leftOut, ...fitted.leftOut],
    ...shownAndDescribed,
    spec,
    fitted,
    classifier: { transforms: fitted.transforms, model, rule },
    ofFit,
  };
}

/** What validating and scoring every row finds. */
export interface ScoreStage {
  viewed: Viewed;
  summary: ScoringSummary | null;
  report: FirstViews & Pick<Result, 'training' | 'validation' | 'incomplete' | 'scores'>;
}

/** Whether the training rows do better than held-out ones by more than a few rows and 5 points. */
function flatters(training: Performance | null, validation: Validation | null): boolean {
  return !!training && !!validation && validation.errors - training.errors >= Math.max(3, 0.05 * training.rows);
}

export async function scoreStage(
  { cache, cached, dataset, settings, ...run }: Run,
  { fitted, classifier, shown, described }: FitStage,
  validator: Validator,
): Promise<ScoreStage> {
  const { source, counts, reading } = dataset;
  const firstPlan = source && settings.validation !== 'none' ? validator.plan() : null;
  const repeated = firstPlan?.method === 'kfold' && settings.repeats > 1 ? await validator.revalidate({}) : null;
  const plan = firstPlan && { ...firstPlan, seed: repeated?.seed ?? firstPlan.seed };
  const heldOut = plan ? await validator.heldOut(plan) : 'training';

  const context = run.context.at('Scoring');
  const viewed: Viewed = { dataset, job: { classifier, heldOut, shown }, moments: fitted.columnMoments };
  let views = await startFirstViews(context, viewed, described.importance);
  const scanOf = async (pass: string, rows: number): Promise<ScanBatches> => {
    if (!cache.keepsRows) return scanBatches;
    const key = [
      cache.idOf(fitted),
      cache.idOf(classifier.model),
      typeof heldOut === 'object' ? cache.idOf(heldOut) : heldOut,
    ];
    return (await cached(['distances', pass], () => new KeptDistances())).forPass(key, rows);
  };
  const scanUsed = await scanOf('used', sum(counts.ofClasses) + counts.unknowns);
  const scanSetAside = await scanOf('set aside', reading.incomplete.rows);
  const [summary, incomplete] = await Promise.all([
    source && scoreRows(context, dataset, viewed.job, views.accumulators, scanUsed),
    scoreSetAside(context, dataset, classifier, scanSetAside),
  ]);
  const training = summary && performanceOf(summary.training, classifier.rule.costs);
  const validation = plan &&
    summary && {
      ...validationOf(plan, summary.heldOut, classifier.rule),
      seed: settings.seed,
      repeats: repeated?.repeats ?? null,
    };

  const flattered = described.fewRows || flatters(training, validation);
  const isQuick =
    counts.ofClasses.length <= LIMITS.heldOutClasses &&
    (heldOut !== 'closed form' || shown.features.length <= LIMITS.heldOutFeatures);
  if (source && (settings.scores ? settings.scores === 'held-out' : flattered && plan && isQuick)) {
    const own =
      typeof heldOut === 'object' ? heldOut : await validator.heldOut(validator.plan({ validation: 'kfold' }));
    if (typeof own === 'object') viewed.job = { ...viewed.job, scoredBy: own };
    views = await startFirstViews(context, viewed, described.importance);
    await fillViews(context, dataset, viewed.job, views.accumulators);
  }
  const scores = { shown: viewed.job.scoredBy ? 'held-out' : 'training', flattered } as const;
  return {
    viewed,
    summary,
    report: { training, validation, incomplete, scores, ...views.finish(summary?.thin ?? ((items) => items)) },
  };
}
