import type { PointSource, ShapeSource } from './features.js';
import type { Field } from './field.js';
import type { AssetSource, Land, Scene } from './land.js';
import type { Volume } from './volume.js';

/** What flows between nodes, by kind. */
export interface Values {
  field: Field;
  points: PointSource;
  shapes: ShapeSource;
  asset: AssetSource;
  land: Land;
  scene: Scene;
  volume: Volume;
}

/** The name of a kind of value. */
export type ValueKind = keyof Values;
/** Anything that flows between nodes. */
export type Value = Values[ValueKind];

/** Computes on the first call, and remembers. */
export function lazy<T>(compute: () => T): () => T {
  let result: { value: T } | undefined;
  return () => {
    result ??= { value: compute() };
    return result.value;
  };
}
