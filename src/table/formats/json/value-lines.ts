/** A key with its colon; a line end; or a value that is no list or record. */
const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"([ \t]*:)?|\r\n?|\n|[\w.+-]+/g;

/**
 * A valid JSON document with each value replaced by the number of its line, which `JSON.parse` does not tell.
 * It has the document's shape, so whatever makes a table of one makes a table of the other.
 */
export function linesOfValues(text: string): unknown {
  let line = 1;
  const numbered = text
    .replace(/"\s*[\r\n]\s*:/g, (gap) => `":${gap.slice(1, -1)}`)
    .replace(TOKEN, (token, colon?: string) => {
      if (colon) return token;
      if (token[0] !== '\r' && token[0] !== '\n') return String(line);
      line++;
      return '';
    });
  return JSON.parse(numbered);
}
