import { METHOD_TRAITS } from '../../contract/methods';
import { axisName } from '../../contract/phrases';
import type { Result } from '../../contract/result';
import { transformNote } from '../conditions';
import { formatBrief } from '../numbers';
import { classSpaceTables } from './class-spaces';
import { descriptiveTables } from './descriptives';
import { axisIndices, featureField, featureIndices, field, gridOf, sentences, SHOWN, type TableContent } from './grid';
import { isWide, leadingTable } from './leading';
import { classesByAxes, featuresByAxes, featuresByClasses } from './matrices';
import { stabilityTables } from './stability';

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
      result.scores.flattered &&
        'These figures are of the rows that were fitted, and overstate how well new rows separate.',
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
    note: sentences(
      `w = inv(${scatter})(m2 - m1), where class 1 is "${first.name}" and class 2 is "${second.name}".`,
      result.shrinkage > 0 && `${scatter} is first shrunk toward its diagonal.`,
    ),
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
      result.calibration !== null &&
        `For the posteriors, each function is multiplied by ${formatBrief(result.calibration, 3)}.`,
      overruled && 'They use all axes and no costs or threshold, so predictions here can differ from theirs.',
    ),
    grid: featuresByClasses(result, classification.weights, classification),
  };
}

export function weightTables(result: Result): TableContent[] {
  const { weights, classSpaces, preparation } = result;
  const byFeature = (table: TableContent): TableContent => ({
    ...table,
    note: sentences(table.note, table.grid && transformNote(result)),
    secondary: table.secondary || isWide(result),
  });
  const first: TableContent[] = [
    ...(weights.fisher ? [fisherTable(result, weights.fisher)] : []),
    {
      id: 'canonical',
      title: 'Canonical weights',
      note: sentences(
        `Score = weights · x + constant${preparation?.transforms.length ? '' : ", in the features' own units"}.`,
        'Scores have unit variance within the classes.',
        preparation?.components && 'The weights of the principal components are carried back to the features.',
      ),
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
    classificationTable(result),
    {
      id: 'structure',
      title: 'Structure coefficients',
      note: 'The pooled within-class correlation of each feature with each axis: what the axis measures.',
      grid: featuresByAxes(result, 'unitless', result.structure),
    },
  ];
  return [
    ...(isWide(result) ? [leadingTable(result)] : []),
    ...first.map(byFeature),
    ...stabilityTables(result),
    eigenvalueTable(result),
    {
      id: 'centroids',
      title: 'Centroids',
      note: 'The mean canonical score of each class.',
      grid: classesByAxes(result, 'unitless', result.centroids),
    },
    ...(classSpaces ? classSpaceTables(result, classSpaces) : []),
    ...descriptiveTables(result).map(byFeature),
  ];
}
