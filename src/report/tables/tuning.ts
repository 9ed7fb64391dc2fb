import type { GridPoint, Tuning } from '../../contract/fitting';
import { METHOD_TRAITS } from '../../contract/methods';
import { counted } from '../../contract/phrases';
import type { Result } from '../../contract/result';
import { tunedKeys } from '../conditions';
import { field, gridOf, sentences, whole, type Field, type TableContent } from './grid';

type Tried = Tuning['tried'][number];

const SETTING_FIELDS: Record<keyof GridPoint, Field<Tried>> = {
  asinh: field('Transform', 'text', ({ asinh }) => (asinh ? 'asinh' : 'none')),
  top: field('Features', 'text', ({ top }) => top ?? 'all'),
  blend: field('Blend', 'text', ({ blend }) => blend ?? 'none'),
  shrinkage: field('Shrinkage', 'text', ({ shrinkage }) => shrinkage),
};

export function tuningTable({ settings }: Result, tuning: Tuning): TableContent {
  const { tried, chosen, innerFolds } = tuning;
  const folds = tried.reduce((sum, { wins }) => sum + wins, 0);
  const hasDefault = !METHOD_TRAITS[settings.method].blends || settings.blend !== undefined;
  return {
    id: 'tuning',
    title: 'Settings tried',
    note: sentences(
      `The error is that of ${innerFolds} inner folds, with classes weighed by their priors and costs.`,
      'It made the choice, so it flatters: quote the accuracy above.',
      hasDefault && 'The first setting stays unless another is clearly better.',
      folds > 0 && `Wins count the choices of the ${counted(folds, 'outer fold')}.`,
    ),
    grid: () =>
      gridOf(whole(tried), [
        ...tunedKeys(tuning).map((key) => SETTING_FIELDS[key]),
        field('Inner error', 'percent', ({ error }) => error),
        ...(folds > 0 ? [field('Wins', 'count', ({ wins }: Tried) => wins)] : []),
        field('Chosen', 'text', (point) => (point === tried[chosen] ? 'yes' : null)),
      ]),
  };
}
