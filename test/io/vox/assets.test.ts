import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkWorld } from '../../../src/check/index.js';
import { buildWorld, loadWorld } from '../../../src/index.js';
import { worldloomIn } from '../../support/cli.js';
import { rejection, scratchFolder } from '../../support/files.js';
import { joined, readThings, withRole } from '../../support/glb.js';
import { SHARED, testWith } from '../../support/needs.js';
import { memoryFiles } from '../../support/sample-files.js';
import { validateGltf } from '../../support/validator.js';
import { chunk, model, shape, transform, voxFile } from './support.js';

const folder = scratchFolder();
const worldloom = worldloomIn(folder);

/** A white box 4 by 3 by 2 m, with a pane of red glass that sticks out of its front, on the right. */
function hut(...more) {
  const voxels = [[39, 0, 10, 216]];
  for (let at = 0; at < 40 * 30 * 20; at++)
    voxels.push([at % 40, 1 + (Math.floor(at / 40) % 30), Math.floor(at / 1200), 1]);
  return voxFile(model([40, 31, 20], voxels), chunk('MATL', [216, { _type: '_glass', _trans: 0.5 }]), ...more);
}

const scattered = (file, more = {}) => ({
  bounds: [0, 0, 60, 60],
  nodes: {
    hills: { type: 'noise', wavelength: 90, amplitude: 4 },
    ground: { type: 'terrain', height: 'hills' },
    props: { type: 'scatter', land: 'ground', spacing: 20, role: 'prop', assets: [{ file }], ...more },
  },
});

test('a .vox file is a model: merged faces that look outward, a tenth of a metre to a voxel, facing +Z', async () => {
  const readFile = memoryFiles({ 'HUT.VOX': hut(transform(0, 1, { _t: '500 -70 -33' }), shape(1, 0)) });
  const world = await loadWorld(scattered('HUT.VOX', { yaw: 0 }), { readFile });
  const bytes = joined((await buildWorld(world)).chunks);
  expect(await validateGltf(bytes)).toEqual({ errors: [], warnings: [] });
  expect((await checkWorld(world)).faults).toEqual([]);
  const [{ primitives, triangles, position }] = withRole(await readThings(bytes), 'prop');
  const local = triangles().map((corners) =>
    corners.map((corner) => corner.map((value, axis) => value - position[axis])),
  );
  const volume = local.reduce(
    (sum, [a, b, c]) =>
      sum +
      a[0] * (b[1] * c[2] - b[2] * c[1]) +
      a[1] * (b[2] * c[0] - b[0] * c[2]) +
      a[2] * (b[0] * c[1] - b[1] * c[0]),
    0,
  );
  expect(volume / 6).toBeCloseTo(24, 1);
  expect(local.length).toBeLessThan(60);
  const glass = primitives.find((primitive) => primitive.getMaterial().getAlphaMode() === 'BLEND');
  const corners = [...glass.getIndices().getArray()].map((at) => glass.getAttribute('POSITION').getElement(at, []));
  expect([0, 1, 2].map((axis) => Math.max(...corners.map((corner) => corner[axis])))).toEqual(
    [2, 1.1, 1.6].map((value) => expect.closeTo(value, 4)),
  );
  const [red, green] = glass.getAttribute('COLOR_0').getElement(glass.getIndices().getScalar(0), []);
  expect([red, green]).toEqual([expect.closeTo(((0xee / 255 + 0.055) / 1.055) ** 2.4, 3), 0]);
});

test('a recipe takes a .vox file by its path, and by a /Game/ path', async () => {
  mkdirSync(join(folder, 'Kit'));
  writeFileSync(join(folder, 'Kit/Hut.vox'), hut());
  const recipe = join(folder, 'recipe.json');
  for (const mesh of ['Kit/Hut.vox', '/Game/Hut.Hut']) {
    writeFileSync(recipe, JSON.stringify({ building_slots: [{ main_building: mesh }] }));
    const nodes = { ground: { type: 'terrain' }, hamlet: { type: 'village', land: 'ground', size: 60, recipe } };
    const world = await loadWorld({ bounds: [-50, -50, 50, 50], nodes }, { content: join(folder, 'Kit') });
    const houses = withRole(world.things(world.bounds), 'building');
    expect(houses.length).toBeGreaterThan(2);
    for (const { asset } of houses) expect([asset.name, asset.extent.max[1]]).toEqual(['Hut', expect.closeTo(2, 4)]);
  }
});

test('a damaged or empty one is refused with its name and place', async () => {
  const readFile = memoryFiles({ 'cut.vox': hut().subarray(0, 999), 'none.vox': voxFile(model([2, 2, 2], [])) });
  const build = async (file) => buildWorld(await loadWorld(scattered(file), { readFile }));
  expect(await rejection(build('cut.vox'))).toMatchObject({
    code: 'INVALID_FILE',
    message: expect.stringMatching(/cut\.vox.*cut short/),
    details: { path: 'nodes.props.assets[0].file' },
  });
  expect((await rejection(build('none.vox'))).message).toContain('"none" has no triangles');
});

test('inspect refuses a file that is cut off, leaves it alone, and reads saved edits', async () => {
  const cut = hut().subarray(0, 999);
  writeFileSync(join(folder, 'cut.vox'), cut);
  const { status, stderr } = await worldloom('inspect', 'cut.vox');
  expect([status, readFileSync(join(folder, 'cut.vox')).equals(cut)]).toEqual([2, true]);
  expect(stderr).toMatch(/^error: cut\.vox: .*cut short: it has 999 bytes of the [\d,]+ that it declares[^\n]*\n$/);
  const { json } = await worldloom(
    'inspect',
    join(import.meta.dirname, '../../formats/version-1/dug.blockedits'),
    '--json',
  );
  expect(json()).toMatchObject({ edits: 43, blocks: { stone: 40, air: 1 }, seed: '7', revisions: { voxels: 1 } });
});

testWith('shared')('inspect gives the expected values of every real file, and each can be scattered', async () => {
  const { files } = JSON.parse(readFileSync(join(SHARED, 'data/vox/expected.json'), 'utf8'));
  for (const [name, { version, totalVoxels, models }] of Object.entries(files)) {
    const file = join(SHARED, 'data/vox', name);
    const found = (await worldloom('inspect', file, '--json')).json();
    expect(found, name).toMatchObject({ ok: true, version, voxels: totalVoxels, models });
    const bytes = joined((await buildWorld(await loadWorld(scattered(file)))).chunks);
    expect(await validateGltf(bytes), name).toEqual({ errors: [], warnings: [] });
    const [prop] = withRole(await readThings(bytes), 'prop');
    const heights = prop.vertices().map(([, y]) => y - prop.position[1]);
    expect([prop.triangles().length, Math.max(...heights)], name).toEqual([
      found.triangles,
      expect.closeTo(found.size[1], 4),
    ]);
  }
});
