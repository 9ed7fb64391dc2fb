import type { JSX } from 'preact';
import type { PanelStatus } from '../../contract/messages';
import { METHOD_TRAITS } from '../../contract/methods';
import { counted } from '../../contract/phrases';
import type { Result } from '../../contract/result';
import { headline } from '../../report/headline';
import { useExploration } from '../exploration';
import type { Change } from '../use-session';
import { goTo } from './navigation';

function percent(share: number): string {
  return `${100 * share}%`;
}

function UnknownsLink({ count }: { count: number }): JSX.Element {
  const { setFilter } = useExploration();
  const show = (): void => {
    setFilter({ only: 'unknown' });
    goTo('cases');
  };
  return (
    <button class="link" onClick={show}>
      Show the {count === 1 ? 'prediction' : 'predictions'} for {counted(count, 'unknown')}
    </button>
  );
}

/** How well the model classifies, against chance, and which features do the work. */
export function Answer({
  result,
  status,
  change,
}: {
  result: Result;
  status: PanelStatus;
  change: Change;
}): JSX.Element {
  const { subject, figure, measure, validated, meter, accuracy, conditions, importance, leading } = headline(result);
  return (
    <>
      <div class="heading">
        <h1>
          {METHOD_TRAITS[result.method].name} <span class="muted">{result.files.join(', ')}</span>
        </h1>
        {!result.settings.tune && !result.fromSummaries && (
          <button
            class="link"
            title="Choose shrinkage, feature count and a transform by nested validation"
            onClick={() => change({ tune: true })}
          >
            Find best model
          </button>
        )}
      </div>
      <div class="answer">
        <div>
          {meter && (
            <>
              <p class={validated ? 'figure' : 'figure unvalidated'}>
                <strong>{figure}</strong> {measure}
              </p>
              <div class="meter" aria-hidden="true">
                <div class="fill" style={{ width: percent(meter.value) }} />
                <div class="baseline" style={{ left: percent(meter.baseline) }}>
                  <span style={{ translate: percent(-meter.baseline) }}>{meter.label}</span>
                </div>
              </div>
            </>
          )}
          <p class="sentence">
            <span class="subject">Predicting {subject}.</span>{' '}
            {status.preview ? (status.running ? 'Validating…' : 'It is not validated.') : accuracy}
          </p>
          {conditions && <p class="sentence">{conditions}</p>}
          {result.unknowns.total > 0 && <UnknownsLink count={result.unknowns.total} />}
        </div>
        <div>
          <h2 class="overline">Matters most</h2>
          {leading.length === 0 && <p class="sentence">{importance}</p>}
          <ol class="ranking" aria-label={importance}>
            {leading.map((feature) => (
              <li key={feature}>
                <span>{result.features[feature]}</span>
                <div class="meter" aria-hidden="true">
                  <div
                    class="fill"
                    style={{ width: percent(result.importance[feature] / (result.importance[leading[0]] || 1)) }}
                  />
                </div>
              </li>
            ))}
          </ol>
        </div>
      </div>
    </>
  );
}
