// What the point nodes share: sources that are computed and cached a cell at a time.

import type { NodeContext } from '../../graph/define-node.js';
import { contentHash } from '../../math/content-hash.js';
import { binaryExponent, powerOfTwo } from '../../math/exponential.js';
import { BLUE_NOISE_DENSITY, blueNoise, blueNoiseBlockSize } from '../../points/blue-noise.js';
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

/** A few hundred points a cell keeps an edit's cost small. The cap keeps a sparse node from asking much of a dense one. */
export function cellSizeFor(spacing: number, reach = 0): number {
  return powerOfTwo(binaryExponent(Math.max(Math.min(16 * spacing, 256), 4 * reach, 1)));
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
      'Ask for a smaller box, or shorten the distance that is searched.',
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
  checkLimit('instances', source.candidates(box), 'points to search at once', 'Shorten the distance that is searched.');
  return source.inBox(padBox(box, 0.001));
}
