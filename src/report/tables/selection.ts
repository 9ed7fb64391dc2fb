import type { Result } from '../../contract/result';
import type { FinalStanding } from '../../contract/statistics';
import { field, gridOf, leading, sentences, SHOWN, type TableContent } from './grid';

type Stepwise = NonNullable<Result['selection']>;

function stepsTable({ fToEnter, fToRemove, steps }: Stepwise): TableContent {
  return {
    id: 'selection',
    title: 'Stepwise selection',
    note:
      `The feature that lowers Wilks' lambda most enters if its F is at least ${fToEnter}; ` +
      `one whose F falls below ${fToRemove} is removed. These F were picked for being large, so they have no p-values.`,
    grid: (extent) =>
      gridOf(leading([...steps.entries()], 'steps', extent), [
        field('Step', 'count', ([at]) => at + 1),
        field('Action', 'text', ([, step]) => step.action),
        field('Feature', 'text', ([, step]) => step.feature),
        field('F', 'statistic', ([, step]) => step.f),
        field('df1', 'count', ([, step]) => step.df1),
        field('df2', 'count', ([, step]) => step.df2),
        field("Wilks' lambda", 'number', ([, step]) => step.wilksLambda),
      ]),
  };
}

function standingGrid(standings: FinalStanding[], fTitle: string, most: number): TableContent['grid'] {
  return (extent) =>
    gridOf(leading(standings, 'listed features', extent, { most }), [
      field('Feature', 'text', ({ feature }) => feature),
      field('Tolerance', 'unitless', ({ tolerance }) => tolerance),
      field(fTitle, 'statistic', ({ f }) => f),
    ]);
}

export function selectionTables(selection: Stepwise): TableContent[] {
  const { selected, notEntered } = selection;
  const kept = {
    id: 'selection-kept',
    title: 'Features selected',
    note: "Tolerance is the share of a feature's within-class variance that the other selected features leave unexplained.",
    grid: standingGrid(selected, 'F to remove', SHOWN.rows),
  };
  const others = {
    id: 'selection-not-entered',
    title: 'Features not entered',
    note: sentences(
      'Those that came nearest to entering at the last step, best first.',
      notEntered.some(({ f }) => f === null) && 'One without an F has too low a tolerance to enter.',
    ),
    grid: standingGrid(notEntered, 'F to enter', SHOWN.columns),
  };
  return [stepsTable(selection), kept, ...(notEntered.length > 0 ? [others] : [])];
}
