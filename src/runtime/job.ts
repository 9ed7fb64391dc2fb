import { serialContext, type RunContext } from './context';

/**
 * Work that any thread can do, found there by its name. It is started once with its input, and then turns each item
 * into outputs. Input, items and outputs are plain data.
 */
export interface Job<Input, Item, Output> {
  name: string;
  start(input: Input, context: RunContext): (item: Item) => AsyncIterable<Output>;
  /** The buffers of an output that can be moved between threads instead of copied. */
  movable?(output: Output): ArrayBuffer[];
}

/** A job whose items are the numbers 0, 1, 2 and so on, each with one output. */
export function indexedJob<Input, Output>(
  name: string,
  start: (input: Input, context: RunContext) => (index: number) => Promise<Output>,
): Job<Input, number, Output> {
  return {
    name,
    start(input, context) {
      const compute = start(input, context);
      return async function* (index) {
        yield await compute(index);
      };
    },
  };
}

/** The outputs of an indexed job, in order. The pool helps only if `parallel`. `each` hears of one as soon as it is due. */
export async function mapIndices<Input, Output>(
  context: RunContext,
  job: Job<Input, number, Output>,
  input: Input,
  count: number,
  parallel: boolean,
  each?: (output: Output, index: number) => void,
): Promise<Output[]> {
  const outputs: Output[] = [];
  const report = (): void => context.advance(outputs.length / count);
  const local = job.start(input, serialContext(report));
  const indices = [...Array(count).keys()];
  for await (const done of parallel ? context.pool.map(job.name, input, indices, local) : indices.map(() => null)) {
    for await (const output of done ?? local(outputs.length)) {
      each?.(output, outputs.length);
      outputs.push(output);
    }
    report();
  }
  return outputs;
}
