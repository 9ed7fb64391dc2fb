import type { Robustness } from '../../contract/fitting';
import { CAPS } from '../../contract/limits';
import type { Reweighting } from '../../lda/robust/reweight';
import { evenlySpaced } from '../../lda/shuffle';
import type { Classifier } from '../../model/classifier';
import type { RunContext } from '../../runtime/context';
import { largest } from '../../transforms/top';
import type { Dataset } from '../data/dataset';
import { sourceOf } from '../data/training-set';
import { caseAt, PREDICT } from '../predict/batches';

/** Finds the rows that a robust fit set aside, and a sample of the others, in the user's files. */
export async function robustnessOf(
  context: RunContext,
  dataset: Dataset,
  classifier: Classifier,
  { kept, cutOff, robust, classical }: Reweighting,
): Promise<Robustness> {
  const all = [...kept.keys()];
  const [others, setAside] = [all.filter((row) => kept[row]), all.filter((row) => !kept[row])];
  const wanted = [
    ...largest(robust, setAside, CAPS.points / 2),
    ...evenlySpaced(others.length, CAPS.points / 2).map((place) => others[place]),
  ];
  const placeOf = new Map(wanted.map((row, place) => [row, place]));
  const rows: Robustness['rows'] = [];
  let next = 0;
  await sourceOf(dataset).scan(context, PREDICT, { classifier, heldOut: 'training' }, (batches) => {
    for (const batch of batches) {
      batch.classes.forEach((own, row) => {
        const at = own < 0 ? -1 : next++;
        const place = placeOf.get(at);
        if (place === undefined) return;
        const { file, line, name } = caseAt(batch, row);
        rows[place] = {
          file,
          line,
          name,
          class: own,
          robust: Math.sqrt(robust[at]),
          classical: Math.sqrt(classical[at]),
          setAside: !kept[at],
        };
      });
    }
  });
  return { setAside: setAside.length, cutOff: Math.sqrt(cutOff), rows };
}
