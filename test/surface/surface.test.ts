import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { apiReference } from '../../scripts/surface/api-reference.mjs';
import { describeChange } from '../../scripts/surface/compare.mjs';
import { PublicApi } from '../../scripts/surface/public-api.mjs';
import { recordCommands } from '../../scripts/surface/record-commands.mjs';
import { recordExports } from '../../scripts/surface/record-exports.mjs';
import { recordNodes } from '../../scripts/surface/record-schemas.mjs';
import { recordCodes, recordRoutes } from '../../scripts/surface/record-source.mjs';
import { RECORDED, recordSurface } from '../../scripts/surface/record-surface.mjs';
import { createProgram } from '../../src/cli/program.js';
import { schemaOf } from '../../src/editing/index.js';
import { defineNode, param, z } from '../../src/index.js';
import { ROOT } from '../support/needs.js';

const read = (...path) => readFileSync(join(ROOT, ...path), 'utf8');
const api = new PublicApi();
const surface = await recordSurface(api);

test.each(Object.keys(surface))('the public surface is as %s records it', (name) => {
  const change = describeChange(read(RECORDED, name), surface[name]);
  if (change) expect.fail(`The public surface differs from ${RECORDED}/${name}.\n${change}`);
});

test('every export has a doc comment and a name of its own, and the types that it names are exported', () => {
  expect(api.faults()).toEqual([]);
});

test('the API reference is what "npm run docs" writes', () => {
  const pages = apiReference(api);
  const found = ['api.md', ...readdirSync(join(ROOT, 'docs/api')).map((name) => `api/${name}`)];
  expect(found.sort()).toEqual(Object.keys(pages).sort());
  const stale = found.filter((name) => read('docs', name) !== `${pages[name]}\n`);
  expect(stale, 'Run "npm run docs"').toEqual([]);
});

describe('the record notices', () => {
  /** The package, as it would be with these changes to its declarations. */
  function apiWith(changes) {
    return new PublicApi((file) =>
      changes.reduce(
        (text, [name, from, to]) => {
          if (file !== join(ROOT, 'dist', `${name}.d.ts`)) return text;
          expect(text).toMatch(from);
          return text.replace(from, to);
        },
        readFileSync(file, 'utf8'),
      ),
    );
  }
  const goneIn = (change) => change.split(/^New|^If that/m)[0].match(/(?<=^ {2}).*/gm);

  test('a lost argument, option, inherited option, choice, method or export, and nothing else', () => {
    const changed = apiWith([
      ['noise/sample-noise', /(function sampleNoise.*), out\?: Float32Array/, '$1'],
      ['world/build', 'recenter?: boolean;', ''],
      ['masonry/building', /(readonly )?ivy\?: number;/, ''],
      ['wfc/sides', /, ['"]up['"]/, ''],
      ['math/random', 'next(): number;', 'private next;'],
      ['math/index', ' lerp,', ''],
      // None of these concerns a user.
      ['world/world', /\/\*\* [A-Z]/g, '/** Reworded: '],
      ['world/tile-stream', /class TileStream \{/, '$&\n    private added;'],
    ]);
    const change = describeChange(surface['exports.txt'], recordExports(changed));
    expect(goneIn(change).sort()).toEqual([
      'worldloom > BuildOptions > recenter?: boolean;',
      expect.stringMatching(/^worldloom\/masonry > Stonework > (readonly )?ivy\?: number;$/),
      'worldloom/math > Random > next(): number;',
      expect.stringMatching(/^worldloom\/math > export function lerp\(/),
      expect.stringMatching(/^worldloom\/noise > export function sampleNoise\(.*out\?/),
      expect.stringMatching(/^worldloom\/wfc > export type Side = .*'up';$/),
    ]);
    expect(change).toContain('npm run surface');
    expect(change).not.toMatch(/Reworded|added/);
  });

  test('an export with no comment, a name used twice, and a type that cannot be imported', () => {
    const changed = apiWith([
      ['math/scalar', /\/\*\*.*\*\/\n(?=export declare function lerp)/, ''],
      ['math/index', ' clamp,', ' clamp as padBox,'],
      ['noise/index', ' NoiseBasis,', ''],
    ]);
    expect(changed.faults().sort()).toEqual([
      'NoiseBasis (src/noise/options.ts) is not exported, but NoiseOptions names it.',
      'lerp (src/math/scalar.ts) has no doc comment.',
      'padBox (src/values/box.ts) has the same name as padBox (src/math/scalar.ts).',
    ]);
  });

  const number = (more = {}) => param.number({ help: 'How far.', unit: 'm', max: 9, ...more });
  const usual = { reach: number().prefault(2), rim: z.strictObject({ width: number().optional() }).optional() };
  const recordOf = (params, ports = { edge: 'field' }) =>
    recordNodes([defineNode({ type: 'dent', output: 'field', ports, params: () => params })], schemaOf);

  test.each([
    ['a lost parameter', recordOf({ rim: usual.rim }), 'reach?: number(..9) in m = 2'],
    ['another default', recordOf({ ...usual, reach: number().prefault(3) }), 'reach?: number(..9) in m = 2'],
    ['another unit', recordOf({ ...usual, reach: number({ unit: 'km' }).prefault(2) }), 'reach?: number(..9) in m = 2'],
    ['a tighter limit', recordOf({ ...usual, reach: number({ max: 5 }).prefault(2) }), 'reach?: number(..9) in m = 2'],
    ['a lost inner key', recordOf({ ...usual, rim: z.strictObject({}).optional() }), 'rim.width?: number(..9) in m'],
    ['a lost port', recordOf(usual, {}), 'gives .edge: field'],
  ])('%s of a node', (_, record, line) => {
    expect(goneIn(describeChange(recordOf(usual), record))).toEqual([`dent > ${line}`]);
  });

  test('a flag that one command has lost', () => {
    const program = createProgram();
    const { options } = program.commands.find((command) => command.name() === 'map');
    options.splice(
      options.findIndex(({ long }) => long === '--seed'),
      1,
    );
    expect(goneIn(describeChange(surface['commands.txt'], recordCommands(program)))).toEqual([
      'worldloom map <world> > --seed <seed>',
    ]);
  });

  test('each way of stating a warning, and a route', () => {
    const source = `found.push({ code: 'FIRST', message }, { code: wet ? 'SECOND' : 'THIRD' }); warn('FOURTH', words);
      tally('wet', 'FIFTH', words); if (error.code === 'ENOENT') fail({ code: 'USAGE' }); case 'PUT /api/file':`;
    const codes = recordCodes([source], { errors: ['USAGE'], faults: [], unmet: [], regions: [] }, () => 2);
    expect(codes).toContain('# warnings\n  FIFTH\n  FIRST\n  FOURTH\n  SECOND\n  THIRD\n\n');
    expect(recordRoutes([source])).toMatch(/\n {2}PUT \/api\/file$/);
  });
});
