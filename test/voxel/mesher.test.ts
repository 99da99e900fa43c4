import { describe, expect, it } from 'vitest';
import { hexColor, Random } from '../../src/math/index.js';
import { findQuads, meshBlocks } from '../../src/voxel/index.js';
import { bruteFaces, facesOfMesh, facesOfQuads, listed, STEPS } from './faces.js';

const image = (byte, span?) => ({ mimeType: 'image/png', bytes: Uint8Array.of(byte), span });
const OPAQUE = [
  { name: 'turf', color: { top: '#20c040', side: '#806040', north: '#0000ff' } },
  { name: 'stone', color: '#808080', texture: image(1, 4) },
  { name: 'crate', texture: { top: image(2), side: image(3) } },
];
const MIXED = [
  ...OPAQUE,
  { name: 'water', color: '#2060ff', opacity: 0.6, solid: false },
  { name: 'glass', opacity: 0.3 },
  { name: 'lattice', transparent: true, texture: image(4) },
  { name: 'tuft', model: 'tuft' },
];
const MANY = Array.from({ length: 255 }, (_, index) => ({ ...MIXED[index % MIXED.length], name: `block ${index}` }));

/** Boxes, which give long runs to merge, and then specks. */
function randomVolume(seed, size, blocks, specks) {
  const random = new Random(seed);
  const cells = new Uint8Array(size[0] * size[1] * size[2]);
  const pick = () => (random.next() < 0.3 ? 0 : random.integer(1, blocks.length));
  for (let box = 0; box < 14; box++) {
    const [x, y, z] = size.map((side) => [0, 0].map(() => random.integer(-3, side + 3)).sort((a, b) => a - b));
    const code = pick();
    for (let k = Math.max(z[0], 0); k < Math.min(z[1], size[2]); k++)
      for (let j = Math.max(y[0], 0); j < Math.min(y[1], size[1]); j++)
        for (let i = Math.max(x[0], 0); i < Math.min(x[1], size[0]); i++) cells[i + size[0] * (j + size[1] * k)] = code;
  }
  for (let index = 0; index < cells.length; index++) if (random.next() < specks) cells[index] = pick();
  return { origin: [0, 0, 0], size, cells, blocks };
}

function filled(size, blocks = OPAQUE, codeOf = () => 1) {
  return { origin: [0, 0, 0], size, cells: Uint8Array.from({ length: size[0] * size[1] * size[2] }, codeOf), blocks };
}

describe('findQuads', () => {
  const sizes = [
    [1, 1, 1],
    [32, 32, 32],
    [34, 34, 34],
    [5, 33, 7],
    [17, 3, 31],
    [67, 9, 35],
    [33, 6, 4],
    [3, 70, 16],
  ];
  const cases = Array.from({ length: 32 }, (_, seed) => ({
    seed,
    size: sizes[seed % 8],
    apron: Boolean(seed & 8),
    occlusion: Boolean(seed & 16),
  }));
  it.each(cases)('equals brute force: seed $seed, $size, apron $apron, occlusion $occlusion', (options) => {
    const { seed, size, apron, occlusion } = options;
    const specks = size[0] * size[1] * size[2] > 5000 ? 0.02 : [0.9, 0.1][seed % 2];
    const volume = randomVolume(seed, size, [OPAQUE, MIXED, MANY][seed % 3], specks);
    const faces = facesOfQuads(findQuads(volume, { apron, occlusion }));
    const wanted = bruteFaces(volume, { margin: Number(apron), occlusion });
    expect(listed(faces, 'code', 'shade')).toBe(listed(wanted, 'code', 'shade'));
  });

  it('merges a box into six quads, and gives none to one that its neighbours enclose', () => {
    expect(findQuads(filled([32, 32, 32]), { occlusion: true }).length).toBe(6 * 8);
    expect(findQuads(filled([34, 34, 34]), { apron: true }).length).toBe(0);
  });

  it('has room for every face of every cell', () => {
    const checkered = filled([32, 32, 32], MIXED, (_, at) => 4 + ((at + (at >> 5) + (at >> 10)) & 1));
    expect(findQuads(checkered).length / 8).toBe(6 * 32 ** 3);
  });

  it('merges shaded faces only along a direction in which their shade is constant', () => {
    const quads = findQuads(randomVolume(5, [32, 32, 32], MIXED, 0.01), { occlusion: true });
    let stretched = 0;
    for (let at = 0; at < quads.length; at += 8) {
      const [a, b, c, d] = [0, 2, 4, 6].map((shift) => (quads[at + 7] >> shift) & 3);
      if (quads[at + 4] > 1) expect([a, c]).toEqual([b, d]);
      if (quads[at + 5] > 1) expect([a, b]).toEqual([c, d]);
      if (quads[at + 7] > 0 && quads[at + 4] * quads[at + 5] > 1) stretched++;
    }
    expect(stretched).toBeGreaterThan(10);
  });
});

