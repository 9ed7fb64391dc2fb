/** A small table that the tests save in many ways. */
export const NAMES = ['length', 'width', 'mass'];
export const VALUES = [
  [5.1, -3.5, 1400],
  [4.9, 3.25, 1250],
  [4.75, 0.2, 13050],
  [7, 3.2, 4700],
  [6.4, -0.125, 450],
  [6.9, 3.1, 4900],
  [6.3, 3.3, 6000],
  [5.8, 2.7, 5100],
];
export const LABELS = ['ash', 'ash', 'ash', 'elm', 'elm', 'elm', 'ash', 'elm'];
export const HEADER = [...NAMES, 'tree'];
export const ROWS = VALUES.map((row, index) => [...row, LABELS[index]]);
export const RECORDS = ROWS.map((row) => Object.fromEntries(row.map((cell, field) => [HEADER[field], cell])));

export function text(rows, separator = ',', lineEnd = '\n') {
  return rows.map((row) => row.join(separator) + lineEnd).join('');
}

export const CSV = text([HEADER, ...ROWS]);

export function flipped(rows) {
  return rows[0].map((_, field) => rows.map((row) => row[field]));
}

/** Rows of measurements that vary without pattern, from a function of the row's number. */
export function manyRows(count, rowOf) {
  return Array.from({ length: count }, (_, row) =>
    rowOf(row, (field = 0) => (5 + Math.sin(row * 12.9898 + field)).toFixed(4)),
  );
}

/** Seeded standard normal numbers. */
export function random(seed) {
  let state = seed * 7919;
  const uniform = () => (state = (state * 48271) % 2147483647) / 2147483647;
  return { normal: () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform()) };
}

/** A header and rows. Each column is 'normal' noise, or a function of the row, the number of rows and a source of noise. */
export function tableOf(rows, columns) {
  const cells = Object.values(columns).map((cellOf, field) => {
    const { normal } = random(field + 1);
    return Array.from({ length: rows }, (_, row) =>
      cellOf === 'normal' ? (10 + normal()).toFixed(3) : cellOf(row, rows, normal),
    );
  });
  return [Object.keys(columns), ...flipped(cells)];
}
