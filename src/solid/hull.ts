// Quickhull (Barber, Dobkin and Huhdanpaa, 1996) on points rounded to a lattice, on which every test is exact.

import type { Vec3 } from '../values/box.js';
import { WorldloomError } from '../values/problem.js';
import { between, cross, dot, lengthOf, vectorAt } from '../values/vectors.js';
import { boundsOf, type Shell } from './body.js';

/** Steps along each side of the box. Three differences multiply to well under 2^53. */
const LATTICE = 65_536;
/** Steps by which rounding can lift a point off a flat face. One that is no higher makes no corner. */
const ROUNDING = 2;

interface Face {
  readonly corners: Vec3;
  readonly normal: Vec3;
  /** The points above it that no other face has taken. */
  readonly above: number[];
}

function farthest(candidates: readonly number[], measure: (point: number) => number): number {
  let [best, most] = [candidates[0], -Infinity];
  for (const point of candidates) {
    const distance = measure(point);
    if (distance > most) [best, most] = [point, distance];
  }
  return best;
}

class Hull {
  /** In the order in which they were made. */
  readonly faces = new Set<Face>();
  private readonly byEdge = new Map<number, Face>();

  constructor(private readonly points: readonly Vec3[]) {}

  faceOf(a: number, b: number, c: number): Face {
    const { points } = this;
    return {
      corners: [a, b, c],
      normal: cross(between(points[a], points[b]), between(points[a], points[c])),
      above: [],
    };
  }

  heightOver({ corners, normal }: Face, point: number): number {
    return dot(normal, between(this.points[corners[0]], this.points[point]));
  }

  /** Adds faces, and shares among them the points that are still outside. */
  add(faces: readonly Face[], loose: readonly number[]): void {
    for (const face of faces) {
      this.faces.add(face);
      for (const [at, from] of face.corners.entries())
        this.byEdge.set(from * this.points.length + face.corners[(at + 1) % 3], face);
    }
    const margins = faces.map((face) => ROUNDING * lengthOf(face.normal));
    for (const point of loose) faces.find((face, at) => this.heightOver(face, point) > margins[at])?.above.push(point);
  }

  /** Replaces all that the highest point over a face can see with a cone from that point. */
  raise(face: Face): void {
    const tip = farthest(face.above, (point) => this.heightOver(face, point));
    const seen = new Set([face]);
    const cone: Face[] = [];
    for (const { corners } of seen) {
      for (const [at, from] of corners.entries()) {
        const to = corners[(at + 1) % 3];
        const beyond = this.byEdge.get(to * this.points.length + from) as Face;
        if (this.heightOver(beyond, tip) > 0) seen.add(beyond);
        else cone.push(this.faceOf(from, to, tip));
      }
    }
    for (const gone of seen) this.faces.delete(gone);
    const loose = [...seen].flatMap(({ above }) => above);
    this.add(cone, loose);
  }
}

/** The least convex surface around the positions, to within about a ten-thousandth of their extent. */
export function hullOf(positions: Float64Array): Shell {
  const { min, max } = boundsOf({ positions });
  const steps = positions.map((value, at) =>
    Math.round((LATTICE * (value - min[at % 3])) / (max[at % 3] - min[at % 3])),
  );
  const points = Array.from({ length: positions.length / 3 }, (_, point) => vectorAt(steps, point));
  const all = [...points.keys()];
  const hull = new Hull(points);
  const flat = new WorldloomError('INVALID_VALUE', 'It is flat or empty, so no convex solid goes round it.');
  if (points.length < 4) throw flat;

  const a = farthest(all, (point) => lengthOf(points[point]));
  const b = farthest(all, (point) => lengthOf(between(points[a], points[point])));
  const c = farthest(all, (point) => lengthOf(hull.faceOf(a, b, point).normal));
  const base = hull.faceOf(a, b, c);
  const tip = farthest(all, (point) => Math.abs(hull.heightOver(base, point)));
  if (!(Math.abs(hull.heightOver(base, tip)) > ROUNDING * lengthOf(base.normal))) throw flat;
  const [p, q, r] = hull.heightOver(base, tip) > 0 ? [a, b, c] : [a, c, b];
  hull.add([hull.faceOf(p, r, q), hull.faceOf(p, q, tip), hull.faceOf(q, r, tip), hull.faceOf(r, p, tip)], all);
  // A set's iterator also visits what is added on the way, and skips what is deleted.
  for (const face of hull.faces) if (face.above.length > 0) hull.raise(face);

  const corners = [...hull.faces].flatMap((face) => face.corners);
  const places = new Map([...new Set(corners)].map((point, place) => [point, place]));
  return {
    positions: Float64Array.from([...places.keys()].flatMap((point) => vectorAt(positions, point))),
    indices: Uint32Array.from(corners, (point) => places.get(point) as number),
  };
}
