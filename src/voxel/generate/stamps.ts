// Structures: where each stands, and its blocks.

import { hashInteger } from '../../math/hash.js';
import type { Vec3 } from '../../values/box.js';
import { rangeOf } from '../../values/samples.js';
import { lazy } from '../../values/value.js';
import type { BlockList } from '../block-list.js';
import {
  boxOfCells,
  type CellBox,
  type Cells,
  contains,
  createCells,
  eachPlace,
  fillCells,
  indexIn,
  overlap,
} from '../cells.js';
import type { Stamp } from '../options.js';
import { Recent } from '../recent.js';
import { Chooser, type Layers } from './layers.js';
import type { Terrain } from './terrain.js';
import { type Footprint, Zoom } from './zoom.js';

interface Design {
  readonly rule: Stamp;
  readonly foundation: number;
  /** By quarter turns, made when first needed. */
  readonly turned: Cells[];
}

interface Scattered extends Design {
  readonly spacing: number;
  readonly salt: number;
  readonly chooser: Chooser;
  readonly sites: Recent<Structure | undefined>;
}

/** In the world's own blocks. */
export interface Structure extends Cells {
  readonly carve: boolean;
  /** The code of its foundation, if it stands on the ground. */
  readonly foundation: number | undefined;
}

/** A quarter turn anticlockwise, seen from above: +z goes to +x. */
function turnOnce(from: Cells): Cells {
  const [width, height, depth] = from.size;
  const to = createCells([0, 0, 0], [depth, height, width]);
  for (let z = 0, at = 0; z < depth; z++)
    for (let y = 0; y < height; y++)
      for (let x = 0; x < width; x++) to.cells[z + depth * (y + height * (width - 1 - x))] = from.cells[at++];
  return to;
}

function turnedBy({ turned }: Design, degrees: number): Cells {
  const quarters = (degrees / 90) & 3;
  while (turned.length <= quarters) turned.push(turnOnce(turned[turned.length - 1]));
  return turned[quarters];
}

/** A box at every height, with a margin round it. */
export function shaftOf({ min, max }: CellBox, margin = 0): CellBox {
  return { min: [min[0] - margin, -Infinity, min[2] - margin], max: [max[0] + margin, Infinity, max[2] + margin] };
}

export class Structures {
  private readonly placed: { shaft: CellBox; structure: () => Structure }[] = [];
  private readonly scattered: Scattered[] = [];
  /** The most blocks across one that is scattered, and the most layers of any. */
  readonly width: number = 0;
  readonly height: number = 0;
  /** The highest layer at which one was put. */
  highest = -Infinity;
  /** The most blocks across one that was given a place. */
  placedWidth = 0;

  constructor(
    private readonly terrain: Terrain,
    private readonly layers: Layers,
    blocks: BlockList,
    stamps: readonly Stamp[],
  ) {
    const shapes = new Map<unknown, Cells[]>();
    for (const [index, rule] of stamps.entries()) {
      const { volume, spacing } = rule;
      const path = `stamps[${index}]`;
      const turned = shapes.get(volume) ?? [{ origin: [0, 0, 0], size: volume.size, cells: blocks.translate(volume) }];
      shapes.set(volume, turned);
      const design = { rule, turned, foundation: blocks.codeOf(rule.foundation ?? 'stone', `${path}.foundation`) };
      this.height = Math.max(this.height, volume.size[1]);
      if (spacing === undefined) {
        this.place(design, rule.at as readonly number[]);
        continue;
      }
      const purpose = `stamp ${spacing} ${volume.size}`;
      const chooser = new Chooser(terrain, blocks, [{ rule, path, purpose }]);
      this.scattered.push({ ...design, spacing, chooser, salt: terrain.salt(purpose), sites: new Recent(1024) });
      this.width = Math.max(this.width, volume.size[0], volume.size[2]);
    }
  }

  private groundUnder(x: number, z: number, [width, , depth]: Vec3): [low: number, high: number] {
    return rangeOf(this.terrain.survey({ x, z, width, depth, zoom: new Zoom(1, 0) }).top);
  }

