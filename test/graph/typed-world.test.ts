import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Ajv from 'ajv/dist/2020.js';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { buildWorld, defineNode, defineWorld, loadWorld, param, parseWorld } from '../../src/index.js';
import { noise, remap, scatter, terrain } from '../../src/nodes/index.js';
import { CASES } from '../nodes/conformance-cases.js';
import { ROOT } from '../support/needs.js';

const bytesOf = async (world) => Buffer.concat((await buildWorld(await world)).chunks);

test('a world in code is the same world as its document', async () => {
  const ground = terrain('ground', { height: noise('hills', { wavelength: 200 }) });
  const flat = remap('flat', { input: ground.slope, from: [25, 5] });
  const document = defineWorld({
    seed: 3,
    bounds: [0, 0, 90, 90],
    output: scatter('woods', { land: ground, density: flat, assets: ['oak'] }),
  });
  const text = `{ seed: 3, bounds: [0, 0, 90, 90], nodes: {
    hills: { type: noise, wavelength: 200 }, ground: { type: terrain, height: hills },
    flat: { type: remap, input: ground.slope, from: [25, 5] }, woods: { type: scatter, land: ground, density: flat, assets: [oak] } } }`;
  const expected = await bytesOf(parseWorld(text));
  expect((await bytesOf(loadWorld(document))).equals(expected)).toBe(true);
  expect((await bytesOf(parseWorld(JSON.stringify(document)))).equals(expected)).toBe(true);
});

test('two nodes in code may not share a name', () => {
  expect(() => defineWorld({ output: terrain('a', { height: noise('a') }) })).toThrow('Two nodes are named "a"');
});

test('a custom node is checked like any other, and what it throws points at it', async () => {
  const level = defineNode({
    type: 'level',
    revision: 1,
    family: 'Mine',
    help: 'Flat.',
    output: 'field',
    params: () => ({ at: param.number({ help: 'Its height.', max: 100 }).prefault(4) }),
    evaluate: ({ at }, context) =>
      context.field((samples) =>
        at < 0 ? JSON.parse('{') : new Float64Array(samples.x.count * samples.z.count).fill(at),
      ),
  });
  const load = (params) => loadWorld(defineWorld({ output: level('floor', params) }));
  expect([(await load()).heightAt(1, 2), (await load({ at: '9' })).heightAt(1, 2)]).toEqual([4, 9]);
  await expect(load({ at: 101 })).rejects.toThrow('node "floor", at: found 101, but it must be a number up to 100');
  const broken = await load({ at: -1 });
  expect(() => broken.heightAt(0, 0)).toThrow(
    expect.objectContaining({ code: 'GENERATION_FAILED', details: { node: 'floor', path: 'nodes.floor' } }),
  );
});

test('the JSON Schema accepts what the loader accepts, and refuses typos', () => {
  const valid = new Ajv({ strict: false }).compile(JSON.parse(readFileSync(join(ROOT, 'dist/schema.json'), 'utf8')));
  const examples = readdirSync(join(ROOT, 'examples')).filter((name) => name.endsWith('.yaml'));
  for (const document of [
    ...Object.values(CASES).flat(),
    ...examples.map((name) => parse(readFileSync(join(ROOT, 'examples', name), 'utf8'))),
  ]) {
    expect(valid(document) || valid.errors).toBe(true);
  }
  for (const node of [
    { type: 'nose' },
    { type: 'noise', wavelenght: 1 },
    { type: 'scatter', spacing: -1 },
    { type: 'heightmap' },
    {},
  ]) {
    expect(valid({ nodes: { node } })).toBe(false);
  }
});

test('slips in calling the library are named', async () => {
  const loading = loadWorld(defineWorld({ output: terrain('ground') }));
  await expect(buildWorld(loading)).rejects.toThrow('await loadWorld');
  const world = await loading;
  expect(() => world.raycast({ origin: { x: 0, y: 9, z: 0 }, direction: { x: 0, y: -1, z: 0 } })).toThrow('[x, y, z]');
  expect(() => world.tiles({ tileSize: Number.NaN })).toThrow('tile size');
});
