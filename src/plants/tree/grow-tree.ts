import { Random } from '../../math/random.js';
import { clamp } from '../../math/scalar.js';
import type { Mesh } from '../../values/mesh.js';
import type { Plant } from '../plant-asset.js';
import { PlantSurface } from '../plant-surface.js';
import { type Skeleton, swayOf } from '../skeleton.js';
import { addTubes } from '../tubes.js';
import { broadleaf } from './broadleaf.js';
import { type Foliage, type Host, paletteOf } from './canopy.js';
import { fronds } from './fronds.js';
import { needles } from './needles.js';
import { listOf, type TreeOptions, type TreeTraits, traitsOf } from './options.js';
import { strands } from './strands.js';
import { addFlecks, addRoots } from './trunk-details.js';
import { growWood } from './wood.js';

/** What `growTree` gives. */
export interface Tree extends Plant {
  /** The wood that every level is made from. It has no leaves. */
  readonly skeleton: Skeleton;
}

/** Each kind of foliage, and the share of the triangles that it leaves for the wood. */
const FOLIAGE: Record<TreeTraits['foliage'], { plan: (host: Host) => Foliage; wood: number }> = {
  clumps: { plan: broadleaf, wood: 0.13 },
  leaves: { plan: broadleaf, wood: 0.14 },
  needles: { plan: needles, wood: 0.08 },
  strands: { plan: strands, wood: 0.15 },
  fronds: { plan: fronds, wood: 0.22 },
  none: { plan: () => () => {}, wood: 1 },
};

/** Enough for a trunk of three sides with one bend. */
const LEAST_WOOD = 9;
const LEAST_FOR_DETAILS = 1000;

function meshOf(host: Host, foliage: Foliage, triangles: number): Mesh {
  const { traits } = host;
  const surface = new PlantSurface(2 * triangles, triangles);
  if (triangles >= LEAST_FOR_DETAILS) {
    addRoots(surface, host);
    if (traits.bark === 'flecked') addFlecks(surface, host);
  }
  addTubes(surface, host.skeleton, host.sway, {
    sides: clamp(Math.round(Math.sqrt(triangles) / 6), 3, 16),
    tolerance: (3.5 * traits.height) / triangles,
    maxTriangles: Math.max(FOLIAGE[traits.foliage].wood * (triangles - surface.triangleCount), LEAST_WOOD),
  });
  foliage(surface, triangles - surface.triangleCount);
  return surface.finish('tree');
}

function topOf(positions: Float32Array): number {
  let top = 0;
  for (let at = 1; at < positions.length; at += 3) if (positions[at] > top) top = positions[at];
  return top;
}

/** It also lifts what dips under the ground. */
function stretch(positions: Float32Array, factor: number): void {
  for (let at = 1; at < positions.length; at += 3) positions[at] = positions[at] > 0 ? positions[at] * factor : 0;
}

/** Grows a tree from traits that have been checked. */
export function treeFrom(species: TreeTraits, random: Random): Tree {
  const traits = { ...species, crownWidth: species.crownWidth * random.between(0.9, 1.1) };
  const colors = listOf(traits.leafColor);
  const palette = paletteOf(colors[Math.floor(random.next() * colors.length)]);
  const wood = growWood(traits, random, palette.sunlit);
  const host: Host = { ...wood, traits, random, palette, sway: swayOf(wood.skeleton) };
  const foliage = FOLIAGE[traits.foliage].plan(host);
  const levels = listOf(traits.triangles).map((triangles) => meshOf(host, foliage, triangles));
  const toHeight = traits.height / topOf(levels[0].positions);
  for (const { positions } of [...levels, wood.skeleton]) stretch(positions, toHeight);
  return { levels, skeleton: wood.skeleton };
}

/**
 * Grows a tree, with its foot at the origin. Each level of detail is one mesh with NORMAL, COLOR_0 and _WIND, made from
 * the same skeleton, and has no more than its `triangles`.
 *
 * @example
 * const { levels } = growTree({ preset: 'birch', height: 9, gnarl: 0.6, seed: 7 });
 */
export function growTree(options: TreeOptions = {}): Tree {
  return treeFrom(traitsOf(options), new Random(options.seed ?? 0, 'tree'));
}
