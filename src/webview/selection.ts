// The one state behind what the plots draw and what Cases lists.
import { counted, listed } from '../contract/phrases';
import type { Result } from '../contract/result';
import { same } from '../contract/same';
import type { CaseFilter, Coordinate } from '../contract/views';
import { coordinateTitle } from '../plots/axes';
import type { Hidden } from '../plots/cases';
import type { Range } from '../plots/chart';
import { formatBrief } from '../report/numbers';

export interface Selection {
  /** Switched off in the legend. Hidden rows are not drawn, selected or listed. */
  hidden: Hidden;
  /** A drag or a confusion cell sets it afresh; the lists in Cases narrow it. */
  filter: CaseFilter;
}

/** The ranges of a plot's x and y that were dragged over. */
export type Brush = [x: Range, y?: Range];

const MOST_NAMED = 2;

/** Rows that are asked for by name are shown again. */
export function withFilter({ hidden }: Selection, filter: CaseFilter): Selection {
  return { filter, hidden: hidden.filter((key) => key !== filter.class && key !== filter.only) };
}

/** A filter that asks for hidden rows by name is lifted. */
export function withHidden({ filter }: Selection, hidden: Hidden): Selection {
  const isVoid = hidden.some((key) => key === filter.class || (key === 'unknown' && key === filter.only));
  return { hidden, filter: isVoid ? {} : filter };
}

export function brushFilter(coordinates: Coordinate[], brush: Brush): CaseFilter {
  return {
    within: coordinates.flatMap((coordinate, side) => {
      const range = brush[side];
      return range ? [{ coordinate, from: range[0], to: range[1] }] : [];
    }),
  };
}

/** The filter's ranges, if they are on exactly these coordinates. */
export function brushOn(coordinates: Coordinate[], { within = [] }: CaseFilter): Brush | null {
  const brushed = within.map(({ coordinate }) => coordinate);
  return same(brushed, coordinates) ? (within.map(({ from, to }) => [from, to]) as Brush) : null;
}

/** What the analysis is asked for. */
export function casesFilter({ hidden, filter }: Selection): CaseFilter {
  const except = hidden.flatMap((key) => (typeof key === 'number' ? [key] : key === 'unknown' ? [-1] : []));
  return except.length > 0 ? { ...filter, except } : filter;
}

/** A phrase for each filter in force. */
export function filterPhrases(result: Result, selection: Selection): string[] {
  const { class: actual, predicted, training, only, within = [], except = [] } = casesFilter(selection);
  const nameOf = (index: number): string => result.classes[index]?.name ?? 'unknown';
  return [
    only,
    actual !== undefined && `of class ${listed([nameOf(actual)])}`,
    predicted !== undefined && `predicted ${listed([nameOf(predicted)])}${training ? ' in training' : ''}`,
    ...within.map(
      ({ coordinate, from, to }) =>
        `${coordinateTitle(result, coordinate)} from ${formatBrief(from, 3)} to ${formatBrief(to, 3)}`,
    ),
    except.length > 0 &&
      `${except.length > MOST_NAMED ? counted(except.length, 'class', 'classes') : listed(except.map(nameOf))} hidden`,
  ].filter((phrase) => typeof phrase === 'string');
}
