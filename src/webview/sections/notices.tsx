import type { ComponentChildren, JSX } from 'preact';
import type { Notice, Refused } from '../../contract/notice';
import { counted } from '../../contract/phrases';
import { Fold } from '../controls/fold';
import { Icon } from '../controls/icon';
import { act, post } from '../host';
import type { Change } from '../use-session';

type Level = Notice['level'] | 'error';

/** More notes than this would push the plots out of sight, so they start folded. */
const MOST_OPEN_NOTES = 1;

export function Message({
  level,
  text,
  children,
}: {
  level: Level;
  text: string;
  children?: ComponentChildren;
}): JSX.Element {
  return (
    <div class={`message ${level}`} role={level === 'error' ? 'alert' : 'note'}>
      <Icon name={level} />
      <div>
        <p>{text}</p>
        {children && <div class="controls">{children}</div>}
      </div>
    </div>
  );
}

/** A notice or a refusal, with a button for each remedy. */
export function NoticeMessage({
  level,
  notice,
  change,
}: {
  level: Level;
  notice: Refused;
  change: Change;
}): JSX.Element {
  const { message, remedies = [], place, needsLabels } = notice;
  return (
    <Message level={level} text={message}>
      {(remedies.length > 0 || place?.line || needsLabels) && (
        <>
          {remedies.map(({ title, options }, index) => (
            <button
              key={title}
              class={level === 'error' && index === 0 ? 'primary' : undefined}
              onClick={() => change(options)}
            >
              {title}
            </button>
          ))}
          {needsLabels && <button onClick={() => act('chooseLabelsFile')}>Choose a labels file…</button>}
          {place?.line && (
            <button class="link" onClick={() => post({ type: 'revealPlace', place })}>
              Show in the file
            </button>
          )}
        </>
      )}
    </Message>
  );
}

/** What was assumed comes first, and is never folded away. */
export function Notices({ notices, change }: { notices: Notice[]; change: Change }): JSX.Element {
  const those = (belongs: (notice: Notice) => boolean): JSX.Element[] =>
    notices
      .filter(belongs)
      .map((notice, at) => <NoticeMessage key={at} level={notice.level} {...{ notice, change }} />);
  const notes = those(({ level, assumed }) => level === 'info' && !assumed);
  return (
    <>
      {those(({ assumed }) => !!assumed)}
      {those(({ level, assumed }) => level === 'warning' && !assumed)}
      {notes.length <= MOST_OPEN_NOTES ? (
        notes
      ) : (
        <Fold id="notes" title={counted(notes.length, 'note')}>
          {() => notes}
        </Fold>
      )}
    </>
  );
}
