import { contentHash } from '../math/content-hash.js';
import type { Asset } from '../values/asset.js';
import type { Vec2, Vec3 } from '../values/box.js';
import { checkKeys } from '../values/check-keys.js';
import { countTriangles, extentOf, type Mesh, type Model } from '../values/mesh.js';
import { WorldloomError } from '../values/problem.js';
import { rangeOf } from '../values/samples.js';
import { convexHull } from './convex-hull.js';

/** Options of `makeAsset`. */
export interface AssetOptions {
  name?: string;
  /** Applied to the geometry. Default 1. */
  scale?: number;
}

/** The share of a model's height that counts as its base. */
export const BASE_SHARE = 1 / 20;

/** The outline, seen from above, of all that lies at or below `top`. */
export function outlineBelow(meshes: readonly Mesh[], top: number): Vec2[] {
  const corners: Vec2[] = [];
  for (const { origin, positions, indices } of meshes) {
    const level = top - origin[1];
    const seen = new Uint8Array(positions.length / 3);
    for (let at = 0; at < indices.length; at++) {
      const from = 3 * indices[at];
      if (positions[from + 1] > level) continue;
      const x = origin[0] + positions[from];
      const z = origin[2] + positions[from + 2];
      if (!seen[indices[at]]) corners.push([x, z]);
      seen[indices[at]] = 1;
      // Where an edge rises out of the base, the place where it leaves belongs to the outline.
      for (const turn of [1, 2]) {
        const to = 3 * indices[at - (at % 3) + ((at + turn) % 3)];
        if (positions[to + 1] <= level) continue;
        const t = (level - positions[from + 1]) / (positions[to + 1] - positions[from + 1]);
        corners.push([x + t * (positions[to] - positions[from]), z + t * (positions[to + 2] - positions[from + 2])]);
      }
    }
  }
  return convexHull(corners);
}

export function farthestFromAxis(coordinates: ArrayLike<number>, stride: 2 | 3): number {
  let farthest = 0;
  for (let at = 0; at < coordinates.length; at += stride) {
    const x = coordinates[at];
    const z = coordinates[at + stride - 1];
    farthest = Math.max(farthest, x * x + z * z);
  }
  return Math.sqrt(farthest);
}

/**
 * Makes a model ready to place: it finds the base, the lowest twentieth, and moves the centre of that to the origin.
 *
 * @example
 * const { model } = await readModel(bytes);
 * const tree = makeAsset(model, { name: 'tree', scale: 8 });
 */
export function makeAsset(model: Model, options: AssetOptions = {}): Asset {
  checkKeys(options, 'name scale');
  const { name = 'model', scale = 1 } = options;
  if (countTriangles(model.meshes) === 0) {
    throw new WorldloomError('INVALID_VALUE', `The model "${name}" has no triangles, so there is nothing to place.`);
  }
  const { min, max } = extentOf(model.meshes);
  const outline = outlineBelow(model.meshes, min[1] + (max[1] - min[1]) * BASE_SHARE);
  const middle = (axis: 0 | 1): number => {
    const [low, high] = rangeOf(outline.map((corner) => corner[axis]));
    return outline.length > 0 ? (low + high) / 2 : 0;
  };
  const anchor: Vec3 = [middle(0), min[1], middle(1)];

  const meshes = model.meshes.map((mesh): Mesh => {
    const shift = mesh.origin.map((origin, axis) => origin - anchor[axis]);
    return {
      ...mesh,
      origin: [0, 0, 0],
      positions: mesh.positions.map((value, at) => (value + shift[at % 3]) * scale),
    };
  });
  const footprint = Float64Array.from(outline.flatMap(([x, z]) => [(x - anchor[0]) * scale, (z - anchor[2]) * scale]));
  const pivot: Vec3 = [0 - anchor[0] * scale, 0 - anchor[1] * scale, 0 - anchor[2] * scale];
  return {
    name,
    hash: contentHash(name, meshes, pivot, model.copyright),
    levels: [meshes],
    extent: extentOf(meshes),
    footprint,
    footprintRadius: farthestFromAxis(footprint, 2),
    radius: meshes.reduce((radius, mesh) => Math.max(radius, farthestFromAxis(mesh.positions, 3)), 0),
    pivot,
    sockets: [],
    copyright: model.copyright,
  };
}
