import type { Vec3 } from '../../values/box.js';
import type { Extent, Mesh } from '../../values/mesh.js';
import { TRANSFORM_STRIDE } from '../../values/things.js';
import { between } from '../../values/vectors.js';
import { boxOfExtent, tileName } from '../../values/volume.js';
import { extentsTouch } from '../../values/volume-tiles.js';
import { type Colliders, type Shape, type ThingCollider, thingCollider } from '../colliders.js';
import type { LoadedTile } from './loaded-tile.js';
import type { VolumeStream } from './volume-stream.js';

/** The highest shown ground at a place; without `coarse`, only if it is of the finest level. */
export function heightInVolume({ shown }: VolumeStream, x: number, z: number, coarse: boolean): number | undefined {
  const column: Extent = { min: [x, -Infinity, z], max: [x, Infinity, z] };
  let highest = { height: -Infinity, level: Infinity };
  for (const loaded of shown) {
    const height = extentsTouch(loaded.tile.extent, column) ? loaded.heightAt(x, z) : Number.NaN;
    if (height > highest.height) highest = { height, level: loaded.tile.level };
  }
  return highest.level === 0 || (coarse && highest.level < Infinity) ? highest.height : undefined;
}

/** A game asks for its colliders every frame. */
const shapes = /* @__PURE__ */ new WeakMap<Mesh, Shape>();

function shapeOf(mesh: Mesh): Shape {
  const shape = shapes.get(mesh) ?? {
    type: 'trimesh',
    vertices: mesh.positions,
    indices: Uint32Array.from(mesh.indices),
  };
  shapes.set(mesh, shape);
  return shape;
}

function collidersOf(loaded: LoadedTile, { min, max }: Extent, origin: Vec3): ThingCollider[] {
  const version = `${loaded.key} ${origin}`;
  const found = loaded.solid.map(
    ({ id, role, node, mesh }, index): ThingCollider => ({
      id: `${id}/collider/${index}`,
      role,
      node,
      version,
      position: between(origin, mesh.origin),
      rotation: [0, 0, 0, 1],
      shape: shapeOf(mesh),
    }),
  );
  for (const group of loaded.groups) {
    const { asset, count, transforms, passable } = group.instances;
    for (let row = 0; asset && !passable && row < count; row++) {
      const anchor = transforms.subarray(row * TRANSFORM_STRIDE, row * TRANSFORM_STRIDE + 3);
      if (anchor.every((place, axis) => place >= min[axis] && place < max[axis]))
        found.push({ ...thingCollider(group.thing(row), asset, false, origin), version });
    }
  }
  return found;
}

/** `within` must lie within the world's bounds. */
export function collidersInVolume({ tree, areas, stage }: VolumeStream, within: Extent): Colliders {
  const reaching = [...tree.nodes.values()].filter(({ tile }) => extentsTouch(tile.extent, within));
  const finest = reaching.filter(({ shown, tile }) => shown && tile.level === 0);
  const roots = areas.all.flatMap((area) => area.roots ?? []).filter(({ extent }) => extentsTouch(extent, within));
  return {
    ground: [],
    things: finest.flatMap(({ content }) => collidersOf(content as LoadedTile, within, stage.origin)),
    complete:
      areas.hasAll(boxOfExtent(within)) &&
      roots.every((root) => tree.nodes.has(tileName(root))) &&
      reaching.every(({ tile, shown, split }) => (tile.level === 0 ? shown : split)),
  };
}
