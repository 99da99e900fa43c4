import type { Parameter } from '../graph/declarations.js';
import type { Evaluation, NodeWork } from '../graph/evaluate.js';
import { revisionsOf } from '../graph/plan.js';
import { formatTarget, replaceReferences } from '../graph/references.js';
import { thingsOfLayer } from '../mesh/described-things.js';
import { planOf } from '../terrain/land-queries.js';
import type { TileOptions } from '../terrain/land-tiles.js';
import { type Box, boxArea, intersectBoxes, type Vec2, type Vec3 } from '../values/box.js';
import type { CellGrid } from '../values/cell-grid.js';
import { checkKeys } from '../values/check-keys.js';
import { checkRay } from '../values/check-ray.js';
import type { Edit } from '../values/edits.js';
import type { Land, Ray, RayHit, Scene } from '../values/land.js';
import { checkLimit } from '../values/limits.js';
import { type Problem, WorldloomError } from '../values/problem.js';
import type { Selector } from '../values/selector.js';
import { listThings, type Thing } from '../values/things.js';
import type { TileSource } from '../values/tile-source.js';
import type { ValueKind, Values } from '../values/value.js';
import { boundsOfVolume, upAt, type Volume } from '../values/volume.js';
import { volumeTilesIn } from '../values/volume-tiles.js';
import type { PlanFeature } from '../values/works.js';
import { editedOutputOf, outputOfWorld, stageOfWorld, tilesOfWorld } from '../workers/jobs.js';
import { WorkerPool } from '../workers/pool.js';
import { thingsIn } from '../workers/volume-jobs.js';
import type { MeasuredWork } from '../workers/work-meter.js';
import { checkBox, checkOption, checkPoint, checkTileSize } from './check-options.js';
import { placeLostEdits } from './edit-origins.js';
import { checkEditCount } from './edits-file.js';
import { findNearestThing, findThing, findThings, type NearestOptions, type SearchArea } from './queries.js';
import { recordEdit } from './record-edits.js';

/** A loaded world. Nothing is generated until it is asked about a place, and then only around that place. */
export class World {
  /** @internal */
  constructor(
    /** @internal */
    readonly evaluation: Evaluation,
    /** @internal */
    readonly plugins: readonly string[],
    /** What was found while reading its document and files. A build adds its own. */
    readonly warnings: readonly Problem[],
  ) {}

  get seed(): string {
    return this.evaluation.plan.seed;
  }

  /** The parameters that its document declares, each with the value in use. Plain data. */
  get params(): readonly Parameter[] {
    return this.evaluation.plan.params;
  }

  /** The revision of each type of node that it uses. With the seed, they are what saved edits were made under. */
  get revisions(): Record<string, number> {
    return revisionsOf(this.evaluation.plan, this.evaluation.options.registry);
  }

  /** Absent if the world is endless. */
  get bounds(): Box | undefined {
    const { evaluation } = this;
    const value = evaluation.value(evaluation.plan.output.node, evaluation.plan.output.port);
    if (value.kind === 'volume') return boundsOfVolume(value) ?? evaluation.bounds;
    return (
      evaluation.bounds ??
      (value.kind === 'asset' || value.kind === 'scene' ? (this.output as Scene).bounds : undefined)
    );
  }

  /** What it builds: a land, a model with whatever stands on it, or a volume. */
  get output(): Land | Scene | Volume {
    return outputOfWorld(this.evaluation);
  }

  /** The output, where it cannot be a volume. @internal */
  get stage(): Land | Scene {
    return stageOfWorld(this.evaluation);
  }

  /** A player's: those of a saved game that it was loaded with, and those that `edit` has made. Plain data. */
  get edits(): readonly Edit[] {
    return this.evaluation.edits;
  }

  /** By node, how many cached results it has computed and reused on this thread. */
  get work(): ReadonlyMap<string, Readonly<NodeWork>> {
    return this.evaluation.work;
  }

  /** As `work`, in the workers of an `interactive` pool, with the time that each node has taken there. */
  workIn(pool: WorkerPool): ReadonlyMap<string, Readonly<MeasuredWork>> {
    checkOption('The pool', pool, pool instanceof WorkerPool, 'a WorkerPool');
    return pool.workOn(this);
  }

  /**
   * The lazy value of any node that the output uses.
   *
   * @example
   * const slopes = world.value('ground.slope', 'field').sample({ x, z });
   */
  value<Kind extends ValueKind>(name: string, kind?: Kind): Values[Kind] {
    const [node, port] = name.split('.');
    const value = this.evaluation.value(node, port);
    if (kind && value.kind !== kind)
      throw new WorldloomError('WRONG_INPUT', `"${name}" gives ${value.kind}, not ${kind}.`, { node });
    return value as Values[Kind];
  }

  /**
   * A node's type, salt and parameters as it is built: with its defaults, and with values in place of parameters, draws
   * and positions from other nodes. Inputs and files are names. Undefined if the output does not use it. Plain data.
   *
   * @example
   * const [x, z] = world.node('hamlet').center;
   */
  node(name: string): Record<string, unknown> | undefined {
    const node = this.evaluation.plan.nodes.find((each) => each.name === name);
    if (!node) return undefined;
    const params = replaceReferences(node.params, (reference) => {
      if (reference.$ === 'input') return formatTarget(reference);
      return reference.$ === 'file' ? reference.path : reference.value;
    });
    return { ...(params as object), type: node.type, salt: node.salt };
  }

