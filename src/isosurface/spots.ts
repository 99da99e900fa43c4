// Evenly spread places on a surface. Each triangle throws darts by a hash of where it lies, and a dart stays if it has
// the highest rank of all within the spacing (Matern's second process). So a place depends only on what is that near.

import { hashInteger, scramble, unitFloat } from '../math/hash.js';
import { hypot } from '../math/scalar.js';
import type { Vec3 } from '../values/box.js';
import type { Extent, Mesh } from '../values/mesh.js';
import { lengthOf, move, perAxis, unit } from '../values/vectors.js';
import { padExtent } from './lattices.js';
import { areaSeen } from './triplanar.js';

/** Darts to a square of the spacing. More would hardly add to those that stay. */
const DARTS = 1.2;

export interface Spot {
  readonly position: Vec3;
  readonly normal: Vec3;
  readonly rank: number;
}

export function throwDarts({ origin, positions, indices, attributes }: Mesh, spacing: number, seed: number): Spot[] {
  const spots: Spot[] = [];
  const normals = attributes.NORMAL.values;
  const cornerOf = (values: ArrayLike<number>, corner: number): Vec3 =>
    perAxis((axis) => values[3 * indices[corner] + axis]);
  const chunk = origin.reduce((hash, value) => hashInteger(hash, Math.round(value * 1024)), seed);
  for (let first = 0; first < indices.length; first += 3) {
    const a = 3 * indices[first];
    const b = 3 * indices[first + 1];
    const c = 3 * indices[first + 2];
    let hash = chunk;
    for (let axis = 0; axis < 3; axis++) {
      const middle = positions[a + axis] + positions[b + axis] + positions[c + axis];
      hash = scramble(hash + Math.round(middle * 65536));
    }
    const area = hypot(
      areaSeen(positions, a, b, c, 0),
      areaSeen(positions, a, b, c, 1),
      areaSeen(positions, a, b, c, 2),
    );
    const darts = Math.floor((DARTS * area) / (spacing * spacing) + unitFloat(hash));
    for (let dart = 0; dart < darts; dart++) {
      const [u, v, rank] = [0, 1, 2].map((purpose) => unitFloat(hashInteger(hash, 3 * dart + purpose)));
      const shares = u + v > 1 ? [u + v - 1, 1 - u, 1 - v] : [1 - u - v, u, v];
      const blend = (values: ArrayLike<number>): Vec3 =>
        shares.reduce<Vec3>((sum, share, corner) => move(sum, cornerOf(values, first + corner), share), [0, 0, 0]);
      const normal = blend(normals);
      if (lengthOf(normal) > 0) spots.push({ position: move(origin, blend(positions)), normal: unit(normal), rank });
    }
  }
  return spots;
}

export function holds({ min, max }: Extent, [x, y, z]: Vec3): boolean {
  return x >= min[0] && x < max[0] && y >= min[1] && y < max[1] && z >= min[2] && z < max[2];
}

/** Finds whether any of some items within `reach` of a position passes a test. */
export function nearness<Item extends { readonly position: Vec3 }>(
  items: readonly Item[],
  reach: number,
): (position: Vec3, test: (item: Item, distance: number) => boolean) => boolean {
  const bins = new Map<number, Item[]>();
  const binOf = (x: number, y: number, z: number): number =>
    hashInteger(hashInteger(hashInteger(0, Math.floor(x)), Math.floor(y)), Math.floor(z)) >> 2;
  const side = 2 * reach;
  for (const item of items) {
    const bin = binOf(item.position[0] / side, item.position[1] / side, item.position[2] / side);
    if (!bins.get(bin)?.push(item)) bins.set(bin, [item]);
  }
  return ([x, y, z], test) => {
    for (let corner = 0; corner < 8; corner++) {
      const bin = binOf(
        x / side - 0.5 + (corner & 1),
        y / side - 0.5 + ((corner >> 1) & 1),
        z / side - 0.5 + (corner >> 2),
      );
      for (const item of bins.get(bin) ?? []) {
        const distance = hypot(item.position[0] - x, item.position[1] - y, item.position[2] - z);
        if (distance < reach && test(item, distance)) return true;
      }
    }
    return false;
  };
}

/** The darts in a box that stay. `darts` must have all those within the spacing of it. */
export function keepSpaced(darts: readonly Spot[], box: Extent, spacing: number): Spot[] {
  const around = padExtent(box, spacing);
  const anyNear = nearness(
    darts.filter(({ position }) => holds(around, position)),
    spacing,
  );
  return darts.filter(
    (dart) =>
      holds(box, dart.position) && !anyNear(dart.position, (other) => other !== dart && other.rank >= dart.rank),
  );
}
