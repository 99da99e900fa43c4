// What a planner is told, and what it decides. A plan is seen from above: heights come from the land that it is built on.

import type { Seed } from '../math/hash.js';
import type { Box, Vec2, Vec3 } from '../values/box.js';
import type { Problem } from '../values/problem.js';
import type { Positions } from '../values/samples.js';
import type { PlanFeature } from '../values/works.js';
import type { Recipe, SettlementType } from './recipe.js';

/** The land as it is before the settlement. Every answer is in batches. */
export interface Site {
  heights(positions: Positions): Float64Array;
  /** The height of the water, or -Infinity. Default: none. */
  waterLevels?(positions: Positions): Float64Array;
  /** Metres, up to `maxDistance`, to the walls, buildings and settlements that are there. Default: none are. */
  clearances?(positions: Positions, maxDistance: number): Float64Array;
  /** The centre lines of the roads that are there, with their widths. */
  readonly roads?: readonly Pick<PlanFeature, 'id' | 'points' | 'widths'>[];
  /** Whether lanes will lie on the ground as it is, with no cuts or fills. Default: false. */
  readonly locked?: boolean;
  /** Nothing may lie outside it. */
  readonly bounds?: Box;
}

/** What every planner of a settlement takes. */
export interface SettlementOptions {
  readonly seed?: Seed;
  readonly center: Vec2;
  /** Its full width. */
  readonly size: number;
  /** In place of the irregular one that the seed gives. */
  readonly boundary?: readonly Vec2[];
  readonly recipe: Recipe;
  /** Default: level and dry. */
  readonly site?: Site;
}

/** A lane or a path of a settlement, by its centre line. */
export interface Lane {
  /** Stable, and its own within the plan. */
  readonly id: string;
  /** A `path` leads to a door or between graves, is too narrow to shape the ground, and never crosses water. */
  readonly kind: 'main' | 'lane' | 'path';
  /** From the gate, lane, road or square that it leaves. They are smooth, and 2 m apart at most. */
  readonly points: readonly Vec2[];
  readonly width: number;
  /** The lane, or the earlier road, on whose centre line it starts. */
  readonly parent?: string;
  /** The lane, or the earlier road, on whose centre line it ends, if it is a loop. It comes after that too. */
  readonly joins?: string;
  /** The rise over run that it needs, where the ground allows no gentler lane. Default 0.15. */
  readonly maxGrade?: number;
}

/** One model of a settlement, as seen from above. */
export interface Placement {
  /** A building slot's id, that with `_local_props`, `fence`, `gate`, `road`, `centerpiece` or a density slot's id. */
  readonly slot: string;
  /** Three integers that are its own within the slot, and tell a place and never a position in a list. */
  readonly place: Vec3;
  readonly role: 'building' | 'fence' | 'plant' | 'prop' | 'road';
  /** Its place in the recipe's `models`. */
  readonly model: number;
  /** Of the model's origin. */
  readonly at: Vec2;
  /** Degrees about Y, of the model as it is, so the entry's own `yaw` is in it. */
  readonly yaw: number;
  readonly scale: Vec3;
  readonly lift: number;
  /** For a building whose height was given by hand: that height. */
  readonly floor?: number;
  /** The place in `placements` of the building that it belongs to. */
  readonly parent?: number;
  /** For a fence or a gate: the two ends that it must join, which its neighbours share. */
  readonly ends?: readonly [Vec2, Vec2];
}

/** A place that matters to a game, and has no model. */
export interface Marker {
  readonly kind: 'door' | 'gate' | 'square';
  readonly place: Vec3;
  readonly at: Vec2;
  /** A door and a gate face outward along their +Z. */
  readonly yaw: number;
  /** For a door: the place in `placements` of its building. */
  readonly parent?: number;
}

/** A piece of ground that a settlement sets aside. */
export interface Area {
  readonly id: string;
  readonly kind: 'green' | 'square' | 'yard' | 'field' | 'graves';
  readonly outline: readonly Vec2[];
  /** For a yard: the place in `placements` of its building. */
  readonly parent?: number;
}

/** Plain data. */
export interface SettlementPlan {
  readonly type: SettlementType;
  readonly boundary: readonly Vec2[];
  /** Each comes after its parent. A road that was there is not among them. */
  readonly lanes: readonly Lane[];
  readonly placements: readonly Placement[];
  readonly markers: readonly Marker[];
  readonly areas: readonly Area[];
  /** How many buildings its area asked for. */
  readonly wanted: number;
  readonly warnings: readonly Problem[];
}