describe('meshBlocks', () => {
  it.each([1, 2, 3])('covers the faces once, facing out, in their colours and materials: seed %i', (seed) => {
    const origin = [-7, 3, 1e9];
    const volume = { ...randomVolume(seed, [36, 7, 6], MIXED, 0.1), origin };
    const mesh = meshBlocks(volume, { voxelSize: 0.25 });
    const faces = facesOfMesh(mesh, 0.25).map((face) => ({
      ...face,
      cell: face.cell.map((value, axis) => value - origin[axis]),
    }));
    const wanted = bruteFaces(volume);
    expect(listed(faces)).toBe(listed(wanted));
    const blockOf = new Map(wanted.map(({ cell, code }) => [cell.join(), MIXED[code - 1]]));
    for (const { cell, face, material, value } of faces) {
      const { color = '#ffffff', texture, opacity, transparent } = blockOf.get(cell.join());
      const pick = (given) => (given?.top ? ({ 2: given.top, 5: given.north }[face] ?? given.side) : given);
      const errors = [
        ...hexColor(pick(color)).map((channel, part) => channel - value('COLOR_0')[part] / 65535),
        ...STEPS[face].map((step, axis) => step - value('NORMAL')[axis]),
      ];
      expect(Math.max(...errors.map(Math.abs))).toBeLessThan(1e-4);
      expect(material.textures?.[0].bytes).toBe(pick(texture)?.bytes);
      expect(material.alphaMode).toBe(opacity ? 'BLEND' : transparent && 'MASK');
    }
    expect(new Set(mesh.groups.map(({ material }) => material)).size).toBe(mesh.groups.length);
    expect(mesh.groups.at(-1).material.alphaMode).toBe('BLEND');
  });

  it('repeats a texture across merged quads, upright, and in step with the world', () => {
    const mesh = meshBlocks({ ...filled([9, 6, 5], OPAQUE, () => 2), origin: [-3, 2, 4e9 + 1] });
    expect(mesh.indices.length).toBe(36);
    for (const { cell, face, value } of facesOfMesh(mesh)) {
      const [x, y, z] = cell.map((index) => (index + 0.5) / 4);
      const wanted = [
        [-z, -y],
        [z, -y],
        [x, z],
        [-x, z],
        [x, -y],
        [-x, -y],
      ][face];
      const offsets = value('TEXCOORD_0').map((uv, part) => uv - wanted[part]);
      for (const offset of offsets) expect(offset).toBeCloseTo(Math.round(offset), 3);
    }
  });

  it('darkens the floor beside a wall only when asked', () => {
    const step = filled([3, 2, 1], OPAQUE, (_, at) => Number(at < 4));
    const floor = (occlusion) =>
      facesOfMesh(meshBlocks(step, { occlusion }))
        .filter(({ cell, face }) => face === 2 && cell[1] === 0)
        .sort((a, b) => a.cell[0] - b.cell[0])
        .map(({ value }) => Math.round(value('COLOR_0')[1]));
    const [open] = floor(false);
    expect(floor(false)).toEqual([open, open]);
    // Two of its corners have one block beside them.
    expect(floor(true)[0] / open).toBeCloseTo((1 + 0.82) / 2, 3);
    expect(floor(true)[1]).toBe(open);
  });

  it('takes 32-bit indices when it needs them, and gives an empty mesh for air', () => {
    const mesh = meshBlocks(filled([31, 21, 21], OPAQUE, (_, at) => at & 1));
    expect(mesh.indices.reduce((a, b) => Math.max(a, b))).toBe(mesh.positions.length / 3 - 1);
    expect(mesh.positions.length / 3).toBeGreaterThan(65535);
    expect(meshBlocks(filled([4, 4, 4], OPAQUE, () => 0)).indices.length).toBe(0);
  });

  it.each([
    [{ cells: new Uint8Array(7) }, /cells.length is 7; give 8/],
    [{ cells: new Uint8Array(8).fill(9) }, /A cell is 9.*3 block types/],
    [{ size: [2, 2] }, /size is \[2, 2\]/],
    [{ origin: [0.5, 0, 0] }, /origin is/],
    [{ blocks: [{ name: 'air' }] }, /blocks\[0\].name/],
    [{ blocks: [{ name: 'a' }, { name: 'a' }] }, /blocks\[1\].name/],
    [{ blocks: [{ name: 'a', colour: '#ffffff' }] }, /Did you mean "color"/],
    [{ blocks: [{ name: 'a', color: { top: 'red' } }] }, /#rrggbb/],
    [{ blocks: undefined }, /blocks is undefined/],
  ])('refuses a bad volume: %#', (change, message) => {
    expect(() => meshBlocks({ ...filled([2, 2, 2]), ...change })).toThrow(message);
  });
});
