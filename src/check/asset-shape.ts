// What is measured once on each distinct mesh.

import { cut } from '../mesh/cut-polygon.js';
import type { Asset } from '../values/asset.js';
import { type Box, boxesTouch, padBox, uniteBoxes, type Vec2, type Vec3 } from '../values/box.js';
import { boxAround, fromAbove } from '../values/flat.js';
import { type Extent, extentOf, type Mesh } from '../values/mesh.js';
import { lazy } from '../values/value.js';
import { SLACK } from './faults.js';
import { type Outline, outlineAround } from './outlines.js';

/** In the asset's own space. */
export interface AssetShape {
  readonly meshes: readonly Mesh[];
  readonly extent: Extent;
  /** The height at which it meets the ground. */
  readonly level: number;
  /** The height of its lowest threshold, or else `level`. */
  readonly floor: number;
  readonly base: Outline;
  /** The footprint that its asset states, which may be more than its base. */
  readonly declared: Outline;
  /** The separate parts of its base, such as a table's legs. */
  feet(): readonly Outline[];
}

const BASE_SHARE = 1 / 20;
/** A base of more parts than this is judged whole. */
const MOST_FEET = 64;

/** What each triangle has at or below a height, seen from above. */
function partsBelow(meshes: readonly Mesh[], top: number): Vec2[][] {
  const parts: Vec2[][] = [];
  for (const { origin, positions, indices } of meshes) {
    const isLow = (corner: number): boolean => origin[1] + positions[3 * indices[corner] + 1] <= top;
    for (let first = 0; first < indices.length; first += 3) {
      if (!isLow(first) && !isLow(first + 1) && !isLow(first + 2)) continue;
      const corners = [0, 1, 2].map((corner): Vec3 => {
        const at = 3 * indices[first + corner];
        return [origin[0] + positions[at], origin[1] + positions[at + 1], origin[2] + positions[at + 2]];
      });
      parts.push(cut(corners, ([, y]) => top - y).map(fromAbove));
    }
  }
  return parts;
}

/** Joins the parts whose boxes touch. */
function feetOf(parts: readonly Vec2[][]): Outline[] | undefined {
  let feet: { box: Box; parts: Vec2[][] }[] = [];
  for (const part of parts) {
    let joined = { box: padBox(boxAround(part), SLACK), parts: [part] };
    feet = feet.filter((foot) => {
      if (!boxesTouch(foot.box, joined.box)) return true;
      const [more, fewer] = [foot.parts, joined.parts].sort((a, b) => b.length - a.length);
      for (const each of fewer) more.push(each);
      joined = { box: uniteBoxes(foot.box, joined.box), parts: more };
      return false;
    });
    if (feet.push(joined) > MOST_FEET) return undefined;
  }
  return feet.map((foot) => outlineAround(foot.parts.flat()));
}

function measure(asset: Asset, isBuilt: boolean): AssetShape {
  const [meshes] = asset.levels;
  const extent = extentOf(meshes);
  const [low, high] = [extent.min[1], extent.max[1]];
  // Roots and footings reach below the ground level that an asset declares.
  const level = asset.declared?.base ? 0 : Math.max(low, 0);
  const thresholds = asset.sockets.filter(({ name }) => name === 'door').map(({ position }) => position[1]);
  const floor = thresholds.length > 0 ? Math.max(Math.min(...thresholds), level) : level;
  const { footprint } = asset;
  const declared = outlineAround(
    Array.from({ length: footprint.length / 2 }, (_, at) => [footprint[2 * at], footprint[2 * at + 1]]),
  );
  const common = { meshes, extent, level, floor, declared };
  // A plant declares its trunk, since its lowest twentieth may hold leaves; and a prop may be a plant.
  if (declared.length > 0 && (asset.declared?.base || low < -SLACK || !(isBuilt || asset.rigid)))
    return { ...common, base: declared, feet: () => [declared] };
  const below = (): Vec2[][] => partsBelow(meshes, low + (high - low) * BASE_SHARE);
  const base = outlineAround(below().flat());
  return { ...common, base, feet: lazy(() => feetOf(below()) ?? [base]) };
}

/** Assets are known by their hashes, since each tile from a worker brings its own copies. */
export class AssetShapes {
  private readonly known = new Map<string, AssetShape>();

  of(asset: Asset, role: string): AssetShape {
    const isBuilt = role !== 'plant' && role !== 'prop';
    const key = `${asset.hash} ${isBuilt}`;
    const shape = this.known.get(key) ?? measure(asset, isBuilt);
    this.known.set(key, shape);
    return shape;
  }
}
