import type { Input } from '../../contract/reading';
import { uniqueNames } from '../values/names';

/** A class name for each file: its name without extension, or with as much more as tells the files apart. */
export function fileClassNames(inputs: Input[]): string[] {
  const namings = [
    ({ name }: Input): string => name.replace(/^.*[\\/]/, '').replace(/(?<=.)\.\w+(\.gz)?$/i, ''),
    ({ name }: Input): string => name,
    (input: Input): string => ('path' in input ? input.path.split(/[\\/]/).slice(-2).join('/') : input.name),
  ];
  const distinct = namings.map((naming) => inputs.map(naming)).find((names) => new Set(names).size === inputs.length);
  return (distinct ?? uniqueNames(inputs.map(namings[0]), inputs.length)).map((name) => name.normalize('NFC'));
}
