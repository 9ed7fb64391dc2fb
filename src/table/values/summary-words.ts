import type { Cell } from './cells';

const SURE =
  '(?:sub-?)?totals?|totale|totaal|totalt|sum|summe|suma|soma|somme|gesamt|razem|итого|всего|合計|合计|总计|總計|합계|' +
  'means?|average|avg|median|mittelwert|moyenne|promedio|média|gemiddelde|średnia|среднее|平均値?|平均值|평균|' +
  'st(?:d|andard)?\\.? ?(?:dev(?:iation)?|err(?:or)?)|variance|standardabweichung|stabw|desviaci[oó]n (?:t[ií]pica|est[aá]ndar)|desvio[- ]padr[aã]o|deviazione standard|m[ií]nimo|m[aá]ximo|massimo|минимум|максимум|最[大小][値值]|[ée]cart[- ]type|minimum|maximum';
/** These are names and codes too: South Dakota, stable disease, Max. */
const DOUBTFUL = 's\\.?[de]\\.?|sem|std|var|r?sd|cv|min|max|count|n|media|mw|標準偏差|标准差';
const WORD = `(?:grand |overall |column )?(?:${SURE})`;
const ALONE = new RegExp(`^(?:${WORD}|(${DOUBTFUL}))[.:：]?(?: ?\\(n ?= ?\\d+\\))?$`, 'i');
const OF_GROUP = new RegExp(
  `^(?:${WORD}|sd|min|max)[ :_-]+(?:of )?\\(?(.+?)\\)?$|^(.+?)[ :_-]+(?:${WORD}|sd|min|max)$`,
  'i',
);
const LONGEST = 60;

/** Whether a cell could head a row of totals, means or the like: "Total", "SD", "setosa Average". */
export function mayMarkSummary(cell: Cell): cell is string {
  return (
    typeof cell === 'string' &&
    cell.length <= LONGEST &&
    (ALONE.test(cell) || (/[ :_-]/.test(cell) && OF_GROUP.test(cell)))
  );
}

export function isDoubtfulMark(mark: string): boolean {
  return ALONE.exec(mark)?.[1] !== undefined;
}

/** The "setosa" of "setosa Average"; undefined for a mark that stands alone. */
export function summarizedGroup(mark: string): string | undefined {
  const match = ALONE.test(mark) ? null : OF_GROUP.exec(mark);
  return match?.[1] ?? match?.[2];
}
