// The light that glowing things shed on the surface around them. Nothing casts a shadow in it.

import type { Color } from '../math/color.js';
import type { Asset } from '../values/asset.js';
import type { Vec3 } from '../values/box.js';
import type { Mesh } from '../values/mesh.js';
import { perAxis } from '../values/vectors.js';

export interface Lamp {
  readonly position: Vec3;
  readonly color: Color;
  /** Metres at which its light has faded to nothing. */
  readonly range: number;
}

/** A surface that is edge on to a lamp still gets this much, as if by bouncing. */
const WRAP = 0.25;
/** Many lamps together near this, so that a wall never outshines what lights it. */
const BRIGHTEST = 2.6;

/** The light that a model's brightest material gives off all over, if any does. */
export function glowOf({ levels }: Asset): Color | undefined {
  const materials = levels[0].flatMap(({ groups }) => groups.map(({ material }) => material));
  const colors = materials.flatMap((each) =>
    each?.emissiveFactor && !each.emissiveTexture ? [each.emissiveFactor] : [],
  );
  const color = perAxis((channel) => Math.max(0, ...colors.map((each) => each[channel])));
  return color.some((part) => part > 0) ? color : undefined;
}

/** Linear red, green and blue for each vertex. */
export function shedLight({ origin, positions, attributes }: Mesh, lamps: readonly Lamp[]): Float32Array {
  const normals = attributes.NORMAL.values;
  const light = new Float32Array(positions.length);
  for (const { position, color, range } of lamps) {
    const [x, y, z] = position.map((value, axis) => value - origin[axis]);
    for (let at = 0; at < positions.length; at += 3) {
      const toX = x - positions[at];
      const toY = y - positions[at + 1];
      const toZ = z - positions[at + 2];
      const squared = toX * toX + toY * toY + toZ * toZ;
      if (squared >= range * range || squared === 0) continue;
      const distance = Math.sqrt(squared);
      const facing = (toX * normals[at] + toY * normals[at + 1] + toZ * normals[at + 2]) / distance;
      const left = 1 - distance / range;
      const strength = left * left * left * Math.max((facing + WRAP) / (1 + WRAP), 0);
      for (let channel = 0; channel < 3; channel++) light[at + channel] += strength * color[channel];
    }
  }
  for (let at = 0; at < light.length; at += 3) {
    const dimming = 1 + Math.max(light[at], light[at + 1], light[at + 2]) / BRIGHTEST;
    for (let channel = 0; channel < 3; channel++) light[at + channel] /= dimming;
  }
  return light;
}
