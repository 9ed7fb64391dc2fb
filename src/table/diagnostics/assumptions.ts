import type { Notice, Remedy } from '../../contract/notice';
import { counted, listed } from '../../contract/phrases';
import type { Place } from '../../contract/reading';
import type { Guess, ReadingOptions } from '../../contract/reading-options';
import { sum } from '../../kernels/dense';
import type { Plan } from '../plan';
import { isBelowLimit, isUpperLimit } from '../values/limits';
import { parseNumber } from '../values/numbers';
import { dropReason } from './reasons';
import type { ReadStatistics } from './statistics';

// What was assumed about cells and rows. Each notice stands in the answer, with a remedy that undoes it.

/** The remedy that switches one kind of guess off. */
export function asTyped(options: ReadingOptions, guess: Guess, title: string): Remedy {
  return { title, options: { asTyped: [...(options.asTyped ?? []), guess] } };
}

export function leaveOut({ ignore = [] }: ReadingOptions, column: string): Remedy {
  return { title: `Leave out "${column}"`, options: { ignore: [...ignore, column] } };
}

/** The texts that were counted by column and pass a test, with their columns and how many cells they fill. */
function found(
  counts: Map<string, Map<string, number>>,
  passes: (text: string) => boolean = () => true,
): { texts: string[]; columns: string[]; cells: number } {
  const entries = [...counts].flatMap(([column, own]) =>
    [...own].filter(([text]) => passes(text)).map(([text, count]) => ({ column, text, count })),
  );
  return {
    texts: [...new Set(entries.map(({ text }) => text))],
    columns: [...new Set(entries.map(({ column }) => column))],
    cells: sum(entries.map(({ count }) => count)),
  };
}

export function assumptionNotices({ options, keepsIncomplete, gathers }: Plan, statistics: ReadStatistics): Notice[] {
  const notices: Notice[] = [];
  const assume = (message: string, remedy: Remedy, place?: Place): void =>
    void notices.push({ level: 'info', assumed: true, message, place, remedies: [remedy] });

  const declared = new Set(options.missing?.map((code) => String(parseNumber(code))));
  const codes = found(statistics.coded, (code) => !declared.has(code));
  if (codes.cells > 0) {
    assume(
      `${listed(codes.texts)} in ${listed(codes.columns)} (${counted(codes.cells, 'cell')}) ${codes.texts.length > 1 ? 'were taken for missing values, as they lie' : 'was taken for a missing value, as it lies'} far outside the other values.`,
      asTyped(options, 'codes', 'Read as measured'),
      { column: codes.columns[0] },
    );
  }
  const limits = found(statistics.censored);
  if (limits.cells > 0) {
    const rules = [
      limits.texts.some((text) => !isBelowLimit(text) && !isUpperLimit(text)) && 'half the stated limit',
      limits.texts.some(isBelowLimit) && "half the column's smallest value where no limit is stated",
      limits.texts.some(isUpperLimit) && 'the limit itself where it is an upper one',
    ];
    assume(
      `Values beyond a detection limit, such as "${limits.texts[0]}" (${counted(limits.cells, 'cell')} in ${listed(limits.columns)}), were read as ${rules.filter(Boolean).join(', or ')}.`,
      asTyped(options, 'limits', 'Leave those rows out'),
      { column: limits.columns[0] },
    );
  }
  const summaries = statistics.skippedLines.filter(({ kind }) => kind === 'totals');
  const summaryRows = statistics.dropped.get(dropReason('totals'))?.count ?? 0;
  if (summaryRows > 0) {
    const names = summaries.length > 0 ? ` (${listed([...new Set(summaries.map(({ text }) => text))])})` : '';
    assume(
      `${counted(summaryRows, 'row')}${names} ${summaryRows > 1 ? 'were taken for summaries' : 'was taken for a summary'} of the others, and left out.`,
      asTyped(options, 'summaries', 'Read as data'),
    );
  }
  const incomplete = sum([...statistics.incompleteLabels.values()]);
  if (gathers && keepsIncomplete && incomplete > 0 && options.incomplete !== 'fill') {
    assume(
      `Fewer than half of a class's rows are complete, so the missing values of ${counted(incomplete, 'row')} were filled in for the fit.`,
      { title: 'Use complete rows only', options: { incomplete: 'drop' } },
    );
  }
  return notices;
}
