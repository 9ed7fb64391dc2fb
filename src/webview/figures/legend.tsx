import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { counted } from '../../contract/phrases';
import { FLAGS, flagsAmong, type Flag } from '../../plots/cases';
import { classNames } from '../../plots/chart';
import { classColour, classShape } from '../../plots/theme';
import { shortNames } from '../../plots/short-names';
import { useExploration } from '../exploration';
import { useTheme } from './use-theme';

export function ClassSymbol({ index }: { index: number }): JSX.Element {
  return (
    <svg class="symbol" viewBox="-1.4 -1.4 2.8 2.8" aria-hidden="true">
      <path d={classShape(index)} fill={classColour(index, useTheme().dark)} />
    </svg>
  );
}

/** The key to every plot. A click hides or shows an entry; with Alt it shows that class alone. */
export function Legend(): JSX.Element {
  const { result, hidden, setHidden } = useExploration();
  const flags = useMemo(() => flagsAmong(result.points.cases), [result]);
  const labels = useMemo(() => shortNames(classNames(result)), [result]);
  const toggle = (key: number | Flag, alone: boolean): void => {
    if (alone) return setHidden(result.classes.map((_, index) => index).filter((index) => index !== key));
    setHidden(hidden.includes(key) ? hidden.filter((each) => each !== key) : [...hidden, key]);
  };
  return (
    <div class="legend" role="group" aria-label="Legend">
      {result.classes.map(({ name, count }, index) => (
        <button
          key={index}
          aria-pressed={!hidden.includes(index)}
          title={`${name}: ${counted(count, 'row')}. Click to hide or show; Alt+click to show alone.`}
          onClick={(event) => toggle(index, event.altKey)}
        >
          <ClassSymbol index={index} />
          <span>{labels[index]}</span>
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
