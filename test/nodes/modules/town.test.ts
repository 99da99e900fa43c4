import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { BufferAttribute, BufferGeometry, DoubleSide, Mesh, MeshBasicMaterial, Raycaster, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { checkWorld } from '../../../src/check/index.js';
import { loadWorld } from '../../../src/index.js';
import { withRole } from '../../support/glb.js';
import { ROOT } from '../../support/needs.js';
import { validateGltf } from '../../support/validator.js';
import { built, cellOf, tileAt } from './support.js';

const STEPS = [
  [0, 1],
  [1, 0],
  [0, -1],
  [-1, 0],
];
const PAVED = /^(lane|bend|junction|crossing|close|archway|square|fountain|great tree)/;
const DOORS = /^(cottage|front|left front|right front|tower foot)/;

/** Casts rays with three.js, which gives the distance to the first triangle. */
function raysAt(things) {
  const material = new MeshBasicMaterial({ side: DoubleSide });
  const meshes = things.map((thing) => {
    const positions = new BufferAttribute(Float32Array.from(thing.triangles().flat(2)), 3);
    const geometry = new BufferGeometry().setAttribute('position', positions);
    geometry.computeBoundingBox();
    return new Mesh(geometry, material);
  });
  return (from, direction) =>
    new Raycaster(new Vector3(...from), new Vector3(...direction).normalize()).intersectObjects(meshes)[0]?.distance;
}

/** The cells of the ground that can be reached from one, a side at a time. */
function flood(start, isOpen) {
  const reached = new Map([[start.join(), start]]);
  for (const [column, row] of reached.values())
    for (const next of STEPS.map(([east, south]) => [column + east, row + south]))
      if (isOpen(...next)) reached.set(next.join(), next);
  return reached;
}

const cellsOf = ({ size: [columns, rows] }) =>
  Array.from({ length: columns * rows }, (_, at) => [at % columns, Math.floor(at / columns)]);
const frontOf = ({ matrix }) => [Math.round(matrix[8]), Math.round(matrix[10])];

test.each([1, 2])('the houses of the kit are closed, and their doors are on streets: seed %i', async (seed) => {
  const constraints = ['archway', 'spire', 'corner roof'].map((tiles) => ({ type: 'count', tiles, min: 1 }));
  const it = { type: 'wfc', kit: 'town', size: [7, 7, 7], constraints };
  const { things, grid, bytes } = await built({ seed, nodes: { it } }, 'it', { lod: 1 });
  if (seed === 1) expect((await validateGltf(bytes)).errors).toEqual([]);
  const houses = withRole(things, 'building');
  expect(new Set(houses.map(({ node }) => node.getMesh())).size).toBeLessThan(0.7 * houses.length);

  // From within any room, every ray upward or outward meets the house.
  const cast = raysAt(houses);
  let rooms = 0;
  for (const [column, row] of cellsOf(grid)) {
    for (let level = 0; level < 7; level++) {
      const tile = tileAt(grid, column, row, level);
      if (PAVED.test(tile) || /air|garden/.test(tile)) continue;
      rooms++;
      for (let ray = 0; ray < 12; ray++) {
        const [turn, rise] = [2.4 * (ray + 12 * rooms), 0.02 + (ray * ray) / 50];
        const from = [4 * column - 12.1, 3 * level + 0.4, 4 * row - 11.9];
        expect(
          cast(from, [Math.cos(turn), rise, Math.sin(turn)]),
          `${tile} at ${column},${row},${level}`,
        ).toBeDefined();
      }
    }
  }
  expect(rooms).toBeGreaterThan(40);

  const doors = houses.filter(({ tags }) => tags.includes('door'));
  expect(doors).toHaveLength(cellsOf(grid).filter((cell) => DOORS.test(tileAt(grid, ...cell))).length);
  for (const door of doors) {
    const [[column, row], [east, south]] = [cellOf(door.id), frontOf(door)];
    expect(tileAt(grid, column + east, row + south)).toMatch(PAVED);
  }
  // Each has a marker on its street, with its back to the wall.
  const markers = withRole(things, 'marker').filter(({ tags }) => tags.includes('door'));
  expect(markers.map(({ id }) => id.replace('/sockets/door', '')).sort()).toEqual(doors.map(({ id }) => id).sort());
  for (const marker of markers) {
    const [[x, y, z], [east, south]] = [marker.position, frontOf(marker)];
    expect(tileAt(grid, Math.floor(x / 4 + 3.5), Math.floor(z / 4 + 3.5))).toMatch(PAVED);
    expect(cast([x, y + 0.3, z], [-east, 0, -south])).toBeCloseTo(0.5, 0.5);
  }
  // A person passes under each arch.
  for (const { position, matrix } of houses.filter(({ tags }) => tags.includes('arch'))) {
    const [east, south] = frontOf({ matrix });
    expect(
      cast([position[0] - 2.5 * east, 2, position[2] - 2.5 * south], [east, 0, south]) ?? Infinity,
    ).toBeGreaterThan(5);
  }

  // Along the ridge and each slope, a roof passes from cell to cell with no step.
  const roofs = houses.filter(({ id, tags }) => /^it\/\d/.test(id) && tags.includes('roof'));
  const onRoofs = raysAt(roofs);
  const styleOf = ({ node }) => node.getMesh().getName().match(/\d+/)[0];
  let joints = 0;
  for (const roof of roofs.filter(({ id }) => /^(gable|hip)/.test(tileAt(grid, ...cellOf(id))))) {
    const [[x, y, z], [east, south]] = [roof.position, frontOf(roof)];
    const next = roofs.find(
      ({ position: at }) => Math.hypot(at[0] - x + 4 * east, at[1] - y, at[2] - z + 4 * south) < 0.01,
    );
    expect(styleOf(next)).toBe(styleOf(roof));
    for (const across of [-1, -0.5, 0.5, 1]) {
      const [near, far] = [1.99, 2.01].map((back) =>
        onRoofs([x - back * east + across * south, y + 3, z - back * south + across * east], [0, -1, 0]),
      );
      expect(Math.abs(near - far)).toBeLessThan(0.01);
      joints++;
    }
  }
  expect(joints).toBeGreaterThan(8);
});

test('a town too low for towers builds with no warning, and has colliders that leave its streets open', async () => {
  const it = {
    type: 'wfc',
    kit: 'town',
    size: [4, 4, 3],
    constraints: [{ type: 'fix', tiles: 'archway 0', at: [1, 1, 0] }],
  };
  const { things, warnings } = await built({ nodes: { it } }, 'it', { colliders: true, lod: 1 });
  expect(warnings).toEqual([]);
  const cast = raysAt(withRole(things, 'collider'));
  expect(cast([-2, 1.8, -4.5], [0, 0, 1]) ?? Infinity).toBeGreaterThan(5);
  expect(cast([-2, 1, -2], [1, 0, 0])).toBeCloseTo(1.55, 2);
  expect(cast([-2, 1, -2], [0, -1, 0])).toBeCloseTo(0.96, 2);
});

test.each([
  ['the example', join(ROOT, 'examples/town.yaml')],
  ['a town with no constraints', { nodes: { town: { type: 'wfc', kit: 'town', size: [24, 24, 4] } } }],
])('the streets of %s are one network', async (_, document) => {
  const grid = await (await loadWorld(document, { seed: 2 })).grid('town');
  const isPaved = (column, row) => PAVED.test(tileAt(grid, column, row));
  const streets = cellsOf(grid).filter((cell) => isPaved(...cell));
  expect(streets.length).toBeGreaterThan(100);
  expect(flood(streets[0], isPaved).size).toBe(streets.length);
});

test("the manual's town of solids is sound, and has a roof on every house", async () => {
  const [, text] = /A town from your own solids.*?```yaml\n(.*?)```/s.exec(
    readFileSync(join(ROOT, 'docs/wfc.md'), 'utf8'),
  );
  const document = parse(text);
  const { things, grid, warnings } = await built(document, 'town');
  expect(warnings).toEqual([]);
  expect((await checkWorld(await loadWorld(document))).faults).toEqual([]);
  const ofTile = (tile) =>
    things.filter(({ id }) => /^town\/\d/.test(id) && tileAt(grid, ...cellOf(id)).startsWith(tile));
  const columnsOf = (tile) => ofTile(tile).map(({ position: [x, , z] }) => `${x},${z}`);
  expect(ofTile('house').length).toBeGreaterThan(15);
  expect(columnsOf('roof').sort()).toEqual(columnsOf('house').sort());
  const doors = things.filter(({ tags }) => tags?.includes('door'));
  expect(doors).toHaveLength(ofTile('house').length);
  for (const door of doors) {
    const [[column, row], [east, south]] = [cellOf(door.id), frontOf(door)];
    expect(tileAt(grid, column + east, row + south)).toBe('street');
  }
});
