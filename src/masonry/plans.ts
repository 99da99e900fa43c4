// Keeps each part planned, and plans it again only after something near it has changed.

import { type Box, boxesTouch } from '../values/box.js';
import type { MasonryPart } from '../values/bricks.js';
import { WorldloomError } from '../values/problem.js';
import { BoxIndex } from './box-index.js';
import { withScratch } from './bricks/chunk-writer.js';
import type { HeightAt } from './building.js';
import type { Placed } from './openings/place.js';
import { reusing } from './reuse.js';
import type { Survey, Unit } from './survey.js';

/** The parts that have come and gone. */
export interface MasonryChanges {
  /** A changed part is in both lists under one id, and its unchanged chunks are the same objects in both. */
  readonly added: MasonryPart[];
  readonly removed: MasonryPart[];
}

/** Hears of the changes to a `Masonry`, until it is disposed of. */
export interface MasonryFollower {
  /** What has changed since the last call; at first, everything. */
  take(): MasonryChanges;
  dispose(): void;
}

function byId(a: { id: string }, b: { id: string }): number {
  return a.id < b.id ? -1 : 1;
}

function without<Item>(items: Iterable<Item>, others: Iterable<Item>): Item[] {
  const excluded = new Set(others);
  return [...items].filter((item) => !excluded.has(item));
}

export class Plans {
  private readonly units = new Map<string, Unit>();
  private readonly unitIndex = new BoxIndex<Unit>();
  private readonly openingIndex = new BoxIndex<Placed>();
  /** By the id of the part that holds their frames. */
  private readonly framed = new Map<string, Placed[]>();
  private readonly parts = new Map<string, MasonryPart>();
  private readonly stale = new Set<string>();
  /** For each follower, the ids of the parts that may have changed. */
  private readonly unheard = new Set<Set<string>>();

  constructor(private readonly ground: () => HeightAt) {}

  replace(earlier: Survey | undefined, survey: Survey | undefined): void {
    const { gone, come } = survey ?? { gone: earlier?.units() ?? [], come: [] };
    for (const { id, body } of come) {
      const other = this.units.get(id)?.body.building;
      if (other !== undefined && other !== body.building)
        throw new WorldloomError(
          'INVALID_VALUE',
          `"${id}" is already the id of a part of "${other}". Choose another id.`,
        );
    }
    const [were, are] = [[...(earlier?.openings.values() ?? [])], [...(survey?.openings.values() ?? [])]];
    const [closed, opened] = [without(were, are), without(are, were)];
    for (const unit of gone) {
      this.units.delete(unit.id);
      this.unitIndex.delete(unit);
    }
    for (const unit of come) {
      this.units.set(unit.id, unit);
      this.unitIndex.add(unit);
    }
    for (const opening of closed) {
      const { part } = opening.span;
      const rest = without(this.framed.get(part) ?? [], [opening]);
      if (rest.length > 0) this.framed.set(part, rest);
      else this.framed.delete(part);
      this.openingIndex.delete(opening);
    }
    for (const opening of opened) {
      this.framed.set(opening.span.part, [...(this.framed.get(opening.span.part) ?? []), opening]);
      this.openingIndex.add(opening);
    }

    for (const { id, body } of [...gone, ...come]) {
      this.outdate(id);
      for (const near of this.unitIndex.touching(body.bounds))
        if (boxesTouch(near.body.bounds, body.bounds)) this.outdate(near.id);
    }
    for (const opening of [...closed, ...opened]) {
      this.outdate(opening.span.part);
      for (const near of this.unitsIn(opening.bounds)) this.outdate(near.id);
    }
  }

  /** Those that reach into a box, or whose openings do; of all units, or of some. */
  unitsIn(box: Box, among?: readonly Unit[]): Unit[] {
    const framing = new Set(this.openingIndex.touching(box).map(({ span }) => span.part));
    if (among) return among.filter(({ id, bounds }) => boxesTouch(bounds, box) || framing.has(id));
    return [...new Set([...this.unitIndex.touching(box), ...[...framing].map((id) => this.units.get(id) as Unit)])];
  }

  buildingsIn(box: Box): string[] {
    return [...new Set(this.unitsIn(box).map(({ body }) => body.building))];
  }

  partOf(unit: Unit): MasonryPart {
    const { id, bounds, body } = unit;
    const known = this.parts.get(id);
    if (known && !this.stale.has(id)) return known;
    const neighbours = this.unitIndex
      .touching(body.bounds)
      .filter((other) => boxesTouch(other.body.bounds, body.bounds));
    const reaching = this.openingIndex.touching(bounds);
    const own = this.framed.get(id) ?? [];
    const openings = [
      ...new Set([...reaching, ...own.flatMap((opening) => this.openingIndex.touching(opening.bounds))]),
    ];
    const near = {
      bodies: neighbours.sort(byId).map((other) => other.body),
      openings: openings.sort(byId),
      ground: this.ground(),
    };
    const part = reusing(
      known,
      withScratch(() => unit.plan(near)),
    );
    this.parts.set(id, part);
    this.stale.delete(id);
    return part;
  }

  follow(): MasonryFollower {
    const unheard = new Set(this.units.keys());
    const heard = new Map<string, MasonryPart>();
    this.unheard.add(unheard);
    const take = (): MasonryChanges => {
      // All are planned first, so that an error loses no news.
      const news = [...unheard].map((id) => {
        const unit = this.units.get(id);
        return { id, old: heard.get(id), part: unit && this.partOf(unit) };
      });
      unheard.clear();
      const changes: MasonryChanges = { added: [], removed: [] };
      for (const { id, old, part } of news.filter((each) => each.old !== each.part)) {
        if (old) changes.removed.push(old);
        if (part) changes.added.push(part);
        if (part) heard.set(id, part);
        else heard.delete(id);
      }
      return changes;
    };
    return { take, dispose: () => void this.unheard.delete(unheard) };
  }

  /** A set that gains the id of each part that may have changed from now on. Nothing is planned for it. */
  watch(): Set<string> {
    const unheard = new Set<string>();
    this.unheard.add(unheard);
    return unheard;
  }

  unit(id: string): Unit | undefined {
    return this.units.get(id);
  }

  private outdate(id: string): void {
    if (this.units.has(id)) this.stale.add(id);
    else {
      this.stale.delete(id);
      this.parts.delete(id);
    }
    for (const unheard of this.unheard) unheard.add(id);
  }
}
