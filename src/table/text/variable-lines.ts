import { Refusal } from '../../contract/notice';
import type { VariableLine } from '../formats/preview';
import { POINT } from './ascii';
import type { Text } from './sample';
import { type Dialect, Scanner } from './scanner';
import { TextWindow } from './window';

/** Labels such as 01 and 1.0 must keep their spelling. */
const UNUSUAL_WHOLE_NUMBER = /\D0\d|\./;

/** The current line, if all but its first field are plain numbers. They take a tenth of the time and memory of strings. */
function readNumericLine(scanner: Scanner, room: Float64Array, line: number): VariableLine | null {
  const { window } = scanner;
  scanner.beginRecord();
  scanner.nextField();
  if (scanner.ended || scanner.trouble || scanner.breaks > 0) return null;
  const [lead, from] = [scanner.text(), window.at - 1];
  const rest = room.slice(0, scanner.readNumbers(POINT, room, 0, room.length));
  if (!scanner.ended && (rest.length === 0 || !scanner.skipEmptyFields())) return null;
  if (rest.every(Number.isInteger) && UNUSUAL_WHOLE_NUMBER.test(window.bytes.toString('latin1', from, window.at)))
    return null;
  return { line, lead, rest };
}

/** Every line of a text whose variables are in rows. `width` is that of the lines seen so far. */
export async function readVariableLines(
  text: Text,
  dialect: Dialect,
  width: number,
  decimalPoints: boolean,
): Promise<VariableLine[]> {
  const window = new TextWindow(text.input, text.wrapping, text.start);
  const scanner = new Scanner(window, dialect);
  const room = new Float64Array(width + 1);
  const lines: VariableLine[] = [];
  try {
    for (let line = text.firstLine; window.at < window.limit || (await window.hasLine());) {
      const { at } = window;
      if (!scanner.filler()) {
        let variable = decimalPoints ? readNumericLine(scanner, room, line) : null;
        if (variable?.rest.length !== width - 1) {
          window.at = at;
          const cells = scanner.split();
          variable = { line, lead: cells[0], rest: cells.slice(1) };
        }
        if (scanner.trouble === 'unclosed')
          throw new Refusal(`${text.input.name}, line ${line}: a quote is never closed.`, { place: { line } });
        if (scanner.trouble === 'short') {
          window.at = at;
          await window.advance();
          continue;
        }
        lines.push(variable);
        line += scanner.breaks;
      }
      window.skipLine();
      line++;
    }
    return lines;
  } finally {
    window.close();
  }
}
