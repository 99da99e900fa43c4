import { hypot } from '../math/scalar.js';
import type { Surface } from '../values/land.js';
import type { Mesh } from '../values/mesh.js';
import { DownRays } from './down-rays.js';

/** Rings of probes between an outline's centre and its edge, and probes along each side of a ring. */
const PROBE_STEPS = 3;
/** A rise between two probes of more than this many metres, plus this grade, is a ledge that nothing can straddle. */
const LEDGE_HEIGHT = 0.05;
const LEDGE_GRADE = 4;

/** Places spread over a flat convex outline, as x, y and z columns. */
function spreadOver(outline: Float64Array): Float64Array[] {
  const corners = outline.length / 3;
  return [0, 1, 2].map((axis) => {
    let centre = 0;
    for (let corner = 0; corner < corners; corner++) centre += outline[3 * corner + axis] / corners;
    const column = [centre];
    for (let corner = 0; corner < corners; corner++) {
      const from = outline[3 * corner + axis];
      const to = outline[3 * ((corner + 1) % corners) + axis];
      for (let along = 0; along < PROBE_STEPS; along++) {
        const edge = from + ((to - from) * along) / PROBE_STEPS;
        for (let ring = 0; ring < PROBE_STEPS; ring++) column.push(edge + ((centre - edge) * ring) / PROBE_STEPS);
      }
    }
    return Float64Array.from(column);
  });
}

/**
 * The top of any meshes as a surface to place things on. A gap under an outline is found by probing, so a crack
 * narrower than a third of the outline can be missed.
 *
 * @example
 * const { points: onRock } = project(points, { surface: meshSurface(model.meshes) });
 */
export function meshSurface(meshes: readonly Mesh[]): Surface {
  const rays = new DownRays(meshes);
  return {
    probe({ x, z }) {
      const { heights, normals } = rays.cast({ x, z }, { normals: true });
      return { heights, normals: normals as Float64Array };
    },
    gapUnder(outline) {
      const [x, y, z] = spreadOver(outline);
      const { heights } = rays.cast({ x, z });
      let gap = -Infinity;
      for (let at = 0, before = 0; at < heights.length; before = at++) {
        const steepest = LEDGE_GRADE * hypot(x[at] - x[before], z[at] - z[before]);
        // A miss is NaN, and so fails this too.
        if (!(Math.abs(heights[at] - heights[before]) <= steepest + LEDGE_HEIGHT)) return Infinity;
        gap = Math.max(gap, y[at] - heights[at]);
      }
      return gap;
    },
  };
}
