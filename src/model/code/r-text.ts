/** In ASCII, so that the script reads the same in every locale. */
export function rText(value: string): string {
  const escaped = (character: string): string => `\\U{${character.codePointAt(0)?.toString(16)}}`;
  return `"${value.replace(/["\\]/g, '\\$&').replace(/[^ -~]/gu, escaped)}"`;
}

export function rVector(items: readonly (string | number)[]): string {
  return `c(${items.join(', ')})`;
}

/** Places counted from 0, as R counts them. */
export function rPlaces(places: number[]): string {
  const isRun = places.every((place, at) => place === places[0] + at);
  return isRun ? `${places[0] + 1}:${places[0] + places.length}` : rVector(places.map((place) => place + 1));
}
