import { decode } from 'fast-png';
import { describe, expect, it } from 'vitest';
import { hashInteger, Random } from '../../src/math/index.js';
import { BlockWorld, blockPattern } from '../../src/voxel/index.js';
import { bruteFaces, codeAt, facesOfMesh, listed, STEPS } from './faces.js';

const BARE = { height: 0, caves: false, ores: [], trees: [], plants: [] };
const HUT = {
  origin: [0, 0, 0],
  size: [3, 2, 2],
  cells: Uint8Array.of(1, 1, 1, 2, 0, 0, 1, 1, 1, 0, 0, 0),
  blocks: [{ name: 'planks' }, { name: 'flag', color: '#ff0000' }],
};
const RICH = {
  seaLevel: -6,
  trees: [{ density: 0.5 }, { shape: 'cone', leaves: 'needles', density: 0.5 }],
  plants: [
    { block: 'tuft', density: 0.2 },
    { block: 'lamp', density: 0.05 },
  ],
  caves: { mouths: 0.4, wavelength: 40 },
  stamps: [{ volume: HUT, spacing: 14 }],
};

/** The height field of a function of x and z. */
function field(heightAt) {
  const at = (axis, index) => (axis.start + index) * axis.step;
  return {
    sample: ({ x, z }) =>
      x.step
        ? Array.from({ length: x.count * z.count }, (_, n) =>
            heightAt(at(x, n % x.count), at(z, Math.floor(n / x.count))),
          )
        : x.map((value, n) => heightAt(value, z[n])),
  };
}

function cellsOf(volume, name) {
  const code = volume.blocks.findIndex((block) => block.name === name) + 1;
  const { origin, size } = volume;
  const found = [];
  for (let at = volume.cells.indexOf(code); at >= 0; at = volume.cells.indexOf(code, at + 1))
    found.push(
      [at % size[0], Math.floor(at / size[0]) % size[1], Math.floor(at / size[0] / size[1])].map(
        (value, axis) => value + origin[axis],
      ),
    );
  return found;
}

const same = (a, b) => Buffer.from(a.cells).equals(b.cells);
const facesOf = ({ meshes }) => meshes.flatMap(({ mesh }) => facesOfMesh(mesh));

