import type { Feature } from '../contract/reading';
import type { Result } from '../contract/result';

/** How other tools can tell the rows that an analysis used: they have a class, and every candidate feature. */
export interface UsedRows {
  /** In the model's order. */
  features: Feature[];
  /** Read but not in the model, one per column. A missing value in one of them drops the row all the same. */
  others: Feature[];
  /** The group column, in which a missing value drops the row too. */
  group: string | null;
  /** Labels, as typed, that the user marked as unknown. */
  unknown: string[];
  /** Labels that are read as another. */
  merges: { from: string; to: string }[];
}

export const NO_GROUP = ['', '?'];

export function usedRows({ candidates, features, options, reading }: Result): UsedRows {
  const byName = new Map(candidates.map((feature) => [feature.name, feature]));
  const inModel = features.map((name) => byName.get(name) ?? { name, column: name });
  const others = new Map(candidates.map((feature) => [feature.column, feature]));
  for (const { column } of inModel) others.delete(column);
  const unknown = options.unknown ?? [];
  // A larger table may hold labels that this file lacks.
  const unseen = (options.merge ?? []).filter(({ from }) => !reading.merges.some((merge) => merge.from === from));
  const merges = [...reading.merges, ...unseen].filter(({ from }) => !unknown.includes(from));
  // Replicates that were found, and not asked for, cost no row.
  const group = reading.replicates ? null : (reading.columns.find(({ role }) => role === 'group')?.name ?? null);
  return { features: inModel, others: [...others.values()], group, unknown, merges };
}
