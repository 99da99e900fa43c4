import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { WorldloomError } from '../../src/values/problem.js';
import { readFile } from '../../src/world/file-access.js';
import { decodeFile } from '../../src/world/load-files.js';
import { rejection } from '../support/files.js';
import { SHARED, testWith } from '../support/needs.js';
import { boxesGltf } from '../support/sample-files.js';

const MODELS = {
  'in/hut.gltf': boxesGltf([2, 1, 2, 6, 4, 5]),
  'in/../post.gltf': boxesGltf([0, 0, 0, 0.2, 1, 0.2]),
  'content/Kit/House.gltf': boxesGltf([0, 0, 0, 5, 4, 7]),
};

async function load(recipe, { files = {}, content = undefined, location = 'in/my.recipe.json' } = {}) {
  const text = typeof recipe === 'string' || recipe instanceof Uint8Array ? recipe : JSON.stringify(recipe, null, 1);
  const all = { ...MODELS, 'in/my.recipe.json': text, ...files };
  const reads = [];
  const read = async (at) => {
    if (!(at in all)) throw new WorldloomError('FILE_NOT_FOUND', `${at} does not exist.`);
    reads.push(at);
    return Buffer.from(all[at]);
  };
  return { ...(await decodeFile({ location, format: 'recipe', settings: {}, content }, read)), reads };
}

const withHut = (entry) => ({ building_slots: [{ main_building: { mesh: 'hut.gltf', ...entry } }] });

