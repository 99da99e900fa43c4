import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { worldloomIn } from '../support/cli.js';
import { scratchFolder } from '../support/files.js';
import { ROOT, testWith } from '../support/needs.js';
import { validateGltf } from '../support/validator.js';

const folder = scratchFolder();
const worldloom = worldloomIn(folder);
const read = (name) => readFileSync(join(folder, name));

/** The middle of a large one, to keep the suite short. Blocks have ten times the triangles for their area. */
function partOf(name, { bounds }) {
  if (name === 'voxels') return ['--window=-60,60,60,180'];
  return bounds?.[2] <= 320 ? [] : ['--window=-200,-200,200,200'];
}

const examples = readdirSync(join(ROOT, 'examples')).flatMap((file) => /^(.*)\.yaml$/.exec(file)?.[1] ?? []);
const SLOW = ['asteroid', 'castle', 'caves', 'continent', 'countryside', 'hill-town', 'parish', 'valley'];

async function expectSound(name) {
  expect((await worldloom('new', name, 'fresh')).status).toBe(0);
  const text = String(read(`fresh/${name}.yaml`));
  expect(JSON.parse(read(join('fresh', /\$schema=(.*)/.exec(text)[1]))).title).toContain('Worldloom');
  const flags = [...partOf(name, parse(text)), '--check', '--strict', '--workers=1', '--json'];
  const { counts, errors, faults } = (
    await worldloom('build', `fresh/${name}.yaml`, '-o', 'built.glb', ...flags)
  ).json();
  expect({ errors, faults }).toEqual({ errors: [], faults: [] });
  if (name === 'pillar') expect(counts).toEqual({ solid: 1 });
  else if (name === 'planet') expect(counts.ground).toBeGreaterThan(0);
  else if (name === 'asteroid') expect(counts.prop).toBeGreaterThan(20);
  else if (name === 'dungeon') expect(counts.door).toBeGreaterThan(10);
  else if (name === 'canals') expect(counts.solid).toBeGreaterThan(4);
  else expect(counts.plant).toBeGreaterThan(20);
  expect(await validateGltf(read('built.glb'))).toEqual({ errors: [], warnings: [] });
}

for (const name of examples)
  testWith(SLOW.includes(name) && 'time')(`new ${name} writes a world that builds cleanly and fits its land`, () =>
    expectSound(name),
  );

test('new never writes over a file', async () => {
  writeFileSync(join(folder, 'pillar.yaml'), 'mine');
  expect([(await worldloom('new', 'pillar')).status, String(read('pillar.yaml'))]).toEqual([2, 'mine']);
});
