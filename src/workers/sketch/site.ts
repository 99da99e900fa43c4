// A world's buildings in a Masonry that is kept, so that some can be changed faster than a world loads.

import type { Building, HeightAt, Road } from '../../masonry/building.js';
import { Masonry } from '../../masonry/masonry.js';
import { hypot } from '../../math/scalar.js';
import type { Described } from '../../nodes/masonry/describe.js';
import { type Lot, pointOf } from '../../nodes/masonry/lots.js';
import { type Box, boxesTouch, padBox, type Vec2 } from '../../values/box.js';
import type { MasonryPart } from '../../values/bricks.js';
import { boxOfSamples } from '../../values/samples.js';
import { SketchPace } from './pace.js';

export type NodeLot = Pick<Lot, 'id' | 'building' | 'box'> & { readonly node: string };

/** Metres past a building's outline within which it may change another: steps, eaves and frames. */
const REACH = 12;
/** Stretches of wall that are planned in one frame, and how many of them a house counts as. */
const MOST_PARTS = 64;
const HOUSE_PARTS = 8;

function lengthOf([x = 0, y = 0, z = 0]: readonly number[]): number {
  return hypot(x, y, z);
}

/** A generous box around a building, made without tracing its curve. */
export function boxAround(building: Building): Box {
  if (building.type !== 'wall') {
    const { center: [x, z] = [0, 0], radius = 0, size = [0, 0], outline = [] } = building;
    const farthest = Math.max(radius, lengthOf(size) / 2, ...outline.map(lengthOf));
    return padBox([x, z, x, z], farthest + REACH);
  }
  const points = building.through.map(pointOf);
  const places = points.map(({ at }): Vec2 => [at[0], at[at.length - 1]]);
  let bulge = 0;
  for (const [row, [x, z]] of places.entries()) {
    const [nextX, nextZ] = places[building.closed ? (row + 1) % places.length : Math.min(row + 1, places.length - 1)];
    const { in: before = [], out = [] } = points[row];
    bulge = Math.max(bulge, hypot(nextX - x, nextZ - z) / 3, lengthOf(before), lengthOf(out));
  }
  const [x, z] = [0, 1].map((axis) => Float64Array.from(places, (place) => place[axis]));
  return padBox(boxOfSamples({ x, z }), bulge + REACH);
}

/** Only the buildings near a change are surveyed, and only the parts that it reaches are planned. */
export class SketchSite {
  private readonly masonry: Masonry;
  private readonly outdated: Set<string>;
  private readonly due = new Set<string>();
  private readonly unsurveyed: Set<NodeLot>;
  /** By the id of each building in the masonry. */
  private readonly standing = new Map<string, { node: string; building: Building }>();
  /** The ids of the buildings that have differed from the world's. */
  private readonly changed = new Set<string>();
  private readonly roads = new Map<string, Road>();
  private readonly pace = new SketchPace();

  constructor(lots: readonly NodeLot[], ground: HeightAt) {
    this.masonry = new Masonry({ ground });
    this.outdated = this.masonry.plans.watch();
    this.unsurveyed = new Set(lots);
  }

  /** Replaces the buildings of a node. Those in `kept` stay as the world has them. */
  set(node: string, buildings: readonly Described<Building>[], kept: ReadonlySet<string>): void {
    const wanted = new Map(buildings.map(({ id, building }) => [id, building]));
    const own = [...this.unsurveyed].filter((lot) => lot.node === node);
    const differing = own.filter(({ id, building }) => !isSame(building, wanted.get(id)));
    const asInWorld = new Set(own.filter((lot) => !differing.includes(lot)).map(({ id }) => id));
    const changes = buildings.filter(
      ({ id, building }) => !kept.has(id) && !asInWorld.has(id) && !isSame(building, this.standing.get(id)?.building),
    );
    this.survey([...differing.map(({ box }) => box), ...changes.map(({ building }) => boxAround(building))]);
    for (const { id, building } of changes) {
      this.masonry.set(id, building);
      this.standing.set(id, { node, building });
      this.changed.add(id);
    }
    for (const [id, each] of this.standing)
      if (each.node === node && !wanted.has(id) && !kept.has(id) && this.masonry.delete(id)) this.standing.delete(id);
  }

  /** All that walls may open for. */
  setRoads(roads: ReadonlyMap<string, Road>): void {
    for (const id of this.roads.keys()) if (!roads.has(id) && this.roads.delete(id)) this.masonry.deleteRoad(id);
    for (const [id, road] of roads) {
      if (this.roads.get(id) !== road) this.masonry.setRoad(id, road);
      this.roads.set(id, road);
    }
  }

  get isDone(): boolean {
    return this.due.size + this.outdated.size === 0;
  }

  /** By id, parts that have changed and as many as one frame should plan, and undefined for those that have gone. */
  take(): Map<string, { node: string; part: MasonryPart } | undefined> {
    const { plans } = this.masonry;
    const news = new Map<string, { node: string; part: MasonryPart } | undefined>();
    const isChanging = this.outdated.size > 0;
    this.collect();
    const units = [...this.due].flatMap((id) => plans.unit(id) ?? []);
    const waiting = this.pace.waiting(units, isChanging);
    let work = 0;
    for (const id of this.due) {
      const unit = plans.unit(id);
      if (unit && (work >= MOST_PARTS || waiting.has(id))) continue;
      this.due.delete(id);
      this.pace.noteShown(id, unit);
      const owner = unit && this.standing.get(unit.body.building);
      if (!unit || !owner) news.set(id, undefined);
      // A house is slow to plan, and a neighbour only ever changes which windows it has.
      else if (owner.building.type === 'wall' || this.changed.has(unit.body.building)) {
        news.set(id, { node: owner.node, part: plans.partOf(unit) });
        work += owner.building.type === 'wall' ? 1 : HOUSE_PARTS;
      }
    }
    return news;
  }

  private collect(): void {
    for (const id of this.outdated) this.due.add(id);
    this.outdated.clear();
  }

  /** Brings in the world's buildings that touch the boxes. They are shown already, so that is no news. */
  private survey(boxes: readonly Box[]): void {
    this.collect();
    for (const lot of this.unsurveyed) {
      if (!boxes.some((box) => boxesTouch(box, lot.box))) continue;
      this.masonry.set(lot.id, lot.building);
      this.standing.set(lot.id, lot);
      this.unsurveyed.delete(lot);
    }
    this.outdated.clear();
  }
}

/** Whether two descriptions hold the same, in whatever order their keys come. */
export function isSame(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b) return false;
  const [first, second] = [a, b] as Record<string, unknown>[];
  return Object.keys({ ...first, ...second }).every((key) => isSame(first[key], second[key]));
}
