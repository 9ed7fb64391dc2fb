import type { TopLevelSpec } from 'vega-lite';

export type Layered = Extract<TopLevelSpec, { layer: unknown }>;
export type Layer = Extract<Layered['layer'][number], { mark: unknown }>;
export type Encoding = NonNullable<Layer['encoding']>;

/** A layer with its rows. Parts that share a `name` share their rows. */
export type Part = Layer & { name: string; rows: object[] };
