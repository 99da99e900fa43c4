import { readAccessor, toFloats } from './accessors.js';
import { type Entry, invalidFile } from './entry.js';
import { countVertices, type Geometry, transformVertices } from './geometry.js';
import { fromColumns, MATRIX_SIZE, type Matrix, multiply } from './matrix.js';
import type { Scene } from './scene.js';
import type { Source } from './source.js';

/** The shape in which a node shows its mesh before any animation. */
export interface Pose {
  readonly weights: readonly number[];
  /** For each joint, the matrix from the mesh's space to the world's. */
  readonly joints?: readonly Matrix[];
}

export function readJoints(source: Source, skin: Entry, scene: Scene): Promise<Matrix[]> {
  return source.once(skin.path, async () => {
    const nodes = skin.list('joints').map((value, at) => source.index('nodes', value, `${skin.path}.joints[${at}]`));
    if (!skin.has('inverseBindMatrices')) return nodes.map((node) => scene.matrices[node]);
    const column = await readAccessor(source, source.follow(skin, 'inverseBindMatrices', 'accessors'));
    if (column.size !== 16 || column.count < nodes.length) {
      throw invalidFile(`${skin.path} lacks a 4x4 inverse bind matrix for each of its ${nodes.length} joints.`);
    }
    const binds = toFloats(source, column);
    return nodes.map((node, at) => multiply(scene.matrices[node], fromColumns(binds.subarray(at * 16))));
  });
}

/** Adds each morph target at its weight. `vertices` says how many the file holds and which the geometry has kept. */
export async function applyMorphs(
  source: Source,
  primitive: Entry,
  weights: readonly number[],
  geometry: Geometry,
  vertices: { count: number; used: Uint32Array },
): Promise<void> {
  for (const [at, target] of primitive.children('targets').entries()) {
    source.warn('MODEL_PART_DROPPED', 'Its morph targets are fixed at their default weights.');
    const weight = weights[at] ?? 0;
    if (weight === 0) continue;
    for (const name of target.keys().filter((key) => Object.hasOwn(geometry.attributes, key))) {
      const { size, values } = geometry.attributes[name];
      const column = await readAccessor(source, source.follow(target, name, 'accessors'));
      if (column.count !== vertices.count || column.size > size) {
        throw invalidFile(`${target.pathOf(name)} differs in type or length from the attribute that it changes.`);
      }
      const changes = toFloats(source, column, vertices.used);
      for (let vertex = 0; vertex < vertices.used.length; vertex++) {
        for (let part = 0; part < column.size; part++) {
          values[vertex * size + part] += weight * changes[vertex * column.size + part];
        }
      }
    }
  }
}

/** Moves each vertex by the blend of its joints, and removes the joints and weights. */
export function applySkin(geometry: Geometry, joints: readonly Matrix[], path: string): void {
  const { attributes } = geometry;
  const sets: { bones: Float32Array; weights: Float32Array }[] = [];
  for (let set = 0; set < 10; set++) {
    const bones = attributes[`JOINTS_${set}`]?.values;
    const weights = attributes[`WEIGHTS_${set}`]?.values;
    if (bones && weights) sets.push({ bones, weights });
    delete attributes[`JOINTS_${set}`];
    delete attributes[`WEIGHTS_${set}`];
  }

  const blend = new Array<number>(MATRIX_SIZE);
  for (let vertex = 0; vertex < countVertices(geometry); vertex++) {
    let total = 0;
    blend.fill(0);
    for (const { bones, weights } of sets) {
      for (let at = vertex * 4; at < vertex * 4 + 4; at++) {
        if (!(weights[at] > 0)) continue;
        const joint = joints[bones[at]];
        if (!joint) throw invalidFile(`${path} uses joint ${bones[at]}, but its skin has only ${joints.length}.`);
        for (let part = 0; part < MATRIX_SIZE; part++) blend[part] += weights[at] * joint[part];
        total += weights[at];
      }
    }
    if (total === 0) continue;
    for (let part = 0; part < MATRIX_SIZE; part++) blend[part] /= total;
    transformVertices(attributes, blend, vertex, vertex + 1);
  }
}
