import { CAPS } from '../contract/limits';
import type { Result } from '../contract/result';
import type { Case } from '../contract/views';
import { sum, zeros, type Dense } from '../kernels/dense';
import { OddsCounts } from '../lda/curve';
import { addToConfusion } from '../lda/performance';
import { sourceOf } from './fitting';
import type { Labelled } from './labelled';
import type { Judging } from './tasks/judge';
import { caseAt } from './tasks/verdicts';
import { startSample } from './views/sample';
import { feed, type Tally } from './views/tallies';
import type { Work } from '../runtime/context';

/** What the scoring pass finds. The confusion matrices are actual x predicted. */
export interface Survey {
  training: Dense;
  heldOut: Dense;
  odds: OddsCounts;
  points: Case[];
  unknowns: Result['unknowns']['cases'];
  atypical: { labelled: number; unknown: number };
}

/** Scores every row once, and fills the tallies on the way. */
export async function surveyRows(
  work: Work,
  labelled: Labelled,
  judging: Judging,
  tallies: Tally<unknown>[],
): Promise<Survey> {
  const { counts } = labelled.moments;
  const survey: Survey = {
    training: zeros(counts.length, counts.length),
    heldOut: zeros(counts.length, counts.length),
    odds: new OddsCounts(sum(counts)),
    points: [],
    unknowns: [],
    atypical: { labelled: 0, unknown: 0 },
  };
  const sample = startSample(labelled);
  const coordinates = tallies.flatMap((tally) => tally.coordinates);
  await sourceOf(labelled).pass(work, 'verdicts', { ...judging, coordinates }, (batches) => {
    for (const batch of batches) {
      const { classes, logOdds, atypical } = batch;
      addToConfusion(survey.training, classes, batch.training);
      addToConfusion(survey.heldOut, classes, batch.predicted);
      const sampled = sample(classes);
      for (const row of sampled) survey.points.push(caseAt(batch, row));
      feed(tallies, classes, batch.along, sampled);
      for (let row = 0; row < classes.length; row++) {
        if (atypical[row]) survey.atypical[classes[row] < 0 ? 'unknown' : 'labelled']++;
        if (classes[row] >= 0) {
          if (logOdds.length > 0) survey.odds.add(logOdds[row], classes[row] === judging.rule.positive);
        } else if (survey.unknowns.length < CAPS.unknowns) {
          survey.unknowns.push({ ...caseAt(batch, row), posteriors: batch.unknownPosteriors.get(row) ?? null });
        }
      }
    }
  });
  return survey;
}
