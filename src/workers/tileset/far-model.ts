// What stands for a model in coarse tiles.

import type { Cache } from '../../graph/cache.js';
import type { Color } from '../../math/color.js';
import { hypot } from '../../math/scalar.js';
import type { Asset } from '../../values/asset.js';
import type { Vec3 } from '../../values/box.js';
import { sidesOf } from '../../values/extents.js';
import type { Mesh } from '../../values/mesh.js';
import { finish } from '../../values/steps.js';
import { type CoarseLevel, coarserLevels } from '../simplify.js';

/** Plain data. */
export interface FarModel extends Pick<Asset, 'name' | 'hash' | 'copyright'> {
  readonly sides: Vec3;
  readonly color?: Color;
  /** Ever coarser. */
  readonly levels: readonly CoarseLevel[];
}

export function isTextured(meshes: readonly Mesh[]): boolean {
  return meshes.some(({ groups }) => groups.some(({ material }) => material?.textures?.length));
}

/** The square metres of the meshes that face up, and their mean colour. Images are not decoded, so they give none. */
export function lookFromAbove(meshes: readonly Mesh[]): { area: number; color?: Color } {
  const sums = [0, 0, 0];
  let area = 0;
  for (const { positions: p, indices, attributes, groups } of meshes) {
    const { size = 0, values } = attributes.COLOR_0 ?? {};
    const perCode = values instanceof Uint8Array ? 1 / 255 : values instanceof Uint16Array ? 1 / 65535 : 1;
    for (const { start, count, material } of groups) {
      const factor = material?.pbrMetallicRoughness?.baseColorFactor ?? [1, 1, 1];
      for (let at = start; at < start + count; at += 3) {
        const [a, b, c] = [3 * indices[at], 3 * indices[at + 1], 3 * indices[at + 2]];
        const facing = ((p[b + 2] - p[a + 2]) * (p[c] - p[a]) - (p[b] - p[a]) * (p[c + 2] - p[a + 2])) / 2;
        if (facing <= 0) continue;
        area += facing;
        for (let part = 0; part < 3; part++)
          sums[part] += facing * factor[part] * (values ? values[size * indices[at] + part] * perCode : 1);
      }
    }
  }
  const known = area > 0 && !isTextured(meshes);
  return { area, color: known ? [sums[0] / area, sums[1] / area, sums[2] / area] : undefined };
}

/** A simplified mesh with the materials of the one that it was made from. */
export function withMaterialsOf(source: Mesh, mesh: Mesh): Mesh {
  return { ...mesh, groups: mesh.groups.map((group, at) => ({ ...group, material: source.groups[at].material })) };
}

/** Call `loadSimplifier` first. */
export function farModelOf(asset: Asset, cache: Cache): FarModel {
  const { name, hash, copyright, extent, seamless } = asset;
  const meshes = asset.levels.at(-1) ?? [];
  const sides = sidesOf(extent);
  const { color, coarser } = cache.remember(
    `far model ${hash}`,
    () => ({
      color: lookFromAbove(meshes).color,
      coarser: seamless
        ? []
        : finish(coarserLevels({ meshes, size: Math.max(...sides), textured: isTextured(meshes) })),
    }),
    true,
  );
  const dressed = coarser.map((level) => ({
    error: level.error,
    meshes: level.meshes.map((mesh, at) => withMaterialsOf(meshes[at], mesh)),
  }));
  return { name, hash, copyright, sides, color, levels: [{ meshes, error: 0 }, ...dressed] };
}

/** The model from its coarsest level that strays no more than this. */
export function modelWithin(model: FarModel, most: number): FarModel {
  const first = model.levels.findLastIndex(({ error }) => error <= most);
  return { ...model, levels: model.levels.slice(Math.max(first, 0)) };
}

/** Its finest level, as much of an asset as a file holds. */
export function assetOf({ name, hash, copyright, sides, levels }: FarModel): Asset {
  const radius = hypot(sides[0], sides[2]) / 2;
  return {
    name,
    hash: `${hash} ${levels.length}`,
    copyright,
    levels: [levels[0].meshes],
    extent: { min: [-sides[0] / 2, 0, -sides[2] / 2], max: [sides[0] / 2, sides[1], sides[2] / 2] },
    footprint: new Float64Array(0),
    footprintRadius: radius,
    radius,
    pivot: [0, 0, 0],
    sockets: [],
  };
}
