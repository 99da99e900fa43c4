import { hashInteger, scramble, unitFloat } from '../../math/hash.js';
import { perAxis } from '../../values/vectors.js';
import type { BlockList } from '../block-list.js';
import { boxOfCells, type Cells, eachPlace } from '../cells.js';
import type { OreKind } from '../options.js';
import type { Terrain } from './terrain.js';

/** The square of the farthest that a lump reaches, in radii. */
const LUMPIEST = 1.4;

/** x, y and z from a vein's middle to each cell that it may take. */
function stepsWithin(reach: number, squared: number): Int32Array {
  const steps: number[] = [];
  for (let k = -reach; k <= reach; k++)
    for (let j = -reach; j <= reach; j++)
      for (let i = -reach; i <= reach; i++) if (i * i + j * j + k * k <= squared) steps.push(i, j, k);
  return new Int32Array(steps);
}

/** Lumpy veins, one in each cube of a lattice that is as fine as the ore is common. */
export class Ore {
  private readonly code: number;
  private readonly host: number;
  private readonly salt: number;
  private readonly radius: number;
  private readonly reach: number;
  private readonly steps: Int32Array;
  private readonly spacing: number;
  private readonly chance: number;
  private readonly levels: readonly number[];

  constructor(terrain: Terrain, blocks: BlockList, kind: OreKind, path: string) {
    const { block, share = 0.01, radius = 1.5, minHeight = -Infinity, maxHeight = Infinity } = kind;
    this.code = blocks.codeOf(block, `${path}.block`);
    this.host = blocks.codeOf(kind.in ?? 'stone', `${path}.in`);
    this.salt = terrain.salt(`ore ${block} ${radius}`);
    this.radius = radius;
    this.reach = Math.floor(radius * Math.sqrt(LUMPIEST));
    this.steps = stepsWithin(this.reach, LUMPIEST * radius * radius);
    this.levels = [minHeight, maxHeight].map((metres) => metres / terrain.voxelSize);
    const vein = Math.max((4 / 3) * Math.PI * radius * radius * radius, 1);
    let spacing = 1;
    while (spacing < 64 && share * (spacing + 1) * (spacing + 1) * (spacing + 1) <= vein) spacing++;
    this.spacing = spacing;
    this.chance = (share * spacing * spacing * spacing) / vein;
  }

  /** `x`, `y` and `z` are its middle, counted in the volume. */
  private paintVein({ size, cells }: Cells, x: number, y: number, z: number, hash: number): void {
    const { steps, host, code } = this;
    const squared = this.radius * this.radius;
    const width = size[0] | 0;
    const height = size[1] | 0;
    const depth = size[2] | 0;
    for (let step = 0; step < steps.length; step += 3) {
      const i = steps[step];
      const j = steps[step + 1];
      const k = steps[step + 2];
      if ((x + i) >>> 0 >= width || (y + j) >>> 0 >= height || (z + k) >>> 0 >= depth) continue;
      const at = x + i + width * (y + j + height * (z + k));
      if (cells[at] !== host) continue;
      const lump = 0.6 + 0.8 * unitFloat(scramble(hash + i + 32 * j + 1024 * k));
      if (i * i + j * j + k * k <= squared * lump) cells[at] = code;
    }
  }

  /** Paints the veins that reach below the layer `surface`. */
  paint(volume: Cells, surface: number): void {
    const { spacing, levels, reach } = this;
    const box = boxOfCells(volume);
    const min = perAxis((axis) => Math.max(box.min[axis] - reach, axis === 1 ? Math.ceil(levels[0]) : -Infinity));
    const highest = Math.min(surface + reach, levels[1] + 1);
    const max = perAxis((axis) => Math.min(box.max[axis] + reach, axis === 1 ? highest : Infinity));
    eachPlace({ min, max }, [spacing, spacing, spacing], (place) => {
      const hash = hashInteger(hashInteger(hashInteger(this.salt, place[0]), place[1]), place[2]);
      if (unitFloat(scramble(hash)) >= this.chance) return;
      const y = place[1] * spacing + (((hash >>> 10) & 1023) % spacing);
      if (y < levels[0] || y > levels[1]) return;
      const x = place[0] * spacing + ((hash & 1023) % spacing);
      const z = place[2] * spacing + ((hash >>> 20) % spacing);
      this.paintVein(volume, (x - box.min[0]) | 0, (y - box.min[1]) | 0, (z - box.min[2]) | 0, hash);
    });
  }
}
