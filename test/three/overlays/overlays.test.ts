import { Box3, OrthographicCamera, PerspectiveCamera, Ray, Scene, Triangle, Vector3 } from 'three';
import { expect, onTestFinished, test } from 'vitest';
import { loadWorld } from 'worldloom';
import { openHeadless } from 'worldloom/render';
import { Overlays, WorldView } from 'worldloom/three';
import { testWith } from '../../support/needs.js';

const ALL = { wireframe: true, normals: true, tiles: true };
const HILLS = {
  hills: { type: 'noise', wavelength: 200, amplitude: 12 },
  ground: { type: 'terrain', height: 'hills', cellSize: 2 },
};

async function open(options, nodes = HILLS) {
  const world = await loadWorld({ version: 1, seed: 3, nodes });
  const view = new WorldView(world, { workers: 1, viewDistance: 400, tileCells: 16, detail: 0.5 });
  onTestFinished(() => view.dispose());
  const overlays = new Overlays(view, options);
  const scene = new Scene().add(view);
  const camera = new PerspectiveCamera(50, 1, 0.5, 2000);
  const goTo = async (x, z) => {
    view.toScene({ x, y: 30, z }, camera.position);
    await view.settle(camera);
    scene.updateMatrixWorld();
  };
  await goTo(0, 0);
  const drawn = (name) => overlays.getObjectByName(name).children;
  return { world, view, overlays, scene, camera, goTo, drawn };
}

const pointOf = (geometry, vertex) => new Vector3().fromBufferAttribute(geometry.attributes.position, vertex);

/** Every edge of lines (2 corners) or triangles (3), by where it lies. */
function edgesOf(objects, corners) {
  return objects.flatMap(({ geometry }) =>
    [...geometry.index.array].flatMap((vertex, at, all) => {
      const next = all[at - (at % corners) + ((at + 1) % corners)];
      return vertex === next
        ? []
        : [
            [vertex, next]
              .map((end) => pointOf(geometry, end).toArray())
              .sort()
              .join(),
          ];
    }),
  );
}

test('the overlays match the shown ground through streaming, stitching and an origin shift', async () => {
  const { view, goTo, drawn } = await open(ALL);
  for (const [x, z] of [
    [0, 0],
    [45, -20],
    [9000, 5000],
  ]) {
    await goTo(x, z);
    const meshes = view.tiles.map(({ mesh }) => mesh);
    const [lines, triangles] = [new Set(edgesOf(drawn('wireframe'), 2)), new Set(edgesOf(meshes, 3))];
    expect(lines.size).toBe(triangles.size);
    expect([...triangles].filter((edge) => !lines.has(edge))).toEqual([]);

    const colorsByLevel = new Map();
    expect([drawn('tiles').length, drawn('normals').length]).toEqual([meshes.length, meshes.length]);
    for (const { tile, mesh } of view.tiles) {
      const over = ({ geometry }) => pointOf(geometry, 0).equals(pointOf(mesh.geometry, 0));
      const spikes = drawn('normals').find(over).geometry;
      const normal = new Vector3().fromBufferAttribute(mesh.geometry.attributes.normal, 40);
      expect(pointOf(spikes, 81).sub(pointOf(mesh.geometry, 40)).angleTo(normal)).toBeLessThan(1e-3);

      const tint = drawn('tiles').find(over).geometry;
      const { color } = tint.attributes;
      for (let vertex = 0; vertex < color.count; vertex += 7) {
        const place = view.toWorld(pointOf(tint, vertex));
        const onBorder = tile.bounds.some((edge, side) => edge === (side % 2 === 0 ? place.x : place.z));
        expect(color.getW(vertex) === 1).toBe(onBorder);
      }
      colorsByLevel.set(`${tile.level} ${color.array.slice(0, 3)}`, String(color.array.slice(0, 3)));
    }
    const levels = new Set(view.tiles.map(({ tile }) => tile.level)).size;
    expect(levels).toBeGreaterThan(1);
    expect([colorsByLevel.size, new Set(colorsByLevel.values()).size]).toEqual([levels, levels]);
  }
  expect(view.origin[0]).toBeGreaterThan(0);
});

test('the inspected cell holds the place, at the height of the world, and stays there as the origin moves', async () => {
  const { world, view, overlays, goTo } = await open();
  const place = [2031.3, -7.9];
  expect(overlays.inspect(place)).toBeUndefined();
  for (const x of [2020, 2060]) {
    await goTo(x, 0);
    const middle = view.toWorld(overlays.getObjectByName('inspector').position);
    expect([middle.x, middle.z].map(Math.round)).toEqual([2031, -7]);
    const down = new Ray(new Vector3(place[0], 1000, place[1]), new Vector3(0, -1, 0));
    const hits = overlays.inspect(place).triangles.flatMap(({ positions }) => {
      const { a, b, c } = new Triangle(...positions.map((position) => new Vector3(...position)));
      return down.intersectTriangle(a, b, c, true, new Vector3())?.y ?? [];
    });
    expect(hits).toEqual([expect.closeTo(world.heightAt(...place), 3)]);
  }
  expect(view.origin[0]).toBeGreaterThan(0);
  overlays.inspect();
  expect(overlays.getObjectByName('inspector')).toBeUndefined();
});

test('a world that is only a mesh gets a wireframe in its place', async () => {
  const { drawn } = await open(ALL, {
    lawn: { type: 'grid-mesh', subdivisions: [4, 2], cellSize: 5, center: [30, 0] },
  });
  expect(new Set(edgesOf(drawn('wireframe'), 2)).size).toBe(4 * 3 + 5 * 2 + 8);
  const { min, max } = new Box3().setFromObject(drawn('wireframe')[0]);
  expect([min.x, min.z, max.x, max.z]).toEqual([20, -5, 40, 5]);
});

test('bad input is refused', async () => {
  const { view, overlays } = await open();
  expect(() => new Overlays(new Scene())).toThrow(/WorldView/);
  expect(() => new Overlays(view, { wireframes: true })).toThrow(/Did you mean "wireframe"/);
  expect(() => new Overlays(view, { tiles: 'yes' })).toThrow(/true or false/);
  expect(() => overlays.inspect([1, 2, 3])).toThrow(/\[x, z\]/);
});

testWith('webgpu')('each overlay shows, and switching it off restores the picture and frees its memory', async () => {
  const { renderer, readPixels, close } = await openHeadless({ width: 96, height: 96 });
  onTestFinished(close);
  const { overlays, scene, camera, goTo } = await open();
  const flat = new OrthographicCamera(-40, 40, 40, -40, 0.5, 500);
  const memory = () => ['geometries', 'attributes', 'indexAttributes'].map((kind) => renderer.info.memory[kind]);
  for (const [index, eye] of [camera, flat].entries()) {
    await goTo(70 * index, 0);
    eye.position.copy(camera.position);
    eye.rotation.x = -1;
    const draw = () => {
      renderer.render(scene, eye);
      return readPixels();
    };
    const plain = await draw();
    const held = memory();
    const changed = async () => (await draw()).filter((value, at) => value !== plain[at]).length;
    for (const name of Object.keys(ALL)) {
      overlays[name] = true;
      expect(await changed(), name).toBeGreaterThan(300);
      expect(memory()).not.toEqual(held);
      overlays[name] = false;
      expect(await changed()).toBe(0);
      expect(memory()).toEqual(held);
    }
    if (eye === camera) continue;
    Object.assign(overlays, ALL).inspect([70, -20]);
    await draw();
    overlays.dispose();
    expect(await changed()).toBe(0);
    expect(memory()).toEqual(held);
  }
});
