import type { Seed } from '../math/hash.js';
import { padBox, type Vec2, type Vec3 } from '../values/box.js';
import {
  boxAround,
  cornersOf,
  facing,
  type Line,
  middleOf,
  runsOf,
  step,
  toWorld,
  wrapDegrees,
} from '../values/flat.js';
import type { Problem } from '../values/problem.js';
import { boundaryOf } from './boundary.js';
import type { Chart } from './chart.js';
import { checkSettlement } from './check-settlement.js';
import { Claims, type Gaps } from './claims.js';
import { Dice } from './dice.js';
import { doorOf, type Figure, outlineOf } from './figure.js';
import type { Area, Lane, Marker, Placement, SettlementOptions, SettlementPlan } from './plan.js';
import type { Recipe, SettlementType } from './recipe.js';
import { roadsWithin, type Street, StreetMap } from './streets.js';
import { type GroundRules, Survey } from './survey.js';

/** Metres surveyed beyond the boundary. */
const SURROUND = 8;
/** The metres of height that steps can always climb straight to a door. */
const STRAIGHT_STEPS = 0.6;
/** Metres from water within which a street may be a bridge, and by which its parapets and piers then stand out. */
export const BRIDGE = { reach: 16, flank: 1 };
const EDGE_GAP: Gaps = { edge: 0.8 };

/** Where a figure stands. Its front faces `yaw`. */
export interface Stand {
  readonly slot: string;
  readonly place: Vec3;
  readonly at: Vec2;
  readonly yaw: number;
  /** Default: `plant` for a tree, or else `prop`. */
  readonly role?: Placement['role'];
  readonly parent?: number;
}

/** A plan in the making, with all that its steps ask about the site and about one another. */
export class Draft {
  readonly seed: Seed;
  readonly recipe: Recipe;
  readonly survey: Survey;
  claims!: Claims;
  /** The roads that were there. */
  readonly roads: readonly Street[];
  /** Those, and every lane that is no path. */
  streets!: StreetMap;
  readonly lanes: Lane[] = [];
  readonly placements: Placement[] = [];
  readonly markers: Marker[] = [];
  readonly areas: Area[] = [];
  readonly warnings: Problem[] = [];
  boundary: Line;
  /** About how many metres a place lies within the boundary; zero outside. */
  depths: Chart;

  /** Checks the options. `shape` gives the boundary if none is drawn; the default is a rounded, irregular one. */
  constructor(
    readonly options: SettlementOptions,
    readonly type: SettlementType,
    shape?: () => Line,
  ) {
    checkSettlement(options, type);
    this.seed = options.seed ?? 0;
    this.recipe = options.recipe;
    const boundary = boundaryOf({ ...options, boundary: options.boundary ?? shape?.() });
    const [minX, minZ, maxX, maxZ] = padBox(boxAround(boundary), SURROUND);
    // Even metres are samples of the usual ground lattices, so the survey sees their creases.
    const box = [2 * Math.floor(minX / 2), 2 * Math.floor(minZ / 2), maxX, maxZ] as const;
    this.survey = new Survey(options.site, box);
    this.roads = roadsWithin(options.site, box);
    this.boundary = boundary;
    this.depths = this.survey.heights.depthsWithin(boundary);
    this.clear();
  }

  /** Forgets all but the site and the boundary, for another try. */
  clear(): void {
    for (const list of [this.lanes, this.placements, this.markers, this.areas, this.warnings]) list.length = 0;
    this.claims = new Claims();
    this.streets = new StreetMap(this.depths.box);
    this.claims.addLine('edge', [...this.boundary, this.boundary[0]], 0);
    for (const road of this.roads) this.addStreet(road);
  }

  /** A later one must lie within the first. */
  setBoundary(boundary: Line): void {
    this.boundary = boundary;
    this.depths = this.survey.heights.depthsWithin(boundary);
    this.claims.addLine('edge', [...boundary, boundary[0]], 0);
  }

  dice(slot: string): Dice {
    return Dice.of(this.seed, slot);
  }

