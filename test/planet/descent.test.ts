// From orbit to the ground at the Earth's radius, over a corner of the cube.
import { Matrix4, Scene, Vector3 } from 'three/webgpu';
import { expect, onTestFinished, test } from 'vitest';
import { loadWorld } from 'worldloom';
import { toLatLong } from 'worldloom/planet';
import { openHeadless } from 'worldloom/render';
import { PlanetCamera, WorldView } from 'worldloom/three';
import { Look } from 'worldloom/three/look';
import { brightness, differences, pictureOf, pixelsWhere } from '../render/support.js';
import { testWith } from '../support/needs.js';
import { expectAirFromGround, expectAirFromOrbit } from './sky-checks.js';
import { countOpenEdges, vector } from './support.js';

const RADIUS = 6_371_000;
const ALTITUDES = [12e6, 4e5, 1e4, 200, 1.7];
const PLACE = toLatLong([1, 1, 1.00001]);
const hills = { type: 'noise', dimensions: 3, wavelength: 20_000, octaves: 11, amplitude: 1500 };
const CHALK = {
  nodes: { hills, globe: { type: 'planet', height: 'hills', biomes: [{ name: 'chalk', color: '#e0e0e0' }] } },
};
const OCEAN = {
  nodes: { globe: { type: 'planet', cellSize: 50, height: -50, seaLevel: 0, atmosphere: { clouds: 0 } } },
};

async function open(document) {
  const view = new WorldView(await loadWorld(document), { workers: 1, detail: 0.1 });
  onTestFinished(() => view.dispose());
  const camera = new PlanetCamera(view, PLACE);
  const goTo = async (altitude) => {
    camera.altitude = altitude;
    camera.update();
    await view.settle(camera);
  };
  return { view, camera, goTo };
}

/** The edges of a drawn mesh that none of its own triangles share, as triangles that all meet at one far point. */
function rimOf({ geometry, position }) {
  const { array } = geometry.index;
  const edges = new Set();
  for (let at = 0; at < array.length; at++) {
    const [from, to] = [array[at], array[at % 3 === 2 ? at - 2 : at + 1]];
    if (!edges.delete(to * 65536 + from)) edges.add(from * 65536 + to);
  }
  const vertex = (index) =>
    new Vector3().fromBufferAttribute(geometry.attributes.position, index).add(position).toArray();
  return [...edges].map((edge) => [vertex(Math.floor(edge / 65536)), vertex(edge % 65536), [0, 0, 1e12]]);
}

function shadingOf({ geometry: { attributes } }) {
  const at = ({ array }, vertex) => array.subarray(3 * vertex, 3 * vertex + 3);
  return Array.from(
    { length: attributes.position.count },
    (_, vertex) => `${at(attributes.position, vertex)} ${at(attributes.normal, vertex)}`,
  );
}

/** Where a GPU puts a vertex in the camera's space: all in f32. */
function inFloats({ elements }, [x, y, z]) {
  const { fround } = Math;
  const row = (at) =>
    [x, y, z, 1].reduce((sum, value, column) => fround(sum + fround(fround(elements[4 * column + at]) * value)), 0);
  return new Vector3(row(0), row(1), row(2));
}

test('all the way down, the ground has no crack, keeps still and lies within the depth range', async () => {
  const { view, camera, goTo } = await open(CHALK);
  const { planet } = view.world.output;
  for (const altitude of ALTITUDES) {
    await goTo(altitude);
    const meshes = view.volumeTiles.flatMap((tile) => tile.meshes);
    expect(countOpenEdges(meshes.flatMap(rimOf))).toBe(0);

    for (const {
      meshes: [ground, ...seams],
    } of view.volumeTiles) {
      const own = new Set(seams.length > 0 ? shadingOf(ground) : []);
      for (const seam of seams)
        expect(
          shadingOf(seam)
            .slice(0, planet.tileCells + 1)
            .filter((each) => !own.has(each)),
        ).toEqual([]);
    }

    const eye = vector(planet.positionAt(PLACE, altitude));
    expect(view.toWorld(camera.position).distanceTo(eye)).toBeLessThan(1e-6);
    const finest = view.volumeTiles.reduce((a, b) => (b.tile.level < a.tile.level ? b : a)).tile.level;
    expect(planet.cellSize * 2 ** finest).toBeLessThan(Math.max(altitude, planet.cellSize) * 1.01);
    let [worst, nearest] = [0, Infinity];
    for (const {
      tile,
      meshes: [drawn],
    } of view.volumeTiles.filter(({ tile }) => tile.level === finest)) {
      const { origin, positions } = planet.meshes(tile).ground;
      const matrix = new Matrix4().multiplyMatrices(camera.matrixWorldInverse, drawn.matrix);
      const turn = camera.quaternion.clone().invert();
      for (let at = 0; at < positions.length; at += 3) {
        const exact = vector(origin).add(new Vector3().fromArray(positions, at)).sub(eye).applyQuaternion(turn);
        const found = inFloats(matrix, drawn.geometry.attributes.position.array.subarray(at, at + 3));
        worst = Math.max(worst, found.distanceTo(exact) / exact.length());
        nearest = Math.min(nearest, exact.length());
      }
    }
    // In pixels of a picture 1,080 high.
    const jitter = (worst * 1080) / ((camera.fov * Math.PI) / 180);
    const horizon = Math.sqrt(eye.lengthSq() - (RADIUS - 1500) ** 2);
    const depthStep = horizon / camera.near / 2 ** 24;
    expect(jitter).toBeLessThan(0.25);
    expect(camera.near).toBeLessThan(nearest / 2);
    expect(camera.far).toBeGreaterThan(horizon);
    expect(depthStep).toBeLessThan(0.04);
  }
});

