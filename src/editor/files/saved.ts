import { createHash } from 'node:crypto';
import type * as vscode from 'vscode';
import { mapPaths, parseSavedAnalysis, withLabelsFile } from '../../model/saved-analysis';
import type { Subject } from '../analyses/subject';
import { SourceFile } from './source-file';
import { nameOf, resolvePath, statOf } from './uris';

/** What a *.lda.json says, with its unsaved edits. */
export async function readSaved(uri: vscode.Uri): Promise<Subject> {
  const exists = async (path: string): Promise<boolean> => (await statOf(resolvePath(uri, path))) !== undefined;
  const analysis = await withLabelsFile(parseSavedAnalysis(nameOf(uri), await new SourceFile(uri).text()), exists);
  const savedHash = createHash('sha256').update(JSON.stringify(analysis)).digest('base64');
  return { ...mapPaths(analysis, (path) => String(resolvePath(uri, path))), saved: String(uri), savedHash };
}
