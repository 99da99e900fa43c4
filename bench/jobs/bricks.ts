import { ok } from 'node:assert/strict';
import { type BrickChunk, type Building, layBricks, Masonry, type Wall } from 'worldloom/masonry';
import { timed } from '../job.js';
import { type Figure, percentile, type SoloJob } from '../solo.js';
import { longWall, rollingGround, town } from '../town.js';

const ROUNDS = 7;
/** The first half warms the compiler up, and is not counted. */
const EDITS = 1600;
/** The word of a packed brick that holds its length and height. */
const SIZE_WORD = 5;

function plan(buildings: ReadonlyMap<string, Building>): { masonry: Masonry; chunks: BrickChunk[] } {
  const masonry = new Masonry({ ground: rollingGround });
  for (const [id, building] of buildings) masonry.set(id, building);
  return { masonry, chunks: masonry.parts().flatMap((part) => part.chunks) };
}

function countBricks(packed: Uint32Array): number {
  let count = 0;
  for (let at = SIZE_WORD; at < packed.length; at += 8) if (packed[at] !== 0) count++;
  return count;
}

/** Median times: to move one point and plan again, which is all that WebGPU leaves to the CPU; and to lay what changed. */
function editTimes(masonry: Masonry, id: string, wall: Wall): [plan: number, lay: number] {
  const follower = masonry.follow();
  follower.take();
  const through = wall.through.map((point) => [...(point as [number, number])] as [number, number]);
  const times = Array.from({ length: EDITS }, (_, edit) => {
    through[(7 * edit) % through.length][1] += Math.floor(edit / through.length) % 2 ? -0.4 : 0.4;
    const planned = timed(() => {
      masonry.set(id, { ...wall, through });
      const { added, removed } = follower.take();
      const kept = new Set(removed.flatMap((part) => part.chunks));
      return added.flatMap((part) => part.chunks.filter((chunk) => !kept.has(chunk)));
    });
    const laid = timed(() => layBricks(planned.output));
    ok(countBricks(laid.output) > 1000, 'An edit laid too few bricks.');
    return [planned.ms, laid.ms];
  });
  const median = (step: number): number =>
    percentile(
      times.slice(EDITS / 2).map((each) => each[step]),
      0.5,
    );
  return [median(0), median(1)];
}

function measure(name: string, buildings: ReadonlyMap<string, Building>): Figure[] {
  let [planMs, layMs, millions] = [Infinity, Infinity, 0];
  for (let round = 0; round < ROUNDS; round++) {
    const planned = timed(() => plan(buildings));
    const laid = timed(() => layBricks(planned.output.chunks));
    planMs = Math.min(planMs, planned.ms);
    layMs = Math.min(layMs, laid.ms);
    millions = countBricks(laid.output) / 1e6;
  }
  ok(millions >= 1, `The ${name} has only ${millions} million bricks.`);
  const [[id, wall]] = buildings;
  const unit = 'million/s';
  const [editMs, relayMs] = editTimes(plan(buildings).masonry, id, wall as Wall);
  return [
    { name: `${name}Bricks`, label: `The ${name}: bricks`, unit: 'million', value: millions },
    { name: `${name}Laid`, label: `The ${name}: laid from chunks`, unit, value: (1000 * millions) / layMs, least: 5 },
    { name: `${name}Whole`, label: `The ${name}: planned and laid`, unit, value: (1000 * millions) / (planMs + layMs) },
    { name: `${name}Edit`, label: `The ${name}: one point moved and planned`, unit: 'ms', value: editMs, most: 2 },
    { name: `${name}Relaid`, label: `The ${name}: that edit laid on the CPU`, unit: 'ms', value: relayMs },
  ];
}

/** The TypeScript generator on one thread. */
export const job: SoloJob = {
  figures: async () => [...measure('wall', new Map([['wall', longWall()]])), ...measure('town', town())],
};
