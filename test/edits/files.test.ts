import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { buildWorld, loadWorld, parseWorld, readEdits, saveEdits, WorldloomError } from '../../src/index.js';
import { worldloomIn } from '../support/cli.js';
import { rejection, scratchFolder } from '../support/files.js';

const FIXTURE = join(import.meta.dirname, '../formats/version-1/player.edits');
const SAVED = readFileSync(FIXTURE, 'utf8');
const POSTS = `seed: 3
bounds: [-40, -40, 40, 40]
nodes:
  ground: { type: terrain }
  crate: { type: box, size: [1, 1, 1] }
  spots: { type: points, at: [[0.5, 0.5], [10.5, 0.5], [20.5, 0.5], [30.5, 0.5]] }
  posts: { type: place, land: ground, points: spots, assets: [crate] }
`;
const folder = scratchFolder();
const worldloom = worldloomIn(folder);
const write = (name, content) => {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
};
const idsInGlb = ({ chunks }) => {
  const bytes = Buffer.concat(chunks);
  return JSON.parse(bytes.subarray(20, 20 + bytes.readUInt32LE(12))).nodes.flatMap(({ extras }) => extras?.id ?? []);
};
const idsOf = (world) =>
  world
    .things(world.bounds)
    .map(({ id }) => id)
    .sort();

test('under another revision every edit is kept, with a warning for each that has lost its target', async () => {
  const older = readEdits(SAVED.replace('"place":1', '"place":0'));
  const world = await parseWorld(POSTS.replace('[10.5, 0.5], ', ''), { edits: older });
  expect(world.edits).toEqual(older.edits);
  expect(world.warnings).toMatchObject([
    { id: 'posts/10,0/0', message: expect.stringContaining('revision 0 of "place"') },
  ]);
});

test('a file that is cut off anywhere is refused', () => {
  for (let length = 0; length < SAVED.trimEnd().length; length += 7)
    expect(() => readEdits(SAVED.slice(0, length)), `${length}`).toThrow(WorldloomError);
});

test.each([
  ['{ delet: a }', /line 9: edits\[0\].*Did you mean "delete"/],
  ['{ delete: a, move: a }', /both delete and move/],
  ['{ move: a }', /changes nothing/],
  ['{ move: a, to: [1] }', /edits\[0\]\.to/],
  ['{ move: a, too: [1, 2] }', /unknown key "too"/],
  ['{ add: a }', /at: missing/],
  ['{ add: a, at: [0, 0], rotation: [0, 0, 0, 0] }', /quaternion/],
  ['{ dig: { center: [0, 0, 0], radius: 1 } }', /cannot be dug/],
  ['{ file: missing.json }', /line 9: edits\[0\].*missing\.json/],
])('the edit %s is refused', async (edit, message) => {
  expect((await rejection(parseWorld(`${POSTS}edits:\n  - ${edit}\n`))).message).toMatch(message);
});

test('ids need no quotes, and files, imported documents and the caller all have their say', async () => {
  write(
    'inner.yaml',
    `${POSTS}edits: [{ delete: posts/0,0/0 }, { add: bench, at: ["3", 4], asset: crate }, more.yaml]`,
  );
  write('more.yaml', '\ufeff- delete: posts/10,0/0\r\n');
  const outer = 'bounds: [-40, -40, 40, 40]\nnodes: { yard: { type: document, file: inner.yaml } }\n';
  const file = write('outer.yaml', `${outer}edits: [{ move: yard/bench, to: [7, 7] }]`);
  const world = await loadWorld(file, { edits: { delete: 'yard/posts/20,0/0' } });
  expect(idsOf(world)).toEqual(['yard/bench/0,0/0', 'yard/posts/30,0/0']);
  expect([world.thing('yard/bench/0,0/0').position, world.lostEdits()]).toEqual([[7, 0, 7], []]);
});

test('a save replaces only a sound save', async () => {
  const world = await parseWorld(POSTS);
  const file = join(folder, 'save.json');
  for (const id of ['posts/0,0/0', 'posts/10,0/0']) saveEdits(file, world.edit({ delete: id }));
  expect(idsOf(await parseWorld(POSTS, { edits: file }))).toEqual(['posts/0,0/0', 'posts/20,0/0', 'posts/30,0/0']);
  for (const content of [SAVED.slice(0, 200), SAVED.replace('"version":1', '"version":2'), '- delete: a']) {
    write('save.json', content);
    expect(() => saveEdits(file, world)).toThrow(/left as it is/);
    expect(readFileSync(file, 'utf8')).toBe(content);
  }
});

test('commands take --edits, and a newer or damaged file stops them before they write', async () => {
  write('posts.yaml', POSTS);
  const build = (edits) => worldloom('build', 'posts.yaml', '--edits', edits, '-o', 'out.glb', '--json');
  for (const [content, code] of [
    [SAVED.replace('"version":1', '"version":2,"new":1'), 'UNSUPPORTED'],
    [SAVED.slice(0, 300), 'INVALID_FILE'],
  ]) {
    const { status, json } = await build(write('bad.json', content));
    expect([status, json().errors]).toMatchObject([2, [{ code, message: expect.stringContaining('bad.json') }]]);
    expect([existsSync(join(folder, 'out.glb')), readFileSync(join(folder, 'bad.json'), 'utf8')]).toEqual([
      false,
      content,
    ]);
  }
  const { counts, warnings } = (await build(write('good.json', SAVED.replace('posts/0,0/0', 'posts/1,0/0')))).json();
  expect([counts, warnings]).toMatchObject([{ prop: 4, marker: 1 }, [{ code: 'EDIT_NOT_APPLIED', id: 'posts/1,0/0' }]]);
});

test('a warning gives the file and line of its edit, and says why a copied id finds nothing', async () => {
  const nodes = `${POSTS}  lane: { type: road, land: posts, through: [[-30, 20], [30, 20]] }
  wall: { type: wall, land: lane, through: [[-4, -20], [4, -20]], height: 1 }
`;
  const plain = await parseWorld(nodes);
  const [road] = plain.find(plain.bounds, { role: 'road' });
  const [piece] = idsInGlb(await buildWorld(plain)).filter((id) => id.startsWith('wall/'));
  const more = write('lost.json', `{"by":"player","edits":[\n{"delete":"posts/5,0/0"},\n{"delete":"${piece}"}]}`);
  const file = write('lost.yaml', `${nodes}edits:\n  - delete: poste/0,0/0\n  - delete: ${road.id}\n  - lost.json`);
  const world = await loadWorld(file);
  const { warnings } = await buildWorld(world);
  expect(warnings).toEqual(world.lostEdits());
  expect(warnings).toMatchObject([
    { file, line: 11, message: expect.stringMatching(/lost\.yaml:11:.*Did you mean "posts"\?$/) },
    { file, line: 12, message: expect.stringContaining('the role "road"') },
    { file: more, line: 2, message: expect.stringContaining('is gone') },
    { file: more, line: 3, message: expect.stringContaining('a part of "wall"') },
  ]);
});
