// What the point nodes share: sources that are computed and cached a cell at a time.

import type { NodeContext } from '../../graph/define-node.js';
import { contentHash } from '../../math/content-hash.js';
import { binaryExponent, powerOfTwo } from '../../math/exponential.js';
import { BLUE_NOISE_DENSITY, blueNoise, blueNoiseBlockSize, locateInBlueNoise } from '../../points/blue-noise.js';
import { type Box, boxArea, padBox } from '../../values/box.js';
import { cellsOf } from '../../values/cells.js';
import {
  clipPoints,
  createPoints,
  type Features,
  joinPoints,
  type PointSource,
  type Points,
  type ShapeSource,
} from '../../values/features.js';
import { checkLimit } from '../../values/limits.js';

/** Rounds of pruning: three settle 99% of what could stay. */
export const PRUNE_ROUNDS = 3;

/** How far pruning looks, for discs of up to this radius. */
export function pruneReach(radius: number): number {
  return (2 * PRUNE_ROUNDS - 1) * 2 * radius;
}

/** How far around a cell a node reads. */
export interface Margins {
  /** Its other inputs. */
  reach?: number;
  /** The points that it works on. */
  halo?: number;
}

/**
 * A few hundred points a cell keeps an edit's cost small, and the cap keeps a sparse node from asking much of a dense
 * one. A wide margin is read again for every cell, so it makes cells larger, up to about ten thousand points.
 */
export function cellSizeFor(spacing: number, { reach = 0, halo = 0 }: Margins = {}): number {
  const forMargins = Math.min(4 * Math.max(reach, halo), 128 * spacing);
  return powerOfTwo(binaryExponent(Math.max(Math.min(16 * spacing, 256), forMargins, halo, 1)));
}

/** The `inBox` of points that `compute` gives for whole cells, each cached under its key. */
export function cachedByCell(
  context: NodeContext,
  cellSize: () => number,
  key: (cell: Box) => string,
  compute: (cell: Box) => Points,
): (box: Box) => Points {
  return (box) => {
    const size = cellSize();
    const cells = ((box[2] - box[0]) / size + 2) * ((box[3] - box[1]) / size + 2);
    checkLimit(
      'cells',
      cells,
      `cells of ${size} m to look through at once`,
      'Raise the spacing, or ask about a smaller area.',
    );
    const tables = cellsOf(box, size).map((cell) => context.cached(`${key(cell)} ${cell}`, () => compute(cell)));
    return joinPoints(tables.map((table) => clipPoints(table, box)));
  };
}

/** The endless blue-noise pattern of a node. Its keys hold nothing else of the node, so no other edit regrows it. */
export function patternSource(context: NodeContext, spacing: number): PointSource {
  const { seed, salt } = context;
  const key = contentHash('pattern', seed, salt, spacing);
  const grow = (block: Box): Points => createPoints(blueNoise(block, { seed, spacing }), salt);
  return {
    kind: 'points',
    spacing,
    key: () => key,
    locate: (id) => locateInBlueNoise(id, spacing),
    candidates: (box) => (boxArea(box) * BLUE_NOISE_DENSITY) / (spacing * spacing),
    inBox: cachedByCell(
      context,
      () => blueNoiseBlockSize(spacing),
      () => key,
      grow,
    ),
  };
}

/** The features in a box, those on its maximum edges too. */
export function featuresNear(source: PointSource | ShapeSource, box: Box): Features {
  if (source.kind === 'shapes') return source.inBox(box);
  checkLimit(
    'instances',
    source.candidates(box),
    'points to search at once',
    'Raise their spacing, or shorten the distance around them that matters: a model in centimetres needs scale: 0.01.',
  );
  return source.inBox(padBox(box, 0.001));
}
