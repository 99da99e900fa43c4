// The two ways from an outline to a closed surface, of which every primitive is made.

import { cosDegrees, sinDegrees } from '../math/trigonometry.js';
import type { Ring } from '../mesh/rings.js';
import type { Vec3 } from '../values/box.js';
import { checkTriangles, type Shell } from './body.js';
import { triangulate } from './outline.js';

/** Clean rings, capped at both ends. `place` must keep the handedness of (across, up, toward the viewer). */
export function prism(rings: readonly Ring[], place: (across: number, up: number, end: 0 | 1) => Vec3): Shell {
  const corners = rings.flat();
  const front = corners.length;
  const cap = triangulate(rings);
  const indices = [...cap.toReversed(), ...cap.map((corner) => front + corner)];
  let first = 0;
  for (const { length } of rings) {
    for (let side = 0; side < length; side++) {
      const [a, b] = [first + side, first + ((side + 1) % length)];
      indices.push(a, b, front + b, a, front + b, front + a);
    }
    first += length;
  }
  const positions = ([0, 1] as const).flatMap((end) => corners.flatMap(([across, up]) => place(across, up, end)));
  return { positions: Float64Array.from(positions), indices: Uint32Array.from(indices) };
}

/** An anticlockwise ring of [radius, y], turned about Y from +Z toward +X. Less than a full turn is capped. */
export function lathe(ring: Ring, segments: number, angle = 360): Shell {
  checkTriangles(2 * ring.length * segments, 'Use fewer segments.');
  const stations = angle === 360 ? segments : segments + 1;
  const positions: number[] = [];
  const firsts = ring.map(([radius, y], at) => {
    const first = positions.length / 3;
    // A corner on the axis is one vertex, and none if it lies inside a full turn's run along the axis.
    const buried = angle === 360 && ring.at(at - 1)?.[0] === 0 && ring[(at + 1) % ring.length][0] === 0;
    for (let station = 0; station < (radius > 0 ? stations : buried ? 0 : 1); station++) {
      const turn = (angle * station) / segments;
      positions.push(radius * sinDegrees(turn) + 0, y, radius * cosDegrees(turn) + 0);
    }
    return first;
  });
  const vertex = (corner: number, station: number): number =>
    firsts[corner] + (ring[corner][0] > 0 ? station % stations : 0);
  const indices: number[] = [];
  for (let low = 0; low < ring.length; low++) {
    const high = (low + 1) % ring.length;
    for (let station = 0; station < segments; station++) {
      if (ring[low][0] > 0) indices.push(vertex(low, station), vertex(low, station + 1), vertex(high, station + 1));
      if (ring[high][0] > 0) indices.push(vertex(low, station), vertex(high, station + 1), vertex(high, station));
    }
  }
  if (angle < 360) {
    const cap = triangulate([ring]);
    for (const corner of cap) indices.push(vertex(corner, 0));
    for (const corner of cap.toReversed()) indices.push(vertex(corner, segments));
  }
  return { positions: Float64Array.from(positions), indices: Uint32Array.from(indices) };
}
