import { Quaternion, Vector3 } from 'three';
import type { Asset } from '../values/asset.js';
import { type Box, boxesTouch, boxOwns, intersectBoxes, type Vec3 } from '../values/box.js';
import type { Mesh } from '../values/mesh.js';
import { type Thing, TRANSFORM_STRIDE } from '../values/things.js';
import { partColliders } from './buildings/part-shapes.js';
import type { GroundTile } from './ground-tile.js';
import type { Streams } from './streams.js';

export interface Triangles {
  /** x, y, z per vertex, about the collider's position. */
  readonly vertices: Float32Array;
  readonly indices: Uint32Array;
}

/** One finest tile. Each cell is cut from its north-east corner to its south-west one, as Rapier cuts it. */
export interface GroundCollider {
  /** The same whenever this tile is loaded. */
  readonly id: string;
  /** Changes when an edit or a shift of the origin may have changed the collider with this id. */
  readonly version: string;
  /** The middle of the tile at height zero, in scene space. */
  readonly position: Vec3;
  /** Cells along z and along x. There is one more sample each way. */
  readonly rows: number;
  readonly columns: number;
  /** Metres, with z running fastest: `heights[column * (rows + 1) + row]`. */
  readonly heights: Float32Array;
  /** The tile's width, 1, and its depth. */
  readonly scale: Vec3;
  /** The same surface, for an engine that cuts cells the other way or has no height fields. */
  trimesh(): Triangles;
}

/** Centred on the collider's position, with the thing's scale already applied. A cylinder's axis is y. */
export type Shape =
  | { readonly type: 'cylinder'; readonly halfHeight: number; readonly radius: number }
  | { readonly type: 'box'; readonly halfExtents: Vec3 }
  | ({ readonly type: 'trimesh' } & Triangles);

export interface ThingCollider extends Pick<Thing, 'id' | 'role' | 'node' | 'rotation'> {
  /** As a ground collider's. */
  readonly version: string;
  /** In scene space. */
  readonly position: Vec3;
  readonly shape: Shape;
}

export interface Colliders {
  readonly ground: GroundCollider[];
  /** A volume's ground is among these, as triangles. */
  readonly things: ThingCollider[];
  /** False if some of the box is not loaded at the finest level, so that colliders are missing. */
  readonly complete: boolean;
}

function gridTriangles(rows: number, columns: number, heights: Float32Array, scale: Vec3): Triangles {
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
  return { vertices, indices };
}

function groundCollider(
  { tile, key, lattice: { x, z }, surface }: GroundTile,
  salt: string,
  origin: Vec3,
): GroundCollider {
  const columns = x.count - 1;
  const rows = z.count - 1;
  const heights = new Float32Array(x.count * z.count);
  for (let column = 0; column <= columns; column++) {
    for (let row = 0; row <= rows; row++)
      heights[column * z.count + row] = surface.positions[3 * (row * x.count + column) + 1];
  }
  const scale: Vec3 = [columns * x.step, 1, rows * z.step];
  return {
    id: `${salt}/${tile.x},${tile.z}/collider`,
    version: `${key} ${origin}`,
    position: [(x.start + columns / 2) * x.step - origin[0], 0, (z.start + rows / 2) * z.step - origin[2]],
    rows,
    columns,
    heights,
    scale,
    trimesh: () => gridTriangles(rows, columns, heights, scale),
  };
}

function joinMeshes(meshes: readonly Mesh[], scale: Vec3): Triangles {
  const vertices = new Float32Array(meshes.reduce((sum, mesh) => sum + mesh.positions.length, 0));
  const indices = new Uint32Array(meshes.reduce((sum, mesh) => sum + mesh.indices.length, 0));
  let coordinate = 0;
  let corner = 0;
  for (const { origin, positions, indices: own } of meshes) {
    for (const index of own) indices[corner++] = index + coordinate / 3;
    for (let at = 0; at < positions.length; at++)
      vertices[coordinate++] = (origin[at % 3] + positions[at]) * scale[at % 3];
  }
  return { vertices, indices };
}

