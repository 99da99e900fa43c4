// Bad buildings, refused with the parameter that is at fault.

import type { NodeContext } from '../../graph/define-node.js';
import type { HeightAt } from '../../masonry/building.js';
import { WorldloomError } from '../../values/problem.js';
import { anchorOf, type Blame, distancesToLots, type Lot } from './lots.js';

type Path = (string | number)[];

/** Metres from a building beyond which an opening was surely meant for another place. */
const FARTHEST_OPENING = 10;
const DEEPEST_FOOTINGS = 200;

/** `written` says where a parameter that the kernel names was written. */
export function blameFor(context: NodeContext, written: (path: Path) => Path): Blame {
  return (call) => {
    try {
      return call();
    } catch (error) {
      if (!(error instanceof WorldloomError)) throw error;
      // The ground's own errors already name their node.
      if (error.details.node !== undefined) throw error;
      const { path = '', point } = error.details;
      const steps = (path.match(/\w+/g) ?? []).map((step) => (/^\d+$/.test(step) ? Number(step) : step));
      if (steps[0] === 'points') steps[0] = 'through';
      if (typeof point === 'number' && steps.length === 1) steps.push(point);
      return context.fail(error.code, error.message, written(steps.filter((step) => step !== 'length')));
    }
  };
}

/** An opening goes into the nearest wall however far off that is, which would hide a mistake. */
export function checkOpeningsAreNear(context: NodeContext, lot: Lot): void {
  const { openings = [], type } = lot.building;
  if (openings.length === 0) return;
  const [x, z] = [0, 1].map((axis) => Float64Array.from(openings, ({ at }) => at[axis]));
  const stray = distancesToLots([lot], { x, z }, FARTHEST_OPENING).indexOf(FARTHEST_OPENING);
  if (stray < 0) return;
  const space = type === 'wall' ? 'a place in the world, on its line' : 'a place that is measured from its center';
  const message = `[${openings[stray].at.join(', ')}] is over ${FARTHEST_OPENING} m from the ${type}. Give ${space}.`;
  context.fail('INVALID_VALUE', message, ['openings', stray, 'at']);
}

/** It reads the ground, so it waits until the building is needed. */
export function checkFloorLevel(lot: Lot, ground: HeightAt): void {
  const floorLevel = lot.building.type === 'wall' ? undefined : lot.building.floorLevel;
  if (floorLevel === undefined) return;
  const height = ground(...anchorOf(lot));
  if (floorLevel - height <= DEEPEST_FOOTINGS) return;
  const message = `floorLevel is ${floorLevel}, but the ground is at ${Math.round(height)} m, and footings reach down ${DEEPEST_FOOTINGS} m at most. Lower it, or leave it out.`;
  lot.blame(() => {
    throw new WorldloomError('INVALID_VALUE', message, { path: 'floorLevel' });
  });
}