describe('generation', () => {
  it.each([
    [1, 0],
    [2, -1e7],
    [3, 4e9],
    [4, -5000],
  ])('is the same at any chunk size and in any order: seed %i at %d', (seed, x) => {
    const worlds = [32, 7, 50].map((chunkSize) => new BlockWorld({ ...RICH, seed, chunkSize }));
    const top = worlds[0].raycast({ origin: [x, 200, 0], direction: [0, -1, 0] }).cell[1];
    const [origin, size] = [
      [x - 30, top - 45, -35],
      [64, 70, 64],
    ];
    const random = new Random(seed);
    const probes = Array.from({ length: 300 }, () => size.map((side) => random.integer(0, side - 1)));
    const single = probes.map((cell) => worlds[1].get(cell.map((value, axis) => value + origin[axis])));
    const [first, ...others] = worlds.map((world) => world.read(origin, size));
    expect(others.map((other) => same(first, other))).toEqual([true, true]);
    expect(single).toEqual(probes.map((cell) => first.blocks[codeAt(first, cell) - 1]?.name ?? 'air'));
    expect(new Set(first.cells).size).toBeGreaterThan(6);
  });

  it('lays grass, two of dirt and stone on the height, and the sea over it', () => {
    const options = { ...BARE, height: field((x) => x / 4), voxelSize: 0.5, baseHeight: 10 };
    const column = (world, x, top) => [0, 1, 2, 3, 4, 900].map((below) => world.get([x, top - below, 3]));
    expect(column(new BlockWorld(options), 8, 12)).toEqual(['air', 'grass', 'dirt', 'dirt', 'stone', 'stone']);
    const flooded = new BlockWorld({ ...options, seaLevel: 7 });
    expect(column(flooded, 8, 14)).toEqual(['air', 'water', 'water', 'sand', 'sand', 'stone']);
    const low = new BlockWorld({ ...options, worldHeight: 11 });
    expect([low.get([80, 11, 0]), low.get([80, 10, 0]), low.get([80, 0, 0]), low.get([80, -1, 0])]).toEqual([
      'air',
      'grass',
      'stone',
      'air',
    ]);
  });

  it.each([1, 2, 3])('has caves and ores, no water beside air, and no plant or trunk on air: seed %i', (seed) => {
    const height = field((x, z) => 9 * Math.sin(x / 9) + 7 * Math.sin(z / 5));
    const world = new BlockWorld({ ...RICH, stamps: [], seed, height, ores: [{ block: 'gold', share: 0.05 }] });
    const volume = world.read([0, -50, 0], [64, 85, 64]);
    const beside = (name, steps) =>
      cellsOf(volume, name).flatMap((cell) =>
        steps.map((step) => world.get(cell.map((value, axis) => value + step[axis]))),
      );
    expect(new Set(beside('water', STEPS.toSpliced(2, 1))).has('air')).toBe(false);
    for (const name of ['tuft', 'log']) {
      const under = beside(name, [STEPS[3]]);
      expect([under.length > 20, under.includes('air'), under.includes('water')]).toEqual([true, false, false]);
    }
    expect(cellsOf(volume, 'air').filter(([, y]) => y < -17).length).toBeGreaterThan(500);
    const share = cellsOf(volume, 'gold').length / cellsOf(volume, 'stone').length;
    expect(Math.abs(share - 0.05)).toBeLessThan(0.02);
  });

  it('keeps crowns whole across chunk borders, in either load order', () => {
    const trees = [
      {
        radius: [4, 4],
        height: [10, 10],
        at: [
          [15, 8],
          [-1, 8],
        ],
      },
    ];
    const chunks = [-1, 0, 1].map((x) => [x, 0, 0]);
    const [forward, backward] = [chunks, chunks.toReversed()].map((order) => {
      const world = new BlockWorld({ ...BARE, trees, chunkSize: 16 });
      const faces = order.flatMap((chunk) => facesOf(world.meshChunk(chunk)));
      return { faces: listed(faces), volume: world.read([-16, 0, 0], [48, 16, 16]) };
    });
    expect([forward.faces === backward.faces, same(forward.volume, backward.volume)]).toEqual([true, true]);
    // Each tree alone, in chunks of another size, has the same leaves.
    const alone = trees[0].at.flatMap((at) => {
      const world = new BlockWorld({ ...BARE, trees: [{ ...trees[0], at: [at] }], chunkSize: 128 });
      const leaves = cellsOf(world.read([at[0] - 8, 0, 0], [17, 16, 16]), 'leaves');
      const offsets = leaves.map(([x]) => x - at[0]);
      expect([Math.min(...offsets) <= -2, Math.max(...offsets) >= 2, leaves.length > 80]).toEqual([true, true, true]);
      return leaves;
    });
    expect(cellsOf(forward.volume, 'leaves').sort()).toEqual(alone.sort());
  });

  it('stands a turned stamp on a foundation that reaches the slope', () => {
    const stamps = [{ volume: HUT, at: [10, 0], yaw: 90, foundation: 'masonry' }];
    const volume = new BlockWorld({ ...BARE, height: field((_, z) => z), stamps }).read([5, -5, -5], [10, 12, 10]);
    expect(cellsOf(volume, 'flag')).toEqual([[9, 2, 1]]);
    expect(cellsOf(volume, 'planks').map(([, y]) => y)).toEqual(Array(6).fill(1));
    expect(cellsOf(volume, 'masonry').length).toBe(2 * (2 + 1));
  });

  it('makes patterns that a PNG reader accepts', () => {
    const { width, height, data } = decode(blockPattern('flecks', { color: '#0000ff', accent: '#ff0000' }).bytes, {
      checkCrc: true,
    });
    expect([width, height, data.some((value, at) => at % 3 === 0 && value > 150), data[1]]).toEqual([64, 64, true, 0]);
  });
});

describe('chunks', () => {
  it.each([
    [1, 12, 20],
    [2, 36, 9],
  ])('show the faces that brute force finds, and no others: seed %i', (seed, chunkSize, chunkHeight) => {
    const world = new BlockWorld({ ...RICH, seed, chunkSize, chunkHeight, height: field((x) => -x / 3 - 9) });
    world.fill({ min: [-3, -90, 1], max: [-1, -88, 3] }, 'glass');
    const contents = world.chunksAt(-1, 0).map((chunk) => world.meshChunk(chunk));
    const volume = world.read([-chunkSize - 1, -96, -1], [chunkSize + 2, 130, chunkSize + 2]);
    const wanted = bruteFaces(volume, { margin: 1 }).map(({ cell, face }) => ({
      face,
      cell: cell.map((value, axis) => value + volume.origin[axis] + 1),
    }));
    expect(listed(contents.flatMap(facesOf))).toBe(listed(wanted));
    const ids = contents.flatMap(({ instances }) =>
      instances.flatMap(({ ids, count }) =>
        Array.from({ length: count }, (_, row) => [0, 2, 1].map((part) => ids.parts[3 * row + part])),
      ),
    );
    const tufts = cellsOf(volume, 'tuft').filter(([x, , z]) => x >= -chunkSize && x < 0 && z >= 0 && z < chunkSize);
    expect(ids.sort()).toEqual(tufts.sort());
  });
});

