import type { Input } from '../../contract/reading';
import type { FilePreview } from '../formats/preview';
import { uniqueNames } from '../values/names';

/** A file's name without its folder and extension. */
export function baseName(name: string): string {
  return name.replace(/^.*[\\/]/, '').replace(/(?<=.)\.\w+(\.gz)?$/i, '');
}

/** The folders above a file, outermost first. */
export function foldersOf(input: Input): string[] {
  return ('path' in input ? input.path : input.name).split(/[\\/]/).slice(0, -1);
}

/** Each file's name without extension, or with as much more as tells the files apart. */
export function distinctNames(inputs: Input[]): string[] {
  const namings = [
    ({ name }: Input): string => baseName(name),
    ({ name }: Input): string => name,
    (input: Input): string => ('path' in input ? input.path.split(/[\\/]/).slice(-2).join('/') : input.name),
  ];
  const distinct = namings.map((naming) => inputs.map(naming)).find((names) => new Set(names).size === inputs.length);
  return (distinct ?? uniqueNames(inputs.map(namings[0]), inputs.length)).map((name) => name.normalize('NFC'));
}

/** A class name for each table: that of its sheet or folder, or else of its file. */
export function fileClassNames(previews: FilePreview[]): string[] {
  const ofFiles = distinctNames(previews.map(({ input }) => input));
  return previews.map(({ className }, file) => className?.normalize('NFC') ?? ofFiles[file]);
}
