import { PerspectiveCamera, PlaneGeometry, Scene, SphereGeometry, Vector3 } from 'three';
import { describe, expect, onTestFinished, test } from 'vitest';
import { gridMesh } from '../../../src/mesh/index.js';
import { openHeadless } from '../../../src/render/headless.js';
import { inspectCell, TriangleInspector } from '../../../src/three/overlays/index.js';
import { testWith } from '../../support/needs.js';

describe('inspectCell', () => {
  test.each([
    [1, 1],
    [1, 4],
    [5, 1],
    [7, 3],
  ])('reads every cell of a %i by %i grid', (across, down) => {
    const heights = Array.from({ length: (across + 1) * (down + 1) }, (_, vertex) => (vertex * 7) % 5);
    const mesh = gridMesh({ subdivisions: [across, down], cellSize: 2, center: [1e9 + across, down], heights });
    for (let cell = 0; cell < across * down; cell++) {
      const [column, row] = [cell % across, Math.floor(cell / across)];
      const { triangles } = inspectCell(mesh, { column, row });
      const [north, south] = [cell + row, cell + row + across + 1];
      expect(triangles).toMatchObject([
        { index: 2 * cell, vertices: [north, south, north + 1], winding: 'counter-clockwise' },
        { index: 2 * cell + 1, vertices: [north + 1, south, south + 1], winding: 'counter-clockwise' },
      ]);
      expect(triangles[0].positions[0]).toEqual([1e9 + 2 * column, heights[north], 2 * row]);
      const fall = new Vector3(heights[north] - heights[north + 1], 2, heights[north] - heights[south]).normalize();
      expect(fall.distanceTo(new Vector3(...triangles[0].normal))).toBeLessThan(1e-9);
    }
  });

  test('reports the winding that a geometry has, whoever made it', () => {
    const windings = (geometry) => inspectCell(geometry, { column: 2, row: 1 }).triangles.map((each) => each.winding);
    const plane = (turn) => new PlaneGeometry(3, 2, 3, 2).rotateX(turn);
    expect(windings(plane(-Math.PI / 2))).toEqual(['counter-clockwise', 'counter-clockwise']);
    expect(windings(plane(Math.PI / 2))).toEqual(['clockwise', 'clockwise']);
    expect(windings(plane(0))).toEqual(['none', 'none']);
  });

  const grid = gridMesh({ subdivisions: [4, 2], cellSize: 1 });
  test.each([
    [/column .* 0 to 3; found 4/, grid, { column: 4, row: 0 }],
    [/row .* 0 to 1; found -1/, grid, { column: 0, row: -1 }],
    [/column/, grid, undefined],
    [/not a grid/, grid, { column: 0, row: 0, columns: 4 }],
    [/not a grid/, new SphereGeometry(), { column: 0, row: 0 }],
    [/not an indexed mesh/, new PlaneGeometry().toNonIndexed(), { column: 0, row: 0 }],
    [/not an indexed mesh/, null, { column: 0, row: 0 }],
  ])('refuses: %s', (message, mesh, options) => {
    expect(() => inspectCell(mesh, options)).toThrow(message);
  });
});

testWith('webgpu')('the inspector colours each triangle, and its labels keep their size at any distance', async () => {
  const size = 400;
  const headless = await openHeadless({ width: size, height: size });
  onTestFinished(headless.close);
  const cell = inspectCell(gridMesh({ subdivisions: 9, cellSize: 1 }), { column: 4, row: 4 });
  const inspector = new TriangleInspector(cell);
  expect(
    inspector.children
      .slice(1)
      .map(({ name }) => name)
      .sort(),
  ).toEqual(['44', '45', '54', '55']);
  const camera = new PerspectiveCamera();
  const look = async (height) => {
    camera.position.set(0, height, 0);
    camera.rotation.x = -Math.PI / 2;
    headless.renderer.render(new Scene().add(inspector), camera);
    return headless.readPixels();
  };

  const near = await look(2);
  const redness = (x, z) => {
    const spot = new Vector3(x, 0, z).project(camera);
    const at = 4 * (Math.round(((1 - spot.y) * size) / 2) * size + Math.round(((1 + spot.x) * size) / 2));
    return near[at] - near[at + 2];
  };
  expect(redness(-0.2, -0.2)).toBeGreaterThan(100);
  expect(redness(0.2, 0.2)).toBeLessThan(-100);

  const whiteness = (pixels) => pixels.filter((red, at) => at % 4 === 0 && red > 250 && pixels[at + 2] > 250).length;
  const [far, farther] = [whiteness(await look(100)), whiteness(await look(1000))];
  expect(far).toBeGreaterThan(200);
  expect(Math.abs(farther / far - 1)).toBeLessThan(0.25);
});
