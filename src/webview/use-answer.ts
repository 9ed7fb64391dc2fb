import { useEffect, useState } from 'preact/hooks';
import type { Questions } from '../contract/messages';
import type { Result } from '../contract/result';
import { ask, inEditor } from './host';

export interface Answer<Value> {
  /** The latest answer, with the Result that it belongs to: while the next is awaited, that is an older one. */
  shown: { result: Result; value: Value } | null;
  error: string | null;
}

/** Asks the open analysis again whenever the question or the Result changes. Null `args` ask nothing. */
export function useAnswer<Name extends keyof Questions>(
  result: Result,
  name: Name,
  args: Parameters<Questions[Name]> | null,
): Answer<ReturnType<Questions[Name]>> {
  const [answer, setAnswer] = useState<Answer<ReturnType<Questions[Name]>>>({ shown: null, error: null });
  useEffect(() => {
    if (!args || !inEditor)
      return setAnswer((last) => (last.shown || last.error ? { shown: null, error: null } : last));
    let wanted = true;
    ask(name, args).then(
      (value) => wanted && setAnswer({ shown: { result, value }, error: null }),
      (error: Error) => wanted && setAnswer((last) => ({ ...last, error: error.message })),
    );
    return () => void (wanted = false);
  }, [result, name, JSON.stringify(args)]);
  return answer;
}
