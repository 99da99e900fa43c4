import { PerspectiveCamera, Scene, Vector3 } from 'three/webgpu';
import { expect, onTestFinished } from 'vitest';
import { loadWorld } from 'worldloom';
import { openHeadless } from 'worldloom/render';
import { WorldView } from 'worldloom/three';
import { Look } from 'worldloom/three/look';
import { testWith } from '../support/needs.js';
import { brightness, differences, loneTree, pictureOf, pixelsWhere } from './support.js';

const SIDE = 120;
const test = (name, body) => testWith('webgpu', 'time')(name, body, 120_000);

/** A view of `document` from `position`, in world metres, toward `target`. */
async function open(document, position, target, { origin = [0, 0, 0], ...options } = {}) {
  const headless = await openHeadless({ width: SIDE, height: SIDE });
  const view = new WorldView(await loadWorld(document), { workers: 1, origin });
  const scene = new Scene().add(view);
  const look = new Look(headless.renderer, scene, view, { shadowMapSize: 1024, ...options });
  onTestFinished(async () => {
    look.dispose();
    view.dispose();
    await headless.close();
  });
  const camera = new PerspectiveCamera(40, 1, 0.5, 1000);
  camera.position.set(...position.map((value, axis) => value - origin[axis]));
  camera.lookAt(...target.map((value, axis) => value - origin[axis]));
  await view.settle(camera);
  const draw = async (seconds = 0) => {
    look.render(camera, seconds);
    return pictureOf(await headless.readPixels(), SIDE, SIDE, 4);
  };
  return { look, view, scene, camera, draw };
}

test('shadows fall away from the sun, and night is darker and bluer than noon', async () => {
  const { look, draw } = await open(loneTree(), [0, 80, 0.01], [0, 0, 0]);
  const at = async (time) => {
    look.timeOfDay = time;
    return draw();
  };
  // North is up. The sun is in the east in the morning, the south at noon and the west in the afternoon.
  for (const [time, east, north] of [
    [8, -0.87, 0.5],
    [12, 0, 1],
    [16, 0.87, 0.5],
  ]) {
    const picture = await at(time);
    const lit = brightness(picture.mean([0.3, 0.8, 0.7, 0.9]));
    const shadow = pixelsWhere(picture, (x, y) => {
      const color = picture.at(x, y);
      return brightness(color) < 0.8 * lit && color[2] >= color[1] - 4;
    });
    expect(shadow.length).toBeGreaterThan(40);
    const [x, y] = [0, 1].map((axis) => shadow.reduce((sum, pixel) => sum + pixel[axis] + 0.5 - SIDE / 2, 0));
    expect((x * east - y * north) / Math.hypot(x, y)).toBeGreaterThan(0.95);
  }
  const [noon, night] = [(await at('noon')).mean(), (await at('night')).mean()];
  expect(brightness(night)).toBeLessThan(0.6 * brightness(noon));
  expect(brightness(night)).toBeGreaterThan(20);
  expect(night[2] / night[0]).toBeGreaterThan(1.3 * (noon[2] / noon[0]));
});

test('wind moves a crown and its shadow, and not the trunk or the ground', async () => {
  const options = { wind: 3, sky: false, timeOfDay: 'noon' };
  const { draw } = await open(loneTree(), [0, 9, 24], [0, 4, 0], options);
  const [before, after] = [await draw(0), await draw(1.5)];
  const moved = differences(before, after, 12);
  expect(moved.filter(([, y]) => y < 60).length).toBeGreaterThan(100);
  expect(moved.filter(([, y]) => y > 88)).toEqual([]);

  const above = await open(loneTree(), [0, 40, -7], [0, 0, -7.01], options);
  const [first, second] = [await above.draw(0), await above.draw(1.5)];
  const isGrey = ([red, green, blue]) => blue > 0.8 * Math.max(red, green);
  const onGround = differences(first, second, 20).filter(
    (pixel) => isGrey(first.at(...pixel)) && isGrey(second.at(...pixel)),
  );
  expect(onGround.length).toBeGreaterThan(20);
});

test('nothing changes when the origin moves', async () => {
  const meadow = { bounds: [19e6, 500, 19e6 + 200, 700], nodes: { ground: { type: 'terrain' } } };
  const from = async (origin) => (await open(meadow, [19e6 + 100, 1.7, 600], [19e6 + 104, 0, 594], { origin })).draw();
  const [first, second] = [await from([19e6, 0, 512]), await from([19e6 + 333, 0, 1024])];
  expect(differences(first, second, 12).length).toBeLessThan(0.02 * SIDE * SIDE);
});

