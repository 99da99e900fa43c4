// Coarser levels of a model, for display only: nothing that is generated or exported depends on them.

import type { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import type { Steps } from '../graph/define-node.js';
import { countTriangles, type MaterialGroup, type Mesh, type MeshAttribute } from '../values/mesh.js';

export interface CoarseLevel {
  /** One for each mesh of the model, with the same groups. */
  readonly meshes: readonly Mesh[];
  /** How far, in metres, it may stray from the model. */
  readonly error: number;
}

/** As shares of the model's size. */
const ERRORS = [0.004, 0.012, 0.03, 0.06];
/** A level that keeps more than this of the triangles of the one before is not worth a draw call. */
const MOST_KEPT = 0.7;
const FEWEST_TRIANGLES = 24;

let simplifier: typeof MeshoptSimplifier;

export async function loadSimplifier(): Promise<void> {
  simplifier ??= (await import('meshoptimizer/simplifier')).MeshoptSimplifier;
  await simplifier.ready;
}

/** The mesh with only the vertices that `indices` uses. */
function compact(mesh: Mesh, indices: Uint32Array, groups: MaterialGroup[]): Mesh {
  const [places, count] = indices.length > 0 ? simplifier.compactMesh(indices) : [new Uint32Array(0), 0];
  const gather = <Values extends MeshAttribute['values']>(values: Values, size: number): Values => {
    const kept = values.slice(0, count * size) as Values;
    for (const [from, to] of places.entries()) {
      if (to < count) kept.set(values.subarray(from * size, (from + 1) * size), to * size);
    }
    return kept;
  };
  const attributes = Object.entries(mesh.attributes).map(([name, { size, values }]) => [
    name,
    { size, values: gather(values, size) },
  ]);
  const positions = gather(mesh.positions, 3);
  return { origin: mesh.origin, positions, indices, attributes: Object.fromEntries(attributes), groups };
}

function simplifyMesh(mesh: Mesh, error: number): Mesh {
  // Collapsing across a seam would smear a texture, but only blends colours and normals.
  const flags = mesh.attributes.TEXCOORD_0 ? ([] as const) : (['Permissive'] as const);
  const kept = new Uint32Array(mesh.indices.length);
  let end = 0;
  const groups = mesh.groups.map(({ start, count }): MaterialGroup => {
    const own = Uint32Array.from(mesh.indices.subarray(start, start + count));
    const [fewer] = simplifier.simplify(own, mesh.positions, 3, 0, error, ['ErrorAbsolute', ...flags]);
    kept.set(fewer, end);
    end += fewer.length;
    return { start: end - fewer.length, count: fewer.length };
  });
  return compact(mesh, kept.slice(0, end), groups);
}

/** Ever coarser versions of a model whose longest side is `size`. Call `loadSimplifier` first. */
export function* coarserLevels(meshes: readonly Mesh[], size: number): Steps<CoarseLevel[]> {
  const levels: CoarseLevel[] = [];
  let triangles = countTriangles(meshes);
  for (const [index, share] of ERRORS.entries()) {
    if (triangles <= FEWEST_TRIANGLES) break;
    const coarser = meshes.map((mesh) => simplifyMesh(mesh, share * size));
    const left = countTriangles(coarser);
    if (left > 0 && left <= MOST_KEPT * triangles) {
      levels.push({ meshes: coarser, error: share * size });
      triangles = left;
    }
    yield (index + 1) / ERRORS.length;
  }
  return levels;
}
