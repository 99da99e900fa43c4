// A river's planned level never rises, but the triangles that carry it can, a little, in a bend or where waters meet.
// This finds those places and lowers their corners.

import { lerp } from '../math/scalar.js';
import { NO_LAKE } from './lakes.js';
import type { WaterIndex } from './water-index.js';
import { triangleAt, type WaterLine } from './waters.js';

/** Metres. Single-precision vertices are no truer than this. */
const TOLERANCE = 1e-4;
const PER_SPAN = 4;
const MAX_PASSES = 40;

/** Places along a line, `PER_SPAN` from each station to the next, with the three corners that carry each. */
interface Probes {
  readonly corners: Int32Array;
  readonly weights: Float64Array;
}

/** The corners of the triangles under the rivers. */
class Corners {
  readonly slots = new Map<number, number>();
  readonly planned: number[] = [];
  readonly levels: number[] = [];
  /** Whether each belongs to a lake, and so must stay. */
  readonly still: boolean[] = [];

  constructor(private readonly index: WaterIndex) {}

  probe({ x, z }: WaterLine): Probes {
    const { cellSize } = this.index.waters;
    const count = (x.length - 1) * PER_SPAN + 1;
    const corners = new Int32Array(3 * count);
    const weights = new Float64Array(3 * count);
    for (let probe = 0; probe < count; probe++) {
      const at = Math.min(Math.floor(probe / PER_SPAN), x.length - 2);
      const share = probe / PER_SPAN - at;
      const { column, row, far, east, south } = triangleAt(
        lerp(x[at], x[at + 1], share),
        lerp(z[at], z[at + 1], share),
        cellSize,
      );
      corners[3 * probe] = this.slotOf(column + far, row + far);
      corners[3 * probe + 1] = this.slotOf(column + 1, row);
      corners[3 * probe + 2] = this.slotOf(column, row + 1);
      weights[3 * probe] = 1 - east - south;
      weights[3 * probe + 1] = east;
      weights[3 * probe + 2] = south;
    }
    return { corners, weights };
  }

  /** Exact where all three corners are level. */
  heightAt({ corners, weights }: Probes, probe: number): number {
    const { levels } = this;
    const at = 3 * probe;
    const base = levels[corners[at]];
    return (
      base + weights[at + 1] * (levels[corners[at + 1]] - base) + weights[at + 2] * (levels[corners[at + 2]] - base)
    );
  }

  /** One pass downstream. Returns whether it lowered anything. */
  flattenRises(probes: Probes): boolean {
    const { corners, weights } = probes;
    const { levels, still } = this;
    let lowered = false;
    for (let probe = 0, lowest = Infinity; 3 * probe < corners.length; probe++) {
      const rise = this.heightAt(probes, probe) - lowest;
      if (rise < 0 || probe === 0) lowest = this.heightAt(probes, probe);
      if (rise <= TOLERANCE) continue;
      const high = [0, 1, 2]
        .map((k) => 3 * probe + k)
        .filter((at) => !still[corners[at]] && levels[corners[at]] > lowest);
      const room = high.reduce((sum, at) => sum + weights[at] * (levels[corners[at]] - lowest), 0);
      if (room <= TOLERANCE) continue;
      for (const at of high) levels[corners[at]] = lerp(levels[corners[at]], lowest, Math.min(rise / room, 1));
      lowered = true;
    }
    return lowered;
  }

  private slotOf(column: number, row: number): number {
    const { index, slots } = this;
    const sample = index.sampleNumber(column, row);
    const known = slots.get(sample);
    if (known !== undefined) return known;
    this.planned.push(index.sampleLevel(column, row));
    this.levels.push(index.level);
    this.still.push(index.lake !== NO_LAKE);
    slots.set(sample, slots.size);
    return slots.size - 1;
  }
}

/** The height of the water's triangles at each station of each line, and the samples lowered so that none rises. */
export function settleSurfaces(
  index: WaterIndex,
  lines: readonly WaterLine[],
): { surfaces: Float64Array[]; lowered: Float64Array } {
  const corners = new Corners(index);
  const probed = lines.map((line) => corners.probe(line));
  for (let pass = 0; pass < MAX_PASSES; pass++)
    if (!probed.map((probes) => corners.flattenRises(probes)).includes(true)) break;
  const surfaces = probed.map((probes, river) => {
    let before = Infinity;
    return lines[river].level.map((_, at) => {
      before = Math.min(before, corners.heightAt(probes, at * PER_SPAN));
      return before;
    });
  });
  const lowered: number[] = [];
  for (const [sample, slot] of corners.slots)
    if (corners.levels[slot] < corners.planned[slot]) lowered.push(sample, corners.levels[slot]);
  return { surfaces, lowered: Float64Array.from(lowered) };
}
