/** Plots off the screen wait this long after the last change, so that they never hold up one in view. */
const OFF_SCREEN_DELAY_MS = 120;

const waiting = new Map<Element, () => Promise<void>>();
const followers: (() => void)[] = [];
let timer: number | undefined;
let drawing = false;

/** Draws one plot per task, those in view first. A newer job for an element replaces the older. */
export function enqueue(element: Element, draw: () => Promise<void>): () => void {
  waiting.set(element, draw);
  wake(0);
  return () => void waiting.delete(element);
}

export function afterVisiblePlots(follow: () => void): void {
  followers.push(follow);
  wake(0);
}

function wake(delay: number): void {
  clearTimeout(timer);
  timer = setTimeout(() => void drawNext(delay > 0), delay);
}

function inView(element: Element): boolean {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

async function drawNext(rested: boolean): Promise<void> {
  if (drawing) return;
  const visible = [...waiting].find(([element]) => inView(element));
  if (!visible && !rested) return wake(OFF_SCREEN_DELAY_MS);
  if (!visible) followers.splice(0).forEach((follow) => follow());
  const [element, draw] = visible ?? [...waiting][0] ?? [];
  if (!element || !draw) return;
  waiting.delete(element);
  drawing = true;
  try {
    await draw();
  } finally {
    drawing = false;
    wake(visible ? 0 : 1);
  }
}
