import { describe, expect, test } from 'vitest';
import { boxField, combineFields, groundField, SmoothVolume, sphereField, warpField } from 'worldloom/isosurface';
import { contentHash, hashInteger, unitFloat } from 'worldloom/math';
import { dot } from '../support/arithmetic.js';
import { CLOSED, crossings, fieldOf, normalOf, randomPoint, seeds, survey, trianglesOf, vertexOf } from './support.js';

const NAMES = ['x', 'y', 'z'];
const meshesOf = (volume, level = 0) => volume.chunks({ level }).map((chunk) => volume.mesh(chunk));
const nameOf = ({ level, x, y, z }) => `${level} ${x} ${y} ${z}`;

/** Leaves of an octree below the eight chunks round the origin, split further until no face has two levels between. */
function layout(top, splits) {
  const leaves = new Map();
  const add = (level, indexOf) => {
    for (let corner = 0; corner < 8; corner++) {
      const [x, y, z] = [0, 1, 2].map((axis) => indexOf(axis) + ((corner >> axis) & 1));
      const chunk = { level, x, y, z };
      if (level > 0 && splits(chunk)) split(chunk);
      else leaves.set(nameOf(chunk), chunk);
    }
  };
  const split = (chunk) => {
    leaves.delete(nameOf(chunk));
    add(chunk.level - 1, (axis) => 2 * chunk[NAMES[axis]]);
  };
  const beside = (chunk, side, up) => {
    const [x, y, z] = NAMES.map((name, axis) => (chunk[name] + (axis === side >> 1 ? 2 * (side & 1) - 1 : 0)) >> up);
    return leaves.get(nameOf({ level: chunk.level + up, x, y, z }));
  };
  add(top, () => -1);
  for (const chunk of leaves.values()) {
    for (let side = 0; side < 6; side++)
      for (let up = top; up > 1; up--) if (beside(chunk, side, up)) split(beside(chunk, side, up));
  }
  return [...leaves.values()].map((chunk) => ({
    chunk,
    sides: [0, 1, 2, 3, 4, 5].filter((side) => beside(chunk, side, 1)),
  }));
}

function meshLayout(volume, leaves) {
  return {
    meshes: leaves.map(({ chunk }) => volume.mesh(chunk)),
    seams: leaves.flatMap(({ chunk, sides }) => sides.map((side) => volume.seam(chunk, side))).filter(Boolean),
  };
}

describe('levels of detail', () => {
  test.each([
    ['a half', ({ x }) => x === 0],
    ['an eighth', ({ x, y, z }) => x + y + z === 0],
  ])('leave no gap in a sphere of radius 40 with %s of it finer', (_, splits) => {
    const volume = new SmoothVolume({ field: sphereField({ radius: 40 }) });
    const { meshes, seams } = meshLayout(volume, layout(1, splits));
    expect(survey(meshes).open).toBeGreaterThan(100);
    const measured = survey([...meshes, ...seams]);
    expect(measured).toMatchObject({ ...CLOSED, euler: 2 });
    expect(Math.abs(measured.volume / ((4 / 3) * Math.PI * 40 ** 3) - 1)).toBeLessThan(0.01);
    for (const seam of seams)
      for (const vertex of seam.indices)
        expect(dot(normalOf(seam, vertex), vertexOf(seam, vertex)) / 40).toBeCloseTo(1, 2);
  });

  test.each(seeds(18))('leave none in random values under a random layout, seed %i', (seed, random) => {
    const cellSize = [1, 0.3, 2.5][seed % 3];
    const draw = (...at) =>
      unitFloat(at.reduce((hash, value) => hashInteger(hash, Math.round(value / cellSize)), seed));
    // Every other field has a third of its samples exactly on the level.
    const field = fieldOf((...at) => (seed % 2 ? Math.floor(3 * draw(...at)) - 1 : draw(...at) - 0.5));
    const reach = 7 * cellSize;
    const walls = { min: [-reach, -reach, -reach], max: [reach, reach, reach] };
    const volume = new SmoothVolume({ field, cellSize, chunkSize: 2, walls });
    const { meshes, seams } = meshLayout(
      volume,
      layout(2, () => random.between(0, 1) < 0.4),
    );
    expect(seams.length).toBeGreaterThan(0);
    expect(survey([...meshes, ...seams])).toMatchObject({ open: 0, collapsed: 0 });
  });

  test('meet exactly a thousand kilometres out, on cells of 0.3 m', () => {
    const side = 8 * 0.3;
    const first = 2 * Math.round(1e6 / side / 2);
    const center = [first * side + 0.1, first * side - 0.2, -first * side];
    const volume = new SmoothVolume({ field: sphereField({ center, radius: 3.1 }), cellSize: 0.3, chunkSize: 8 });
    const leaves = layout(1, ({ y }) => y === 0).map(({ chunk: { level, x, y, z }, sides }) => {
      const shift = first >> level;
      return { chunk: { level, x: x + shift, y: y + shift, z: z - shift }, sides };
    });
    const { meshes, seams } = meshLayout(volume, leaves);
    expect(survey([...meshes, ...seams])).toMatchObject({ ...CLOSED, euler: 2 });
  });
});

