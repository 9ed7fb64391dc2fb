import { createContext, type ComponentChildren, type JSX } from 'preact';
import { useContext, useId, useLayoutEffect, useState } from 'preact/hooks';
import { grouped } from '../../contract/phrases';

export type SelectOption<Value> = readonly [value: Value, title: string];

interface Field<Value> {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
  /** The label is for screen readers only. */
  bare?: boolean;
}

function Labelled({
  label,
  bare,
  children,
}: {
  label: string;
  bare?: boolean;
  children: (id: string) => ComponentChildren;
}): JSX.Element {
  const id = useId();
  return (
    <div class={bare ? 'field bare' : 'field'}>
      <label for={id}>{label}</label>
      {children(id)}
    </div>
  );
}

export function Select<Value>({
  value,
  onChange,
  choices,
  ...field
}: Field<Value> & { choices: readonly SelectOption<Value>[] }): JSX.Element {
  return (
    <Labelled {...field}>
      {(id) => (
        <select
          id={id}
          value={choices.findIndex(([each]) => each === value)}
          onChange={(event) => onChange(choices[Number(event.currentTarget.value)][0])}
        >
          {choices.map(([, title], index) => (
            <option key={index} value={index}>
              {title}
            </option>
          ))}
        </select>
      )}
    </Labelled>
  );
}

export function indexed(titles: string[]): SelectOption<number>[] {
  return titles.map((title, index) => [index, title]);
}

const MOST_LISTED = 200;

/** Picks one name, after any `fixed` choices. A list too long to scroll gets a search box that narrows it. */
export function Picker<Value>(
  props: Field<Value> & { choices: SelectOption<Value>[]; fixed?: SelectOption<Value>[] },
): JSX.Element {
  const { choices, fixed = [], ...field } = props;
  const [search, setSearch] = useState('');
  if (choices.length <= MOST_LISTED) return <Select {...field} choices={[...fixed, ...choices]} />;
  const found = choices.filter(([value, title]) => value !== field.value && matches(title, search));
  const current = choices.filter(([value]) => value === field.value);
  return (
    <div class="picker">
      <Select {...field} choices={[...fixed, ...current, ...found.slice(0, MOST_LISTED)]} />
      <Search label={`Narrow the list: ${field.label}`} placeholder="Search" value={search} onChange={setSearch} />
    </div>
  );
}

export function matches(text: string, search: string): boolean {
  return text.toLowerCase().includes(search.trim().toLowerCase());
}

export function Search({ label, placeholder, value, onChange }: Field<string> & { placeholder: string }): JSX.Element {
  return (
    <input
      type="search"
      aria-label={label}
      placeholder={placeholder}
      value={value}
      onInput={(event) => onChange(event.currentTarget.value)}
    />
  );
}

export function Check({
  label,
  value,
  onChange,
  children,
}: Field<boolean> & { children?: ComponentChildren }): JSX.Element {
  return (
    <label class="check">
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.currentTarget.checked)} />
      <span>{label}</span>
      {children}
    </label>
  );
}

/** Hands over what was typed on Enter or on leaving, and is then empty for the next. */
export function TextEntry({
  label,
  placeholder,
  onEnter,
}: {
  label: string;
  placeholder: string;
  onEnter: (text: string) => void;
}): JSX.Element {
  const commit = (input: HTMLInputElement): void => {
    const text = input.value.trim();
    input.value = '';
    if (text) onEnter(text);
  };
  return (
    <Labelled label={label}>
      {(id) => <input {...{ id, placeholder }} type="text" onChange={(event) => commit(event.currentTarget)} />}
    </Labelled>
  );
}

interface NumberProps extends Field<number | undefined> {
  /** The value in force while the field is empty. */
  placeholder: string;
  min?: number;
  max?: number;
  whole?: boolean;
  /** With an odd `min`. */
  odd?: boolean;
}

/** When this number changes, fields drop what was typed and is not in force. */
export const DraftsContext = createContext(0);

function rangeText({ min, max, whole, odd }: NumberProps): string {
  const kind = odd ? 'an odd number' : whole ? 'a whole number' : 'a number';
  if (min === undefined) return kind;
  if (max !== undefined) return `${kind} from ${grouped(min)} to ${grouped(max)}`;
  return min > 0 && min < 1 ? `${kind} above 0` : `${kind}, ${min} or more`;
}

/** Commits on Enter or on leaving. What is not valid stays in the field, marked, until the value in force changes. */
export function NumberField(props: NumberProps): JSX.Element {
  const { value, onChange, placeholder, min, max, whole, odd, ...field } = props;
  const [draft, setDraft] = useState<{ text: string; valid: boolean } | null>(null);
  useLayoutEffect(() => setDraft(null), [value, useContext(DraftsContext)]);
  const messageId = useId();
  const commit = (input: HTMLInputElement): void => {
    if (!input.validity.valid) return;
    setDraft(null);
    onChange(input.value === '' ? undefined : input.valueAsNumber);
  };
  const invalid = draft?.valid === false;
  return (
    <>
      <Labelled {...field}>
        {(id) => (
          <input
            {...{ id, placeholder, min, max }}
            type="number"
            step={odd ? 2 : whole ? 1 : 'any'}
            value={draft?.text ?? value ?? ''}
            aria-invalid={invalid}
            aria-describedby={invalid ? messageId : undefined}
            onInput={({ currentTarget: input }) => setDraft({ text: input.value, valid: input.validity.valid })}
            onChange={(event) => commit(event.currentTarget)}
          />
        )}
      </Labelled>
      {invalid && (
        <p id={messageId} class="note error-text">
          Not in force. Give {rangeText(props)}.
        </p>
      )}
    </>
  );
}

interface SliderProps extends Field<number> {
  range: [number, number];
  step: number;
  /** The value in words. */
  text: string;
  onRelease?: (value: number) => void;
  /** Values rise leftward. */
  reversed?: boolean;
}

export function Slider({
  value,
  onChange,
  onRelease,
  range: [min, max],
  step,
  text,
  reversed,
  ...field
}: SliderProps): JSX.Element {
  return (
    <div class="slider">
      <Labelled {...field}>
        {(id) => (
          <input
            type="range"
            dir={reversed ? 'rtl' : undefined}
            {...{ id, min, max, step, value }}
            aria-valuetext={text}
            onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
            onChange={(event) => onRelease?.(event.currentTarget.valueAsNumber)}
          />
        )}
      </Labelled>
      <span class="value">{text}</span>
    </div>
  );
}