describe('editing', () => {
  it('shows the face that a dug block leaves in a chunk that was not loaded', () => {
    const world = new BlockWorld({ ...BARE, chunkSize: 16 });
    world.meshChunk([0, -1, 0]);
    expect(world.set([15, -5, 8], 'air')).toEqual([
      [0, -1, 0],
      [1, -1, 0],
    ]);
    const fresh = new BlockWorld({ ...BARE, chunkSize: 16, edits: world.edits() });
    expect(world.meshChunk([1, -1, 0])).toEqual(fresh.meshChunk([1, -1, 0]));
    expect(listed(facesOf(world.meshChunk([1, -1, 0])).filter(({ face }) => face !== 2))).toBe('16,-5,8 1');
    expect([world.set([15, -5, 8], 'air'), world.set([5, -5, 8], 'air')]).toEqual([[], [[0, -1, 0]]]);
  });

  it.each([true, false])('names every chunk that an edit changes, with occlusion %s', (occlusion) => {
    const world = new BlockWorld({ ...RICH, height: 0, chunkSize: 4, occlusion });
    const chunks = Array.from({ length: 64 }, (_, at) => [at & 3, (at >> 2) & 3, at >> 4].map((index) => index - 2));
    const digest = (chunk) => {
      const { meshes, instances } = world.meshChunk(chunk);
      const arrays = [
        ...meshes.flatMap(({ mesh }) => [mesh.positions, mesh.attributes.COLOR_0.values]),
        ...instances.map(({ ids }) => ids.parts),
      ];
      return arrays.reduce((hash, values) => values.reduce((sum, value) => hashInteger(sum, value), hash), 0);
    };
    const shown = new Map(chunks.map((chunk) => [chunk.join(), digest(chunk)]));
    const random = new Random(1);
    for (let edit = 0; edit < 12; edit++) {
      const min = [0, 0, 0].map(() => random.integer(-4, 1));
      const box = { min, max: min.map((low) => low + random.integer(1, 3)) };
      for (const chunk of world.fill(box, ['air', 'glass', 'stone'][edit % 3])) shown.set(chunk.join(), digest(chunk));
      expect(chunks.map(digest)).toEqual(chunks.map((chunk) => shown.get(chunk.join())));
    }
  });

  it('keeps edits by name, through a reordered list and a missing type', () => {
    const blocks = [{ name: 'ruby' }, { name: 'jade' }];
    const world = new BlockWorld({ ...BARE, blocks });
    world.set([0, -1, 0], 'ruby');
    const edits = world.edits();
    world.set([0, -1, 0], 'jade');
    const without = new BlockWorld({ ...BARE, edits });
    without.set([1, -1, 0], 'air');
    expect([without.get([0, -1, 0]), without.unknownBlocks()]).toEqual(['grass', ['ruby']]);
    expect(new BlockWorld({ ...BARE, blocks: blocks.toReversed(), edits: without.edits() }).get([0, -1, 0])).toBe(
      'ruby',
    );
  });

  it('casts rays to the first solid block that small steps reach', () => {
    const world = new BlockWorld({
      ...RICH,
      height: field((x) => x / 2),
      voxelSize: 0.5,
      seaLevel: -2,
      chunkSize: 8,
      bounds: [-12, -12, 12, 12],
    });
    const random = new Random(3);
    let hits = 0;
    for (let ray = 0; ray < 60; ray++) {
      const origin = [random.between(-16, 16), random.between(14, 18), random.between(-16, 16)];
      const direction = origin.map((value) => random.between(-12, 12) - value);
      const cellAt = (metres) =>
        origin.map((value, axis) => Math.floor((value + (direction[axis] * metres) / Math.hypot(...direction)) / 0.5));
      const hit = world.raycast({ origin, direction, maxDistance: 30 });
      let clear = true;
      for (let metres = 0; metres < (hit?.distance ?? 30) - 1e-6; metres += 0.05)
        clear &&= !world.isSolid(cellAt(metres));
      expect(clear).toBe(true);
      if (!hit) continue;
      hits++;
      expect([cellAt(hit.distance + 1e-7), cellAt(hit.distance - 1e-7), world.isSolid(hit.cell)]).toEqual([
        hit.cell,
        hit.before,
        true,
      ]);
    }
    expect(hits).toBeGreaterThan(30);
    expect(world.raycast({ origin: [-10, 50, 0], direction: [0, -1, 0] }, { hits: 'any' })).toMatchObject({
      block: 'water',
      distance: 52,
    });
  });

  it.each([
    [() => new BlockWorld({ layers: [{ block: 'gras' }] }), /layers\[0\].block is "gras".*Did you mean "grass"/],
    [() => new BlockWorld({ chunkSize: 2.5 }), /chunkSize is 2.5/],
    [() => new BlockWorld({ stamps: [{ volume: HUT }] }), /either at or spacing/],
    [() => new BlockWorld({ height: field(() => Number.NaN) }).get([0, 0, 0]), /The height at .* is NaN/],
    [() => new BlockWorld().set([0.5, 0, 0], 'air'), /whole numbers/],
    [() => new BlockWorld({ worldHeight: 8 }).set([0, 8, 0], 'air'), /within the world/],
    [() => new BlockWorld().fill({ min: [0, 0, 0], max: [1e5, 1e5, 1e5] }, 'air'), /past the limit/],
  ])('refuses bad input: %#', (call, message) => {
    expect(call).toThrow(message);
  });
});
