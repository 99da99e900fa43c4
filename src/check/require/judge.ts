// Whether a world meets its `require`.

import { isThings, type PlannedRequirement, type ThingsWanted, type Whereabouts } from '../../graph/requirements.js';
import { cosDegrees } from '../../math/trigonometry.js';
import { placeFootprint } from '../../scatter/seat.js';
import type { Box, Vec2, Vec3 } from '../../values/box.js';
import { checkKeys } from '../../values/check-keys.js';
import { formatCount } from '../../values/limits.js';
import { type Problem, WorldloomError } from '../../values/problem.js';
import type { Thing } from '../../values/things.js';
import { between, lengthOf, mix } from '../../values/vectors.js';
import { GENERATE_OPTIONS, type GenerateOptions, Generation } from '../../world/generation.js';
import type { World } from '../../world/world.js';
import { toMillimetre } from '../faults.js';
import { surveyWays, type Travel } from './survey-ways.js';
import type { Spot, WalkMap } from './walk-map.js';

/** A requirement that does not hold, with the file, line and path where it is written. Plain data. */
export interface Unmet extends Problem {
  code: 'TOO_FEW' | 'TOO_MANY' | 'UNREACHABLE';
  name?: string;
  wanted: { min?: number; max?: number };
  /** How many there are, or can be reached. */
  found: number;
  /** The first few that there is no way to. A place has no id. */
  unreached?: { id?: string; at: Vec2 | Vec3 }[];
}

/** What `checkRequirements` found. */
export interface RequirementsResult {
  /** In the order of the document. */
  unmet: Unmet[];
  warnings: Problem[];
}

interface Stop {
  readonly id?: string;
  readonly at: Vec2 | Vec3;
  readonly spots: readonly Spot[];
}

const MOST_LISTED = 10;
/** Metres between the spots along an outline or a line. */
const SPOT_SPACING = 0.5;

function select(world: World, box: Box, { id, ...selector }: ThingsWanted, scope: string): Thing[] {
  return world.find(box, selector).filter((thing) => thing.node.startsWith(scope) && (id ?? thing.id) === thing.id);
}

/** A thing is come to anywhere along its footprint or its line. */
function stopAtThing({ id, position, rotation, scale, asset, points }: Thing): Stop {
  const outline = points ?? new Float64Array(((asset?.footprint.length ?? 0) / 2) * 3);
  if (asset && !points)
    placeFootprint(outline, asset.footprint, Float64Array.of(...position, ...rotation, ...scale), 0);
  const corner = (at: number): Vec3 => [outline[at], outline[at + 1], outline[at + 2]];
  const places = outline.length > 0 ? [corner(0)] : [position];
  for (let at = 3; at < outline.length + (points ? 0 : 3); at += 3) {
    const [from, to] = [corner(at - 3), corner(at % outline.length)];
    const steps = Math.ceil(lengthOf(between(from, to)) / SPOT_SPACING);
    for (let step = 1; step <= steps; step++) places.push(mix(from, to, step / steps));
  }
  const [x, y, z] = position.map(toMillimetre);
  return { id, at: [x, y, z], spots: places.map(([x, y, z]) => ({ x, y, z })) };
}

function stopsOf(world: World, box: Box, where: Whereabouts, scope: string): Stop[] {
  if (isThings(where)) return select(world, box, where, scope).map(stopAtThing);
  const places = (typeof where[0] === 'number' ? [where] : where) as (Vec2 | Vec3)[];
  return places.map((at) => ({
    at,
    spots: [at.length === 2 ? { x: at[0], z: at[1] } : { x: at[0], y: at[1], z: at[2] }],
  }));
}

function inWords(where: Whereabouts): string {
  const text = JSON.stringify(where).replace(/\["([^"]*)"\]|"/g, '$1');
  return text.replace(/[:,{]/g, '$& ').replaceAll('}', ' }');
}

function rangeInWords({ min, max }: Unmet['wanted']): string {
  if (min === undefined) return max === 0 ? 'none' : `at most ${max}`;
  return max === undefined ? `at least ${min}` : min === max ? `exactly ${max}` : `from ${min} to ${max}`;
}

/** `usual` is the least that will do if neither bound is given. */
function measured(
  { min, max }: PlannedRequirement,
  found: number,
  usual: number,
): Pick<Unmet, 'code' | 'wanted' | 'found'> | undefined {
  const wanted = min === undefined && max === undefined ? { min: usual } : { min, max };
  if (found < (wanted.min ?? 0)) return { code: 'TOO_FEW', wanted, found };
  return found > (max ?? Infinity) ? { code: 'TOO_MANY', wanted, found } : undefined;
}

