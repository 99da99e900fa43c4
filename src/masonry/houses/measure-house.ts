import { lerp } from '../../math/scalar.js';
import type { Vec2 } from '../../values/box.js';
import { checkKeys } from '../../values/check-keys.js';
import type { HeightAt, House } from '../building.js';
import { checkHouse } from '../check-house.js';
import type { Plot } from './plot.js';
import { surveyHouse } from './survey-house.js';

/** A house or a tower with its defaults, and where its parts come to lie. */
export interface HouseMeasures
  extends Required<Pick<House, 'center' | 'yaw' | 'storeys' | 'storeyHeight' | 'thickness' | 'roof' | 'roofPitch'>> {
  /** Its radius, or its outline and then its courtyards, in its own space. */
  readonly footprint: { readonly radius: number } | { readonly rings: readonly (readonly Vec2[])[] };
  /** The height of one course. `storeyHeight` is a whole number of them. */
  readonly course: number;
  /** The heights in the world of its ground floor, and of the top of its last storey. */
  readonly floor: number;
  readonly eaves: number;
  /** About the place in the world that is farthest within its walls, where a roof is highest, and how far that is. */
  readonly peak: { readonly at: Vec2; readonly inset: number };
}

/** Places tried along each side of its bounds. */
const PROBES = 16;

function peakOf(plot: Plot): HouseMeasures['peak'] {
  const [west, north, east, south] = plot.bounds;
  const probe = (across: number, down: number): HouseMeasures['peak'] => {
    const at: Vec2 = [lerp(west, east, across), lerp(north, south, down)];
    return { at, inset: plot.inset(...at) };
  };
  // The middle wins a tie, as along a ridge.
  let best = probe(0.5, 0.5);
  for (let row = 1; row < PROBES; row++) {
    for (let column = 1; column < PROBES; column++) {
      const tried = probe(column / PROBES, row / PROBES);
      if (tried.inset > best.inset + 1e-6) best = tried;
    }
  }
  return best;
}

/**
 * What an editor needs to put handles on a house or a tower. It plans no brick, and throws where `Masonry.set` would.
 *
 * @example
 * const { floor, eaves, roofPitch } = measureHouse({ type: 'house', storeys: 2 }, { ground: (x) => 0.1 * x });
 */
export function measureHouse(house: House, options: { ground?: HeightAt } = {}): HouseMeasures {
  checkKeys(options, 'ground');
  const { ground = () => 0 } = options;
  const checked = checkHouse(house);
  const { center, yaw, storeys, thickness, roof, roofPitch, footprint, storeyCourses } = checked;
  const { course } = checked.stonework;
  const { floor, eaves, plot } = surveyHouse('house', checked, ground);
  const storeyHeight = storeyCourses * course;
  const peak = peakOf(plot);
  return { center, yaw, storeys, storeyHeight, thickness, roof, roofPitch, footprint, course, floor, eaves, peak };
}
