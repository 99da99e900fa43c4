// A world of blocks as a quadtree of columns. A coarse tile is generated at its own scale, not reduced from fine ones.

import { contentHash } from '../../math/content-hash.js';
import { AIR } from '../../values/blocks.js';
import type { Box, Vec3 } from '../../values/box.js';
import { isIdOf, partsOfId } from '../../values/ids.js';
import type { Ray, RayHit } from '../../values/land.js';
import { LIMITS } from '../../values/limits.js';
import type { Extent } from '../../values/mesh.js';
import { lazy } from '../../values/value.js';
import { perAxis } from '../../values/vectors.js';
import { tileName, type Volume, type VolumeContent, type VolumeEdit, type VolumeTile } from '../../values/volume.js';
import { BlockWorld } from '../../voxel/block-world.js';
import type { Blocks } from '../../voxel/blocks.js';
import { type CellBox, eachPlace, overlap } from '../../voxel/cells.js';
import { shaftOf } from '../../voxel/generate/stamps.js';
import { blocksUnder } from '../../voxel/generate/zoom.js';
import { SOLID } from '../../voxel/palette.js';
import { castRay, EVERYWHERE } from '../../voxel/raycast.js';
import { seamsOf } from '../../voxel/seams.js';

/** What the `voxels` node gives. */
export interface BlocksVolume extends Volume {
  readonly form: 'blocks';
  /** The same world with its edits, to read and edit cell by cell. Editing it does not change this. */
  blockWorld(): BlockWorld;
}

export interface Setting {
  readonly node: string;
  readonly salt: string;
  readonly topLevel: number;
  /** Of all but the edits. It looks as far past the box as generation does. */
  key(box: Box): string;
}

/** A coarse tile shows one block of each cell, and so may miss a thing that is wider than a cell. */
const LOST_CELLS = 1.5;
/** Roots across the radius of a view. */
const ROOTS_IN_VIEW = 4;
const LEAST_VIEW_BLOCKS = 256;
/** Blocks by which ground may rise between the samples that a bounded world's height is judged by, at the least. */
const UNSEEN_RISE = 32;

function applyEdit(blocks: Blocks, edit: VolumeEdit): void {
  const { generator, overlay } = blocks;
  const { voxelSize } = generator.terrain;
  const name = edit.type === 'dig' ? AIR : (edit.material ?? 'stone');
  generator.blocks.codeOf(name, "An edit's material");
  const reach = (sign: number): Vec3 =>
    'min' in edit ? (sign < 0 ? edit.min : edit.max) : perAxis((axis) => edit.center[axis] + sign * edit.radius);
  // The blocks whose middles lie in the shape.
  const min = perAxis((axis) => Math.ceil(reach(-1)[axis] / voxelSize - 0.5) + 0);
  const box = blocks.within({ min, max: perAxis((axis) => Math.floor(reach(1)[axis] / voxelSize + 0.5)) });
  if (!box) return;
  if ('min' in edit) {
    overlay.fill(box, name);
    return;
  }
  const { center, radius } = edit;
  const squared = (cell: number, axis: number): number => {
    const offset = (cell + 0.5) * voxelSize - center[axis];
    return offset * offset;
  };
  overlay.fill(box, name, (x, y, z) => squared(x, 0) + squared(y, 1) + squared(z, 2) <= radius * radius);
}

