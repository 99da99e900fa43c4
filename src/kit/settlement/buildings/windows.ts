// Where a cottage's windows go.

import { BOTH, spread } from '../shapes.js';
import type { Sketch } from '../sketch.js';
import { type Hole, holds, type Side, sidesOfWing, type Wing } from './wing.js';

/** Metres of wall to a window. */
const BAY = 2.3;
/** The share of bays, but for those in front, that are left blank. */
const BLANK = 0.2;

/** The middles of the bays of a wall. */
export function baysOf(length: number): number[] {
  return spread(Math.max(Math.floor(length / BAY), 1), length - 0.5);
}

/** The sill and the height of each row. Holes in stone end just short of a course. */
function rowsOf({ base = 0, eaves }: Wing): [sill: number, height: number][] {
  if (base > 0) return [[base + 0.75, 0.9]];
  if (eaves < 2.6) return [[0.83, 0.77]];
  return eaves < 4.8
    ? [[1.1, 1.04]]
    : [
        [1.1, 1.04],
        [3.53, 0.9],
      ];
}

/** Whether it and its shutters miss the doors of its wall, and other wings. */
function isClear({ along, sill, width, height }: Hole, { sketch, holes }: Side, others: readonly Wing[]): boolean {
  const corners = BOTH.flatMap((way) =>
    [sill - 0.5, sill + height].map((y) => sketch.place([along + way * (width + 0.1), y, 0.3])),
  );
  return (
    holes.every((hole) => sill > hole.height || Math.abs(hole.along - along) > (hole.width + width) / 2 + 0.7) &&
    !others.some((other) => corners.some((corner) => holds({ ...other, finish: 'stone' }, corner, -0.05)))
  );
}

/** The wings, with a window in most bays that are clear, and in each tall gable. */
export function withWindows(sketch: Sketch, wings: readonly Wing[]): Wing[] {
  return wings.map((wing) => {
    if (wing.finish === 'open' || Math.min(...wing.size) < 2) return wing;
    const others = wings.filter((other) => other !== wing);
    const windows = sidesOfWing(sketch, wing).flatMap((wall, side) => {
      const window = { kind: 'window', side, shape: 'square' } as const;
      const wanted = rowsOf(wing).flatMap(([sill, height]) =>
        baysOf(wall.length).map((along): Hole => ({ ...window, along, sill, width: 0.8, height })),
      );
      if (wall.peak > 2.1) wanted.push({ ...window, along: 0, sill: wing.eaves + 0.5, width: 0.6, height: 0.75 });
      return wanted.filter((hole) => isClear(hole, wall, others) && (side === 0 || sketch.random.next() > BLANK));
    });
    return { ...wing, holes: [...(wing.holes ?? []), ...windows] };
  });
}
