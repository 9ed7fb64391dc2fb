import type { Result } from '../../contract/result';

/** The parts of the panel, in order, with their headings. */
export const PANEL_SECTIONS = { answer: 'Answer', plots: 'Plots', cases: 'Cases', tables: 'Tables', steps: 'Steps' };
export type PanelSection = keyof typeof PANEL_SECTIONS;

export function sectionsOf(result: Result): PanelSection[] {
  return (Object.keys(PANEL_SECTIONS) as PanelSection[]).filter((id) => id !== 'cases' || !result.fromSummaries);
}

/** Scrolls to a section and takes the keyboard's focus along. */
export function goTo(id: PanelSection): void {
  const section = document.getElementById(id);
  section?.scrollIntoView();
  section?.focus({ preventScroll: true });
}
