import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Icon } from './icon';

export interface MenuItem {
  title: string;
  run: () => void;
  /** Makes it a setting of the other items, which leaves the menu open. */
  role?: 'menuitemradio' | 'menuitemcheckbox';
  checked?: boolean;
}

interface Props {
  title: string;
  showTitle?: boolean;
  items: MenuItem[];
}

/** A button that drops a list of exports. */
export function Menu({ title, showTitle, items }: Props): JSX.Element {
  const [open, setOpen] = useState(false);
  const root = useRef<HTMLDivElement>(null);
  const buttons = (): HTMLElement[] => [...(root.current?.querySelectorAll('button') ?? [])];
  useLayoutEffect(() => void (open && buttons()[1].focus()), [open]);

  const close = (): void => {
    buttons()[0].focus();
    setOpen(false);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const entries = buttons().slice(1);
    const at = entries.indexOf(event.target as HTMLElement);
    const next = { ArrowDown: (at + 1) % entries.length, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
    if (!open || (next === undefined && event.key !== 'Escape')) return;
    event.preventDefault();
    if (next === undefined) close();
    else entries.at(next)?.focus();
  };
  const onFocusOut = (event: FocusEvent): void => {
    if (!root.current?.contains(event.relatedTarget as Node | null)) setOpen(false);
  };

  return (
    <div class="menu" ref={root} onKeyDown={onKeyDown} onFocusOut={onFocusOut}>
      <button
        class="flat"
        title={title}
        aria-label={title}
        aria-haspopup="menu"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      >
        <Icon name="export" /> {showTitle && <span class="roomy">{title}</span>}
      </button>
      {open && (
        <div role="menu" aria-label={title}>
          {items.map((item) => (
            <button
              role={item.role ?? 'menuitem'}
              aria-checked={item.checked}
              tabIndex={-1}
              key={item.title}
              onClick={() => {
                if (!item.role) close();
                item.run();
              }}
            >
              {item.title}
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
