/** An edit of a text: what lay from `start` to `end` became a text with `breaks` line breaks. All count from 0. */
export interface LineEdit {
  start: { line: number; character: number };
  end: { line: number; character: number };
  breaks: number;
}

/** Where a line is after some edits, or null if one of them removed it. */
export function lineAfter(edits: LineEdit[], line: number): number | null {
  for (const { start, end, breaks } of edits) {
    if (line > end.line || (line === end.line && end.character === 0)) line += breaks - (end.line - start.line);
    else if (line > start.line || (line === start.line && start.character === 0 && end.line > line)) return null;
  }
  return line;
}
