import { contentHash } from '../math/content-hash.js';
import { scramble } from '../math/hash.js';
import type { Vec3 } from '../values/box.js';
import { columnLike } from '../values/columns.js';
import type { MaterialGroup, Mesh, MeshAttribute } from '../values/mesh.js';

/** The same for meshes whose vertices can go in one list. */
export function layoutOf({ attributes }: Mesh): string {
  return Object.keys(attributes)
    .sort()
    .map((name) => `${name} ${attributes[name].size} ${attributes[name].values.BYTES_PER_ELEMENT}`)
    .join();
}

/** For each vertex, the first that has the same position and the same values of `attributes`. */
export function firstTwins(positions: Float32Array, attributes: readonly MeshAttribute[] = []): Uint32Array {
  const count = positions.length / 3;
  const columns = [{ size: 3, values: positions }, ...attributes];
  const same = (a: number, b: number): boolean => {
    for (const { size, values } of columns)
      for (let at = 0; at < size; at++) if (values[a * size + at] !== values[b * size + at]) return false;
    return true;
  };
  const bits = new Int32Array(positions.buffer, positions.byteOffset, positions.length);
  const mask = (4 << (31 - Math.clz32(count + 1))) - 1;
  const slots = new Int32Array(mask + 1).fill(-1);
  const twins = new Uint32Array(count);
  for (let vertex = 0; vertex < count; vertex++) {
    let hash = 0;
    // Zero has two signs.
    for (let at = 3 * vertex; at < 3 * vertex + 3; at++) hash = scramble(hash + (positions[at] === 0 ? 1 : bits[at]));
    let slot = hash & mask;
    while (slots[slot] >= 0 && !same(slots[slot], vertex)) slot = (slot + 1) & mask;
    if (slots[slot] < 0) slots[slot] = vertex;
    twins[vertex] = slots[slot];
  }
  return twins;
}

function joinVertices(meshes: readonly Mesh[], origin: Vec3): Pick<Mesh, 'positions' | 'attributes'> {
  const count = meshes.reduce((sum, mesh) => sum + mesh.positions.length / 3, 0);
  const positions = new Float32Array(3 * count);
  const attributes: Record<string, MeshAttribute> = {};
  for (const [name, { size, values }] of Object.entries(meshes[0].attributes))
    attributes[name] = { size, values: columnLike(values, size * count) };
  let first = 0;
  for (const mesh of meshes) {
    placeAbout(mesh, origin, positions.subarray(3 * first));
    for (const [name, { size, values }] of Object.entries(attributes))
      values.set(mesh.attributes[name].values, size * first);
    first += mesh.positions.length / 3;
  }
  return { positions, attributes };
}

/** Writes a mesh's positions about another origin. A point that two meshes share comes out the same from both. */
export function placeAbout({ origin, positions }: Mesh, about: Vec3, target: Float32Array): void {
  for (let axis = 0; axis < 3; axis++) {
    const from = origin[axis];
    const to = about[axis];
    for (let at = axis; at < positions.length; at += 3) target[at] = from + positions[at] - to;
  }
}

/**
 * Meshes of one layout as one about `origin`, with a group for each material. Equal vertices become one. Those that no
 * group uses are left out, and so are triangles that rounding has left with two corners in one place.
 */
export function joinMeshes(meshes: readonly Mesh[], origin: Vec3): Mesh {
  const all = joinVertices(meshes, origin);
  const places = firstTwins(all.positions);
  const twins = firstTwins(all.positions, Object.values(all.attributes));

  const byMaterial = new Map<string, { group: MaterialGroup; mesh: Mesh; first: number }[]>();
  let first = 0;
  let corners = 0;
  for (const mesh of meshes) {
    for (const group of mesh.groups) {
      const look = contentHash(group.material);
      if (!byMaterial.has(look)) byMaterial.set(look, []);
      byMaterial.get(look)?.push({ group, mesh, first });
      corners += group.count;
    }
    first += mesh.positions.length / 3;
  }

  const indices = new Uint32Array(corners);
  const numbers = new Int32Array(twins.length).fill(-1);
  const kept = new Uint32Array(twins.length);
  const groups: MaterialGroup[] = [];
  let count = 0;
  let end = 0;
  for (const runs of byMaterial.values()) {
    const start = end;
    for (const { group, mesh, first: offset } of runs) {
      for (let at = group.start; at < group.start + group.count; at += 3) {
        const a = places[offset + mesh.indices[at]];
        const b = places[offset + mesh.indices[at + 1]];
        const c = places[offset + mesh.indices[at + 2]];
        if (a === b || b === c || c === a) continue;
        for (let corner = at; corner < at + 3; corner++) {
          const vertex = twins[offset + mesh.indices[corner]];
          if (numbers[vertex] < 0) {
            numbers[vertex] = count;
            kept[count++] = vertex;
          }
          indices[end++] = numbers[vertex];
        }
      }
    }
    if (end > start) groups.push({ start, count: end - start, material: runs[0].group.material });
  }

  const pick = ({ size, values }: MeshAttribute): MeshAttribute => {
    const picked = columnLike(values, size * count);
    for (let vertex = 0; vertex < count; vertex++)
      for (let at = 0; at < size; at++) picked[size * vertex + at] = values[size * kept[vertex] + at];
    return { size, values: picked };
  };
  return {
    origin,
    positions: pick({ size: 3, values: all.positions }).values as Float32Array,
    indices: indices.subarray(0, end),
    attributes: Object.fromEntries(Object.entries(all.attributes).map(([name, column]) => [name, pick(column)])),
    groups,
  };
}
