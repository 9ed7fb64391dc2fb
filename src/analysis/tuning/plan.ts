import type { DecisionRule } from '../../contract/decision';
import { LIMITS } from '../../contract/limits';
import { METHOD_TRAITS } from '../../contract/methods';
import type { Notice } from '../../contract/notice';
import type { Settings } from '../../contract/settings';
import { sum } from '../../kernels/dense';
import type { Dataset } from '../data/dataset';
import { mayBeWide } from '../data/size';
import type { FitSpec } from '../fit/fit';
import { gridOf, isPlainLinear, type Freedom } from './grid';
import type { Search } from './search';

/** Each class's prior times the mean cost of missing it. */
function weightsOf({ priors, costs }: DecisionRule): number[] {
  const weights = priors.map((prior, index) => prior * (costs ? sum(costs[index]) : 1));
  return weights.map((weight) => weight / sum(weights));
}

/** What is tuned and whether the posteriors are calibrated: as asked, or else where the rows are too few. */
export function searchOf(
  { counts, group, source }: Dataset,
  settings: Settings,
  spec: Omit<FitSpec, 'search'>,
  { features, fewRows }: { features: number; fewRows: boolean },
): { search: Search | null; notices: Notice[] } {
  const { hasPosteriors, blends } = METHOD_TRAITS[spec.method];
  const rows = sum(counts.ofClasses);
  const side = Math.min(rows, features);
  const resamples = settings.validation !== 'none';
  const asked = settings.tune === true;
  const deserves =
    settings.tune === undefined && settings.shrinkage === undefined && spec.shrinkage === 'auto' && resamples;
  const isSmall =
    side <= LIMITS.tunedSide && rows * features <= (isPlainLinear(spec) ? LIMITS.tunedCells : LIMITS.slowlyTunedCells);
  const tunes = asked || (deserves && isSmall);
  const mayBlend = asked && settings.anyMethod && isPlainLinear(spec) && !fewRows && settings.axes === undefined;
  const blend = blends && settings.blend === undefined ? 'must' : mayBlend ? 'may' : 'no';
  const free: Freedom = {
    shrinkage: tunes && settings.shrinkage === undefined,
    top: tunes && settings.top === undefined && !spec.stepwise && !spec.pca,
    asinh: asked && spec.transforms.length === 0,
    blend,
  };
  const grid = gridOf({ asinh: false, top: spec.top, shrinkage: spec.shrinkage, blend: spec.blend }, free, features);

  const isReplicated = spec.fewGroups && settings.shrinkage !== 0 && !spec.pca;
  const overfits =
    hasPosteriors &&
    fewRows &&
    !!(spec.shrinkage || spec.stepwise || spec.top || tunes || isReplicated) &&
    source !== null;
  const isQuick = side <= LIMITS.calibratedSide && (mayBeWide(rows, features) || rows * features <= LIMITS.tunedCells);
  const calibrate = hasPosteriors && (settings.calibrate ?? (overfits && (asked || (resamples && isQuick))));

  const notices: Notice[] = [];
  if (deserves && !isSmall) {
    const message =
      'At this size the model is not tuned unless you ask. Tuning takes longer, and often lowers the error.';
    notices.push({ level: 'info', message, remedies: [{ title: 'Find the best model', options: { tune: true } }] });
  }
  if (overfits && !calibrate) {
    const message =
      'The posterior probabilities are uncalibrated, and with so few rows they are likely far too confident.';
    notices.push({ level: 'info', message, remedies: [{ title: 'Calibrate them', options: { calibrate: true } }] });
  }
  if (grid.length === 1 && !calibrate) return { search: null, notices };
  const [byGroup, contiguous] = [group !== null && !settings.byRow, settings.validation === 'blocks'];
  return {
    search: { grid, favourite: blend !== 'must', calibrate, weights: weightsOf(spec.rule), byGroup, contiguous },
    notices,
  };
}
