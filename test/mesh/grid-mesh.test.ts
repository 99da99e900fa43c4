import { Document, NodeIO } from '@gltf-transform/core';
import { validateBytes } from 'gltf-validator';
import { PlaneGeometry, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { Random } from '../../src/math/index.js';
import { gridLayout, gridMesh, gridPoints } from '../../src/mesh/index.js';

const vectorAt = ({ size, values }, vertex) => new Vector3().fromArray(values, size * vertex);
const worstGap = (a, b) => (a.length === b.length ? Math.max(...Array.from(a, (v, at) => Math.abs(v - b[at]))) : 1);

test.each([
  [{ size: [10, 6], subdivisions: 2 }, [3, 3, 5, 3, -5, -3]],
  [{ size: [10, 6], subdivisions: [5, 1], center: [100, -3] }, [6, 2, 2, 6, 95, -6]],
  [{ size: [10, 6], cellSize: 3 }, [5, 3, 2.5, 3, -5, -3]],
  [{ size: [2.1, 0.9], cellSize: 0.3 }, [8, 4, 0.3, 0.3, -1.05, -0.45]],
  [{ size: 1, cellSize: 1e9 }, [2, 2, 1, 1, -0.5, -0.5]],
  [{ subdivisions: [4, 2], cellSize: [0.5, 8] }, [5, 3, 0.5, 8, -1, -8]],
])('lays out %j', (options, [columns, rows, stepX, stepZ, x, z]) => {
  expect(gridLayout(options)).toEqual({ columns, rows, stepX, stepZ, corner: [x, z] });
  const points = gridPoints(options);
  const { origin, positions } = gridMesh(options);
  expect(points.x).toHaveLength(columns * rows);
  for (const [vertex, pointX] of points.x.entries()) {
    expect(origin[0] + positions[3 * vertex]).toBeCloseTo(pointX, 6);
    expect(origin[2] + positions[3 * vertex + 2]).toBeCloseTo(points.z[vertex], 6);
  }
});

test.each([
  [1, 1],
  [7, 3],
  [2, 40],
])("%d by %d cells equal three.js's plane laid flat", (across, down) => {
  const mesh = gridMesh({ size: [12, 5], subdivisions: [across, down] });
  const { attributes, index } = new PlaneGeometry(12, 5, across, down).rotateX(-Math.PI / 2);
  const uvs = attributes.uv.array.map((value, at) => (at % 2 ? 1 - value : value));
  expect(worstGap(mesh.positions, attributes.position.array)).toBeLessThan(1e-6);
  expect(worstGap(mesh.attributes.NORMAL.values, attributes.normal.array)).toBeLessThan(1e-6);
  expect(worstGap(mesh.attributes.TEXCOORD_0.values, uvs)).toBeLessThan(1e-6);
  // three.js starts each second triangle one corner later.
  expect(mesh.indices).toEqual(
    index.array.map((value, at, all) => (at % 6 < 3 ? value : all[at % 6 > 3 ? at - 1 : at + 2])),
  );
  expect(mesh.groups).toEqual([{ start: 0, count: 6 * across * down }]);
});

test.each([1, 2, 3])('seed %d: on a slope, normals are exact and the tangent frame follows the image', (seed) => {
  const random = new Random(seed);
  const [slopeX, slopeZ] = [random.between(-3, 3), random.between(-3, 3)];
  const grid = { subdivisions: [4, 3], cellSize: [2, 0.5] };
  const { x, z } = gridPoints(grid);
  const heights = x.map((value, vertex) => slopeX * value + slopeZ * z[vertex]);
  const { NORMAL, TANGENT, TEXCOORD_0 } = gridMesh({ ...grid, heights, uvScale: 0.25, tangents: true }).attributes;
  for (const vertex of x.keys()) {
    const normal = vectorAt(NORMAL, vertex);
    const tangent = vectorAt(TANGENT, vertex);
    expect(normal.distanceTo(new Vector3(-slopeX, 1, -slopeZ).normalize())).toBeLessThan(1e-6);
    expect(tangent.distanceTo(new Vector3(1, slopeX, 0).normalize())).toBeLessThan(1e-6);
    expect(TEXCOORD_0.values[2 * vertex]).toBe((x[vertex] - x[0]) / 4);
    expect(TEXCOORD_0.values[2 * vertex + 1]).toBe((z[vertex] - z[0]) / 4);
    // In glTF a normal map's +Y is up the image, and v counts down it.
    const bitangent = normal.cross(tangent).multiplyScalar(TANGENT.values[4 * vertex + 3]);
    expect(bitangent.dot(new Vector3(0, slopeZ, 1))).toBeLessThan(0);
  }
});

test.each([
  [254, 256, Uint16Array],
  [255, 255, Uint32Array],
])('%d by %d rough cells pass the Khronos validator', async (across, down, IndexArray) => {
  const random = new Random(across);
  const heights = Array.from({ length: (across + 1) * (down + 1) }, () => random.between(-500, 500));
  const material = { name: 'lawn' };
  const mesh = gridMesh({ subdivisions: [across, down], cellSize: 0.1, heights, tangents: true, material });
  expect(mesh.indices).toBeInstanceOf(IndexArray);
  expect(mesh.groups[0].material).toBe(material);

  const gltf = new Document();
  const buffer = gltf.createBuffer();
  const accessor = (type, values) => gltf.createAccessor().setType(type).setArray(values).setBuffer(buffer);
  const primitive = gltf.createPrimitive().setIndices(accessor('SCALAR', mesh.indices));
  const attributes = { POSITION: { size: 3, values: mesh.positions }, ...mesh.attributes };
  for (const [name, { size, values }] of Object.entries(attributes)) {
    primitive.setAttribute(name, accessor(`VEC${size}`, values));
  }
  gltf.createScene().addChild(gltf.createNode().setMesh(gltf.createMesh().addPrimitive(primitive)));
  const { issues } = await validateBytes(await new NodeIO().writeBinary(gltf));
  expect(issues.messages.filter(({ severity }) => severity < 2)).toEqual([]);
});

const SQUARE = { size: 4, subdivisions: 1 };

test.each([
  [undefined, 'MISSING_VALUE', /has no size/],
  [{ subdivisions: 2 }, 'MISSING_VALUE', /has { subdivisions }; give/],
  [{ ...SQUARE, cellSize: 1 }, 'INVALID_VALUE', /give two of size, subdivisions and cellSize/],
  [{ ...SQUARE, size: [4, -4] }, 'INVALID_VALUE', /size is -4/],
  [{ ...SQUARE, subdivisions: 1.5 }, 'INVALID_VALUE', /subdivisions is 1.5.*whole/],
  [{ ...SQUARE, subdivisions: [1, 2, 3] }, 'INVALID_VALUE', /subdivisions is \[1, 2, 3\]/],
  [{ subdivisions: 2, cellSize: 0 }, 'INVALID_VALUE', /cellSize is 0/],
  [{ ...SQUARE, center: [0, 0, 0] }, 'INVALID_VALUE', /center is/],
  [{ ...SQUARE, uvScale: 0 }, 'INVALID_VALUE', /uvScale is 0/],
  [{ ...SQUARE, heights: [1, 2, 3] }, 'INVALID_VALUE', /is 3; give 4 heights/],
  [{ ...SQUARE, heights: [1, 2, Number.NaN, 4] }, 'INVALID_VALUE', /heights\[2\] is NaN/],
  [{ ...SQUARE, subdivisions: 6000 }, 'LIMIT_EXCEEDED', /triangles/],
  [{ size: 1e9, cellSize: 0.01 }, 'LIMIT_EXCEEDED', /points/],
])('refuses %j', (options, code, message) => {
  expect(() => gridMesh(options)).toThrow(expect.objectContaining({ code, message: expect.stringMatching(message) }));
});
