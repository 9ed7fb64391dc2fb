/** A regular expression as text that other languages compile, with its flag inside it. */
export function patternOf({ source, ignoreCase }: RegExp): string {
  return (ignoreCase ? '(?i)' : '') + source.replaceAll('\\/', '/');
}
