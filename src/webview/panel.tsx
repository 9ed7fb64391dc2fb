import type { JSX } from 'preact';
import type { PanelStatus } from '../contract/messages';
import { act } from './host';
import { Results } from './results';
import { Message, NoticeMessage } from './sections/notices';
import { SetupForm } from './setup/setup-form';
import { ProgressLine, Toolbar } from './toolbar';
import { useSaved } from './use-saved';
import { useSession } from './use-session';

export function Panel(): JSX.Element | null {
  const { status, result, change } = useSession();
  const [setupChoice, setSetupOpen] = useSaved<boolean | null>('setupOpen', null);
  if (!status) return null;
  const setupOpen = setupChoice ?? !!status.refused?.setup;
  const { refused } = status;

  return (
    <div class={setupOpen ? 'panel with-setup' : 'panel'}>
      <Toolbar status={status} result={result} setupOpen={setupOpen} onSetup={setSetupOpen} />
      {setupOpen && (
        // Once touched, the form stays open even if it was a refusal that opened it.
        <aside id="setup" class="setup" aria-label="Setup" onFocusIn={() => setSetupOpen(true)}>
          <SetupForm status={status} result={result} change={change} />
        </aside>
      )}
      <main aria-busy={status.running}>
        <ProgressLine status={status} />
        {refused && <NoticeMessage level="error" notice={refused} change={change} />}
        <Outdated status={status} />
        {result && <Results result={result} status={status} change={change} onSetup={() => setSetupOpen(true)} />}
      </main>
    </div>
  );
}

function Outdated({ status: { running, stale, cancelled } }: { status: PanelStatus }): JSX.Element | null {
  if (running || !(stale || cancelled)) return null;
  return (
    <Message level="info" text={stale ? 'The data have changed since this analysis.' : 'The analysis was cancelled.'}>
      <button class="primary" onClick={() => act('rerun')}>
        Run again
      </button>
    </Message>
  );
}
