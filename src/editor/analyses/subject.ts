// Nothing in this folder imports vscode, so it is tested without an editor. A file is its URI, as text.
import * as z from 'zod/mini';
import { optionsSchema } from '../../contract/options';

const file = z.optional(z.string());

const choicesSchema = z.object({ options: optionsSchema, labels: file, test: file, testLabels: file });
/** What the user can change without opening another panel. */
export type Choices = z.infer<typeof choicesSchema>;

const subjectSchema = z.object({
  /** Files or folders. */
  files: z.array(z.string()).check(z.minLength(1)),
  /** The *.lda.json that named the files, if one did, and a hash of what it said when it was last read. */
  saved: file,
  savedHash: z.optional(z.string()),
  ...choicesSchema.shape,
});
/** What a panel analyzes. It is stored as it is, in the workspace's state and in the panel's. */
export type Subject = z.infer<typeof subjectSchema>;

export const NO_CHOICES: Choices = { options: {}, labels: undefined, test: undefined, testLabels: undefined };

export function choicesOf({ options, labels, test, testLabels }: Choices): Choices {
  return { options, labels, test, testLabels };
}

export function choseNothing({ options, labels, test }: Choices): boolean {
  return !labels && !test && Object.keys(options).length === 0;
}

/** Undefined for anything that is not a stored subject. */
export function loadSubject(value: unknown): Subject | undefined {
  return subjectSchema.safeParse(value).data;
}

/** Subjects with the same key share a panel. */
export function keyOf({ files, saved }: Pick<Subject, 'files' | 'saved'>): string {
  return JSON.stringify(saved ? [saved] : ['', ...files]);
}

/** Every file and folder that the result depends on. */
export function dependenciesOf({ files, saved, labels, test, testLabels }: Subject): string[] {
  return [...files, saved, labels, test, testLabels].filter((uri) => uri !== undefined);
}

/** The last `depth` parts of a file's path. */
export function tailOf(uri: string, depth = 1): string {
  const parts = uri.replace(/^[^:]*:|[?#].*/g, '').split('/');
  return decodeURIComponent(parts.filter(Boolean).slice(-depth).join('/'));
}

/** Whether `uri` is `place`, or lies in it. */
export function isWithin(uri: string, place: string): boolean {
  return uri === place || uri.startsWith(`${place}/`);
}

/** Whether a command on this file means this subject. A test file is data in its own right. */
export function belongsTo(uri: string, { files, saved, labels }: Subject): boolean {
  return uri === saved || uri === labels || files.some((place) => isWithin(uri, place));
}

/** The subject after a file or folder has moved; the very same object if that does not concern it. */
export function afterMove(subject: Subject, from: string, to: string): Subject {
  if (!dependenciesOf(subject).some((uri) => isWithin(uri, from))) return subject;
  const moved = (uri: string): string => (isWithin(uri, from) ? to + uri.slice(from.length) : uri);
  const { files, saved, labels, test, testLabels, options } = subject;
  const namesLabels = files.includes(from) && options.labels === tailOf(from);
  return {
    ...subject,
    options: namesLabels ? { ...options, labels: tailOf(to) } : options,
    files: files.map(moved),
    saved: saved && moved(saved),
    labels: labels && moved(labels),
    test: test && moved(test),
    testLabels: testLabels && moved(testLabels),
  };
}
