import { readFileSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { formatCount, LIMITS } from '../../src/values/limits.js';
import { pngHeader, pngOfChunks } from '../io/raster/support.js';
import { group, model, shape, transform, voxFile } from '../io/vox/support.js';
import { SAMPLE_FILES } from '../support/sample-files.js';
import { HANG_SECONDS, IS_SWEEP, PROMISE } from './harness/effort.js';
import { faultOf } from './harness/judge.js';
import { Sandbox } from './harness/sandbox.js';

const sandbox = new Sandbox(new URL('readers/index.mjs', import.meta.url));
afterAll(() => sandbox.close());

const many = (length, make) => Array.from({ length }, (_, at) => make(at));
const named = (length, make) => Object.fromEntries(many(length, (at) => [`n${at}`, make(at)]));
const square = (side) => [-side / 2, -side / 2, side / 2, side / 2];
const circle = (corners, radius) =>
  many(corners, (at) => [Math.cos, Math.sin].map((wave) => radius * wave((2 * Math.PI * at) / corners)));
const emptyPng = (side) => pngOfChunks([pngHeader(side, side, 8, 0), ['IDAT', [0]]]);

const ground = { type: 'terrain', cellSize: 4 };
const text = (content, files = {}) => ({ world: 'a.yaml', files: { 'a.yaml': content, ...files } });
const alone = (it, more = {}, top = {}) => ({ world: { nodes: { ...more, it }, output: 'it', ...top } });
const onLand = (it, more = {}, top = {}) => alone({ land: 'ground', ...it }, { ground, ...more }, top);
const withFile = (it, name, bytes) => ({ ...alone(it), files: { [name]: bytes } });
const sample = (name, bytes) => withFile({ type: 'wfc', size: [4, 4], sample: name }, name, bytes);
const line = (length) => ({
  line: {
    type: 'spline',
    through: [
      [0, 0],
      [length, 0],
    ],
  },
});
const woods = (spacing, side, more = {}) =>
  onLand({ type: 'scatter', spacing, assets: [{ file: 'crate.gltf' }], ...more }, {}, { bounds: square(side) });
const plant = (rules, steps) => alone({ type: 'lsystem', rules, steps });
const as = (options, input) => ({ ...input, options });

// biome-ignore format: a table
const PAST = [
  ['documentBytes', () => text(`# ${'a'.repeat(4e6)}`)],
  ['documentDepth', () => text('['.repeat(3e6))],
  ['documentDepth', () => text(`a:\n  b: ${'c: '.repeat(9000)}\nd: 1`)],
  ['nodes', () => ({ world: { nodes: named(1001, () => ground) } })],
  ['assets', () => alone(ground, {}, { assets: named(5001, () => 'oak') })],
  ['importDepth', () => text('nodes: { a: { type: document, file: n0.yaml } }', Object.fromEntries(many(20, (at) => [`n${at}.yaml`, `nodes: { a: { type: document, file: n${at + 1}.yaml } }`])))],
  ['imageSamples', () => withFile({ type: 'heightmap', file: 'a.png' }, 'a.png', emptyPng(12_300))],
  ['modelTriangles', () => withFile({ type: 'model', file: 'a.gltf' }, 'a.gltf', SAMPLE_FILES['crate.gltf'].replace('"count":36', '"count":60000003'))],
  ['voxNodes', () => withFile({ type: 'model', file: 'a.vox' }, 'a.vox', voxFile(model([1, 1, 1], [[0, 0, 0, 1]]), many(17, (id) => group(id, [id + 1, id + 1])), shape(17, 0)))],
  ['samples', () => withFile({ type: 'model', file: 'a.vox' }, 'a.vox', voxFile(model([1, 1, 1], [[0, 0, 0, 1]]), group(0, [1, 2]), transform(1, 2, { _t: '600 600 600' }), shape(2, 0)))],
  ['voxColumns', () => as({ format: 'vox', window: square(2100) }, alone({ type: 'voxels', height: 4 }))],
  ['samples', () => as({ format: 'r16', window: square(50_000) }, alone(ground))],
  ['triangles', () => as({ window: square(22_000) }, alone(ground))],
  ['candidates', () => woods(0.1, 2000, { density: 0 })],
  ['cells', () => as({ tileSize: 4 }, alone(ground, {}, { bounds: square(4400) }))],
  ['samples', () => as({ window: square(13_000) }, alone({ type: 'voxels', height: 4 }))],
  ['solidTriangles', () => alone({ type: 'subdivide', input: 'box', edgeLength: 0.001 }, { box: { type: 'box' } })],
  ['solidTriangles', () => alone({ type: 'array', input: 'ball', count: 1000 }, { ball: { type: 'sphere', segments: 200 } })],
  ['outlineCorners', () => alone({ type: 'extrude', outline: circle(2001, 50) })],
  ['erodedSamples', () => alone({ type: 'erode', height: 'hills', cellSize: 1 }, { hills: { type: 'noise' } }, { bounds: square(4300) })],
  ['grammarCharacters', () => plant(`axiom: ${'F'.repeat(50_000)}`)],
  ['lsystemModules', () => plant('axiom: F\nF -> FF', 30)],
  ['lsystemParts', () => plant('axiom: F\nF -> F+F', 19)],
  ['smoothedRadii', () => alone({ type: 'brush', strokes: [{ smooth: true, radius: 1, through: [[0, 0], [6e4, 0]] }] })],
  ['pathTriangles', () => as({ window: square(20) }, onLand({ type: 'sweep', path: 'line' }, line(1e8)))],
  ['pathPlaces', () => as({ window: square(20) }, onLand({ type: 'place', points: 'row' }, { ...line(1e6), row: { type: 'along', path: 'line', spacing: 1 } }))],
  ['bricks', () => alone({ type: 'wall', through: [{ at: [0, 0], in: [1e10, 0] }, [9, 0]] })],
  ['roadLength', () => as({ window: square(20) }, onLand({ type: 'road', through: [[0, 0], [201_000, 0]] }))],
  ['dungeonCells', () => as({ format: 'json' }, alone({ type: 'dungeon', size: [4097, 4096] }))],
  ['wfcCells', () => as({ format: 'json' }, alone({ type: 'wfc', size: [2100, 2100], sample: '.#\n#.\n', n: 2 }))],
  ['wfcExampleCells', () => sample('a.png', emptyPng(1100))],
  ['tiledCells', () => sample('a.tmx', '<map width="2100" height="2100" tilewidth="1" tileheight="1"><layer><data encoding="csv">1</data></layer></map>')],
];

/** These take most of a second each. */
// biome-ignore format: a table
const PAST_SLOWLY = [
  ['tileFileBytes', () => sample('a.tmx', Buffer.alloc(32e6 + 1, '<'))],
  ['documentValues', () => text(`a: [${'1,'.repeat(1.5e6)}]`)],
  ['documentValues', () => text(`a:\n${'-\n'.repeat(1.5e6)}`)],
  ['instances', () => woods(3, 7500)],
  ['lsystemWork', () => plant(`axiom: ${'A(1)'.repeat(2000)}\nA(x) -> A(${'sin(x)+'.repeat(20)}1)`, 1000)],
  ['strokes', () => alone({ type: 'brush', strokes: many(50_001, () => ({ add: 1, through: [[0, 0]] })) })],
  ['splinePoints', () => alone({ type: 'sweep', path: 'line' }, { line: { type: 'spline', through: circle(20_001, 9000) } })],
  ['bricks', () => alone({ type: 'wall', height: 100, through: [[0, 0], [19_000, 0]] })],
  ['buildings', () => as({ window: square(20) }, onLand({ type: 'tower', centers: circle(10_001, 1e5) }))],
];

test.each([...PAST, ...(IS_SWEEP ? PAST_SLOWLY : [])].map(([limit, make], row) => ({ limit, make, row })))(
  'a world past a limit is refused before the memory is taken: $limit, row $row',
  async ({ limit, make }) => {
    const { files, ...input } = make();
    const most = { seconds: HANG_SECONDS, bytes: PROMISE.bytes };
    const [outcome] = await sandbox.run(
      [{ reader: 'world', input: { ...input, files: { ...SAMPLE_FILES, ...files } } }],
      most,
    );
    if (IS_SWEEP) process.stderr.write(`${limit}: ${outcome.seconds?.toFixed(2)} s, ${outcome.bytes} bytes\n`);
    expect(faultOf(outcome, PROMISE)).toBeUndefined();
    expect(`${outcome.code} ${outcome.message}`).toMatch(
      new RegExp(`^LIMIT_EXCEEDED .*limit of ${formatCount(LIMITS[limit])}\\b`),
    );
  },
);

test('the page of limits gives each by its name and its value', () => {
  const page = readFileSync(new URL('../../docs/limits.md', import.meta.url), 'utf8');
  const listed = [...page.matchAll(/^\| `(\w+)` \| ([\d,e]+) \|/gm)];
  const values = listed.map(([, name, value]) => [name, Number(value.replaceAll(',', ''))]);
  expect(Object.fromEntries(values)).toEqual(LIMITS);
});
