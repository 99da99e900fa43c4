// The world as it is generated: a pure function from a place to a block, computed a box at a time.

import type { Vec2 } from '../../values/box.js';
import { rangeOf } from '../../values/samples.js';
import { lazy } from '../../values/value.js';
import { perAxis } from '../../values/vectors.js';
import { BlockList } from '../block-list.js';
import { boxOfCells, type CellBox, type Cells, contains, createCells, fillCells, overlap } from '../cells.js';
import { checkOptions } from '../check-options.js';
import { defaultRules } from '../look/default-rules.js';
import type { BlockWorldOptions } from '../options.js';
import { type Palette, paletteOf } from '../palette.js';
import { CAVE_STEP, type CaveLimits, Caves } from './caves.js';
import { Chooser, Layers, layGround, type Strata } from './layers.js';
import { Ore } from './ores.js';
import { paintStructure, type Structure, Structures, shaftOf } from './stamps.js';
import { type Columns, Terrain } from './terrain.js';
import { Forest, paintLeaves, type Tree, trunkOf } from './trees.js';
import { blocksUnder, type Footprint, Zoom } from './zoom.js';

/** From this scale on, woods are a canopy and not single trees. */
const CANOPY_SCALE = 8;
/** Cells under the lowest ground of a plot that a neighbour of another scale may lay bare. */
export const SEAM_DEPTH = 4;
/** A bounded world's bottom lies this far under its caves, and on a multiple of it. */
const BOTTOM_STEP = 8;
const RELIEF_SAMPLES = 96;

/** All that is decided column by column for a footprint. Heights are in its own cells. */
export interface Plot extends Footprint {
  readonly tops: Int32Array;
  readonly strata: readonly Strata[];
  readonly caves: CaveLimits | undefined;
  readonly structures: readonly Structure[];
  readonly trees: readonly Tree[];
  /** The code of the plant on each column, or 0. */
  readonly plants: Uint8Array | undefined;
}

export class Generator {
  readonly terrain: Terrain;
  readonly blocks: BlockList;
  readonly palette: Palette;
  readonly forest: Forest;
  readonly structures: Structures;
  readonly caves: Caves | undefined;
  /** Blocks from a column within which fields and placed things may have a say in it. */
  readonly reach: number;
  private readonly layers: Layers;
  private readonly ores: Ore[];
  private readonly plants: Chooser;
  private readonly plantCodes: number[];
  private readonly water: number;
  private readonly bounds: readonly number[] | undefined;

  constructor(options: BlockWorldOptions) {
    checkOptions(options);
    const rules = defaultRules(options);
    const { layers = rules.layers, ores = rules.ores, trees = rules.trees, plants = rules.plants } = options;
    const { caves = true, stamps = [], treeSpacing = 6, seaBlock = 'water' } = options;
    const terrain = new Terrain(options);
    const blocks = new BlockList(options.blocks ?? []);
    this.terrain = terrain;
    this.blocks = blocks;
    this.layers = new Layers(terrain, blocks, layers);
    this.caves = caves ? new Caves(terrain, caves === true ? {} : caves) : undefined;
    this.ores = ores.map((ore, index) => new Ore(terrain, blocks, ore, `ores[${index}]`));
    this.forest = new Forest(terrain, blocks, trees, treeSpacing);
    const kinds = plants.map((rule, index) => ({ rule, path: `plants[${index}]`, purpose: `plant ${rule.block}` }));
    this.plants = new Chooser(terrain, blocks, kinds);
    this.plantCodes = kinds.map(({ rule, path }) => blocks.codeOf(rule.block, `${path}.block`));
    this.water = blocks.codeOf(seaBlock, 'seaBlock');
    this.structures = new Structures(terrain, this.layers, blocks, stamps);
    this.palette = paletteOf(blocks.types);
    this.reach = 2 * this.forest.reach + 2 * this.structures.width + CAVE_STEP + 3;
    this.bounds = options.bounds?.map((metres) => Math.round(metres / terrain.voxelSize));
  }

