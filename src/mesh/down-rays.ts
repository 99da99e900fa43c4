// The hit test is the two-dimensional core of Woop, Benthin and Wald, "Watertight Ray/Triangle Intersection" (2013).

import { checkKeys } from '../values/check-keys.js';
import { checkLimit } from '../values/limits.js';
import type { Positions } from '../values/samples.js';
import { refuse } from './check-options.js';
import { TriangleGrid } from './triangle-grid.js';
import { type TriangleSoup, type Triangles, toSoup } from './triangle-soup.js';

/** A cell with more triangles than this gets a finer grid when a ray first lands in it. */
const CROWDED = 48;
const MOST_LEVELS = 6;
/** No finer grid is started once they hold this many integers for each triangle. */
const REFINED_PER_TRIANGLE = 32;

/** What `DownRays.cast` found, in the order of its positions. */
export interface DownHits {
  /** The y of each hit; NaN for a miss. */
  readonly heights: Float64Array;
  /** The triangle of each hit, counted through the meshes in order; -1 for a miss. */
  readonly triangles: Int32Array;
  /** If asked for: x, y and z of each triangle's unit normal, turned to face up; NaN for a miss. */
  readonly normals?: Float64Array;
}

interface Level {
  readonly grid: TriangleGrid;
  /** From 1 for the coarsest. */
  readonly depth: number;
  /** By cell. */
  readonly finer: Map<number, Level>;
}

function checkPositions(positions: Positions): void {
  const count = positions?.x?.length;
  if (count === undefined) refuse('positions.x', positions?.x, 'an array of coordinates');
  for (const name of positions.y ? (['y', 'z'] as const) : (['z'] as const)) {
    const length = positions[name]?.length;
    if (length !== count) refuse(`positions.${name}.length`, length, `as many as positions.x has, ${count}`);
  }
  checkLimit('samples', count, 'rays in one cast', 'Cast them in batches.');
}

function faceNormals({ positions, corners }: TriangleSoup, triangles: Int32Array): Float64Array {
  const normals = new Float64Array(3 * triangles.length).fill(Number.NaN);
  for (let ray = 0; ray < triangles.length; ray++) {
    if (triangles[ray] < 0) continue;
    const a = corners[3 * triangles[ray]];
    const b = corners[3 * triangles[ray] + 1];
    const c = corners[3 * triangles[ray] + 2];
    const abX = positions[b] - positions[a];
    const abY = positions[b + 1] - positions[a + 1];
    const abZ = positions[b + 2] - positions[a + 2];
    const acX = positions[c] - positions[a];
    const acY = positions[c + 1] - positions[a + 1];
    const acZ = positions[c + 2] - positions[a + 2];
    const x = abY * acZ - abZ * acY;
    const y = abZ * acX - abX * acZ;
    const z = abX * acY - abY * acX;
    const length = Math.sqrt(x * x + y * y + z * z) * Math.sign(y);
    // Adding zero turns -0 into 0.
    normals[3 * ray] = x / length + 0;
    normals[3 * ray + 1] = y / length;
    normals[3 * ray + 2] = z / length + 0;
  }
  return normals;
}

/**
 * Casts rays straight down on meshes of up to 60 million triangles in all. It keeps a copy of them.
 *
 * Both sides of a triangle count, and its edges and corners too, so no ray slips between triangles that share
 * vertices. Upright triangles are never hit. Memory is proportional to the triangles, whatever their shapes; a ray is
 * slow only where the bounding boxes of very many overlap, as in a fan of slivers.
 *
 * @example
 * const rays = new DownRays(gridMesh({ size: 10, subdivisions: 4 }));
 * const { heights, normals } = rays.cast({ x: Float64Array.of(1), z: Float64Array.of(2) }, { normals: true });
 */
export class DownRays {
  private readonly soup: TriangleSoup;
  private readonly root: Level;
  private spare: number;

  constructor(meshes: Triangles | readonly Triangles[]) {
    this.soup = toSoup(Array.isArray(meshes) ? meshes : [meshes]);
    const triangles = new Int32Array(this.soup.corners.length / 3);
    for (let index = 0; index < triangles.length; index++) triangles[index] = index;
    this.root = { grid: new TriangleGrid(this.soup, triangles), depth: 1, finer: new Map() };
    this.spare = REFINED_PER_TRIANGLE * triangles.length;
  }