test("a dungeon's torches light the floor before them, until they are taken down", async () => {
  const cellar = { seed: 1, nodes: { keep: { type: 'dungeon', size: [18, 18], props: 0 } } };
  const options = { timeOfDay: 'night', origin: [300, 0, -200], shadowMapSize: 0, contactShading: false };
  const { view, camera, draw } = await open(cellar, [0, 90, 0.01], [0, 0, 0], options);
  const torches = view.world.things(view.world.bounds).filter(({ tags }) => tags.includes('torch'));
  const lit = await draw();
  const floors = torches.map(({ position, rotation: [x, y, z, w] }) => {
    const place = new Vector3(0, 0, 1.5).applyQuaternion({ x, y, z, w }).add(new Vector3(position[0], 0, position[2]));
    const seen = view.toScene(place).project(camera);
    return [1 + seen.x, 1 - seen.y].map((share) => Math.floor((share * SIDE) / 2));
  });
  await view.edit(torches.map(({ id }) => ({ delete: id })));
  await view.settle(camera);
  const dark = await draw();
  expect(torches.length).toBeGreaterThan(3);
  for (const pixel of floors) expect(lit.at(...pixel)[0] - dark.at(...pixel)[0]).toBeGreaterThan(30);
  const isNear = ([x, y]) => floors.some((floor) => Math.hypot(floor[0] - x, floor[1] - y) < 20);
  expect(differences(lit, dark, 6).filter((pixel) => !isNear(pixel))).toEqual([]);
});

test('the painterly styles flatten grass, and the outline draws dark lines round a tree', async () => {
  const meadow = loneTree();
  meadow.nodes.ground.cover = undefined;
  const { look, draw } = await open(meadow, [0, 1.2, 22], [0, 3, 0], { timeOfDay: 'noon', supersampling: 2 });
  const styled = async (style) => {
    look.style = style;
    return draw();
  };
  const roughness = (picture) =>
    pixelsWhere(picture, (x, y) => x > 0 && y > 100).reduce(
      (sum, [x, y]) => sum + Math.abs(brightness(picture.at(x, y)) - brightness(picture.at(x - 1, y))),
      0,
    );
  const natural = await styled('natural');
  for (const style of ['painterly', 'painterly-fast'])
    expect(roughness(await styled(style))).toBeLessThan(0.85 * roughness(natural));
  const outlined = await styled('outline');
  const change = (x, y) => brightness(outlined.at(x, y)) - brightness(natural.at(x, y));
  expect(pixelsWhere(natural, (x, y) => change(x, y) < -20).length).toBeGreaterThan(100);
  expect(differences(natural, outlined, 8).filter(([, y]) => y > 100)).toEqual([]);
  await expect(styled('sketch')).rejects.toThrow(/one of natural/);
});

test('it follows a change of world, and gives the scene back when disposed', async () => {
  const painted = (color) => ({
    bounds: [-20, -20, 20, 20],
    nodes: { ground: { type: 'terrain', cover: [{ name: 'clay', color }] } },
  });
  const { look, view, scene, camera, draw } = await open(painted('#b04030'), [0, 20, 0.01], [0, 0, 0]);
  const red = (await draw()).mean();
  await view.setWorld(await loadWorld(painted('#906050')));
  await view.settle(camera);
  expect((await draw()).mean()[1]).toBeGreaterThan(red[1] + 20);
  look.dispose();
  expect(scene.children).toEqual([view]);
  expect(scene.fogNode ?? scene.backgroundNode ?? null).toBeNull();
  expect(view.tiles[0].mesh.material.type).toBe('MeshStandardMaterial');
});

test("it gives a view back the user's own materials", async () => {
  const { view, scene } = await open(loneTree(), [0, 80, 0.01], [0, 0, 0]);
  const mine = (plain) => Object.assign(plain.clone(), { name: 'mine' });
  view.setMaterials(mine);
  const renderer = { isWebGPURenderer: true, shadowMap: {} };
  new Look(renderer, scene, view).dispose();
  expect([view.materials, view.tiles[0].mesh.material.name]).toEqual([mine, 'mine']);
});
