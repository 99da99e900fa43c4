// What can be settled only once the whole plant is drawn: which twig carries each branch on, and sizes left open.

import { pow } from '../../math/exponential.js';
import type { Vec3 } from '../../values/box.js';
import { lengthened } from '../../values/columns.js';
import { LIMITS } from '../../values/limits.js';
import { WorldloomError } from '../../values/problem.js';
import { between, cross, dot, lengthOf, unit } from '../../values/vectors.js';
import { setTriple, tripleAt } from '../columns.js';
import { distanceBetween, HIGHEST_ORDER, type Skeleton, SkeletonBuilder } from '../skeleton.js';
import { type Drawing, LEAF_COLORS, paletteOf, type TurtleOptions } from './drawing.js';

/** Stands for a leaf's length or width until the size of the drawing is known. */
export const UNSIZED = -1;

/** Shares of the drawing's size. */
const TRUNK_RADIUS = 1 / 90;
const LEAF_LENGTH = 1 / 16;
/** Of a segment's length, for a curve, whose turns must not touch. */
const CURVE_RADIUS = 0.12;
const LEAF_WIDTH = 0.5;
/** A stem's radius grows with this power of the wood that it carries. At 0.5 the twigs of large figures vanish. */
const PIPE_POWER = 0.36;

/** The longest side of the box around the origin and some columns of positions. */
export function sizeOf(...columns: Float32Array[]): number {
  const [low, high] = [new Float64Array(3), new Float64Array(3)];
  for (const positions of columns) {
    for (let at = 0; at < positions.length; at++) {
      low[at % 3] = Math.min(low[at % 3], positions[at]);
      high[at % 3] = Math.max(high[at % 3], positions[at]);
    }
  }
  return Math.max(...high.map((value, axis) => value - low[axis]));
}

/** The way from a node's parent to it; up, for a root or a segment too short to tell. */
export function headingOf({ parents, positions }: Skeleton, node: number): Vec3 {
  const way = between(tripleAt(positions, parents[node] < 0 ? node : parents[node]), tripleAt(positions, node));
  return lengthOf(way) > 0 ? unit(way) : [0, 1, 0];
}

/** For each node, the length of the wood from its parent to all of its tips. */
function loadsOf({ parents, positions }: Skeleton): Float64Array {
  const loads = new Float64Array(parents.length);
  for (let node = parents.length - 1; node > 0; node--) {
    if (parents[node] < 0) continue;
    loads[node] += distanceBetween(positions, parents[node], node);
    loads[parents[node]] += loads[node];
  }
  return loads;
}

/**
 * For each node, the child that carries its branch on, or -1. `orders` come as depths of brackets, and leave as orders.
 * Where every child is in brackets, as in `F[+F][-F]`, the heaviest carries on, or the stem would end in a point there.
 */
function chooseHeirs({ parents, orders }: Skeleton, loads: Float64Array): Int32Array {
  const heirs = new Int32Array(parents.length).fill(-1);
  const claim = (node: number): number => (orders[node] === orders[parents[node]] ? Infinity : loads[node]);
  parents.forEach((parent, node) => {
    if (parent >= 0 && (heirs[parent] < 0 || claim(node) > claim(heirs[parent]))) heirs[parent] = node;
  });
  parents.forEach((parent, node) => {
    orders[node] = parent < 0 ? 0 : Math.min(orders[parent] + Number(heirs[parent] !== node), HIGHEST_ORDER);
  });
  return heirs;
}

/** Whether a stem is so thick that it hides a crown of twigs. The book's trees give their widths in pixels. */
function isSwamped({ radii, orders }: Skeleton, size: number): boolean {
  return orders.some((order) => order > 1) && radii.some((radius) => 4 * radius > size);
}

function fitWidths({ parents, radii, orders }: Skeleton, loads: Float64Array, size: number, piped: boolean): void {
  const segments = parents.reduce((count, parent) => count + Number(parent >= 0), 0);
  if (segments === 0) return;
  const wood = loads.reduce((sum, load, node) => sum + (parents[node] < 0 ? load : 0), 0);
  const branched = orders.some((order) => order > 0);
  const trunk = branched ? TRUNK_RADIUS * size : Math.min(CURVE_RADIUS * (wood / segments), 2 * TRUNK_RADIUS * size);
  if (piped && branched) radii.set(loads.map((load) => pow(load, PIPE_POWER)));
  const thickest = radii.reduce((most, radius, node) => (parents[node] < 0 ? most : Math.max(most, radius)), 0);
  if (thickest > 0) radii.set(radii.map((radius) => (radius / thickest) * trunk));
}