function saying({ place, name }: PlannedRequirement, text: string): Pick<Unmet, 'name' | 'message'> {
  return { ...place, ...(name && { name }), message: [place.message, name, text].filter(Boolean).join(': ') };
}

function judgeCount(world: World, box: Box, requirement: PlannedRequirement, things: ThingsWanted): Unmet | undefined {
  const miss = measured(requirement, select(world, box, things, requirement.scope).length, 1);
  const says = miss && `wanted ${rangeInWords(miss.wanted)} of ${inWords(things)}; found ${formatCount(miss.found)}.`;
  return miss && { ...saying(requirement, says as string), ...miss };
}

function judgeReach(world: World, box: Box, requirement: PlannedRequirement, map: WalkMap): Unmet | undefined {
  const { reach = [], from = [], by = 'foot', within = 1, maxSlope = 45, scope } = requirement;
  const [starts, goals] = [from, reach].map((where) => stopsOf(world, box, where, scope));
  const spots = starts.flatMap((start) => start.spots);
  const isReached = map.flood(spots, within, cosDegrees(maxSlope) - 1e-6);
  const missed = goals.filter((goal) => !goal.spots.some(isReached));
  const miss = measured(requirement, goals.length - missed.length, Math.max(goals.length, 1));
  if (!miss) return undefined;

  const way = by === 'road' ? 'by road' : 'on foot';
  const all = requirement.min === undefined && requirement.max === undefined;
  const wanted = `wanted a way ${way} from ${inWords(from)} to ${all ? 'each' : rangeInWords(miss.wanted)} of ${inWords(reach)}`;
  const found = `${wanted}; found one to ${formatCount(miss.found)} of ${formatCount(goals.length)}.`;
  if (miss.code === 'TOO_MANY') return { ...saying(requirement, found), ...miss };
  const unreached = missed.slice(0, MOST_LISTED).map(({ id, at }) => ({ ...(id && { id }), at }));
  const reasons = [
    starts.length === 0 && 'There is nothing to start from.',
    starts.length > 0 &&
      !spots.some(isReached) &&
      `No ${by === 'road' ? 'road' : 'floor'} lies within ${within} m of the start.`,
    missed.length > 0 && `There is none to ${missed[0].id ? `${missed[0].id} at ` : ''}${inWords(missed[0].at)}.`,
  ];
  const text = `${found} ${reasons.find(Boolean) ?? ''}`.trim();
  return { ...saying(requirement, text), ...miss, code: 'UNREACHABLE', unreached };
}

/**
 * Judges what a world's document lists under `require`, as `checkWorld` does, but looks for no faults.
 *
 * @example
 * const { unmet } = await checkRequirements(await loadWorld('village.yaml', { seed: 12 }));
 * for (const { message, wanted, found } of unmet) console.log(message);
 */
export async function checkRequirements(world: World, options: GenerateOptions = {}): Promise<RequirementsResult> {
  checkKeys(options, GENERATE_OPTIONS);
  const generation = new Generation(world, options);
  const { requirements } = world.evaluation.plan;
  if (requirements.length === 0) return { unmet: [], warnings: [] };
  const { box } = generation;
  if (world.bounds?.some((side, at) => side !== box[at])) {
    const message = '"require" is about the whole world, so it is not judged in a window.';
    return { unmet: [], warnings: [{ code: 'REQUIRE_SKIPPED', message }] };
  }
  const ways = requirements.filter(({ reach }) => reach);
  if (ways.length > 0 && world.output.kind === 'volume') {
    const {
      code: _,
      message,
      ...details
    } = saying(ways[0], 'ways are not looked for in a volume. Only counts can be required.') as Problem;
    throw new WorldloomError('UNSUPPORTED', message, details);
  }
  const kinds = [...new Set(ways.map(({ by = 'foot' }): Travel => by))];
  const maps = await generation.perform(async () => (kinds.length > 0 ? surveyWays(generation, kinds) : undefined));
  const unmet = requirements.flatMap((requirement) => {
    const { count, by = 'foot' } = requirement;
    return (
      (count
        ? judgeCount(world, box, requirement, count)
        : judgeReach(world, box, requirement, maps?.get(by) as WalkMap)) ?? []
    );
  });
  return { unmet, warnings: [] };
}
