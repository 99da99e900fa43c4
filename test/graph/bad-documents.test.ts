import { describe, expect, test } from 'vitest';
import { buildWorld, loadWorld, parseWorld, WorldloomError } from '../../src/index.js';
import { Random } from '../../src/math/index.js';
import { rejection } from '../support/files.js';
import { memoryFiles } from '../support/sample-files.js';

const GOOD = `version: 1
seed: 7
bounds: [-20, -20, 20, 20]
nodes:
  hills: { type: noise, wavelength: 700, octaves: 3, amplitude: 60 }
  ground:
    type: terrain
    height: hills
    cellSize: 2
  woods:
    type: scatter
    land: ground
    spacing: 8
    exclude: [{ center: [5, 5], radius: 3 }]
    assets:
      - pine
      - { file: crate.gltf, scale: [1, 2] }
`;
const options = { base: 'world.yaml', readFile: memoryFiles({ 'broken.gltf': '{"asset":' }) };
const bytesOf = async (world) => Buffer.concat((await buildWorld(await world)).chunks);

describe('a mistake is named, with its place and what is allowed', () => {
  test.each([
    ['wavelength:', 'wavelenght:', 'UNKNOWN_KEY', 5, 'nodes.hills.wavelenght', 'Did you mean "wavelength"?'],
    ['cellSize', 'cell_size', 'UNKNOWN_KEY', 9, 'nodes.ground.cell_size', 'Did you mean "cellSize"?'],
    ['seed:', 'sede:', 'UNKNOWN_KEY', 2, 'sede', 'Did you mean "seed"?'],
    ['scale:', 'scael:', 'UNKNOWN_KEY', 17, 'nodes.woods.assets[1].scael', 'Did you mean "scale"?'],
    ['type: scatter', 'type: scater', 'UNKNOWN_NAME', 11, 'nodes.woods.type', 'Did you mean "scatter"?'],
    ['height: hills', 'height: hils', 'UNKNOWN_NAME', 8, 'nodes.ground.height', 'Did you mean "hills"?'],
    ['- pine', '- pnie', 'UNKNOWN_NAME', 16, 'nodes.woods.assets[0]', 'Did you mean "pine"?'],
    ['- pine', '- tree.glb', 'UNKNOWN_NAME', 16, 'nodes.woods.assets[0]', '{ file: tree.glb }'],
    ['land: ground', 'land: ground.flow', 'UNKNOWN_NAME', 12, 'nodes.woods.land', 'ground.height, ground.slope'],
    ['land: ground', 'land: hills', 'WRONG_INPUT', 12, 'nodes.woods.land', 'gives a field, but this needs a land'],
    ['spacing: 8', 'density: ground', 'WRONG_INPUT', 13, 'nodes.woods.density', 'Use ground.height or ground.slope'],
    [
      'spacing: 8',
      'spacing: -8',
      'INVALID_VALUE',
      13,
      'nodes.woods.spacing',
      'found -8, but it must be a number from 0.01',
    ],
    ['spacing: 8', 'spacing: .nan', 'INVALID_VALUE', 13, 'nodes.woods.spacing', 'found NaN'],
    ['spacing: 8', 'spacing: 8 m', 'INVALID_VALUE', 13, 'nodes.woods.spacing', 'no unit'],
    ['spacing: 8', 'spacing: 8,5', 'INVALID_VALUE', 13, 'nodes.woods.spacing', 'decimal point'],
    ['spacing: 8', 'maxSlope: 100', 'INVALID_VALUE', 13, 'nodes.woods.maxSlope', 'from 0 to 90'],
    ['amplitude: 60', 'amplitude: 60,5', 'UNKNOWN_KEY', 5, 'nodes.hills.5', 'decimal comma'],
    ['[5, 5]', '[5,5, 2,5]', 'INVALID_VALUE', 14, 'nodes.woods.exclude[0].center', 'decimal comma'],
    [', radius: 3', '', 'INVALID_VALUE', 14, 'nodes.woods.exclude[0]', 'needs a radius'],
    ['[1, 2]', '[2, 1]', 'INVALID_VALUE', 17, 'nodes.woods.assets[1].scale', 'lower number must come first'],
    ['octaves: 3', 'octaves: 2.5', 'INVALID_VALUE', 5, 'nodes.hills.octaves', 'whole number from 1 to 32'],
    ['octaves: 3', 'basis: perlen', 'INVALID_VALUE', 5, 'nodes.hills.basis', 'Did you mean "perlin"?'],
    ['[-20, -20, 20, 20]', '[20, -20, -20, 20]', 'INVALID_VALUE', 3, 'bounds', 'minimum below its maximum'],
    ['seed: 7', 'seed: 1.5', 'INVALID_VALUE', 2, 'seed', 'whole number'],
    ['seed: 7', 'seed: 99999999999999999999', 'INVALID_VALUE', 2, 'seed', 'or text'],
    ['version: 1', 'version: 2', 'UNSUPPORTED', 1, 'version', 'Upgrade'],
    ['  hills: {', '  a.b: {', 'INVALID_VALUE', 5, 'nodes.a.b', 'contains no "."'],
    ['    land: ground\n', '', 'MISSING_VALUE', 10, 'nodes.woods.land', 'Name the land'],
    ['    type: terrain\n', '', 'MISSING_VALUE', 6, 'nodes.ground', 'no "type"'],
    ['height: hills', 'height: 0', 'MISSING_VALUE', 1, 'output', 'hills, woods'],
    ['amplitude: 60', 'amplitude: ground.height', 'CYCLE', 8, 'nodes.ground.height', 'hills -> ground -> hills'],
    ['crate.gltf', 'broken.gltf', 'INVALID_FILE', 17, 'nodes.woods.assets[1].file', 'broken.gltf'],
    ['    cellSize: 2', '\tcellSize: 2', 'SYNTAX', 9, undefined, 'tab'],
    ['    cellSize: 2', '    height: 2', 'SYNTAX', 9, undefined, 'given twice'],
    ['cellSize: 2', 'cellSize: *size', 'SYNTAX', 9, undefined, 'No anchor'],
  ])('%j as %j', async (from, to, code, line, path, words) => {
    const error = await rejection(parseWorld(GOOD.replace(from, to), options));
    expect(error).toBeInstanceOf(WorldloomError);
    expect(error.message).toContain(words);
    expect(error.message).toMatch(new RegExp(`^world\\.yaml:${line}:\\d+: `));
    expect({ code: error.code, line: error.details.line, path: error.details.path }).toEqual({ code, line, path });
  });

  test.each(['', '# nothing', '- a', 'hello', 'nodes: {}', 'nodes: [a]', 'nodes:\n  a:'])(
    '%j is no world',
    async (text) => {
      expect(await rejection(parseWorld(text, options))).toBeInstanceOf(WorldloomError);
    },
  );

  test('a fault in an overridden value does not point at the line that it replaced', async () => {
    const error = await rejection(parseWorld(GOOD, { ...options, set: { 'woods.spacing': 'wide' } }));
    expect(error.message).toMatch(/^world.yaml \(overridden\): node "woods", spacing: found "wide"/);
    expect((await rejection(parseWorld(GOOD, { ...options, set: { 'wods.spacing': 1 } }))).message).toContain(
      'Did you mean "woods"?',
    );
  });

  test('a height that overflows names the node and the place', async () => {
    const world = await parseWorld(GOOD, { ...options, set: { 'hills.amplitude': 1e300 } });
    expect((await rejection(buildWorld(world))).message).toMatch(/world.yaml:6:3: node "ground": its height at \[/);
  });
});

describe('ordinary documents read as clean ones do', () => {
  const data = {
    nodes: {
      woods: {
        assets: ['pine', { scale: [1, 2], file: 'crate.gltf' }],
        exclude: [{ radius: 3, center: [5, 5] }],
        spacing: 8,
        land: 'ground',
        type: 'scatter',
      },
      ground: { cellSize: 2, height: 'hills', type: 'terrain' },
      hills: { amplitude: 60, octaves: 3, wavelength: 700, type: 'noise' },
    },
    bounds: [-20, -20, 20, 20],
    seed: '7',
  };
  const json = JSON.stringify(data, null, '\t');
  const utf16 = Buffer.from(`\ufeff${GOOD}`, 'utf16le');

  test.each([
    ['CRLF and a byte-order mark', `\ufeff${GOOD.replaceAll('\n', '\r\n')}`],
    ['CR alone', GOOD.replaceAll('\n', '\r')],
    ['UTF-16', utf16],
    ['big-endian UTF-16', Buffer.from(utf16).swap16()],
    ['Windows-1252', Buffer.from(`# H\xfcgel\n${GOOD}`, 'latin1')],
    ['quoted numbers', GOOD.replace(/-?\d+/g, '"$&"')],
    ['backslashes', GOOD.replace('crate', '.\\models\\crate')],
    ['a key with nothing after it', GOOD.replace('    spacing', '    tags:\n    spacing')],
    ['one item for a list', GOOD.replace('[{ center: [5, 5], radius: 3 }]', '{ center: [5, 5], radius: 3 }')],
    [
      'anchors and merge keys',
      GOOD.replace('{ type: noise, wavelength: 700', '{ <<: { type: noise, octaves: &two 2 }, wavelength: 700').replace(
        'cellSize: 2',
        'cellSize: *two',
      ),
    ],
    ['JSON with its keys in another order', json],
    ['JSON with comments and trailing commas', `// a world\n${json.replace('"7"', '"7", /* any, "even" // this */')}`],
  ])('%s', async (_, file) => {
    const world = loadWorld('folder/world.yaml', { readFile: memoryFiles({ 'world.yaml': file }) });
    expect((await bytesOf(world)).equals(await bytesOf(parseWorld(GOOD, options)))).toBe(true);
  });

  test('names that JavaScript treats specially are names like any other', async () => {
    const world = await parseWorld(
      GOOD.replaceAll('hills', '__proto__').replaceAll('ground', 'constructor').replaceAll('woods', '"404"'),
      options,
    );
    expect(world.things(world.bounds)[0].id).toMatch(/^404\//);
    expect((await rejection(parseWorld(GOOD.replace('height: hills', 'height: toString'), options))).code).toBe(
      'UNKNOWN_NAME',
    );
  });

  test("a document's names shadow built-in ones", async () => {
    const world = await parseWorld(`${GOOD}  pine: { type: model, file: crate.gltf }\n`, options);
    expect(new Set(world.things(world.bounds).map((thing) => thing.asset.name))).toEqual(new Set(['pine', 'crate']));
  });
});

describe('limits', () => {
  const bomb = Array.from(
    { length: 30 },
    (_, level) => `a${level}: &a${level} [${level ? Array(9).fill(`*a${level - 1}`) : 0}]`,
  ).join('\n');
  test.each([
    ['aliases that multiply', bomb, 'aliases expanded'],
    ['an alias that holds itself', 'a: &a [*a]', 'nesting'],
    ['brackets', '['.repeat(1e6), 'nesting'],
    ['dashes', '- '.repeat(1e5), 'nesting'],
    ['indentation', Array.from({ length: 100 }, (_, level) => `${' '.repeat(level)}a:`).join('\n'), 'nesting'],
    ['size', `# ${'x'.repeat(5e6)}`, 'characters in a document'],
    [
      'nodes',
      `nodes:\n${Array.from({ length: 1001 }, (_, index) => `  n${index}: { type: noise }`).join('\n')}`,
      'nodes in a document',
    ],
  ])('a document is refused for its %s', async (_, text, words) => {
    expect(await rejection(parseWorld(text, options))).toMatchObject({
      code: 'LIMIT_EXCEEDED',
      message: expect.stringContaining(words),
    });
  });

  test.each([
    [{ 'ground.cellSize': 0.01 }, 'glb', /triangles.*cellSize/],
    [{ 'ground.cellSize': 0.01 }, 'png', /samples.*cellSize/],
    [
      { 'woods.spacing': 1.1, 'woods.maxSlope': 90, 'woods.assets': [{ file: 'crate.gltf', scale: 0.1 }] },
      'glb',
      /JSON.*--instancing gpu/,
    ],
    [{ 'woods.spacing': 0.02 }, 'glb', /node "woods".*places to try.*spacing/],
    [
      { 'woods.spacing': 0.7, 'woods.maxSlope': 90, 'woods.assets': [{ file: 'crate.gltf', scale: 0.1 }] },
      'json',
      /node "woods".*things \(an estimate\)/,
    ],
  ])('a build with %j as %s is refused before it has generated much', async (set, format, words) => {
    const world = await parseWorld(GOOD.replaceAll('20', '1000'), { ...options, set });
    expect(await rejection(buildWorld(world, { format }))).toMatchObject({
      code: 'LIMIT_EXCEEDED',
      message: expect.stringMatching(words),
    });
    expect(world.work.get('woods').computed).toBeLessThan(200);
  });
});

test('a document with any few characters changed gives a world or a clear error', async () => {
  const random = new Random(1);
  const alphabet = ' \n\t:,-[]{}#&*!|>"\'%@.0123456789e$';
  let loaded = 0;
  for (let trial = 0; trial < 1500; trial++) {
    const characters = [...GOOD];
    for (let edit = random.integer(1, 3); edit > 0; edit--) {
      characters.splice(
        random.integer(0, characters.length),
        random.integer(0, 2),
        alphabet[random.integer(0, alphabet.length - 1)],
      );
    }
    const text = characters.join('');
    const readFile = () => memoryFiles()('crate.gltf');
    const outcome = await parseWorld(text, { readFile }).then(
      () => loaded++,
      (error) => error,
    );
    if (outcome instanceof Error)
      expect([text, outcome.name, outcome.code === 'GENERATION_FAILED']).toEqual([text, 'WorldloomError', false]);
  }
  expect(loaded).toBeGreaterThan(30);
});
