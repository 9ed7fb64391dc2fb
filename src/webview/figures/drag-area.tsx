import type { JSX } from 'preact';
import { clamp } from '../../plots/chart';

interface Props {
  class: string;
  title: string;
  style?: Record<string, string>;
  /** Where the pointer is in the plotting area, from 0 to 1 rightward and upward. */
  onMove: (across: number, up: number) => void;
  onRelease?: () => void;
}

/** Something in a figure's overlay to drag. A slider beside the plot does the same from the keyboard. */
export function DragArea({ onMove, onRelease, ...attributes }: Props): JSX.Element {
  const follow = (event: PointerEvent): void => {
    const target = event.currentTarget as HTMLElement;
    const area = target.parentElement?.getBoundingClientRect();
    if (!area || !target.hasPointerCapture(event.pointerId)) return;
    onMove(
      clamp((event.clientX - area.left) / area.width, 0, 1),
      clamp((area.bottom - event.clientY) / area.height, 0, 1),
    );
  };
  return (
    <div
      {...attributes}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={follow}
      onLostPointerCapture={onRelease}
    />
  );
}
