import type { JSX } from 'preact';
import type { Result } from '../../contract/result';
import { classNames, classOrder, classStyles } from '../../plots/class-style';
import { IconButton } from '../controls/icon';
import { useTheme } from '../figures/use-theme';
import type { FormProps } from './form';

/** Each class's colour and place in the plots. */
export function Display({ options, change, result }: FormProps & { result: Result }): JSX.Element {
  const names = classNames(result);
  const order = classOrder(result, options);
  const styles = classStyles(result, { ...useTheme(), display: options });
  const paint = (name: string, colour: string): void =>
    change({ colours: [...(options.colours ?? []).filter((each) => each.class !== name), { class: name, colour }] });
  const move = (from: number, to: number): void =>
    change({
      order: order
        .with(from, order[to])
        .with(to, order[from])
        .map((index) => names[index]),
    });
  return (
    <>
      {order.map((index, place) => (
        <div key={names[index]} class="class-style">
          <input
            type="color"
            aria-label={`Colour of ${names[index]}`}
            value={styles[index].colour}
            onChange={(event) => paint(names[index], event.currentTarget.value)}
          />
          <span>{names[index]}</span>
          <IconButton
            icon="up"
            title={`Move ${names[index]} up`}
            unavailable={place === 0}
            onClick={() => move(place, place - 1)}
          />
          <IconButton
            icon="down"
            title={`Move ${names[index]} down`}
            unavailable={place === order.length - 1}
            onClick={() => move(place, place + 1)}
          />
        </div>
      ))}
      {(options.colours || options.order) && (
        <button class="link" onClick={() => change({ colours: undefined, order: undefined })}>
          Use the default colours and order
        </button>
      )}
    </>
  );
}
