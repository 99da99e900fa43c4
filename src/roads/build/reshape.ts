import { type Box, padBox } from '../../values/box.js';
import type { Ground } from '../../values/land.js';
import { boxOfSamples, type Lattice } from '../../values/samples.js';
import { bedMargin, cutAndFill, type Site } from './earthworks.js';
import type { Decks } from './junctions.js';
import { settlements } from './settle.js';

/** Samples along the side of a patch whose settlements are found together. */
const PATCH = 32;

export interface ReshapeOptions {
  readonly site: Site;
  /** The ground before these roads. */
  readonly ground: Ground;
  /** At least the decks that touch a box. */
  decks(box: Box): Decks;
  /** Remembers what was computed for the ground in a box. */
  cached(box: Box, compute: () => Float64Array): Float64Array;
}

/** Fits the heights of any lattice of the ground to the roads, in place. */
export function reshape(options: ReshapeOptions, lattice: Lattice, heights: Float64Array): void {
  const { site, ground } = options;
  const decksFor = (samples: Lattice): Decks =>
    options.decks(padBox(boxOfSamples(samples), bedMargin(site) + site.shoulder));
  const [cellX, cellZ] = site.cellSize;
  const patches = new Map<string, Float64Array>();
  // Settling hangs on the finest triangles, whatever lattice asks.
  const dropsIn = (patchX: number, patchZ: number): Float64Array => {
    const name = `${patchX},${patchZ}`;
    const known = patches.get(name);
    if (known) return known;
    const patch: Lattice = {
      x: { start: patchX * PATCH - 1, count: PATCH + 2, step: cellX },
      z: { start: patchZ * PATCH - 1, count: PATCH + 2, step: cellZ },
    };
    const drops = options.cached(boxOfSamples(patch), () => {
      const decks = decksFor(patch);
      const shaped = ground.heights(patch);
      cutAndFill(site, decks, patch, shaped);
      return settlements([...decks.earlier, ...decks.own], patch, shaped);
    });
    patches.set(name, drops);
    return drops;
  };

  const { x, z } = lattice;
  for (const sample of cutAndFill(site, decksFor(lattice), lattice, heights)) {
    const column = Math.round(((x.start + (sample % x.count)) * x.step) / cellX);
    const row = Math.round(((z.start + Math.floor(sample / x.count)) * z.step) / cellZ);
    const [patchX, patchZ] = [Math.floor(column / PATCH), Math.floor(row / PATCH)];
    const at = (row - patchZ * PATCH + 1) * (PATCH + 2) + (column - patchX * PATCH + 1);
    heights[sample] -= dropsIn(patchX, patchZ)[at];
  }
}