  /** About the lowest and the highest ground of a bounded world. */
  readonly relief = lazy((): Vec2 | undefined => {
    if (!this.bounds) return undefined;
    const [minX, minZ, maxX, maxZ] = this.bounds;
    const along = (from: number, to: number, index: number): number =>
      Math.floor(from + ((to - 1 - from) * index) / (RELIEF_SAMPLES - 1));
    const places = Array.from({ length: RELIEF_SAMPLES * RELIEF_SAMPLES }, (_, at) => ({
      x: along(minX, maxX, at % RELIEF_SAMPLES),
      z: along(minZ, maxZ, Math.floor(at / RELIEF_SAMPLES)),
    }));
    return rangeOf(this.terrain.surveyAt(places).top);
  });

  /** There is only air outside. This settles the bottom of a bounded world, so it comes before any plan. */
  readonly limits = lazy((): CellBox => {
    const { terrain } = this;
    const [minX, minZ, maxX, maxZ] = this.bounds ?? [-Infinity, -Infinity, Infinity, Infinity];
    const relief = this.relief();
    if (relief && terrain.bottom === -Infinity)
      terrain.bottom = BOTTOM_STEP * Math.floor((relief[0] - (this.caves?.depth ?? 0)) / BOTTOM_STEP - 1);
    return { min: [minX, terrain.bottom, minZ], max: [maxX, terrain.ceiling, maxZ] };
  });

  zoom(scale: number): Zoom {
    return new Zoom(scale, Number.isFinite(this.terrain.sea) ? this.terrain.sea : 0);
  }

  private planCanopy({ zoom }: Footprint, columns: Columns, tops: Int32Array, strata: Strata[]): void {
    const known = new Map<Strata, Map<unknown, Strata>>();
    for (const [column, crown] of this.forest.canopy(columns, strata).entries()) {
      if (!crown) continue;
      const rise = Math.round(crown.height / zoom.scale);
      const under = strata[column];
      const own = known.get(under) ?? new Map<unknown, Strata>();
      if (!own.has(crown)) own.set(crown, Uint8Array.of(...Array(Math.max(rise, 1)).fill(crown.leaves), ...under));
      known.set(under, own);
      tops[column] += rise;
      strata[column] = own.get(crown) as Strata;
    }
  }

  /** Caves and plants keep out from under what is built or planted. */
  private keepClear({ x, z, width, depth, tops, caves, plants }: Plot, box: CellBox): void {
    for (let row = Math.max(box.min[2] - z, 0); row < Math.min(box.max[2] - z, depth); row++) {
      for (let across = Math.max(box.min[0] - x, 0); across < Math.min(box.max[0] - x, width); across++) {
        const column = across + row * width;
        if (caves) caves.ceilings[column] = Math.min(caves.ceilings[column], tops[column] - 2);
        if (plants) plants[column] = 0;
      }
    }
  }

  plan(footprint: Footprint): Plot {
    const { x, z, width, depth, zoom } = footprint;
    const { forest, layers, terrain } = this;
    const limits = this.limits();
    const box = blocksUnder(footprint);
    const columns = terrain.survey(footprint);
    const strata = layers.strataOf(columns);
    const structures = this.structures.near(shaftOf(box, 2 * forest.reach), zoom.scale, limits);
    const single = zoom.scale < CANOPY_SCALE;
    const planted = single ? forest.plantedNear(box) : [];
    const taken = [...structures.map(boxOfCells), ...planted.map((tree) => tree.box)];
    const wild = (single ? forest.wildNear(box, layers, this.caves) : []).filter(
      (tree) => contains(limits, tree.box) && taken.every((other) => !overlap(other, tree.box)),
    );
    const trees = [...planted, ...wild];
    // Written out in full, so that every plot has one layout for the engine.
    const plotOf = (tops: Int32Array, caves?: CaveLimits, plants?: Uint8Array): Plot => ({
      x,
      z,
      width,
      depth,
      zoom,
      tops,
      strata,
      caves,
      structures,
      trees,
      plants,
    });
    if (zoom.scale > 1) {
      // What is under the sea stays under it.
      const tops = columns.top.map((top) => Math.min(zoom.cellFrom(1, top), top < terrain.sea ? -1 : Infinity));
      if (!single) this.planCanopy(footprint, columns, tops, strata);
      return plotOf(tops);
    }
    const chosen = this.plants.choose(columns, strata);
    const plants = new Uint8Array(chosen.length);
    for (let at = 0; at < chosen.length; at++) if (chosen[at] >= 0) plants[at] = this.plantCodes[chosen[at]];
    const plot = plotOf(columns.top, this.caves?.limits(columns), plants);
    for (const one of structures) if (one.foundation !== undefined) this.keepClear(plot, boxOfCells(one));
    for (const tree of planted) this.keepClear(plot, trunkOf(zoom, tree));
    return plot;
  }

