import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { PanelStatus } from '../../contract/messages';
import type { DetectedSchema } from '../../contract/reading';
import type { Result } from '../../contract/result';
import { resolveOptions } from '../../contract/settings';
import { DraftsContext } from '../controls/fields';
import { Fold } from '../controls/fold';
import type { Change } from '../use-session';
import { Classes } from './classes';
import { Decision } from './decision';
import { Display } from './display';
import { Features } from './features';
import type { FormProps } from './form';
import { Layout } from './layout';
import { Model } from './model';
import { isPrepared, PreparationFields } from './preparation';
import { ValidationFields } from './validation';

/** Every option, in the order that the analysis uses them. Each change reruns it. */
export function SetupForm({
  status,
  result,
  change,
  reset,
  jumps,
}: {
  status: PanelStatus;
  result: Result | null;
  change: Change;
  reset: () => void;
  jumps: number;
}): JSX.Element {
  // A refusal may come without a setup, and the way back from it is the form as it last stood.
  const setup = useRef<DetectedSchema | null>(null);
  setup.current = status.refused?.setup ?? result?.reading ?? setup.current;
  const form: FormProps = {
    options: status.options,
    settings: resolveOptions(status.options),
    setup: setup.current,
    result,
    status,
    change,
  };
  return (
    <DraftsContext.Provider value={jumps}>
      {form.setup && (
        <>
          <Fold id="setup.classes" title="Classes" startsOpen>
            {() => <Classes {...form} />}
          </Fold>
          <Fold id="setup.features" title="Features" startsOpen>
            {() => <Features {...form} />}
          </Fold>
        </>
      )}
      <Fold id="setup.preparation" title="Preparation" summary={isPrepared(status.options) ? 'in use' : undefined}>
        {() => <PreparationFields {...form} />}
      </Fold>
      <Fold id="setup.model" title="Model" startsOpen>
        {() => <Model {...form} />}
      </Fold>
      <Fold id="setup.decision" title="Decision" startsOpen>
        {() => <Decision {...form} />}
      </Fold>
      <Fold id="setup.validation" title="Validation" startsOpen>
        {() => <ValidationFields {...form} />}
      </Fold>
      <Fold id="setup.layout" title="File layout" summary={form.setup?.layout.join(', ')} startsOpen={!!status.refused}>
        {() => <Layout {...form} />}
      </Fold>
      {result && (
        <Fold id="setup.display" title="Colours and order">
          {() => <Display {...form} result={result} />}
        </Fold>
      )}
      <button class="reset" onClick={reset}>
        Reset all choices
      </button>
    </DraftsContext.Provider>
  );
}
