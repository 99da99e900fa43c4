import { describe, expect, test } from 'vitest';
import { createContinents, Planet } from 'worldloom/planet';
import { bumpyPlanet, countOpenEdges, tilesNear, trianglesOf, vector, verticesOf, volumeOf } from './support.js';

const nameOf = ({ face, level, x, z }) => `${face} ${level} ${x} ${z}`;

/** For each position that several meshes have, its normal in each. */
function sharedVertices(meshes) {
  const found = new Map();
  for (const { position, normal } of meshes.flatMap(verticesOf))
    found.set(position.join(), [...(found.get(position.join()) ?? []), normal]);
  return [...found.values()].filter((normals) => normals.length > 1);
}

const disagreement = (shared) =>
  Math.max(...shared.flatMap((normals) => normals.map((normal) => vector(normal).distanceTo(vector(normals[0])))));

test('cells differ in area by under 6%', () => {
  const planet = new Planet({ radius: 100, cellSize: 2.3 });
  const triangles = trianglesOf(planet.roots().map((tile) => planet.meshes(tile).ground));
  const areas = triangles.map(
    ([a, b, c]) =>
      vector(b)
        .sub(vector(a))
        .cross(vector(c).sub(vector(a)))
        .length() / 2,
  );
  const cells = areas.flatMap((area, at) => (at % 2 === 0 ? [area + areas[at + 1]] : [])).sort((a, b) => a - b);
  expect(cells.at(-1) / cells[0]).toBeLessThan(1.06);
  expect(Math.sqrt(cells[cells.length >> 1]) / planet.cellSize).toBeCloseTo(1, 1);
  expect(volumeOf(triangles) / ((4 / 3) * Math.PI * 100 ** 3)).toBeCloseTo(1, 2);
});

describe.each([
  [1, 100, [0, 2, 5]],
  [2, 6_371_000, [1, 3, 4]],
])('seed %i, radius %i', (seed, radius, faces) => {
  const planet = bumpyPlanet(seed, { radius, cellSize: radius / 46 });
  const { tileCells } = planet;

  test('the faces agree in position and normal along 12 edges and at 8 corners', () => {
    const meshes = planet.roots().map((tile) => planet.meshes(tile).ground);
    const shared = sharedVertices(meshes);
    expect(shared.filter((normals) => normals.length === 2)).toHaveLength(12 * (tileCells - 1));
    expect(shared.filter((normals) => normals.length === 3)).toHaveLength(8);
    expect(disagreement(shared)).toBeLessThan(2e-7);
    expect(countOpenEdges(trianglesOf(meshes))).toBe(0);
  });

  test.each(faces)('with face %i split further, seams close every crack and bring the normals together', (face) => {
    const coarse = planet.roots().flatMap((tile) => (tile.face === face ? [] : [planet.meshes(tile).ground]));
    const fine = planet
      .children(planet.roots()[face])
      .map((tile) => ({ ...planet.meshes(tile), seams: planet.seams(tile) }));
    const meshes = [...coarse, ...fine.map(({ ground }) => ground)];
    expect(countOpenEdges(trianglesOf(meshes))).toBeGreaterThan(0);
    const slivers = fine.flatMap(({ seams }) => seams.map(({ mesh }) => mesh));
    expect(countOpenEdges(trianglesOf([...meshes, ...slivers]))).toBe(0);

    const theirs = coarse.flatMap(verticesOf).filter(({ position }) => Math.abs(position[face >> 1]) > radius / 2);
    let compared = 0;
    for (const { ground, seams } of fine) {
      const own = verticesOf(ground);
      for (const { mesh, shared } of seams) {
        for (const [at, { position, normal }] of verticesOf(mesh).slice(0, shared.length).entries()) {
          expect(position).toEqual(own[shared[at]].position);
          if (at % 2 === 1) continue;
          // Each level rounds to the grid that its own f32 positions hold exactly.
          const twin = theirs.find((other) =>
            other.position.every((value, axis) => Math.abs(value - position[axis]) < 1e-6 * radius),
          );
          expect(vector(twin.normal).distanceTo(vector(normal))).toBeLessThan(2e-7);
          compared++;
        }
      }
    }
    expect(compared).toBe(8 * (tileCells / 2 + 1));
  });
});

test('a sea that covers everything is closed too, across levels', () => {
  const planet = bumpyPlanet(3, { cellSize: 2.2, seaLevel: 20 });
  const [first, ...rest] = planet.roots();
  const children = planet.children(first);
  const seams = children.flatMap((tile) => planet.seams(tile)).filter(({ role }) => role === 'water');
  const triangles = trianglesOf([
    ...[...children, ...rest].map((tile) => planet.meshes(tile).water),
    ...seams.map(({ mesh }) => mesh),
  ]);
  expect(countOpenEdges(triangles)).toBe(0);
  expect(volumeOf(triangles) / ((4 / 3) * Math.PI * 120 ** 3)).toBeCloseTo(1, 2);
});

test("at the Earth's radius, the finest tiles agree at corners of the cube", () => {
  const radius = 6_371_000;
  const planet = new Planet({ radius, height: createContinents({ radius, seed: 5 }) });
  for (const corner of [0, 3, 6]) {
    const position = planet.positionAt([1, 2, 4].map((bit) => (corner & bit ? 1 : -1)));
    const last = 2 ** planet.topLevel - 1;
    const tiles = tilesNear(planet, position, 0).filter(({ x, z }) => x % last === 0 && z % last === 0);
    const shared = sharedVertices(tiles.map((tile) => planet.meshes(tile).ground));
    expect(shared).toHaveLength(3 * planet.tileCells + 1);
    expect(disagreement(shared)).toBeLessThan(2e-7);
  }
});

test('being beside is mutual, and an extent holds its tile and the finer ones', () => {
  const planet = bumpyPlanet(4, { cellSize: 1.1 });
  const visit = (tile, outer) => {
    for (const other of planet.beside(tile)) expect(planet.beside(other).map(nameOf)).toContain(nameOf(tile));
    const extents = [...outer, tile.extent];
    for (const child of planet.children(tile)) visit(child, extents);
    if (tile.level > 0) return;
    const outside = verticesOf(planet.meshes(tile).ground).filter(({ position }) =>
      extents.some(({ min, max }) => position.some((value, axis) => value < min[axis] || value > max[axis])),
    );
    expect(outside).toEqual([]);
  };
  for (const root of planet.roots()) visit(root, []);
});
