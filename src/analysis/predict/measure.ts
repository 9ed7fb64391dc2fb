import { rowOf, type Dense } from '../../kernels/dense';
import { copyOf, pick, viewOf, type View } from '../../kernels/view';
import { scoresOf, type Distances } from '../../lda/distances';
import { missingPlaces, type IncompleteRows } from '../../lda/marginal';
import { methodOf, type Model } from '../../lda/methods/table';
import type { Classifier } from '../../model/classifier';
import { applyTransforms, splitTransforms } from '../../transforms/table';

/** Rows as one classifier sees them. */
export interface Measured {
  /** The rows' own columns as the row-wise transforms leave them. */
  columns: View;
  /** What the model took. */
  inputs: View;
  scores: Dense;
  distances: Distances;
  incomplete: IncompleteRows | null;
}

/** The rows with each missing value of the model's features at its centre, and which those were. */
function centreMissing(model: Model, rows: View): [View, IncompleteRows | null] {
  const missing = missingPlaces(copyOf(pick(rows, null, model.features)));
  const lacking = [...missing.keys()].filter((row) => missing[row].length > 0);
  if (lacking.length === 0) return [rows, null];
  const filled = copyOf(rows);
  for (const row of lacking)
    for (const place of missing[row]) rowOf(filled, row)[model.features[place]] = model.centre[place];
  const values = copyOf(pick(filled, lacking, model.features));
  return [viewOf(filled), { rows: lacking, values, missing: lacking.map((row) => missing[row]) }];
}

/** Scores and distances from the values that each row has. `whole` asks for what typicality needs. */
export function measure(
  { transforms, model }: Omit<Classifier, 'rule'>,
  values: View,
  { axes, whole, mayLack }: { axes: number; whole: boolean; mayLack: boolean },
): Measured {
  const method = methodOf(model);
  const [rowWise, components] = splitTransforms(transforms);
  const columns = applyTransforms(rowWise, values);
  const taken = components ? applyTransforms([components], columns) : columns;
  const [inputs, incomplete] = mayLack ? centreMissing(model, taken) : [taken, null];
  const scores = scoresOf(model, inputs);
  const distances = method.distances(model, axes, inputs, scores, whole);
  if (incomplete) method.marginalize?.(model, axes, incomplete, scores, distances);
  return { columns, inputs, scores, distances, incomplete };
}
