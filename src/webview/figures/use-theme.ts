import type { RefObject } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { same } from '../../contract/same';
import type { PlotTheme } from '../../plots/theme';
import { useExploration } from '../exploration';
import { measureIn } from './measure';

type PageTheme = Omit<PlotTheme, 'width' | 'display'>;

let theme: PageTheme | undefined;
const watchers = new Set<(theme: PageTheme) => void>();

/** The style sheet's colours, which follow VS Code's. */
function readTheme(): PageTheme {
  const style = getComputedStyle(document.body);
  const [ink, muted, grid, background] = ['--ink', '--muted', '--grid', '--paper'].map((name) =>
    style.getPropertyValue(name).trim(),
  );
  const dark = ['vscode-dark', 'vscode-high-contrast'].includes(document.body.dataset.vscodeThemeKind ?? '');
  const font = style.fontFamily;
  return { ink, muted, grid, background, font, measure: measureIn(font), dark, standalone: false, grey: false };
}

// VS Code changes the theme by rewriting the root's style.
new MutationObserver(() => {
  const next = readTheme();
  if (same(next, theme)) return;
  theme = next;
  watchers.forEach((watch) => watch(next));
}).observe(document.documentElement, { attributeFilter: ['style'] });

export function useTheme(): PageTheme {
  const [current, setCurrent] = useState((theme ??= readTheme()));
  useLayoutEffect(() => {
    watchers.add(setCurrent);
    return () => void watchers.delete(setCurrent);
  }, []);
  return current;
}

/** The theme at an element's width; null until that is known. */
export function usePlotTheme(element: RefObject<HTMLElement | null>): PlotTheme | null {
  const current = useTheme();
  const { display } = useExploration();
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const measure = (): void => setWidth(element.current?.clientWidth ?? 0);
    const observer = new ResizeObserver(measure);
    if (element.current) observer.observe(element.current);
    // Waiting until every figure is in the page lets one layout serve them all.
    queueMicrotask(measure);
    return () => observer.disconnect();
  }, []);
  return useMemo(() => (width > 0 ? { ...current, width, display } : null), [current, width, display]);
}
