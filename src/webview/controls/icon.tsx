import type { JSX } from 'preact';

/** Strokes on a grid of 16 by 16. */
const ICONS = {
  sliders: 'M2 4.5h7m3 0h2M2 11.5h2m3 0h7M10.5 3a1.5 1.5 0 1 0 .01 0M5.5 10a1.5 1.5 0 1 0 .01 0',
  rerun: 'M13 8a5 5 0 1 1-1.6-3.7L13 5.7M13 2.5v3.2H9.8',
  export: 'M8 2v8M5 7l3 3 3-3M3 11.5v2h10v-2',
  zoomIn: 'M7 2.5a4.5 4.5 0 1 0 .01 0M10.3 10.3 14 14M5 7h4M7 5v4',
  zoomOut: 'M7 2.5a4.5 4.5 0 1 0 .01 0M10.3 10.3 14 14M5 7h4',
  fit: 'M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10',
  pan: 'M8 1.5v13M1.5 8h13M6 3.5l2-2 2 2M6 12.5l2 2 2-2M3.5 6l-2 2 2 2M12.5 6l2 2-2 2',
  previous: 'M10 3.5 5.5 8l4.5 4.5',
  next: 'M6 3.5 10.5 8 6 12.5',
  up: 'M3.5 10 8 5.5l4.5 4.5',
  down: 'M3.5 6 8 10.5 12.5 6',
  undo: 'M3 6.5h6.5a3.25 3.25 0 0 1 0 6.5H6M6 3.5l-3 3 3 3',
  redo: 'M13 6.5H6.5a3.25 3.25 0 0 0 0 6.5H10M10 3.5l3 3-3 3',
  info: 'M8 1.8a6.2 6.2 0 1 0 .01 0M8 7.2v4M8 4.6v1.2',
  warning: 'M8 2l6.5 11.5h-13zM8 6.2v3.6M8 10.8V12',
  error: 'M8 1.8a6.2 6.2 0 1 0 .01 0M5.6 5.6l4.8 4.8M10.4 5.6l-4.8 4.8',
} as const;
export type IconName = keyof typeof ICONS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}

interface ButtonProps {
  icon: IconName;
  title: string;
  onClick: () => void;
  pressed?: boolean;
  /** It stays focusable, so that the keyboard keeps its place when a press makes it so. */
  unavailable?: boolean;
}

export function IconButton({ icon, title, onClick, pressed, unavailable }: ButtonProps): JSX.Element {
  return (
    <button
      class="flat"
      title={title}
      aria-label={title}
      aria-pressed={pressed}
      aria-disabled={unavailable}
      onClick={unavailable ? undefined : onClick}
    >
      <Icon name={icon} />
    </button>
  );
}