describe('a recipe', () => {
  test('has the defaults of the plugin, and reads each model once', async () => {
    const { data, reads, warnings } = await load({
      building_slots: [
        { main_building: { mesh: 'hut.gltf' }, local_props: ['../post.gltf'] },
        { main_building: 'hut.gltf' },
      ],
    });
    const entry = {
      model: 0,
      scaleMin: [1, 1, 1],
      scaleMax: [1, 1, 1],
      uniformScale: false,
      weight: 1,
      yaw: 0,
      lift: 0,
    };
    expect(data).toMatchObject({ name: 'my', type: 'village', meshNames: ['hut.gltf', '../post.gltf'], densities: {} });
    expect(data.buildings).toEqual([
      { id: 'Building1', weight: 1, buildings: [entry], localProps: [{ ...entry, model: 1 }], minCount: 0 },
      { id: 'Building2', weight: 1, buildings: [entry], localProps: [], minCount: 0 },
    ]);
    expect(data.models[0].extent).toEqual({ min: [-2, 0, -1.5], max: [2, 3, 1.5] });
    expect(reads).toEqual(['in/my.recipe.json', 'in/hut.gltf', 'in/../post.gltf']);
    expect(warnings).toEqual([]);
    expect(structuredClone(data).meshNames).toEqual(data.meshNames);
  });

  test.each([
    ['village', 'Side Road-Props', 'side_road_props', 0.28],
    ['Village', 'ScatterProps', 'scatter_props', 0.65],
    ['village', 'irregular_props', 'scatter_props', 0.65],
    ['FARM', 'Dirt', 'dirt', 1],
    ['farm', 'crops', 'crops', 0.82],
    ['farm', 'scare_crow', 'scarecrow', 0.5],
    ['cemetery', 'tombs', 'tombs', 0.9],
    ['cemetery', 'panteon', 'panteon', 0.5],
    ['cemetery', 'Pantheon', 'panteon', 0.5],
  ])('of a %s reads the slot "%s" as %s, of density %s', async (region_type, slot_id, id, density) => {
    const { data } = await load({ region_type, density_slots: [{ slot_id, meshes: ['hut.gltf'] }] });
    expect(data.densities).toEqual({ [id]: { density, entries: [expect.objectContaining({ model: 0 })] } });
  });

  test('has scales with Z up, and our own fields', async () => {
    const entry = { scale_min: [1, 2, 3], scale_max: [4, 5, 6], uniform_scale: true, yaw: 90, z_offset: -0.2 };
    const { data } = await load({
      building_slots: [{ main_building: { mesh: 'hut.gltf', ...entry }, min_count: 1, max_count: 1 }],
    });
    expect(data.buildings[0]).toMatchObject({ minCount: 1, maxCount: 1 });
    expect(data.buildings[0].buildings).toMatchObject([
      { scaleMin: [1, 3, 2], scaleMax: [4, 6, 5], uniformScale: true, yaw: 90, lift: -0.2 },
    ]);
  });

  test('swaps scales that are the wrong way round, and says so', async () => {
    const { data, warnings } = await load(withHut({ scale_min: 2 }));
    expect(data.buildings[0].buildings).toMatchObject([{ scaleMin: [1, 1, 1], scaleMax: [2, 2, 2] }]);
    expect(warnings).toMatchObject([{ code: 'SCALES_SWAPPED' }]);
  });

  test('leaves out disabled slots and a road with no mesh, and never reads their files', async () => {
    const { data } = await load({
      building_slots: [{ enabled: false, main_building: 'gone.glb' }, { main_building: 'hut.gltf' }],
      boundary_slots: [
        { slot_id: 'Fence', enabled: false, mesh: 'gone.glb' },
        { slot_id: 'GATE', mesh: 'hut.gltf' },
      ],
      road_slot: { slot_id: 'road', mesh: { mesh: 'None' } },
      density_slots: [{ slot_id: 'scatter_props', enabled: false, meshes: ['gone.glb'] }],
    });
    expect(data.buildings.map(({ id }) => id)).toEqual(['Building2']);
    expect([data.fence, data.gate?.model, data.road, data.densities]).toEqual([undefined, 0, undefined, {}]);
  });

  test('leaves out a fence whose mesh is not set, as Unreal writes it', async () => {
    const { data } = await load({ ...withHut({}), boundary_slots: [{ slot_id: 'Fence', mesh: { mesh: 'None' } }] });
    expect(data.fence).toBeUndefined();
  });

  test('reads the accents of a building id alike, however they are encoded', async () => {
    const { data } = await load({ building_slots: [{ building_id: 'Hu\u0308tte', main_building: 'hut.gltf' }] });
    expect(data.buildings[0].id).toBe('H\u00fctte');
  });

  test('gives a building one garden fence or several', async () => {
    const fences = ['hut.gltf', ['hut.gltf', { mesh: 'hut.gltf', weight: 2 }], undefined];
    const { data } = await load({
      building_slots: fences.map((garden_fence) => ({ main_building: 'hut.gltf', garden_fence })),
    });
    expect(data.buildings.map(({ gardenFences }) => gardenFences?.map(({ weight }) => weight))).toEqual([
      [1],
      [1, 2],
      undefined,
    ]);
  });

  test.each([
    [{ min: [100, -200, -50], max: [500, 400, 250] }],
    [{ origin: [300, 100, 100], extent: [200, 300, 150] }],
  ])('places a mesh by its bounds alone: %j', async (bounds) => {
    const { data, reads } = await load(withHut({ mesh: '/Game/Kit/Barn.Barn', bounds }));
    expect(data.models[0]).toMatchObject({ extent: { min: [-2, 0, -3], max: [2, 3, 3] }, pivot: [-3, 0.5, -1] });
    expect([data.meshNames, reads.length]).toEqual([['/Game/Kit/Barn.Barn'], 1]);
    const [{ positions: p, indices }] = data.models[0].levels[0];
    let volume = 0;
    for (let at = 0; at < indices.length; at += 3) {
      const [a, b, c] = [0, 1, 2].map((corner) => p.subarray(3 * indices[at + corner]));
      volume +=
        a[0] * (b[1] * c[2] - b[2] * c[1]) + a[1] * (b[2] * c[0] - b[0] * c[2]) + a[2] * (b[0] * c[1] - b[1] * c[0]);
    }
    expect(volume / 6).toBeCloseTo(72);
  });

  test("knows the bounds of Unreal's basic shapes", async () => {
    const { data } = await load(withHut({ mesh: '/Engine/BasicShapes/Cube.Cube' }));
    expect(data.models[0]).toMatchObject({ extent: { max: [0.5, 1, 0.5] }, pivot: [0, 0.5, 0] });
  });

  test.each(['/Game/Kit/House.House', '/Game/Kit/House', "StaticMesh'/Game/Kit/House.House'"])(
    'finds %s in the content folder',
    async (mesh) => {
      const { data } = await load(withHut({ mesh }), { content: 'content/' });
      expect([data.meshNames, data.models[0].extent.max]).toEqual([[mesh], [2.5, 4, 3.5]]);
    },
  );

  test('may name models of the built-in kit', async () => {
    const { data } = await load(
      'region_type: farm\ndensity_slots: [{ slot_id: dirt, meshes: [kit:dirt, kit:Hay_Cart] }]',
    );
    expect(data.models.map(({ name }) => name)).toEqual(['dirt', 'hay cart']);
    const { message } = await rejection(load('region_type: farm\nroad_slot: { mesh: kit:dirty }'));
    expect(message).toMatch(/my.recipe.json:2:14: road_slot.mesh.mesh: .* Did you mean "dirt"/);
  });

  test('has the same hash however it is written, and another when a model changes', async () => {
    const { hash } = await load(withHut({ weight: 2 }));
    const json =
      '\ufeff{ // huts\r\n\t"building_slots": [{"main_building": {"weight": "2", "mesh": "hut.gltf",},},],\r\n}';
    const yaml = 'building_slots:\n  - main_building: { mesh: hut.gltf, weight: 2 }\n';
    for (const text of [json, yaml, Buffer.from(json, 'utf16le')]) expect((await load(text)).hash).toBe(hash);
    const files = { 'in/hut.gltf': MODELS['content/Kit/House.gltf'] };
    expect((await load(withHut({ weight: 2 }), { files })).hash).not.toBe(hash);
  });

  test.each([
    [
      'building_slots:\n  - main_building: hut.gltf\n    wieght: 2',
      'UNKNOWN_KEY',
      3,
      'building_slots[0].wieght',
      'Did you mean "weight"',
    ],
    [
      'building_slots:\n  - main_building:\n      mesh: hut.gltf\n      scale: 2',
      'UNKNOWN_KEY',
      4,
      'building_slots[0].main_building.scale',
      'scale_min',
    ],
    [
      'building_slots:\n  - main_building: gone.glb',
      'FILE_NOT_FOUND',
      2,
      'building_slots[0].main_building.mesh',
      'in/gone.glb',
    ],
    ['building_slots:\n  - weight: 1', 'MISSING_VALUE', 2, 'building_slots[0].main_building', 'enabled'],
    [
      'building_slots:\n  - { main_building: hut.gltf, min_count: 2, max_count: 1 }',
      'INVALID_VALUE',
      2,
      'building_slots[0].max_count',
      'min_count is 2',
    ],
    [
      'building_slots:\n  - { main_building: hut.gltf, building_id: fence }',
      'INVALID_VALUE',
      2,
      'building_slots[0].building_id',
      'already',
    ],
    ['centerpiece: { mesh: hut.gltf, scale_min: "1,5" }', 'INVALID_VALUE', 1, 'centerpiece.scale_min', 'decimal point'],
    ['centerpiece: { weight: 1 }', 'MISSING_VALUE', 1, 'centerpiece.mesh', 'bounds'],
    ['centerpiece: /Game/Kit/House.House', 'FILE_NOT_FOUND', 1, 'centerpiece.mesh', '--content'],
    ['centerpiece: House.uasset', 'UNSUPPORTED', 1, 'centerpiece.mesh', 'give its bounds'],
    ['centerpiece: { bounds: { min: [0, 0, 0] } }', 'MISSING_VALUE', 1, 'centerpiece.bounds', 'min and max'],
    ['centerpiece: { bounds: { extent: [0, 1, 1] } }', 'INVALID_VALUE', 1, 'centerpiece.bounds', 'empty'],
    [
      'region_type: farm\nbuilding_slots:\n  - { main_building: hut.gltf, garden_fence: hut.gltf }',
      'UNKNOWN_KEY',
      3,
      'building_slots[0].garden_fence',
      'only a village',
    ],
    ['region_type: frm', 'INVALID_VALUE', 1, 'region_type', 'Did you mean "farm"'],
    [
      'region_type: farm\ndensity_slots:\n  - slot_id: crop',
      'UNKNOWN_NAME',
      3,
      'density_slots[0].slot_id',
      'Did you mean "crops"',
    ],
    ['density_slots:\n  - slot_id: crops', 'UNKNOWN_NAME', 2, 'density_slots[0].slot_id', "a farm's"],
    [
      'density_slots:\n  - slot_id: scatter_props\n  - slot_id: irregular_props',
      'INVALID_VALUE',
      3,
      'density_slots[1].slot_id',
      'twice',
    ],
    [
      'density_slots:\n  - { slot_id: scatter_props, density: 65 }',
      'INVALID_VALUE',
      2,
      'density_slots[0].density',
      'from 0 to 1',
    ],
    ['version: 1\nnodes: {}', 'INVALID_FILE', 2, 'nodes', 'world document'],
  ])('refuses %j', async (text, code, line, path, words) => {
    const error = await rejection(load(text));
    expect(error.toJSON()).toMatchObject({ code, file: 'in/my.recipe.json', line, path });
    expect(error.message).toContain(words);
  });

  test.each([[''], ['[1]'], ['{ "a": '], ['\0\0\0\0']])('refuses what is no recipe: %j', async (text) => {
    const error = await rejection(load(text));
    expect([error.name, error.message]).toEqual(['WorldloomError', expect.stringContaining('in/my.recipe.json')]);
  });

  test('says so if it was pasted with its Markdown fence', async () => {
    expect((await rejection(load('```json\n{ "region_type": "farm" }\n```'))).message).toContain('Markdown');
  });

  testWith('shared')('is read with real models', async () => {
    for (const [type, models] of [
      ['village', 8],
      ['farm', 3],
      ['cemetery', 5],
    ]) {
      const location = join(SHARED, `worlds/${type}.recipe.json`);
      const { data } = await decodeFile({ location, format: 'recipe', settings: {} }, readFile);
      expect([data.type, data.name, data.models.length]).toEqual([type, type, models]);
    }
  });
});
