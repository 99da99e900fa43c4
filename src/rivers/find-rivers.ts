import { checkCoordinate, checkPositive, checkSeed, refuse } from '../mesh/check-options.js';
import { checkKeys } from '../values/check-keys.js';
import type { Lattice } from '../values/samples.js';
import { finish } from '../values/steps.js';
import { lazy } from '../values/value.js';
import { cutBeds } from './beds.js';
import { planWaters, type WatersOptions } from './plan-waters.js';
import { WaterIndex } from './water-index.js';

/** What `findRivers` found. */
export interface FoundRivers {
  /** From source to mouth; `y` is the water's surface. `into` counts in `rivers` or in `lakes`, as `end` says. */
  readonly rivers: {
    x: Float64Array;
    y: Float64Array;
    z: Float64Array;
    width: Float64Array;
    end: 'river' | 'lake' | 'sea' | 'edge';
    into?: number;
  }[];
  /** Outlines, each with its first point repeated. */
  readonly lakes: { level: number; x: Float64Array; z: Float64Array }[];
  /** Cuts beds and banks into the ground's heights, in place. The lattice's steps are whole numbers of its cells. */
  cutBeds(lattice: Lattice, heights: Float64Array): void;
}

function checkOptions(options: WatersOptions): void {
  checkKeys(options, 'ground bounds seaLevel catchment width breach meander inflows seed');
  const { ground, bounds, seaLevel, catchment, width, breach, meander = 1, inflows = [], seed = 0 } = options;
  if (typeof ground?.heights !== 'function') refuse('ground', ground, 'what createGround returns');
  if (!(bounds?.length === 4 && bounds[0] < bounds[2] && bounds[1] < bounds[3]))
    refuse('bounds', bounds, '[minX, minZ, maxX, maxZ], each minimum below its maximum');
  for (const side of bounds) checkCoordinate('bounds', side);
  if (seaLevel !== undefined) checkCoordinate('seaLevel', seaLevel);
  if (catchment !== undefined) checkPositive('catchment', catchment);
  if (width !== undefined) checkPositive('width', width);
  if (breach !== undefined && !(breach >= 0)) refuse('breach', breach, 'metres, 0 or more');
  if (!Array.isArray(inflows)) refuse('inflows', inflows, 'a list of { at, width }');
  for (const inflow of inflows) {
    if (inflow?.at?.length !== 2) refuse('inflows', inflow, '{ at: [x, z], width }');
    for (const coordinate of inflow.at) checkCoordinate('inflows', coordinate);
    if (inflow.width !== undefined) checkPositive('inflows', inflow.width);
  }
  checkSeed(seed);
  if (!(meander >= 0 && meander <= 2)) refuse('meander', meander, 'a number from 0 to 2');
}

/**
 * The rivers and lakes that drain a bounded ground. No river rises, and each ends in another, in a lake, in the sea or
 * at the edge.
 *
 * @example
 * const ground = createGround({ cellSize: 2, sample: (lattice) => sampleNoise(lattice, { amplitude: 60 }) });
 * const { rivers, lakes, cutBeds } = findRivers({ ground, bounds: [-500, -500, 500, 500] });
 */
export function findRivers(options: WatersOptions): FoundRivers {
  checkOptions(options);
  const waters = finish(planWaters(options));
  const index = lazy(() => new WaterIndex(waters));
  return {
    rivers: waters.rivers.map(({ line: { x, z, width }, surface, end, into }) => ({
      x,
      y: surface,
      z,
      width,
      end,
      into,
    })),
    lakes: waters.lakes.map(({ level, shores: [{ x, z }] }) => ({ level, x, z })),
    cutBeds: (lattice, heights) => cutBeds(index(), lattice, heights),
  };
}
