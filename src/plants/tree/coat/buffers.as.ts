// The kernel's whole memory. It works on a batch of spots on one clump. Loops count bytes of a column, up to `end`.

/** As coater.ts writes it. */
@unmanaged
export class Crown {
  x: f64;
  y: f64;
  z: f64;
  halfX: f64;
  halfY: f64;
  halfZ: f64;
  squash: f64;
}

/** As coater.ts writes it. `neighbours` rows follow it: x, y, z, and one over the square of the radius. */
@unmanaged
export class Clump {
  x: f64;
  y: f64;
  z: f64;
  radius: f64;
  brightness: f64;
  sway: f64;
  neighbours: f64;
}

export const BATCH: i32 = 256;
/** As many as ../clumps.ts makes, less one, and the heart. */
const MOST_NEIGHBOURS: i32 = 128;
/** Each column has room for a pair that starts on its last spot. */
const ROWS: i32 = BATCH + 2;

export const CROWN: usize = memory.data(<i32>offsetof<Crown>(), 16);
export const CLUMP: usize = memory.data(<i32>offsetof<Clump>() + 32 * MOST_NEIGHBOURS, 16);
/** Red, green and blue in shade, then in the sun. */
export const PALETTE: usize = memory.data(6 * 8, 16);

/** Columns of f64: where each spot is, and the way out of the clump there. */
export const X: usize = memory.data(8 * ROWS, 16);
export const Y: usize = memory.data(8 * ROWS, 16);
export const Z: usize = memory.data(8 * ROWS, 16);
export const OUT_X: usize = memory.data(8 * ROWS, 16);
export const OUT_Y: usize = memory.data(8 * ROWS, 16);
export const OUT_Z: usize = memory.data(8 * ROWS, 16);
/** The square of its distance from the centre of the nearest neighbour, in that one's radii. */
export const CLEARANCE: usize = memory.data(8 * ROWS, 16);
/** From 0 in shade to 1 in full sun. */
export const LIGHT: usize = memory.data(8 * ROWS, 16);
/** In the low half of each row, four random bytes: for its depth, and for how it strays on each axis. */
export const CHANCE: usize = memory.data(8 * ROWS, 16);

/** Up to four vertices and two triangles for each spot, as `PlantSurface` holds them. */
export const POSITIONS: usize = memory.data(4 * 12 * ROWS, 16);
export const NORMALS: usize = memory.data(4 * 12 * ROWS, 16);
export const COLORS: usize = memory.data(4 * 8 * ROWS, 16);
export const WIND: usize = memory.data(4 * 4 * ROWS, 16);
export const INDICES: usize = memory.data(6 * 4 * ROWS, 16);

/** @inline */
export function crown(): Crown {
  return changetype<Crown>(CROWN);
}

/** @inline */
export function clump(): Clump {
  return changetype<Clump>(CLUMP);
}
