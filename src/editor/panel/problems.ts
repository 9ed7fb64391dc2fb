import * as vscode from 'vscode';
import type { Problem } from '../../contract/reading';
import type { Session } from '../session';

/** Keeps the Problems panel in step with a session: its bad cells, or the place that a refusal names. */
export function listProblems(session: Session): vscode.Disposable {
  const collection = vscode.languages.createDiagnosticCollection('lda');
  const ended = session.onDidEnd(() => {
    const { rendered, refused } = session;
    const problems = rendered?.reading.problems ?? (refused?.place?.line ? [{ ...refused, place: refused.place }] : []);
    const severity = vscode.DiagnosticSeverity[rendered ? 'Warning' : 'Error'];
    collection.clear();
    for (const [file, { uri }] of session.sources.entries()) {
      const own = problems.filter(({ place }) => (place.file ?? 0) === file);
      collection.set(
        uri,
        own.map((problem) => diagnosticOf(problem, severity)),
      );
    }
  });
  return vscode.Disposable.from(collection, ended);
}

function diagnosticOf({ message, place }: Problem, severity: vscode.DiagnosticSeverity): vscode.Diagnostic {
  const line = (place.line ?? 1) - 1;
  // The editor clips a range to its line.
  const [start, end] = place.characters ?? [0, 2 ** 30];
  return Object.assign(new vscode.Diagnostic(new vscode.Range(line, start, line, end), message, severity), {
    source: 'LDA',
  });
}
