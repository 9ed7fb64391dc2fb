import { Refusal } from '../../contract/notice';
import type { Input } from '../../contract/reading';

export function emptyFile(input: Input): Refusal {
  return new Refusal(`${input.name} is empty: it holds no table.`);
}
