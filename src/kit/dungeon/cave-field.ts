// Caves as a field that is negative in rock. It follows the cells, blurred and roughened, but by so little that the line
// between two open cells always keeps 0.3 cells clear, and the middle of a solid one stays solid.

import { AHEAD, type Dungeon, type Spot, WALL } from '../../dungeon/dungeon.js';
import { cellBehind } from '../../dungeon/stairs.js';
import type { Seed } from '../../math/hash.js';
import { Random } from '../../math/random.js';
import { clamp, lerp, smoothstep } from '../../math/scalar.js';
import type { Vec3 } from '../../values/box.js';
import { blotches } from '../weathered.js';
import type { Measures } from './piece.js';

/** The cells, and the stairs that are built into them. */
export type Caves = Pick<Dungeon, 'size' | 'cells'> & { readonly flights: readonly Spot[] };

/** The openness, from 0 in a solid cell to 1 in an open one, at which rock starts, and how far that varies. */
const BRINK = 0.42;
const ROUGHNESS = 0.19;
/** Metres by which the top of the rock varies. */
const CRAGS = 0.4;
/** Metres that a vault rises above the walls in a wide place, and of rock over it. */
const VAULT = 0.9;
const ROOF = 0.9;

/** Places are in metres from the middle of the north-west cell. */
export class CaveField {
  /** No rock is higher. */
  readonly top: number;
  private readonly level: number;
  private readonly bulges: (place: Vec3) => number;
  private readonly crags: (place: Vec3) => number;

  constructor(
    private readonly dungeon: Caves,
    private readonly measures: Measures,
    private readonly roofed: boolean,
    seed: Seed,
  ) {
    const random = new Random(seed, 'rock');
    this.bulges = blotches(random, 1.1 * measures.cell);
    this.crags = blotches(random, 3.5 * measures.cell);
    this.level = measures.height + (roofed ? VAULT + ROOF : 0);
    this.top = this.level + CRAGS;
  }

  /** The field up one line. */
  column(x: number, z: number): (y: number) => number {
    const { cell, height } = this.measures;
    const [columns, rows] = this.dungeon.size;
    const open = this.openness(x / cell, z / cell);
    const crag = clamp(this.crags([x, 0, z]), -1, 1);
    const beyond = Math.max(-x, -z, x - (columns - 1) * cell, z - (rows - 1) * cell) - 0.36 * cell;
    const wells = this.dungeon.flights.map((spot) => this.stairwell(spot, x, z));
    const isNearWall = (open > 0 && (open < 1 || this.roofed)) || beyond > -cell / 2;
    return (y) => {
      // Strata: it varies faster with height.
      const bulge = isNearWall ? clamp(this.bulges([x, 2.2 * y, z]), -1, 1) : 0;
      const sides = cell * (open - BRINK - ROUGHNESS * bulge);
      const vault = this.roofed ? height + VAULT * (smoothstep(0.5, 1, open) - 0.5 + 0.4 * bulge) - y : Infinity;
      const hollow = Math.min(sides, vault, y + 0.03 * (1 + crag));
      const outside = Math.max(y - this.level - CRAGS * crag, beyond + 0.1 * cell * bulge);
      return wells.reduce((most, well) => Math.max(most, well(y)), Math.max(hollow, outside));
    };
  }

  /** Positive in the cell that a flight of stairs fills, and in front of its arch. */
  private stairwell(spot: Spot, x: number, z: number): (y: number) => number {
    const { cell, height } = this.measures;
    const [column, row] = cellBehind(spot);
    const [east, south] = AHEAD[spot.facing / 90];
    const ahead = (x - column * cell) * east + (z - row * cell) * south;
    const aside = Math.abs((x - column * cell) * south - (z - row * cell) * east);
    const within = Math.min(cell / 2 - aside, cell / 2 + ahead) - 0.1;
    return (y) => {
      const porch = Math.min(0.9 * cell - ahead, y);
      return Math.min(within, Math.max(cell / 2 - ahead - 0.1, porch), this.roofed ? height - y : Infinity);
    };
  }

  /** From 0 in the middle of a solid cell to 1 in that of an open one. */
  openness(column: number, row: number): number {
    const { size, cells } = this.dungeon;
    const [west, north] = [Math.floor(column), Math.floor(row)];
    // A gate in the south border stays open beyond it.
    const at = (x: number, z: number): number =>
      x >= 0 && z >= 0 && x < size[0] && cells[x + size[0] * Math.min(z, size[1] - 1)] !== WALL ? 1 : 0;
    const along = (z: number): number => lerp(at(west, z), at(west + 1, z), column - west);
    return lerp(along(north), along(north + 1), row - north);
  }
}
