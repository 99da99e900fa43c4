// Which tiles a tiled world has, and how they nest.

import { type Box, uniteBoxes } from '../values/box.js';
import { boxOfExtent } from '../values/extents.js';
import { rangeOf } from '../values/samples.js';
import type { Tile } from '../values/tile-source.js';
import { tileName, type VolumeTile } from '../values/volume.js';
import { parentOf } from '../values/volume-tiles.js';
import type { TileRecord } from '../workers/tileset/request.js';

export interface Branch {
  /** Absent if it only groups others, so that a viewer can pass over them together. */
  readonly tile?: Tile;
  readonly bounds: Box;
  readonly children: readonly Branch[];
  /** Once it is built. */
  record?: TileRecord;
}

interface Placed {
  readonly x: number;
  readonly z: number;
  readonly branch: Branch;
}

/** Gathers squares of four, again and again, until one is left. `tileOf` is told how many times it has done so. */
function gather(
  placed: readonly Placed[],
  tileOf: (x: number, z: number, bounds: Box, step: number) => Tile | undefined,
): Branch {
  let layer = placed;
  for (let step = 1; layer.length > 1; step++) {
    const [first] = layer;
    // Squares on either side of an axis would never meet, and those beside a large power of two only after many steps.
    const last = (['x', 'z'] as const).every((axis) => {
      const [least, most] = rangeOf(layer.map((child) => child[axis]));
      return most - least <= 1;
    });
    const families = new Map<string, Placed[]>();
    for (const child of layer) {
      const { x, z } = last ? first : child;
      const name = `${Math.floor(x / 2)} ${Math.floor(z / 2)}`;
      if (!families.has(name)) families.set(name, []);
      families.get(name)?.push(child);
    }
    layer = [...families.values()].map((family) => {
      const [x, z] = [Math.floor(family[0].x / 2), Math.floor(family[0].z / 2)];
      const children = family.map(({ branch }) => branch);
      const bounds = children.map((child) => child.bounds).reduce(uniteBoxes);
      return { x, z, branch: { tile: tileOf(x, z, bounds, step), bounds, children } };
    });
  }
  return layer[0].branch;
}

export function landTree(leaves: readonly Tile[]): Branch {
  const placed = leaves.map((tile) => ({ x: tile.x, z: tile.z, branch: { tile, bounds: tile.bounds, children: [] } }));
  return gather(placed, (x, z, bounds, level) => ({ level, x, z, bounds, geometricError: 0 }));
}

/** `levels` has the tiles of each level, the finest first. */
export function volumeTree(levels: readonly (readonly VolumeTile[])[], bounds: Box): Branch {
  let below: { tile: VolumeTile; branch: Branch }[] = [];
  for (const [index, tiles] of levels.entries()) {
    const families = new Map(tiles.map((tile): [string, Branch[]] => [tileName(tile), []]));
    for (const { tile, branch } of below) families.get(tileName(parentOf(tile)))?.push(branch);
    below = tiles.flatMap((tile) => {
      const [children, box] = [families.get(tileName(tile)) ?? [], boxOfExtent(tile.extent)];
      return index > 0 && children.length === 0
        ? []
        : { tile, branch: { tile: { ...tile, bounds: box }, bounds: box, children } };
    });
  }
  if (below.length === 0) return { bounds, children: [] };
  return gather(
    below.map(({ tile: { x, z }, branch }) => ({ x, z, branch })),
    () => undefined,
  );
}

/** Each comes after its children, so that neighbours are near one another in the list. */
export function branchesOf(root: Branch): Branch[] {
  return [...root.children.flatMap(branchesOf), root];
}
