import type { JSX, RefObject } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { counted, grouped } from '../../contract/phrases';
import type { CaseFilter, CaseQuery } from '../../contract/views';
import { Check, Select, type SelectOption } from '../controls/fields';
import { IconButton } from '../controls/icon';
import { useExploration } from '../exploration';
import { useClassChoices } from '../figures/legend';
import { post } from '../host';
import { casesFilter, filterPhrases } from '../selection';
import { useAnswer } from '../use-answer';
import { useSaved } from '../use-saved';
import { CaseTable } from './case-table';
import { goTo } from './navigation';

const PAGE = 15;
const KINDS: SelectOption<CaseFilter['only']>[] = [
  [undefined, 'All rows'],
  ['misclassified', 'Misclassified'],
  ['unknown', 'Unknown'],
  ['atypical', 'Atypical'],
];

/** Every row of the files, a page at a time, narrowed by these controls, a brush or a confusion cell. */
export function Cases({ marksMisclassified }: { marksMisclassified: boolean }): JSX.Element {
  const exploration = useExploration();
  const { result, filter, setFilter } = exploration;
  const asked = casesFilter(exploration);
  const [sort, setSort] = useSaved<NonNullable<CaseQuery['sort']> | null>('cases.sort', null);
  const [offset, setOffset] = useSaved(
    'cases.offset',
    0,
    JSON.stringify([asked, sort, result.points.total, result.training?.errors]),
  );
  const { shown, error } = useAnswer(result, 'cases', [
    { filter: asked, sort: sort ?? undefined, offset, limit: PAGE },
  ]);
  const root = useRef<HTMLDivElement>(null);
  const inView = useInView(root);

  const total = shown?.value.total ?? 0;
  const phrases = filterPhrases(result, exploration).join('; ');
  const isSelected = Object.values(filter).some((value) => value !== undefined);
  const classes: SelectOption<number | undefined>[] = [[undefined, 'Any'], ...useClassChoices()];
  const clear = (
    <button class="link" onClick={exploration.clear}>
      Clear
    </button>
  );
  return (
    <div ref={root} class="cases">
      <div class="controls">
        <Select
          bare
          label="Show"
          value={filter.only}
          choices={KINDS}
          onChange={(only) => setFilter({ ...filter, only })}
        />
        <Select
          label="Class"
          value={filter.class}
          choices={classes}
          onChange={(index) => setFilter({ ...filter, class: index })}
        />
        <Select
          label="Predicted"
          value={filter.predicted}
          choices={classes}
          onChange={(predicted) => setFilter({ ...filter, predicted, training: undefined })}
        />
      </div>
      {phrases && (
        <p class="filters">
          Listed: {phrases}. {clear}
        </p>
      )}
      {error && <p class="error-text">{error}</p>}
      {shown && <CaseTable result={shown.result} cases={shown.value.cases} sort={sort} onSort={setSort} />}
      <div class="controls pager">
        <Check
          label="Mark misclassified lines in the editor"
          value={marksMisclassified}
          onChange={(on) => post({ type: 'markMisclassified', on })}
        />
        <span class="pages">
          <span role="status" class="muted">
            {shown &&
              (total > 0
                ? `${grouped(offset + 1)}–${grouped(Math.min(total, offset + PAGE))} of ${grouped(total)}`
                : 'No rows match')}
          </span>
          <IconButton
            icon="previous"
            title="Previous page"
            unavailable={offset === 0}
            onClick={() => setOffset(offset - PAGE)}
          />
          <IconButton
            icon="next"
            title="Next page"
            unavailable={offset + PAGE >= total}
            onClick={() => setOffset(offset + PAGE)}
          />
        </span>
      </div>
      {isSelected && shown && !inView && (
        <div class="pill">
          <span>
            <b>{counted(total, 'row')}</b> {phrases}
          </span>
          <button class="link" onClick={() => goTo('cases')}>
            Show cases
          </button>
          {clear}
        </div>
      )}
    </div>
  );
}

function useInView(element: RefObject<Element | null>): boolean {
  const [inView, setInView] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => setInView(entries[entries.length - 1].isIntersecting));
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return inView;
}
