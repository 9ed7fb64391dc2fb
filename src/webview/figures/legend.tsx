import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { counted } from '../../contract/phrases';
import type { Result } from '../../contract/result';
import { FLAGS, flagsAmong, type Flag } from '../../plots/cases';
import { classNames, classOrder, classStyles, type ClassStyle } from '../../plots/class-style';
import { fitLabels } from '../../plots/labels';
import type { SelectOption } from '../controls/fields';
import { useExploration } from '../exploration';
import { useTheme } from './use-theme';

/** A list or a table's cell has room for this many pixels of a plot's text. */
const LABEL_ROOM = 120;
/** A longer legend would cover the plots if it followed them down the page. */
const MOST_STICKY_CHARACTERS = 100;

/** Names as a list or a table's cell has room for them. */
export function useLabels(names: string[]): string[] {
  const { measure } = useTheme();
  return useMemo(() => fitLabels(names, LABEL_ROOM, measure), [names, measure]);
}

export function useClassChoices(): SelectOption<number>[] {
  const { result, display } = useExploration();
  const labels = useLabels(useMemo(() => classNames(result), [result]));
  return classOrder(result, display).map((index) => [index, labels[index]]);
}

export function useClassStyles(result: Result): ClassStyle[] {
  return classStyles(result, { ...useTheme(), display: useExploration().display });
}

export function ClassSymbol({ colour, shape }: ClassStyle): JSX.Element {
  return (
    <svg class="symbol" viewBox="-1.4 -1.4 2.8 2.8" aria-hidden="true">
      <path d={shape} fill={colour} />
    </svg>
  );
}

/** The key to every plot. A click hides or shows an entry; with Alt it shows that class alone. */
export function Legend(): JSX.Element {
  const { result, hidden, setHidden, display } = useExploration();
  const flags = useMemo(() => flagsAmong(result.points.cases), [result]);
  const styles = useClassStyles(result);
  const names = classNames(result);
  const toggle = (key: number | Flag, alone: boolean): void => {
    if (alone) return setHidden(result.classes.map((_, index) => index).filter((index) => index !== key));
    setHidden(hidden.includes(key) ? hidden.filter((each) => each !== key) : [...hidden, key]);
  };
  return (
    <div
      class={names.join('   ').length <= MOST_STICKY_CHARACTERS ? 'legend short' : 'legend'}
      role="group"
      aria-label="Legend"
    >
      {classOrder(result, display).map((index) => (
        <button
          key={index}
          aria-pressed={!hidden.includes(index)}
          title={`${counted(result.classes[index].count, 'row')}. Click to hide or show; Alt+click to show alone.`}
          onClick={(event) => toggle(index, event.altKey)}
        >
          <ClassSymbol {...styles[index]} />
          <span>{names[index]}</span>
        </button>
      ))}
      {flags.map((flag) => (
        <button
          key={flag}
          class="muted"
          aria-pressed={!hidden.includes(flag)}
          title="Click to hide or show"
          onClick={() => toggle(flag, false)}
        >
          <svg class="symbol outline" viewBox="-1.4 -1.4 2.8 2.8" aria-hidden="true">
            <path d={FLAGS[flag].shape} />
          </svg>
          <span>{flag}</span>
        </button>
      ))}
      {hidden.length > 0 && (
        <button class="link" onClick={() => setHidden([])}>
          Show all
        </button>
      )}
    </div>
  );
}
