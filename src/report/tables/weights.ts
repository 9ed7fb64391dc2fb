import { METHOD_TRAITS } from '../../contract/methods';
import { axisName } from '../../contract/phrases';
import type { ClassSpace, Result } from '../../contract/result';
import { formatBrief } from '../numbers';
import {
  axisIndices,
  classIndices,
  featureField,
  featureIndices,
  field,
  gridOf,
  nested,
  sentences,
  SHOWN,
  type TableContent,
} from './grid';
import { classesByAxes, featuresByAxes, featuresByClasses, meansGrid } from './matrices';

function eigenvalueTable(result: Result): TableContent {
  const { eigenvalues, shares, canonicalCorrelations, axesUsed, method, shrinkage } = result;
  const { isLinear, usesAxes } = METHOD_TRAITS[method];
  const cumulative = (axis: number): number => shares.slice(0, axis + 1).reduce((sum, share) => sum + share, 0);
  return {
    id: 'eigenvalues',
    title: 'Eigenvalues',
    note: sentences(
      'An eigenvalue of inv(Sw)·Sb is the scatter between the classes over that within them, along its axis.',
      shrinkage > 0 && `The covariance is shrunk toward its diagonal by ${formatBrief(shrinkage)}.`,
      !isLinear && 'These axes use the pooled covariance: they describe the classes, and do not classify here.',
      usesAxes && axesUsed < eigenvalues.length && `Classification stops at ${axisName(axesUsed - 1)}.`,
    ),
    grid: (extent) =>
      gridOf(axisIndices(result, extent, SHOWN.rows), [
        field('Axis', 'text', axisName),
        field('Eigenvalue', 'number', (axis) => eigenvalues[axis]),
        field('Share', 'percent', (axis) => shares[axis]),
        field('Cumulative', 'percent', cumulative),
        field('Canonical correlation', 'unitless', (axis) => canonicalCorrelations[axis]),
      ]),
  };
}

function fisherTable(result: Result, fisher: number[]): TableContent {
  const [first, second] = result.classes;
  const scatter = result.settings.pooling === 'equal' ? 'C1 + C2' : 'Sw';
  return {
    id: 'fisher',
    title: "Fisher's w",
    note: `w = inv(${scatter})(m2 - m1), where class 1 is "${first.name}" and class 2 is "${second.name}".`,
    grid: (extent) =>
      gridOf(featureIndices(result, extent), [featureField(result), field('w', 'number', (at) => fisher[at])]),
  };
}

function classificationTable(result: Result): TableContent {
  const { classification } = result.weights;
  const table = { id: 'classification-functions', title: 'Classification functions' };
  if (!classification) return { ...table, note: 'Only LDA has one linear function per class.', grid: null };
  const overruled = result.costs || result.settings.threshold !== undefined || result.axesUsed < result.shares.length;
  return {
    ...table,
    note: sentences(
      'The class with the largest weights · x + constant is the most probable. Each constant includes the log prior.',
      overruled && 'They use all axes and no costs or threshold, so predictions here can differ from theirs.',
    ),
    grid: featuresByClasses(result, classification.weights, classification),
  };
}

/** Each class's own axes, one block of rows per class. */
function classSpaceTables(result: Result, spaces: ClassSpace[]): TableContent[] {
  const blocks = (
    id: string,
    title: string,
    note: string,
    rows: 'Feature' | 'Centroid of' | null,
    value: (space: ClassSpace, row: number, axis: number) => number | undefined,
  ): TableContent => ({
    id,
    title,
    note,
    grid: (extent) => {
      const axes = axisIndices(result, extent);
      const owners = classIndices(result, extent, rows ? SHOWN.blocks : SHOWN.rows);
      const inner = rows === 'Feature' ? featureIndices(result, extent) : classIndices(result, extent);
      const name = (row: number): string => (rows === 'Feature' ? result.features[row] : result.classes[row].name);
      return gridOf(
        nested(owners, rows ? inner : { items: [0], omitted: null }),
        [
          field('Space of', 'text', ([owner]) => result.classes[owner].name),
          ...(rows ? [field(rows, 'text', ([, row]: [number, number]) => name(row))] : []),
          ...axes.items.map((axis) =>
            field(
              axisName(axis),
              'number',
              ([owner, row]: [number, number]) => value(spaces[owner], row, axis) ?? null,
            ),
          ),
        ],
        axes,
      );
    },
  });
  return [
    blocks(
      'class-eigenvalues',
      "Eigenvalues in each class's space",
      "Those of inv((n - K)·C_j)·Sb, where C_j is the class's own covariance.",
      null,
      (space, _, axis) => space.eigenvalues[axis],
    ),
    blocks(
      'class-weights',
      "Weights in each class's space",
      'They apply to x minus the mean of all classes, and give unit variance in their own class.',
      'Feature',
      (space, feature, axis) => space.weights[axis]?.[feature],
    ),
    blocks(
      'class-centroids',
      "Centroids in each class's space",
      "A row goes to the class whose centroid is nearest in that class's own space.",
      'Centroid of',
      (space, index, axis) => space.centroids[index][axis],
    ),
  ];
}

export function weightTables(result: Result): TableContent[] {
  const { weights, classSpaces } = result;
  return [
    ...(weights.fisher ? [fisherTable(result, weights.fisher)] : []),
    {
      id: 'canonical',
      title: 'Canonical weights',
      note: "Score = weights · x + constant, in the features' own units. Scores have unit variance within the classes.",
      grid: featuresByAxes(result, 'number', weights.canonical, weights.constants),
    },
    {
      id: 'standardized',
      title: 'Standardized weights',
      note: 'Canonical weights times the pooled standard deviations, so that features in different units compare.',
      grid: featuresByAxes(result, 'unitless', weights.standardized),
    },
    {
      id: 'unit-length',
      title: 'Unit-length weights',
      note: 'The same directions with length 1, as textbooks give eigenvectors.',
      grid: featuresByAxes(result, 'number', weights.unitLength),
    },
    eigenvalueTable(result),
    classificationTable(result),
    ...(classSpaces ? classSpaceTables(result, classSpaces) : []),
    {
      id: 'structure',
      title: 'Structure coefficients',
      note: 'The pooled within-class correlation of each feature with each axis: what the axis measures.',
      grid: featuresByAxes(result, 'unitless', result.structure),
    },
    {
      id: 'centroids',
      title: 'Centroids',
      note: 'The mean canonical score of each class.',
      grid: classesByAxes(result, 'unitless', result.centroids),
    },
    {
      id: 'means',
      title: 'Class means',
      note: 'The mean of each feature in each class, with its pooled within-class standard deviation.',
      grid: meansGrid(result),
    },
  ];
}
