import type { JSX } from 'preact';
import type { Action } from '../../contract/messages';
import { act } from '../host';

/** One of a list of choices that are in force, with the way to take it back. */
export function Applied({ text, onRemove }: { text: string; onRemove: () => void }): JSX.Element {
  return (
    <p class="applied">
      <span>{text}</span>
      <button class="link" aria-label={`Remove: ${text}`} onClick={onRemove}>
        Remove
      </button>
    </p>
  );
}

/** A file that the editor asks for. */
export function FileField({
  label,
  file,
  choose,
  clear,
}: {
  label: string;
  file: string | null;
  choose: Action;
  clear: Action;
}): JSX.Element {
  return (
    <div class="field">
      <span>{label}</span>
      {file === null ? (
        <button aria-label={`${label}: choose…`} onClick={() => act(choose)}>
          Choose…
        </button>
      ) : (
        <Applied text={file} onRemove={() => act(clear)} />
      )}
    </div>
  );
}