  /** The highest hit under each position; with `positions.y`, the highest at or below it. A NaN position misses. */
  cast(positions: Positions, options: { readonly normals?: boolean } = {}): DownHits {
    checkKeys(options, 'normals');
    checkPositions(positions);
    const count = positions.x.length;
    const hits = { heights: new Float64Array(count).fill(Number.NaN), triangles: new Int32Array(count).fill(-1) };
    const order = this.root.grid.orderByRow(positions.z);
    for (let turn = 0; turn < count; turn++) this.castInto(this.root, positions, order[turn], hits);
    return options.normals ? { ...hits, normals: faceNormals(this.soup, hits.triangles) } : hits;
  }

  private castInto(level: Level, rays: Positions, ray: number, hits: DownHits): void {
    const { grid } = level;
    const cell = grid.cellAt(rays.x[ray], rays.z[ray]);
    if (cell < 0) return;
    const earlier = grid.earlierCellAt(rays.x[ray], rays.z[ray]);
    if (earlier === cell) this.castInCell(level, cell, rays, ray, hits);
    else for (const each of grid.cellsBetween(earlier, cell)) this.castInCell(level, each, rays, ray, hits);
  }

  private castInCell(level: Level, cell: number, rays: Positions, ray: number, hits: DownHits): void {
    const { starts, entries } = level.grid;
    const finer = starts[cell + 1] - starts[cell] > CROWDED && this.refine(level, cell);
    if (finer) {
      this.castInto(finer, rays, ray, hits);
      return;
    }
    const { positions, corners } = this.soup;
    const x = rays.x[ray];
    const z = rays.z[ray];
    const ceiling = rays.y ? rays.y[ray] : Number.POSITIVE_INFINITY;
    for (let entry = starts[cell], end = starts[cell + 1]; entry < end; entry++) {
      const triangle = entries[entry];
      const a = corners[3 * triangle];
      const b = corners[3 * triangle + 1];
      const c = corners[3 * triangle + 2];
      // Measured from the ray, an edge's weight is exactly opposite in the two triangles that share it.
      const aX = positions[a] - x;
      const aZ = positions[a + 2] - z;
      const bX = positions[b] - x;
      const bZ = positions[b + 2] - z;
      const cX = positions[c] - x;
      const cZ = positions[c + 2] - z;
      const weightA = bX * cZ - bZ * cX;
      const weightB = cX * aZ - cZ * aX;
      const weightC = aX * bZ - aZ * bX;
      // The weights agree in sign just when none cancels another: one branch, where comparing signs takes several.
      const sum = weightA + weightB + weightC;
      if (Math.abs(sum) !== Math.abs(weightA) + Math.abs(weightB) + Math.abs(weightC)) continue;
      if (sum === 0 || isUpright(positions, a, b, c)) continue;
      const aY = positions[a + 1];
      const height = aY + (weightB / sum) * (positions[b + 1] - aY) + (weightC / sum) * (positions[c + 1] - aY);
      // Of two hits at one height, the earlier triangle counts.
      const known = hits.heights[ray];
      if (!(height <= ceiling) || height < known || (height === known && triangle >= hits.triangles[ray])) continue;
      hits.heights[ray] = height;
      hits.triangles[ray] = triangle;
    }
  }

  private refine(level: Level, cell: number): Level | undefined {
    let finer = level.finer.get(cell);
    // A grid of one cell found its triangles too large to tell apart; another would do no better.
    if (!finer && this.spare > 0 && level.depth < MOST_LEVELS && level.grid.starts.length > 2) {
      finer = { grid: level.grid.refine(this.soup, cell), depth: level.depth + 1, finer: new Map() };
      level.finer.set(cell, finer);
      this.spare -= finer.grid.starts.length + finer.grid.entries.length;
    }
    return finer;
  }
}

/** Rounding can give weights to a triangle that has no area from above. */
function isUpright(positions: Float64Array, a: number, b: number, c: number): boolean {
  const clockwise = (positions[b] - positions[a]) * (positions[c + 2] - positions[a + 2]);
  return clockwise === (positions[b + 2] - positions[a + 2]) * (positions[c] - positions[a]);
}
