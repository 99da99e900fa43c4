import type { Lattice } from './samples.js';

/** One value for each sample of a lattice. */
export type Channel = Float64Array | Float32Array | Int32Array | Uint32Array | Uint16Array | Uint8Array;

/** Named channels of values on a 2D or 3D lattice. Plain data. */
export interface Grid<Channels extends Record<string, Channel> = Record<string, Channel>> {
  readonly lattice: Lattice;
  readonly channels: Readonly<Channels>;
  /** For a categorical grid, what each value stands for. */
  readonly legend?: readonly string[];
}
