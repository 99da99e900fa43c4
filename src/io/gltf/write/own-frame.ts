import { cosDegrees, sinDegrees } from '../../../math/trigonometry.js';
import type { Mesh } from '../../../values/mesh.js';
import type { MeshThing } from '../../../values/things.js';

/** A thing's mesh turned back by its yaw, which its node then holds, so that its front is the node's +Z. */
export function inOwnFrame({ mesh, yaw }: MeshThing): Mesh {
  if (!yaw) return mesh;
  const [cosine, sine] = [cosDegrees(yaw), sinDegrees(yaw)];
  const turned = (vectors: ArrayLike<number>, size: number): Float32Array => {
    const own = new Float32Array(vectors);
    for (let at = 0; at < own.length; at += size) {
      own[at] = cosine * vectors[at] - sine * vectors[at + 2];
      own[at + 2] = sine * vectors[at] + cosine * vectors[at + 2];
    }
    return own;
  };
  const attributes = Object.entries(mesh.attributes).map(([name, { size, values }]) => [
    name,
    { size, values: name === 'NORMAL' || name === 'TANGENT' ? turned(values, size) : values },
  ]);
  return { ...mesh, positions: turned(mesh.positions, 3), attributes: Object.fromEntries(attributes) };
}
