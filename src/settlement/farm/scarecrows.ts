import { hypot } from '../../math/scalar.js';
import { padBox } from '../../values/box.js';
import { distance } from '../../values/flat.js';
import type { Draft, Stand } from '../draft.js';
import { drawFigure, type Figure } from '../figure.js';
import { likeliest } from '../plot/likeliest.js';
import type { Beds } from './beds.js';

/** The crops leave a gap here whether or not a scarecrow comes, so that the density of scarecrows moves none. */
export interface ScarecrowSpot extends Stand {
  readonly figure: Figure;
  /** Metres from its origin to its farthest foot. */
  readonly foot: number;
}

/** The least metres between two, and about those that one guards. */
const APART = 12;
const GUARDED = 28;
const ATTEMPTS = 6;

/** Spots in one field, apart from one another and from `earlier` ones. */
export function scarecrowSpots(draft: Draft, beds: Beds, earlier: readonly ScarecrowSpot[]): ScarecrowSpot[] {
  const entries = draft.recipe.densities.scarecrow?.entries ?? [];
  if (entries.length === 0) return [];
  const extent = [beds.columns * beds.size[0], beds.rows * beds.size[1]];
  const [columns, rows] = extent.map((metres) => Math.max(1, Math.round(metres / GUARDED)));
  const spots: ScarecrowSpot[] = [];
  for (let part = 0; part < columns * rows; part++) {
    const place = [beds.field.number, part % columns, Math.floor(part / columns)] as const;
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      const dice = draft.dice('scarecrow').at(...place, attempt);
      const figure = drawFigure(draft.recipe, entries, dice);
      const foot = Math.max(...figure.footprint.map((corner) => hypot(...corner)));
      const x = ((place[1] + dice.roll('x', 0.25, 0.75)) * extent[0]) / columns;
      const z = ((place[2] + dice.roll('z', 0.25, 0.75)) * extent[1]) / rows;
      const [at] = beds.toWorld([[x, z]]);
      const isNear = (other: Stand): boolean => distance(other.at, at) < Math.max(APART, 4 * foot);
      if (!beds.holds(padBox([x, z, x, z], foot + 0.3)) || earlier.some(isNear) || spots.some(isNear)) continue;
      spots.push({ slot: 'scarecrow', place, at, yaw: dice.roll('yaw', 0, 360), role: 'prop', figure, foot });
      break;
    }
  }
  return spots;
}

export function raiseScarecrows(draft: Draft, spots: readonly ScarecrowSpot[]): void {
  for (const spot of likeliest(draft, 'scarecrow', spots)) draft.put(spot.figure, spot);
}
