import type { JSX } from 'preact';
import type { Options } from '../../contract/options';
import { Select, type SelectOption } from '../controls/fields';
import { bind, type FormProps } from './form';

const AUTOMATIC = [undefined, 'Automatic'] as const;
const DELIMITERS: SelectOption<Options['delimiter']>[] = [
  AUTOMATIC,
  ['comma', 'Comma'],
  ['semicolon', 'Semicolon'],
  ['tab', 'Tab'],
  ['pipe', 'Pipe'],
  ['space', 'Spaces'],
];
const ENCODINGS: SelectOption<string | undefined>[] = [
  AUTOMATIC,
  ['utf-8', 'UTF-8'],
  ['utf-16le', 'UTF-16 LE'],
  ['windows-1252', 'Western (Windows 1252)'],
  ['macintosh', 'Western (Mac Roman)'],
  ['windows-1250', 'Central European (Windows 1250)'],
  ['windows-1251', 'Cyrillic (Windows 1251)'],
  ['windows-1253', 'Greek (Windows 1253)'],
  ['windows-1254', 'Turkish (Windows 1254)'],
  ['windows-1255', 'Hebrew (Windows 1255)'],
  ['windows-1256', 'Arabic (Windows 1256)'],
  ['shift_jis', 'Japanese (Shift JIS)'],
  ['euc-kr', 'Korean (CP949)'],
  ['gb18030', 'Simplified Chinese (GB 18030)'],
  ['big5', 'Traditional Chinese (Big5)'],
];

/** How the file is cut into a table. Choices that its format does not have are left out. */
export function Layout(form: FormProps): JSX.Element {
  const { setup, options } = form;
  const delimited = !setup || !!setup.dialect;
  const { encoding } = options;
  const encodings = ENCODINGS.some(([each]) => each === encoding)
    ? ENCODINGS
    : [...ENCODINGS, [encoding, `${encoding}`] as const];
  return (
    <>
      {setup?.sheets && (
        <Select
          label="Sheet"
          choices={setup.sheets.map((name) => [name, name])}
          {...bind(form, 'sheet')}
          value={options.sheet ?? setup.sheet}
        />
      )}
      <Select
        label="Variables in"
        choices={[AUTOMATIC, [false, 'Columns'], [true, 'Rows']]}
        {...bind(form, 'transpose')}
      />
      {(delimited || setup.sheets) && (
        <Select
          label="Header"
          choices={[AUTOMATIC, [true, 'Names come first'], [false, 'None']]}
          {...bind(form, 'header')}
        />
      )}
      <Select
        label="A blank class"
        choices={[AUTOMATIC, [true, 'Repeats the one above'], [false, 'Is unknown']]}
        {...bind(form, 'fillDown')}
      />
      {delimited && (
        <>
          <Select label="Separator" choices={DELIMITERS} {...bind(form, 'delimiter')} />
          <Select
            label="Decimal mark"
            choices={[AUTOMATIC, ['point', 'Point'], ['comma', 'Comma']]}
            {...bind(form, 'decimal')}
          />
        </>
      )}
      {(delimited || setup.hasLines || encoding !== undefined) && (
        <Select label="Encoding" choices={encodings} {...bind(form, 'encoding')} />
      )}
    </>
  );
}
