import * as vscode from 'vscode';
import { METHOD_NAMES, METHOD_TRAITS } from '../../contract/methods';
import type { Options } from '../../contract/options';
import type { Column } from '../../contract/reading';
import { DEFAULTS, resolveOptions, type Settings } from '../../contract/settings';
import { WITHOUT_CLASS_CHOICES } from '../../contract/void-choices';
import { literal, pick, type PickItem } from '../prompts/pick';
import type { Workbench } from '../workbench';
import { askWhatIsUnclear } from './questions';
import { start } from './target';

/** One question. It gives the options with its answer in them, or undefined if the user leaves. */
type Prompt = (options: Options, columns: Column[]) => Promise<Options | undefined>;

function oneOf<Key extends keyof typeof DEFAULTS>(key: Key, title: string, choices: PickItem<Settings[Key]>[]): Prompt {
  return async (options) => {
    // The present value comes first, so that Enter keeps it.
    const present = (options[key] ?? DEFAULTS[key]) as Settings[Key];
    const kept = choices.find(({ value }) => value === present) ?? { label: 'As set in the panel', value: present };
    const value = await pick(title, [kept, ...choices.filter((choice) => choice !== kept)]);
    if (value === undefined) return undefined;
    return value === present ? options : { ...options, [key]: value };
  };
}

const askClassColumn: Prompt = async (options, columns) => {
  const present = columns.find(({ role }) => role === 'class');
  const others = columns.filter((column) => column.couldBeClass && column !== present);
  if (others.length === 0) return options;
  const choices = (present ? [present, ...others] : others).map(({ name }) => ({ label: literal(name), value: name }));
  const label = await pick('Class column', choices);
  if (label === undefined) return undefined;
  if (label === present?.name) return options;
  return { ...without(options, ['classPerFile', ...Object.keys(WITHOUT_CLASS_CHOICES)]), label };
};

const askFeatures: Prompt = async (options, columns) => {
  const label = columns.find(({ name }) => name === options.label) ?? columns.find(({ role }) => role === 'class');
  const choices = columns
    .filter((column) => column !== label && column.role !== 'group' && ['number', 'text'].includes(column.kind))
    .map(({ name, role, reason }) => ({ label: literal(name), description: reason, picked: role === 'feature', name }));
  if (choices.length < 2) return options;
  const chosen = await vscode.window.showQuickPick(choices, {
    title: 'Features',
    canPickMany: true,
    ignoreFocusOut: true,
  });
  if (!chosen) return undefined;
  const sameAsBefore =
    chosen.every(({ picked }) => picked) && chosen.length === choices.filter(({ picked }) => picked).length;
  if (sameAsBefore && (!label || label.role === 'class')) return options;
  return { ...without(options, ['ignore', 'include']), features: chosen.map(({ name }) => name) };
};

function without(options: Options, keys: string[]): Options {
  return Object.fromEntries(Object.entries(options).filter(([key]) => !keys.includes(key)));
}

const askMethod = oneOf(
  'method',
  'Method',
  METHOD_NAMES.map((value) => ({
    value,
    label: METHOD_TRAITS[value].shortName,
    description: METHOD_TRAITS[value].description,
  })),
);

const askPriors = oneOf('priors', 'Priors', [
  { value: 'proportional', label: 'Proportional', description: 'as common as in the data' },
  { value: 'equal', label: 'Equal' },
]);

const askValidation = oneOf('validation', 'Validation', [
  { value: 'auto', label: 'Automatic', description: 'leave-one-out where it is exact, else k-fold' },
  { value: 'loo', label: 'Leave-one-out' },
  { value: 'kfold', label: 'K-fold' },
  { value: 'blocks', label: 'Blocks', description: 'contiguous folds, for rows in time order' },
  { value: 'none', label: 'None' },
]);

export async function analyzeWithOptions(workbench: Workbench, clicked?: unknown, selection?: unknown): Promise<void> {
  // The first run finds the columns, and the second reuses what it can of it.
  const session = await start(workbench, clicked, selection);
  await session?.idle();
  if (session && !session.refused?.setup) await askWhatIsUnclear(session);
  if (!session || session.cancelled) return;
  const columns = session.result ? await session.runner.analysis.call('columns', []) : session.refused?.setup?.columns;
  if (!columns) return;

  let options: Options | undefined = session.subject.options;
  for (const prompt of [askClassColumn, askFeatures, askMethod, askPriors, askValidation]) {
    if (prompt === askPriors && !METHOD_TRAITS[resolveOptions(options).method].hasPosteriors) continue;
    options = await prompt(options, columns);
    if (!options) return;
  }
  workbench.show(session, { options });
  await askWhatIsUnclear(session);
}
