import * as vscode from 'vscode';
import * as z from 'zod/mini';
import { optionsSchema, type Options } from '../contract/options';

/** What a panel analyzes. */
export interface Subject {
  files: vscode.Uri[];
  /** The *.lda.json that named the files, if one did. */
  saved?: vscode.Uri;
  choices: Choices;
}

/** What the user can change without opening another panel. */
export interface Choices {
  options: Options;
  test?: vscode.Uri;
}

/** Subjects with the same key share a panel. */
export function keyOf({ files, saved }: Omit<Subject, 'choices'>): string {
  return JSON.stringify([saved ?? '', ...files].map(String));
}

const stored = z.object({
  files: z.array(z.string()).check(z.minLength(1)),
  saved: z.optional(z.string()),
  test: z.optional(z.string()),
  options: optionsSchema,
});

/** As JSON, for the workspace's state and the panel's. */
export function storeSubject({ files, saved, choices }: Subject): z.infer<typeof stored> {
  return {
    files: files.map(String),
    saved: saved?.toString(),
    test: choices.test?.toString(),
    options: choices.options,
  };
}

/** Undefined for anything that this version did not store. */
export function loadSubject(value: unknown): Subject | undefined {
  const { data } = stored.safeParse(value);
  if (!data) return undefined;
  const uriOf = (text?: string): vscode.Uri | undefined => (text === undefined ? undefined : vscode.Uri.parse(text));
  const files = data.files.map((file) => vscode.Uri.parse(file));
  return { files, saved: uriOf(data.saved), choices: { options: data.options, test: uriOf(data.test) } };
}
