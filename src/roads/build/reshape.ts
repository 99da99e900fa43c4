import { type Box, padBox } from '../../values/box.js';
import type { Ground } from '../../values/land.js';
import { boxOfSamples, type Lattice, padLattice } from '../../values/samples.js';
import { bedMargin, cutAndFill, type DecksAround, type Site } from './earthworks.js';
import type { Decks } from './junctions.js';
import { stretchesNear } from './segment.js';
import { settlements } from './settle.js';
import { splat } from './splat.js';

/** Cells along the side of a patch of the finest ground, which a coarser lattice reads near a road. */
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

function decksFor({ site, decks }: ReshapeOptions, lattice: Lattice): DecksAround {
  const { own, earlier } = decks(padBox(boxOfSamples(lattice), 2 * bedMargin(site) + site.shoulder));
  return { own, earlier: earlier.filter(({ draped }) => !draped), draped: earlier.filter(({ draped }) => draped) };
}

/** Fills in the final heights of a lattice of the ground's own cells. */
function reshapeFinest(options: ReshapeOptions, lattice: Lattice, heights: Float64Array): Float64Array {
  const padded = padLattice(lattice, 1);
  const decks = decksFor(options, padded);
  const shaped = options.ground.heights(padded);
  cutAndFill(options.site, decks, padded, shaped);
  const drops = settlements([...decks.earlier, ...decks.own], padded, shaped);
  for (let row = 0, sample = 0; row < lattice.z.count; row++) {
    for (let column = 0; column < lattice.x.count; column++, sample++) {
      const at = (row + 1) * padded.x.count + column + 1;
      heights[sample] = shaped[at] - drops[at];
    }
  }
  return heights;
}

/** Settling hangs on the finest triangles, so samples that may have settled are read from those. */
function reshapeCoarse(options: ReshapeOptions, lattice: Lattice, heights: Float64Array): void {
  const { site } = options;
  const { x, z } = lattice;
  const [cellX, cellZ] = site.cellSize;
  const decks = decksFor(options, lattice);
  cutAndFill(site, decks, lattice, heights);

  const reach = 2 * bedMargin(site);
  const settled = new Set<number>();
  for (const { segments } of stretchesNear(decks.own, boxOfSamples(lattice), reach)) {
    for (const segment of segments) splat(segment, lattice, reach, (sample) => settled.add(sample));
  }
  for (const sample of settled) {
    const column = Math.round(((x.start + (sample % x.count)) * x.step) / cellX);
    const row = Math.round(((z.start + Math.floor(sample / x.count)) * z.step) / cellZ);
    const patch: Lattice = {
      x: { start: Math.floor(column / PATCH) * PATCH + 0, count: PATCH, step: cellX },
      z: { start: Math.floor(row / PATCH) * PATCH + 0, count: PATCH, step: cellZ },
    };
    const finest = options.cached(boxOfSamples(patch), () =>
      reshapeFinest(options, patch, new Float64Array(PATCH * PATCH)),
    );
    heights[sample] = finest[(row - patch.z.start) * PATCH + column - patch.x.start];
  }
}

/** Fits the heights of any lattice of the ground to the roads, in place. */
export function reshape(options: ReshapeOptions, lattice: Lattice, heights: Float64Array): void {
  const { site } = options;
  const reach = 2 * bedMargin(site) + site.shoulder;
  if (stretchesNear(decksFor(options, lattice).own, boxOfSamples(lattice), reach).length === 0) return;
  if (lattice.x.step === site.cellSize[0] && lattice.z.step === site.cellSize[1])
    reshapeFinest(options, lattice, heights);
  else reshapeCoarse(options, lattice, heights);
}
