import { useState } from 'preact/hooks';
import type { Result } from '../../contract/result';
import type { Change } from '../use-session';

/** The two-class threshold, in log-odds, as the user moves it. */
export interface Threshold {
  value: number;
  /** The Result does not reflect it yet. */
  moving: boolean;
  move: (logOdds: number) => void;
  /** Absent in a report, where a moved threshold is only a preview. */
  commit?: (logOdds: number | undefined) => void;
}

export function useThreshold(result: Result, change?: Change): Threshold {
  const [preview, setPreview] = useState<{ result: Result; value: number } | null>(null);
  const moving = preview?.result === result;
  const rounded = (logOdds: number): number => Math.round(logOdds * 1000) / 1000;
  return {
    value: moving ? preview.value : (result.twoClasses?.threshold ?? 0),
    moving,
    move: (logOdds) => setPreview({ result, value: rounded(logOdds) }),
    commit: change && ((logOdds) => change({ threshold: logOdds === undefined ? undefined : rounded(logOdds) })),
  };
}
