// The figures of how well the model classifies.
import type { JSX } from 'preact';
import { useCallback } from 'preact/hooks';
import type { Result } from '../../contract/result';
import { same } from '../../contract/same';
import type { Curve, Reliability } from '../../contract/statistics';
import { confusionPlot } from '../../plots/confusion';
import { curvePlot, type CurveView } from '../../plots/curves';
import { reliabilityPlot } from '../../plots/reliability';
import type { PlotTheme } from '../../plots/theme';
import { confusionAt, countsAbove, countsIn } from '../../plots/threshold';
import { formatPercent } from '../../report/numbers';
import { Select } from '../controls/fields';
import { useExploration } from '../exploration';
import { useSaved } from '../use-saved';
import { Figure } from './figure';
import type { Threshold } from './use-threshold';

const ROW_SETS = [
  ['validation', 'Held-out rows'],
  ['test', 'Test file'],
  ['training', 'Training rows'],
] as const;
type RowSet = (typeof ROW_SETS)[number][0];

/** What a threshold trades against each other. */
function positiveNote({ classes, twoClasses }: Result, counts: number[][]): string {
  if (!twoClasses) return '';
  const { positive } = twoClasses;
  const [hits, missed, alarms] = [
    counts[positive][positive],
    counts[positive][1 - positive],
    counts[1 - positive][positive],
  ];
  const share = (others: number): string => (hits + others > 0 ? formatPercent(hits / (hits + others)) : 'none');
  return ` For “${classes[positive].name}”: recall ${share(missed)}, precision ${share(alarms)}.`;
}

export function ConfusionFigure({ threshold }: { threshold: Threshold }): JSX.Element {
  const { result, filter, setFilter, hasCases } = useExploration();
  const [chosen, setRowSet] = useSaved<RowSet | null>('confusion.source', null);
  const choices = ROW_SETS.filter(([rowSet]) => result[rowSet]);
  // The cases, like the curve, hold the validated predictions where there are any.
  const ofCases: RowSet = result.validation ? 'validation' : 'training';
  const curve = threshold.moving ? result.twoClasses?.curve : null;
  const rowSet = chosen && result[chosen] && !curve ? chosen : ofCases;
  const filters = hasCases && rowSet !== 'test';
  const training = rowSet === ofCases ? undefined : true;
  const approximate = !!curve && !curve.exact;

  const build = useCallback(
    (theme: PlotTheme) => {
      const counts = curve
        ? confusionAt(curve, result.twoClasses?.positive ?? 1, threshold.value)
        : (result[rowSet]?.confusion ?? []);
      const total = counts.flat().reduce((sum, count) => sum + count, 0);
      const right = counts.reduce((sum, row, index) => sum + row[index], 0);
      const note = `${new Map(ROW_SETS).get(rowSet)}: ${approximate ? 'about ' : ''}${formatPercent(right / (total || 1))} correct.${positiveNote(result, counts)}`;
      const hint = filters && !theme.standalone ? ' Click a cell for its cases.' : '';
      const cell = filter.training === training ? filter : {};
      return confusionPlot(result, { counts, approximate, chosen: hint ? cell : null, note: note + hint }, theme);
    },
    [result, rowSet, filter, curve, threshold.value],
  );
  const onClick = (datum: object): void => {
    if (!filters || !('actual' in datum && 'predicted' in datum)) return;
    const cell = { class: Number(datum.actual), predicted: Number(datum.predicted), training };
    setFilter(same(cell, filter) ? {} : cell);
  };
  const controls = choices.length > 1 && (
    <Select bare label="Rows counted" value={rowSet} choices={choices} onChange={setRowSet} />
  );
  return (
    <Figure
      id="confusion"
      title="Confusion matrix"
      small={!!result.twoClasses?.curve}
      {...{ build, controls, onClick }}
    />
  );
}

/** With this many negatives to a positive, an ROC curve hides how many alarms are false. */
const RARE = 10;

const KINDS = [
  ['roc', 'ROC'],
  ['precisionRecall', 'Precision and recall'],
] as const;

export function CurveFigure({
  curve,
  positive,
  threshold,
}: {
  curve: Curve;
  positive: number;
  threshold: Threshold;
}): JSX.Element {
  const { result } = useExploration();
  const [chosen, setKind] = useSaved<CurveView['kind'] | null>('curve.kind', null);
  const kind = chosen ?? (curve.negatives > RARE * curve.positives ? 'precisionRecall' : 'roc');
  const build = useCallback(
    (theme: PlotTheme) => {
      const settled = threshold.moving ? null : (result.validation ?? result.training);
      const counts = settled ? countsIn(settled.confusion, positive) : countsAbove(curve, threshold.value);
      const approximate = !settled && !curve.exact;
      return curvePlot(curve, { kind, positive: result.classes[positive].name, counts, approximate }, theme);
    },
    [result, kind, threshold.value, threshold.moving],
  );
  const controls = <Select bare label="Curve" value={kind} choices={KINDS} onChange={setKind} />;
  const [id, title] = kind === 'roc' ? ['roc', 'ROC curve'] : ['precision-recall', 'Precision-recall curve'];
  return <Figure small {...{ id, title, build, controls }} />;
}

export function ReliabilityFigure({ reliability }: { reliability: Reliability }): JSX.Element {
  const { result } = useExploration();
  const build = useCallback((theme: PlotTheme) => reliabilityPlot(result, reliability, theme), [result]);
  return <Figure id="reliability" title="Reliability" build={build} />;
}
