import { prepareRule, type DecisionRule, type Decisions } from '../../contract/decision';
import { METHOD_TRAITS } from '../../contract/methods';
import type { Dense } from '../../kernels/dense';
import type { Model } from '../../lda/methods/table';
import { sharedValues } from '../data/keep';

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

/** A copy that outlives its batch, and reaches any thread for nothing. */
export function shareDistances({ training, heldOut, calibrations }: RowDistances): RowDistances {
  const copyOf = (matrix: Dense): Dense => {
    const data = sharedValues(matrix.data.length);
    data.set(matrix.data);
    return { ...matrix, data };
  };
  const own = copyOf(heldOut);
  return { training: training === heldOut ? own : copyOf(training), heldOut: own, calibrations };
}

export function startDeciding(method: Model['method'], rule: DecisionRule): (distances: RowDistances) => Decided {
  const decideBy = prepareRule(METHOD_TRAITS[method].hasPosteriors, rule);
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
