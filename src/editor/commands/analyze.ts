import type { Options } from '../../contract/options';
import type { EditorSession } from '../runner';
import type { Workbench } from '../workbench';
import { askWhatIsUnclear } from './questions';
import { start, startOnChosenFiles } from './target';

async function settled(session: EditorSession | undefined): Promise<EditorSession | undefined> {
  if (session) await askWhatIsUnclear(session);
  return session;
}

export async function analyze(
  workbench: Workbench,
  clicked?: unknown,
  selection?: unknown,
): Promise<EditorSession | undefined> {
  return settled(await start(workbench, clicked, selection));
}

export async function analyzeChosenFiles(workbench: Workbench): Promise<void> {
  await settled(await startOnChosenFiles(workbench));
}

/** Runs with a choice that rests on held-out rows. */
async function runValidated(session: EditorSession, workbench: Workbench, choice: Options): Promise<void> {
  const { options } = session.subject;
  const validation = options.validation === 'none' ? 'auto' : options.validation;
  await workbench.show(session, { options: { ...options, validation, ...choice } }).idle();
}

export async function compareMethods(session: EditorSession, workbench: Workbench): Promise<void> {
  await runValidated(session, workbench, { compare: true });
  if (session.result && !session.cancelled)
    await workbench.output.showTable(session.result, session.title, ['comparison']);
}

export function findBestModel(session: EditorSession, workbench: Workbench): Promise<void> {
  return runValidated(session, workbench, { tune: true });
}