function withTipLeaves(skeleton: Skeleton, heirs: Int32Array, options: TurtleOptions): Skeleton {
  const { parents, positions, leaves } = skeleton;
  const color = paletteOf(options.leafColors ?? LEAF_COLORS)(0);
  const tips = new SkeletonBuilder();
  parents.forEach((parent, node) => {
    if (parent < 0 || heirs[node] >= 0) return;
    const direction = headingOf(skeleton, node);
    // A leaf faces the sky, unless it points there or belongs to a flat figure.
    const flat = direction[2] === 0 || Math.abs(dot(direction, [0, 1, 0])) > 0.999;
    const normal = unit(cross(cross(direction, flat ? [0, 0, 1] : [0, 1, 0]), direction));
    const length = options.leafLength ?? UNSIZED;
    tips.addLeaf({ node, position: tripleAt(positions, node), direction, normal, length, width: UNSIZED, color });
  });
  const more = tips.finish().leaves;
  const joined = Object.entries(leaves).map(([name, column]: [string, Float32Array]) => {
    const added = more[name as keyof typeof more];
    const both = lengthened(column, column.length + added.length);
    both.set(added, column.length);
    return [name, both];
  });
  return { ...skeleton, leaves: Object.fromEntries(joined) };
}

/** `widths` says how much the grammar told of them: all, only how they compare, or nothing. */
export function finishDrawing(
  drawing: Drawing,
  options: TurtleOptions & { widths: 'given' | 'relative' | 'none' },
): Drawing {
  const { skeleton: drawn, polygons } = drawing;
  const size = sizeOf(drawn.positions, polygons.positions, drawn.leaves.positions);
  const largest = Math.max(size, sizeOf(drawn.radii, drawn.leaves.lengths, drawn.leaves.widths));
  if (!(largest <= LIMITS.coordinate)) {
    const message = `the drawing is over ${LIMITS.coordinate} m across. Look for a length or a width that runs away.`;
    throw new WorldloomError('LIMIT_EXCEEDED', message);
  }
  const loads = loadsOf(drawn);
  const heirs = chooseHeirs(drawn, loads);
  const inPixels = options.width === undefined && isSwamped(drawn, size);
  if (options.widths !== 'given' || inPixels) fitWidths(drawn, loads, size, options.widths === 'none');
  // A root is made before the width and colour of its first segment are known.
  drawn.parents.forEach((parent, node) => {
    if (parent >= 0) return;
    drawn.radii[node] = heirs[node] < 0 ? 0 : drawn.radii[heirs[node]];
    if (heirs[node] >= 0) setTriple(drawn.colors, node, tripleAt(drawn.colors, heirs[node]));
  });
  const skeleton = options.tipLeaves ? withTipLeaves(drawn, heirs, options) : drawn;
  const { lengths, widths } = skeleton.leaves;
  for (let leaf = 0; leaf < lengths.length; leaf++) {
    if (lengths[leaf] === UNSIZED) lengths[leaf] = size > 0 ? LEAF_LENGTH * size : (options.length ?? 1);
    if (widths[leaf] === UNSIZED) widths[leaf] = LEAF_WIDTH * lengths[leaf];
  }
  return { skeleton, polygons };
}

/** The same drawing, larger or smaller about the origin. */
export function scaledDrawing({ skeleton, polygons }: Drawing, factor: number): Drawing {
  const scale = (column: Float32Array): Float32Array => column.map((value) => value * factor);
  const { positions, radii, leaves } = skeleton;
  return {
    skeleton: {
      ...skeleton,
      positions: scale(positions),
      radii: scale(radii),
      leaves: {
        ...leaves,
        positions: scale(leaves.positions),
        lengths: scale(leaves.lengths),
        widths: scale(leaves.widths),
      },
    },
    polygons: { ...polygons, positions: scale(polygons.positions) },
  };
}
