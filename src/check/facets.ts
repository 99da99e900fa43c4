// The triangles of one thing, for questions asked from above.

import { clamp, hypot } from '../math/scalar.js';
import { clipTo } from '../mesh/cut-polygon.js';
import { TriangleGrid } from '../mesh/triangle-grid.js';
import { type TriangleSoup, type Triangles, toSoup } from '../mesh/triangle-soup.js';
import type { Box, Vec3 } from '../values/box.js';
import { boxOfExtent } from '../values/extents.js';
import { boxAround } from '../values/flat.js';
import { extentOf } from '../values/mesh.js';
import type { MeshThing, ThingLabel } from '../values/things.js';
import { lazy } from '../values/value.js';
import { greatest } from './extremes.js';
import type { Outline } from './outlines.js';

export type Label = ThingLabel & { readonly id: string };
export type Triangle = readonly [Vec3, Vec3, Vec3];

/** Where an upright line passes through a triangle. */
export interface Hit {
  readonly y: number;
  /** Whether the triangle faces up. */
  readonly up: boolean;
  readonly of: Facets;
}

/** Metres by which a line may miss a triangle, so that none slips between two. */
const GRAZE = 0.001;

/** The area seen from above, doubled; positive if it faces up. */
export function upwardness([a, b, c]: Triangle): number {
  return (b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2]);
}

/** The height of a triangle at a place, or NaN if that lies more than `margin` outside it. */
function heightOn(positions: Float64Array, corners: Int32Array, x: number, z: number, margin: number): number {
  let [sum, area, low, high] = [0, 0, Infinity, -Infinity];
  const [a, b, c] = corners;
  const whole =
    (positions[b] - positions[a]) * (positions[c + 2] - positions[a + 2]) -
    (positions[b + 2] - positions[a + 2]) * (positions[c] - positions[a]);
  if (Math.abs(whole) < 1e-9) return Number.NaN;
  for (let side = 0; side < 3; side++) {
    const from = corners[(side + 1) % 3];
    const to = corners[(side + 2) % 3];
    const dx = positions[to] - positions[from];
    const dz = positions[to + 2] - positions[from + 2];
    const weight = Math.sign(whole) * (dx * (z - positions[from + 2]) - dz * (x - positions[from]));
    if (weight < 0 && weight < -margin * hypot(dx, dz)) return Number.NaN;
    const y = positions[corners[side] + 1];
    sum += weight * y;
    area += weight;
    low = Math.min(low, y);
    high = Math.max(high, y);
  }
  return clamp(sum / area, low, high);
}

export class Facets {
  private readonly soup: () => TriangleSoup;
  private readonly grid: () => TriangleGrid;

  /** `bottom` is the least height. Nothing is read from `meshes` until a question touches `box`. */
  constructor(
    readonly label: Label,
    readonly box: Box,
    readonly bottom: number,
    meshes: () => readonly Triangles[],
  ) {
    this.soup = lazy(() => toSoup(meshes()));
    this.grid = lazy(() => {
      const all = new Int32Array(this.soup().corners.length / 3);
      for (let triangle = 0; triangle < all.length; triangle++) all[triangle] = triangle;
      return new TriangleGrid(this.soup(), all);
    });
  }

  static of({ mesh, collider: _, ...label }: MeshThing): Facets {
    const extent = extentOf([mesh]);
    const { origin, positions, indices } = mesh;
    return new Facets(label, boxOfExtent(extent), extent.min[1], () => [{ origin, positions, indices }]);
  }

  private triangle(index: number): Triangle {
    const { positions, corners } = this.soup();
    const corner = (at: number): Vec3 => [positions[at], positions[at + 1], positions[at + 2]];
    return [corner(corners[3 * index]), corner(corners[3 * index + 1]), corner(corners[3 * index + 2])];
  }

  /** Those whose own boxes touch the box. */
  private indicesNear(box: Box): number[] {
    const { positions, corners } = this.soup();
    const found: number[] = [];
    for (const index of this.grid().near(box)) {
      const a = corners[3 * index];
      const b = corners[3 * index + 1];
      const c = corners[3 * index + 2];
      if (
        Math.min(positions[a], positions[b], positions[c]) <= box[2] &&
        Math.max(positions[a], positions[b], positions[c]) >= box[0] &&
        Math.min(positions[a + 2], positions[b + 2], positions[c + 2]) <= box[3] &&
        Math.max(positions[a + 2], positions[b + 2], positions[c + 2]) >= box[1]
      )
        found.push(index);
    }
    return found;
  }

  triangles(box?: Box): Triangle[] {
    if (box) return this.indicesNear(box).map((index) => this.triangle(index));
    return Array.from({ length: this.soup().corners.length / 3 }, (_, index) => this.triangle(index));
  }

  /** The parts of its triangles that lie over or under an outline. */
  within(outline: Outline): (readonly Vec3[])[] {
    return this.triangles(boxAround(outline))
      .map((triangle) => clipTo(outline, triangle))
      .filter((part) => part.length > 0);
  }

  hits(x: number, z: number, margin = GRAZE): Hit[] {
    const { positions, corners } = this.soup();
    const hits: Hit[] = [];
    for (const index of this.indicesNear([x - margin, z - margin, x + margin, z + margin])) {
      const y = heightOn(positions, corners.subarray(3 * index, 3 * index + 3), x, z, margin);
      if (!Number.isNaN(y)) hits.push({ y, up: upwardness(this.triangle(index)) > 0, of: this });
    }
    return hits;
  }
}

/** The corners of what some surfaces have over or under an outline. Their height above any plane is greatest and least at these. */
export function cornersWithin(surfaces: readonly Facets[], outline: Outline): Vec3[] {
  const corners: Vec3[] = [];
  for (const surface of surfaces) for (const part of surface.within(outline)) corners.push(...part);
  return corners;
}

export function hitsOn(surfaces: readonly Facets[], x: number, z: number, margin = GRAZE): Hit[] {
  return surfaces.flatMap((surface) => {
    const { box } = surface;
    const touched = x + margin >= box[0] && x - margin <= box[2] && z + margin >= box[1] && z - margin <= box[3];
    return touched ? surface.hits(x, z, margin) : [];
  });
}

/** -Infinity where there is none. */
export function topOf(surfaces: readonly Facets[], x: number, z: number): number {
  return greatest(hitsOn(surfaces, x, z), ({ y }) => y);
}
