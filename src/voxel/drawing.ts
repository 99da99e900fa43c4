// From cells to what hosts show: meshes by role, and instances for the blocks that are models.

import { hashInteger, scramble, unitFloat } from '../math/hash.js';
import { refuse } from '../mesh/check-options.js';
import type { Asset } from '../values/asset.js';
import type { BlockType } from '../values/blocks.js';
import { LIMITS } from '../values/limits.js';
import type { Mesh } from '../values/mesh.js';
import { type Content, type Instances, TRANSFORM_STRIDE } from '../values/things.js';
import { lazy } from '../values/value.js';
import type { Cells } from './cells.js';
import type { Generator } from './generate/generator.js';
import type { Zoom } from './generate/zoom.js';
import { BUILT_IN_MODELS, builtInModel } from './look/plant-models.js';
import { batchOf } from './mesher/mesh-blocks.js';
import { loadMesher } from './mesher/mesher.js';
import { writeMeshes } from './mesher/write-meshes.js';
import type { Batch } from './mesher/write-vertices.js';
import type { BlockWorldOptions } from './options.js';
import { SOLID } from './palette.js';

/** The smallest plant, as a share of its model. */
const LEAST_SCALE = 0.7;

function isPlant({ role = 'plant' }: BlockType): boolean {
  return role === 'plant';
}

export class Drawing {
  readonly occlusion: boolean;
  /** By code. */
  private readonly assets: ((() => Asset) | undefined)[];
  /** Planes lie on multiples of this power of two, which is exact in f32, so that neighbours meet to the bit. */
  private readonly grid: number = 1;
  private readonly salt: number;

  constructor(
    private readonly generator: Generator,
    { models = {}, occlusion = true }: BlockWorldOptions,
    private readonly names: { node: string; salt: string },
  ) {
    this.occlusion = occlusion;
    this.salt = generator.terrain.salt('models');
    this.assets = [undefined, ...generator.blocks.types].map((block) => {
      if (block?.model === undefined) return undefined;
      const { model } = block;
      if (Object.hasOwn(models, model) && models[model]?.levels) return () => models[model];
      if (BUILT_IN_MODELS.includes(model)) return lazy(() => builtInModel(block));
      const known = [...BUILT_IN_MODELS, ...Object.keys(models)].join(', ');
      return refuse(`The model of the block "${block.name}"`, model, `the name of an asset among ${known}`);
    });
    const finest = (generator.terrain.voxelSize * LIMITS.blockSide) / (1 << 23);
    while (this.grid < finest) this.grid *= 2;
    while (this.grid / 2 >= finest) this.grid /= 2;
  }

  /** Where a block starts, in metres. */
  metres(block: number): number {
    return Math.round((block * this.generator.terrain.voxelSize) / this.grid) * this.grid;
  }

  meshes(batches: readonly Batch[], zoom: Zoom): Map<string, Mesh> {
    const { min, max } = this.generator.limits();
    // From afar, a cell at the rim of the world may reach past it.
    const ruler = (axis: number, cell: number): number =>
      this.metres(zoom.scale > 1 ? Math.min(Math.max(zoom.start(axis, cell), min[axis]), max[axis]) : cell);
    return writeMeshes(batches, this.generator.palette, ruler);
  }

  /** Adds x, z and y of each model inside the apron to the list of its code. A plant needs something to stand on. */
  private findModels({ origin, size, cells }: Cells, found: Map<number, number[]>): void {
    const { palette } = this.generator;
    const [width, height, depth] = size;
    for (const at of loadMesher().findModels(cells, palette)) {
      const x = at % width;
      const y = ((at / width) | 0) % height;
      const z = (at / (width * height)) | 0;
      if (x < 1 || y < 1 || z < 1 || x > width - 2 || y > height - 2 || z > depth - 2) continue;
      if (isPlant(palette.blocks[cells[at] - 1]) && !(palette.kinds[cells[at - width]] & SOLID)) continue;
      const places = found.get(cells[at]) ?? [];
      places.push(origin[0] + x, origin[2] + z, origin[1] + y);
      found.set(cells[at], places);
    }
  }

  private instancesOf(code: number, places: readonly number[]): Instances {
    const block = this.generator.blocks.types[code - 1];
    const { voxelSize } = this.generator.terrain;
    const wild = isPlant(block);
    const count = places.length / 3;
    const transforms = new Float64Array(count * TRANSFORM_STRIDE);
    for (let row = 0, at = 0; row < count; row++, at += TRANSFORM_STRIDE) {
      const hash = hashInteger(hashInteger(this.salt, places[3 * row]), places[3 * row + 1]);
      // Any slope gives a point on the unit circle, and so a turn, with no trigonometry.
      const slope = wild ? 2 * unitFloat(hash) - 1 : 0;
      const scale = wild ? LEAST_SCALE + (1 - LEAST_SCALE) * unitFloat(scramble(hash)) : 1;
      transforms[at] = (places[3 * row] + 0.5) * voxelSize;
      transforms[at + 1] = this.metres(places[3 * row + 2]);
      transforms[at + 2] = (places[3 * row + 1] + 0.5) * voxelSize;
      transforms[at + 4] = (2 * slope) / (1 + slope * slope);
      transforms[at + 6] = (1 - slope * slope) / (1 + slope * slope);
      for (let axis = 7; axis < 10; axis++) transforms[at + axis] = scale * voxelSize;
    }
    return {
      role: block.role ?? 'plant',
      node: this.names.node,
      tags: [],
      attributes: { block: block.name },
      ...(!wild && { held: true }),
      ...(!block.solid && { passable: true }),
      asset: this.assets[code]?.(),
      count,
      ids: { prefix: this.names.salt, parts: new Float64Array(places) },
      transforms,
      floats: {},
    };
  }

  /** What lies inside the aprons of some volumes. `name` goes in the ids of the meshes. */
  content(volumes: readonly Cells[], zoom: Zoom, name: string): Content {
    const { node, salt } = this.names;
    const batches = volumes.map((volume) =>
      batchOf(volume, this.generator.palette, 1, this.occlusion && zoom.scale === 1),
    );
    const meshes = [...this.meshes(batches, zoom)].map(([role, mesh]) => ({
      id: role === 'ground' ? `${salt}/${name}` : `${salt}/${name}/${role}`,
      role,
      node,
      tags: [],
      attributes: {},
      ...(this.generator.blocks.types.every((type) => (type.role ?? 'ground') !== role || type.solid === false) && {
        passable: true,
      }),
      mesh,
    }));
    const found = new Map<number, number[]>();
    if (zoom.scale === 1) for (const volume of volumes) this.findModels(volume, found);
    const instances = [...found].sort((a, b) => a[0] - b[0]).map(([code, places]) => this.instancesOf(code, places));
    return { meshes, instances };
  }
}
