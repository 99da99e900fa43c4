// FLOATING and BURIED in a volume: how far a thing's anchor is from the nearest floor along its own up axis.

import type { Vec3 } from '../values/box.js';
import { formatId } from '../values/ids.js';
import type { Extent, Mesh } from '../values/mesh.js';
import { type Instances, TRANSFORM_STRIDE } from '../values/things.js';
import { between, cross, dot, move } from '../values/vectors.js';
import { FIT, type Report, type Subject } from './faults.js';
import { FLOATS } from './resting.js';

export interface Footing {
  readonly subject: Subject;
  readonly at: Vec3;
  readonly up: Vec3;
  readonly height: number;
  /** Metres above and below the anchor in which a floor is looked for, and the box around that stretch. */
  readonly reach: number;
  readonly extent: Extent;
  /** Metres from the nearest floor so far up to the anchor. */
  gap: number;
}

/** Lets a line through a shared edge meet both triangles, whatever the rounding. */
const EDGE_SLACK = 1e-6;

export function footingsOf(batch: Instances, cellSize: number): Footing[] {
  const { asset, role, node, ids, transforms, held } = batch;
  if (!asset || held) return [];
  return Array.from({ length: batch.count }, (_, row): Footing => {
    const [px, py, pz, x, y, z, w, , scale] = transforms.subarray(row * TRANSFORM_STRIDE);
    const at: Vec3 = [px, py, pz];
    const up: Vec3 = [2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)];
    const height = asset.extent.max[1] * Math.abs(scale);
    const reach = height + 2 * cellSize;
    const half: Vec3 = [reach * Math.abs(up[0]), reach * Math.abs(up[1]), reach * Math.abs(up[2])];
    const extent = { min: move(at, half, -1), max: move(at, half) };
    return { subject: { id: formatId(ids, row), role, node }, at, up, height, reach, extent, gap: Infinity };
  });
}

export function rests({ gap, height }: Footing): boolean {
  return gap <= FIT && gap >= -height;
}

function meet(footing: Footing, corners: readonly Vec3[]): void {
  const { at, up, reach } = footing;
  const [a, b, c] = corners.map((corner) => between(at, corner));
  const normal = cross(between(a, b), between(a, c));
  const area = dot(normal, up);
  const inside = Math.min(dot(cross(a, b), up), dot(cross(b, c), up), dot(cross(c, a), up));
  if (!(area > 0) || inside < -EDGE_SLACK * area) return;
  const gap = -dot(normal, a) / area;
  if (Math.abs(gap) <= reach && Math.abs(gap) < Math.abs(footing.gap)) footing.gap = gap;
}

/** Tries a mesh's triangles as the floors of these footings. */
export function seekFloors(footings: readonly Footing[], { origin, positions, indices }: Mesh): void {
  if (footings.length === 0) return;
  const sorted = footings.toSorted((a, b) => a.extent.min[0] - b.extent.min[0]);
  const widest = sorted.reduce((most, { extent }) => Math.max(most, extent.max[0] - extent.min[0]), 0);
  const low = new Float64Array(3);
  const high = new Float64Array(3);
  const corner = (at: number): Vec3 => {
    const vertex = 3 * indices[at];
    return move(origin, [positions[vertex], positions[vertex + 1], positions[vertex + 2]]);
  };
  for (let at = 0; at < indices.length; at += 3) {
    for (let axis = 0; axis < 3; axis++) {
      const a = positions[3 * indices[at] + axis];
      const b = positions[3 * indices[at + 1] + axis];
      const c = positions[3 * indices[at + 2] + axis];
      low[axis] = origin[axis] + Math.min(a, b, c);
      high[axis] = origin[axis] + Math.max(a, b, c);
    }
    let first = 0;
    for (let last = sorted.length; first < last; ) {
      const middle = (first + last) >> 1;
      if (sorted[middle].extent.min[0] + widest < low[0]) first = middle + 1;
      else last = middle;
    }
    for (; first < sorted.length && sorted[first].extent.min[0] <= high[0]; first++) {
      const { min, max } = sorted[first].extent;
      if (max[0] < low[0] || min[1] > high[1] || max[1] < low[1] || min[2] > high[2] || max[2] < low[2]) continue;
      meet(sorted[first], [corner(at), corner(at + 1), corner(at + 2)]);
    }
  }
}

export function judgeFooting({ subject, at, gap, height, reach }: Footing, report: Report): void {
  if (gap === Infinity) report(subject, { ...FLOATS, at, measured: reach, says: 'has no floor within # m' });
  else if (gap > 0) report(subject, { ...FLOATS, at, measured: gap });
  else report(subject, { code: 'BURIED', at, measured: -gap, allowed: height, says: 'lies # m under the ground' });
}
