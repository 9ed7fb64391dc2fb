import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Progress } from '../contract/analysis';
import type { Action, PanelStatus } from '../contract/messages';
import type { Result } from '../contract/result';
import { Icon, IconButton } from './controls/icon';
import { Menu } from './controls/menu';
import { act, listen } from './host';
import { goTo, PANEL_SECTIONS, sectionsOf } from './sections/navigation';
import type { Session } from './use-session';

const EXPORTS: { title: string; action: Action; needsRows?: boolean }[] = [
  { title: 'Report as HTML…', action: 'exportReport' },
  { title: 'Rows with scores as CSV…', action: 'exportRows', needsRows: true },
  { title: 'Scoring code…', action: 'exportCode' },
  { title: 'Save model…', action: 'saveModel' },
  { title: 'Save analysis…', action: 'saveAnalysis' },
  { title: 'Classify another file…', action: 'classify' },
  { title: 'Copy summary query', action: 'copySummaryQuery', needsRows: true },
  { title: 'Show as text in Output', action: 'showWeights' },
];

interface Props extends Pick<Session, 'undo' | 'redo'> {
  status: PanelStatus;
  result: Result | null;
  setupOpen: boolean;
  onSetup: (open: boolean) => void;
}

export function Toolbar({ status, result, setupOpen, onSetup, undo, redo }: Props): JSX.Element {
  useUndoKeys(undo, redo);
  const exports = EXPORTS.filter(({ needsRows }) => !(needsRows && result?.fromSummaries));
  return (
    <header class="toolbar">
      <button class="flat" aria-expanded={setupOpen} onClick={() => onSetup(!setupOpen)}>
        <Icon name="sliders" /> Setup
      </button>
      <nav aria-label="Sections">
        {result &&
          sectionsOf(result).map((id) => (
            <button class="flat" key={id} onClick={() => goTo(id)}>
              {PANEL_SECTIONS[id]}
            </button>
          ))}
      </nav>
      {(undo || redo) && (
        <>
          <IconButton icon="undo" title="Undo the last choice" unavailable={!undo} onClick={() => undo?.()} />
          <IconButton icon="redo" title="Redo" unavailable={!redo} onClick={() => redo?.()} />
        </>
      )}
      <IconButton icon="rerun" title="Run again" onClick={() => act('rerun')} />
      {result && (
        <Menu
          title="Export"
          showTitle
          items={exports.map(({ title, action }) => ({ title, run: () => act(action) }))}
        />
      )}
      {status.running && <div class="running" />}
    </header>
  );
}

/** Ctrl+Z and Ctrl+Shift+Z or Ctrl+Y, with Cmd on macOS, except where text is being typed. */
function useUndoKeys(undo: Session['undo'], redo: Session['redo']): void {
  useEffect(() => {
    const onKey = ({ key, ctrlKey, metaKey, shiftKey, target }: KeyboardEvent): void => {
      if (!(ctrlKey || metaKey) || (target as Element).matches('[type=number], [type=search], [type=text]')) return;
      if (key.toLowerCase() === 'z') (shiftKey ? redo : undo)?.();
      else if (key === 'y') redo?.();
    };
    addEventListener('keydown', onKey, true);
    return () => removeEventListener('keydown', onKey, true);
  }, [undo, redo]);
}

/** The stage of a run and the way to stop it. The style sheet shows it only once the run is slow. */
export function ProgressLine({ status }: { status: PanelStatus }): JSX.Element | null {
  const [progress, setProgress] = useState<Progress | null>(null);
  useEffect(() => {
    setProgress(null);
    return listen((message) => message.type === 'progress' && setProgress(message.progress));
  }, [status.running]);
  if (!status.running) return null;
  return (
    <div class="pill slow">
      <span role="status">{progress?.stage ?? 'Analyzing'}…</span>
      <progress aria-label="Progress" value={progress?.fraction ?? 0} />
      <button class="link" onClick={() => act('cancel')}>
        Cancel
      </button>
    </div>
  );
}
