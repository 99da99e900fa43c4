import { contentHash } from '../math/content-hash.js';
import type { Box, Vec2 } from './box.js';
import type { Extent } from './mesh.js';
import { countSamples, type Lattice, type Samples } from './samples.js';

/** A lazy value that can say, without computing itself, whether a part of it has changed. */
export interface Keyed {
  /** A hash of all that decides the value inside the box, its edges included. Equal keys mean equal results. */
  key(box: Box): string;
}

/** A number at every position, sampled in batches. */
export interface Field extends Keyed {
  readonly kind: 'field';
  /** The metres between samples in x and z of the raster that it comes from, if there is one. */
  readonly spacing?: Vec2;
  /** The metres at the lowest and highest code of the integer image that it is, if it is one. */
  readonly range?: Vec2;
  /** Its value, if that is the same everywhere. */
  readonly constant?: number;
  /** One value per sample, in a new array that the caller owns. */
  sample(samples: Samples): Float64Array;
  /**
   * A least and a greatest value that it never passes within a region, found without sampling. Given a lattice that
   * spans the region, only its samples count, and it may sample one layer of that to be tighter.
   */
  interval?(region: Extent, lattice?: Lattice): Vec2;
}

/** A field that is `value` everywhere. */
export function constantField(value: number): Field {
  const key = contentHash('constant', value);
  return {
    kind: 'field',
    constant: value,
    key: () => key,
    interval: () => [value, value],
    sample: (samples) => new Float64Array(countSamples(samples)).fill(value),
  };
}
