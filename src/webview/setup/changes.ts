// The changes of options that a choice in the form stands for.
import type { Options } from '../../contract/options';
import type { Column, DetectedSchema } from '../../contract/reading';

export function unlessEmpty<Item>(items: Item[]): Item[] | undefined {
  return items.length > 0 ? items : undefined;
}

/** An option gives a column by its name, or else by its number. */
export function columnNamed(given: string | undefined, columns: Column[] = []): string | undefined {
  return given === undefined ? undefined : [...columnNames([given], columns)][0];
}

/** Whether a column is free to be a feature. */
export function isUnassigned({ role }: Column): boolean {
  return role !== 'class' && role !== 'group' && role !== 'weight';
}

function columnNames(given: string[] | undefined, columns: Column[]): Set<string> {
  const names = new Set(given && columns.map(({ name }) => name));
  return new Set(given?.map((each) => (names.has(each) ? each : (columns[Number(each) - 1]?.name ?? each))));
}

/** Whether the user wants a column as a feature, which the form shows before the analysis has answered. */
export function featureTest(options: Options, columns: Column[]): (column: Column) => boolean {
  const [only, ignored, included] = [options.features, options.ignore, options.include].map((given) =>
    columnNames(given, columns),
  );
  return ({ name, role, cause }) =>
    !ignored.has(name) &&
    (included.has(name) || (options.features ? only.has(name) : role === 'feature' || cause === 'not selected'));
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

export function setCost(options: Options, actual: string, predicted: string, cost: number | undefined): Options {
  const others = options.costs?.filter((each) => each.actual !== actual || each.predicted !== predicted) ?? [];
  return { costs: unlessEmpty(cost === undefined ? others : [...others, { actual, predicted, cost }]) };
}

/** What the user must still tick before anything can be analyzed. */
export function promptFor(options: Options, setup: DetectedSchema | undefined): string | null {
  if (options.classes && options.classes.length < 2) return 'Choose at least two classes in Setup.';
  const columns = setup?.columns.filter(isUnassigned) ?? [];
  const isEmpty =
    options.features?.length === 0 ||
    (!!options.ignore && columns.length > 0 && !columns.some(featureTest(options, columns)));
  return isEmpty ? 'Choose at least one feature in Setup.' : null;
}
