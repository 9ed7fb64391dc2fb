import { CAPS } from '../../contract/limits';
import type { Case, Coordinate } from '../../contract/views';
import { rowOf, type Dense } from '../../kernels/dense';
import { pick } from '../../kernels/view';
import { atypicalTest, distanceAt, typicalityAt, type Remoteness } from '../../lda/typicality';
import { textAt, type Block, type Packed } from '../../table/read/block';
import { copyPacked } from '../rows/keep';
import { startJudging, type Judged, type Judging } from './judge';
import { valuesAlong, type Projected } from './project';

/** A few numbers for each of some usable rows: small enough to send, and all that tallies and lists need. */
export interface Batch extends Projected, Remoteness, Pick<Judged, 'places' | 'training' | 'predicted' | 'logOdds'> {
  file: number;
  /** Of the whole block, like `names`. */
  lines: Float64Array;
  names: Packed | null;
  /** Of the predicted class; empty where the method has none. */
  posterior: Float64Array;
  atypical: Uint8Array;
  /** All posteriors of the first unknowns, by row. */
  unknownPosteriors: Map<number, number[]>;
}

function posteriorsOfPredicted({ columns, data }: Dense, predicted: Int32Array): Float64Array {
  const posterior = new Float64Array(columns > 0 ? predicted.length : 0);
  for (let row = 0; row < posterior.length; row++) posterior[row] = data[row * columns + predicted[row]];
  return posterior;
}

function posteriorsOfUnknowns(posteriors: Dense, classes: Int32Array): Map<number, number[]> {
  const found = new Map<number, number[]>();
  if (posteriors.columns === 0) return found;
  for (let row = classes.indexOf(-1); row >= 0 && found.size < CAPS.unknowns; row = classes.indexOf(-1, row + 1))
    found.set(row, Array.from(rowOf(posteriors, row)));
  return found;
}

export function verdicts(job: Judging & { coordinates: Coordinate[] }): (block: Block, ordinal: number) => Batch[] {
  const { model, coordinates } = job;
  const judge = startJudging(job);
  const markAtypical = atypicalTest();
  return (block, ordinal) => {
    const source = {
      file: block.file,
      lines: block.lines.slice(0, block.rows),
      names: block.names ? copyPacked(block.names, block.rows) : null,
    };
    return Array.from(judge(block, ordinal), ({ values, scores, posteriors, ...perRow }) => {
      const features = pick(values, null, model.features);
      return {
        ...source,
        ...perRow,
        posterior: posteriorsOfPredicted(posteriors, perRow.predicted),
        atypical: markAtypical(perRow),
        unknownPosteriors: posteriorsOfUnknowns(posteriors, perRow.classes),
        along: coordinates.map((coordinate) => valuesAlong(model, coordinate, features, scores)),
      };
    });
  };
}

export function nameAt({ names, places }: Batch, row: number): string | null {
  return names && textAt(names, places[row]);
}

export function caseAt(batch: Batch, row: number): Case {
  return {
    file: batch.file,
    line: batch.lines[batch.places[row]],
    name: nameAt(batch, row),
    class: batch.classes[row],
    predicted: batch.predicted[row],
    posterior: batch.posterior[row] ?? null,
    distance: distanceAt(batch, row),
    typicality: typicalityAt(batch, row),
    atypical: batch.atypical[row] === 1,
  };
}