  /** Ranges of layers outside which a plot has no faces. They may overlap. */
  spans(plot: Plot): Vec2[] {
    const { zoom, tops, caves, trees, structures } = plot;
    const [lowest, highest] = rangeOf(tops);
    const bottom = zoom.cellFrom(1, this.terrain.bottom);
    const low =
      bottom > -Infinity ? bottom : Math.min(lowest - SEAM_DEPTH, caves ? rangeOf(caves.floors)[0] - 1 : Infinity);
    const crowns = trees.reduce((top, { box }) => Math.max(top, box.max[1]), this.terrain.sea);
    const ground: Vec2 = [low, Math.max(highest + 1, zoom.cellFrom(1, crowns))];
    const built = structures
      .filter((one) => overlap(boxOfCells(one), blocksUnder(plot)))
      .map((one): Vec2 => {
        const { min, max } = zoom.cellsOf(boxOfCells(one));
        return [one.foundation === undefined ? min[1] - 1 : lowest, max[1] + 1];
      });
    return [ground, ...built];
  }

  /** A plant stands on its column's own surface, unless a cave or a structure has taken that. */
  private plant({ origin, size, cells }: Cells, { tops, strata }: Plot, plants: Uint8Array): void {
    const [width, height] = size;
    for (let column = 0; column < plants.length; column++) {
      if (plants[column] === 0) continue;
      const y = tops[column] - origin[1];
      if (y < 1 || y >= height) continue;
      const across = column % width;
      const at = across + y * width + (column - across) * height;
      if (cells[at - width] === strata[column][0]) cells[at] ||= plants[column];
    }
  }

  /** Empties what lies outside the world. */
  clip(volume: Cells, zoom: Zoom): void {
    const { min, max } = zoom.cellsOf(this.limits());
    const own = boxOfCells(volume);
    if (contains({ min, max }, own)) return;
    for (let axis = 0; axis < 3; axis++) {
      fillCells(volume, { min: own.min, max: perAxis((other) => (other === axis ? min : own.max)[other]) }, 0);
      fillCells(volume, { min: perAxis((other) => (other === axis ? max : own.min)[other]), max: own.max }, 0);
    }
  }

  private paint(plot: Plot, y: number, height: number): Cells {
    const { zoom, tops } = plot;
    const volume = createCells([plot.x, y, plot.z], [plot.width, height, plot.depth]);
    layGround(volume, tops, plot.strata, zoom.cellFrom(1, this.terrain.sea), this.water);
    const [, surface] = rangeOf(tops);
    if (zoom.scale === 1) for (const ore of this.ores) ore.paint(volume, surface);
    if (plot.caves) this.caves?.carve(volume, plot.caves);
    const [min, max] = [zoom.start(1, y), zoom.start(1, y + height)];
    const trees = plot.trees.filter(({ box }) => box.min[1] < max && box.max[1] > min);
    for (const tree of trees) paintLeaves(volume, zoom, tree);
    // From afar a trunk is as wide as a crown, so it takes the colour of the leaves.
    for (const tree of trees) fillCells(volume, trunkOf(zoom, tree), tree.species[zoom.scale > 1 ? 'leaves' : 'trunk']);
    for (const structure of plot.structures) paintStructure(volume, plot, tops, structure);
    if (plot.plants) this.plant(volume, plot, plot.plants);
    return volume;
  }

  /** Some layers of a plot. */
  fill(plot: Plot, y: number, height: number): Cells {
    const { x, z, width, depth } = plot;
    // One more layer holds what the lowest plants stand on, and is then squeezed out.
    const { cells } = this.paint(plot, y - 1, height + 1);
    const slab = width * height;
    for (let row = 0; row < depth; row++)
      cells.copyWithin(row * slab, row * (slab + width) + width, (row + 1) * (slab + width));
    return { origin: [x, y, z], size: [width, height, depth], cells: cells.subarray(0, depth * slab) };
  }
}
