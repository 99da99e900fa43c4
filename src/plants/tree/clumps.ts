import { hypot } from '../../math/scalar.js';
import type { Vec3 } from '../../values/box.js';
import { mix, move } from '../../values/vectors.js';
import { tripleAt } from '../columns.js';
import { distance, UP } from '../vectors.js';
import type { Host } from './canopy.js';
import { clumpRadius } from './crown.js';
import type { TreeTraits } from './options.js';

/** A ball of leaves round the end of a branch. */
interface Ball {
  centre: Vec3;
  radius: number;
  brightness: number;
  sway: number;
}

export interface Clump extends Ball {
  /** For each clump that it touches: x, y, z, and one over the square of the radius. */
  neighbours: readonly number[];
}

export interface Clumps {
  list: Clump[];
  /** Of the box round them all. */
  centre: Vec3;
  halfSize: Vec3;
  /** A clump's height as a share of its width. */
  squash: number;
}

const MOST_CLUMPS = 128;
const MOST_CANDIDATES = 2048;
/** Between centres, in radii. */
const SPACING = 1;

const SQUASH_OF_SHAPE: Partial<Record<TreeTraits['crownShape'], number>> = { column: 1.7, umbrella: 0.7 };

function boxOf(list: readonly Ball[], squash: number): Pick<Clumps, 'centre' | 'halfSize'> {
  const low: [number, number, number] = [Infinity, Infinity, Infinity];
  const high: [number, number, number] = [-Infinity, -Infinity, -Infinity];
  for (const { centre, radius } of list) {
    for (let axis = 0; axis < 3; axis++) {
      const reach = axis === 1 ? radius * squash : radius;
      low[axis] = Math.min(low[axis], centre[axis] - reach);
      high[axis] = Math.max(high[axis], centre[axis] + reach);
    }
  }
  const centre = mix(low, high, 0.5);
  return { centre, halfSize: [high[0] - centre[0], high[1] - centre[1], high[2] - centre[2]] };
}

function linked(list: readonly Ball[], squash: number): Clump[] {
  const apart = Math.max(squash, 1);
  return list.map((ball) => {
    const neighbours: number[] = [];
    for (const other of list) {
      if (other !== ball && distance(other.centre, ball.centre) < apart * (other.radius + ball.radius))
        neighbours.push(other.centre[0], other.centre[1], other.centre[2], 1 / (other.radius * other.radius));
    }
    const { centre, radius, brightness, sway } = ball;
    return { centre, radius, brightness, sway, neighbours };
  });
}

/** Clumps take the tips of the trunk and limbs first, then of lesser branches wherever there is room. A `heart` fills the middle. */
export function planClumps(host: Host, habit: { squash: number; heart: boolean }): Clumps {
  const squash = habit.squash * (SQUASH_OF_SHAPE[host.traits.crownShape] ?? 1);
  const { skeleton, shoots, random } = host;
  const radius = clumpRadius(host.traits);
  const list: Ball[] = [];
  for (const { last, order } of shoots.toSorted((a, b) => a.order - b.order).slice(0, MOST_CANDIDATES)) {
    const centre = tripleAt(skeleton.positions, last);
    if (list.length === MOST_CLUMPS || list.some((clump) => distance(clump.centre, centre) < SPACING * radius))
      continue;
    list.push({
      centre,
      radius: radius * (order < 2 ? random.between(0.95, 1.2) : random.between(0.8, 1.05)),
      brightness: random.between(-0.1, 0.1),
      sway: host.sway.ofNodes[last],
    });
  }
  const { centre, halfSize } = boxOf(list, squash);
  const heart = 0.68 * Math.min(halfSize[0], halfSize[1] / squash, halfSize[2]);
  if (habit.heart)
    list.push({ centre: move(centre, UP, 0.1 * heart), radius: heart, brightness: -0.1, sway: list[0].sway });
  return { list: linked(list, squash), squash, centre, halfSize };
}

/** The same crown in at most `count` clumps: the two that make the smallest ball are joined, again and again. */
export function mergeClumps(clumps: Clumps, count: number): Clumps {
  if (count >= clumps.list.length) return clumps;
  const list: Ball[] = [...clumps.list];
  while (list.length > count) {
    let [first, second, least] = [0, 1, Infinity];
    for (let a = 0; a < list.length; a++) {
      for (let b = a + 1; b < list.length; b++) {
        const width = distance(list[a].centre, list[b].centre) + list[a].radius + list[b].radius;
        if (width < least) [first, second, least] = [a, b, width];
      }
    }
    const [a, [b]] = [list[first], list.splice(second, 1)];
    const even = hypot(a.radius, b.radius);
    const share = (b.radius * b.radius) / (even * even);
    const radius = Math.max(Math.min(0.95 * even, 0.45 * least), a.radius, b.radius);
    list[first] = { ...a, centre: mix(a.centre, b.centre, share), radius };
  }
  return { ...clumps, list: linked(list, clumps.squash) };
}

/** The light on a clump at a height, where it faces so far up: dim low in the crown and under each clump. */
export function lightOn({ centre, halfSize }: Clumps, clump: Clump, y: number, up: number): number {
  return 0.52 + 0.27 * up + (0.22 * (y - centre[1])) / halfSize[1] + clump.brightness;
}
