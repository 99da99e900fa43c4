// Files put together from the format's description, and three.js's loader as a second reader.

import { Vector3 } from 'three';
import { VOXLoader } from 'three/addons/loaders/VOXLoader.js';

export function word(value) {
  const bytes = Buffer.alloc(4);
  bytes.writeInt32LE(value | 0);
  return bytes;
}

function encode(part) {
  if (typeof part === 'number') return word(part);
  if (part instanceof Uint8Array) return part;
  const strings = Object.entries(part).flatMap((entry) => entry.map((text) => Buffer.from(String(text))));
  return Buffer.concat([word(strings.length / 2), ...strings.flatMap((text) => [word(text.length), text])]);
}

export function chunk(id, parts = [], children = []) {
  const [content, inner] = [Buffer.concat(parts.map(encode)), Buffer.concat(children.flat())];
  return Buffer.concat([Buffer.from(id), word(content.length), word(inner.length), content, inner]);
}

export const voxFile = (...chunks) => Buffer.concat([Buffer.from('VOX '), word(200), chunk('MAIN', [], chunks)]);
export const model = (size, voxels) => [
  chunk('SIZE', size),
  chunk('XYZI', [voxels.length, Uint8Array.from(voxels.flat())]),
];
export const transform = (id, child, frame = {}, { layer = -1, ...attributes } = {}) =>
  chunk('nTRN', [id, attributes, child, -1, layer, 1, frame]);
export const group = (id, children, attributes = {}) => chunk('nGRP', [id, attributes, children.length, ...children]);
export const shape = (id, index) => chunk('nSHP', [id, {}, 1, index, {}]);

/** The 48 bytes that are rotations or mirrorings. */
const ROTATIONS = Array.from({ length: 128 }, (_, byte) => byte).filter((byte) => {
  const [first, second] = [byte & 3, (byte >> 2) & 3];
  return first !== second && first < 3 && second < 3;
});

/** Nested groups that turn and move a few shared models. Their sides are even, where all readers agree on the pivot. */
export function randomScene(random) {
  const whole = (low, high) => Math.floor(random.between(low, high + 1));
  const chunks = [0, 1, 2].flatMap(() => {
    const size = [0, 1, 2].map(() => 2 * whole(1, 4));
    return model(
      size,
      Array.from({ length: 12 }, () => [...size.map((side) => whole(0, side - 1)), whole(1, 255)]),
    );
  });
  let next = 0;
  const add = (depth) => {
    const [id, child] = [next++, next++];
    const frame = { _r: ROTATIONS[whole(0, 47)], _t: [0, 1, 2].map(() => whole(-12, 12)).join(' ') };
    chunks.push(transform(id, child, frame));
    const isLeaf = depth === 3 || (depth > 0 && random.next() < 0.4);
    chunks.push(isLeaf ? shape(child, whole(0, 2)) : group(child, [add(depth + 1), add(depth + 1)]));
    return id;
  };
  add(0);
  const colors = Uint8Array.from({ length: 1024 }, () => whole(0, 255));
  const material = chunk('MATL', [whole(1, 255), { _type: '_diffuse', _rough: '0.1' }]);
  return voxFile(...chunks, chunk('LAYR', [0, { _name: 'all' }, -1]), chunk('RGBA', [colors]), material);
}

export const readByThree = (bytes) => new VOXLoader().parse(new Uint8Array(bytes).buffer);

export const hexOfWord = (abgr) => `#${Buffer.from(word(abgr)).toString('hex', 0, 3)}`;

/** The colour of each cell, by where three.js draws it. */
export function cellsByThree(bytes) {
  const { scene, chunks } = readByThree(bytes);
  // Its meshes do not say which model they show, but they come in the order of the file's shapes.
  const file = Buffer.from(bytes);
  const shown = [];
  for (let at = file.indexOf('nSHP'); at >= 0; at = file.indexOf('nSHP', at + 4)) shown.push(file.readInt32LE(at + 24));
  const cells = new Map();
  scene.updateMatrixWorld(true);
  scene.traverse((mesh) => {
    if (!mesh.isMesh) return;
    const { size, data, palette } = chunks[shown.shift()];
    for (let at = 0; at < data.length; at += 4) {
      const [x, y, z] = [size.x, size.y, size.z].map((side, axis) => data[at + axis] + 0.5 - side / 2);
      const cell = new Vector3(x, z, -y).applyMatrix4(mesh.matrixWorld).floor();
      cells.set(cell.toArray().join(), hexOfWord(palette[data[at + 3]]));
    }
  });
  return cells;
}

/** The colour of each cell of a volume that is not air. */
export function cellsOf({ origin, size, cells, blocks }, shift = [0, 0, 0]) {
  const found = new Map();
  for (let at = 0; at < cells.length; at++) {
    if (!cells[at]) continue;
    const place = [at % size[0], Math.floor(at / size[0]) % size[1], Math.floor(at / size[0] / size[1])];
    found.set(place.map((value, axis) => value + origin[axis] + shift[axis]).join(), blocks[cells[at] - 1].color);
  }
  return found;
}

/** A map as sorted text, which compares far faster. */
export const listed = (cells) => [...cells].map(String).sort().join('\n');
