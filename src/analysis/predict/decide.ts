import { prepareRule, type Decisions } from '../../contract/decision';
import { METHOD_TRAITS } from '../../contract/methods';
import type { Dense } from '../../kernels/dense';
import type { Classifier } from '../../model/classifier';

/** All that a decision rule needs of some rows. Nothing in it depends on priors, costs or a threshold. */
export interface RowDistances {
  /** Under the model that was fitted to all rows. */
  training: Dense;
  /** The same matrix where no row is held out. */
  heldOut: Dense;
  /** Of each held-out row, where the folds' differ from the rule's. */
  calibrations?: Float64Array;
}

/** The held-out decisions, and the full model's predictions. */
export interface Decided extends Decisions {
  training: Int32Array;
}

/** The same in memory of their own. */
export function copyDistances({ training, heldOut, calibrations }: RowDistances): RowDistances {
  const copyOf = (matrix: Dense): Dense => ({ ...matrix, data: matrix.data.slice() });
  const own = copyOf(heldOut);
  return { training: training === heldOut ? own : copyOf(training), heldOut: own, calibrations };
}

export function startDeciding({ model, rule }: Classifier): (distances: RowDistances) => Decided {
  const decideBy = prepareRule(METHOD_TRAITS[model.method].hasPosteriors, rule);
  return ({ training, heldOut, calibrations }) => {
    const own = training === heldOut ? null : decideBy(training, false).predicted;
    const { predicted, posteriors, logOdds } = decideBy(heldOut, true, calibrations);
    return {
      predicted,
      posteriors,
      logOdds,
      training: own ?? predicted,
    };
  };
}
