import { lerp, smoothstep } from '../math/scalar.js';
import { boxOfSamples, type Lattice } from '../values/samples.js';
import { TIDE } from './profile.js';
import type { WaterIndex } from './water-index.js';
import { depthFor, freeboardFor, TUCK } from './waters.js';

/** Visits the samples that have water within some metres, each with the index's fields set for it. */
export function eachNearWater(
  index: WaterIndex,
  lattice: Lattice,
  within: number,
  visit: (sample: number) => void,
): void {
  if (!index.reaches(boxOfSamples(lattice))) return;
  const { x, z } = lattice;
  const { cellSize } = index.waters;
  const [strideX, strideZ] = [Math.round(x.step / cellSize[0]), Math.round(z.step / cellSize[1])];
  for (let row = 0, sample = 0; row < z.count; row++) {
    for (let column = 0; column < x.count; column++, sample++)
      if (index.findSample((x.start + column) * strideX, (z.start + row) * strideZ, within)) visit(sample);
  }
}

/** A parabola under the water, and beside it a bank that starts as steeply and levels off. */
function sectionAt(edge: number, width: number): number {
  const across = (2 * edge) / width;
  const depth = depthFor(width);
  if (edge < 0) return across < -1 ? -depth : depth * across * (2 + across);
  const [rise, top] = [2 * depth * across, 2 * freeboardFor(width)];
  return TUCK + (top * rise) / (top + rise);
}

function shapedHeight({ edge, level, width, bank, diagonal }: WaterIndex, height: number, seaLevel: number): number {
  const section = level + sectionAt(edge, width);
  if (height >= section) {
    // The triangles under a river's middle must have all their corners on its section.
    const start = Math.max(diagonal - width / 2, 0);
    return lerp(section, height, smoothstep(start, start + bank, edge));
  }
  // Low ground is raised to hold the water in, but not far out in a lake, nor where the sea holds it.
  const kept = edge < 0 ? smoothstep(width / 2, 1.5 * width, -edge) : smoothstep(diagonal, diagonal + bank, edge);
  return lerp(height, section, (1 - kept) * Math.min((level - seaLevel) / TIDE, 1));
}

/** Cuts beds and shapes banks, in place. */
export function cutBeds(index: WaterIndex, lattice: Lattice, heights: Float64Array): void {
  eachNearWater(index, lattice, Infinity, (sample) => {
    heights[sample] = shapedHeight(index, heights[sample], index.waters.seaLevel);
  });
}
