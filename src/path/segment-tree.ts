import type { Features } from '../values/features.js';

const LEAF_SIZE = 8;

/** The nearest place found so far. */
export interface Nearest {
  squaredDistance: number;
  x: number;
  z: number;
}

/** Start x, start z, end x, end z per segment. A point is a segment of no length. */
function segmentsOf(features: Features): number[][] {
  const { x, z } = features;
  if (features.geometry === 'point') return Array.from(x, (_, row) => [x[row], z[row], x[row], z[row]]);
  const segments: number[][] = [];
  for (let row = 0; row < features.count; row++) {
    const first = features.starts[row];
    const last = features.starts[row + 1] - 1;
    for (let corner = first; corner < last; corner++)
      segments.push([x[corner], z[corner], x[corner + 1], z[corner + 1]]);
    if (first === last || (first < last && features.geometry === 'polygon')) {
      segments.push([x[last], z[last], x[first], z[first]]);
    }
  }
  return segments;
}

/** A tree of boxes over the segments of features, stored as a heap: node n has the children 2n and 2n + 1. */
export class SegmentTree {
  private readonly segments: Float64Array;
  private readonly boxes: Float64Array;
  private readonly count: number;

  constructor(features: Features) {
    const list = segmentsOf(features);
    this.count = list.length;
    this.segments = new Float64Array(4 * list.length);
    // Leaves hold at least half of LEAF_SIZE, so the heap has fewer nodes than there are segments.
    this.boxes = new Float64Array(4 * (list.length + 2));
    this.build(1, 0, list);
  }

  private build(node: number, first: number, list: number[][]): void {
    const box = [Infinity, Infinity, -Infinity, -Infinity];
    for (const [ax, az, bx, bz] of list) {
      box[0] = Math.min(box[0], ax, bx);
      box[1] = Math.min(box[1], az, bz);
      box[2] = Math.max(box[2], ax, bx);
      box[3] = Math.max(box[3], az, bz);
    }
    this.boxes.set(box, 4 * node);
    if (list.length <= LEAF_SIZE) {
      this.segments.set(list.flat(), 4 * first);
      return;
    }
    const axis = box[2] - box[0] > box[3] - box[1] ? 0 : 1;
    list.sort((a, b) => a[axis] + a[axis + 2] - (b[axis] + b[axis + 2]));
    const half = list.length >> 1;
    this.build(2 * node, first, list.slice(0, half));
    this.build(2 * node + 1, first + half, list.slice(half));
  }

  /** Improves on `best`. The result does not depend on the order of the segments or on any that are farther away. */
  search(x: number, z: number, best: Nearest): void {
    if (this.count > 0) this.visit(1, 0, this.count, x, z, best);
  }

  private squaredDistanceToBox(node: number, x: number, z: number): number {
    const boxes = this.boxes;
    const dx = Math.max(boxes[4 * node] - x, 0, x - boxes[4 * node + 2]);
    const dz = Math.max(boxes[4 * node + 1] - z, 0, z - boxes[4 * node + 3]);
    // A hair short, so that rounding never hides a segment that ties with the best.
    return (dx * dx + dz * dz) * (1 - 1e-6) - 1e-12;
  }

  private visit(node: number, first: number, count: number, x: number, z: number, best: Nearest): void {
    if (count <= LEAF_SIZE) {
      for (let segment = first; segment < first + count; segment++) this.offer(4 * segment, x, z, best);
      return;
    }
    const half = count >> 1;
    const toLeft = this.squaredDistanceToBox(2 * node, x, z);
    const toRight = this.squaredDistanceToBox(2 * node + 1, x, z);
    const leftFirst = toLeft <= toRight;
    if (leftFirst && toLeft <= best.squaredDistance) this.visit(2 * node, first, half, x, z, best);
    if (toRight <= best.squaredDistance) this.visit(2 * node + 1, first + half, count - half, x, z, best);
    if (!leftFirst && toLeft <= best.squaredDistance) this.visit(2 * node, first, half, x, z, best);
  }

  private offer(at: number, x: number, z: number, best: Nearest): void {
    const segments = this.segments;
    const startX = segments[at] - x;
    const startZ = segments[at + 1] - z;
    const alongX = segments[at + 2] - segments[at];
    const alongZ = segments[at + 3] - segments[at + 1];
    const squaredLength = alongX * alongX + alongZ * alongZ;
    const t = squaredLength > 0 ? Math.min(Math.max(-(startX * alongX + startZ * alongZ) / squaredLength, 0), 1) : 0;
    const dx = startX + t * alongX;
    const dz = startZ + t * alongZ;
    const squaredDistance = dx * dx + dz * dz;
    if (squaredDistance > best.squaredDistance) return;
    const tied = squaredDistance === best.squaredDistance;
    if (tied && (x + dx > best.x || (x + dx === best.x && z + dz > best.z))) return;
    best.squaredDistance = squaredDistance;
    best.x = x + dx;
    best.z = z + dz;
  }
}
