// A settlement's ground plan as the document has it now, and the outline that was generated for it.

import { inWorkers, type Vec2, type World } from 'worldloom';
import { padBox } from 'worldloom/values';
import type { Data } from '../../document/data.js';
import type { WorldData } from '../../document/store.js';
import { livePool } from '../../live/pool.js';
import { nodeOf } from '../placing/chain.js';
import { fromAbove } from '../plane.js';
import { type GroundPlan, isSettlement, planOfCorners, TYPES } from './ground-plan.js';

export interface Generated {
  readonly plan: GroundPlan;
  /** It repeats its first point. */
  readonly outline: readonly Vec2[];
}

function isPlace(value: unknown): value is number[] {
  return Array.isArray(value) && value.length > 1 && value.every(Number.isFinite);
}

/** `built` has values in place of parameters, draws and other nodes' points. */
function planFrom(written: Data, built: Data = {}): GroundPlan | undefined {
  const { type, sites, boundary } = written;
  if (!isSettlement(type) || sites) return undefined;
  const known = <Value>(key: string, isValue: (value: unknown) => value is Value, usual: Value): Value | undefined =>
    written[key] === undefined || written[key] === null ? usual : [written[key], built[key]].find(isValue);
  if (boundary) {
    const corners = known('boundary', (value): value is number[][] => Array.isArray(value) && value.every(isPlace), []);
    return corners && corners.length > 2 ? planOfCorners(corners.map(fromAbove)) : undefined;
  }
  const center = known('center', isPlace, [0, 0]);
  const size = known('size', (value): value is number => typeof value === 'number' && value > 0, TYPES[type].size);
  return center && size ? { center: fromAbove(center), size } : undefined;
}

/** Undefined where other nodes decide it: by `sites`, or by an outline. */
export function currentPlan(data: WorldData, world: World | undefined, name: string): GroundPlan | undefined {
  return planFrom(nodeOf(data, name), world?.node(name));
}

export async function generatedOutline(world: World, name: string): Promise<Generated | undefined> {
  const plan = planFrom(world.node(name) ?? {});
  if (!plan) return undefined;
  const features = await inWorkers(world, livePool()).plan(padBox([...plan.center, ...plan.center], plan.size / 2));
  const { points } = features.find(({ role, node }) => role === 'settlement' && node === name) ?? {};
  if (!points || points.length < 12) return undefined;
  return { plan, outline: Array.from({ length: points.length / 3 }, (_, at) => [points[3 * at], points[3 * at + 2]]) };
}
