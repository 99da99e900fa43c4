import type { Vec3 } from '../../../values/box.js';
import { checkLimit, LIMITS } from '../../../values/limits.js';
import { indexArray, type Material, type Mesh, type MeshAttribute } from '../../../values/mesh.js';
import { invalidFile } from './entry.js';
import { countVertices, type Geometry, transformVertices } from './geometry.js';
import { isMirrored, type Matrix } from './matrix.js';
import { SIMPLIFY } from './source.js';

/** A primitive and everywhere that it is drawn. */
export interface Part {
  readonly geometry: Geometry;
  readonly matrices: readonly Matrix[];
}

/** Parts with one material and one set of attributes, which become one mesh. */
export interface Batch {
  readonly material?: Material;
  readonly parts: Part[];
}

/** Within this distance of zero, f32 is exact to a tenth of a millimetre. */
const NEAR = 1024;

function sum(parts: readonly Part[], measure: (geometry: Geometry) => number): number {
  return parts.reduce((total, part) => total + measure(part.geometry) * part.matrices.length, 0);
}

function countBytes({ indices, attributes }: Geometry): number {
  return Object.values(attributes).reduce((total, { values }) => total + values.byteLength, indices.byteLength);
}

/** Zero, unless the model lies far out: then a whole-numbered point amid its parts, judged by a vertex of each. */
function chooseOrigin(parts: readonly Part[]): Vec3 {
  const [x, y, z] = [0, 1, 2].map((axis) => {
    let low = Infinity;
    let high = -Infinity;
    for (const { geometry, matrices } of parts) {
      const p = geometry.attributes.POSITION.values;
      for (const m of matrices) {
        const value = m[axis] * p[0] + m[3 + axis] * p[1] + m[6 + axis] * p[2] + m[9 + axis];
        low = Math.min(low, value);
        high = Math.max(high, value);
      }
    }
    const middle = Math.round((low + high) / 2);
    return Math.abs(middle) > Math.max(NEAR, high - low) ? middle : 0;
  });
  return [x, y, z];
}

function checkPositions(positions: Float32Array, origin: Vec3): void {
  for (let at = 0; at < positions.length; at++) {
    const distance = Math.abs(positions[at] + origin[at % 3]);
    if (distance <= LIMITS.coordinate) continue;
    if (!Number.isFinite(distance)) throw invalidFile('Its transforms give positions that are not finite numbers.');
    checkLimit('coordinate', distance, 'units from the origin to a vertex', 'Move or scale the model.');
  }
}

function mergeBatch({ material, parts }: Batch, origin: Vec3): Mesh {
  const vertexCount = sum(parts, countVertices);
  const indexCount = sum(parts, (geometry) => geometry.indices.length);
  const indices = indexArray(vertexCount, indexCount);
  const names = Object.keys(parts[0].geometry.attributes).sort();
  const merged: Geometry['attributes'] = {};
  for (const name of names) {
    const { size } = parts[0].geometry.attributes[name];
    merged[name] = { size, values: new Float32Array(vertexCount * size) };
  }

  let first = 0;
  let next = 0;
  for (const { geometry, matrices } of parts) {
    const count = countVertices(geometry);
    for (const matrix of matrices) {
      for (const name of names) merged[name].values.set(geometry.attributes[name].values, first * merged[name].size);
      const aboutOrigin = matrix.map((value, at) => (at < 9 ? value : value - origin[at - 9]));
      transformVertices(merged, aboutOrigin, first, first + count);
      // A mirror turns faces inside out, which swapping two corners undoes.
      const swap = Number(isMirrored(matrix));
      for (let at = 0; at < geometry.indices.length; at += 3) {
        indices[next++] = first + geometry.indices[at];
        indices[next++] = first + geometry.indices[at + 1 + swap];
        indices[next++] = first + geometry.indices[at + 2 - swap];
      }
      first += count;
    }
  }

  const { POSITION, ...attributes } = merged;
  checkPositions(POSITION.values, origin);
  const groups = [{ start: 0, count: indexCount, ...(material ? { material } : {}) }];
  return {
    origin,
    positions: POSITION.values,
    indices,
    attributes: attributes as Record<string, MeshAttribute>,
    groups,
  };
}

export function mergeBatches(batches: readonly Batch[]): Mesh[] {
  const parts = batches.flatMap((batch) => batch.parts);
  // Draco data may hold more triangles than its accessors declare.
  const triangles = sum(parts, (geometry) => geometry.indices.length / 3);
  checkLimit('modelTriangles', triangles, 'triangles in this model', SIMPLIFY);
  checkLimit('fileBytes', sum(parts, countBytes), 'bytes in this model once it is flattened', SIMPLIFY);
  const origin = chooseOrigin(parts);
  return batches.map((batch) => mergeBatch(batch, origin));
}