  /**
   * The cells of the output, or of any `dungeon` or `wfc` node that it uses. Do not change them.
   *
   * @example
   * const { size, legend, cells } = world.grid();
   */
  grid(name?: string): CellGrid {
    const value = name === undefined ? this.output : this.value(name);
    if ((value.kind === 'land' || value.kind === 'scene') && value.grid) return value.grid();
    const what = name === undefined ? 'This world' : `"${name}"`;
    throw new WorldloomError('WRONG_INPUT', `${what} has no grid. A "dungeon" or a "wfc" node gives one.`);
  }

  /** The height of the finest triangles of the ground; on a model or a volume, the highest, or NaN if there is none. */
  heightAt(x: number, z: number): number {
    const stage = this.output;
    if (stage.kind === 'land') return stage.surface.heightAt(x, z);
    if (stage.kind === 'volume') {
      const [low, high] = [stage.extent.min[1] - stage.cellSize, stage.extent.max[1] + stage.cellSize];
      return this.raycast({ origin: [x, high, z], direction: [0, -1, 0], maxDistance: high - low })?.point[1] ?? NaN;
    }
    return stage.surface.probe({ x: Float64Array.of(x), z: Float64Array.of(z) }).heights[0];
  }

  /** The unit vector that points up at a place: away from a planet's centre, and otherwise +Y. */
  upAt(position: Vec3): Vec3 {
    const { output } = this;
    return upAt(output.kind === 'volume' ? output.globe : undefined, checkPoint('The position', position));
  }

  /**
   * The world after a player's edits, which move nothing else. This one stays as it is, so to undo, go back to it.
   *
   * @example
   * const felled = world.edit({ delete: tree.id });
   * const dug = world.edit({ dig: { center: hit.point, radius: 3 } });
   */
  edit(edits: Edit<string | Thing> | readonly Edit<string | Thing>[]): World {
    const given = [edits].flat();
    checkEditCount(this.edits.length + given.length);
    const recorded: Edit[] = [];
    const edited = (): World => new World(this.evaluation.edited(recorded), this.plugins, this.warnings);
    for (const [index, edit] of given.entries()) recorded.push(recordEdit(edit, index, this, edited));
    return edited();
  }

  /** A warning for each edit that is kept but not applied: all, or those that may lie in a box. */
  lostEdits(box?: Box): Problem[] {
    return placeLostEdits(this.evaluation, editedOutputOf(this.evaluation).lost(box && checkBox('box', box)));
  }

  /** Where a ray first meets the ground of a land or a volume. */
  raycast(ray: Ray): RayHit | undefined {
    const stage = this.output;
    if (stage.kind === 'land') return stage.surface.raycast(ray);
    if (stage.kind === 'volume') return stage.raycast(checkRay(ray));
    throw new WorldloomError(
      'WRONG_INPUT',
      'This world is a model, not a land. Use heightAt, which casts straight down on it.',
    );
  }

  /** The things that nodes placed with their anchors in a box. */
  things(box: Box): Thing[] {
    const { output } = this;
    const within = intersectBoxes(checkBox('box', box), this.bounds ?? box);
    if (!within) return [];
    if (output.kind === 'volume') {
      const cells = boxArea(within) / (output.cellSize * output.cellSize);
      checkLimit('samples', cells, 'columns of cells to list at once', 'Ask for a smaller box, or go through tiles().');
      return volumeTilesIn(output, within, 0).flatMap((tile) => listThings(thingsIn(output.content(tile), within)));
    }
    const { layers, surface } = output;
    const candidates = layers.reduce((sum, layer) => sum + layer.candidates(within), 0);
    checkLimit('instances', candidates, 'places to list at once', 'Ask for a smaller box, or go through tiles().');
    return listThings(layers.flatMap((layer) => thingsOfLayer(layer, within, surface)));
  }

  /**
   * The things in an area that a selector means, with the roads, bridges, waters and brick buildings that reach into
   * it. Around a centre, the nearest come first.
   *
   * @example
   * const doors = world.find({ center: [x, z], radius: 50 }, { role: 'marker', tag: 'door' });
   */
  find(area: SearchArea, selector: Selector = {}): Thing[] {
    return findThings(this, area, selector);
  }

  /** The selected thing nearest to [x, z] or [x, y, z], if one is within reach. */
  nearest(point: Vec2 | Vec3, selector: Selector = {}, options: NearestOptions = {}): Thing | undefined {
    return findNearestThing(this, point, selector, options);
  }

  /** The thing with this id, wherever it is. Only its surroundings are generated. */
  thing(id: string): Thing | undefined {
    return findThing(this, id);
  }

  /**
   * The roads, bridges, rivers, lakes and buildings whose extent touches a box, each whole. Do not change them.
   *
   * @example
   * const roads = world.plan([0, 0, 500, 500]).filter(({ role }) => role === 'road');
   */
  plan(box: Box): PlanFeature[] {
    const stage = this.output;
    const within = intersectBoxes(checkBox('box', box), this.bounds ?? box);
    return within && stage.kind === 'land' ? planOf(stage, within) : [];
  }

  /** The world as tiles, generated on this thread. */
  tiles(options: Pick<TileOptions, 'tileSize'> = {}): TileSource {
    checkKeys(options, 'tileSize');
    return tilesOfWorld(this.evaluation, { tileSize: checkTileSize(options.tileSize), bounds: this.bounds });
  }
}

export function checkWorld(world: World): void {
  const allowed = 'what loadWorld or parseWorld resolves to, as in "await loadWorld(...)"';
  checkOption('The world', world instanceof Promise ? 'a promise' : world, world instanceof World, allowed);
}
