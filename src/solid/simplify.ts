// Edge collapses ordered by quadric error (Garland and Heckbert, 1997). One end moves onto the other, and only where
// that keeps the topology, so a closed solid stays closed and keeps its holes.

import { checkRange } from '../mesh/check-options.js';
import type { Vec3 } from '../values/box.js';
import { between, cross, dot, vectorAt } from '../values/vectors.js';
import {
  areaVector,
  type Body,
  type Channel,
  edgesAt,
  nextCorner,
  pickCorners,
  previousCorner,
  sameCorners,
  triangleOf,
} from './body.js';
import { directionOf, faceNormals, withNormals } from './normals.js';
import { type Fans, fansOf, twinsOf } from './topology.js';

/** Options of `Solid.simplify`. */
export interface SimplifyOptions {
  /** The most metres that a vertex may stray from the faces that it stands in for. Default: 0.01, or any with `ratio`. */
  tolerance?: number;
  /** Stops when this share of the triangles is left. Default 0. */
  ratio?: number;
  /** Degrees, for the new normals. Default 40. */
  creaseAngle?: number;
}

/** The upper triangle of a symmetric 4 x 4 matrix. */
const QUADRIC = 10;
/** The cosine of the most that a collapse may tip a face. */
const MOST_TIPPED = 0.3;

/** A late pass needs only the first few, so they are put in order a band of errors at a time. */
function* cheapestFirst(edges: Uint32Array, errors: Float64Array): Generator<number, void, void> {
  const ranked = new Float64Array(edges).map((edge) => errors[edge]).sort();
  for (let done = 0; done < edges.length; ) {
    const [low, high] = [ranked[done], ranked[Math.min(8 * done + 1024, edges.length - 1)]];
    const band = edges.filter((edge) => errors[edge] >= low && errors[edge] <= high);
    yield* band.sort((a, b) => errors[a] - errors[b] || a - b);
    done += band.length;
  }
}

class Simplifier {
  /** The triangles so far. Its corners index those of the first body. */
  private indices: Uint32Array;
  private sources: Uint32Array;
  /** For each vertex, the sum of squared distances to the planes of the faces that it stands in for. */
  private readonly quadrics: Float64Array;
  private readonly looks: Channel[];
  private readonly center: Vec3;

  constructor(private readonly body: Body) {
    this.indices = body.indices;
    this.sources = body.indices.map((_, corner) => corner);
    this.quadrics = new Float64Array((QUADRIC * body.positions.length) / 3);
    this.looks = Object.entries(body.channels).flatMap(([name, channel]) => (name === 'NORMAL' ? [] : [channel]));
    this.center = vectorAt(body.positions, 0);
    const normals = faceNormals(body);
    for (const [edge, twin] of twinsOf(body).entries()) {
      const normal = vectorAt(normals, triangleOf(edge));
      this.addPlane(body.indices[edge], normal);
      if (twin >= 0 && this.lookAlike(edge, nextCorner(twin)) && this.lookAlike(nextCorner(edge), twin)) continue;
      // A plane upright on a rim or a seam holds it in place.
      const across = directionOf(cross(edgesAt(body, edge)[0], normal));
      for (const corner of [edge, nextCorner(edge)]) this.addPlane(body.indices[corner], across);
    }
  }

  private lookAlike(a: number, b: number): boolean {
    const [first, second] = [this.sources[a], this.sources[b]];
    const { faces } = this.body;
    return faces[triangleOf(first)] === faces[triangleOf(second)] && sameCorners(this.looks, first, second);
  }

  private place(vertex: number): Vec3 {
    return between(this.center, vectorAt(this.body.positions, vertex));
  }

  private addPlane(vertex: number, normal: Vec3): void {
    const plane = [...normal, -dot(normal, this.place(vertex))];
    for (let row = 0, at = QUADRIC * vertex; row < 4; row++)
      for (let column = row; column < 4; column++)
        this.quadrics[at++] += (row === column ? 1 : 2) * plane[row] * plane[column];
  }

  private errorOf(edge: number): number {
    const [x, y, z] = this.place(this.indices[nextCorner(edge)]);
    const point = [x, y, z, 1];
    let sum = 0;
    for (let row = 0, at = QUADRIC * this.indices[edge]; row < 4; row++)
      for (let column = row; column < 4; column++) sum += this.quadrics[at++] * point[row] * point[column];
    return sum;
  }

