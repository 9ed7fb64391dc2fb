import { CAPS } from '../../contract/limits';
import type { Case, Coordinate } from '../../contract/views';
import { entryAt, rowOf } from '../../kernels/dense';
import { pick } from '../../kernels/view';
import { atypicalTest, typicalityAt, type Remoteness } from '../../lda/typicality';
import { textAt, type Block, type Packed } from '../../table/block';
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

export function verdicts(job: Judging & { coordinates: Coordinate[] }): (block: Block, ordinal: number) => Batch[] {
  const { model, coordinates } = job;
  const judge = startJudging(job);
  const isAtypical = atypicalTest();
  return (block, ordinal) => {
    const source = {
      file: block.file,
      lines: block.lines.slice(0, block.rows),
      names: block.names ? copyPacked(block.names, block.rows) : null,
    };
    return Array.from(judge(block, ordinal), ({ values, scores, posteriors, ...perRow }) => {
      const { classes, predicted } = perRow;
      const posterior = new Float64Array(posteriors.columns > 0 ? classes.length : 0);
      const atypical = new Uint8Array(classes.length);
      const unknownPosteriors = new Map<number, number[]>();
      for (let row = 0; row < classes.length; row++) {
        if (isAtypical(perRow, row)) atypical[row] = 1;
        if (posterior.length === 0) continue;
        posterior[row] = entryAt(posteriors, row, predicted[row]);
        if (classes[row] < 0 && unknownPosteriors.size < CAPS.unknowns)
          unknownPosteriors.set(row, Array.from(rowOf(posteriors, row)));
      }
      const features = pick(values, null, model.features);
      const along = coordinates.map((coordinate) => valuesAlong(model, coordinate, features, scores));
      return { ...source, ...perRow, posterior, atypical, unknownPosteriors, along };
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
    distance: batch.distance[row],
    typicality: typicalityAt(batch, row),
    atypical: batch.atypical[row] === 1,
  };
}
