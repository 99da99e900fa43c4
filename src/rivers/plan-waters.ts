import { pow } from '../math/exponential.js';
import { hashSeed, type Seed } from '../math/hash.js';
import { clamp } from '../math/scalar.js';
import type { Box } from '../values/box.js';
import type { Ground } from '../values/land.js';
import { rangeOf } from '../values/samples.js';
import { dampOf } from './damp.js';
import { accumulate, drain, OUTLET } from './drainage.js';
import { type Inflow, openInlet, pour } from './inflows.js';
import { findBasins, shoresOf } from './lakes.js';
import { layRivers, SPRING_SHARE } from './network.js';
import { placeOf, type Relief, sampleRelief } from './relief.js';
import { settleSurfaces } from './surfaces.js';
import { WaterIndex } from './water-index.js';
import { leastWidth, type Waters } from './waters.js';

/** Width grows as this power of the area drained. */
const WIDENING = 0.3;
/** A catchment is at least this many nodes, and this share of all of them: that caps the number of rivers. */
const LEAST_NODES = 60;
const LEAST_SHARE = 1 / 4000;
/** An inflow's width, in those of a spring. */
const USUAL_INFLOW = 4;
/** The most that an inflow ponds before it turns back: in breaches, and at least in metres. */
const RIM = { breaches: 3, least: 4 };

/** Options of `findRivers`. */
export interface WatersOptions {
  ground: Ground;
  bounds: Box;
  /** Default: no sea. */
  seaLevel?: number;
  /** The square kilometres that must drain to a stream for it to be a river. Default: more in a larger world. */
  catchment?: number;
  /** Metres across a river at its spring. Default 2.5. */
  width?: number;
  /** Metres by which a river may cut through the rim of a hollow. Default: 3% of the relief, from 2 to 15. */
  breach?: number;
  /** How far rivers wind on flat ground, from 0 to 2. Default 1. */
  meander?: number;
  /** Rivers that come in over the edge. Default: none. */
  inflows?: readonly Inflow[];
  seed?: Seed;
}

/** In square metres. */
function catchmentFor({ lattice, heights, seaLevel }: Relief, given: number | undefined): number {
  const cell = lattice.x.step * lattice.z.step;
  let land = 0;
  for (let node = 0; node < heights.length; node++) if (heights[node] > seaLevel) land += cell;
  const usual = 0.025 * pow(Math.max(land, cell) / 1e6, 0.7);
  return Math.max(1e6 * (given ?? usual), cell * Math.max(LEAST_NODES, LEAST_SHARE * heights.length));
}

/** Passes on a phase's progress as that of the whole. */
function* phase<Result>(from: number, to: number, steps: Generator<number, Result, void>): typeof steps {
  for (let step = steps.next(); ; step = steps.next()) {
    if (step.done) return step.value;
    yield from + (to - from) * step.value;
  }
}

/** Plans the rivers and lakes of a bounded ground. It yields how far it is, from 0 to 1. */
export function* planWaters(options: WatersOptions): Generator<number, Waters, void> {
  const { ground, bounds, seaLevel = -Infinity, width = 2.5, meander = 1, inflows = [], seed = 0 } = options;
  const { cellSize } = ground;
  const hash = hashSeed(seed, 'rivers');
  const relief = sampleRelief(ground, bounds, seaLevel, seed);
  yield 0.1;
  const [low, high] = rangeOf(relief.heights);
  const { breach = clamp(0.03 * (high - low), 2, 15) } = options;
  const catchment = catchmentFor(relief, options.catchment);
  const spacing = clamp(3 * Math.max(...cellSize), relief.step / 8, relief.step / 2);
  const inlets = inflows.flatMap((inflow) => {
    const inlet = openInlet(relief, bounds, inflow, Math.max(RIM.breaches * breach, RIM.least));
    const share = SPRING_SHARE * pow((inflow.width ?? USUAL_INFLOW * width) / width, 1 / WIDENING);
    return inlet ? [{ ...inlet, area: catchment * Math.max(share, 1) }] : [];
  });
  const drainage = yield* phase(0.1, 0.6, drain(relief, hash));
  const gather = (): Float64Array => {
    const gathered = accumulate(relief, drainage);
    for (const { source, area } of inlets) pour(gathered, drainage, source, area);
    return gathered;
  };

  const undammed = gather();
  const { basins, basinOf } = findBasins(relief, drainage, { areas: undammed, catchment, breach, cellSize });
  const lakes = basins.map((basin) => ({
    place: placeOf(relief.lattice, basin.outlet, cellSize),
    level: basin.level,
    shores: shoresOf(relief, basin, { basinOf, cellSize, spacing }),
  }));
  const areas = gather();
  // A lake overflows even if one above it has since taken some of its water another way.
  for (const { outlet } of basins) {
    for (let node = outlet; node !== OUTLET && areas[node] < catchment; node = drainage.receivers[node])
      areas[node] = catchment;
  }

  const least = leastWidth(cellSize);
  const widthAt = (node: number): number => {
    const natural = width * pow(Math.max(areas[node] / (SPRING_SHARE * catchment), 1), WIDENING);
    // Where the ground is too coarse for that, a river still widens a little.
    return Math.max(natural, least + (natural - width) / 2);
  };
  const lowestAt = (node: number): number => drainage.spills[node] - breach;
  const shared = { relief, drainage, areas, basinOf, lakes, catchment, bounds, cellSize, spacing, meander, hash };
  const laid = yield* phase(0.6, 0.9, layRivers({ ...shared, inlets, widthAt, lowestAt }));

  const index = new WaterIndex({ bounds, cellSize, seaLevel, rivers: laid, lakes, lowered: new Float64Array(0) });
  const lines = laid.map(({ line }) => line);
  const { surfaces, lowered } = settleSurfaces(index, lines);
  const rivers = laid.map((river, at) => ({ ...river, surface: surfaces[at] }));
  const damp = { lattice: relief.lattice, values: dampOf(relief, undammed) };
  return { bounds, cellSize, seaLevel, catchment, rivers, lakes, lowered, damp };
}
