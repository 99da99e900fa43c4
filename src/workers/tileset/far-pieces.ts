// Roads, rivers, lakes, walls and other things with meshes of their own, in coarse tiles.

import { hypot } from '../../math/scalar.js';
import { joinMeshes, layoutOf } from '../../mesh/join-meshes.js';
import { sidesOf } from '../../values/extents.js';
import { countTriangles, extentOf, type Mesh } from '../../values/mesh.js';
import type { MeshThing } from '../../values/things.js';
import { move } from '../../values/vectors.js';
import { simplifyMesh, wrapMesh } from '../simplify.js';
import { isTextured, lookFromAbove, withMaterialsOf } from './far-model.js';
import { type Coarsening, leastDrawn } from './far-things.js';

/** Plain data. */
export interface FarPiece extends Pick<MeshThing, 'node' | 'role' | 'mesh' | 'copyright'> {
  /** Whether it lies on the ground, and must not be covered by it. */
  readonly draped?: boolean;
}

/** As shares of a cell: the narrowest road that is drawn, and how far one level moves a piece's surface. */
const LEAST_BREADTH = 1 / 28;
const MOST_ERROR = 1 / 8;
/** As shares of a piece's own breadth or size, so that it keeps its shape. */
const MOST_OF_BREADTH = 1 / 6;
const MOST_OF_SIZE = 1 / 20;
const LEAST_AREA_KEPT = 0.8;
/** A piece of separate stones cannot be simplified. If it is heavy, and no more cells long than this, it gets a skin. */
const MOST_WRAPPED = 12;
const MOST_TRIANGLES = 2_000;
const WRAPPED_TRIANGLES = 200;
/** These keep their height, whatever the ground does. */
const LEVEL_ROLES = ['water', 'bridge'];

/** Only the vertices of a road's verges outlast simplifying, so all take its mean colour first. */
function evenlyColored(mesh: Mesh): Mesh {
  if (!mesh.attributes.COLOR_0) return mesh;
  const { size, values } = mesh.attributes.COLOR_0;
  const sums = new Float64Array(size);
  for (const vertex of mesh.indices) for (let part = 0; part < size; part++) sums[part] += values[size * vertex + part];
  const even = values.map((_: number, at: number) => sums[at % size] / mesh.indices.length);
  return { ...mesh, attributes: { ...mesh.attributes, COLOR_0: { size, values: even } } };
}

function coarsen(piece: FarPiece, level: Coarsening): FarPiece[] {
  const { draped, role } = piece;
  const mesh = draped ? evenlyColored(piece.mesh) : piece.mesh;
  const extent = extentOf([mesh]);
  const sides = sidesOf(extent);
  const [x, z] = [0, 2].map((axis) => extent.min[axis] + sides[axis] / 2);
  const { area, color } = lookFromAbove([mesh]);
  const size = Math.max(...sides);
  const breadth = area / hypot(sides[0], sides[2]);
  if (!(draped ? breadth >= LEAST_BREADTH * level.cell : size >= leastDrawn(piece, level.cell))) {
    if (color) level.dabs.push({ x, z, area, color });
    return [];
  }
  const error = Math.min(MOST_ERROR * level.cell, draped ? MOST_OF_BREADTH * breadth : MOST_OF_SIZE * size);
  const textured = isTextured([mesh]);
  const simpler = simplifyMesh(mesh, error, { textured });
  // The simplifier counts the folding away of a thin slab, such as a roof, as next to no error.
  const whole = lookFromAbove([simpler]).area > LEAST_AREA_KEPT * area ? simpler : mesh;
  const isHeap = !draped && !textured && countTriangles([whole]) > MOST_TRIANGLES && size <= MOST_WRAPPED * level.cell;
  const kept = withMaterialsOf(mesh, isHeap ? wrapMesh(mesh, WRAPPED_TRIANGLES) : whole);
  const rise = draped || LEVEL_ROLES.includes(role) ? 0 : level.rise(x, z);
  return kept.indices.length > 0 ? [{ ...piece, mesh: { ...kept, origin: move(kept.origin, [0, rise, 0]) } }] : [];
}

/** Call `loadSimplifier` first. */
export function coarsenPieces(pieces: readonly FarPiece[], level: Coarsening): FarPiece[] {
  return pieces.flatMap((piece) => coarsen(piece, level));
}

/** One thing for all the pieces that are alike, so that a viewer draws them at once. */
export function joinPieces(pieces: readonly FarPiece[], prefix: string): MeshThing[] {
  const alike = new Map<string, FarPiece[]>();
  for (const piece of pieces) {
    const kind = JSON.stringify([piece.node, piece.role, piece.copyright, layoutOf(piece.mesh)]);
    if (!alike.has(kind)) alike.set(kind, []);
    alike.get(kind)?.push(piece);
  }
  return [...alike.values()].map((same, kind) => {
    const [{ node, role, copyright, mesh: first }] = same;
    const meshes = same.map(({ mesh }): Mesh => mesh);
    const mesh = joinMeshes(meshes, first.origin);
    return { id: `${prefix}/${kind}`, node, role, copyright, tags: [], attributes: {}, mesh };
  });
}
