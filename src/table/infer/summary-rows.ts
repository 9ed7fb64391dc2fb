import { sum } from '../../kernels/dense';
import type { ReadStatistics } from '../diagnostics/statistics';
import { tallyIn } from '../diagnostics/tally';
import type { StackedTable } from '../layout/stack';
import { rawText, type Cell } from '../values/cells';
import { isWord } from '../values/numbers';
import { isDoubtfulMark, mayMarkSummary, summarizedGroup } from '../values/summary-words';
import { footWords } from './foot-rows';
import { Profile } from './profile';

type Marks = Map<string, Set<string>>;

/** Of a column's texts such as "Total" and "SD", with their counts, those that head summary rows and are no values. */
function confirmMarks(counts: Map<string, number>, column: Profile, { previews, sample }: StackedTable): Set<string> {
  let known: Set<Cell> | undefined;
  const isOfData = (group: string | undefined): boolean =>
    group === undefined ||
    (known ??= new Set(sample.flatMap((row) => [...row.slice(0, 8), ...row.slice(-4)].map(rawText)))).has(group);
  const marks = [...counts.keys()].filter((mark) => isOfData(summarizedGroup(mark)));
  const others = [...column.counts].filter(([text]) => !counts.has(text));
  const rows = sum(others.map(([, count]) => count));
  const isNumeric = others.length > 0 && others.every(([text]) => !isWord(text));
  const sure = marks.filter((mark) => !isDoubtfulMark(mark));
  // They would have nothing to summarize.
  if (sum([...counts.values()]) === column.statistics.rows) return new Set();
  // Among names and codes, "SD" and "Max" need company.
  if (sure.length === 0 && !isNumeric && (others.length === 0 || marks.length < (others.length > 12 ? 3 : 2)))
    return new Set();
  // SD, SE and CV are countries too.
  const isCode = (text: string): boolean => /^[A-Z]{2,3}$/.test(text);
  if (sure.length === 0 && marks.every(isCode) && others.every(([text]) => isCode(text))) return new Set();
  // Among a few categories, "Average" is one of them unless it is as rare as summaries are.
  const isCategory = others.length > 0 && 4 * others.length < rows;
  const most =
    previews.length * (marks.length > 1 || (!/^average$/i.test(marks[0]) && isNumeric) ? others.length + 1 : 1);
  const isRare = (count: number): boolean =>
    isCategory ? count <= most && 2 * count < rows / others.length : 3 * count <= column.statistics.rows;
  return new Set(marks.filter((mark) => isRare(counts.get(mark)!)));
}

/** By column, the texts that mark summary rows. `seen` has every text that might, with its count. */
export function summaryMarks(
  table: StackedTable,
  seen: ReadStatistics['marks'],
  profileOf: (field: number) => Profile,
): Marks {
  const confirmed = [...seen].map(
    ([name, counts]) => [name, confirmMarks(counts, profileOf(table.names.indexOf(name)), table)] as const,
  );
  const marks: Marks = new Map(confirmed.filter(([, texts]) => texts.size > 0));
  table.previews.forEach(({ sample, coverage }, file) => {
    for (const [field, word] of coverage === 'all' ? footWords(sample) : []) {
      const name = table.names[table.fields[file].indexOf(field)];
      if (name !== undefined) marks.set(name, (marks.get(name) ?? new Set<string>()).add(word));
    }
  });
  return marks;
}

export function sampledSummaryMarks(table: StackedTable): Marks {
  const { names, sample } = table;
  const seen: ReadStatistics['marks'] = new Map();
  for (const row of sample) {
    for (let field = 0; field < row.length; field++) {
      const cell = row[field];
      // Nearly every cell is a number, which ends in a digit.
      if (
        typeof cell === 'string' && cell.charCodeAt(cell.length - 1) > 57
          ? mayMarkSummary(cell)
          : field < 3 && mayMarkSummary(cell)
      )
        tallyIn(seen, names[field], cell as string);
    }
  }
  return summaryMarks(
    table,
    seen,
    (field) =>
      new Profile(
        names[field],
        sample.map((row) => row[field]),
      ),
  );
}

/** The marks by field, for a table or a file whose columns have these names. */
export function marksByField(names: string[], marks: Marks): Map<number, Set<string>> {
  return new Map([...marks].map(([name, texts]) => [names.indexOf(name), texts]));
}

export function withoutSummaryRows(table: StackedTable, marks: Marks): StackedTable {
  const fields = [...marksByField(table.names, marks)];
  return {
    ...table,
    sample: table.sample.filter((row) => !fields.some(([field, texts]) => texts.has(row[field] as string))),
  };
}
