import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { checkRequirements, checkWorld } from '../../src/check/index.js';
import { buildWorld, loadWorld } from '../../src/index.js';
import { Random } from '../../src/math/index.js';
import { worldloomIn } from '../support/cli.js';
import { rejection, scratchFolder } from '../support/files.js';

const folder = scratchFolder();
const ground = { type: 'terrain', cellSize: 1 };
const load = (nodes, require, more = {}) =>
  loadWorld({ bounds: [-40, -40, 40, 40], nodes, require, ...more }, { base: join(folder, 'world.yaml') });
const unmetIn = async (...document) => (await checkRequirements(await load(...document))).unmet;
const leads = async (nodes, way, more) => (await unmetIn(nodes, [way], more)).length === 0;

describe('counts', () => {
  const huts = {
    type: 'scatter',
    land: 'ground',
    spacing: 12,
    assets: ['hut'],
    role: 'building',
    floats: { age: [0, 9] },
  };
  const assets = { hut: { bounds: [4, 3, 4], tags: ['home'] } };

  test.each([1, 2, 3])('are those of the file, on seed %i', async (seed) => {
    const { chunks } = await buildWorld(await load({ ground, huts }, [], { assets, seed }), { format: 'json' });
    const old = JSON.parse(Buffer.concat(chunks)).features.filter(({ attributes }) => attributes.age >= 4);
    const count = { tag: 'home', attributes: { age: { min: 4 } } };
    const found = old.length;
    const require = [
      { count, min: found, max: found },
      { count, min: found + 1, name: 'old homes' },
      { count, max: found - 1 },
      { count: { id: old[0].id } },
      { count: { role: 'bridge' } },
    ];
    const { unmet } = await checkWorld(await load({ ground, huts }, require, { assets, seed }));
    expect(unmet).toMatchObject([
      { code: 'TOO_FEW', path: 'require[1]', wanted: { min: found + 1 }, found },
      { code: 'TOO_MANY', path: 'require[2]', wanted: { max: found - 1 }, found },
      { code: 'TOO_FEW', path: 'require[4]', wanted: { min: 1 }, found: 0 },
    ]);
    expect(unmet[0].message).toBe(
      `require[1]: old homes: wanted at least ${found + 1} of { tag: home, attributes: { age: { min: 4 } } }; found ${found}.`,
    );
  });

  test('of an imported document are of its own things', async () => {
    const spot = { type: 'points', at: [[0, 0]] };
    const inner = { nodes: { ground, spot, flag: { type: 'place', land: 'ground', points: 'spot' } } };
    writeFileSync(
      join(folder, 'inner.json'),
      JSON.stringify({ ...inner, require: [{ count: {}, min: 2 }, { count: { node: 'flag' } }] }),
    );
    const nodes = { camp: { type: 'document', file: 'inner.json' }, huts: { ...huts, land: 'camp' } };
    expect(await unmetIn(nodes, [], { assets })).toMatchObject([
      { file: join(folder, 'inner.json'), found: 1, node: 'camp', message: expect.stringContaining('in "camp"') },
    ]);
  });

  test('are not judged in a window, which says so', async () => {
    const world = await load({ ground }, [{ count: { role: 'building' } }]);
    expect(await checkRequirements(world, { window: [0, 0, 9, 9] })).toMatchObject({
      unmet: [],
      warnings: [{ code: 'REQUIRE_SKIPPED' }],
    });
  });

  test('make a village of two houses fail every command', async () => {
    writeFileSync(join(folder, 'huts.json'), JSON.stringify({ building_slots: [{ main_building: 'hut' }] }));
    const hamlet = { type: 'village', land: 'ground', size: 75, houses: 2, recipe: 'huts.json' };
    const require = [{ count: { role: 'building' }, min: 3 }];
    writeFileSync(
      join(folder, 'two.json'),
      JSON.stringify({ bounds: [-50, -50, 50, 50], assets, nodes: { ground, hamlet }, require }),
    );
    const worldloom = worldloomIn(folder);
    const [checked, built, strict, batch] = await Promise.all([
      worldloom('check', 'two.json'),
      worldloom('build', 'two.json', '-o', 'out/plain.json', '--json'),
      worldloom('build', 'two.json', '-o', 'out/strict.json', '--strict'),
      worldloom('build', 'two.json', '-o', 'out/{seed}.json', '--seeds', '5', '--json'),
    ]);
    expect([checked, built, strict, batch].map(({ status }) => status)).toEqual([1, 1, 1, 1]);
    const said = /TOO_FEW: two.json:1:\d+: require\[0\]: wanted at least 3 of \{ role: building \}; found 2\./;
    expect(checked.stdout).toMatch(said);
    expect(strict.stderr).toMatch(said);
    for (const report of [built.json(), batch.json().seeds[0]])
      expect(report).toMatchObject({ ok: false, unmet: [{ found: 2 }] });
    expect(readdirSync(join(folder, 'out')).sort()).toEqual(['5.json', 'plain.json', 'seeds.json.jsonl']);
  });
});

