import type { Result } from '../../contract/result';

export function sectionsOf(result: Result): { id: string; title: string }[] {
  const titles = ['Answer', 'Plots', ...(result.fromSummaries ? [] : ['Cases']), 'Tables', 'Steps'];
  return titles.map((title) => ({ id: title.toLowerCase(), title }));
}

/** Scrolls to a section and takes the keyboard's focus along. */
export function goTo(id: string): void {
  const section = document.getElementById(id);
  section?.scrollIntoView();
  section?.focus({ preventScroll: true });
}
