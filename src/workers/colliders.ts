// The shapes that a physics engine is given for ground, meshes, models and brick buildings.

import { colliderMesh } from '../masonry/meshes/cheap-mesh.js';
import type { Asset } from '../values/asset.js';
import type { Vec3 } from '../values/box.js';
import type { MasonryPart } from '../values/bricks.js';
import { type Collider, type ColliderShape, colliderKind, UNTURNED } from '../values/collider.js';
import type { Ground } from '../values/land.js';
import { extentOf, type Mesh } from '../values/mesh.js';
import { rotated } from '../values/rotations.js';
import type { Lattice } from '../values/samples.js';
import type { Thing } from '../values/things.js';
import { move } from '../values/vectors.js';

export type Owner = Pick<Collider, 'id' | 'role' | 'node'>;
type Heightfield = Extract<ColliderShape, { type: 'heightfield' }>;

function colliderOf({ id, role, node }: Owner, position: Vec3, shape: ColliderShape, rotation = UNTURNED): Collider {
  return { id, role, node, position, rotation, shape };
}

function trianglesOfHeights({ rows, columns, heights, scale }: Heightfield): ColliderShape {
  const vertices = new Float32Array(3 * heights.length);
  const indices = new Uint32Array(6 * rows * columns);
  for (let column = 0, vertex = 0; column <= columns; column++) {
    for (let row = 0; row <= rows; row++, vertex++) {
      vertices.set([(column / columns - 0.5) * scale[0], heights[vertex], (row / rows - 0.5) * scale[2]], 3 * vertex);
      const east = vertex + rows + 1;
      if (column < columns && row < rows)
        indices.set([vertex, vertex + 1, east, east, vertex + 1, east + 1], 6 * (column * rows + row));
    }
  }
  return { type: 'trimesh', vertices, indices };
}

export function groundCollider(
  owner: Owner,
  ground: Ground,
  lattice: Lattice,
  form: 'heightfield' | 'trimesh',
): Collider {
  const { x, z } = lattice;
  const [columns, rows] = [x.count - 1, z.count - 1];
  const byRow = ground.heights(lattice);
  const heights = new Float32Array(byRow.length).map(
    (_, at) => byRow[(at % z.count) * x.count + Math.floor(at / z.count)],
  );
  const shape: Heightfield = {
    type: 'heightfield',
    rows,
    columns,
    heights,
    scale: [columns * x.step, 1, rows * z.step],
  };
  const middle: Vec3 = [(x.start + columns / 2) * x.step, 0, (z.start + rows / 2) * z.step];
  return colliderOf(owner, middle, form === 'trimesh' ? trianglesOfHeights(shape) : shape);
}

/** None if there are no triangles, which engines refuse. */
export function meshCollider(owner: Owner, mesh: Mesh | undefined): Collider[] {
  if (!mesh?.indices.length) return [];
  const shape: ColliderShape = {
    type: 'trimesh',
    vertices: mesh.positions.slice(),
    indices: Uint32Array.from(mesh.indices),
  };
  return [colliderOf(owner, mesh.origin, shape)];
}

function scaledTriangles(meshes: readonly Mesh[], scale: Vec3): ColliderShape {
  const vertices = new Float32Array(meshes.reduce((sum, mesh) => sum + mesh.positions.length, 0));
  const indices = new Uint32Array(meshes.reduce((sum, mesh) => sum + mesh.indices.length, 0));
  let coordinate = 0;
  let corner = 0;
  for (const { origin, positions, indices: own } of meshes) {
    for (const index of own) indices[corner++] = index + coordinate / 3;
    for (let at = 0; at < positions.length; at++)
      vertices[coordinate++] = (origin[at % 3] + positions[at]) * scale[at % 3];
  }
  return { type: 'trimesh', vertices, indices };
}

/** The shape, and where its middle lies in the thing's scaled space. */
function shapeOf({ role, scale }: Thing, asset: Asset): [ColliderShape, middle: Vec3] {
  const kind = colliderKind(asset, role);
  const box = asset.declared?.boxed && asset.collider ? extentOf([asset.collider]) : undefined;
  if (!box && (kind === 'own' || kind === 'triangles'))
    return [scaledTriangles(asset.collider ? [asset.collider] : asset.levels[0], scale), [0, 0, 0]];
  const { min, max } = box ?? asset.extent;
  if (kind === 'trunk') {
    const halfHeight = (max[1] * scale[1]) / 2;
    const radius = asset.footprintRadius * Math.max(scale[0], scale[2]);
    return [{ type: 'cylinder', halfHeight, radius }, [0, halfHeight, 0]];
  }
  const half = (axis: number): number => Math.abs((max[axis] - min[axis]) * scale[axis]) / 2;
  const middle = (axis: number): number => ((max[axis] + min[axis]) * scale[axis]) / 2;
  return [{ type: 'box', halfExtents: [half(0), half(1), half(2)] }, [middle(0), middle(1), middle(2)]];
}

/** None for a marker. */
export function modelCollider(thing: Thing): Collider[] {
  const { asset, position, rotation } = thing;
  if (!asset) return [];
  const [shape, middle] = shapeOf(thing, asset);
  return [colliderOf(thing, move(position, rotated(rotation, middle)), shape, rotation)];
}

/** A box for each block that stops things, and one trimesh for its roof, gables and floors. */
export function partColliders(owner: Owner, { blocks, sheets }: MasonryPart): Collider[] {
  const boxes = blocks.flatMap(({ center, rotation, halfExtents, passable }) =>
    passable ? [] : [colliderOf(owner, center, { type: 'box', halfExtents }, rotation)],
  );
  return sheets.length === 0 ? boxes : [...boxes, ...meshCollider(owner, colliderMesh([{ blocks: [], sheets }]))];
}
