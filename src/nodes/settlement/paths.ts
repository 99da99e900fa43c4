// Paths to doors and between graves. They are too narrow for the lattice, so they lie on the ground's own triangles.

import type { Color } from '../../math/color.js';
import { DrapingBuilder, drapeLine } from '../../roads/build/drape.js';
import type { Vertex } from '../../roads/build/mesh-builder.js';
import type { Lane } from '../../settlement/plan.js';
import type { Vec2 } from '../../values/box.js';
import { distance } from '../../values/flat.js';
import type { Ground } from '../../values/land.js';
import type { Mesh } from '../../values/mesh.js';
import type { PlanFeature } from '../../values/works.js';

/** Metres above the ground: less than a lane, under whose edge a path starts. */
const LIFT = 0.025;
/** The most segments of one piece. */
const PIECE_SEGMENTS = 16;

function sectionAt(points: readonly Vec2[], at: number, width: number, along: number, color: Color): Vertex[] {
  const [before, after] = [points[Math.max(at - 1, 0)], points[Math.min(at + 1, points.length - 1)]];
  const half = width / 2 / (distance(before, after) || 1);
  const [x, z] = points[at];
  return [-1, 1].map((side) => ({
    position: [x - side * half * (after[1] - before[1]), 0, z + side * half * (after[0] - before[0])],
    normal: [0, 1, 0],
    uv: [(side * width) / 2, along],
    color,
  }));
}

/** A path's surface in short meshes, each under the index of its first point. Its colour is even, so crossings do not show. */
export function pathMeshes(points: readonly Vec2[], width: number, ground: Ground, color: Color): [number, Mesh][] {
  let along = 0;
  const sections = points.map((place, at) => {
    along += distance(points[at - 1] ?? place, place);
    return sectionAt(points, at, width, along, color);
  });
  const meshes: [number, Mesh][] = [];
  for (let first = 0; first + 1 < points.length; first += PIECE_SEGMENTS) {
    const builder = new DrapingBuilder(ground, LIFT);
    for (let at = first; at < first + PIECE_SEGMENTS && at + 1 < points.length; at++) {
      const [[left, right], [nextLeft, nextRight]] = [sections[at], sections[at + 1]];
      for (const triangle of [
        [left, right, nextRight],
        [left, nextRight, nextLeft],
      ]) {
        const [a, b, c] = triangle.map(({ position }) => position);
        // The inside of a tight bend folds over.
        if ((b[2] - a[2]) * (c[0] - a[0]) > (b[0] - a[0]) * (c[2] - a[2])) builder.polygon(triangle);
      }
    }
    const mesh = builder.finish('road');
    if (mesh) meshes.push([first, mesh]);
  }
  return meshes;
}

export function pathLine({ points, width }: Lane, ground: Ground): Pick<PlanFeature, 'points' | 'widths'> {
  const flat = Float64Array.from(points.flatMap(([x, z]) => [x, 0, z]));
  return drapeLine({ points: flat, widths: new Float64Array(points.length).fill(width) }, ground, LIFT);
}
