import { createContext } from 'preact';
import { useContext, useMemo } from 'preact/hooks';
import type { DisplayOptions } from '../contract/display-options';
import type { Result } from '../contract/result';
import { same } from '../contract/same';
import type { Case, CaseFilter } from '../contract/views';
import type { Hidden } from '../plots/cases';
import type { Paper } from '../plots/paper';
import { inEditor, post } from './host';
import { withFilter, withHidden, type Selection } from './selection';
import { useSaved } from './use-saved';

/** What the plots and the table of cases share. */
export interface Exploration extends Selection {
  result: Result;
  /** Changes whenever an index of a class, feature or axis may have come to mean another. */
  scope: string;
  /** There are rows, and an analysis to ask about them. */
  hasCases: boolean;
  setHidden: (hidden: Hidden) => void;
  setFilter: (filter: CaseFilter) => void;
  /** Shows and lists every row. */
  clear: () => void;
  display: DisplayOptions;
  /** How every plot is exported. */
  paper: Paper;
  setPaper: (paper: Paper) => void;
}

export const ExplorationContext = createContext<Exploration | null>(null);

export function useExploration(): Exploration {
  const exploration = useContext(ExplorationContext);
  if (!exploration) throw new Error('A figure was rendered outside an exploration.');
  return exploration;
}

export function useNewExploration(result: Result, { colours, order }: DisplayOptions): Exploration {
  const { classes, features, eigenvalues, method } = result;
  const classScope = JSON.stringify(classes.map(({ name }) => name));
  const scope = JSON.stringify([classScope, features.length, features.slice(0, 100), eigenvalues.length, method]);
  // A class stays hidden through changes of model, which void a filter.
  const [hidden, saveHidden] = useSaved<Hidden>('hidden', [], classScope);
  const [filter, saveFilter] = useSaved<CaseFilter>('filter', {}, scope);
  const [paper, setPaper] = useSaved<Paper>('paper', { width: 170, grey: false });
  const display = useMemo(() => ({ colours, order }), [JSON.stringify([colours, order])]);
  return useMemo(() => {
    const selection = { hidden, filter };
    const save = (next: Selection): void => {
      if (!same(next.hidden, hidden)) saveHidden(next.hidden);
      saveFilter(next.filter);
    };
    return {
      ...{ result, scope, ...selection, display, paper, setPaper },
      hasCases: inEditor && result.training !== null,
      setHidden: (next) => save(withHidden(selection, next)),
      setFilter: (next) => save(withFilter(selection, next)),
      clear: () => save({ hidden: [], filter: {} }),
    };
  }, [result, hidden, filter, display, paper]);
}

export function reveal({ file, line }: Pick<Case, 'file' | 'line'>): void {
  post({ type: 'reveal', file, line });
}
