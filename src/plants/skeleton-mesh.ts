import { refuse } from '../mesh/check-options.js';
import { checkKeys } from '../values/check-keys.js';
import type { Mesh } from '../values/mesh.js';
import { PlantSurface } from './plant-surface.js';
import { type Leaves, type Skeleton, type Sway, swayOf } from './skeleton.js';
import { addTubes, type TubeOptions } from './tubes.js';

/** Options of `skeletonMesh` and `drawingMesh`. */
export interface SkeletonMeshOptions extends TubeOptions {
  /** The share of the leaves that is kept, from 0 to 1. They grow to cover as much as all would. Default 1. */
  leafShare?: number;
  /** The material's name. Default `plant`. */
  name?: string;
}

/** How far along a leaf it is widest. */
const WIDEST = 0.42;
/** How far its edges rise above its midrib, as a share of its width. */
const FOLD = 0.15;

/** Whether a row is among an evenly spread share of all rows. */
export function isKept(row: number, share: number): boolean {
  return Math.floor((row + 1) * share) > Math.floor(row * share);
}

/** Adds each leaf as a kite of two triangles, folded along its midrib. */
export function addLeaves(surface: PlantSurface, leaves: Leaves, sway: Sway, share = 1): void {
  const { positions, directions, normals, colors } = leaves;
  const growth = 1 / Math.sqrt(share);
  for (let leaf = 0; leaf < leaves.nodes.length; leaf++) {
    if (!isKept(leaf, share)) continue;
    const x = 3 * leaf;
    const y = x + 1;
    const z = x + 2;
    const length = leaves.lengths[leaf] * growth;
    const half = (leaves.widths[leaf] * growth) / 2;
    const acrossX = (normals[y] * directions[z] - normals[z] * directions[y]) * half;
    const acrossY = (normals[z] * directions[x] - normals[x] * directions[z]) * half;
    const acrossZ = (normals[x] * directions[y] - normals[y] * directions[x]) * half;
    const middleX = positions[x] + directions[x] * length * WIDEST + normals[x] * half * 2 * FOLD;
    const middleY = positions[y] + directions[y] * length * WIDEST + normals[y] * half * 2 * FOLD;
    const middleZ = positions[z] + directions[z] * length * WIDEST + normals[z] * half * 2 * FOLD;
    const held = sway.ofNodes[leaves.nodes[leaf]];
    surface.face(normals[x], normals[y], normals[z]);
    surface.paint(colors[x], colors[y], colors[z]);
    surface.blow(held, 0);
    const base = surface.vertex(positions[x], positions[y], positions[z]);
    surface.blow(held + sway.perMetre * length * WIDEST, WIDEST);
    surface.vertex(middleX - acrossX, middleY - acrossY, middleZ - acrossZ);
    surface.vertex(middleX + acrossX, middleY + acrossY, middleZ + acrossZ);
    surface.blow(held + sway.perMetre * length, 1);
    surface.vertex(
      positions[x] + directions[x] * length,
      positions[y] + directions[y] * length,
      positions[z] + directions[z] * length,
    );
    surface.triangle(base, base + 1, base + 3);
    surface.triangle(base, base + 3, base + 2);
  }
}

export function checkMeshOptions(options: SkeletonMeshOptions): void {
  checkKeys(options, 'sides minRadius tolerance maxTriangles tips leafShare name');
  const { sides = 8, minRadius = 0, tolerance = 0, maxTriangles = 0, leafShare = 1, tips } = options;
  if (!(maxTriangles >= 0)) refuse('maxTriangles', maxTriangles, 'a number of 0 or more');
  if (!(Number.isInteger(sides) && sides >= 3 && sides <= 64)) refuse('sides', sides, 'a whole number from 3 to 64');
  if (!(minRadius >= 0)) refuse('minRadius', minRadius, 'a length of 0 or more');
  if (!(tolerance >= 0)) refuse('tolerance', tolerance, 'a length of 0 or more');
  if (!(leafShare >= 0 && leafShare <= 1)) refuse('leafShare', leafShare, 'a number from 0 to 1');
  if (tips !== undefined && tips !== 'pointed' && tips !== 'capped') refuse('tips', tips, '"pointed" or "capped"');
}

/**
 * A skeleton as one double-sided mesh: a smooth, tapered tube for each branch and two triangles for each leaf, with
 * NORMAL, COLOR_0 and _WIND. Coarser options give levels of detail of the same plant.
 *
 * @example
 * const near = skeletonMesh(skeleton);
 * const far = skeletonMesh(skeleton, { sides: 3, minRadius: 0.05, tolerance: 0.2, leafShare: 0.2 });
 */
export function skeletonMesh(skeleton: Skeleton, options: SkeletonMeshOptions = {}): Mesh {
  if (!skeleton?.parents) refuse('The skeleton', skeleton, "a tree's or a drawing's skeleton");
  checkMeshOptions(options);
  const sway = swayOf(skeleton);
  const surface = new PlantSurface(4 * (skeleton.parents.length + skeleton.leaves.nodes.length));
  addTubes(surface, skeleton, sway, options);
  addLeaves(surface, skeleton.leaves, sway, options.leafShare);
  return surface.finish(options.name);
}
