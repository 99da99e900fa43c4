import { hypot } from '../math/scalar.js';
import { type Box, padBox } from '../values/box.js';
import { boxAround, distanceToSide, type Line } from '../values/flat.js';

/**
 * `edge` is the boundary. `open` is ground that must stay clear, such as a square. A `hedge` bounds a `garden`.
 * `steps` and a `bridge` are ground that stonework may take, once heights are known.
 */
export type ClaimKind =
  | 'building'
  | 'lane'
  | 'path'
  | 'edge'
  | 'gateway'
  | 'prop'
  | 'plant'
  | 'open'
  | 'yard'
  | 'garden'
  | 'hedge'
  | 'steps'
  | 'bridge';

export interface Claim {
  readonly kind: ClaimKind;
  /** Convex. One point is a disc and two are a strip. */
  readonly outline: Line;
  /** Metres by which it reaches past its outline. Default 0. */
  readonly radius?: number;
}

/** The metres to keep from each kind of claim. A kind that is left out is no obstacle. */
export type Gaps = Readonly<Partial<Record<ClaimKind, number>>>;

interface Held {
  readonly outline: Line;
  readonly radius: number;
  readonly minX: number;
  readonly minZ: number;
  readonly maxX: number;
  readonly maxZ: number;
  /** The last search that looked at it. */
  search: number;
}

const CELL = 16;

/** Cells that are 1,024 apart share a list, which costs only time. */
function keyOf(column: number, row: number): number {
  return ((row & 0x3ff) << 10) | (column & 0x3ff);
}

/** The widest gap between `b` and the line of a side of `a`: zero or less if no side parts them. */
function parting(a: Line, b: Line): number {
  let widest = -Infinity;
  for (let at = 0; at < (a.length > 2 ? a.length : a.length - 1); at++) {
    const from = a[at];
    const to = a[(at + 1) % a.length];
    const x = to[1] - from[1];
    const z = from[0] - to[0];
    let lowA = 0;
    let highA = 0;
    let lowB = Infinity;
    let highB = -Infinity;
    for (const point of a) {
      const reach = (point[0] - from[0]) * x + (point[1] - from[1]) * z;
      lowA = Math.min(lowA, reach);
      highA = Math.max(highA, reach);
    }
    for (const point of b) {
      const reach = (point[0] - from[0]) * x + (point[1] - from[1]) * z;
      lowB = Math.min(lowB, reach);
      highB = Math.max(highB, reach);
    }
    // Two strips on one line have no width to be parted across.
    if (highA - lowA + highB - lowB < 1e-9) return 1e-9;
    widest = Math.max(widest, Math.max(lowB - highA, lowA - highB) / hypot(x, z));
  }
  return widest;
}

function someCornerWithin(corners: Line, sides: Line, gap: number): boolean {
  for (let at = 0; at < (sides.length === 2 ? 1 : sides.length); at++) {
    for (const corner of corners)
      if (distanceToSide(corner, sides[at], sides[(at + 1) % sides.length]) < gap) return true;
  }
  return false;
}

/** Whether two convex outlines overlap or come nearer than `gap`. */
export function comeWithin(a: Line, b: Line, gap: number): boolean {
  if (a.length + b.length > 2) {
    const first = parting(a, b);
    if (first >= gap) return false;
    const parted = Math.max(first, parting(b, a));
    if (parted >= gap) return false;
    if (parted <= 0) return true;
  }
  return someCornerWithin(a, b, gap) || someCornerWithin(b, a, gap);
}

/** The ground that is taken, by true outlines in a grid for each kind. */
export class Claims {
  private readonly grids = new Map<string, Map<number, Held[]>>();
  private searches = 0;

  add({ kind, outline, radius = 0 }: Claim): void {
    const [minX, minZ, maxX, maxZ] = padBox(boxAround(outline), radius);
    const held: Held = { outline, radius, minX, minZ, maxX, maxZ, search: 0 };
    const grid = this.grids.get(kind) ?? new Map<number, Held[]>();
    this.grids.set(kind, grid);
    for (let row = Math.floor(minZ / CELL); row * CELL <= maxZ; row++) {
      for (let column = Math.floor(minX / CELL); column * CELL <= maxX; column++)
        if (!grid.get(keyOf(column, row))?.push(held)) grid.set(keyOf(column, row), [held]);
    }
  }

  addLine(kind: ClaimKind, line: Line, width: number): void {
    for (let at = 1; at < line.length; at++) this.add({ kind, outline: [line[at - 1], line[at]], radius: width / 2 });
  }

  /** Frees all the ground of a kind. */
  release(kind: ClaimKind): void {
    this.grids.delete(kind);
  }

  /** Whether a convex outline keeps its gap from every claim. Kinds are tried in order, so name the likeliest first. */
  isClear(outline: Line, gaps: Gaps): boolean {
    const box = boxAround(outline);
    for (const kind in gaps) {
      const gap = gaps[kind as ClaimKind];
      const grid = this.grids.get(kind);
      if (grid && gap !== undefined && this.meets(grid, outline, box, gap)) return false;
    }
    return true;
  }

  private meets(grid: Map<number, Held[]>, outline: Line, box: Box, gap: number): boolean {
    const search = ++this.searches;
    const minX = box[0] - gap;
    const minZ = box[1] - gap;
    const maxX = box[2] + gap;
    const maxZ = box[3] + gap;
    for (let row = Math.floor(minZ / CELL); row * CELL <= maxZ; row++) {
      for (let column = Math.floor(minX / CELL); column * CELL <= maxX; column++) {
        const list = grid.get(keyOf(column, row));
        if (!list) continue;
        for (const held of list) {
          if (held.search === search || held.minX > maxX || held.maxX < minX || held.minZ > maxZ || held.maxZ < minZ)
            continue;
          held.search = search;
          if (comeWithin(outline, held.outline, gap + held.radius)) return true;
        }
      }
    }
    return false;
  }
}
