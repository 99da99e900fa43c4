import { clamp } from '../math/scalar.js';
import type { Mesh } from '../values/mesh.js';
import { collapseEdges } from './collapse-edges.js';
import { colorDriftOf } from './color-drift.js';

/** The nearest place on a triangle: how far along its two sides from the first corner, and the distance squared. */
interface Nearest {
  s: number;
  t: number;
  squared: number;
}

function nearestOn(p: Float32Array, vertex: number, a: number, b: number, c: number): Nearest {
  const dot = (first: number, second: number): number =>
    (p[3 * first] - p[3 * a]) * (p[3 * second] - p[3 * a]) +
    (p[3 * first + 1] - p[3 * a + 1]) * (p[3 * second + 1] - p[3 * a + 1]) +
    (p[3 * first + 2] - p[3 * a + 2]) * (p[3 * second + 2] - p[3 * a + 2]);
  const bb = dot(b, b);
  const bc = dot(b, c);
  const cc = dot(c, c);
  const vb = dot(vertex, b);
  const vc = dot(vertex, c);
  const vv = dot(vertex, vertex);
  const at = (s: number, t: number): Nearest => ({
    s,
    t,
    squared: vv - 2 * (s * vb + t * vc) + s * s * bb + 2 * s * t * bc + t * t * cc,
  });
  const s = (cc * vb - bc * vc) / (bb * cc - bc * bc);
  const t = (bb * vc - bc * vb) / (bb * cc - bc * bc);
  if (s >= 0 && t >= 0 && s + t <= 1) return at(s, t);
  const unit = (value: number): number => clamp(value, 0, 1);
  const far = unit((vc - vb - bc + bb) / (bb - 2 * bc + cc));
  const nearer = (first: Nearest, second: Nearest): Nearest => (second.squared < first.squared ? second : first);
  return nearer(nearer(at(unit(vb / bb), 0), at(0, unit(vc / cc))), at(1 - far, far));
}

/** Any mesh with fewer triangles. Each vertex that goes lies within `error` metres of them, and its borders stay. */
export function simplifySurface(mesh: Mesh, error: number): Mesh {
  const drifts = colorDriftOf(mesh);
  // Each triangle answers for the vertices that went from under it.
  const wards: number[][] = Array.from({ length: mesh.indices.length / 3 }, () => []);
  return collapseEdges(mesh, ({ vertex, ring, triangles }) => {
    const taken: number[][] = triangles.map(() => []);
    for (const ward of [vertex].concat(...triangles.map((triangle) => wards[triangle]))) {
      let best = { s: 0, t: 0, squared: Infinity };
      let place = 1;
      for (let at = 1; at + 1 < ring.length; at++) {
        const nearest = nearestOn(mesh.positions, ward, ring[0], ring[at], ring[at + 1]);
        if (nearest.squared < best.squared) [best, place] = [nearest, at];
      }
      if (best.squared > error * error || drifts(ward, ring[0], ring[place], ring[place + 1], best.s, best.t))
        return false;
      taken[place].push(ward);
    }
    for (const [place, triangle] of triangles.entries()) wards[triangle] = taken[place];
    return true;
  });
}
