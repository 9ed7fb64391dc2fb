/** A header as lower-case words without accents: "PassengerId" and "passenger_id" give "passenger id". */
function wordsOf(name: string): string {
  return name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase()
    .replace(/[\s_.:()[\]/-]+/g, ' ')
    .trim();
}

const SURE_CLASS = 'class|classes|label|labels|target|species|diagnosis|classe|clase|klasse|espece|especie';
const LIKELY_CLASS =
  'group|type|category|outcome|response|variety|cultivar|y|grp|taxon|condition|treatment|status|result|survived|churn|' +
  'groupe|gruppe|grupo|gruppo|typ|tipo|categorie|categoria|kategorie|sorte|art';
const QUALIFIER = '(?: (?:name|label|id|code|no|number|variable|value))?';
/** From the least to the most telling. */
const CLASS_HEADERS = [
  new RegExp(`(?:^| )(?:${SURE_CLASS}|group|type|category|outcome)${QUALIFIER}$`),
  new RegExp(`^(?:${LIKELY_CLASS})${QUALIFIER}$`),
  new RegExp(`^(?:true |actual )?(?:${SURE_CLASS})${QUALIFIER}$`),
];

/** How clearly a header names the class: 0 for not at all, up to 3. */
export function classRank(name: string): number {
  const words = wordsOf(name);
  return CLASS_HEADERS.findLastIndex((pattern) => pattern.test(words)) + 1;
}

const THING = 'sample|subject|patient|participant|specimen|individual|row|case|record|serial|obs|observation|accession';
const SURE_ID = new RegExp(
  `(?:^| )(?:id|uuid|guid|identifier)$|^id |^(?:${THING})(?: code)? ?(?:id|no|nr|num|number|code|name|#)$|` +
    '^(?:row ?names?|unnamed 0|subject|patient|participant|specimen)$',
);
const LIKELY_ID = new RegExp(
  `^(?:${THING}|#|no|nr|n°|num|number|index|idx|key|code|name|ref|№)$|(?:nummer|nr|番号|编号|序号|번호|номер)$`,
);

/** A 'likely' header, such as "number", names an identifier only if the values are distinct too. */
export function idHeader(name: string): 'sure' | 'likely' | null {
  const words = wordsOf(name);
  return SURE_ID.test(words) ? 'sure' : LIKELY_ID.test(words) ? 'likely' : null;
}

/** Whether a header says anything about its column's role. Numbered names, as wide tables have, do not. */
export function isTelling(name: string): boolean {
  return (
    !/\d/.test(name) &&
    (classRank(name) > 0 ||
      idHeader(name) !== null ||
      isFoldHeader(name) ||
      isDateHeader(name) ||
      isCoordinateHeader(name))
  );
}

export function isDateHeader(name: string): boolean {
  return /(?:^| )(?:date|datetime|timestamp|datum|fecha|zeitstempel|horodatage)(?: |$)/.test(wordsOf(name));
}

export function isRemarkHeader(name: string): boolean {
  return /(?:^| )(?:remark|note|comment|description|memo)s?$/.test(wordsOf(name));
}

export function isPeriodHeader(name: string): boolean {
  return /^(?:month|day|week)$/.test(wordsOf(name)) || isYearHeader(name);
}

export function isYearHeader(name: string): boolean {
  return /^(?:year|yr|jahr|annee|ano|anno|jaar|rok|год|年|年度|年份)$/.test(wordsOf(name));
}

export function isTimeHeader(name: string): boolean {
  return /^(?:t|time|elapsed|zeit|temps|tiempo|tempo)(?: |$)/.test(wordsOf(name));
}

export function isCoordinateHeader(name: string): boolean {
  return /(?:^| )(?:(?:lat|long)itud(?:e|ine)?|easting|northing|utm|breitengrad|langengrad)(?: |$)|^(?:lat|lon|lng)(?: |$)/.test(
    wordsOf(name),
  );
}

export function isFoldHeader(name: string): boolean {
  return /^(?:(?:k|cv|stratified) ?)?(?:fold|split|partition)s?(?: (?:id|no|number))?$|^fold ?\d\d?$|^is (?:train|test)/.test(
    wordsOf(name),
  );
}

/** Whether a header says that a row stands for several: 'sure' as R and SAS write it, or 'likely'. */
export function frequencyHeader(name: string): 'sure' | 'likely' | null {
  const words = wordsOf(name);
  if (/^(?:freq|f ?weight|freq(?:uency)? weights?)$/.test(words)) return 'sure';
  return /^(?:frequency|counts?|n obs|haufigkeit|anzahl|effectifs?|frecuencia|frequenza|frequencia|度数|频数)$/.test(
    words,
  ) || name === 'n'
    ? 'likely'
    : null;
}

export function isRankHeader(name: string): boolean {
  return /(?:^| )(?:rank(?:s|ing)?|rang|rango|platz|percentile|順位|排名)(?: |$)/.test(wordsOf(name));
}

const QUANTITY =
  'income|salary|wage|price|cost|amount|revenue|sales|balance|value|population|area|volume|count|counts|total|' +
  'mass|weight|length|height|distance|mileage|size|intensity|pressure|age|duration|dose';

export function isQuantityHeader(name: string): boolean {
  return new RegExp(`(?:^| )(?:${QUANTITY})(?: |$)`).test(wordsOf(name));
}
