// A settlement between its plan and its land: what is decided once, and how a node finds its settlements.

import { hypot } from '../../math/scalar.js';
import type { SURFACES } from '../../roads/build/paint.js';
import type { Route } from '../../roads/route.js';
import type { Placement, SettlementPlan } from '../../settlement/plan.js';
import type { Recipe } from '../../settlement/recipe.js';
import type { Asset } from '../../values/asset.js';
import type { Box, Vec2 } from '../../values/box.js';
import { formatId } from '../../values/ids.js';
import type { Positions } from '../../values/samples.js';

/** Ground that is levelled for a building. */
export interface Pad {
  /** Convex. */
  readonly outline: readonly Vec2[];
  readonly height: number;
  /** The most metres by which it raises the ground. */
  readonly fill: number;
}

/** Metres of level ground around a building, at the least. */
const APRON = 1;

/** How far beyond its outline a pad is level: a footprint's triangles have corners up to a cell's diagonal from it. */
export function levelReach([x, z]: Vec2): number {
  return Math.max(hypot(x, z), APRON);
}

/** The ground along a path: its height at each point, and its rise over run eastward and southward from there. */
export interface Climb extends Positions {
  readonly y: Float64Array;
  readonly leanX: Float64Array;
  readonly leanZ: Float64Array;
}

/** Where a path leaves a lane. */
export interface Mouth {
  /** Of the lane. */
  readonly height: number;
  /** Where it crosses the lane's edge, and its heading from there. */
  readonly at: Vec2;
  readonly yaw: number;
  /** Whether the lane keeps that height, as all do but those that are draped. */
  readonly firm: boolean;
  readonly path: string;
}

/** A plan with what building it needs. Plain data. */
export interface Layout {
  /** It starts the ids of all that is in it. */
  readonly id: string;
  readonly plan: SettlementPlan;
  /** Its lanes, but not its paths. */
  readonly routes: readonly Route[];
  /** For each path among the plan's lanes, by id: what is left of it beside the lanes and roads. */
  readonly paths: Readonly<Record<string, readonly Vec2[]>>;
  readonly pads: readonly Pad[];
  readonly mouths: readonly Mouth[];
  readonly climbs: readonly Climb[];
  /** See `Enclosure`. */
  readonly entrances: readonly Vec2[];
  /** The places in the plan of buildings and road tiles that an author's edits took away. They claim and wear nothing. */
  readonly vacant?: readonly number[];
  /** Set if it is one building that an edit put down, whose id is `id`. */
  readonly single?: boolean;
}

/** A settlement that may not be planned yet. */
export interface Settlement {
  /** As its layout's. */
  readonly id: string;
  /** It holds all that the settlement reads and builds. */
  readonly box: Box;
  key(): string;
  layout(): Layout;
}

/** A node's settlements. */
export interface Settlements {
  /** Those whose box touches this one. */
  near(box: Box): readonly Settlement[];
  /** The box of the one that an id belongs to, if any. */
  locate(id: string): Box | undefined;
  /** About how many square metres of a box they cover, without planning any. */
  areaIn(box: Box): number;
  /** A box that holds them all, if they are not endless. */
  readonly extent?: Box;
  recipe(): Recipe<Asset>;
  readonly type: Recipe['type'];
  /** Whether the ground must stay as it is. */
  readonly lockGround: boolean;
  /** Whether the recipe has a model for its lanes and paths, which then get no surface of their own. */
  readonly tiled: boolean;
  /** See `Works`. */
  readonly shownTo?: number;
}

export function layoutsNear(settlements: Settlements, box: Box): Layout[] {
  return settlements.near(box).map(({ layout }) => layout());
}

/** Remembers what is worked out from an object for as long as that is in use. */
export function rememberedFor<Key extends object, Result>(compute: (key: Key) => Result): (key: Key) => Result {
  const known = new WeakMap<Key, Result>();
  return (key) => {
    const result = known.get(key) ?? compute(key);
    known.set(key, result);
    return result;
  };
}

export function perLayout<Result>(compute: (layout: Layout) => Result): (layout: Layout) => Result {
  return rememberedFor(compute);
}

/** Whether a thing stands level, on a pad or a foundation: a building, or the well on the green. */
export function isFounded({ role, slot }: Placement): boolean {
  return role === 'building' || (slot === 'centerpiece' && role === 'prop');
}

export function isVacant({ vacant }: Layout, index: number | undefined): boolean {
  return vacant?.includes(index ?? -1) ?? false;
}

/** What the ids of a slot's things start with. A slot's name is a user's, so it may hold a slash. */
export function prefixOf({ id }: Layout, slot: string): string {
  return `${id}/${slot.replaceAll('%', '%25').replaceAll('/', '%2F')}`;
}

export function idOf(layout: Layout, { slot, place }: Placement): string {
  if (layout.single) return layout.id;
  return formatId({ prefix: prefixOf(layout, slot), parts: Float64Array.from(place) }, 0);
}

/** What lanes, paths and stonework are made of. Colours are `#rrggbb`. */
export interface Look {
  readonly surface: keyof typeof SURFACES;
  readonly color: string;
  readonly stoneColor: string;
}
