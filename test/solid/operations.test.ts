import { describe, expect, test } from 'vitest';
import { contentHash, Random } from 'worldloom/math';
import { gridMesh } from 'worldloom/mesh';
import { box, capsule, cone, cylinder, extrude, revolve, Solid, sphere, stairs, torus } from 'worldloom/solid';
import { cross, dot } from '../support/arithmetic.js';
import {
  attributeOf,
  expectClosed,
  facing,
  measure,
  measureSolid,
  minus,
  trianglesOf,
  worstNormal,
} from './measure.js';

const ring = torus({ radius: 1, tubeRadius: 0.4, segments: 20, tubeSegments: 10 });
const ringVolume = measureSolid(ring).volume;
const verticesOf = (solid) => trianglesOf(solid.toMesh()).flat();

describe('a ring stays closed, keeps its hole and is itself unchanged after', () => {
  test.each([
    ['transform', () => ring.transform({ scale: [2, 3, 0.5], rotate: [10, 20, 30], translate: [1, 2, 3] }), 3],
    ['a mirroring scale', () => ring.scale([1, -2, 1]), 2],
    ['a move far away', () => ring.translate([4e7, 0, -4e7]), 1],
    ['mirror', () => ring.mirror({ axis: 'z', at: 4 }), 1],
    ['mirror with keep', () => ring.mirror({ at: 4, keep: true }), 2, { shells: 2 }],
    ['array', () => ring.array({ count: 4 }), 4, { shells: 4 }],
    ['join', () => ring.join(ring.translate([0, 2, 0])), 2, { shells: 2 }],
    ['subdivide', () => ring.subdivide({ levels: 1 }), 1],
    ['subdivide to a length', () => ring.subdivide({ edgeLength: 0.21 }), 1],
    ['displace', () => ring.displace({ amplitude: 0.05 }), 1, { within: 0.03 }],
    ['displace along normals', () => ring.displace({ amplitude: 0.05, direction: 'normal' }), 1, { within: 0.03 }],
    ['smooth', () => ring.subdivide().smooth({ iterations: 10 }), 1, { within: 0.03 }],
    ['simplify', () => ring.subdivide().simplify({ tolerance: 0.02 }), 1, { within: 0.03 }],
    ['weld', () => ring.weld(), 1],
    ['shading', () => ring.normals({ creaseAngle: 0 }).boxUvs().tangents().paint('#ff0000'), 1],
    ['a round trip through a mesh', () => Solid.from(ring.normals({ creaseAngle: 0 }).toMesh()), 1],
  ])('%s', (_, change, times, { shells = 1, within = 1e-5 } = {}) => {
    const before = contentHash(ring.toMesh());
    const changed = change();
    expectClosed(changed, { volume: times * ringVolume, within, shells, genus: shells });
    expect(worstNormal(changed.toMesh())).toBeGreaterThan(0);
    expect(contentHash(ring.toMesh())).toBe(before);
  });
});

test('transform scales, turns about X, Y and Z, then moves; an array turns about Y', () => {
  const bar = box({ size: [1, 2, 3], origin: 'corner' });
  expect(bar.transform({ scale: 2, rotate: [90, 90, 0], translate: [10, 0, 0] }).extent).toEqual({
    min: [10, -6, -2],
    max: [14, 0, 0],
  });
  expect(bar.mirror({ axis: 'y', at: 5 }).extent).toEqual({ min: [0, 8, 0], max: [1, 10, 3] });
  expect(bar.array({ count: 2, turn: 90, offset: [0, 5, 0] }).extent).toEqual({ min: [0, 0, -1], max: [3, 7, 3] });
});

test('the normals of flat faces stay square to them under any transform', () => {
  const moved = ring.normals({ creaseAngle: 0 }).transform({ scale: [2, -3, 0.5], rotate: [10, 20, 30] });
  expect(worstNormal(moved.toMesh())).toBeCloseTo(1, 5);
});

test('subdividing a long thin solid meets the length without breeding slivers', () => {
  const fine = cylinder({ height: 5, segments: 24 }).subdivide({ edgeLength: 0.2 });
  const { longestEdge, area } = expectClosed(fine);
  expect(longestEdge).toBeLessThanOrEqual(0.200001);
  expect(fine.triangles).toBeLessThan(area / (0.1 * 0.2 ** 2));
  expect(box().subdivide({ levels: 3 }).triangles).toBe(12 * 64);
});

test('displacement is bounded and seeded, and smoothing takes it out again', () => {
  const ball = sphere({ radius: 1, origin: 'center' });
  const rough = (seed) => ball.displace({ amplitude: 0.1, wavelength: 0.15, edgeLength: 1, direction: 'normal', seed });
  const errors = (solid) => verticesOf(solid).map((vertex) => Math.abs(Math.hypot(...vertex) - 1));
  const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
  expect(Math.max(...errors(rough(1)))).toBeLessThanOrEqual(0.1);
  expect(mean(errors(rough(1)))).toBeGreaterThan(0.01);
  expect(new Set([1, 1, 2].map((seed) => contentHash(rough(seed).toMesh()))).size).toBe(2);
  expect(mean(errors(rough(1).smooth()))).toBeLessThan(0.6 * mean(errors(rough(1))));
});

