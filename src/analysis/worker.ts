// The entry point of a pool's helper, and the one registry of jobs.
import { serveJobs } from '../runtime/helper';
import { FOLD_MOMENTS } from './data/fold-moments';
import type { RowJob } from './data/rows';
import { NOTHING, scanJob } from './data/scan';
import { SUMMARIZE } from './data/summarize';
import { CSV_ROWS } from './export/csv-rows';
import { FOURTH_POWERS } from './fit/fixed';
import { COLUMN_SUMMARY } from './fit/prepare';
import { PREDICT } from './predict/batches';
import { DECIDE } from './predict/kept-distances';
import { TALLY } from './predict/tally';
import { BOOTSTRAP } from './resampling/bootstrap';
import { REFIT } from './resampling/cross-validate';
import { SHUFFLE } from './resampling/permutation';

const ROW_JOBS: RowJob<never, unknown>[] = [
  NOTHING,
  SUMMARIZE,
  FOLD_MOMENTS,
  FOURTH_POWERS,
  PREDICT,
  COLUMN_SUMMARY,
  TALLY,
  CSV_ROWS,
];

void serveJobs([...ROW_JOBS.map(scanJob), REFIT, SHUFFLE, BOOTSTRAP, DECIDE]);
