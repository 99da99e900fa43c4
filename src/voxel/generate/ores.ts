import { hashInteger, scramble, unitFloat } from '../../math/hash.js';
import { perAxis } from '../../values/vectors.js';
import type { BlockList } from '../block-list.js';
import { boxOfCells, type Cells, eachPlace } from '../cells.js';
import type { OreKind } from '../options.js';
import type { Terrain } from './terrain.js';

/** Lumpy veins, one in each cube of a lattice that is as fine as the ore is common. */
export class Ore {
  private readonly code: number;
  private readonly host: number;
  private readonly salt: number;
  private readonly radius: number;
  private readonly spacing: number;
  private readonly chance: number;
  private readonly levels: readonly number[];

  constructor(terrain: Terrain, blocks: BlockList, kind: OreKind, path: string) {
    const { block, share = 0.01, radius = 1.5, minHeight = -Infinity, maxHeight = Infinity } = kind;
    this.code = blocks.codeOf(block, `${path}.block`);
    this.host = blocks.codeOf(kind.in ?? 'stone', `${path}.in`);
    this.salt = terrain.salt(`ore ${block} ${radius}`);
    this.radius = radius;
    this.levels = [minHeight, maxHeight].map((metres) => metres / terrain.voxelSize);
    const vein = Math.max((4 / 3) * Math.PI * radius * radius * radius, 1);
    let spacing = 1;
    while (spacing < 64 && share * (spacing + 1) * (spacing + 1) * (spacing + 1) <= vein) spacing++;
    this.spacing = spacing;
    this.chance = (share * spacing * spacing * spacing) / vein;
  }

  /** `x`, `y` and `z` are its middle, counted in the volume. */
  private paintVein({ size, cells }: Cells, x: number, y: number, z: number, hash: number, reach: number): void {
    const squared = this.radius * this.radius;
    for (let k = Math.max(z - reach, 0); k <= Math.min(z + reach, size[2] - 1); k++) {
      for (let j = Math.max(y - reach, 0); j <= Math.min(y + reach, size[1] - 1); j++) {
        for (let i = Math.max(x - reach, 0); i <= Math.min(x + reach, size[0] - 1); i++) {
          const at = i + size[0] * (j + size[1] * k);
          if (cells[at] !== this.host) continue;
          const lump = 0.6 + 0.8 * unitFloat(scramble(hash + (i - x) + 32 * (j - y) + 1024 * (k - z)));
          if ((i - x) * (i - x) + (j - y) * (j - y) + (k - z) * (k - z) <= squared * lump) cells[at] = this.code;
        }
      }
    }
  }

  /** Paints the veins that reach below the layer `surface`. */
  paint(volume: Cells, surface: number): void {
    const { spacing, levels } = this;
    const reach = Math.floor(this.radius * Math.sqrt(1.4));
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
      this.paintVein(volume, (x - box.min[0]) | 0, (y - box.min[1]) | 0, (z - box.min[2]) | 0, hash, reach);
    });
  }
}
