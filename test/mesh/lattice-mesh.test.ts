import { BufferAttribute, BufferGeometry, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { hashInteger, Random, unitFloat } from '../../src/math/index.js';
import { latticeMesh } from '../../src/mesh/index.js';
import { padLattice, toPositions } from '../../src/values/samples.js';

function roughTile(seed, lattice, options) {
  const { x, z } = padLattice(lattice, 1);
  const heights = Float32Array.from({ length: x.count * z.count }, (_, at) => {
    const hash = hashInteger(hashInteger(seed, x.start + (at % x.count)), z.start + Math.floor(at / x.count));
    return 3 * x.step * unitFloat(hash);
  });
  return latticeMesh({ lattice, heights, apron: 1, tangents: true, ...options });
}

function vertexOf({ origin, positions, attributes }, vertex) {
  const read = ({ size, values }) => [...values.subarray(size * vertex, size * vertex + size)];
  const place = origin.map((value, axis) => value + positions[3 * vertex + axis]);
  return { place, frame: [...read(attributes.NORMAL), ...read(attributes.TANGENT)], uv: read(attributes.TEXCOORD_0) };
}

describe.each([
  [1, 2, 2],
  [2, 92.45005, 49.7],
  [3, 0.1, 0.1],
  [4, 0.01, 1 / 3],
  [5, 64 / 63, 30],
])('seed %d, steps %d by %d', (seed, stepX, stepZ) => {
  test.each([0, -2e7, 9.9e9])('unequal tiles %d m out equal the whole, bit for bit', (distance) => {
    const [startX, startZ] = [Math.round(distance / stepX) - 20, Math.round(-distance / stepZ) - 5];
    const latticeOf = (left, top, right, bottom) => ({
      x: { start: startX + left, count: right - left + 1, step: stepX },
      z: { start: startZ + top, count: bottom - top + 1, step: stepZ },
    });
    const options = { span: 63, uvScale: 0.37 / stepX };
    const whole = roughTile(seed, latticeOf(0, 0, 63, 12), options);
    const random = new Random(seed);
    for (let trial = 0; trial < 8; trial++) {
      const [left, top] = [random.integer(0, 62), random.integer(0, 11)];
      const lattice = latticeOf(left, top, random.integer(left + 1, 63), random.integer(top + 1, 12));
      const tile = roughTile(seed, lattice, options);
      const { x, z } = toPositions(lattice);
      expect(vertexOf(tile, 0).place).toEqual([tile.origin[0], tile.positions[1], tile.origin[2]]);
      expect(vertexOf(tile, 0).uv.every((value) => value >= 0 && value <= 1)).toBe(true);
      for (const vertex of x.keys()) {
        const own = vertexOf(tile, vertex);
        const same = vertexOf(
          whole,
          (top + Math.floor(vertex / lattice.x.count)) * 64 + left + (vertex % lattice.x.count),
        );
        expect([own.place, own.frame]).toEqual([same.place, same.frame]);
        expect(Math.abs(own.place[0] - x[vertex])).toBeLessThanOrEqual(stepX === 2 ? 0 : 6e-8 * 64 * stepX);
        expect(Math.abs(own.place[2] - z[vertex])).toBeLessThanOrEqual(6e-8 * 64 * stepZ);
        const turns = [own.uv[0] - own.place[0] * options.uvScale, own.uv[1] - own.place[2] * options.uvScale];
        expect(Math.max(...turns.map((value) => Math.abs(value - Math.round(value))))).toBeLessThan(2e-4);
      }
    }
  });
});

test.each([0, 1])("with apron %d, normals of smooth ground are near three.js's and the true ones", (apron) => {
  const lattice = { x: { start: -9, count: 40, step: 0.5 }, z: { start: 3, count: 30, step: 0.25 } };
  const samples = toPositions(padLattice(lattice, apron));
  const heights = samples.x.map((x, at) => 4 * Math.sin(x / 9) + 3 * Math.cos(samples.z[at] / 5));
  const mesh = latticeMesh({ lattice, heights, apron });
  const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(mesh.positions, 3));
  geometry.setIndex(new BufferAttribute(mesh.indices, 1)).computeVertexNormals();
  const { x, z } = toPositions(lattice);
  for (const vertex of x.keys()) {
    const normal = new Vector3().fromArray(mesh.attributes.NORMAL.values, 3 * vertex);
    const truth = new Vector3((-4 / 9) * Math.cos(x[vertex] / 9), 1, (3 / 5) * Math.sin(z[vertex] / 5)).normalize();
    expect(normal.distanceTo(truth)).toBeLessThan(apron ? 5e-4 : 0.02);
    expect(normal.distanceTo(new Vector3().fromBufferAttribute(geometry.attributes.normal, vertex))).toBeLessThan(0.03);
  }
});

const AXIS = { start: 0, count: 3, step: 1 };
const TILE = { lattice: { x: AXIS, z: AXIS }, heights: new Float32Array(9) };

test('cells are cut from north-east to south-west, row by row', () => {
  expect([...latticeMesh(TILE).indices.subarray(0, 15)]).toEqual([0, 3, 1, 1, 3, 4, 1, 4, 2, 2, 4, 5, 3, 6, 4]);
});

test.each([
  [{ lattice: undefined }, /lattice.x.start is undefined/],
  [{ lattice: { x: AXIS, z: { ...AXIS, count: 1 } } }, /lattice.z.count is 1/],
  [{ lattice: { x: { ...AXIS, start: 0.5 }, z: AXIS } }, /lattice.x.start is 0.5/],
  [{ lattice: { x: { ...AXIS, step: 0 }, z: AXIS } }, /lattice.x.step is 0/],
  [{ lattice: { x: { ...AXIS, start: 1e12 }, z: AXIS } }, /of the origin/],
  [{ lattice: { x: AXIS, y: AXIS, z: AXIS } }, /only x and z/],
  [{ lattice: { x: { ...AXIS, count: 1e5 }, z: { ...AXIS, count: 1e5 } } }, /past the limit/],
  [{ apron: 1 }, /is 9; give 25 heights/],
  [{ apron: 2 }, /0 or 1/],
  [{ span: 1 }, /span is 1.*2 or more/],
  [{ span: 1e9 }, /at most/],
])('refuses %j', (options, message) => {
  expect(() => latticeMesh({ ...TILE, ...options })).toThrow(
    expect.objectContaining({ name: 'WorldloomError', message: expect.stringMatching(message) }),
  );
});
