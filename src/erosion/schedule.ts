// Erosion runs in stages, each on cells half as large as the last. A stage is set by its cells' size relative to the
// feature size, so a finer result only adds stages to a coarser one.

import { log } from '../math/exponential.js';
import { hashInteger, hashSeed, type Seed } from '../math/hash.js';
import { clamp, lerp } from '../math/scalar.js';
import { DEGREE, tan } from '../math/trigonometry.js';
import type { Vec2 } from '../values/box.js';

export interface ErosionSettings {
  /** Metres between neighbouring side valleys, roughly. */
  featureSize: number;
  /** How far water wears the land down: 0 for not at all, 1 for the usual. */
  strength: number;
  /** How much of the worn ground settles on floors and fans: 0 for none, 1 for the usual. */
  deposition: number;
  /** Degrees. Steeper ground slumps. */
  talus: number;
  /** Ground at or below this height is left alone, and no other is cut down to it. -Infinity for none. */
  baseLevel: number;
  seed: Seed;
}

const TUNING = {
  /** How many times the water is routed. */
  passes: [12, 10, 8, 5, 3, 2],
  /** How far a slope retreats upstream, per square root of its catchment. */
  incision: [1, 1.2, 0.8, 0.38, 0.16, 0.06],
  /** Water from a square of fewer cells across than this cuts nothing, which keeps the summits. */
  threshold: [1.5, 1.3, 0.7, 0, 0, 0],
  /** The share of a hollow's depth that silts up in a pass, before its sill is cut. */
  silting: [0.03, 0.1, 0.4, 0.5, 0.5, 0.5],
  /** How steep a floor the sediment builds. */
  settling: [0, 0, 0.08, 0.3, 0.45, 0.4],
  /** How many times its usual slope ground may reach before it slumps. This makes crests sharp on gentle land too. */
  steepening: [2.3, 2.2, 2.2, 2.6, 3.2, 3.6],
  /** Soil creep, which rounds bare ground. */
  creep: [0, 0, 0, 0, 0.05, 0.15],
  /** How quickly floors even out. */
  levelling: [0, 0, 0.3, 0.9, 0.95, 0.9],
  /** The most, in cells, that the coarser stage's result is bent, so that its valleys leave its lattice. */
  bend: [1.4, 1.4, 1.3, 0.8, 0.4, 0.3],
};

/** For the last stages, finest first. They hold nearly all the samples, whatever the feature size. */
const MOST_PASSES = [2, 4];

/** All that one stage needs. */
export interface Stage extends Record<keyof typeof TUNING, number> {
  readonly cellSize: Vec2;
  /** The side of a square as large as a cell. */
  readonly cell: number;
  readonly strength: number;
  /** As rise over run. */
  readonly talus: number;
  readonly baseLevel: number;
  readonly hash: number;
  readonly last: boolean;
}

/** The stages that end on cells of the given size, coarsest first. The first has about two cells to a feature. */
export function planStages(cellSize: Vec2, settings: ErosionSettings): Stage[] {
  const { featureSize, strength, deposition, baseLevel } = settings;
  const finest = Math.sqrt(cellSize[0] * cellSize[1]);
  const stages: Stage[] = [];
  for (let scale = 1; scale === 1 || scale * finest < featureSize / Math.SQRT2; scale *= 2) {
    const cell = scale * finest;
    const octave = log(featureSize / (2 * cell)) / Math.LN2;
    const tuned = (name: keyof typeof TUNING): number => {
      const column = TUNING[name];
      const place = clamp(octave, 0, column.length - 1);
      return lerp(column[Math.floor(place)], column[Math.ceil(place)], place - Math.floor(place));
    };
    stages.unshift({
      cellSize: [scale * cellSize[0], scale * cellSize[1]],
      cell,
      strength,
      talus: tan(settings.talus * DEGREE),
      baseLevel,
      hash: hashInteger(hashSeed(settings.seed, 'erosion'), Math.round(octave)),
      last: scale === 1,
      passes: Math.min(Math.round(tuned('passes')), MOST_PASSES[stages.length] ?? Infinity),
      incision: tuned('incision') * strength,
      threshold: tuned('threshold'),
      silting: tuned('silting'),
      settling: tuned('settling') * deposition,
      steepening: tuned('steepening'),
      creep: tuned('creep'),
      levelling: tuned('levelling'),
      // Where no valleys are cut, bending would only distort what slumped.
      bend: tuned('bend') * Math.min(4 * strength, 1),
    });
  }
  return stages;
}
