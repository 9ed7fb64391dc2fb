import type { ComponentChildren, JSX } from 'preact';
import { useSaved } from '../use-saved';
import { Icon } from './icon';

interface Props {
  id: string;
  title: string;
  /** Follows the title, in a quieter voice. */
  summary?: string;
  startsOpen?: boolean;
  /** Buttons beside the title while it is open. */
  tools?: ComponentChildren;
  /** Called only while it is open. */
  children: () => ComponentChildren;
}

/** A part of the page that folds away, and remembers whether it did. */
export function Fold({ id, title, summary, startsOpen = false, tools, children }: Props): JSX.Element {
  const [open, setOpen] = useSaved(`fold.${id}`, startsOpen);
  return (
    <div class="fold" data-fold={id}>
      <div class="heading">
        <button class="twistie" aria-expanded={open} onClick={() => setOpen(!open)}>
          <Icon name="next" />
          <span>
            <b>{title}</b> {summary && <span class="muted">{summary}</span>}
          </span>
        </button>
        {open && tools}
      </div>
      {open && <div class="content">{children()}</div>}
    </div>
  );
}
