// Ridge and hip tiles. Each is a flank on either slope, which hides the stepped ends of the rows, and a roll on top.

import { hashInteger } from '../../math/hash.js';
import { hypot } from '../../math/scalar.js';
import { atan2, DEGREE } from '../../math/trigonometry.js';
import type { Vec3 } from '../../values/box.js';
import type { Row } from '../bricks/chunk-writer.js';
import { about, composed, heading } from '../rotations.js';
import { type Seam, turnCosine } from './outline.js';
import { around, filling, type Pitch, type Stuff, TILE_FLOOR, TILE_TOP } from './pieces.js';
import type { Site } from './site.js';
import type { Edge } from './spans.js';
import type { RoofPlan } from './top.js';

const CAP_LENGTH = 0.42;
/** The most by which rows stop short of a ridge, measured down the slope. */
const BARE = 0.21;
/** How far caps go on past the ends of a seam. */
const OVERRUN = 0.05;
const FLANK_TOP = TILE_TOP + 0.005;
const ROLL = { width: 0.27, height: 0.17, tilt: 7 };

/** Of half the angle by which the roof bends at a seam. */
function halfBendCosine({ sides }: Seam, { sine, cosine }: Pitch): number {
  return sides.length < 2 ? 1 : Math.sqrt((1 + cosine * cosine + sine * sine * turnCosine(sides[0], sides[1])) / 2);
}

function seedOf(site: Site, { sides }: Seam): number {
  return site.seed(
    'ridge',
    sides.reduce((sum, { dx, dz }) => sum + 5 * Math.round(dx) + Math.round(dz), 0),
  );
}

/** The flanks along a seam, which is `edge` in the bed of their slope. A verge has them if it cuts across the rows. */
export function flankOf(site: Site, plan: RoofPlan, pitch: Pitch, seam: Seam, [x0, z0, x1, z1]: Edge): Row[] {
  const length = hypot(x1 - x0, z1 - z0);
  const [alongX, alongZ] = [(x1 - x0) / length, (z1 - z0) / length];
  const capped = seam.kind === 'ridge' || (seam.kind === 'verge' && Math.abs(alongX) > 0.05);
  if (!capped || !(length > 0.02)) return [];
  const cosine = halfBendCosine(seam, pitch);
  const below = BARE * Math.abs(alongX) + 0.015;
  const beyond = 0.01 + (0.1 * Math.sqrt(Math.max(1 - cosine * cosine, 0))) / cosine;
  const shift = (Math.sign(alongX) * (beyond - below)) / 2;
  return [
    {
      seed: seedOf(site, seam),
      color: plan.roofColor,
      form: 'tile',
      from: x0 - alongX * OVERRUN - alongZ * shift,
      to: x1 + alongX * OVERRUN - alongZ * shift,
      pitch: CAP_LENGTH,
      phase: 0,
      y: (TILE_FLOOR + FLANK_TOP) / 2,
      height: FLANK_TOP - TILE_FLOOR,
      offset: z0 - alongZ * OVERRUN + alongX * shift,
      endOffset: z1 + alongZ * OVERRUN + alongX * shift,
      depth: below + beyond,
    },
  ];
}

/** Each roll laps over the one before. `id` tells the seam from others between the same slopes. */
export function layRolls(site: Site, plan: RoofPlan, pitch: Pitch, seam: Seam, id: string): void {
  const [from, to] = seam.from[1] <= seam.to[1] + 1e-6 ? [seam.from, seam.to] : [seam.to, seam.from];
  const run = hypot(to[0] - from[0], to[2] - from[2]);
  const rise = (to[1] - from[1]) * pitch.tangent;
  if (run < 0.02) return;
  // In this bed Z runs up the seam.
  const origin: Vec3 = [from[0], plan.eaves + from[1] * pitch.tangent, from[2]];
  const across = heading((to[2] - from[2]) / run, (from[0] - to[0]) / run);
  const rotation = composed(across, about([1, 0, 0], -atan2(rise, run) / DEGREE));
  const top = (FLANK_TOP - 0.04) / halfBendCosine(seam, pitch) + 0.1;
  const length = hypot(run, rise) + 2 * OVERRUN;
  const count = Math.ceil(length / CAP_LENGTH);
  const seed = seedOf(site, seam);
  const rows: Row[] = [];
  for (let roll = 0; roll < count; roll++) {
    const stuff: Stuff = { seed: hashInteger(seed, roll), color: plan.roofColor, form: 'tile' };
    const along = around(((roll + 0.5) * length) / count - OVERRUN, length / count + 0.06);
    rows.push(filling(stuff, around(0, ROLL.width), [top - ROLL.height, top], along));
  }
  site.spread({ id, origin, rotation, roll: ROLL.tilt, wobble: 0.008 }, rows);
}
