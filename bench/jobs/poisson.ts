import { ok } from 'node:assert/strict';
import PoissonSampler from 'fast-2d-poisson-disk-sampling';
import { poissonDisc } from 'worldloom/points';
import { seededRandom } from '../inputs.js';
import { type Job, type Measurement, race } from '../job.js';

const SIDE = 350;
const SPACING = 1;
const TRIES = 30;

function assertSpaced(who: string, points: [number, number][]): void {
  const sorted = points.toSorted((a, b) => a[0] - b[0]);
  for (const [index, [x, z]] of sorted.entries()) {
    ok(x >= 0 && z >= 0 && x < SIDE && z < SIDE, `${who} put a point outside the square.`);
    for (let other = index + 1; other < sorted.length && sorted[other][0] - x < SPACING; other++) {
      const square = (sorted[other][0] - x) ** 2 + (sorted[other][1] - z) ** 2;
      ok(square >= SPACING * SPACING, `${who} put two points too close.`);
    }
  }
}

function measure(): Measurement {
  return race({
    peer: () => new PoissonSampler({ shape: [SIDE, SIDE], radius: SPACING, tries: TRIES }, seededRandom(1)).fill(),
    ours: () => poissonDisc([0, 0, SIDE, SIDE], { spacing: SPACING, tries: TRIES, seed: 1 }),
    check(peerPoints, { x, z }): void {
      const points = Array.from(x, (value, index): [number, number] => [value, z[index]]);
      assertSpaced('The peer', peerPoints);
      assertSpaced('Worldloom', points);
      ok(points.length >= peerPoints.length, `${points.length} points are fewer than the peer's ${peerPoints.length}.`);
    },
  });
}

/** About 100,000 Poisson discs, at no lower density than the peer's. */
export const job: Job = { peer: 'fast-2d-poisson-disk-sampling', floor: 2.5, aim: 5, measure };
