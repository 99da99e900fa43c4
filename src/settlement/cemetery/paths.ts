import { clamp } from '../../math/scalar.js';
import type { Vec2 } from '../../values/box.js';
import { boxAround, distance, facing, type Line, step } from '../../values/flat.js';
import type { Draft } from '../draft.js';
import type { Lane } from '../plan.js';
import { toLocal } from '../plot/plot.js';
import { junctionNear, junctionsOf, type Spine } from '../plot/spine.js';

/** A strip on one side of the avenue, between two places along it, that rows of tombs may fill. */
export interface GravePlot {
  readonly number: number;
  readonly side: number;
  readonly near: number;
  readonly far: number;
}

const WIDTH = 1.4;
/** Metres of grass between a path and a plot, and left between the end of a path and the boundary. */
const VERGE = 0.4;
const SHORT_OF_EDGE = 2.2;
const SHORTEST = 4;

/** Straight on in even strides, for as long as the ground and what stands on it allow. `clear` metres leave a way. */
function walk(draft: Draft, from: Vec2, yaw: number, stride: number, most: number, clear: number): Line {
  const points = [from];
  for (let count = 1; count <= most; count++) {
    const next = step(from, facing(yaw), count * stride);
    const gaps = { building: WIDTH, prop: WIDTH, edge: SHORT_OF_EDGE, ...(count * stride > clear && { lane: WIDTH }) };
    if (!draft.fits([points[count - 1], next], gaps, { margin: WIDTH })) break;
    points.push(next);
  }
  return points;
}

/** Joins two paths on one side of the avenue by aisles that run beside it, some left out by chance. */
function layAisles(draft: Draft, spine: Spine, [near, far]: readonly [Lane, Lane], every: number): void {
  const [start, end] = toLocal([near.points[0], far.points[0]], spine);
  const length = end[1] - start[1];
  const strides = Math.ceil(length / 2);
  const stations = Math.round(every / 2);
  for (let index = stations; index < Math.min(near.points.length, far.points.length) - 2; index += stations) {
    const id = `${near.id}-aisle-${index}`;
    if (draft.dice(id).roll('laid') > 0.7) continue;
    const points = walk(draft, near.points[index], spine.yaw, length / strides, strides, 0);
    const meets = far.points.some((point) => distance(point, points[points.length - 1]) < 1.5);
    if (points.length > strides && meets) draft.addLane({ id, kind: 'path', points, width: WIDTH, parent: near.id });
  }
}

/** Lays paths square to the avenue, a whole number of rows apart, and gives the plots between them. */
export function layPaths(draft: Draft, spine: Spine, pitch: Vec2): GravePlot[] {
  const box = boxAround(toLocal(draft.boundary, spine));
  const dice = draft.dice('paths');
  const rows = Math.round(clamp((box[3] - box[1]) / 25, 2, 9) + dice.roll('rows', -0.4, 1.4));
  const apart = rows * pitch[1] + WIDTH + 2 * VERGE + 1;
  const junctions = junctionsOf(draft, spine);
  const staggered = dice.roll('staggered') < 0.35;
  const clear = (spine.street?.width ?? 0) + 2 * WIDTH + 2;
  return [1, -1].flatMap((side) => {
    const edges = [box[1] + 0.6];
    let last: Lane | undefined;
    const start = box[1] + Math.min(apart, (box[3] - box[1]) / 2.2) * (staggered && side < 0 ? 0.6 : 1);
    for (let number = 0, z = start; z < box[3] - pitch[1]; number++, z += apart) {
      const junction = junctionNear(junctions, z, Math.max(2, apart / 3));
      const points = junction ? walk(draft, junction.at, spine.yaw + 90 * side, 2, Infinity, clear) : [];
      if (!junction || 2 * (points.length - 1) < SHORTEST) continue;
      const id = `${side > 0 ? 'left' : 'right'}-${number}`;
      const path = { id, kind: 'path', points, width: WIDTH, parent: spine.street?.id } as const;
      draft.addLane(path);
      if (last) layAisles(draft, spine, [last, path], Math.max(12, apart));
      last = path;
      z = junction.z;
      edges.push(z - WIDTH / 2 - VERGE, z + WIDTH / 2 + VERGE);
    }
    edges.push(box[3] - 0.6);
    return edges.flatMap((near, at) => (at % 2 === 0 ? [{ number: at / 2, side, near, far: edges[at + 1] }] : []));
  });
}
