import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { View } from 'vega';
import type { Case } from '../../contract/views';
import type { Chart } from '../../plots/chart';
import type { PlotTheme } from '../../plots/theme';
import { Menu } from '../controls/menu';
import { reveal, useExploration } from '../exploration';
import { Drawing } from './drawing';
import { plotExports } from './exports';
import { enqueue } from './queue';
import { useBrush, type Brushable } from './use-brush';
import { usePlotTheme } from './use-theme';

/** The wheel is taken to have stopped after this long. */
const WHEEL_REST_MS = 250;

export interface FigureProps {
  id: string;
  title: string;
  /** Memoized: a new function builds the plot again. */
  build: (theme: PlotTheme) => Chart;
  /** Shares a line with another small figure. */
  small?: boolean;
  tools?: ComponentChildren;
  controls?: ComponentChildren;
  /** Lies exactly over the plotting area. */
  overlay?: ComponentChildren;
  /** Follows the plot. */
  children?: ComponentChildren;
  error?: string | null;
  brushable?: Brushable;
  /** On a mark that is not a row. A click on a row reveals its line. */
  onClick?: (datum: object) => void;
  /** A drag or a turn of the wheel has ended. */
  onGesture?: (view: View) => void;
  onDoubleClick?: () => void;
  onKeyDown?: (event: KeyboardEvent) => void;
}

/** A plot with its title, controls, notes and exports. */
export function Figure(props: FigureProps): JSX.Element {
  const { id, title, build, onKeyDown } = props;
  const root = useRef<HTMLElement>(null);
  const canvas = useRef<HTMLDivElement>(null);
  const drawing = useRef<Drawing | null>(null);
  const wheel = useRef<number | undefined>(undefined);
  const exploration = useExploration();
  const theme = usePlotTheme(root);
  const chart = useMemo(() => theme && build(theme), [theme, build]);
  const brush = useBrush(chart, props.brushable);
  const onClick = (datum: object | null): void => {
    if (brush.wasDragged()) return;
    if (datum && 'row' in datum) return reveal(datum.row as Case);
    brush.clear();
    if (datum) props.onClick?.(datum);
  };
  const latest = useRef({ ...props, onClick });
  latest.current = { ...props, onClick };

  useLayoutEffect(() => () => drawing.current?.dispose(), []);
  useLayoutEffect(() => {
    if (!chart || !canvas.current) return;
    const own = (drawing.current ??= new Drawing(canvas.current, (datum) => latest.current.onClick(datum)));
    return enqueue(canvas.current, () => own.show(chart));
  }, [chart]);

  const settle = (): void => void drawing.current?.view?.runAsync().then((view) => latest.current.onGesture?.(view));
  const onPointerDownCapture = (event: PointerEvent): void => {
    brush.start(event);
    addEventListener('pointerup', () => setTimeout(settle), { once: true });
  };
  // Vega stops the event once it has zoomed, so this listens on the way down.
  const onWheelCapture = (event: WheelEvent): void => {
    if (!event.ctrlKey && !event.metaKey) return;
    clearTimeout(wheel.current);
    wheel.current = setTimeout(settle, WHEEL_REST_MS);
  };
  const { left = 0, top = 0, bottom = 0 } = chart?.padding ?? {};
  const [width, height] = [chart?.width ?? 0, chart?.height ?? 0];

  return (
    <figure ref={root} class={props.small ? 'small' : undefined} data-figure={id} aria-label={title}>
      <div class="heading">
        <h3>{title}</h3>
        {props.tools}
        <Menu title={`Export plot: ${title}`} items={plotExports(props, exploration)} />
      </div>
      {props.controls && <div class="controls">{props.controls}</div>}
      <div class="plot" style={{ height: `${top + height + bottom}px` }}>
        <div
          class="canvas"
          role={onKeyDown ? 'application' : 'img'}
          aria-label={onKeyDown ? `${title}. Arrow keys pan; plus and minus zoom; 0 resets.` : title}
          tabIndex={onKeyDown ? 0 : undefined}
          onDblClick={props.onDoubleClick}
          {...{ onKeyDown, onPointerDownCapture, onWheelCapture }}
        >
          <div ref={canvas} />
        </div>
        {(props.overlay || brush.rectangle) && (
          <div
            class="overlay"
            style={{ left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` }}
          >
            {brush.rectangle}
            {props.overlay}
          </div>
        )}
      </div>
      {props.children}
      <figcaption>
        {props.error && <span class="error-text">{props.error} </span>}
        {chart?.description}
      </figcaption>
    </figure>
  );
}
