import { useLayoutEffect, useState } from 'preact/hooks';
import type { PanelStatus } from '../contract/messages';
import type { Options } from '../contract/options';
import type { Result } from '../contract/result';
import { Chooser, type ChooserState } from './chooser';
import { listen, post, recall, remember } from './host';

/** Sets some options, unsets those given as undefined, and reruns. */
export type Change = (changes: Options) => void;

export interface Session {
  /** Its options show a change at once, so that quick changes build on one another. */
  status: PanelStatus | null;
  result: Result | null;
  change: Change;
  reset: () => void;
  /** Null where there is nothing to undo or redo. */
  undo: (() => void) | null;
  redo: (() => void) | null;
  /** Counts resets, undos and redos, each of which drops what is half typed in the form. */
  jumps: number;
}

/** What the editor last sent, and the ways to change the options. */
export function useSession(): Session {
  const [status, setStatus] = useState<PanelStatus | null>(null);
  const [result, setResult] = useState<Result | null>(null);
  const [jumps, setJumps] = useState(0);
  const [chooser] = useState(
    () => new Chooser((options) => post({ type: 'options', options }), recall('choices') as ChooserState | undefined),
  );
  const [state, setState] = useState(chooser.state);
  const show = (): void => {
    remember('choices', chooser.state);
    setState(chooser.state);
  };

  useLayoutEffect(() => {
    const stop = listen((message) => {
      if (message.type === 'result') {
        const next = JSON.parse(new TextDecoder().decode(message.json)) as Result;
        setResult(next);
        chooser.found(next.options, next.reading);
        show();
      } else if (message.type === 'status') {
        const { options, refused, running, restore } = message.status;
        remember('restore', restore);
        setStatus(message.status);
        chooser.hear(options);
        if (refused) setResult(null);
        if (refused?.setup && !running) chooser.found(options, refused.setup);
        show();
      }
    });
    post({ type: 'ready' });
    return stop;
  }, []);

  const jump = (move: 'reset' | 'undo' | 'redo') => (): void => {
    chooser[move]();
    setJumps((count) => count + 1);
    show();
  };
  return {
    status: status && state && { ...status, options: state.options },
    result,
    change: (changes) => (chooser.change(changes), show()),
    reset: jump('reset'),
    undo: state?.history.past.length ? jump('undo') : null,
    redo: state?.history.future.length ? jump('redo') : null,
    jumps,
  };
}
