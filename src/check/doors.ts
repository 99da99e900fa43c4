// NO_PATH: walks from each door over the triangles of roads, bridges and steps.

import { hypot } from '../math/scalar.js';
import type { Vec3 } from '../values/box.js';
import { least } from './extremes.js';
import { hitsOn } from './facets.js';
import type { Report } from './faults.js';
import { covers } from './outlines.js';
import { boxAt, type Marker, type Surroundings } from './surroundings.js';

/** Metres between footfalls, on a lattice. */
const PACE = 0.25;
/** The highest step, up or down, in metres. */
const STEP = 0.5;
/** Heights this many metres apart are never one footfall, so that steps are told from a path that runs under them. */
const RISER = 0.125;
/** Metres from a door within which its path must start, and from a gate within which it may end. */
const DOOR_REACH = 1;
const GATE_REACH = 1.5;
/** Footfalls that are remembered from one door to the next. */
const MOST_REMEMBERED = 4_000_000;
const WRAP = 0xfffff;

export interface Door extends Marker {
  /** The foot of its building, whose own steps may lead down from the threshold. */
  readonly foot: number;
}

/** What one search found out about all the places that it reached. */
interface Region {
  joined: boolean;
  footfalls: number;
}

export function doorOf(marker: Marker, around: Surroundings): Door {
  const [x, y, z] = marker.at;
  const houses = around.bodies
    .touching(boxAt(marker.at, DOOR_REACH))
    .filter(({ label, footprint }) => label.role === 'building' && covers(footprint, x, z, DOOR_REACH));
  return {
    ...marker,
    foot: Math.min(
      y,
      least(houses, ({ base }) => base(x, z)),
    ),
  };
}

function keyOf(column: number, y: number, row: number): number {
  return ((column & WRAP) * (WRAP + 1) + (row & WRAP)) * 8192 + (Math.floor(y / RISER) & 8191);
}

export class Walker {
  private readonly regions = new Map<number, Region>();
  private node = '';

  constructor(private readonly around: Surroundings) {}

  /** Whether a place is at a gate, or where the way leaves the output. */
  private isWayOut(place: Vec3): boolean {
    const { around } = this;
    const [x, , z] = place;
    if (!around.holds(x - PACE, z - PACE) || !around.holds(x + PACE, z + PACE)) return true;
    return around.tagged('gate', boxAt(place, GATE_REACH)).length > 0;
  }

  /** Give it the doors of one node together, since what is known of the ways holds for one node. */
  judge({ label, at, foot }: Door, report: Report): void {
    const { around, regions } = this;
    if (label.node !== this.node || regions.size > MOST_REMEMBERED) regions.clear();
    this.node = label.node;
    const region: Region = { joined: false, footfalls: 0 };
    const reached: Vec3[] = [];
    const met = new Set([region]);
    const tread = (column: number, row: number, low: number, high: number): void => {
      const [x, z] = [column * PACE, row * PACE];
      for (const { y, up, of } of hitsOn(around.ways.touching([x, z, x, z]), x, z)) {
        if (!up || y < low - STEP || y > high + STEP) continue;
        const known = regions.get(keyOf(column, y, row));
        if (known) met.add(known);
        else {
          regions.set(keyOf(column, y, row), region);
          region.footfalls = reached.push([column, y, row]);
        }
        const isWider = of.label.node !== label.node && of.label.role !== 'foundation';
        region.joined ||= isWider || (known ? known.joined : this.isWayOut([x, y, z]));
      }
    };

    const [west, north, east, south] = boxAt(at, DOOR_REACH).map((side) => Math.round(side / PACE));
    for (let row = north; row <= south; row++) {
      for (let column = west; column <= east; column++)
        if (hypot(column * PACE - at[0], row * PACE - at[2]) <= DOOR_REACH) tread(column, row, foot, at[1]);
    }
    for (let next = 0; next < reached.length && !region.joined; next++) {
      const [column, y, row] = reached[next];
      for (let dz = -1; dz <= 1; dz++) {
        for (let dx = -1; dx <= 1; dx++)
          if (regions.get(keyOf(column + dx, y, row + dz)) !== region) tread(column + dx, row + dz, y, y);
      }
    }
    if (region.joined) return;
    const measured = [...met].reduce((sum, { footfalls }) => sum + footfalls * PACE * PACE, 0);
    const says =
      measured > 0
        ? 'is a door whose # square metres of path reach no gate and no road'
        : `is a door with no path within ${DOOR_REACH} m of it, and within a step of its height`;
    report(label, { code: 'NO_PATH', at, measured, says });
  }
}
