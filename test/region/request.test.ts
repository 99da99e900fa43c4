import { describe, expect, test } from 'vitest';
import { generateScatterRegion, runRegionCommand } from '../../src/region/index.js';
import { inMemory, RECIPES, requestFor } from './support.js';

const ALWAYS = ['success', 'command', 'generator', 'region_type', 'seed', 'warnings', 'errors'];
const small = (more = {}) => requestFor('cemetery', { size_m: 20, ...more });
const ask = (request, files = {}, options = {}) => generateScatterRegion(request, { ...inMemory(files), ...options });

describe('a request', () => {
  test('is checked in order, and the first fault ends the check', async () => {
    const request = { region_type: 'Castle', center: [1, 2], size_m: 0, seed: 'many', recipe_asset: '' };
    for (const field of Object.keys(request)) {
      const result = await ask(request);
      expect(Object.keys(result)).toEqual(ALWAYS);
      expect(result).toMatchObject({ success: false, command: 'generate_scatter_region', generator: 'worldloom' });
      expect(result.errors).toEqual([{ code: 'INVALID_SPEC', message: expect.stringMatching(`^${field} is `) }]);
      request[field] = small()[field];
    }
    expect((await ask(request)).success).toBe(true);
  });

  test.each([
    ['center', undefined],
    ['center', [0, 0, 0, 0]],
    ['center', [0, null, 0]],
    ['center', [0, 1e15, 0]],
    ['center', '0,0,0'],
    ['size_m', undefined],
    ['size_m', -5],
    ['size_m', '1,5'],
    ['size_m', true],
    ['recipe_asset', undefined],
    ['recipe_asset', 7],
    ['region_type', ['farm']],
  ])('is refused with %s = %j', async (field, value) => {
    const { errors } = await ask(small({ [field]: value }));
    expect(errors).toEqual([{ code: 'INVALID_SPEC', message: expect.stringMatching(`^${field} is `) }]);
  });

  test('is a village with the seed 12345 unless it says otherwise', async () => {
    expect(await ask({})).toMatchObject({ region_type: 'village', seed: 12345 });
  });

  test.each([
    [7.9, 7],
    [-7.9, -7],
    [2 ** 31, -(2 ** 31)],
    [2 ** 32 + 5, 5],
    ['12', 12],
    [0, 0],
  ])('has the seed %j truncated to %i', async (seed, truncated) => {
    const result = await ask(small({ seed }));
    expect(result).toMatchObject({ seed: truncated, region_actor: `ScatterRegion_cemetery_${truncated}` });
    expect(result).toEqual(await ask(small({ seed: truncated })));
  });

  test('has its size clamped, with a warning', async () => {
    const [least, less] = [await ask(small()), await ask(small({ size_m: 0.5 }))];
    expect(less).toEqual({ ...least, warnings: [expect.stringContaining('clamped to 20'), ...least.warnings] });
    expect((await ask(small({ size_m: 5000, recipe_asset: 'none' }))).warnings[0]).toContain('clamped to 1000');
  });

  test('reads the same in any letter case, with unknown fields, and as untidy JSON', async () => {
    const text = `\ufeff// graves\r\n${JSON.stringify(small({ region_type: 'CeMeTeRy', size_m: '20', more: {} })).replace(/}$/, ',}')}`;
    expect(await ask(text)).toEqual(await ask(small()));
  });

  test.each(['', '{ "center": ', '[]', 'null', 'size_m: 20', '['.repeat(100_000)])(
    'that is no JSON object is only refused (%#)',
    async (text) => {
      expect(await ask(text)).toEqual({ success: false, error: 'Invalid JSON params' });
    },
  );

  test('can be sent by the name of its command, and by no other', async () => {
    expect(await runRegionCommand('generate_scatter_region', JSON.stringify(small()), inMemory())).toEqual(
      await ask(small()),
    );
    expect(await runRegionCommand('clear', '{')).toEqual({
      success: false,
      error: 'Unknown scatter region command: clear',
    });
  });
});

describe('its recipe', () => {
  const recipe = JSON.stringify(RECIPES.cemetery);
  test.each([
    ['/Game/Recipes/DA_cemetery.DA_cemetery', 'DA_cemetery'],
    ['/Game/Recipes/DA_cemetery', 'DA_cemetery'],
    ["ScatterRegionRecipeDataAsset'/Game/Recipes/DA_cemetery.DA_cemetery'", 'DA_cemetery'],
    ["/Script/SeeleScatterRegions.Recipe'/Game/Old/Yard.Yard'", 'Yard'],
    ['near\\graves.recipe.json', 'graves'],
  ])('may be %s', async (recipe_asset, recipe_row) => {
    const files = { 'Content/Old/Yard.YAML': recipe, 'in/near/graves.recipe.json': recipe };
    const result = await ask(small({ recipe_asset }), files, { base: 'in/request.json' });
    expect(result).toEqual({ ...(await ask(small())), recipe_asset, recipe_row });
  });

  test.each([
    ['/Game/Recipes/Gone.Gone', 'Content/Recipes/Gone'],
    ['/Game/../Content/Recipes/DA_cemetery', '".."'],
    ['/Game/Recipes/DA_farm', 'for a farm'],
    ['/SeeleScatterRegions/Recipes/DA_Farm_Demo', 'for a farm'],
    ['/SeeleScatterRegions/Recipes/DA_Cemetary_Demo', 'Did you mean "DA_Cemetery_Demo"'],
    ['DA_cemetery.uasset', 'JSON or YAML'],
    ['torn.json', 'torn.json:1'],
    ['typo.yaml', 'Did you mean "region_type"'],
    ['meshless.yaml', 'gone.glb'],
  ])('is not found as %s, which comes before any fault of the world', async (recipe_asset, words) => {
    const files = {
      'torn.json': '{ "a": [ }',
      'typo.yaml': 'region_typ: farm',
      'meshless.yaml': 'region_type: cemetery\nroad_slot: { mesh: gone.glb }',
    };
    const result = await ask(small({ recipe_asset }), files, { world: 'gone.yaml' });
    expect(Object.keys(result)).toEqual(ALWAYS);
    expect(result.errors).toEqual([{ code: 'ASSET_NOT_FOUND', message: expect.stringContaining(words) }]);
  });
});

test.each([
  ['gone.yaml', 'gone.yaml'],
  [{ version: 1, nodes: { ground: { type: 'terain' } } }, 'Did you mean "terrain"'],
  [{ version: 1, nodes: { rock: { type: 'model', file: 'Content/Kit/Rock.gltf' } } }, 'not a land'],
])('the world %j is unavailable', async (world, words) => {
  const result = await ask(small(), {}, { world });
  expect(Object.keys(result)).toEqual(ALWAYS);
  expect(result.errors).toEqual([{ code: 'WORLD_UNAVAILABLE', message: expect.stringContaining(words) }]);
});

test.each([
  ['an empty recipe', { recipe_asset: 'empty.yaml' }, undefined],
  ['the sea', {}, { version: 1, nodes: { ground: { type: 'terrain', height: -5, seaLevel: 0 } } }],
])('the build fails on %s, with counts of zero and no bounds', async (_, more, world) => {
  const result = await ask(small(more), { 'empty.yaml': 'region_type: cemetery' }, { world });
  expect(result).toMatchObject({
    success: false,
    errors: [{ code: 'BUILD_FAILED' }],
    instance_count: 0,
    instances: [],
  });
  expect([result.slot_counts, 'bounds' in result, result.region_actor]).toEqual([
    {},
    false,
    'ScatterRegion_cemetery_5',
  ]);
});
