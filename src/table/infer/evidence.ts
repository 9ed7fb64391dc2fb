import { codeFinder, type Ranges } from '../diagnostics/ranges';
import { countRows, type ReadStatistics } from '../diagnostics/statistics';
import type { Evidence, Plan } from '../plan';
import { tellingRepeats } from './identifiers';
import { isMostlyEmpty } from './profile';

export function noEvidence(): Evidence {
  return {
    columns: new Map(),
    sparse: new Set(),
    indexes: new Set(),
    levels: new Map(),
    cells: new Map(),
    decimalCommas: false,
    pass: null,
  };
}

/** The codes for a missing value, and the values of "<LOD", that a pass shows and its plan lacked. */
function newCellRules(
  { features, options }: Pick<Plan, 'features' | 'options'>,
  ranges: Ranges,
  belowLimit: Set<number>,
): Evidence['cells'] {
  const cells: Evidence['cells'] = new Map();
  const codesOf = codeFinder(ranges);
  const findsCodes = !options.asTyped?.includes('codes');
  for (const feature of new Set([...(findsCodes ? ranges.codes.keys() : []), ...belowLimit])) {
    const { column, missing: known = [], belowLimit: standIn } = features[feature];
    const { missing, least } = codesOf(feature);
    const rules = {
      missing: findsCodes && missing.length > 0 ? [...known, ...missing] : undefined,
      belowLimit: belowLimit.has(feature) && least < Infinity ? Math.min(least, least / 2) : undefined,
    };
    if (rules.missing || rules.belowLimit !== undefined)
      cells.set(column, {
        missing: rules.missing ?? features[feature].missing,
        belowLimit: rules.belowLimit ?? standIn,
      });
  }
  return cells;
}

/**
 * The features with too few values to tell so many rows apart by chance. Two measurements are equal at least once in as
 * many tries as their range has values.
 */
function indexesIn({ distinctPairs, ranges }: ReadStatistics): number[] {
  const telling = tellingRepeats(distinctPairs.size);
  const span = (feature: number): number => ranges!.bounds[2 * feature + 1] - ranges!.bounds[2 * feature] + 1;
  return [...distinctPairs].filter(([feature, pairs]) => pairs >= telling * span(feature)).map(([feature]) => feature);
}

/** What is known after one more pass. */
export function withPass(known: Evidence, plan: Plan, statistics: ReadStatistics): Evidence {
  const { features, label } = plan;
  const cells = statistics.ranges ? newCellRules(plan, statistics.ranges, statistics.belowLimit) : new Map();
  const decimalCommas = known.decimalCommas || statistics.decimalCommas > 0;
  // Cells that were misread would mislead about their columns.
  if (cells.size > 0) return { ...known, cells: new Map([...known.cells, ...cells]), decimalCommas };

  const rows =
    statistics.rows - countRows([...statistics.dropped.values()].filter(({ cause }) => cause === 'excluded class'));
  const sparse = new Set(known.sparse);
  const columns = new Map([...known.columns, ...statistics.columns]);
  for (const [feature, unusable] of statistics.unusable) {
    const { column, level } = features[feature];
    if (level !== undefined) continue;
    const bad = statistics.badCells.get(feature) ?? 0;
    if (isMostlyEmpty(rows, unusable - bad, unusable)) sparse.add(column);
    // A feature's statistics are of its numbers, in which a bad cell looks like a missing one.
    const taken = statistics.columns.get(column);
    if (taken) columns.set(column, { ...taken, missing: taken.missing - bad });
  }
  const levels = new Map(known.levels);
  for (const [column, unseen] of statistics.unseenLevels)
    levels.set(column, [...(levels.get(column) ?? []), ...unseen]);
  const indexes = new Set([...known.indexes, ...indexesIn(statistics).map((feature) => features[feature].column)]);
  return { ...known, columns, sparse, indexes, levels, decimalCommas, pass: { statistics, label } };
}