  addLane(lane: Lane): void {
    this.lanes.push(lane);
    this.addStreet(lane);
  }

  /** Claims the ground of a road or a lane, and more near water, where it may become a bridge. */
  claimStreet({ points, width }: Street): void {
    this.claims.addLine('lane', points, width);
    for (const run of runsOf(points, (point) => this.survey.toWater.at(point) < BRIDGE.reach))
      this.claims.addLine('bridge', run, width + 2 * BRIDGE.flank);
  }

  /** Whether a convex outline lies within the boundary, keeps its gaps, and is on ground that bears it. */
  fits(outline: Line, gaps: Gaps, rules?: GroundRules): boolean {
    return (
      this.depths.at(middleOf(outline)) >= this.depths.cell &&
      this.claims.isClear(outline, gaps) &&
      ('edge' in gaps || this.claims.isClear(outline, EDGE_GAP)) &&
      this.survey.bears(outline, rules)
    );
  }

  /** Adds a placement and claims nothing. Returns its place in `placements`. */
  put({ entry, scale, isTree }: Figure, { slot, place, at, yaw, role, parent }: Stand): number {
    const { model, lift } = entry;
    const turned = wrapDegrees(yaw + entry.yaw);
    const placement = { slot, place, role: role ?? (isTree ? 'plant' : 'prop'), model, at, yaw: turned, scale, lift };
    return this.placements.push(parent === undefined ? placement : { ...placement, parent }) - 1;
  }

  /** Adds a placement and claims its ground. Returns its place in `placements`. */
  stand(figure: Figure, stand: Stand): number {
    const kind = stand.role === 'building' ? 'building' : figure.isTree ? 'plant' : 'prop';
    const solid = kind === 'building' ? { ...figure, isTree: false } : figure;
    this.claims.add({ kind, outline: outlineOf(solid, stand.at, stand.yaw) });
    return this.put(figure, stand);
  }

  /** Stands a building, and marks its door. */
  build(figure: Figure, stand: Stand): number {
    const parent = this.stand(figure, { ...stand, role: 'building' });
    const door = doorOf(figure);
    const [at] = toWorld([door.at], stand.at, stand.yaw);
    this.markers.push({ kind: 'door', place: stand.place, at, yaw: wrapDegrees(stand.yaw + door.yaw), parent });
    this.reserveSteps(outlineOf({ ...figure, isTree: false }, stand.at, stand.yaw), at, stand.yaw + door.yaw);
    return parent;
  }

  finish(wanted: number): SettlementPlan {
    const { type, boundary, lanes, placements, markers, areas, warnings } = this;
    return { type, boundary, lanes, placements, markers, areas, wanted, warnings };
  }

  /** A door high above the ground may get a flight of steps along its wall, to either side. */
  private reserveSteps(walls: Line, door: Vec2, yaw: number): void {
    const drop = this.survey.heightRange(walls)[1] - this.survey.heights.at(step(door, facing(yaw), 1));
    if (drop < STRAIGHT_STEPS) return;
    const [x, z] = facing(yaw);
    const front = Math.max(...walls.map((corner) => (corner[0] - door[0]) * x + (corner[1] - door[1]) * z));
    const half = Math.min(1.5 * drop, 4.5) + 2.2;
    this.claims.add({ kind: 'steps', outline: toWorld(cornersOf([-half, 0, half, front + 2.2]), door, yaw) });
  }

  private addStreet(street: Street): void {
    if (street.kind === 'path') this.claims.addLine('path', street.points, street.width);
    else {
      this.claimStreet(street);
      this.streets.add(street);
    }
  }
}

/** Gives each position a place of its own: the metre square that it lies in, and its rank among those there. */
export function placeGiver(): (at: Vec2) => Vec3 {
  const ranks = new Map<string, number>();
  return (at) => {
    const [x, z] = [Math.floor(at[0]) + 0, Math.floor(at[1]) + 0];
    const rank = ranks.get(`${x},${z}`) ?? 0;
    ranks.set(`${x},${z}`, rank + 1);
    return [x, z, rank];
  };
}
