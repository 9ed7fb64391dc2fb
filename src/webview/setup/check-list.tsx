import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { grouped } from '../../contract/phrases';
import { Check, matches, Search } from '../controls/fields';

export interface Item {
  name: string;
  on: boolean;
  /** Said after the name. */
  detail?: string;
  /** Buttons that switch on many items skip this one. */
  onlyByHand?: boolean;
}

interface Props {
  /** A plural: "features". */
  noun: string;
  items: Item[];
  onSwitch: (names: string[], on: boolean) => void;
  /** Switches on these and no others. */
  onOnly: (names: string[]) => void;
}

const FEW = 8;
const BATCH = 100;

/** Checkboxes for any number of names: a search narrows them, and only the first are in the page. */
export function CheckList({ noun, items, onSwitch, onOnly }: Props): JSX.Element {
  const [typed, setSearch] = useState('');
  const [limit, setLimit] = useState(BATCH);
  const search = items.length > FEW ? typed.trim() : '';
  const found = search ? items.filter(({ name }) => matches(name, search)) : items;
  const usable = found.filter(({ on, onlyByHand }) => on || !onlyByHand).map(({ name }) => name);
  const link = (title: string, run: () => void): JSX.Element => (
    <button class="link" aria-label={`${title} (${noun})`} onClick={run}>
      {title}
    </button>
  );
  return (
    <>
      {items.length > FEW && (
        <Search label={`Search ${noun}`} placeholder={`Search ${noun}`} value={typed} onChange={setSearch} />
      )}
      <div class="controls bulk">
        <span class="muted">
          {grouped(found.filter(({ on }) => on).length)} of {grouped(found.length)} {search ? 'found' : noun}
        </span>
        {link('All', () => onSwitch(usable, true))}
        {link('None', () =>
          search
            ? onSwitch(
                found.map(({ name }) => name),
                false,
              )
            : onOnly([]),
        )}
        {search && link('Only these', () => onOnly(usable))}
      </div>
      <div class="check-list" role="group" aria-label={noun}>
        {found.slice(0, limit).map(({ name, on, detail }) => (
          <Check key={name} label={name} value={on} onChange={(now) => onSwitch([name], now)}>
            {detail && <span class="muted">{detail}</span>}
          </Check>
        ))}
        {found.length > limit && (
          <button class="link" onClick={() => setLimit(limit + 5 * BATCH)}>
            Show more of the other {grouped(found.length - limit)}
          </button>
        )}
      </div>
    </>
  );
}
