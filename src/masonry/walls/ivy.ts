// Ivy: sprigs of small green tiles that climb a face in plumes.

import { Random } from '../../math/random.js';
import { cosDegrees, sinDegrees } from '../../math/trigonometry.js';
import { composed } from '../../values/rotations.js';
import { colorIndex } from '../palette.js';
import { about, heading } from '../rotations.js';
import { beside } from './arc.js';
import { edgeAt } from './span.js';
import { seedOf, type Work } from './work.js';

/** Metres. Leaves are laid in upright strips, each flat and narrow enough to lie against a tower. */
const STRIP = 0.45;
const LEAF = 0.19;
/** Metres of a strip's height to each sprig, and the length of one. */
const RISE = 0.13;
const SPRIG = 0.6;
/** Metres of wall for each plume that an `ivy` of 1 gives. */
const PLUME_SPACING = 4;
const UPENDED = /* @__PURE__ */ about([1, 0, 0], -90);
const GREEN = /* @__PURE__ */ colorIndex('moss');

function layPlume({ writer, span, index, profile, neighbours }: Work, side: 0 | 1, random: Random): void {
  const stretch = span.stretches[index];
  const bays = profile.bays[index];
  const { course } = span.stonework;
  const [middle, half, tall] = [random.next(), random.between(1.4, 3.2), random.between(0.65, 1.1)];
  const strips = Math.round(stretch.length / STRIP);
  for (let strip = 0; strip < strips; strip++) {
    const share = (strip + 0.5) / strips;
    const off = (Math.abs(share - middle) * stretch.length) / half;
    const pose = beside(edgeAt(stretch, [side, 0], share), (2 * side - 1) * 0.1);
    const reach = (1 - off * off) * random.between(0.65, 1);
    if (reach <= 0 || neighbours.flat().some((body) => body.inset(pose.x, pose.z) > 0)) continue;
    const { bottom, top } = bays[Math.floor(share * bays.length)];
    const height = Math.min((top - bottom) * course - SPRIG, 12) * Math.min(tall * reach, 1);
    writer.begin({
      id: `${span.id}/${index}i${side}.${strip}`,
      origin: [pose.x, profile.datum + bottom * course, pose.z],
      rotation: composed(heading(pose.dx, pose.dz), UPENDED),
      unevenness: 0.4,
      overlap: -0.01,
      relief: 0.05,
      wobble: 0.035,
    });
    for (let up = 0; up < height; up += RISE) {
      const angle = random.between(30, 60) + (random.next() < 0.5 ? 0 : 90);
      // It thins out toward its tip.
      const length = SPRIG * random.between(0.5, 1) * Math.min(0.4 + (height - up), 1);
      const [x, y] = [random.between(-0.2, 0.2), up];
      const [dx, dy] = [(length / 2) * cosDegrees(angle), (length / 2) * sinDegrees(angle)];
      writer.row({
        seed: random.integer(0, 0x7fffffff),
        color: GREEN,
        form: 'tile',
        from: x - dx,
        offset: y - dy,
        to: x + dx,
        endOffset: y + dy,
        pitch: LEAF,
        y: random.between(-0.04, 0.05),
        height: 0.035,
        depth: LEAF * random.between(0.75, 1),
      });
    }
  }
}

export function layIvy(work: Work): void {
  const { span, index, housed } = work;
  for (const side of housed ? ([0] as const) : ([0, 1] as const)) {
    const random = new Random(seedOf(work, 400 + side));
    if (random.next() < (span.stonework.ivy * span.stretches[index].length) / PLUME_SPACING)
      layPlume(work, side, random);
  }
}