test('the camera travels over a pole and back to where it was, and never goes under the ground', async () => {
  const { view, camera } = await open(CHALK);
  Object.assign(camera, { latitude: 80, longitude: 10, altitude: -5 });
  camera.update();
  expect(camera.altitude).toBe(1.7);
  camera.travel((RADIUS * Math.PI) / 9, 0);
  expect([camera.latitude, camera.longitude, Math.abs(camera.heading)]).toEqual(
    [80, -170, 180].map((value) => expect.closeTo(value, 6)),
  );
  camera.travel(0, 2 * Math.PI * RADIUS);
  camera.update();
  const eye = view.toWorld(camera.position);
  expect(eye.length() - RADIUS - view.world.output.planet.heightAt({ latitude: 80, longitude: -170 })).toBeCloseTo(
    1.7,
    3,
  );
  expect(() => new PlanetCamera(view, { altitud: 3 })).toThrow(/altitude/);
});

test('dragging down flies forward, Shift looks around, and the wheel descends until it is told to stop', async () => {
  const { camera } = await open(CHALK);
  const element = Object.assign(new EventTarget(), { style: {}, clientHeight: 500, setPointerCapture() {} });
  const send = (type, fields) =>
    element.dispatchEvent(Object.assign(new Event(type), { pointerId: 1, clientX: 0, clientY: 0, ...fields }));
  const stop = camera.listenTo(element);
  send('pointerdown');
  send('pointermove', { clientY: 50 });
  expect(camera.latitude).toBeCloseTo(PLACE.latitude + 10, 3);
  send('pointermove', { clientX: -100, clientY: 50, shiftKey: true });
  expect(camera.heading).toBeCloseTo(10, 3);
  const before = camera.altitude;
  send('wheel', { deltaY: -500, deltaMode: 0 });
  stop();
  send('wheel', { deltaY: -500, deltaMode: 0 });
  expect(camera.altitude).toBeCloseTo(before / Math.E, 3);
});

async function openLook(document, size) {
  const headless = await openHeadless({ width: size, height: size });
  const opened = await open(document);
  const { view, camera } = opened;
  const options = { timeOfDay: 'noon', shadowMapSize: 0, contactShading: false, culling: false };
  const look = new Look(headless.renderer, new Scene().add(view), view, options);
  onTestFinished(() => headless.close());
  const shoot = async () => {
    look.render(camera, 0);
    return pictureOf(await headless.readPixels(), size, size, 4);
  };
  return { ...opened, look, shoot };
}

testWith('webgpu')(
  'the air is a blue rim from orbit, a blue sky from the ground, red at sunset, dark at night, and can be taken away',
  async () => {
    const { view, camera, look, goTo, shoot } = await openLook(OCEAN, 64);
    await goTo(12e6);
    expectAirFromOrbit(await shoot());
    await goTo(2);
    expectAirFromGround(await shoot());
    look.timeOfDay = 17.95;
    camera.heading = 255;
    await goTo(2);
    const glow = (await shoot()).mean([0, 0.44, 1, 0.49]);
    expect(glow[0]).toBeGreaterThan(glow[2] + 40);
    look.timeOfDay = 'night';
    expect(brightness((await shoot()).mean())).toBeLessThan(70);

    look.timeOfDay = 'noon';
    await view.setWorld(await loadWorld(OCEAN, { set: { 'globe.atmosphere': false, 'globe.seaLevel': -99 } }));
    await goTo(2);
    const airless = await shoot();
    expect(brightness(airless.mean([0, 0, 1, 0.4]))).toBeLessThan(30);
    expect(brightness(airless.mean([0, 0.6, 1, 1]))).toBeGreaterThan(80);
  },
);

testWith('webgpu')('no pixel of space shows through the ground, and moving the origin moves nothing', async () => {
  const { view, camera, goTo, shoot } = await openLook(CHALK, 128);
  for (const altitude of ALTITUDES.slice(1)) {
    camera.tilt = -90;
    await goTo(altitude);
    const picture = await shoot();
    expect(pixelsWhere(picture, (x, y) => brightness(picture.at(x, y)) < 100)).toEqual([]);
  }
  const [before, { origin }] = [await shoot(), view];
  // Away until the origin follows, and back by so little that it stays.
  camera.position.x = 2100 * Math.sign(camera.position.x);
  await view.settle(camera);
  camera.update();
  await view.settle(camera);
  expect(view.origin).not.toEqual(origin);
  expect(differences(before, await shoot(), 6).length).toBeLessThan(10);
});
