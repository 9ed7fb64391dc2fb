import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import type { PanelStatus } from '../contract/messages';
import type { Result } from '../contract/result';
import { tablesOf } from '../report/tables';
import { ExplorationContext, useNewExploration } from './exploration';
import { Gallery } from './figures/gallery';
import { afterVisiblePlots } from './figures/queue';
import { Turning } from './figures/turning';
import { recall, remember } from './host';
import { Answer } from './sections/answer';
import { Cases } from './sections/cases';
import { PANEL_SECTIONS, type PanelSection } from './sections/navigation';
import { Notices } from './sections/notices';
import { Paragraph, Tables } from './sections/tables';
import { WhatWasRead } from './sections/what-was-read';
import type { Change } from './use-session';

interface Props {
  result: Result;
  status: PanelStatus;
  change: Change;
  onSetup: () => void;
}

export function Results({ result, status, change, onSetup }: Props): JSX.Element {
  const exploration = useNewExploration(result, status.options);
  const tables = useMemo(() => tablesOf(result), [result]);
  // A preview has the fit alone, and its tables would speak of rows that are not scored yet.
  const whole = useWholePage() && !status.preview;
  return (
    <ExplorationContext.Provider value={exploration}>
      <section id="answer" tabIndex={-1} aria-label={PANEL_SECTIONS.answer}>
        <Answer result={result} status={status} change={change} />
        <Notices notices={result.notices} change={change} />
        <WhatWasRead result={result} tables={tables.filter(({ section }) => section === 'data')} onSetup={onSetup} />
      </section>
      <Section id="plots">
        <Gallery change={change} />
      </Section>
      {!result.fromSummaries && (
        <Section id="cases">{whole && <Cases marksMisclassified={status.marksMisclassified} />}</Section>
      )}
      <Section id="tables">
        {whole && <Tables tables={tables} sections={['validation', 'unknowns', 'weights', 'tests']} />}
        {whole && <Paragraph result={result} />}
      </Section>
      <Section id="steps">
        {whole && <Turning />}
        {whole && <Tables tables={tables} sections={['steps']} />}
      </Section>
    </ExplorationContext.Provider>
  );
}

function Section({ id, children }: { id: PanelSection; children: ComponentChildren }): JSX.Element {
  return (
    <section id={id} tabIndex={-1} aria-label={PANEL_SECTIONS[id]}>
      <h2>{PANEL_SECTIONS[id]}</h2>
      {children}
    </section>
  );
}

/** False until the first screen is drawn. Then the rest follows, and the page returns to where it was scrolled. */
function useWholePage(): boolean {
  const [scrolled] = useState(() => Number(recall('scrolled') ?? 0));
  const [whole, setWhole] = useState(scrolled > 0);
  useEffect(() => afterVisiblePlots(() => setWhole(true)), []);
  useEffect(() => {
    if (scrolled > 0) scrollTo(0, scrolled);
    const keep = (): void => remember('scrolled', scrollY);
    addEventListener('scrollend', keep);
    return () => removeEventListener('scrollend', keep);
  }, []);
  return whole;
}
