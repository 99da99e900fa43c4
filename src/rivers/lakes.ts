import { clamp, lerp } from '../math/scalar.js';
import type { Vec2 } from '../values/box.js';
import type { Drainage } from './drainage.js';
import { areaWithin, type Columns, resample, smoothLoop } from './line.js';
import { nodeX, nodeZ, type Relief } from './relief.js';
import { diagonalOf, leastWidth, type WaterLine } from './waters.js';

export const NO_LAKE = -1;
const MIN_NODES = 12;
/** Metres. A shallower hollow is left dry, with the river running through it. */
const MIN_DEPTH = 0.5;

export interface Basin {
  readonly level: number;
  readonly nodes: readonly number[];
  /** The node that all its others drain to. */
  readonly outlet: number;
}

export interface BasinOptions {
  areas: Float64Array;
  catchment: number;
  breach: number;
  cellSize: Vec2;
}

/**
 * The hollows that still hold water once their rims are breached, and that gather enough of it to overflow; and which
 * of them each node lies in. It reroutes each basin's nodes to its outlet.
 */
export function findBasins(
  { lattice, heights, step }: Relief,
  { order, receivers, spills }: Drainage,
  { areas, catchment, breach, cellSize }: BasinOptions,
): { basins: Basin[]; basinOf: Int32Array } {
  const columns = lattice.x.count;
  const basins: Basin[] = [];
  const basinOf = new Int32Array(heights.length).fill(NO_LAKE);
  const seen = new Uint8Array(heights.length);
  // Two lakes of different levels need room for a bank between them.
  const apart = Math.ceil((2 * leastWidth(cellSize) + 2 * diagonalOf(cellSize)) / step);
  const nearbyLevel = new Float64Array(heights.length).fill(Infinity);
  const claimAround = (node: number, level: number): void => {
    const column = node % columns;
    const [west, east] = [Math.min(apart, column), Math.min(apart, columns - 1 - column)];
    for (let middle = node - apart * columns; middle <= node + apart * columns; middle += columns) {
      if (middle < 0 || middle >= heights.length) continue;
      for (let near = middle - west; near <= middle + east; near++)
        nearbyLevel[near] = Math.min(nearbyLevel[near], level);
    }
  };

  const isUnder = (node: number, spill: number): boolean =>
    heights[node] < spill - breach && !seen[node] && spills[node] === spill && nearbyLevel[node] >= spill - breach;

  for (let at = 0; at < order.length; at++) {
    const outlet = order[at];
    if (!isUnder(outlet, spills[outlet])) continue;
    const level = spills[outlet] - breach;
    const nodes = [outlet];
    seen[outlet] = 1;
    let [gathered, floor] = [0, level];
    for (const node of nodes) {
      gathered = Math.max(gathered, areas[node]);
      floor = Math.min(floor, heights[node]);
      for (const next of [node - 1, node + 1, node - columns, node + columns]) {
        if (!isUnder(next, spills[outlet])) continue;
        seen[next] = 1;
        nodes.push(next);
      }
    }
    if (nodes.length < MIN_NODES || level - floor < MIN_DEPTH || gathered < catchment) continue;
    for (const node of nodes) {
      basinOf[node] = basins.length;
      if (node !== outlet) receivers[node] = outlet;
    }
    for (const node of nodes)
      if ([-1, 1, -columns, columns].some((way) => basinOf[node + way] === NO_LAKE)) claimAround(node, level);
    basins.push({ level, nodes, outlet });
  }
  return { basins, basinOf };
}

/** Walks around a basin with it to the right, noting where the ground between wet and dry nodes meets its level. */
function contours({ lattice, heights }: Relief, { nodes, level }: Basin, basinOf: Int32Array): Columns[] {
  const columns = lattice.x.count;
  const clockwise = [1, columns, -1, -columns];
  const isWet = (node: number): boolean => basinOf[node] === basinOf[nodes[0]];
  const walked = new Set<number>();
  const walk = (start: number, firstSide: number): Columns => {
    const [x, z]: number[][] = [[], []];
    for (let node = start, side = firstSide; !walked.has(4 * node + side); ) {
      walked.add(4 * node + side);
      const dry = node + clockwise[side];
      const share = heights[dry] > level ? (level - heights[node]) / (heights[dry] - heights[node]) : 0.5;
      x.push(lerp(nodeX(lattice, node), nodeX(lattice, dry), clamp(share, 0.1, 0.9)));
      z.push(lerp(nodeZ(lattice, node), nodeZ(lattice, dry), clamp(share, 0.1, 0.9)));
      const ahead = node + clockwise[(side + 1) % 4];
      if (!isWet(ahead)) side = (side + 1) % 4;
      else if (!isWet(ahead + clockwise[side])) node = ahead;
      else [node, side] = [ahead + clockwise[side], (side + 3) % 4];
    }
    return { x: Float64Array.from([...x, x[0]]), z: Float64Array.from([...z, z[0]]) };
  };
  const loops: Columns[] = [];
  for (const node of nodes) {
    for (let side = 0; side < 4; side++)
      if (!isWet(node + clockwise[side]) && !walked.has(4 * node + side)) loops.push(walk(node, side));
  }
  return loops;
}

/** A basin's outline, then those of its islands that are large enough to stand clear of the water. */
export function shoresOf(
  relief: Relief,
  basin: Basin,
  options: { basinOf: Int32Array; cellSize: Vec2; spacing: number },
): WaterLine[] {
  const width = leastWidth(options.cellSize);
  const leastIsland = 4 * Math.max(width, relief.step) * Math.max(width, relief.step);
  return contours(relief, basin, options.basinOf)
    .map((loop) => ({ loop, area: areaWithin(loop) }))
    .sort((a, b) => b.area - a.area)
    .filter(({ area }, rank) => rank === 0 || area < -leastIsland)
    .map(({ loop }) => {
      const { x, z } = resample(loop, options.spacing);
      for (const column of [x, z]) smoothLoop(column, 4);
      const all = (value: number): Float64Array => new Float64Array(x.length).fill(value);
      return { x, z, level: all(basin.level), width: all(width), bank: all(3 * width) };
    });
}
