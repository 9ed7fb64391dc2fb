export const isSavedAnalysis = (name: string): boolean => /\.lda\.json$/i.test(name);
export const isModelFile = (name: string): boolean => /\.lda-model\.json$/i.test(name);

/** Each path from the folder that they all share. Paths have forward slashes. */
function fromSharedFolder(paths: string[]): string[] {
  const parts = paths.map((path) => path.split('/'));
  let depth = 0;
  while (parts.every((each) => depth < each.length - 1 && each[depth] === parts[0][depth])) depth++;
  return parts.map((each) => each.slice(depth).join('/'));
}

/**
 * What a request calls its files. Their folders may be their classes, so those that differ are kept. A labels file that
 * is not among them comes last.
 */
export function inputNames(paths: string[], otherLabels?: string): string[] {
  const names = fromSharedFolder(paths);
  if (otherLabels === undefined) return names;
  const [name] = fromSharedFolder([otherLabels]);
  return names.includes(name) ? fromSharedFolder([...paths, otherLabels]) : [...names, name];
}
