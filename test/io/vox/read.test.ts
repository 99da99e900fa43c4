import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Box3 } from 'three';
import { expect, test } from 'vitest';
import { chunksOf } from '../../../src/io/vox/chunks.js';
import { blocksToVox, readVox, voxToBlocks, writeVox } from '../../../src/io/vox/index.js';
import { contentHash } from '../../../src/math/content-hash.js';
import { Random } from '../../../src/math/random.js';
import { SHARED, testWith } from '../../support/needs.js';
import {
  cellsByThree,
  cellsOf,
  chunk,
  group,
  hexOfWord,
  listed,
  model,
  randomScene,
  readByThree,
  shape,
  transform,
  voxFile,
} from './support.js';

const blocksOf = (bytes) => voxToBlocks(readVox(bytes).scene);
const DOT = model([1, 1, 1], [[0, 0, 0, 1]]);

testWith('shared')('every real file reads to its expected figures, and survives both round trips', () => {
  const folder = join(SHARED, 'data/vox');
  const { files } = JSON.parse(readFileSync(join(folder, 'expected.json'), 'utf8'));
  expect(Object.keys(files).sort()).toEqual(
    readdirSync(folder)
      .filter((name) => name.endsWith('.vox'))
      .sort(),
  );
  for (const [name, expected] of Object.entries(files)) {
    const bytes = readFileSync(join(folder, name));
    const { scene, version, warnings } = readVox(bytes);
    const chunks = {};
    for (const { id } of chunksOf(bytes)) chunks[id] = (chunks[id] ?? 0) + 1;
    expect([version, chunks, warnings], name).toEqual([expected.version, expected.chunks, []]);
    expect(scene.models.map(({ size, voxels }) => ({ size, voxels: voxels.length / 4 }))).toEqual(expected.models);
    const theirs = readByThree(bytes);
    expect(scene.palette.map(({ color }) => color)).toEqual(theirs.chunks[0].palette.slice(1, 256).map(hexOfWord));

    const written = writeVox(scene);
    expect(contentHash(readVox(written).scene), name).toBe(contentHash(scene));
    expect(contentHash(readByThree(written).chunks.map(({ data }) => data))).toBe(
      contentHash(theirs.chunks.map(({ data }) => data)),
    );
    if (theirs.scene) {
      const [before, after] = [theirs, readByThree(written)].map((each) => new Box3().setFromObject(each.scene));
      expect(after.min.distanceTo(before.min) + after.max.distanceTo(before.max)).toBeLessThan(1e-9);
    }
    const volume = voxToBlocks(scene);
    const again = blocksOf(writeVox(blocksToVox(volume)));
    expect(contentHash({ ...again, origin: volume.origin }), name).toBe(contentHash(volume));
  }
  const { blocks } = blocksOf(readFileSync(join(folder, 'metal-material.vox')));
  expect(blocks).toMatchObject([{ metallic: 0.526316, roughness: 0.252632 }]);
});

test.each([1, 2, 3, 4, 5, 6, 7, 8])('nested turns and moves put each voxel where three.js does, seed %i', (seed) => {
  const bytes = randomScene(new Random(seed));
  const expected = listed(cellsByThree(bytes));
  expect(listed(cellsOf(blocksOf(bytes)))).toBe(expected);
  expect(listed(cellsByThree(writeVox(readVox(bytes).scene)))).toBe(expected);
});

test('up is Y, the front is +Z, nothing is mirrored, and a lone model stands on the origin', () => {
  const arms = [
    [0, 0, 0, 1],
    [2, 0, 0, 216],
    [0, 2, 0, 226],
    [0, 0, 2, 236],
  ];
  expect(Object.fromEntries(cellsOf(blocksOf(voxFile(model([3, 3, 3], arms)))))).toEqual({
    '-1,0,0': '#ffffff',
    '1,0,0': '#ee0000',
    '-1,0,-2': '#00ee00',
    '-1,2,0': '#0000ee',
  });
});

test('the default palette is the one that three.js lists', () => {
  const expected = readByThree(voxFile(DOT)).chunks[0].palette.slice(1).map(hexOfWord);
  expect(readVox(voxFile(DOT)).scene.palette.map(({ color }) => color)).toEqual(expected);
});

test('what is hidden, by itself, its group or its layer, is kept but does not show', () => {
  const at = (x) => ({ _t: `${x} 0 0` });
  const { scene } = readVox(
    voxFile(
      DOT,
      transform(0, 1),
      group(1, [10, 11, 12, 13, 14]),
      transform(10, 2, at(0), { _name: 'tür', _hidden: 0, layer: 0 }),
      transform(11, 2, at(1), { _hidden: 1 }),
      transform(12, 2, at(2), { layer: 1 }),
      transform(13, 3, at(3), { _name: 'wing', layer: 1 }),
      transform(14, 4, at(4)),
      group(3, [10]),
      group(4, [10], { _hidden: 1 }),
      shape(2, 0),
      chunk('LAYR', [0, { _name: 'walls' }, -1]),
      chunk('LAYR', [1, { _name: 'drafts', _hidden: 1 }, -1]),
    ),
  );
  expect(scene.placements.map(({ hidden }) => hidden)).toEqual([false, true, true, true, true]);
  expect(scene.placements[0]).toMatchObject({ name: 'tür', layer: 'walls' });
  expect([...cellsOf(voxToBlocks(scene)).keys()]).toEqual(['0,0,-1']);
  expect(readVox(writeVox(scene)).scene).toEqual(scene);
});

