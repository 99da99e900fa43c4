import { BufferAttribute, BufferGeometry, type InterleavedBuffer } from 'three';
import type { Mesh, MeshAttribute } from '../values/mesh.js';

const NAMES: Readonly<Record<string, string>> = { TEXCOORD_0: 'uv', COLOR_0: 'color' };

/** Ranges pile up while nothing draws them. Past this many, one range for everything replaces them. */
const MOST_RANGES = 512;

/** Has three.js upload these stretches of an array. */
export function markRanges(
  buffer: BufferAttribute | InterleavedBuffer,
  ranges: readonly { start: number; count: number }[],
): void {
  if (buffer.updateRanges.length + ranges.length > MOST_RANGES) {
    buffer.clearUpdateRanges();
    buffer.addUpdateRange(0, buffer.array.length);
  } else {
    buffer.updateRanges.push(...ranges);
  }
  buffer.needsUpdate = true;
}

function nameOf(gltfName: string): string {
  return NAMES[gltfName] ?? gltfName.replace('TEXCOORD_', 'uv').toLowerCase();
}

function toAttribute({ size, values }: MeshAttribute): BufferAttribute {
  if (values instanceof Float32Array) return new BufferAttribute(values, size);
  if ((size * values.BYTES_PER_ELEMENT) % 4 === 0) return new BufferAttribute(values, size, true);
  // WebGPU has no formats for these.
  const greatest = values instanceof Uint8Array ? 255 : 65535;
  return new BufferAttribute(
    Float32Array.from(values, (code) => code / greatest),
    size,
  );
}

/**
 * A mesh's triangles, sharing its arrays. Positions stay relative to `mesh.origin`. Attributes take three's names
 * (`normal`, `tangent`, `uv`, `uv1`, `color`), and a custom `_NAME` becomes `_name`. Group n uses material n.
 *
 * @example
 * const object = new THREE.Mesh(toThreeGeometry(mesh), myMaterial);
 * object.position.set(...mesh.origin);
 */
export function toThreeGeometry(mesh: Mesh): BufferGeometry {
  const geometry = new BufferGeometry();
  geometry.setAttribute('position', new BufferAttribute(mesh.positions, 3));
  for (const [name, attribute] of Object.entries(mesh.attributes))
    geometry.setAttribute(nameOf(name), toAttribute(attribute));
  geometry.setIndex(new BufferAttribute(mesh.indices, 1));
  for (const [index, { start, count }] of mesh.groups.entries()) if (count > 0) geometry.addGroup(start, count, index);
  return geometry;
}
