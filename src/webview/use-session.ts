import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { PanelStatus } from '../contract/messages';
import type { Options } from '../contract/options';
import type { Result } from '../contract/result';
import { same } from '../contract/same';
import { listen, post, remember } from './host';

/** Sets some options, unsets those given as undefined, and reruns. */
export type Change = (changes: Options) => void;

/** What the editor last sent. A change shows at once, so that quick changes build on one another. */
export function useSession(): { status: PanelStatus | null; result: Result | null; change: Change } {
  const [status, setStatus] = useState<PanelStatus | null>(null);
  const [result, setResult] = useState<Result | null>(null);

  // The editor echoes each change in a status. Until the last is echoed, its options are older than the form's.
  const unechoed = useRef<Options[]>([]);

  useLayoutEffect(() => {
    const stop = listen((message) => {
      if (message.type === 'result') setResult(JSON.parse(new TextDecoder().decode(message.json)) as Result);
      if (message.type !== 'status') return;
      remember('restore', message.status.restore);
      if (same(message.status.options, unechoed.current[0])) unechoed.current.shift();
      setStatus({ ...message.status, options: unechoed.current.at(-1) ?? message.status.options });
      if (message.status.refused) setResult(null);
    });
    post({ type: 'ready' });
    return stop;
  }, []);

  const change: Change = (changes) => {
    if (!status) return;
    const entries = Object.entries({ ...(unechoed.current.at(-1) ?? status.options), ...changes }).filter(
      ([, value]) => value !== undefined,
    );
    const options: Options = Object.fromEntries(entries);
    unechoed.current.push(options);
    setStatus({ ...status, options });
    post({ type: 'options', options });
  };
  return { status, result, change };
}