describe('a way', () => {
  test.each([1, 2, 3, 4])(
    'on foot through a maze of boxes is found just where a search of its cells finds one, on seed %i',
    async (seed) => {
      const random = new Random(seed);
      const side = 20;
      const solid = Array.from({ length: side * side }, (_, cell) => cell > 0 && random.next() < 0.33);
      const open = new Set([0]);
      for (const cell of open) {
        const beside = [
          cell - side,
          cell + side,
          cell % side > 0 ? cell - 1 : -1,
          cell % side < side - 1 ? cell + 1 : -1,
        ];
        for (const next of beside) if (solid[next] === false) open.add(next);
      }
      // Turned, so that no wall runs along the lattice; and within a ring of boxes.
      const [cosine, sine] = [Math.cos(Math.PI / 6), Math.sin(Math.PI / 6)];
      const placeAt = (x, z) => [cosine * x + sine * z, cosine * z - sine * x].map((value) => 2.6 * value);
      const placeOf = (cell) => placeAt((cell % side) - 9.5, Math.floor(cell / side) - 9.5);
      const ring = [...Array(side + 1).keys()].flatMap((at) => [
        [at - 10.5, -10.5],
        [10.5, at - 10.5],
        [10.5 - at, 10.5],
        [-10.5, 10.5 - at],
      ]);
      const cells = [...solid.keys()];
      const at = [...cells.filter((cell) => solid[cell]).map(placeOf), ...ring.map(([x, z]) => placeAt(x, z))];
      const nodes = {
        ground,
        spots: { type: 'points', at },
        boxes: { type: 'place', land: 'ground', points: 'spots', assets: ['block'], yaw: 30 },
      };
      const way = { from: placeOf(0), reach: cells.filter((cell) => !solid[cell]).map(placeOf), within: 0.5, max: 0 };
      expect(await unmetIn(nodes, [way], { assets: { block: { bounds: [2.62, 1, 2.62] } } })).toMatchObject([
        { found: open.size },
      ]);
    },
  );

  test('on foot climbs only gentle slopes, and wades only shallows', async () => {
    const mesa = (height, falloff, seaLevel) => ({
      disc: { type: 'circle', radius: 6, falloff },
      height: { type: 'remap', input: 'disc', from: [0, 1], to: [0, height] },
      ground: { ...ground, height: 'height', seaLevel },
    });
    const way = { from: [30, 0], reach: [0, 0] };
    expect(await leads(mesa(6, 20), way)).toBe(true);
    expect(await leads(mesa(6, 20), { ...way, maxSlope: 15 })).toBe(false);
    expect(await leads(mesa(6, 3), way)).toBe(false);
    expect(await leads(mesa(-2, 20, -1.7), way)).toBe(true);
    expect(await leads(mesa(-2, 20, -1.2), way)).toBe(false);
  });

  test('passes a wall only by its arch, and by road needs roads that meet', async () => {
    const wall = {
      type: 'wall',
      land: 'ground',
      through: [
        [0, -45],
        [0, 45],
      ],
      height: 6,
    };
    const road = (land, ...through) => ({ type: 'road', land, through, width: 3 });
    const across = { from: [-30, 20], reach: [30, 20] };
    expect(await leads({ ground, wall }, across)).toBe(false);
    const roads = {
      ground,
      wall,
      main: road('wall', [-30, 0], [30, 0]),
      apart: road('main', [20, 25], [20, 36]),
      spur: road('apart', [-20, 0], [-20, 30]),
    };
    expect(await leads(roads, across)).toBe(true);
    const [{ code, message, unreached }] = await unmetIn(roads, [
      {
        from: [28, 0],
        reach: [
          [-20, 28],
          [20, 28],
        ],
        by: 'road',
      },
    ]);
    expect([code, unreached]).toEqual(['UNREACHABLE', [{ at: [20, 28] }]]);
    expect(message).toMatch(
      /wanted a way by road from \[28, 0\] to each of .*; found one to 1 of 2. There is none to \[20, 28\]/,
    );
    expect((await unmetIn(roads, [{ ...across, by: 'road' }]))[0].message).toMatch(
      /No road lies within 1 m of the start/,
    );
    expect(await leads(roads, { from: [0, 0], reach: { tag: 'absent' } })).toBe(false);
  });

  test.each([
    ['rooms', 1],
    ['caves', 2],
  ])('leads through a dungeon of %s from its entrance to each room, but not out of it', async (style, seed) => {
    const from = { role: 'marker', tag: 'entrance' };
    const require = [
      { from, reach: { role: 'marker', tag: ['exit', 'room'] } },
      {
        from,
        reach: [
          [-23, -23],
          [23, 23],
        ],
        max: 0,
      },
    ];
    const world = await loadWorld({ seed, nodes: { crypt: { type: 'dungeon', size: [24, 24], style } }, require });
    expect((await checkRequirements(world)).unmet).toEqual([]);
  });

  test("leads from a village's gates to each of its doors", async () => {
    const nodes = { hills: { type: 'noise', wavelength: 120, amplitude: 5 }, ground: { ...ground, height: 'hills' } };
    const ways = ['road', 'foot'].map((by) => ({ from: { role: 'marker', tag: 'gate' }, reach: { tag: 'door' }, by }));
    expect(await unmetIn({ ...nodes, hamlet: { type: 'village', land: 'ground', size: 70 } }, ways)).toEqual([]);
  });
});

test('a requirement that makes no sense is refused on loading', async () => {
  for (const [requirement, message] of [
    [{ min: 3 }, /require\[0\]: it must have either "count" or "reach"/],
    [{ count: { rol: 'x' } }, /unknown key "rol". Did you mean "role"/],
    [
      { count: { node: 'grund' }, max: 0 },
      /require\[0\].count: the output uses no node "grund". Did you mean "ground"/,
    ],
    [{ count: {}, min: 3, max: 2 }, /min is 3, but max is 2/],
    [{ count: {}, by: 'road' }, /"by" goes with "reach"/],
    [{ reach: [0, 0] }, /must say "from" where/],
    [{ reach: 'door', from: [0, 0] }, /must be a selector such as/],
  ])
    expect((await rejection(load({ ground }, [requirement]))).message).toMatch(message);
});
