import { CAPS } from '../../contract/limits';
import { axisName } from '../../contract/phrases';
import type { Result, Steps } from '../../contract/result';
import type { Grid } from '../table';
import {
  axisIndices,
  classIndices,
  factsGrid,
  featureField,
  field,
  gridOf,
  nested,
  sentences,
  SHOWN,
  whole,
  type TableContent,
} from './grid';
import { classesByAxes, featuresByAxes, meansGrid } from './matrices';

function squareGrid(result: Result, matrix: number[][]): Grid {
  const fields = result.features.map((name, column) => field(name, 'number', (row: number) => matrix[row][column]));
  return gridOf(whole([...result.features.keys()]), [featureField(result), ...fields]);
}

function matrixSteps(result: Result): TableContent[] {
  const { features, classes, steps, settings } = result;
  const { matrices } = steps;
  if (!matrices) {
    const note = `The class covariances, Sw and Sb are shown for up to ${CAPS.stepFeatures} features.`;
    return [{ id: 'step-matrices', title: 'Scatter matrices', note, grid: null }];
  }
  return [
    {
      id: 'step-covariances',
      title: 'Class covariances',
      note: "C_k = sum of (x - m_k)(x - m_k)' over the rows of class k, divided by n_k - 1. A class of one row has none.",
      grid: (extent) =>
        gridOf(nested(classIndices(result, extent, SHOWN.blocks), whole([...features.keys()])), [
          field('Class', 'text', ([index]) => classes[index].name),
          field('Feature', 'text', ([, row]) => features[row]),
          ...features.map((name, column) =>
            field(name, 'number', ([index, row]: number[]) => matrices.classCovariances[index]?.[row][column] ?? null),
          ),
        ]),
    },
    {
      id: 'step-within',
      title: 'Within-class scatter Sw',
      note:
        settings.pooling === 'equal'
          ? 'With equal pooling, the pooled covariance is the mean of the C_k, and Sw is n - K times that.'
          : 'Sw = sum of (n_k - 1) C_k. The pooled covariance is Sw / (n - K).',
      grid: () => squareGrid(result, matrices.within),
    },
    {
      id: 'step-between',
      title: 'Between-class scatter Sb',
      note: "Sb = sum of n_k (m_k - m)(m_k - m)', where m is the mean of all rows.",
      grid: () => squareGrid(result, matrices.between),
    },
  ];
}

function textbookStep({ criterionWithin, criterionSummed, midpoint }: NonNullable<Steps['textbook']>): TableContent {
  return {
    id: 'step-textbook',
    title: "The textbooks' criterion and cut-off",
    note: 'For two classes, textbooks scale J in other ways. Their midpoint ignores priors and costs.',
    grid: () =>
      factsGrid('unitless', [
        ["J = (w'(m2 - m1))² / w'·Sw·w", criterionWithin],
        ["J = (w'(m2 - m1))² / w'·(C1 + C2)·w", criterionSummed],
        ['Midpoint of the two centroids on LD1', midpoint],
      ]),
  };
}

/** Each row of a small table along the leading eigenvectors. */
function projectionSteps({ points, scores, histogram, scorePlane, weights, classes, reading }: Result): TableContent[] {
  if (points.total === 0 || points.total > SHOWN.rows || scores.shown !== 'training') return [];
  const along = scorePlane ? [scorePlane.xs, scorePlane.ys] : [histogram.scores];
  const fields = along.map((values, axis) => {
    // A score is canonical · x + constant, and w is the canonical weights at length 1.
    const length = Math.sqrt(weights.canonical[axis].reduce((sum, weight) => sum + weight ** 2, 0));
    return field(axisName(axis), 'number', (at: number) =>
      values[at] === null ? null : (values[at] - weights.constants[axis]) / length,
    );
  });
  const grid = (): Grid =>
    gridOf(whole([...points.cases.keys()]), [
      field(reading.transposed ? 'Column' : reading.hasLines ? 'Line' : 'Row', 'count', (at) => points.cases[at].line),
      field('Class', 'text', (at) => classes[points.cases[at].class]?.name ?? 'unknown'),
      ...fields,
    ]);
  return [{ id: 'step-projections', title: 'Rows after projection', note: "w'·x for each row x.", grid }];
}

export function stepTables(result: Result): TableContent[] {
  const { criterion, projectedMeans, projectedScatters, textbook } = result.steps;
  const steps: TableContent[] = [
    {
      id: 'step-means',
      title: 'Class means',
      note: 'm_k = the sum of the rows of class k, divided by their number n_k.',
      grid: meansGrid(result),
    },
    ...matrixSteps(result),
    {
      id: 'step-eigenvectors',
      title: 'Eigenvectors',
      note: sentences(
        'Each w solves Sb·w = eigenvalue · Sw·w, and has length 1.',
        result.shrinkage > 0 && 'Sw is first shrunk toward its diagonal.',
      ),
      grid: featuresByAxes(result, 'number', result.weights.unitLength),
    },
    {
      id: 'step-criterion',
      title: 'The criterion J',
      note: sentences(
        "J(w) = w'·Sb·w / w'·Sw·w.",
        result.shrinkage > 0
          ? 'Here Sw is not shrunk, so J differs from the eigenvalues.'
          : 'No direction has a larger J than the first eigenvector.',
      ),
      grid: (extent) =>
        gridOf(axisIndices(result, extent, SHOWN.rows), [
          field('Axis', 'text', axisName),
          field('J', 'number', (axis) => criterion[axis]),
        ]),
    },
    ...projectionSteps(result),
    {
      id: 'step-projected-means',
      title: 'Means after projection',
      note: "w'·m_k for each eigenvector w: where the classes lie along it.",
      grid: classesByAxes(result, 'number', projectedMeans),
    },
    {
      id: 'step-projected-scatters',
      title: 'Scatters after projection',
      note: projectedScatters
        ? "The sum of (w'·x - w'·m_k)² over the rows of each class: how far they spread along w."
        : 'These need a matrix per class, which is not kept for data of this size.',
      grid: projectedScatters && classesByAxes(result, 'number', projectedScatters),
    },
    ...(textbook ? [textbookStep(textbook)] : []),
  ];
  return steps.map((step, at) => ({ ...step, title: `${at + 1}. ${step.title}` }));
}