function lump(seed) {
  const fields = [boxField({ size: [20, 8, 12], rotate: [10, 30, 20] }), sphereField({ radius: 6, center: [3, 5, 0] })];
  const field = combineFields({ operation: 'union', fields, blend: 3 });
  return warpField({ field, amplitude: 2, wavelength: 12, seed });
}

function randomEdit(random) {
  const type = random.between(0, 1) < 0.5 ? 'dig' : 'fill';
  const [center, blend] = [randomPoint(random, 14), Math.max(random.between(-2, 3), 0)];
  if (random.between(0, 1) < 0.5) return { type, center, radius: random.between(1, 6), blend };
  return { type, min: center, max: center.map((value) => value + random.between(1, 8)), blend };
}

test.each(seeds(3))('skipping empty space loses no triangle, seed %i', (seed, random) => {
  const edits = Array.from({ length: 6 }, () => randomEdit(random));
  const field = lump(seed);
  const skipping = new SmoothVolume({ field, chunkSize: 4 }).edited(edits);
  const blind = new SmoothVolume({ field: { sample: field.sample }, chunkSize: 56 }).edited(edits);
  const all = blind.chunks({ within: { min: [-1, -1, -1], max: [1, 1, 1] } }).map((chunk) => blind.mesh(chunk));
  const names = (meshes) => trianglesOf(meshes).map(String).sort();
  expect(names(meshesOf(skipping))).toEqual(names(all));
  expect(survey(all)).toMatchObject(CLOSED);
  const { min, max } = skipping.extent;
  expect(skipping.chunks().length).toBeLessThan(
    0.8 * max.reduce((count, high, axis) => (count * (high - min[axis])) / 4, 1),
  );
});

test('a chunk far above or below a height field of unknown range is not sampled in three dimensions', () => {
  const ground = groundField(fieldOf((x, _, z) => 40 + 5 * Math.sin(x / 9) * Math.cos(z / 7)));
  let sampled = 0;
  const field = { ...ground, sample: (samples) => ++sampled && ground.sample(samples) };
  const volume = new SmoothVolume({ field });
  expect([-1, 0, 1, 2, 3].map((y) => Boolean(volume.mesh({ x: 0, y, z: 0 })))).toEqual([
    false,
    false,
    true,
    false,
    false,
  ]);
  expect(sampled).toBe(1);
});

