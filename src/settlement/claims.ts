import { hypot } from '../math/scalar.js';
import type { Box, Vec2 } from '../values/box.js';
import { boxAround, distanceToSide, type Line } from './flat.js';

/** `edge` is the boundary. `open` is ground that must stay clear, such as a square. */
export type ClaimKind = 'building' | 'lane' | 'path' | 'edge' | 'gateway' | 'prop' | 'plant' | 'open' | 'yard';

export interface Claim {
  readonly kind: ClaimKind;
  /** Convex. One point is a disc and two are a strip. */
  readonly outline: Line;
  /** Metres by which it reaches past its outline. Default 0. */
  readonly radius?: number;
}

/** The metres to keep from each kind of claim. A kind that is left out is no obstacle. */
export type Gaps = Readonly<Partial<Record<ClaimKind, number>>>;

interface Held extends Claim {
  readonly box: Box;
  /** The last search that looked at it. */
  search: number;
}

const CELL = 8;
/** Cells this far apart share a list, which costs only time. */
const WRAP = 0x3ff;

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
    const parted = Math.max(parting(a, b), parting(b, a));
    if (parted >= gap) return false;
    if (parted <= 0) return true;
  }
  return someCornerWithin(a, b, gap) || someCornerWithin(b, a, gap);
}

/** The ground that is taken, by true outlines in a grid. */
export class Claims {
  private readonly cells = new Map<number, Held[]>();
  private searches = 0;

  add({ kind, outline, radius = 0 }: Claim): void {
    const box = boxAround(outline);
    const held: Held = { kind, outline, radius, box, search: 0 };
    this.someCell(box, radius, (key) => {
      if (!this.cells.get(key)?.push(held)) this.cells.set(key, [held]);
      return false;
    });
  }

  addLine(kind: ClaimKind, line: Line, width: number): void {
    for (let at = 1; at < line.length; at++) this.add({ kind, outline: [line[at - 1], line[at]], radius: width / 2 });
  }

  /** Frees all the ground of some kinds. */
  release(...kinds: ClaimKind[]): void {
    const stays = ({ kind }: Held): boolean => !kinds.includes(kind);
    for (const [key, list] of this.cells) this.cells.set(key, list.filter(stays));
  }

  /** Whether a convex outline keeps its gap from every claim. */
  isClear(outline: readonly Vec2[], gaps: Gaps): boolean {
    const box = boxAround(outline);
    const search = ++this.searches;
    let widest = 0;
    for (const kind in gaps) widest = Math.max(widest, gaps[kind as ClaimKind] ?? 0);
    return !this.someCell(box, widest, (key) => {
      for (const held of this.cells.get(key) ?? []) {
        if (held.search === search) continue;
        held.search = search;
        const kept = gaps[held.kind];
        if (kept === undefined) continue;
        const gap = kept + (held.radius ?? 0);
        const other = held.box;
        if (Math.max(other[0] - box[2], box[0] - other[2], other[1] - box[3], box[1] - other[3]) > gap) continue;
        if (comeWithin(outline, held.outline, gap)) return true;
      }
      return false;
    });
  }

  private someCell(box: Box, margin: number, visit: (key: number) => boolean): boolean {
    for (let row = Math.floor((box[1] - margin) / CELL); row * CELL <= box[3] + margin; row++) {
      for (let column = Math.floor((box[0] - margin) / CELL); column * CELL <= box[2] + margin; column++)
        if (visit(((row & WRAP) << 10) | (column & WRAP))) return true;
    }
    return false;
  }
}
