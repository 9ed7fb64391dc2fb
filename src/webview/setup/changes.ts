// The changes of options that a choice in the form stands for.
import type { Options } from '../../contract/options';
import type { Column } from '../../contract/reading';

function unlessEmpty<Item>(items: Item[]): Item[] | undefined {
  return items.length > 0 ? items : undefined;
}

/** An option gives a column by its name, or else by its number. */
function columnNames(given: string[] | undefined, columns: Column[]): Set<string> {
  const names = new Set(given && columns.map(({ name }) => name));
  return new Set(given?.map((each) => (names.has(each) ? each : (columns[Number(each) - 1]?.name ?? each))));
}

/** Whether the user wants a column as a feature, which the form shows before the analysis has answered. */
export function featureTest(options: Options, columns: Column[]): (column: Column) => boolean {
  const [only, ignored, included] = [options.features, options.ignore, options.include].map((given) =>
    columnNames(given, columns),
  );
  return ({ name, role }) =>
    !ignored.has(name) && (included.has(name) || (options.features ? only.has(name) : role === 'feature'));
}

export function switchFeatures(options: Options, columns: Column[], names: string[], on: boolean): Options {
  const edited = (given: string[] | undefined, add: boolean): string[] => {
    const list = columnNames(given, columns);
    names.forEach((name) => (add ? list.add(name) : list.delete(name)));
    return [...list];
  };
  if (options.features) {
    const [ignore, include] = [options.ignore, options.include].map((given) => unlessEmpty(edited(given, false)));
    return { features: edited(options.features, on), ignore, include };
  }
  return { ignore: unlessEmpty(edited(options.ignore, !on)), include: unlessEmpty(edited(options.include, on)) };
}

/** A column that becomes the class or the group stops being asked for as a feature, or left out. */
export function release(options: Options, name: string | undefined): Options {
  const without = (given: string[] | undefined): string[] | undefined =>
    unlessEmpty(given?.filter((each) => each !== name) ?? []);
  return { features: without(options.features), include: without(options.include), ignore: without(options.ignore) };
}

/** Analyzes only `kept` of all the classes, and drops each rule that speaks of another. */
export function keepClasses(options: Options, all: string[], kept: string[]): Options {
  const isKept = (name: string): boolean => kept.includes(name);
  const given = Array.isArray(options.priors) ? options.priors.filter((each) => isKept(each.class)) : null;
  return {
    classes: kept.length === all.length ? undefined : kept,
    priors: given ? (given.length === kept.length ? given : undefined) : options.priors,
    costs: unlessEmpty(options.costs?.filter(({ actual, predicted }) => isKept(actual) && isKept(predicted)) ?? []),
    positive: undefined,
    threshold: undefined,
    axes: undefined,
  };
}

/** A cost takes over from a threshold, which would override it. */
export function setCost(options: Options, actual: string, predicted: string, cost: number | undefined): Options {
  const others = options.costs?.filter((each) => each.actual !== actual || each.predicted !== predicted) ?? [];
  return {
    costs: unlessEmpty(cost === undefined ? others : [...others, { actual, predicted, cost }]),
    threshold: undefined,
  };
}
