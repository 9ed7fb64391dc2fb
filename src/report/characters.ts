/** Controls, line breaks and direction overrides: what could move the cursor, or reorder a line. */
// eslint-disable-next-line no-control-regex
const DISRUPTIVE = /[\u0000-\u001f\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g;
const ESCAPES: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

/** Users' text on one line, with each disruptive character spelled out. */
export function harmless(text: string): string {
  return text.replace(
    DISRUPTIVE,
    (found) => ESCAPES[found] ?? `\\u${found.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** The East Asian wide and full-width blocks. */
const WIDE_BLOCKS = [
  [0x1100, 0x115f],
  [0x2e80, 0x303e],
  [0x3041, 0xa4cf],
  [0xac00, 0xd7a3],
  [0xf900, 0xfaff],
  [0xfe30, 0xfe6f],
  [0xff01, 0xff60],
  [0xffe0, 0xffe6],
  [0x20000, 0x3fffd],
];
const FIRST_COMBINING_MARK = 0x300;

function characterWidth(character: string): number {
  const code = character.codePointAt(0) ?? 0;
  if (code < FIRST_COMBINING_MARK) return 1;
  if (/[\p{Mn}\p{Me}\p{Cf}]/u.test(character)) return 0;
  const wide = WIDE_BLOCKS.some(([from, to]) => code >= from && code <= to);
  return wide || /\p{Emoji_Presentation}/u.test(character) ? 2 : 1;
}

/** How many cells of a fixed-width font the text takes. */
export function displayWidth(text: string): number {
  let width = 0;
  for (const character of text.normalize()) width += characterWidth(character);
  return width;
}