/** The shape, and where its middle lies in the thing's scaled space. */
function shapeOf({ role, scale }: Thing, asset: Asset, exact: boolean): [Shape, middle: Vec3] {
  const meshes = asset.collider ? [asset.collider] : exact ? asset.levels[0] : undefined;
  if (meshes) return [{ type: 'trimesh', ...joinMeshes(meshes, scale) }, [0, 0, 0]];
  const { min, max } = asset.extent;
  if (role === 'plant' && !asset.rigid) {
    const halfHeight = (max[1] * scale[1]) / 2;
    const radius = asset.footprintRadius * Math.max(scale[0], scale[2]);
    return [{ type: 'cylinder', halfHeight, radius }, [0, halfHeight, 0]];
  }
  const half = (axis: number, sign: number): number => ((max[axis] + sign * min[axis]) * scale[axis]) / 2;
  return [{ type: 'box', halfExtents: [half(0, -1), half(1, -1), half(2, -1)] }, [half(0, 1), half(1, 1), half(2, 1)]];
}

export function thingCollider(
  thing: Thing,
  asset: Asset,
  exact: boolean,
  origin: Vec3,
): Omit<ThingCollider, 'version'> {
  const { id, role, node, rotation, position } = thing;
  const [shape, middle] = shapeOf(thing, asset, exact);
  const { x, y, z } = new Vector3(...middle).applyQuaternion(new Quaternion(...rotation));
  return {
    id,
    role,
    node,
    rotation,
    shape,
    position: [position[0] - origin[0] + x, position[1] - origin[1] + y, position[2] - origin[2] + z],
  };
}

/** One for each piece that stands clear of the ground, such as a bridge, as far as it lies over the tile. */
function pieceColliders({ tile, key, batches }: GroundTile, origin: Vec3): ThingCollider[] {
  const solid = [...batches.values()].filter(({ role }) => role !== 'water' && role !== 'road');
  return solid.flatMap(({ role, node, mesh, parts }) =>
    parts.map(
      ({ id, start, count }, index): ThingCollider => ({
        id: `${id}/collider/${tile.x},${tile.z}/${index}`,
        role,
        node,
        version: `${key} ${origin}`,
        position: [mesh.origin[0] - origin[0], mesh.origin[1], mesh.origin[2] - origin[2]],
        rotation: [0, 0, 0, 1],
        shape: {
          type: 'trimesh',
          vertices: mesh.positions,
          indices: Uint32Array.from(mesh.indices.subarray(start, start + count)),
        },
      }),
    ),
  );
}

/** `box` must lie within the world's bounds. */
export function collidersIn(box: Box, { ground, things, buildings }: Streams, origin: Vec3): Colliders {
  const tiles = [...(ground?.shown ?? [])].filter(({ tile }) => tile.level === 0 && intersectBoxes(tile.bounds, box));
  const covered = tiles.reduce((sum, { tile }) => {
    const [minX, minZ, maxX, maxZ] = intersectBoxes(tile.bounds, box) as Box;
    return sum + ((maxX - minX) / (box[2] - box[0])) * ((maxZ - minZ) / (box[3] - box[1]));
  }, 0);
  const found = tiles.flatMap((tile) => pieceColliders(tile, origin));
  for (const { part, node, hash, box: own } of buildings.parts.all)
    if (boxesTouch(own, box)) found.push(...partColliders(part, node, hash, origin));
  for (const chunk of things.chunks) {
    if (chunk.leaving || !boxesTouch(chunk.box, box)) continue;
    const isBase = chunk === things.base;
    const version = `${chunk.key} ${origin}`;
    for (const group of chunk.groups) {
      const { asset, count, transforms, passable } = group.instances;
      for (let row = 0; asset && !passable && row < count; row++) {
        if (isBase || boxOwns(box, transforms[row * TRANSFORM_STRIDE], transforms[row * TRANSFORM_STRIDE + 2]))
          found.push({ ...thingCollider(group.thing(row), asset, isBase, origin), version });
      }
    }
  }
  return {
    ground: ground ? tiles.map((tile) => groundCollider(tile, ground.land.salt, origin)) : [],
    things: found,
    complete: (!ground || covered > 1 - 1e-9) && things.hasAll(box) && buildings.hasAll(box),
  };
}
