// The table that plan.ts writes: the settings, the noise's octaves, then the warp's for x, for z and for y.

export const SIMPLEX: f64 = 0;
export const PERLIN: f64 = 1;
export const VALUE: f64 = 2;

export const BILLOW: f64 = 1;
export const RIDGED: f64 = 2;
export const RANGE: f64 = 3;

export const EDGE: i32 = 1;
export const CELL: i32 = 2;

@unmanaged
export class Settings {
  octaves: f64;
  warpOctaves: f64;
  dimensions: f64;
  basis: f64;
  shape: f64;
  measure: f64;
  jitter: f64;
  bend: f64;
  amplitude: f64;
  bound: f64;
}

/** Takes metres to one coordinate of an octave's grid. */
@unmanaged
export class GridRow {
  perX: f64;
  perY: f64;
  perZ: f64;
  shift: f64;
}

/** Three grid rows follow it. */
@unmanaged
export class Octave {
  hash: f64;
  weight: f64;
  low: f64;
  high: f64;
}

const OCTAVE_BYTES: i32 = <i32>(offsetof<Octave>() + 3 * offsetof<GridRow>());
/** Room for 32 octaves of noise and 32 for each axis of the warp. */
export const TABLE: usize = memory.data(<i32>offsetof<Settings>() + 4 * 32 * OCTAVE_BYTES, 16);

export function settings(): Settings {
  return changetype<Settings>(TABLE);
}

export function octaveAt(index: i32): Octave {
  return changetype<Octave>(TABLE + offsetof<Settings>() + index * OCTAVE_BYTES);
}

export function rowOf(octave: Octave, axis: usize): GridRow {
  return changetype<GridRow>(changetype<usize>(octave) + offsetof<Octave>() + axis * offsetof<GridRow>());
}
