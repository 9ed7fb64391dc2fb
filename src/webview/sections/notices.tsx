import type { ComponentChildren, JSX } from 'preact';
import type { Notice, Refused } from '../../contract/notice';
import { counted } from '../../contract/phrases';
import { Fold } from '../controls/fold';
import { Icon } from '../controls/icon';
import { post } from '../host';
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
  const { message, remedies = [], place } = notice;
  return (
    <Message level={level} text={message}>
      {(remedies.length > 0 || place?.line) && (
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

export function Notices({ notices, change }: { notices: Notice[]; change: Change }): JSX.Element {
  const of = (level: Level): JSX.Element[] =>
    notices
      .filter((notice) => notice.level === level)
      .map((notice, at) => <NoticeMessage key={at} {...{ level, notice, change }} />);
  const notes = of('info');
  return (
    <>
      {of('warning')}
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