export function blocksVolume(blocks: Blocks, setting: Setting): BlocksVolume {
  const { generator, drawing, chunkSize } = blocks;
  const { voxelSize } = generator.terrain;
  const { node, salt, topLevel } = setting;
  const headroom = generator.forest.height + generator.structures.height;
  const inMetres = ({ min, max }: CellBox): Extent => ({
    min: perAxis((axis) => drawing.metres(min[axis])),
    max: perAxis((axis) => drawing.metres(max[axis])),
  });

  const whole = lazy((): CellBox => {
    const { min, max } = generator.limits();
    const relief = generator.relief();
    const ground = relief ? relief[1] + Math.max(UNSEEN_RISE, (relief[1] - relief[0]) >> 1) : LIMITS.blockHeight;
    const patches = relief ? blocks.overlay.patchesIn(EVERYWHERE) : [];
    const natural = Math.max(ground, generator.terrain.sea, generator.structures.highest) + headroom + 1;
    const top = patches.reduce((most, { box }) => Math.max(most, box.max[1]), natural);
    return {
      min: [min[0], Math.max(min[1], -2 * LIMITS.blockHeight), min[2]],
      max: [max[0], Math.min(max[1], top), max[2]],
    };
  });

  function tileAt(level: number, x: number, z: number): VolumeTile[] {
    const scale = 1 << level;
    const side = chunkSize * scale;
    const column: CellBox = { min: [x * side, -Infinity, z * side], max: [(x + 1) * side, Infinity, (z + 1) * side] };
    if (!blocks.within(column)) return [];
    const plot = blocks.plot(x, z, scale);
    const spans = blocks.spans(plot);
    const [low, high] = [spans[0][0], spans[spans.length - 1][1]].map((cell) => plot.zoom.start(1, cell));
    // Finer tiles show peaks between the samples, and caves and trees that this one leaves out.
    const unseen = 2 * scale + ((high - low) >> 1);
    const [below, above] = level > 0 ? [unseen + (generator.caves?.depth ?? 0), unseen + headroom] : [0, 0];
    const min: Vec3 = [column.min[0], low - below, column.min[2]];
    const box = overlap(generator.limits(), { min, max: [column.max[0], high + above, column.max[2]] });
    return box
      ? [{ level, x, y: 0, z, extent: inMetres(box), geometricError: level > 0 ? LOST_CELLS * scale * voxelSize : 0 }]
      : [];
  }

  function tilesIn(level: number, [minX, minZ, maxX, maxZ]: Box): VolumeTile[] {
    const tiles: VolumeTile[] = [];
    eachPlace({ min: [minX, 0, minZ], max: [maxX, 1, maxZ] }, [1, 1, 1], ([x, , z]) =>
      tiles.push(...tileAt(level, x, z)),
    );
    return tiles;
  }

  function keyOf(box: CellBox): string {
    const [minX, , minZ] = box.min;
    const [maxX, , maxZ] = box.max;
    const edits = blocks.overlay.patchesIn(box).map(({ hash }) => hash);
    const generated = setting.key([minX * voxelSize, minZ * voxelSize, maxX * voxelSize, maxZ * voxelSize]);
    return contentHash(generated, generator.limits(), edits.sort());
  }

  const rootSize = chunkSize * (1 << topLevel) * voxelSize;
  return {
    kind: 'volume',
    form: 'blocks',
    node,
    salt,
    get extent(): Extent {
      return inMetres(whole());
    },
    cellSize: voxelSize,
    tileSize: chunkSize * voxelSize,
    topLevel,
    materials: generator.blocks.types,
    viewDistance: Math.max(ROOTS_IN_VIEW * rootSize, LEAST_VIEW_BLOCKS * voxelSize),
    key([minX, minZ, maxX, maxZ]: Box): string {
      const [min, max] = [
        [minX, minZ],
        [maxX, maxZ],
      ].map((corner) => corner.map((metres) => Math.floor(metres / voxelSize)));
      return keyOf({ min: [min[0] - 2, -Infinity, min[1] - 2], max: [max[0] + 3, Infinity, max[1] + 3] });
    },
    locate(id) {
      const [x, z] = (isIdOf(salt, id) && partsOfId(id)) || [];
      if (x === undefined || z === undefined) return undefined;
      const middle = (y: number): Vec3 => [(x + 0.5) * voxelSize, y, (z + 0.5) * voxelSize];
      return { min: middle(-Infinity), max: middle(Infinity) };
    },
    roots: (box) => tilesIn(topLevel, [box[0] / rootSize, box[1] / rootSize, box[2] / rootSize, box[3] / rootSize]),
    children: ({ level, x, z }) => (level > 0 ? tilesIn(level - 1, [2 * x, 2 * z, 2 * x + 2, 2 * z + 2]) : []),
    tileKey(tile: VolumeTile): string {
      const { level, x, z } = tile;
      const footprint = blocks.footprint(x, z, 1 << level);
      // A coarse column's slope is measured to the cells beside it.
      const box = level > 0 ? shaftOf(blocksUnder(footprint), 1 << level) : blocksUnder(footprint);
      return contentHash(keyOf(box), tileName(tile));
    },
    content(tile: VolumeTile, { seams = false } = {}): VolumeContent {
      const plot = blocks.plot(tile.x, tile.z, 1 << tile.level);
      const volumes = blocks.spans(plot).map(([low, high]) => blocks.cells(plot, low - 1, high - low + 2));
      const content = drawing.content(volumes, plot.zoom, tileName(tile));
      return seams && topLevel > 0 ? { ...content, seams: seamsOf(blocks, plot, volumes) } : content;
    },
    raycast: (ray: Ray): RayHit | undefined =>
      castRay(blocks, ray, (code) => (generator.palette.kinds[code] & SOLID) !== 0),
    edited(edits: readonly VolumeEdit[]): Volume {
      const next = blocks.copy();
      for (const edit of edits) applyEdit(next, edit);
      return blocksVolume(next, setting);
    },
    blockWorld: () => new BlockWorld({}, blocks.copy()),
  };
}
