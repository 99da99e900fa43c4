// Stone steps from a door down to the ground.

import { hashInteger } from '../../math/hash.js';
import type { Block } from '../../values/bricks.js';
import type { ChunkWriter } from '../bricks/chunk-writer.js';
import type { HeightAt } from '../building.js';
import { checkDrop } from '../check-stonework.js';
import type { Placed } from '../openings/place.js';
import { beside, type Pose } from '../walls/arc.js';
import { OVERLAP } from '../walls/span.js';
import { STONE } from '../walls/work.js';

const RISE = 0.21;
const TREAD = 0.32;
const LANDING = 0.6;
const MOST_STEPS = 24;
/** How far they can reach from a wall. */
export const STEPS_REACH = LANDING + MOST_STEPS * TREAD;

/** Whether steps from a door at this place on an outer face would meet the ground, which may fall away faster. */
export function stepsLand(face: Pose, floor: number, ground: HeightAt): boolean {
  for (let step = 2; step < MOST_STEPS; step += 3) {
    const { x, z } = beside(face, -LANDING - step * TREAD);
    if (floor - step * RISE <= ground(x, z)) return true;
  }
  return false;
}

export function laySteps(writer: ChunkWriter, door: Placed, seed: number, ground: HeightAt): Block[] {
  const { id, pose, sill, depth, box, span } = door;
  const { color, trimColor, brickLength } = span.stonework;
  const half = door.width / 2 + door.ring + 0.1;
  const blocks: Block[] = [];
  writer.begin({ ...STONE, id: `${id}/steps`, origin: [pose.x, sill, pose.z], rotation: box.rotation });
  for (let step = 0; step < MOST_STEPS; step++) {
    const far = depth / 2 + LANDING + step * TREAD;
    // The landing starts within the wall, which on a tower curves away from it.
    const near = step === 0 ? 0 : far - TREAD - 0.04;
    const top = -0.05 - step * RISE;
    const heights = [-half, half]
      .flatMap((along) => [near, far].map((out) => beside(pose, -out, along)))
      .map(({ x, z }) => ground(x, z) - sill);
    const [lowest, ahead] = [Math.min(...heights), (heights[1] + heights[3]) / 2];
    if (step > 0 && top < Math.min(heights[0], heights[2]) + 0.03) break;
    checkDrop(top - lowest, pose);
    const layers = Math.max(Math.ceil((top - lowest + 0.15) / RISE), 1);
    for (let layer = 0; layer < layers; layer++) {
      writer.row({
        seed: hashInteger(hashInteger(seed, step), layer),
        color: layer === 0 ? trimColor : color,
        form: 'brick',
        from: -half,
        to: half,
        pitch: 1.2 * brickLength,
        phase: half + ((layer + step) % 2) * 0.6 * brickLength,
        y: top - (layer + 0.5) * RISE - OVERLAP,
        height: RISE + 2 * OVERLAP,
        offset: -(near + far) / 2,
        depth: far - near,
      });
    }
    const { x, z } = beside(pose, -(near + far) / 2);
    const center = [x, sill + top - (layers * RISE) / 2, z] as const;
    blocks.push({
      center,
      rotation: box.rotation,
      halfExtents: [half, (layers * RISE) / 2, (far - near) / 2],
      color: trimColor,
    });
    if (top - ahead < RISE) break;
  }
  return blocks;
}
