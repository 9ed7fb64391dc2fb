import { pick } from '../../kernels/view';
import {
  finishFit,
  fourthPowers,
  readyForMissing,
  screenCandidates,
  standardizerOf,
  startFit,
  type ModelFit,
  type ModelSpec,
  type Standardizer,
} from '../../lda/fit';
import { methodOf } from '../../lda/methods/table';
import { scaledMoments, type Moments } from '../../lda/moments';
import { reweight, type Reweighting } from '../../lda/robust/reweight';
import { spreadOf } from '../../lda/spread';
import type { RunContext } from '../../runtime/context';
import { fitAsinh } from '../../transforms/asinh';
import { fitComponents, momentsOfComponents } from '../../transforms/components';
import type { Transform } from '../../transforms/table';
import { rankByF } from '../../transforms/top';
import { indicesWhere, labelledRows, pickRows, type RowJob } from '../data/rows';
import { memorySet, sourceOf, trainingSetOf, transformedSet, type TrainingSet } from '../data/training-set';
import type { PrepareSpec } from './prepare';

/** A fit of prepared rows with no setting left to choose. */
export interface FixedSpec extends ModelSpec, Pick<PrepareSpec, 'numeric' | 'fill'> {
  asinh: boolean;
  top: number | null;
  pca: number | null;
  robust: boolean;
  /** The rows are replicates of so few groups that their number overstates how well the covariance is known. */
  fewGroups: boolean;
  seed: number;
}

export interface FixedFit extends ModelFit {
  transforms: Transform[];
  /** Of the rows' own columns as the transforms leave them, and of what the model takes. They differ under components. */
  columnMoments: Moments;
  moments: Moments;
  top: number[] | null;
  /** For the labelled rows, in order. */
  reweighting: Reweighting | null;
}

/** What automatic shrinkage needs of the rows. */
export const FOURTH_POWERS: RowJob<Standardizer, number> = {
  name: 'fourth powers',
  start: (standardizer) => (rows) => fourthPowers(standardizer, rows.values, rows.classes),
};

async function fitModel(context: RunContext, set: TrainingSet, spec: ModelSpec): Promise<ModelFit> {
  const partial = startFit(await set.moments(context), spec);
  const standardizer = standardizerOf(partial);
  let powers = 0;
  if (standardizer) await sourceOf(set).scan(context, FOURTH_POWERS, standardizer, (part) => (powers += part));
  context.advance(0);
  return finishFit(partial, powers);
}

/** The rows that a robust fit keeps, with a covariance that makes up for the tails that it cut. */
async function keptSet(
  context: RunContext,
  set: TrainingSet,
  { kept, consistency }: Reweighting,
): Promise<TrainingSet> {
  const rows = labelledRows(await sourceOf(set).load(context));
  const inner = memorySet(
    pickRows(
      rows,
      indicesWhere(kept.length, (row) => kept[row] === 1),
    ),
    set.keepClassScatters,
  );
  return trainingSetOf(inner, inner.source, { moments: scaledMoments(await inner.moments(context), consistency) });
}

/** In order: the log-like transform, the top features, components, setting outliers aside, and the model. */
export async function fitFixed(context: RunContext, prepared: TrainingSet, spec: FixedSpec): Promise<FixedFit> {
  const transforms: Transform[] = [];
  let columns = prepared;
  if (spec.asinh) {
    transforms.push(fitAsinh(labelledRows(await sourceOf(columns).load(context)).values, spec.numeric));
    columns = transformedSet(columns, transforms);
  }

  const all = await columns.moments(context);
  const screened = spec.top || spec.pca ? screenCandidates(all, spec.candidates) : null;
  const top =
    screened && spec.top
      ? rankByF(spreadOf(all), screened.usable, spec.top).sort((first, second) => first - second)
      : null;
  let candidates = top ?? screened?.usable ?? spec.candidates;
  let set = columns;
  const components = spec.pca && candidates?.length ? fitComponents(all, candidates, spec.pca) : null;
  if (components) {
    transforms.push(components);
    set = transformedSet(columns, [components], momentsOfComponents(components, all));
    candidates = undefined;
  }

  let reweighting: Reweighting | null = null;
  if (spec.robust) {
    const { values, classes, classNames } = labelledRows(await sourceOf(set).load(context));
    const how = { pooled: !methodOf(spec).needsClassScatters, seed: spec.seed, watch: (): void => context.advance(0) };
    reweighting = reweight(pick(values, null, candidates ?? null), classes, classNames.length, how);
    set = await keptSet(context, set, reweighting);
    columns = components ? await keptSet(context, columns, reweighting) : set;
  }

  const fitted = await fitModel(context, set, { ...spec, candidates });
  const isClassical = fitted.model.isClassical && !(screened || spec.robust || spec.fill || spec.fewGroups);
  return {
    ...fitted,
    model: { ...(spec.fill ? readyForMissing(fitted) : fitted.model), isClassical },
    leftOut: [...(screened?.leftOut ?? []), ...(components ? [] : fitted.leftOut)],
    transforms,
    columnMoments: await columns.moments(context),
    moments: await set.moments(context),
    top,
    reweighting,
  };
}
