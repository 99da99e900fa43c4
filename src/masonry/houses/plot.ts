// A house's outline in the world.

import { clamp, hypot } from '../../math/scalar.js';
import { cosDegrees, sinDegrees } from '../../math/trigonometry.js';
import type { Box, Vec2 } from '../../values/box.js';
import type { HeightAt } from '../building.js';
import type { CheckedHouse } from '../check-house.js';

/** Metres between looks at the ground under a floor, and the most looks along one side. */
const PROBE_STEP = 0.6;
const MOST_PROBES = 150;

export class Plot {
  readonly bounds: Box;
  private readonly cos: number;
  private readonly sin: number;

  constructor(private readonly house: Pick<CheckedHouse, 'center' | 'yaw' | 'footprint'>) {
    this.cos = cosDegrees(house.yaw);
    this.sin = sinDegrees(house.yaw);
    const { center, footprint } = house;
    const pad = 'radius' in footprint ? footprint.radius : 0;
    const corners = 'radius' in footprint ? [center] : footprint.rings[0].map((corner) => this.toWorld(corner));
    const [x, z] = [0, 1].map((axis) => corners.map((corner) => corner[axis]));
    this.bounds = [Math.min(...x) - pad, Math.min(...z) - pad, Math.max(...x) + pad, Math.max(...z) + pad];
  }

  toWorld([x, z]: Vec2): Vec2 {
    const { center } = this.house;
    return [center[0] + x * this.cos + z * this.sin, center[1] - x * this.sin + z * this.cos];
  }

  /** Metres by which a place in the world lies within the outer faces; negative outside them. */
  inset(worldX: number, worldZ: number): number {
    const { center, footprint } = this.house;
    const x = (worldX - center[0]) * this.cos - (worldZ - center[1]) * this.sin;
    const z = (worldX - center[0]) * this.sin + (worldZ - center[1]) * this.cos;
    if ('radius' in footprint) return footprint.radius - hypot(x, z);
    let least = Infinity;
    let inside = false;
    for (const ring of footprint.rings) {
      for (let at = 0, from = ring[ring.length - 1]; at < ring.length; from = ring[at++]) {
        const dx = ring[at][0] - from[0];
        const dz = ring[at][1] - from[1];
        const share = clamp(((x - from[0]) * dx + (z - from[1]) * dz) / (dx * dx + dz * dz), 0, 1);
        least = Math.min(least, hypot(x - from[0] - dx * share, z - from[1] - dz * share));
        if (from[1] > z !== ring[at][1] > z && x < from[0] + (dx * (z - from[1])) / dz) inside = !inside;
      }
    }
    return inside ? least : -least;
  }

  /** No less than the highest ground under it, unless that has spikes narrower than the probes. */
  highestGround(ground: HeightAt): number {
    const [minX, minZ, maxX, maxZ] = this.bounds;
    const [columns, rows] = [maxX - minX, maxZ - minZ].map((side) =>
      Math.min(Math.ceil(side / PROBE_STEP), MOST_PROBES),
    );
    const [stepX, stepZ] = [(maxX - minX) / columns, (maxZ - minZ) / rows];
    let highest = -Infinity;
    for (let row = 0; row <= rows; row++) {
      for (let column = 0; column <= columns; column++) {
        const [x, z] = [minX + column * stepX, minZ + row * stepZ];
        // Every corner of each cell that the outline touches.
        if (this.inset(x, z) > -hypot(stepX, stepZ)) highest = Math.max(highest, ground(x, z));
      }
    }
    return highest;
  }
}
