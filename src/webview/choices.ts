// What the user chose, and what of it applies. A choice that another makes void lies dormant, and returns when it can.
import { METHOD_TRAITS } from '../contract/methods';
import type { Options } from '../contract/options';
import type { DetectedSchema } from '../contract/reading';
import { resolveOptions } from '../contract/settings';

type Key = keyof Options;

/** One value that the user gave an option. */
interface Choice {
  key: Key;
  value: unknown;
  /** Of a threshold: the decision that it was set for. Unset until that is known. */
  decision?: string;
}

/** Newest first. Of those for one option, the first that applies is in force. */
export type Choices = Choice[];

/** The names that runs have found, by the options that they depend on. */
export type Findings = Map<string, { names: Set<string>; label?: string }>;

const LAYOUT: Key[] = ['sheet', 'transpose', 'header', 'delimiter', 'encoding'];
const LABELS: Key[] = [...LAYOUT, 'label', 'classPerFile'];
const CLASSES: Key[] = [...LABELS, 'merge', 'unknown'];

function contextOf(keys: Key[], options: Options): string {
  return JSON.stringify(keys.map((key) => options[key] ?? null));
}

function add(findings: Findings, context: string, names: (string | undefined)[], label?: string): void {
  const known = findings.get(context);
  const all = [...(known?.names ?? []), ...names.filter((name) => name !== undefined)];
  findings.set(context, { names: new Set(all), label: label ?? known?.label });
}

/** Takes on trust the names that are `given` under these options, such as a column's number or a remedy's label. */
function trust(findings: Findings, options: Options, given: Options): void {
  const { label, group, weights, features = [], ignore = [], include = [], merge = [], unknown = [] } = given;
  add(findings, contextOf(LAYOUT, options), [label, group, weights, ...features, ...ignore, ...include]);
  add(findings, contextOf(LABELS, options), [...unknown, ...merge.map(({ from }) => from)]);
}

/** Notes what a run with these options found. */
export function learn(findings: Findings, options: Options, { columns, classNames }: DetectedSchema): void {
  trust(findings, options, options);
  add(
    findings,
    contextOf(LAYOUT, options),
    columns.map(({ name }) => name),
  );
  if (classNames.length === 0) return;
  add(findings, contextOf(LABELS, options), classNames);
  findings.delete(contextOf(CLASSES, options));
  add(findings, contextOf(CLASSES, options), classNames, columns.find(({ role }) => role === 'class')?.name);
}

/** What is known where the options settled so far are in force. */
interface Situation {
  options: Options;
  isColumn(name: string): boolean;
  isLabel(name: string): boolean;
  allClasses: string[];
  /** Those that are analyzed. */
  classes: string[];
  /** All that gives a threshold its meaning. */
  decision: string;
}

function situationOf(options: Options, findings: Findings): Situation {
  const [columns, labels, found] = [LAYOUT, LABELS, CLASSES].map((keys) => findings.get(contextOf(keys, options)));
  const allClasses = [...(found?.names ?? [])];
  const classes = allClasses.filter((name) => options.classes?.includes(name) ?? true);
  return {
    options,
    isColumn: (name) => !!columns?.names.has(name),
    isLabel: (name) => !!labels?.names.has(name),
    allClasses,
    classes,
    decision: JSON.stringify([found?.label, classes, options.positive, options.costs]),
  };
}

/** The items that apply. A list of which none does is void, but one that the user left empty is a choice. */
function those<Item>(items: Item[], applies: (item: Item) => boolean): Item[] | undefined {
  const kept = items.filter(applies);
  return kept.length > 0 || items.length === 0 ? kept : undefined;
}

const ofColumns = (names: string[], { isColumn }: Situation): string[] | undefined => those(names, isColumn);

