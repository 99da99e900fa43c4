import { type Seed, scramble } from '../math/hash.js';
import { hypot } from '../math/scalar.js';
import { checkChoice, checkCoordinates, checkList, checkRange, formatPoint, refuse } from '../mesh/check-options.js';
import { TANGENT_MODES, type TangentMode } from '../path/control-points.js';
import type { Vec2, Vec3 } from '../values/box.js';
import { checkKeys } from '../values/check-keys.js';
import { checkLimit } from '../values/limits.js';
import { WorldloomError } from '../values/problem.js';
import { CROWNS, type Wall, type WallPoint } from './building.js';
import { type CheckedOpening, checkOpenings } from './check-opening.js';
import { checkBrickCount, checkColor, checkStonework, checkSwitch, STONEWORK_KEYS } from './check-stonework.js';
import { countLeaves, type Stonework } from './walls/span.js';

export interface CheckedPoint {
  readonly x: number;
  readonly z: number;
  readonly tangent: TangentMode;
  readonly in?: Vec2;
  readonly out?: Vec2;
  readonly height: number;
  readonly thickness: number;
  /** Of the segment that starts here. */
  readonly color: number;
}

/** A copy with its defaults, which later changes to the description cannot reach. */
export interface CheckedWall {
  readonly points: readonly CheckedPoint[];
  readonly openings: readonly CheckedOpening[];
  readonly seed: Seed;
  readonly closed: boolean;
  readonly height: number;
  readonly followGround: boolean;
  readonly stonework: Stonework;
  /** Whether it names no `trimColor`, so that each segment is trimmed in its own colour. */
  readonly plainTrim: boolean;
}

/** Metres. Nearer points give no direction. */
const LEAST_GAP = 0.01;

function fail(point: number, message: string): never {
  throw new WorldloomError('INVALID_VALUE', message, { path: 'through', point });
}

/** The x and z of two or three numbers. The name is made only for an error, since a game checks on every frame. */
export function checkGroundPlace(name: () => string, value: Vec2 | Vec3): Vec2 {
  if (!Array.isArray(value) || (value.length !== 2 && value.length !== 3)) refuse(name(), value, '[x, z] or [x, y, z]');
  for (let axis = 0; axis < value.length; axis++)
    if (!(typeof value[axis] === 'number' && Math.abs(value[axis]) <= 1e9)) checkCoordinates(name(), value);
  return [value[0], value[value.length - 1]];
}

function checkSizes(prefix: string, { tangent, height, thickness }: Omit<CheckedPoint, 'x' | 'z'>): void {
  checkChoice(`${prefix}tangent`, tangent, TANGENT_MODES);
  checkRange(`${prefix}height`, height, 0.2, 200);
  checkRange(`${prefix}thickness`, thickness, 0.1, 12);
}

function checkPoint(entry: Wall['through'][number], index: number, usual: Omit<CheckedPoint, 'x' | 'z'>): CheckedPoint {
  const name = (): string => `through[${index}]`;
  if (Array.isArray(entry) || typeof entry !== 'object' || entry === null) {
    const place = checkGroundPlace(name, entry as Vec2);
    return {
      x: place[0],
      z: place[1],
      tangent: usual.tangent,
      in: undefined,
      out: undefined,
      height: usual.height,
      thickness: usual.thickness,
      color: usual.color,
    };
  }
  const point = entry as WallPoint;
  checkKeys(point, 'at tangent in out height thickness color');
  const [x, z] = checkGroundPlace(() => `${name()}.at`, point.at);
  const before = point.in === undefined ? undefined : checkGroundPlace(() => `${name()}.in`, point.in);
  const out = point.out === undefined ? undefined : checkGroundPlace(() => `${name()}.out`, point.out);
  const { height = usual.height, thickness = usual.thickness } = point;
  const { tangent = before && out ? 'broken' : before || out ? 'smooth' : usual.tangent } = point;
  const color = point.color === undefined ? usual.color : checkColor(`${name()}.color`, point.color);
  const checked = { x, z, tangent, in: before, out, height, thickness, color };
  checkSizes(`${name()}.`, checked);
  if ((before || out) && (tangent === 'auto' || tangent === 'linear'))
    fail(index, `point ${index} has a handle, which ${tangent} tangents do not use. Make it smooth or broken.`);
  return checked;
}

/** A stretch is named for its two ends, to a tenth of a millimetre, so no two may share them. */
function refuseRepeats(points: readonly CheckedPoint[], closed: boolean): void {
  const rounded = (metres: number): number => Math.round(metres * 1e4);
  const isAt = (a: number, b: number): boolean => {
    const first = points[a % points.length];
    const second = points[b % points.length];
    return rounded(first.x) === rounded(second.x) && rounded(first.z) === rounded(second.z);
  };
  // A bit for each rough place spares nearly every point the search, since a game checks on every frame.
  const seen = new Int32Array(16 * points.length);
  for (let index = 0; index < points.length - Number(!closed); index++) {
    const { x, z } = points[index];
    const hash = scramble(Math.imul(rounded(x), 31) + rounded(z)) >>> 0;
    const word = (hash >>> 5) % seen.length;
    const bit = 1 << hash;
    for (let other = seen[word] & bit ? 0 : index; other < index; other++) {
      if (!isAt(other, index) || !isAt(other + 1, index + 1)) continue;
      fail(
        index,
        `the wall runs from ${formatPoint([x, z])} to the next point a second time. Remove the repeated stretch.`,
      );
    }
    seen[word] |= bit;
  }
}

export function checkWall(wall: Wall): CheckedWall {
  checkKeys(wall, `${STONEWORK_KEYS} through closed tangent height thickness crown followGround`);
  const {
    seed = 0,
    closed = false,
    tangent = 'auto',
    height = 3,
    thickness = 0.8,
    crown = 'coping',
    followGround = true,
  } = wall;
  checkChoice('crown', crown, CROWNS);
  const stonework = checkStonework(wall, crown);
  const usual = { tangent, height, thickness, color: stonework.color };
  checkSizes('', usual);
  const least = checkSwitch('closed', closed) ? 3 : 2;
  const { length } = checkList('through', wall.through);
  if (length < least)
    refuse('through.length', length, closed ? 'three or more points for a closed wall' : 'two or more points');
  checkLimit('splinePoints', length, 'points of one wall', 'Split it into several.');
  const points = [...wall.through].map((entry, index) => {
    const point = checkPoint(entry, index, usual);
    usual.color = point.color;
    return point;
  });

  let area = 0;
  for (let index = 1; index < length + Number(closed); index++) {
    const from = points[index - 1];
    const to = points[index % length];
    const gap = hypot(to.x - from.x, to.z - from.z);
    // A handle that is given alone is mirrored.
    const handles = hypot(...(from.out ?? from.in ?? [0, 0])) + hypot(...(to.in ?? to.out ?? [0, 0]));
    area +=
      Math.max(gap, handles) * Math.max(from.height, to.height) * countLeaves(Math.max(from.thickness, to.thickness));
    if (gap >= LEAST_GAP) continue;
    const advice = index === length ? 'A closed wall joins its ends itself: remove the last' : 'Remove one';
    const where = `points ${index - 1} and ${index % length} are both at ${formatPoint([to.x, to.z])}`;
    fail(Math.min(index, length - 1), `${where}, so the wall has no direction there. ${advice}, or move it.`);
  }
  refuseRepeats(points, closed);
  checkBrickCount(area, stonework);
  const openings = checkOpenings(wall.openings, false);
  checkSwitch('followGround', followGround);
  return { points, openings, seed, closed, height, followGround, stonework, plainTrim: wall.trimColor === undefined };
}
