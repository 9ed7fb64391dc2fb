/** Fewer columns than this are no spectrum. */
const LEAST_COLUMNS = 21;

/**
 * The wavelengths or the like that name the features of a spectrum: many numbers in order, spelled alike.
 * Names that only count the columns (V1, V2, ...) are not one.
 */
export function spectrumOf(features: string[]): number[] | null {
  if (features.length < LEAST_COLUMNS) return null;
  const number = /\d+(?:[.,]\d+)?/;
  const spelling = features[0].replace(number, '#');
  if (!features.every((name) => number.test(name) && name.replace(number, '#') === spelling)) return null;
  const places = features.map((name) => Number(number.exec(name)?.[0].replace(',', '.')));
  const steps = places.slice(1).map((place, index) => place - places[index]);
  const ordered = steps.every((step) => step > 0) || steps.every((step) => step < 0);
  const counts = places.every(Number.isInteger) && places[0] < LEAST_COLUMNS;
  return ordered && !counts ? places : null;
}

/** Where each feature lies along an axis of them all: at its place in the spectrum, or at its number. */
export function featureAxis(features: string[]): { places: number[]; title: string } {
  const spectrum = spectrumOf(features);
  if (spectrum) return { places: spectrum, title: 'Place in the spectrum' };
  return { places: features.map((_, feature) => feature + 1), title: 'Feature number' };
}
