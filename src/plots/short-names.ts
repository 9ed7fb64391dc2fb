/** Names up to this long are never shortened. */
const COMFORTABLE = 18;
/** Dropping fewer letters than this, such as a unit, loses more than it gains. */
const WORTH_DROPPING = 8;
const LONG_ASIDE = /\s+\([^()]{10,}\)$/;

/**
 * Labels for long names that keep what tells them apart. Merely cut off at the right, as a narrow label is,
 * "Pygoscelis variety A" and "Pygoscelis variety B" would read the same.
 */
export function shortNames(names: string[]): string[] {
  if (names.length < 2 || names.every((name) => name.length <= COMFORTABLE)) return names;
  const bare = names.map((name) => name.replace(LONG_ASIDE, ''));
  return withoutSharedStart(new Set(bare).size === names.length ? bare : names);
}

function withoutSharedStart(names: string[]): string[] {
  const words = names.map((name) => name.split(/(?<=[\s_./-])/));
  const shared = words[0].findIndex((word, at) => words.some((each) => each[at] !== word || at === each.length - 1));
  // A number or a letter alone says little, so it keeps the word before it.
  const bare = words.every((each) => each.slice(shared).join('').length <= 3);
  const dropped = words[0].slice(0, Math.max(0, shared - Number(bare))).join('').length;
  return dropped < WORTH_DROPPING ? names : names.map((name) => `…${name.slice(dropped)}`);
}
