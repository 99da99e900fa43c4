// What closes the tip of a cone: a cap, a spike with a knob, and on a spire a pennant.

import { hashInteger, unitFloat } from '../../math/hash.js';
import { sinDegrees } from '../../math/trigonometry.js';
import type { Row } from '../bricks/chunk-writer.js';
import { colorIndex } from '../palette.js';
import { about } from '../rotations.js';
import { around, filling, type Pitch, type Stuff, TILE_TOP } from './pieces.js';
import type { Site } from './site.js';
import type { RoofPlan } from './top.js';

const CAP_RADIUS = 0.2;
/** A cone at least this steep and this tall flies a pennant. */
const SPIRE = { degrees: 55, height: 3.5 };
const PENNANT = { strips: 14, length: 1.35, height: 0.5 };

/** `tip` is the height in the world at which the roof's plane meets the axis, and `rise` is that above the eaves. */
export function layFinial(site: Site, plan: RoofPlan, pitch: Pitch, tip: number, rise: number): void {
  const seed = site.seed('finial');
  const rows: Row[] = [];
  const lead: Stuff = { seed, color: colorIndex('basalt'), form: 'tile' };
  const gilt: Stuff = { seed, color: colorIndex('straw'), form: 'tile' };
  const foot = TILE_TOP / pitch.cosine - CAP_RADIUS * pitch.tangent;
  const tier = Math.max((CAP_RADIUS * pitch.tangent) / 3, 0.09);
  const top = foot + 3 * tier;
  rows.push(...octagon(lead, CAP_RADIUS + 0.02, foot - 0.14, foot + tier));
  rows.push(...octagon(lead, 0.15, foot + tier - 0.03, foot + 2 * tier));
  rows.push(...octagon(lead, 0.09, foot + 2 * tier - 0.03, top + 0.05));
  rows.push(...octagon(gilt, 0.115, top + 0.14, top + 0.33));

  const flying = pitch.degrees >= SPIRE.degrees && rise >= SPIRE.height;
  const mast = top + (flying ? 1.55 : 0.7);
  rows.push(filling(lead, around(0, 0.06), [top, mast], around(0, 0.06)));
  // One wind blows on every tower, however it is turned.
  const bed = { origin: [0, tip, 0], rotation: about([0, 1, 0], 20 - plan.yaw) } as const;
  site.lay({ id: 'finial', ...bed }, rows);
  // Its strips overlap by a whole bevel, so that they read as one cloth.
  if (flying)
    site.lay({ id: 'finial-pennant', ...bed, overlap: 0.035 }, pennant(seed, mast - 0.08 - PENNANT.height / 2));
}

/** A prism of four bars that cross. */
function octagon({ seed, color, form }: Stuff, radius: number, low: number, high: number): Row[] {
  const slant = radius * Math.SQRT1_2;
  const ends = [
    [radius, 0],
    [slant, slant],
    [0, radius],
    [-slant, slant],
  ];
  const [y, height, depth] = [(low + high) / 2, high - low, 2 * radius * (Math.SQRT2 - 1) + 0.02];
  return ends.map(([x, z]) => ({ seed, color, form, from: -x, to: x, offset: -z, endOffset: z, y, height, depth }));
}

/** Strips that taper and ripple away from the mast. */
function pennant(seed: number, middle: number): Row[] {
  const { strips, length, height } = PENNANT;
  const phase = 360 * unitFloat(hashInteger(seed, 1));
  const ripple = (strip: number): number => 0.03 * Math.sqrt(strip) * sinDegrees(phase + 36 * strip);
  return Array.from({ length: strips }, (_, strip) => ({
    seed,
    color: colorIndex('crimson'),
    form: 'tile',
    from: (strip * length) / strips,
    to: ((strip + 1) * length) / strips,
    offset: ripple(strip),
    endOffset: ripple(strip + 1),
    y: middle - 0.0008 * strip * strip,
    height: height * (1 - strip / (strips + 0.3)),
    depth: 0.012,
  }));
}
