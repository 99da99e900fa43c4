// What the steps of the village planner share.

import type { Vec2 } from '../../values/box.js';
import type { Line } from '../../values/flat.js';
import type { Dice } from '../dice.js';
import type { Draft } from '../draft.js';
import type { Lane } from '../plan.js';
import { STEEP_GRADE } from '../route-lane.js';
import type { Station, Street } from '../streets.js';

export const FORMS = ['street', 'green', 'crossroads', 'fork', 'ring'] as const;
/** How a village's first lanes lie. */
export type VillageForm = (typeof FORMS)[number];

/** How hard one try presses to fit all the houses. */
export interface Effort {
  /** Metres of lane for each metre that the houses would fill, side by side on both sides. */
  readonly lanes: number;
  /** Whether gaps are the least, lanes may be steep, and houses may stand behind others. */
  readonly tight?: boolean;
  /** Whether houses on a slope stand so close that their foundations do the work of banks. */
  readonly terraced?: boolean;
  /** Whether it is no more than a short lane from the gate with houses round its end. */
  readonly close?: boolean;
  /** Whether it lays a main lane of its own though a road is there, which may lie in a cutting or a gorge. */
  readonly ownGate?: boolean;
  /** Tries with another number set out their lanes afresh. */
  readonly layout: number;
}

export interface Village {
  readonly draft: Draft;
  readonly dice: Dice;
  readonly form: VillageForm;
  readonly effort: Effort;
  readonly wanted: number;
  /** The width and depth of a usual house. */
  readonly house: Vec2;
  /** About half its width. */
  readonly radius: number;
  readonly mainWidth: number;
  readonly laneWidth: number;
  /** Metres between lanes that leave room for two rows of houses. */
  readonly apart: number;
  /** From 1 to about 2: how far a village with ground to spare spreads its lanes and houses. */
  readonly roominess: number;
  heart: Vec2;
  /** The lanes that end at the boundary. */
  readonly outlets: Set<Street>;
  /** The first and last point of each street that something needs. */
  readonly used: Map<Street, [number, number]>;
  /** Where each lane leaves and meets others. */
  readonly junctions: Map<Street, Station[]>;
  /** Where the square or green has no lane along it, so that houses may face it. */
  readonly rim: { readonly at: Vec2; readonly outward: number }[];
}

export function pointOf({ street, index }: Station): Vec2 {
  return street.points[index];
}

export function use({ used }: Village, { street, index }: Station): void {
  const [first, last] = used.get(street) ?? [index, index];
  used.set(street, [Math.min(first, index), Math.max(last, index)]);
}

/** Adds a lane that leaves one station, or else a gate, and may end at another. */
export function openLane(village: Village, kind: 'main' | 'lane', points: Line, from?: Station, to?: Station): Lane {
  const [x, z] = points[Math.min(4, points.length - 1)].map(Math.round);
  const lane: Lane = {
    id: kind === 'main' ? 'main' : `lane${x},${z}`,
    kind,
    points,
    width: kind === 'main' ? village.mainWidth : village.laneWidth,
    ...(from && { parent: from.street.id }),
    ...(to && { joins: to.street.id }),
    ...(village.effort.tight && { maxGrade: STEEP_GRADE }),
  };
  village.draft.addLane(lane);
  village.junctions.set(
    lane,
    [from, to].filter((station) => station !== undefined),
  );
  return lane;
}
