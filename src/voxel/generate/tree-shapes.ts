import { Random } from '../../math/random.js';
import { hypot } from '../../math/scalar.js';
import { cosDegrees, sinDegrees } from '../../math/trigonometry.js';
import type { Vec2 } from '../../values/box.js';
import type { TreeKind } from '../options.js';

export interface TreeForm {
  readonly shape: NonNullable<TreeKind['shape']>;
  readonly height: Vec2;
  readonly radius: Vec2;
  readonly ragged: number;
}

/** One tree, counted from the foot of its trunk. */
export interface TreeShape {
  readonly height: number;
  readonly trunk: number;
  /** No leaf is farther from the trunk along x or z. */
  readonly reach: number;
  /** x, y and z of each leaf. */
  readonly leaves: Int8Array;
}

const FORMS = {
  round: { height: [7, 11], radius: [3, 4.5] },
  cone: { height: [9, 15], radius: [2.6, 3.8] },
  column: { height: [8, 12], radius: [1.8, 2.5] },
} as const;

export function formOf({ shape = 'round', height, radius, ragged = 0.4 }: TreeKind): TreeForm {
  return { shape, height: height ?? FORMS[shape].height, radius: radius ?? FORMS[shape].radius, ragged };
}

/** How many blocks inside a crown a place is. Negative outside. */
type Crown = (x: number, y: number, z: number) => number;

function ball(center: readonly number[], radius: number, rise: number): Crown {
  return (x, y, z) => radius - hypot(x - center[0], ((y - center[1]) * radius) / rise, z - center[2]);
}

/** A dome on top, and a ring of lower boughs. */
function roundCrown(random: Random, height: number, radius: number): Crown {
  const rise = Math.min(0.62 * radius, 0.3 * height);
  const middle = height - 0.6 - rise;
  const turn = random.between(0, 360);
  const count = random.integer(3, 4);
  const lobes = Array.from({ length: count }, (_, lobe) => {
    const angle = turn + (360 * lobe) / count + random.between(-20, 20);
    const size = radius * random.between(0.52, 0.68);
    const out = radius + 0.3 - size;
    const center = [out * cosDegrees(angle), middle - rise * random.between(0.3, 0.9), out * sinDegrees(angle)];
    return ball(center, size, Math.min(0.72 * size, rise));
  });
  lobes.push(ball([0, middle, 0], 0.78 * radius, rise));
  return (x, y, z) => Math.max(...lobes.map((lobe) => lobe(x, y, z)));
}

/** Whorls of branches that shorten toward a spike. */
function coneCrown(random: Random, height: number, radius: number): Crown {
  const skirt = Math.max(Math.round(height * random.between(0.14, 0.26)), 1);
  return (x, y, z) => {
    const below = height - 1 - y;
    const width = 0.8 + ((radius - 0.6) * below) / (height - skirt);
    return y < skirt ? -1 : (below === 0 ? 0.5 : below % 2 === 1 ? Math.max(width, 1.25) : width - 1) - hypot(x, z);
  };
}

function columnCrown(random: Random, height: number, radius: number): Crown {
  const rise = height * random.between(0.32, 0.38);
  return ball([0, height - 0.5 - rise, 0], radius, rise);
}

const CROWNS = { round: roundCrown, cone: coneCrown, column: columnCrown };
const STEPS = [
  [1, 0, 0],
  [-1, 0, 0],
  [0, 1, 0],
  [0, -1, 0],
  [0, 0, 1],
  [0, 0, -1],
];

/** Leaves spread from the trunk face to face, so none hangs in the air. */
export function growTreeShape(form: TreeForm, seed: number): TreeShape {
  const random = new Random(seed);
  const age = random.next();
  const height = Math.round(form.height[0] + (form.height[1] - form.height[0]) * age);
  const radius = form.radius[0] + (form.radius[1] - form.radius[0]) * (0.7 * age + 0.3 * random.next());
  const crown = CROWNS[form.shape](random, height, radius);
  const reach = Math.round(radius);
  const trunk = Math.max(height - 3, 1);
  const side = 2 * reach + 1;
  const seen = new Uint8Array(side * side * height);
  const queue: number[] = [];
  for (let y = 0; y < trunk; y++) queue.push(0, y, 0);
  for (let at = 0; at < queue.length; at += 3) {
    for (const step of STEPS) {
      const x = queue[at] + step[0];
      const y = queue[at + 1] + step[1];
      const z = queue[at + 2] + step[2];
      const index = x + reach + side * (z + reach + side * y);
      if (Math.abs(x) > reach || Math.abs(z) > reach || y < 1 || y >= height || seen[index]) continue;
      seen[index] = 1;
      const inside = x === 0 && z === 0 ? y >= trunk : crown(x, y, z) > form.ragged * random.between(-1, 1);
      if (inside) queue.push(x, y, z);
    }
  }
  return { height, trunk, reach, leaves: Int8Array.from(queue.slice(3 * trunk)) };
}
