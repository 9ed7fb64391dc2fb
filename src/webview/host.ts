import type { Action, FromPanel, Question, Questions, ToPanel } from '../contract/messages';

type State = Record<string, unknown>;
declare const acquireVsCodeApi:
  | (() => { postMessage(message: FromPanel): void; getState(): State | undefined; setState(state: State): void })
  | undefined;

const editor = typeof acquireVsCodeApi === 'function' ? acquireVsCodeApi() : null;
let state: State = editor?.getState() ?? {};

/** False in an exported report, where there is no analysis to ask. */
export const inEditor = editor !== null;

export function post(message: FromPanel): void {
  editor?.postMessage(message);
}

export function act(action: Action): void {
  post({ type: 'action', action });
}

export function listen(receive: (message: ToPanel) => void): () => void {
  const listener = (event: MessageEvent<ToPanel>): void => receive(event.data);
  addEventListener('message', listener);
  return () => removeEventListener('message', listener);
}

let questionsAsked = 0;

export function ask<Name extends keyof Questions>(
  name: Name,
  args: Parameters<Questions[Name]>,
): Promise<ReturnType<Questions[Name]>> {
  const id = ++questionsAsked;
  return new Promise((resolve, reject) => {
    const stop = listen((message) => {
      if (!('id' in message) || message.id !== id) return;
      stop();
      if (message.type === 'answer') resolve(message.value as ReturnType<Questions[Name]>);
      else reject(new Error(message.message));
    });
    post({ type: 'ask', id, name, args } as Question);
  });
}

/** Offers a file: through the editor's dialog, or as a download from a report. */
export function save(name: string, content: string | Uint8Array<ArrayBuffer>): void {
  if (inEditor) return post({ type: 'save', name, content });
  const href = URL.createObjectURL(new Blob([content]));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

export function copy(text: string): void {
  if (inEditor) post({ type: 'copy', text });
  else void navigator.clipboard.writeText(text);
}

/** What `remember` kept. It outlives the page, which VS Code discards whenever its tab is hidden. */
export function recall(key: string): unknown {
  return state[key];
}

export function remember(key: string, value: unknown): void {
  state = { ...state, [key]: value };
  editor?.setState(state);
}
