// Ridge and hip tiles. Each is a flank on either slope, which hides the stepped ends of the rows, and a roll on top.

import { hashInteger } from '../../math/hash.js';
import { hypot } from '../../math/scalar.js';
import { atan2, DEGREE } from '../../math/trigonometry.js';
import type { Vec3 } from '../../values/box.js';
import { composed } from '../../values/rotations.js';
import type { Row } from '../bricks/chunk-writer.js';
import { about, heading } from '../rotations.js';
import { type Seam, turnCosine } from './outline.js';
import { around, BOARDS, filling, OAK, type Pitch, PLANK, type Stuff, TILE_FLOOR, TILE_TOP } from './pieces.js';
import type { Site } from './site.js';
import type { Edge } from './spans.js';
import type { RoofPlan } from './top.js';

const CAP_LENGTH = 0.42;
/** The most by which rows stop short of a ridge, measured down the slope. */
const BARE = 0.21;
/** How far caps go on past the ends of a seam. */
const OVERRUN = 0.05;
const LEVEL = 1e-6;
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

/**
 * What covers the stepped ends of rows along a seam, which is `edge` in the bed of their slope: flanks at a ridge and at a
 * verge that cuts across the rows, and a board under a valley.
 */
export function coverOf(site: Site, plan: RoofPlan, pitch: Pitch, seam: Seam, edge: Edge): Row[] {
  const [x0, z0, x1, z1] = edge[0] < edge[2] ? edge : [edge[2], edge[3], edge[0], edge[1]];
  const length = hypot(x1 - x0, z1 - z0);
  const [alongX, alongZ] = [(x1 - x0) / length, (z1 - z0) / length];
  if (!(length > 0.02) || seam.kind === 'eave' || (seam.kind === 'verge' && alongX < 0.05)) return [];
  const valley = seam.kind === 'valley';
  const cosine = halfBendCosine(seam, pitch);
  const beyond = valley ? 0.04 : 0.01 + (0.1 * Math.sqrt(Math.max(1 - cosine * cosine, 0))) / cosine;
  const within = BARE * alongX + (valley ? 0.08 : 0.03);
  // A slope lies above its valleys and below its ridges.
  const shift = (valley ? within - beyond : beyond - within) / 2;
  const [low, high] = valley ? [BOARDS[0] - 0.02, BOARDS[1] - 0.01] : [TILE_FLOOR, FLANK_TOP];
  const overrun = valley ? 0 : OVERRUN;
  const from = x0 - alongX * overrun - alongZ * shift;
  return [
    {
      seed: seedOf(site, seam),
      color: valley ? OAK : plan.roofColor,
      form: valley ? 'timber' : 'tile',
      from,
      to: x1 + alongX * overrun - alongZ * shift,
      pitch: valley ? PLANK : CAP_LENGTH,
      phase: Math.abs(alongZ) < LEVEL ? -from : 0,
      y: (low + high) / 2,
      height: high - low,
      offset: z0 - alongZ * overrun + alongX * shift,
      endOffset: z1 + alongZ * overrun + alongX * shift,
      depth: within + beyond,
    },
  ];
}

/** Each roll laps over the one before. `id` tells the seam from others between the same slopes. */
export function layRolls(site: Site, plan: RoofPlan, pitch: Pitch, seam: Seam, id: string): void {
  const climb = seam.to[1] - seam.from[1];
  const level = Math.abs(climb) < LEVEL;
  const forward = level ? seam.to[0] - seam.from[0] + 0.3 * (seam.to[2] - seam.from[2]) > 0 : climb > 0;
  const [from, to] = forward ? [seam.from, seam.to] : [seam.to, seam.from];
  const run = hypot(to[0] - from[0], to[2] - from[2]);
  const rise = level ? 0 : Math.abs(climb) * pitch.tangent;
  if (run < 0.02) return;
  // In this bed Z runs up the seam. A level one is measured from the building's origin, so that its ends can move.
  const [dx, dz] = [(to[0] - from[0]) / run, (to[2] - from[2]) / run];
  const start = level ? from[0] * dx + from[2] * dz : 0;
  const end = start + hypot(run, rise);
  const origin: Vec3 = [from[0] - dx * start, plan.eaves + from[1] * pitch.tangent, from[2] - dz * start];
  const rotation = composed(heading(dz, -dx), about([1, 0, 0], -atan2(rise, run) / DEGREE));
  const top = (FLANK_TOP - 0.04) / halfBendCosine(seam, pitch) + 0.1;
  const seed = seedOf(site, seam);
  const first = Math.round(start / CAP_LENGTH);
  const last = Math.max(Math.round(end / CAP_LENGTH) - 1, first);
  const rows: Row[] = [];
  for (let roll = first; roll <= last; roll++) {
    const stuff: Stuff = { seed: hashInteger(seed, roll), color: plan.roofColor, form: 'tile' };
    const tail = (roll === first ? start - OVERRUN : roll * CAP_LENGTH) - 0.03;
    const head = (roll === last ? end + OVERRUN : (roll + 1) * CAP_LENGTH) + 0.03;
    rows.push(filling(stuff, around(0, ROLL.width), [top - ROLL.height, top], [tail, head]));
  }
  site.spread({ id, origin, rotation, roll: ROLL.tilt, wobble: 0.008 }, rows);
}
