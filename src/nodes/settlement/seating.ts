// Where each thing of a plan ends up on a ground.

import { encloses } from '../../path/nearest.js';
import type { Marker, Placement } from '../../settlement/plan.js';
import type { Asset } from '../../values/asset.js';
import type { Vec2 } from '../../values/box.js';
import { cellOf, cellsOf } from '../../values/cells.js';
import type { Ground } from '../../values/land.js';
import { boxOfSamples, type Positions } from '../../values/samples.js';
import { lazy } from '../../values/value.js';
import { scaled } from '../../values/vectors.js';
import { onItsFeet } from './bases.js';
import { setFence } from './fences.js';
import { floorOf } from './foundations.js';
import { coverOf, positionsOf } from './outlines.js';
import { isFounded, type Layout } from './settlement.js';
import { standBuilding, standOn, standThing } from './standing.js';
import { layTile, topOf } from './tiles.js';

/** Metres along the side of a square in which dirt tiles are looked up. */
const SQUARE = 4;
/** The top of a tile that leans reaches past its place in the plan, by at most this factor. */
const LEANING = 1.2;

function append<Item>(lists: Map<string, Item[]>, key: string, item: Item): void {
  const list = lists.get(key) ?? [];
  list.push(item);
  lists.set(key, list);
}

export class Seating {
  private readonly laid = new Map<Placement, Float64Array>();
  private readonly dirt = lazy(() => this.indexDirt());
  private readonly joints = lazy(() => this.indexJoints());

  constructor(
    private readonly layout: Layout,
    private readonly models: readonly Asset[],
    readonly ground: Ground,
  ) {}

  /** Callers change nothing. */
  transformOf(thing: Placement): Float64Array {
    const { ground } = this;
    const model = this.models[thing.model];
    if (isFounded(thing)) return standBuilding(thing, model, ground);
    if (thing.ends) return setFence(thing, onItsFeet(model), ground, (end) => this.beyond(thing, end));
    if (thing.role === 'road') return layTile(thing, model, ground);
    if (thing.slot === 'dirt') return this.tile(thing);
    const tiles = this.tilesAt(thing.at);
    const standing = model.rigid ? onItsFeet(model) : model;
    if (tiles.length === 0) return standThing(thing, standing, ground);
    return standOn({ ...thing, lift: this.liftOf(thing) }, standing, ground, (place) => this.supportAt(place));
  }

  /** What its entry lifts it by. A planner adds the thickness of the dirt, but that is measured here where it lies. */
  liftOf(thing: Placement): number {
    if (thing.slot === 'dirt' || thing.role === 'road') return thing.lift;
    const thicknesses = this.tilesAt(thing.at).map(
      ({ lift, model, scale }) => lift + this.models[model].extent.max[1] * scale[1],
    );
    return thicknesses.length > 0 ? Math.max(thing.lift - Math.max(...thicknesses), 0) : thing.lift;
  }

  /** A door is at its building's floor. */
  heightOf({ at, parent }: Marker): number {
    const building = parent === undefined ? undefined : this.layout.plan.placements[parent];
    return building ? floorOf(building, this.models[building.model], this.ground) : this.ground.heightAt(...at);
  }

  private tile(tile: Placement): Float64Array {
    const transform = this.laid.get(tile) ?? layTile(tile, this.models[tile.model], this.ground);
    this.laid.set(tile, transform);
    return transform;
  }

  private tilesAt([x, z]: Vec2): readonly Placement[] {
    const near = this.dirt().get(`${cellOf(x, SQUARE)} ${cellOf(z, SQUARE)}`) ?? [];
    return near.filter(({ cover }) => encloses(cover.x, cover.z, x, z)).map(({ tile }) => tile);
  }

  private supportAt(place: Vec2): number {
    const heights = this.tilesAt(place).map((tile) => topOf(this.models[tile.model], this.tile(tile), place));
    return Math.max(this.ground.heightAt(...place), ...heights.filter(Number.isFinite));
  }

  private beyond(piece: Placement, end: Vec2): Vec2 | undefined {
    const next = this.joints()
      .get(`${end}`)
      ?.find((other) => other !== piece);
    return next?.ends?.find((other) => `${other}` !== `${end}`);
  }

  private indexDirt(): Map<string, { tile: Placement; cover: Positions }[]> {
    const squares = new Map<string, { tile: Placement; cover: Positions }[]>();
    for (const tile of this.layout.plan.placements.filter(({ slot }) => slot === 'dirt')) {
      const scale = scaled(tile.scale, LEANING);
      const cover = positionsOf(coverOf({ ...tile, scale }, this.models[tile.model]));
      for (const [x, z] of cellsOf(boxOfSamples(cover), SQUARE))
        append(squares, `${x / SQUARE} ${z / SQUARE}`, { tile, cover });
    }
    return squares;
  }

  private indexJoints(): Map<string, Placement[]> {
    const joints = new Map<string, Placement[]>();
    for (const piece of this.layout.plan.placements)
      for (const end of piece.ends ?? []) append(joints, `${end}`, piece);
    return joints;
  }
}

const seatings = /* @__PURE__ */ new WeakMap<Layout, Seating>();

/** The last one is remembered: a land has one final ground. */
export function seatingOf(layout: Layout, models: readonly Asset[], ground: Ground): Seating {
  const known = seatings.get(layout);
  const seating = known?.ground === ground ? known : new Seating(layout, models, ground);
  seatings.set(layout, seating);
  return seating;
}
