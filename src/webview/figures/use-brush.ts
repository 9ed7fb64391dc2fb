import { useMemo } from 'preact/hooks';
import type { View } from 'vega';
import { same } from '../../contract/same';
import type { Coordinate } from '../../contract/views';
import { extent } from '../../plots/chart';
import type { Brush } from '../../plots/gestures';
import { useExploration } from '../exploration';

/**
 * A plot's brush is the filter on the cases, where that filter is on the plot's own coordinates.
 * `readBrush` turns what the user has just dragged into the filter.
 */
export function useBrush(coordinates: Coordinate[]): { brush: Brush | null; readBrush: (view: View) => void } {
  const { filter, setFilter, hasCases } = useExploration();
  const within = same(
    filter.within?.map(({ coordinate }) => coordinate),
    coordinates,
  )
    ? filter.within
    : undefined;
  const brush = useMemo((): Brush | null => {
    const [x, y] = within?.map(({ from, to }): [number, number] => [from, to]) ?? [];
    return x ? { x, ...(y && { y }) } : null;
  }, [within]);

  const readBrush = (view: View): void => {
    if (!hasCases) return;
    const { x, y } = view.signal('brush') as Partial<Brush>;
    const ranges = [x, y].filter((range) => range !== undefined).map(extent);
    const next = ranges.map(([from, to], index) => ({ coordinate: coordinates[index], from, to }));
    if (!same(next, within ?? [])) setFilter({ ...filter, within: next.length > 0 ? next : undefined });
  };
  return { brush, readBrush };
}
