import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { PanelStatus } from '../contract/messages';
import type { Result } from '../contract/result';
import { headline } from '../report/headline';
import { act } from './host';
import { Results } from './results';
import { Message, NoticeMessage } from './sections/notices';
import { promptFor } from './setup/changes';
import { SetupForm } from './setup/setup-form';
import { ProgressLine, Toolbar } from './toolbar';
import { useSaved } from './use-saved';
import { useSession } from './use-session';

export function Panel(): JSX.Element | null {
  const session = useSession();
  const { status, result, change, reset } = session;
  const [setupChoice, setSetupOpen] = useSaved<boolean | null>('setupOpen', null);
  if (!status) return null;
  const setupOpen = setupChoice ?? !!status.refused?.setup;
  const { refused } = status;
  const prompt = refused && promptFor(status.options, refused.setup);
  const showSetup = (open: boolean): void => {
    setSetupOpen(open);
    // In a narrow panel the form stands above the results.
    if (open) requestAnimationFrame(() => document.getElementById('setup')?.scrollIntoView({ block: 'nearest' }));
  };

  return (
    <div class={setupOpen ? 'panel with-setup' : 'panel'}>
      <Toolbar {...session} status={status} setupOpen={setupOpen} onSetup={showSetup} />
      {setupOpen && (
        // Once touched, the form stays open even if it was a refusal that opened it.
        <aside id="setup" class="setup" aria-label="Setup" onFocusIn={() => setSetupOpen(true)}>
          <SetupForm {...{ status, result, change, reset }} jumps={session.jumps} />
          <Glance result={result} trouble={prompt ?? refused?.message} />
        </aside>
      )}
      <main aria-busy={status.running} class={status.preview ? 'preview' : undefined}>
        <ProgressLine status={status} />
        {prompt ? (
          <Message level="info" text={prompt} />
        ) : (
          refused && <NoticeMessage level="error" notice={refused} change={change} />
        )}
        <Outdated status={status} />
        {result && <Results result={result} status={status} change={change} onSetup={() => showSetup(true)} />}
      </main>
    </div>
  );
}

/** Where the form stands above the results, this line keeps the effect of a change in sight. */
function Glance({ result, trouble }: { result: Result | null; trouble?: string }): JSX.Element | null {
  const answer = useMemo(() => result && headline(result), [result]);
  if (!trouble && !answer?.figure) return null;
  return (
    <p class="glance">
      <span>
        {trouble ?? (
          <>
            <b>{answer?.figure}</b> {answer?.measure}
          </>
        )}
      </span>
      <button class="link" onClick={() => document.querySelector('main')?.scrollIntoView()}>
        Show
      </button>
    </p>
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
