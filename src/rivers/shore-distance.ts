import { findNearest } from '../path/nearest.js';
import type { Vec2 } from '../values/box.js';
import { createShapes, type Shapes } from '../values/features.js';
import type { Positions } from '../values/samples.js';
import { lazy } from '../values/value.js';
import { rightOf } from './line.js';
import type { WaterIndex } from './water-index.js';
import type { WaterLine, Waters } from './waters.js';

/** The water's edge on the right (1) or the left (-1) of a line, at every other station. */
function sideOf(line: WaterLine, side: number): Vec2[] {
  const stations = [...line.x.keys()].filter((at) => at % 2 === 0 || at === line.x.length - 1);
  return stations.map((at) => {
    const [x, z] = rightOf(line, at);
    return [line.x[at] + (side * x * line.width[at]) / 2, line.z[at] + (side * z * line.width[at]) / 2];
  });
}

/** The water's edge straight ahead of (1) or behind (-1) a station. */
function tipOf(line: WaterLine, at: number, way: number): Vec2 {
  const [x, z] = rightOf(line, at);
  return [line.x[at] + (way * z * line.width[at]) / 2, line.z[at] - (way * x * line.width[at]) / 2];
}

function edgesOf({ rivers, lakes }: Waters): Shapes {
  const banks = rivers.map(({ line }): Vec2[] => {
    const head = tipOf(line, 0, -1);
    return [head, ...sideOf(line, 1), tipOf(line, line.x.length - 1, 1), ...sideOf(line, -1).reverse(), head];
  });
  return createShapes('path', [...banks, ...lakes.flatMap(({ shores }) => shores.map((line) => sideOf(line, -1)))]);
}

/** Gives the metres from positions to the edge of the nearest river or lake: negative in it, and at most `maxDistance`. */
export function shoreDistances(
  waters: Waters,
  index: WaterIndex,
): (positions: Positions, maxDistance: number) => Float64Array {
  const edges = lazy(() => edgesOf(waters));
  return ({ x, z }, maxDistance) => {
    const distances = new Float64Array(x.length).fill(maxDistance);
    const far: number[] = [];
    for (let row = 0; row < x.length; row++) {
      const edge = index.edgeAt(x[row], z[row]);
      if (edge < index.sureReach) distances[row] = Math.min(edge, maxDistance);
      else if (maxDistance > index.sureReach) far.push(row);
    }
    if (far.length === 0) return distances;
    const positions = { x: Float64Array.from(far, (row) => x[row]), z: Float64Array.from(far, (row) => z[row]) };
    const { distance } = findNearest(positions, edges(), { maxDistance });
    for (const [at, row] of far.entries()) distances[row] = Math.max(distance[at], index.sureReach);
    return distances;
  };
}
