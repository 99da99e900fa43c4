// Where things burn: the triangles of a material named `flame`.

import { Quaternion, Triangle, Vector3 } from 'three/webgpu';
import type { Asset } from '../../values/asset.js';
import { type Instances, TRANSFORM_STRIDE } from '../../values/things.js';

export interface Flame {
  readonly position: Vector3;
  /** About 1 for a torch. */
  readonly power: number;
}

/** Square metres of flame: that of a torch, and the most that counts. */
const TORCH_AREA = 0.35;
const GREATEST_AREA = 2;

const known = /* @__PURE__ */ new WeakMap<Asset, Flame | undefined>();

/** All of a model's flames as one, at their middle. */
function findFlame({ levels: [meshes] }: Asset): Flame | undefined {
  const [sum, middle, triangle] = [new Vector3(), new Vector3(), new Triangle()];
  let area = 0;
  for (const { positions, indices, groups, origin } of meshes) {
    for (const { start, count } of groups.filter(({ material }) => material?.name === 'flame')) {
      for (let at = start; at < start + count; at += 3) {
        for (const [step, corner] of [triangle.a, triangle.b, triangle.c].entries())
          corner.fromArray(positions, 3 * indices[at + step]).add(middle.fromArray(origin));
        sum.addScaledVector(triangle.getMidpoint(middle), triangle.getArea());
        area += triangle.getArea();
      }
    }
  }
  if (!(area > 0)) return undefined;
  return { position: sum.divideScalar(area), power: Math.sqrt(Math.min(area, GREATEST_AREA) / TORCH_AREA) };
}

function flameOf({ asset }: Instances): Flame | undefined {
  if (asset && !known.has(asset)) known.set(asset, findFlame(asset));
  return asset && known.get(asset);
}

export function burns(things: Instances): boolean {
  return flameOf(things) !== undefined;
}

/** In the world. */
export function flamesOf(things: Instances): Flame[] {
  const flame = flameOf(things);
  if (!flame) return [];
  const [part, turn] = [new Vector3(), new Quaternion()];
  return Array.from({ length: things.count }, (_, row) => {
    const at = row * TRANSFORM_STRIDE;
    const position = flame.position.clone().multiply(part.fromArray(things.transforms, at + 7));
    position.applyQuaternion(turn.fromArray(things.transforms, at + 3)).add(part.fromArray(things.transforms, at));
    return { position, power: flame.power };
  });
}