describe('simplify', () => {
  test('takes flat faces back to their corners, with their UVs', () => {
    const plain = box({ size: [1, 2, 3] })
      .boxUvs()
      .subdivide({ levels: 3 })
      .simplify()
      .toMesh();
    expect(measure(trianglesOf(plain))).toMatchObject({ faults: 0, volume: expect.closeTo(6, 5) });
    expect(plain.indices.length).toBe(36);
    expect(attributeOf(plain, 'TEXCOORD_0')).toEqual(attributeOf(Solid.from(plain).boxUvs().toMesh(), 'TEXCOORD_0'));
  });

  test('keeps within its tolerance, and meets a ratio', () => {
    const ball = sphere({ radius: 1, origin: 'center', segments: 48 });
    const fewer = ball.simplify({ tolerance: 0.1 });
    expect(fewer.triangles).toBeLessThan(ball.triangles / 3);
    const middles = trianglesOf(fewer.toMesh()).map(([a, b, c]) =>
      Math.hypot(...a.map((x, k) => (x + b[k] + c[k]) / 3)),
    );
    expect(Math.min(...middles)).toBeGreaterThan(0.9);
    expect(ball.simplify({ ratio: 0.25 }).triangles).toBe(ball.triangles / 4);
  });

  test('never closes a hole or flattens a solid, however far it goes', () => {
    expect(expectClosed(ring.simplify({ ratio: 0 }), { genus: 1 }).volume).toBeGreaterThan(0);
    expect(expectClosed(sphere().simplify({ ratio: 0 })).volume).toBeGreaterThan(0);
  });

  test('and smooth leave the rim of an open sheet where it is', () => {
    const sheet = Solid.from(gridMesh({ size: 4, subdivisions: 6 }));
    expect(sheet.closed).toBe(false);
    for (const changed of [sheet.simplify(), sheet.smooth()]) expect(measureSolid(changed).area).toBeCloseTo(16, 4);
  });
});

test('weld closes cracks, wherever they fall', () => {
  const random = new Random(4);
  const corners = verticesOf(ring).flat();
  const cracked = Solid.from({
    origin: [0, 0, 0],
    positions: Float32Array.from(corners, (value) => value + random.between(-0.001, 0.001)),
    indices: Uint32Array.from({ length: corners.length / 3 }, (_, at) => at),
    attributes: {},
    groups: [{ start: 0, count: corners.length / 3 }],
  });
  expect([cracked.closed, cracked.weld({ tolerance: 0.0001 }).closed]).toEqual([false, false]);
  expectClosed(cracked.weld({ tolerance: 0.004 }), { volume: ringVolume, within: 0.01, genus: 1 });
});

test('the crease angle decides which edges are sharp', () => {
  const prism = cylinder({ segments: 6 });
  const distinct = (creaseAngle) =>
    new Set(
      attributeOf(prism.normals({ creaseAngle }).toMesh(), 'NORMAL')
        .flat()
        .map((normal) => String(normal.map((part) => Math.round(part * 1000) + 0))),
    ).size;
  expect(worstNormal(prism.normals({ creaseAngle: 59 }).toMesh())).toBeCloseTo(1, 5);
  expect(worstNormal(prism.normals({ creaseAngle: 61 }).toMesh())).toBeCloseTo(Math.cos(Math.PI / 6), 5);
  expect([distinct(61), distinct(180)]).toEqual([8, 14]);
  expect(box().toMesh().positions.length).toBe(3 * 24);
});

test.each([1, -1])(
  'box UVs keep their scale, and tangents follow u with the bitangent up the picture: x times %i',
  (side) => {
    const mesh = stairs().boxUvs({ uvScale: 2 }).tangents().scale([side, 1, 1]).toMesh();
    const [uvs, tangents, normals] = ['TEXCOORD_0', 'TANGENT', 'NORMAL'].map((name) => attributeOf(mesh, name));
    for (const [at, triangle] of trianglesOf(mesh).entries()) {
      const [tangent, normal] = [tangents[at][0], normals[at][0]];
      expect(tangent[3]).toBe(side);
      for (const corner of [1, 2]) {
        const [edge, [u, v]] = [minus(triangle[corner], triangle[0]), minus(uvs[at][corner], uvs[at][0])];
        expect(2 * dot(edge, tangent)).toBeCloseTo(u, 4);
        expect(2 * dot(edge, cross(normal, tangent)) * tangent[3]).toBeCloseTo(-v, 4);
      }
    }
  },
);