/** What applies of each option that depends on others; undefined for nothing. Each depends only on those above it. */
const RULES: { [Name in Key]?: (value: NonNullable<Options[Name]>, situation: Situation) => Options[Name] } = {
  label: (name, { isColumn }) => (isColumn(name) ? name : undefined),
  group: (name, { isColumn, options }) => (isColumn(name) && name !== options.label ? name : undefined),
  weights: (name, { isColumn, options }) => (isColumn(name) && name !== options.label ? name : undefined),
  features: ofColumns,
  ignore: ofColumns,
  include: ofColumns,
  merge: (pairs, { isLabel }) => those(pairs, ({ from }) => isLabel(from)),
  unknown: (names, { isLabel }) => those(names, isLabel),
  classes: (names, { allClasses }) => {
    const kept = names.filter((name) => allClasses.includes(name));
    return kept.length >= Math.min(2, names.length) ? kept : undefined;
  },
  priors: (priors, { classes }) => {
    if (typeof priors === 'string') return priors;
    const kept = priors.filter((each) => classes.includes(each.class));
    return kept.length > 0 && kept.length === classes.length ? kept : undefined;
  },
  costs: (costs, { classes }) =>
    those(costs, ({ actual, predicted }) => classes.includes(actual) && classes.includes(predicted)),
  positive: (name, { classes }) => (classes.length === 2 && classes.includes(name) ? name : undefined),
  threshold: (threshold, { classes, options }) =>
    classes.length === 2 && METHOD_TRAITS[resolveOptions(options).method].hasPosteriors ? threshold : undefined,
  axes: (axes, { options }) => (METHOD_TRAITS[resolveOptions(options).method].usesAxes ? axes : undefined),
  blend: (blend, { options }) => (METHOD_TRAITS[resolveOptions(options).method].blends ? blend : undefined),
  window: (window, { options }) => (options.transforms?.includes('derivative') ? window : undefined),
  folds: (folds, { options: { validation } }) =>
    validation === 'kfold' || validation === 'blocks' ? folds : undefined,
  repeats: (repeats, { options }) => (options.validation === 'kfold' ? repeats : undefined),
  scores: (scores, { options }) => (options.validation === 'none' ? undefined : scores),
};

function valueOf({ key, value, decision }: Choice, situation: Situation): unknown {
  if (decision !== undefined && decision !== situation.decision) return undefined;
  const rule = RULES[key];
  return rule ? rule(value as never, situation) : value;
}

/** The options to run with. A choice that names a column or a class waits until a run has found that name. */
export function applicable(choices: Choices, findings: Findings): Options {
  const options: Options = {};
  const keys = new Set([
    ...choices.map(({ key }) => key).filter((key) => !RULES[key]),
    ...(Object.keys(RULES) as Key[]),
  ]);
  for (const key of keys) {
    const situation = situationOf(options, findings);
    const values = choices.filter((choice) => choice.key === key).map((choice) => valueOf(choice, situation));
    const value = values.find((each) => each !== undefined);
    if (value !== undefined) Object.assign(options, { [key]: value });
  }
  return options;
}

/** Options that were set outside the form, as choices. */
export function choicesOf(options: Options): Choices {
  // Folds or repeats alone ask for k-fold, which the form shows as a choice of its own.
  const implied =
    (options.folds ?? options.repeats) === undefined ? {} : { validation: resolveOptions(options).validation };
  return Object.entries({ ...options, ...implied })
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => ({ key: key as Key, value }));
}

/** Sets some options, and unsets those given as undefined. It replaces what applies, and keeps what is dormant. */
export function choose(choices: Choices, changes: Options, findings: Findings): Choices {
  const situation = situationOf(applicable(choices, findings), findings);
  const kept = choices.flatMap((choice) => {
    if (valueOf(choice, situation) === undefined) return [choice];
    if (choice.key in changes) return [];
    return [choice.key === 'threshold' ? { ...choice, decision: situation.decision } : choice];
  });
  trust(findings, { ...situation.options, ...changes }, changes);
  const made = Object.entries(changes).filter(([, value]) => value !== undefined);
  return [...made.map(([key, value]) => ({ key: key as Key, value })), ...kept];
}