test('materials of the old, middle and new forms are read, and written back', () => {
  const float = (value) => new Uint8Array(Float32Array.of(value).buffer);
  const materials = [
    [chunk('MATT', [1, 1, float(0.5), 0b11, float(0), float(0.25)]), { metallic: 0.5, roughness: 0.25 }],
    [chunk('MATL', [2, { _type: '_glass', _weight: '0,75', _rough: 0.2 }]), { opacity: 0.25, roughness: 0.2 }],
    [chunk('MATL', [3, { _type: '_glass', _weight: 1, _trans: 0.4 }]), { opacity: 0.6, roughness: 0.1 }],
    [chunk('MATL', [4, { _type: '_glass', _alpha: 1 }]), { opacity: 0.1, roughness: 0.1 }],
    [chunk('MATL', [5, { _type: '_emit', _emit: 0.2, _flux: 2 }]), { glow: 0.6 }],
    [chunk('MATL', [6, { _type: '_blend', _metal: 0.3, _alpha: 0.5, _rough: 1 }]), { metallic: 0.3, opacity: 0.5 }],
    [chunk('MATL', [7, { _metal: 1, _emit: 1, _rough: 0.1 }]), {}],
    [chunk('MATL', [8, { _type: '_metal', _metal: 'nan', _rough: -3 }]), { roughness: 0 }],
  ];
  const { scene } = readVox(voxFile(DOT, ...materials.map(([bytes]) => bytes), chunk('MATL', [256, {}])));
  expect(scene.palette.slice(0, 8).map(({ color, ...finish }) => finish)).toEqual(materials.map(([, want]) => want));
  expect(readVox(writeVox(scene)).scene.palette).toEqual(scene.palette);
});

test('an animation, old or new, shows its first frame, with a warning', () => {
  const frames = [DOT, model([1, 1, 1], [[0, 0, 0, 216]])];
  const keyed = [
    chunk('nTRN', [0, {}, 1, -1, -1, 2, { _f: 5, _t: '9 9 9' }, { _f: 0 }]),
    chunk('nSHP', [1, {}, 2, 1, { _f: 3 }, 0, { _f: 0 }]),
  ];
  for (const bytes of [voxFile(chunk('PACK', [2]), ...frames), voxFile(...frames, ...keyed)]) {
    const { scene, warnings } = readVox(bytes);
    expect([...cellsOf(voxToBlocks(scene))]).toEqual([['0,0,-1', '#ffffff']]);
    expect(warnings).toMatchObject([{ code: 'MODEL_PART_DROPPED' }]);
    expect(scene.models).toHaveLength(2);
  }
});

test("unknown chunks, padding, a length left unfilled and either form of a file's bytes change nothing", () => {
  const plain = voxFile(DOT, chunk('RGBA', [new Uint8Array(1024).fill(7)]));
  const unfilled = Buffer.from(plain).fill(0, 16, 20);
  const unknown = voxFile(chunk('NEW!', [1, 2], DOT), DOT[0], chunk('rOBJ', [{}]), DOT[1], plain.subarray(-1036));
  const { scene } = readVox(plain);
  for (const bytes of [unfilled, unknown, Buffer.concat([plain, Buffer.alloc(30)]), new Uint8Array(plain).buffer])
    expect(readVox(bytes).scene).toEqual(scene);
  plain.fill(0);
  expect(cellsOf(voxToBlocks(scene)).get('0,0,-1')).toBe('#070707');
});

test('a volume longer than a model is split, and three.js puts the pieces together again', () => {
  const random = new Random(5);
  for (const size of [
    [600, 4, 6],
    [2, 300, 4],
    [260, 2, 258],
  ]) {
    const blocks = [
      { name: 'a', color: '#102030' },
      { name: 'b', color: { side: '#000000', top: '#405060' } },
      { name: 'tuft', model: 'grass' },
    ];
    const cells = Uint8Array.from({ length: size[0] * size[1] * size[2] }, () =>
      random.next() < 0.02 ? 1 + Math.floor(3 * random.next()) : 0,
    );
    const scene = blocksToVox({ origin: [1e9, -7, 5], size, cells, blocks });
    expect(scene.models.length).toBeGreaterThan(1);
    expect(Math.max(...scene.models.flatMap((each) => each.size))).toBe(256);
    const cubes = { size, cells: cells.map((code) => code % 3), blocks: [blocks[0], { color: '#405060' }] };
    const expected = cellsOf({ ...cubes, origin: [-size[0] / 2, 0, -size[2] / 2] });
    expect(listed(cellsByThree(writeVox(scene)))).toBe(listed(expected));
  }
});

test('odd sizes and an empty volume come back too', () => {
  const volume = {
    origin: [-128, 0, -129],
    size: [257, 3, 259],
    cells: new Uint8Array(257 * 3 * 259).fill(1),
    blocks: [{ name: '#102030', color: '#102030' }],
  };
  expect(contentHash(blocksOf(writeVox(blocksToVox(volume))))).toBe(contentHash(volume));
  expect(blocksOf(writeVox(blocksToVox({ ...volume, cells: volume.cells.map(() => 0) }))).size).toEqual([0, 0, 0]);
});