  /** The link condition: the ends of the edge have no neighbours in common but the tips of its two triangles. */
  private keepsTopology(from: Uint32Array, to: Uint32Array): boolean {
    const around = (fan: Uint32Array): Set<number> =>
      new Set([...fan].flatMap((corner) => [this.indices[nextCorner(corner)], this.indices[previousCorner(corner)]]));
    const [near, far] = [around(from), around(to)];
    const shared = [...near].filter((vertex) => far.has(vertex)).length;
    // A vertex inside a sheet has as many neighbours as corners. Two with three each are a tetrahedron.
    return near.size === from.length && shared === 2 && near.size + far.size > 6;
  }

  private tipsAFace(corners: readonly number[], to: number): boolean {
    const { positions } = this.body;
    return corners.some((corner) => {
      const others = [this.indices[nextCorner(corner)], this.indices[previousCorner(corner)]];
      const [before, after] = [this.indices[corner], to].map((vertex) =>
        areaVector({ positions, indices: Uint32Array.of(vertex, ...others) }, 0),
      );
      const flattened = dot(after, after) <= 1e-12 * dot(before, before);
      return flattened || dot(directionOf(before, directionOf(after)), directionOf(after)) < MOST_TIPPED;
    });
  }

  /** Moves the start of an edge onto its end, if it may. Marks the vertices whose fans are then out of date. */
  private collapse(edge: number, twin: number, { starts, corners }: Fans, stale: Uint8Array): boolean {
    const { indices, sources, quadrics } = this;
    const [from, to] = [indices[edge], indices[nextCorner(edge)]];
    const [fan, endFan] = [from, to].map((vertex) => corners.subarray(starts[vertex], starts[vertex + 1]));
    const moved = [...fan].filter((corner) => corner !== edge && corner !== nextCorner(twin));
    // Each moved corner takes its look from the end of the edge, on its own side of any seam along it.
    const heirs = moved.map((corner) =>
      this.lookAlike(corner, edge) ? nextCorner(edge) : this.lookAlike(corner, nextCorner(twin)) ? twin : -1,
    );
    if (heirs.includes(-1) || !this.keepsTopology(fan, endFan) || this.tipsAFace(moved, to)) return false;
    for (const corner of fan) stale[indices[nextCorner(corner)]] = 1;
    stale[from] = 1;
    for (const [at, corner] of moved.entries()) sources[corner] = sources[heirs[at]];
    for (const corner of fan) indices[corner] = to;
    for (let at = 0; at < QUADRIC; at++) quadrics[QUADRIC * to + at] += quadrics[QUADRIC * from + at];
    return true;
  }

  /** Collapses the cheapest edges that are apart from one another. Returns whether it found any. */
  pass(mostError: number, fewest: number): boolean {
    const indices = this.indices.slice();
    this.indices = indices;
    const shell = { positions: this.body.positions, indices };
    const fans = fansOf(shell);
    const twins = twinsOf(shell, fans);
    const errors = new Float64Array(indices.length).map((_, edge) => this.errorOf(edge));
    const edges = indices.map((_, edge) => edge).filter((edge) => twins[edge] >= 0 && errors[edge] <= mostError);
    const stale = new Uint8Array(fans.starts.length);
    const count = indices.length / 3;
    let left = count;
    // Stopping early leaves dear edges until the cheap ones that were in each other's way have had their turn.
    const enough = Math.max(fewest, count - Math.max(2, Math.min(count / 8, (count - fewest) / 2)));
    for (const edge of cheapestFirst(edges, errors)) {
      if (left <= enough) break;
      if (stale[indices[edge]] || stale[indices[nextCorner(edge)]]) continue;
      if (this.collapse(edge, twins[edge], fans, stale)) left -= 2;
    }
    const survives = (_: number, corner: number): boolean => {
      const [a, b, c] = vectorAt(indices, triangleOf(corner));
      return a !== b && b !== c && c !== a;
    };
    this.sources = this.sources.filter(survives);
    this.indices = indices.filter(survives);
    return left < count;
  }

  result(): Body {
    return pickCorners(this.body, this.sources, this.indices);
  }
}

export function simplifyBody(body: Body, options: SimplifyOptions): Body {
  const { ratio = 0, tolerance = options.ratio === undefined ? 0.01 : 1e6 } = options;
  checkRange('ratio', ratio, 0, 1);
  checkRange('tolerance', tolerance, 0, 1e6);
  const simplifier = new Simplifier(body);
  // A little more than the tolerance, so that rounding does not keep a flat face from merging.
  while (simplifier.pass(tolerance * tolerance + 1e-12, ratio * body.faces.length));
  return withNormals(simplifier.result(), options.creaseAngle);
}
