// Places on a surface, and what the field around them says of each: how steep, how high, how hollow, how sheltered.

import { clamp, hypot, smoothstep } from '../math/scalar.js';
import type { Vec3 } from '../values/box.js';
import type { Mesh } from '../values/mesh.js';
import type { Positions } from '../values/samples.js';
import { lazy } from '../values/value.js';
import type { DistanceField } from './distance-field.js';

/** How many cells out from the surface hollows are looked for, and what each probe counts. */
const HOLLOW_PROBES = [
  [2, 0.45],
  [5, 0.35],
  [11, 0.2],
];
/** A right angle is then half hollow. */
const HOLLOW_GAIN = 1.6;
const ROOF_STEPS = 6;
/** In cells: the highest roof that is found, and the farthest that any probe lies. */
const ROOF_CELLS = 27;
export const PROBE_CELLS = 30;

export interface Surroundings {
  readonly field: DistanceField;
  /** Of level 0, so that every level of detail is shaded alike. */
  readonly cellSize: number;
  /** If given, up is away from it. */
  readonly center?: Vec3;
}

export class Places {
  readonly count: number;
  /** Up, as x, y, z for each place. */
  readonly ups: Float64Array;
  readonly heights: Float64Array;
  /** The cosine of each slope: 1 on a floor, -1 on a ceiling. */
  readonly levelness: Float64Array;

  constructor(
    private readonly around: Surroundings,
    readonly at: Required<Positions>,
    private readonly normals: ArrayLike<number>,
  ) {
    const { center } = around;
    this.count = at.x.length;
    this.ups = new Float64Array(3 * this.count);
    this.heights = new Float64Array(this.count);
    this.levelness = new Float64Array(this.count);
    for (let row = 0; row < this.count; row++) {
      const x = center ? at.x[row] - center[0] : 0;
      const y = center ? at.y[row] - center[1] : 1;
      const z = center ? at.z[row] - center[2] : 0;
      const length = hypot(x, y, z);
      const scale = length > 0 ? 1 / length : 0;
      this.ups[3 * row] = x * scale;
      this.ups[3 * row + 1] = length > 0 ? y * scale : 1;
      this.ups[3 * row + 2] = z * scale;
      this.heights[row] = center ? length : at.y[row];
      this.levelness[row] = (x * normals[3 * row] + y * normals[3 * row + 1] + z * normals[3 * row + 2]) * scale;
    }
  }

  static ofVertices(around: Surroundings, { origin, positions, attributes }: Mesh): Places {
    const [x, y, z] = origin.map((start, axis) => {
      const column = new Float64Array(positions.length / 3);
      for (let row = 0; row < column.length; row++) column[row] = start + positions[3 * row + axis];
      return column;
    });
    return new Places(around, { x, y, z }, attributes.NORMAL.values);
  }

  /** The field so many cells out along the normals, and up. What rises also leans out, to clear a rough wall. */
  private probe(out: number, climbs?: Float64Array): Float64Array {
    const { at, normals, ups } = this;
    const { field, cellSize } = this.around;
    const [x, y, z] = [at.x, at.y, at.z].map((column, axis) => {
      const moved = new Float64Array(column.length);
      for (let row = 0; row < moved.length; row++) {
        const climb = climbs ? climbs[row] : 0;
        moved[row] =
          column[row] + ((out + climb / 16) * normals[3 * row + axis] + climb * ups[3 * row + axis]) * cellSize;
      }
      return moved;
    });
    return field.sample({ x, y, z });
  }

  /** The field's value on the surface, and its rise in a cell: with them, any field reads as a distance. */
  private readonly gauge = lazy(() => {
    const [zero, outside, inside] = [0, 1, -1].map((out) => this.probe(out));
    // A distance rises slowly out of a crevice and falls slowly into a ridge, but truly on the other side of each.
    const rise = zero.map((value, row) => Math.max(outside[row] - value, value - inside[row], 1e-30));
    return { zero, rise };
  });

  /** Roughly how many cells from the surface a probe is. */
  private clearance(out: number, climbs?: Float64Array): Float64Array {
    const { zero, rise } = this.gauge();
    const values = this.probe(out, climbs);
    for (let row = 0; row < values.length; row++) values[row] = (values[row] - zero[row]) / rise[row];
    return values;
  }

  /** From 0 on open ground to 1 in a crevice; below 0 on a ridge. */
  hollowness(): Float64Array {
    const hollow = this.clearance(-2.5).map((cells) => -clamp(1 + cells / 2.5, 0, 1));
    for (const [out, weight] of HOLLOW_PROBES) {
      const cells = this.clearance(out);
      for (let row = 0; row < hollow.length; row++)
        hollow[row] += weight * clamp(HOLLOW_GAIN * (1 - cells[row] / out), 0, 1);
    }
    return hollow;
  }

  /** From 0 under the open sky to 1 under a roof. A probe climbs by the room that it has, so as not to pass through one. */
  readonly shelter = lazy(() => {
    const shelter = new Float64Array(this.count);
    const climbs = new Float64Array(this.count).fill(2);
    for (let step = 0; step < ROOF_STEPS; step++) {
      const cells = this.clearance(1.2, climbs);
      for (let row = 0; row < shelter.length; row++) {
        const climb = climbs[row];
        shelter[row] = Math.max(shelter[row], smoothstep(0.9 + climb / 14, 0.1, cells[row]));
        climbs[row] = Math.min(climb + Math.max(cells[row], 1 + climb / 3), ROOF_CELLS);
      }
    }
    return shelter;
  });
}
