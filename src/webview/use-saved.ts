import { useCallback, useState } from 'preact/hooks';
import { recall, remember } from './host';

/**
 * State that survives the tab being hidden and the window being reloaded. It falls back to `initial`
 * whenever `scope` differs from the one it was set in, so that an index never outlives what it points to.
 */
export function useSaved<Value>(key: string, initial: Value, scope = ''): [Value, (value: Value) => void] {
  const [saved, setSaved] = useState(() => recall(key) as { scope: string; value: Value } | undefined);
  const [fallback] = useState(initial);
  const set = useCallback(
    (value: Value) => {
      remember(key, { scope, value });
      setSaved({ scope, value });
    },
    [key, scope],
  );
  return [saved?.scope === scope ? saved.value : fallback, set];
}
