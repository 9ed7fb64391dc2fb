import { existsSync, statSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import type { Request } from '../contract/analysis';
import { inputNames, isSavedAnalysis } from '../contract/file-names';
import { Refusal } from '../contract/notice';
import type { Input } from '../contract/reading';
import { mapPaths, parseSavedAnalysis, withLabelsFile, type SavedAnalysis } from '../model/saved-analysis';
import { dataFilesIn } from '../analysis/data/folders';
import type { Arguments } from './arguments';
import { expandWildcards } from './wildcards';

export const withSlashes = (file: string): string => file.replaceAll(path.sep, '/');

export function inputOf(file: string, name = path.basename(file)): Input & { path: string } {
  return { name, path: path.resolve(file) };
}

export function readText(file: string): Promise<string> {
  return readFile(file, 'utf8').catch((error: Error) => refuseUnread(file, error));
}

function refuseUnread(file: string, { message }: Error): never {
  throw new Refusal(`${file} could not be read (${message.split(',')[0]}).`);
}

const isFolder = (place: string): boolean => existsSync(place) && statSync(place).isDirectory();

/** The data files of a folder, or the file itself. */
async function filesAt(place: string): Promise<string[]> {
  if (!isFolder(place)) return [place];
  const files = await dataFilesIn(path.basename(place), async (inner) => {
    const folder = path.join(place, inner);
    const names = await readdir(folder).catch((error: Error) => refuseUnread(folder, error));
    return names.map((name) => ({ name, isFolder: isFolder(path.join(folder, name)) }));
  });
  return files.map((file) => path.join(place, file));
}

/** The same analysis with every path absolute, where they were relative to `folder`. */
async function locate(analysis: SavedAnalysis, folder: string): Promise<SavedAnalysis> {
  const absolute = (file: string): string => path.resolve(folder, file);
  return mapPaths(await withLabelsFile(analysis, async (file) => existsSync(absolute(file))), absolute);
}

/** What to analyze. Flags override a saved analysis. */
export async function subjectOf({ positionals, options, flags }: Arguments): Promise<SavedAnalysis> {
  const files = positionals.flatMap(expandWildcards);
  const given = await locate({ files, test: flags.test, testLabels: flags['test-labels'], options }, '.');
  const savedFile = files.find(isSavedAnalysis);
  if (savedFile === undefined) return given;
  if (files.length > 1)
    throw new Refusal(`${savedFile} is a saved analysis, which names its own files. Give it alone.`);
  const saved = await locate(
    parseSavedAnalysis(path.basename(savedFile), await readText(savedFile)),
    path.dirname(savedFile),
  );
  return {
    files: saved.files,
    labels: options.labels === undefined ? saved.labels : given.labels,
    test: given.test ?? saved.test,
    // Labels belong to the test file that they were given for.
    testLabels: given.testLabels ?? (given.test ? undefined : saved.testLabels),
    options: { ...saved.options, ...given.options },
  };
}

/** A subject's request, and the path of every file that it reads. */
export async function requestOf(subject: SavedAnalysis): Promise<{ request: Request; sources: string[] }> {
  const { labels, options } = subject;
  if (subject.testLabels && !subject.test)
    throw new Refusal('--test-labels needs the rows that they label. Give --test too.');
  const paths = (await Promise.all(subject.files.map(filesAt))).flat();
  const other = labels && !paths.includes(labels) ? labels : undefined;
  const names = inputNames(paths.map(withSlashes), other && withSlashes(other));
  if (other) paths.push(other);
  const [test, testLabels] = [subject.test, subject.testLabels].map((file) => (file ? inputOf(file) : undefined));
  const request = {
    files: paths.map((file, at) => inputOf(file, names[at])),
    test,
    testLabels,
    options: labels ? { ...options, labels: names[paths.indexOf(labels)] } : options,
  };
  return { request, sources: [...paths, test?.path, testLabels?.path].filter((file) => file !== undefined) };
}
