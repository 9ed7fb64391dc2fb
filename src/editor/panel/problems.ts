import * as vscode from 'vscode';
import type { Problem } from '../../contract/reading';
import type { EditorSession } from '../runner';

/** Keeps the Problems panel in step with a session: its bad cells, or the place that a refusal names. */
export function listProblems(session: EditorSession): void {
  const collection = vscode.languages.createDiagnosticCollection('lda');
  session.on('dispose', () => collection.dispose());
  session.on('end', () => {
    const { result, refused, runner } = session;
    const problems = result?.reading.problems ?? (refused?.place?.line ? [{ ...refused, place: refused.place }] : []);
    const severity = vscode.DiagnosticSeverity[result ? 'Warning' : 'Error'];
    // Where rows are not lines, the message has the row's number, and no line is to blame.
    const hasLines = (result?.reading ?? refused?.setup)?.hasLines ?? true;
    collection.clear();
    collection.set(
      problems.flatMap(({ message, place }): [vscode.Uri, vscode.Diagnostic[]][] => {
        const uri = runner.sources.at(place.file ?? 0);
        return uri ? [[uri, [diagnosticOf({ message, place: hasLines ? place : {} }, severity)]]] : [];
      }),
    );
  });
}

function diagnosticOf({ message, place }: Problem, severity: vscode.DiagnosticSeverity): vscode.Diagnostic {
  const line = (place.line ?? 1) - 1;
  // The editor clips a range to its line.
  const [start, end] = place.characters ?? [0, 2 ** 30];
  return Object.assign(new vscode.Diagnostic(new vscode.Range(line, start, line, end), message, severity), {
    source: 'LDA',
  });
}
