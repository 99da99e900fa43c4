// The geometry of each overlay. None shares a buffer with its source: freeing one would free the other's.
import { BufferAttribute, BufferGeometry, Color, Vector3 } from 'three';
import type { ShownTile } from '../ground-tile.js';

/** From the finest level up, and then round again. */
const LEVEL_COLORS = [0xff3030, 0xff9500, 0xffe600, 0x20e060, 0x00d5ff, 0x3060ff, 0xb040ff, 0xff50c8];
const LIGHT = { x: -0.64, y: 0.6, z: 0.48 };
const BORDER_OPACITY = 1;
const INSIDE_OPACITY = 0.16;
const WASH_OPACITY = 0.35;

function indicesOf({ index, attributes }: BufferGeometry): ArrayLike<number> {
  return index?.array ?? Uint32Array.from({ length: attributes.position.count }, (_, vertex) => vertex);
}

/** Line segments along the triangles' edges, each once. They are shaded, so relief shows where they merge far away. */
export function wireframeOf(source: BufferGeometry): BufferGeometry {
  const { position, normal } = source.attributes;
  const indices = indicesOf(source);
  const linked = Array.from({ length: position.count }, (): number[] => []);
  const ends: number[] = [];
  for (let at = 0; at < indices.length; at++) {
    const next = indices[at % 3 === 2 ? at - 2 : at + 1];
    const low = Math.min(indices[at], next);
    const high = Math.max(indices[at], next);
    if (low === high || linked[low].includes(high)) continue;
    linked[low].push(high);
    ends.push(low, high);
  }
  const colors = new Float32Array(3 * position.count).fill(1);
  const direction = new Vector3();
  for (let vertex = 0; normal && vertex < position.count; vertex++) {
    const facing = 0.5 + direction.fromBufferAttribute(normal, vertex).dot(LIGHT) / 2;
    colors.fill(facing ** 3, 3 * vertex, 3 * vertex + 3);
  }
  return new BufferGeometry()
    .setAttribute('position', position.clone())
    .setAttribute('color', new BufferAttribute(colors, 3))
    .setIndex(ends);
}

/** A line from each vertex along its normal, about half an edge long, dark at its foot and coloured by direction. */
export function normalsOf(source: BufferGeometry): BufferGeometry {
  const { position, normal } = source.attributes;
  const count = normal?.count ?? 0;
  const positions = new Float32Array(6 * count);
  const colors = new Float32Array(6 * count);
  const length = meanEdge(source) / 2;
  const point = new Vector3();
  const direction = new Vector3();
  const color = new Color();
  for (let vertex = 0; vertex < count; vertex++) {
    point.fromBufferAttribute(position, vertex).toArray(positions, 6 * vertex);
    direction.fromBufferAttribute(normal, vertex);
    point.addScaledVector(direction, length).toArray(positions, 6 * vertex + 3);
    // As in a normal map, with up as blue: the usual green would vanish against grass.
    color.setRGB(0.5 + direction.x / 2, 0.5 + direction.z / 2, 0.5 + direction.y / 2);
    color.toArray(colors, 6 * vertex + 3);
    color.multiplyScalar(0.25).toArray(colors, 6 * vertex);
  }
  return new BufferGeometry()
    .setAttribute('position', new BufferAttribute(positions, 3))
    .setAttribute('color', new BufferAttribute(colors, 3));
}

function meanEdge(source: BufferGeometry): number {
  const indices = indicesOf(source);
  const { position } = source.attributes;
  const from = new Vector3();
  const to = new Vector3();
  let sum = 0;
  for (let at = 0; at < indices.length; at += 3) {
    sum += from
      .fromBufferAttribute(position, indices[at])
      .distanceTo(to.fromBufferAttribute(position, indices[at + 1]));
  }
  return (3 * sum) / indices.length;
}

/** The tile in its level's colour: faint inside, and solid at the border. Under the sea it lies on the water. */
export function tintOf({ tile, lattice, mesh }: ShownTile, seaLevel = -Infinity): BufferGeometry {
  const position = mesh.geometry.attributes.position.clone() as BufferAttribute;
  const color = new Color(LEVEL_COLORS[tile.level % LEVEL_COLORS.length]);
  const colors = new Float32Array(4 * position.count);
  const columns = lattice.x.count;
  for (let vertex = 0; vertex < position.count; vertex++) {
    const onBorder = vertex < columns || vertex >= position.count - columns || (vertex + 1) % columns < 2;
    color.toArray(colors, 4 * vertex);
    colors[4 * vertex + 3] = onBorder ? BORDER_OPACITY : INSIDE_OPACITY;
    position.setY(vertex, Math.max(position.getY(vertex), seaLevel));
  }
  return new BufferGeometry()
    .setAttribute('position', position)
    .setAttribute('color', new BufferAttribute(colors, 4))
    .setIndex(mesh.geometry.index?.clone() ?? null);
}

/** A piece of a volume, washed over with its level's colour. */
export function washOf(source: BufferGeometry, level: number): BufferGeometry {
  const position = source.attributes.position.clone();
  const color = [...new Color(LEVEL_COLORS[level % LEVEL_COLORS.length]).toArray(), WASH_OPACITY];
  const colors = new Float32Array(4 * position.count).map((_, at) => color[at % 4]);
  return new BufferGeometry()
    .setAttribute('position', position)
    .setAttribute('color', new BufferAttribute(colors, 4))
    .setIndex(source.index?.clone() ?? null);
}
