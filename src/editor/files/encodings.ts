/** VS Code's ids for encodings, where the WHATWG label is more than a matter of hyphens. */
const LABELS = new Map([
  ['utf16le', 'utf-16le'],
  ['utf16be', 'utf-16be'],
  ['macroman', 'macintosh'],
  ['cp866', 'ibm866'],
  ['koi8r', 'koi8-r'],
  ['koi8u', 'koi8-u'],
  ['koi8ru', 'koi8-u'],
  ['gbk', 'gbk'],
  ['gb2312', 'gbk'],
  ['gb18030', 'gb18030'],
  ['cp950', 'big5'],
  ['big5hkscs', 'big5'],
  ['shiftjis', 'shift_jis'],
  ['eucjp', 'euc-jp'],
  ['euckr', 'euc-kr'],
]);

/** The WHATWG label of one of VS Code's encodings. DOS code pages such as cp850 have none. */
export function encodingLabel(id: string): string | undefined {
  if (id.startsWith('utf8')) return 'utf-8';
  if (id.startsWith('windows')) return id.replace('windows', 'windows-');
  if (id.startsWith('iso8859')) return id.replace('iso8859', 'iso-8859-');
  return LABELS.get(id);
}
