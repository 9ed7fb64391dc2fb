import type { JSX } from 'preact';
import { METHOD_TRAITS } from '../../contract/methods';
import { counted } from '../../contract/phrases';
import type { Result } from '../../contract/result';
import { headline } from '../../report/headline';
import { formatPercent } from '../../report/numbers';
import { mostImportant } from '../../report/tables/grid';
import { useExploration } from '../exploration';
import { goTo } from './navigation';

const MOST_RANKED = 4;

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
export function Answer({ result }: { result: Result }): JSX.Element {
  const { figure, validated, accuracy, importance } = headline(result);
  const performance = result.validation ?? result.test ?? result.training;
  const ranked = mostImportant(result, MOST_RANKED);
  const kind = !validated
    ? 'training accuracy, not validated'
    : result.validation
      ? 'validated accuracy'
      : 'test accuracy';
  return (
    <>
      <h1>
        {METHOD_TRAITS[result.method].name} <span class="muted">{result.files.join(', ')}</span>
      </h1>
      <div class="answer">
        <div>
          {performance && (
            <>
              <p class={validated ? 'figure' : 'figure unvalidated'}>
                <strong>{figure}</strong> {kind}
              </p>
              <div class="meter" aria-hidden="true">
                <div class="fill" style={{ width: percent(performance.accuracy) }} />
                <div class="baseline" style={{ left: percent(performance.baseline) }}>
                  <span style={{ translate: percent(-performance.baseline) }}>
                    baseline {formatPercent(performance.baseline)}
                  </span>
                </div>
              </div>
            </>
          )}
          <p class="sentence">{accuracy}</p>
          {result.unknowns.total > 0 && <UnknownsLink count={result.unknowns.total} />}
        </div>
        <div>
          <h2 class="overline">Matters most</h2>
          <ol
            class="ranking"
            aria-label={importance}
            title="Squared correlation with the scores, weighted by each axis’s share"
          >
            {ranked.map((feature) => (
              <li key={feature}>
                <span>{result.features[feature]}</span>
                <div class="meter" aria-hidden="true">
                  <div
                    class="fill"
                    style={{ width: percent(result.importance[feature] / (result.importance[ranked[0]] || 1)) }}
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
