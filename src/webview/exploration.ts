import { createContext } from 'preact';
import { useContext, useMemo } from 'preact/hooks';
import type { Result } from '../contract/result';
import type { Case, CaseFilter } from '../contract/views';
import type { Hidden } from '../plots/cases';
import { inEditor, post } from './host';
import { useSaved } from './use-saved';

/** What the plots and the table of cases share. */
export interface Exploration {
  result: Result;
  /** Changes whenever an index of a class, feature or axis may have come to mean another. */
  scope: string;
  /** There are rows, and an analysis to ask about them. */
  hasCases: boolean;
  hidden: Hidden;
  setHidden: (hidden: Hidden) => void;
  filter: CaseFilter;
  setFilter: (filter: CaseFilter) => void;
}

export const ExplorationContext = createContext<Exploration | null>(null);

export function useExploration(): Exploration {
  const exploration = useContext(ExplorationContext);
  if (!exploration) throw new Error('A figure was rendered outside an exploration.');
  return exploration;
}

export function useNewExploration(result: Result): Exploration {
  const { classes, features, eigenvalues, method } = result;
  const classScope = JSON.stringify(classes.map(({ name }) => name));
  const scope = JSON.stringify([classScope, features.length, features.slice(0, 100), eigenvalues.length, method]);
  const [hidden, setHidden] = useSaved<Hidden>('hidden', [], classScope);
  const [filter, setFilter] = useSaved<CaseFilter>('filter', {}, scope);
  const hasCases = inEditor && !result.fromSummaries;
  return useMemo(() => ({ result, scope, hasCases, hidden, setHidden, filter, setFilter }), [result, hidden, filter]);
}

export function reveal({ file, line }: Case): void {
  post({ type: 'reveal', file, line });
}