test('paint takes sRGB, or a function of position and normal', () => {
  expect(attributeOf(box().paint('#ff8000').toMesh(), 'COLOR_0')[0][0]).toEqual([65535, 14146, 0, 65535]);
  const mesh = box()
    .paint(([, y], normal) => [y, Math.max(normal[0], 0), 0])
    .toMesh();
  const wanted = trianglesOf(mesh).map((triangle) =>
    triangle.map(([, y]) => [65535 * y, facing(triangle)[0] > 0 ? 65535 : 0, 0, 65535]),
  );
  expect(attributeOf(mesh, 'COLOR_0')).toEqual(wanted);
});

describe('hulls and colliders', () => {
  const outside = (triangles, points) =>
    triangles.reduce((most, triangle) => {
      const normal = facing(triangle);
      return Math.max(most, ...points.map((point) => dot(normal, minus(point, triangle[0])) / Math.hypot(...normal)));
    }, 0);

  test.each([1, 2])('a hull is convex and holds every vertex, seed %i', (seed) => {
    const lump = ring.displace({ amplitude: 0.3, seed, edgeLength: 1 });
    expectClosed(lump.hull());
    expect(outside(trianglesOf(lump.hull().toMesh()), verticesOf(lump))).toBeLessThan(0.0005);
    const collider = trianglesOf(lump.toCollider({ tolerance: 0.05 }));
    expect(outside(collider, collider.flat())).toBeLessThan(0.0005);
    expect(outside(collider, verticesOf(lump))).toBeLessThan(0.1);
  });

  test('many points in one plane are no trouble', () => {
    expectClosed(
      box({ size: [1, 2, 3] })
        .subdivide({ levels: 3 })
        .rotate([17, 33, 5])
        .hull(),
      { volume: 6, within: 1e-4 },
    );
    expectClosed(stairs({ steps: 3, rise: 1, run: 1, width: 1 }).hull(), { volume: 7 });
    expect(() => Solid.from(gridMesh({ cellSize: 1, subdivisions: 2 })).hull()).toThrow('flat');
  });

  test('a triangle collider keeps the hole, and shares every vertex', () => {
    const collider = ring.subdivide().boxUvs().toCollider({ shape: 'mesh', tolerance: 0 });
    expect(measure(trianglesOf(collider))).toMatchObject({
      faults: 0,
      euler: 0,
      volume: expect.closeTo(ringVolume, 4),
    });
    expect([collider.positions.length / 3, collider.indices.length / 3]).toEqual([200, 400]);
  });
});

test.each([
  ['levels', () => ring.subdivide({ levels: 10 }), '419,430,400 triangles'],
  ['edgeLength', () => ring.subdivide({ edgeLength: 1e-4 }), 'Raise edgeLength'],
  ['a thin rod', () => cylinder({ radius: 1e-6, height: 1e5 }).subdivide({ edgeLength: 0.1 }), 'Raise edgeLength'],
  ['displace', () => box({ size: 1000 }).displace(), 'Raise edgeLength'],
  ['array', () => ring.array({ count: 10_000 }), '4,000,000 triangles'],
])('too many triangles are refused before they are made: %s', (_, make, message) => {
  expect(make).toThrow(expect.objectContaining({ code: 'LIMIT_EXCEEDED', message: expect.stringContaining(message) }));
});

test.each([
  ['a cube', box()],
  ['a slab', box({ size: [4, 3, 0.2] })],
  ['a post', box({ size: [0.1, 2, 0.1] })],
  ['a cone', cone()],
  ['a flight of steps', stairs()],
])('smoothing rounds %s, and keeps its volume and its size', (_, coarse) => {
  const before = measureSolid(coarse);
  const rounded = coarse.smooth();
  expect(expectClosed(rounded, { volume: before.volume, within: 0.08 }).area).toBeLessThan(0.98 * before.area);
  expect(rounded.extent.max[1] / coarse.extent.max[1]).toBeGreaterThan(0.85);
});

describe('a slip in code is refused', () => {
  const methods = 'transform mirror array subdivide displace smooth simplify weld normals boxUvs toCollider toAsset';
  const takers = [
    ...Object.entries({ box, sphere, cylinder, cone, capsule, torus, stairs, extrude, revolve }),
    ...methods.split(' ').map((name) => [name, (options) => box()[name](options)]),
  ];
  test.each(takers)('%s takes only its own options, in an object', (_, take) => {
    expect(() => take({ sise: 1 })).toThrow('Unknown option "sise"');
    for (const bare of [2, [2, 3, 4], 'z', null]) expect(() => take(bare)).toThrow('Options go in an object');
  });

  test.each([
    [() => cylinder({ hieght: 2 }), 'Did you mean "height"?'],
    [() => box().scale(1, 2, 3), 'three in a list'],
    [() => box().paint('red'), '"#rrggbb"'],
    [() => box().join([box()]), 'in no list'],
    [() => Solid.from(box().toAsset()), 'asset.levels[0]'],
    [() => box().toAsset({ collider: box() }), 'toCollider'],
    [() => box().toAsset({ levels: box() }), 'a list of solids'],
  ])('%s', (slip, message) => expect(slip).toThrow(message));
});