  private place(design: Design, at: readonly number[]): void {
    const { size, cells } = turnedBy(design, design.rule.yaw ?? 0);
    const [x, z] = [at[0] - (size[0] >> 1), at[at.length - 1] - (size[2] >> 1)];
    const standing = at.length === 2;
    this.placedWidth = Math.max(this.placedWidth, size[0], size[2]);
    if (!standing) this.highest = Math.max(this.highest, at[1]);
    const structure = lazy((): Structure => {
      const y = standing ? Math.max(this.groundUnder(x, z, size)[1], this.terrain.sea) : at[1];
      const foundation = standing ? design.foundation : undefined;
      return { origin: [x, y, z], size, cells, carve: design.rule.carve ?? false, foundation };
    });
    this.placed.push({ shaft: shaftOf(boxOfCells({ origin: [x, 0, z], size })), structure });
  }

  /** The one in a cell of its lattice, which it never leaves, if the ground there suits it. */
  private siteIn(design: Scattered, cell: Vec3): Structure | undefined {
    const { rule, spacing, foundation } = design;
    const hash = hashInteger(hashInteger(design.salt, cell[0]), cell[2]);
    const { size, cells } = turnedBy(design, rule.yaw ?? 90 * (hash & 3));
    const [x, z] = [0, 2].map(
      (axis) => cell[axis] * spacing + ((hashInteger(hash, axis) >>> 0) % (spacing - size[axis])),
    );
    const middle = this.terrain.surveyAt([{ x: x + (size[0] >> 1), z: z + (size[2] >> 1) }]);
    if (design.chooser.choose(middle, this.layers.strataOf(middle))[0] < 0) return undefined;
    const [low, high] = this.groundUnder(x, z, size);
    if (low < this.terrain.sea || high - low > (rule.maxRelief ?? 2)) return undefined;
    return { origin: [x, high, z], size, cells, carve: rule.carve ?? false, foundation };
  }

  private sitesOf(design: Scattered, { min, max }: CellBox): Structure[] {
    const found: Structure[] = [];
    const { spacing } = design;
    eachPlace({ min: [min[0], 0, min[2]], max: [max[0], 1, max[2]] }, [spacing, 1, spacing], (cell) => {
      const site = design.sites.get(cell.join(), () => this.siteIn(design, cell));
      if (site && overlap(boxOfCells(site), shaftOf({ min, max }))) found.push(site);
    });
    return found;
  }

  /** Those over or under a box. A scattered one gives way to those that were placed, and to earlier kinds. */
  near(box: CellBox, scale: number, limits: CellBox): Structure[] {
    const placedIn = (shaft: CellBox): typeof this.placed => this.placed.filter((one) => overlap(one.shaft, shaft));
    const scattered = this.scattered.flatMap((design, index) =>
      // One that is smaller than a cell is not worth looking for.
      (scale > Math.max(...design.rule.volume.size) ? [] : this.sitesOf(design, box)).filter((site) => {
        const shaft = shaftOf(boxOfCells(site), 1);
        const earlier = this.scattered.slice(0, index);
        if (!contains(limits, boxOfCells(site))) return false;
        return placedIn(shaft).length === 0 && earlier.every((other) => this.sitesOf(other, shaft).length === 0);
      }),
    );
    return [...scattered, ...placedIn(shaftOf(box)).map(({ structure }) => structure())];
  }
}

/** `tops` are those of the footprint's columns, in its own cells. */
export function paintStructure(volume: Cells, { zoom }: Footprint, tops: Int32Array, structure: Structure): void {
  const { min, max } = zoom.cellsOf(boxOfCells(structure));
  const own = boxOfCells(volume);
  const shared = overlap(own, shaftOf({ min, max }));
  if (!shared) return;
  for (let z = shared.min[2]; z < shared.max[2]; z++) {
    for (let x = shared.min[0]; x < shared.max[0]; x++) {
      const foot = indexIn(structure, zoom.shown(0, x), structure.origin[1], zoom.shown(2, z));
      if (structure.foundation !== undefined && structure.cells[foot] !== 0) {
        const top = tops[x - own.min[0] + (z - own.min[2]) * volume.size[0]];
        fillCells(volume, { min: [x, top, z], max: [x + 1, min[1], z + 1] }, structure.foundation);
      }
      for (let y = Math.max(min[1], own.min[1]); y < Math.min(max[1], own.max[1]); y++) {
        const code = structure.cells[foot + (zoom.shown(1, y) - structure.origin[1]) * structure.size[0]];
        if (code !== 0 || structure.carve) volume.cells[indexIn(volume, x, y, z)] = code;
      }
    }
  }
}