describe('edits', () => {
  test('take away and add the volumes of their shapes, in order', () => {
    const block = new SmoothVolume({ field: boxField({ size: 20.5 }), cellSize: 0.5 });
    const ball = { center: [0, 0, 0], radius: 6 };
    const gain = (...edits) => survey(meshesOf(block.edited(edits))).volume - whole;
    const whole = survey(meshesOf(block)).volume;
    expect(gain({ type: 'dig', ...ball }) / (-288 * Math.PI)).toBeCloseTo(1, 1);
    expect(gain({ type: 'dig', ...ball }, { type: 'fill', ...ball, radius: 7.5 })).toBeCloseTo(0, 6);
    expect(gain({ type: 'fill', min: [90.2, 0.2, 0.2], max: [100.2, 8.2, 6.2] }) / 480).toBeCloseTo(1, 1);
  });

  test.each(seeds(4))('change no mesh or seam but those of the chunks that they name, seed %i', (seed, random) => {
    const before = new SmoothVolume({ field: lump(seed), chunkSize: 8 });
    const edit = { ...randomEdit(random), ...(seed < 2 && { type: 'fill' }) };
    const after = before.edited([edit]);
    const level = seed % 2;
    const reached = new Set(after.chunksReachedBy(edit, level).map(nameOf));
    const hashOf = (volume, chunk) => contentHash(volume.mesh(chunk), volume.seam(chunk, 0), volume.seam(chunk, 3));
    const chunks = [...before.chunks({ level }), ...after.chunks({ level })];
    const changed = chunks.filter((chunk) => hashOf(before, chunk) !== hashOf(after, chunk));
    expect(changed.filter((chunk) => !reached.has(nameOf(chunk)))).toEqual([]);
    if (seed < 2) expect(changed.length).toBeGreaterThan(0);
  });

  test('that are small reach one chunk', () => {
    const volume = new SmoothVolume({ field: lump(0) });
    expect(volume.chunksReachedBy({ type: 'dig', center: [16, -16, 48], radius: 3 })).toEqual([
      { level: 0, x: 0, y: -1, z: 1 },
    ]);
  });
});

test.each(seeds(2))('a ray meets the nearest of all the triangles, seed %i', (seed, random) => {
  const volume = new SmoothVolume({ field: lump(seed), cellSize: 1.3 }).edited([randomEdit(random)]);
  const triangles = trianglesOf(meshesOf(volume));
  let hits = 0;
  for (let ray = 0; ray < 60; ray++) {
    // Some run along the lattice's own lines, through vertices.
    const origin = ray < 9 ? [1.3 * (ray - 4), 30, 0] : randomPoint(random, 25);
    const way = ray < 9 ? [0, -1, 0] : randomPoint(random, 9).map((value, axis) => value - origin[axis]);
    const direction = way.map((value) => value / Math.hypot(...way));
    const [nearest] = crossings(triangles, origin, direction).sort((a, b) => a.distance - b.distance);
    const hit = volume.raycast({ origin, direction: way });
    if (!nearest && ray >= 9) expect(hit).toBeUndefined();
    if (!nearest) continue;
    hits++;
    expect(hit.distance).toBeCloseTo(nearest.distance, 6);
    expect(dot(hit.normal, direction) > 0).toBe(nearest.leaves);
    expect(volume.raycast({ origin, direction, maxDistance: nearest.distance - 0.01 })).toBeUndefined();
  }
  expect(hits).toBeGreaterThan(30);
});

test.each([
  [() => new SmoothVolume({}), /field is undefined/],
  [() => new SmoothVolume({ field: lump(0), chunkSize: 7 }), /an even number/],
  [() => new SmoothVolume({ field: lump(0), walls: { min: [1, 0, 0], max: [0, 1, 1] } }), /walls/],
  [() => new SmoothVolume({ field: fieldOf((_, y) => y) }).chunks(), /a finite box/],
  [() => new SmoothVolume({ field: lump(0), cellSize: 1e-4 }).chunks(), /past the limit/],
  [() => new SmoothVolume({ field: lump(0) }).mesh({ x: 0.5, y: 0, z: 0 }), /whole numbers/],
  [() => new SmoothVolume({ field: fieldOf(() => Number.NaN) }).mesh({ x: 0, y: 0, z: 0 }), /is NaN/],
  [() => new SmoothVolume({ field: lump(0) }).edited([{ type: 'dig', center: [0, 0, 0] }]), /center and radius/],
  [() => new SmoothVolume({ field: lump(0) }).raycast({ origin: [0, 0, 0], direction: [0, 0, 0] }), /direction/],
])('refuses bad input %#', (call, message) => expect(call).toThrow(message));
