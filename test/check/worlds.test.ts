import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { decode } from 'fast-png';
import { describe, expect, test } from 'vitest';
import { loadWorld } from 'worldloom';
import { checkWorld } from 'worldloom/check';
import { FaultList } from '../../src/check/faults.js';
import { worldloomIn } from '../support/cli.js';
import { rejection, scratchFolder } from '../support/files.js';
import { SHARED, testWith } from '../support/needs.js';
import { boxAsset, found, strip } from './planting.js';

/** Crates that overlap in pairs down a long strip of land, and a wall through a pond. */
const CROWDED = {
  bounds: [-40, -400, 40, 400],
  nodes: {
    pond: { type: 'circle', center: [20, 300], radius: 4, falloff: 6 },
    hollow: { type: 'multiply', inputs: ['pond', -2] },
    ground: { type: 'terrain', height: 'hollow', cellSize: 2, seaLevel: -1 },
    dyke: {
      type: 'wall',
      land: 'ground',
      through: [
        [20, 285],
        [20, 315],
      ],
    },
    crate: { type: 'box', size: [2, 2, 2] },
    spots: {
      type: 'points',
      at: Array.from({ length: 24 }, (_, at) => [-20, (at >> 1) * 64 - 384.5 + (at % 2) * (1 + at / 50)]),
    },
    crates: { type: 'place', land: 'dyke', points: 'spots', assets: ['crate'], yaw: 0 },
  },
};

describe('the library call', () => {
  test('finds the same faults at any tile size and on workers', async () => {
    const world = await loadWorld(CROWDED);
    const { faults, faultCounts } = await checkWorld(world);
    expect(faultCounts).toEqual({ OVERLAP: 12, FLOODED: 1 });
    for (const options of [{ tileSize: 16 }, { tileSize: 2000 }, { tileSize: 50, workers: 2 }])
      expect((await checkWorld(world, options)).faults).toEqual(faults);
  });

  test("a window has the whole world's faults that lie in it", async () => {
    const world = await loadWorld(CROWDED);
    const { faults } = await checkWorld(world);
    for (const south of [-0.2, 0.2, 100]) {
      const within = faults.filter(({ at }) => at[2] >= -128 && at[2] < south);
      expect((await checkWorld(world, { window: [-30, -128, 0, south] })).faults).toEqual(within);
    }
  });

  test('remembers the ground under a long thing, and the way from a far door', async () => {
    const things = [
      { id: 'beam', at: [20, 0, 0], asset: boxAsset(1, 1, 240) },
      { id: 'door', role: 'marker', tags: ['door'], at: [0, 0, -250] },
      { id: 'gate', role: 'marker', tags: ['gate'], at: [0, 0, 250] },
    ];
    const pieces = Array.from({ length: 10 }, (_, at) => ({
      id: `lane${at}`,
      role: 'road',
      quads: [strip([-0.3, 0.02], [0.3, 0.02], 50 * at - 250, 50 * at - 200)],
    }));
    const height = (x, z) => (x === 20 && z === -119 ? -1 : 0);
    expect(await found({ half: 256, height, things, pieces }, { tileSize: 64 })).toEqual(['FLOATING beam 1']);
  });

  test('a message has its measure in place, whatever the ids in it hold', () => {
    const list = new FaultList(1, () => true);
    const finding = { code: 'OVERLAP', at: [0, 0, 0], measured: 2, says: 'overlaps the prop lot #1/0,0/0 by # m' };
    list.gather((report) => report({ id: 'oak', role: 'plant', node: 'oak' }, finding));
    expect(list.finish().faults[0].message).toBe('The plant oak overlaps the prop lot #1/0,0/0 by 2 m.');
  });

  test('lists the worst up to a limit, and counts all', async () => {
    const world = await loadWorld(CROWDED);
    const { faults, faultCounts } = await checkWorld(world, { maxFaults: 2 });
    expect(faults.filter(({ code }) => code === 'OVERLAP').map(({ measured }) => measured)).toEqual([0.98, 0.94]);
    expect(faultCounts.OVERLAP).toBe(12);
    expect((await rejection(checkWorld(world, { maxFaults: 0 }))).code).toBe('INVALID_VALUE');
    expect((await rejection(checkWorld(world, { maxFault: 1 }))).message).toContain('maxFaults');
    expect((await rejection(checkWorld(world, { signal: AbortSignal.abort() }))).code).toBe('CANCELLED');
  });

  test('lets things hang along a spline, and stand in the sea if they may', async () => {
    const nodes = {
      ground: { type: 'terrain', height: 0, seaLevel: 1 },
      crate: { type: 'box', size: [1, 1, 1] },
      wire: {
        type: 'spline',
        through: [
          [-20, 5, 0],
          [20, 9, 0],
        ],
      },
      spots: { type: 'along', path: 'wire', align: 'path' },
      lamps: { type: 'place', land: 'ground', points: 'spots', assets: ['crate'] },
      reef: { type: 'scatter', land: 'lamps', spacing: 9, assets: ['crate'], role: 'prop', underwater: true },
    };
    const { faults, counts } = await checkWorld(await loadWorld({ bounds: [-30, -30, 30, 30], nodes }));
    expect([faults, counts.prop > 20]).toEqual([[], true]);
  });
});

describe('the command', () => {
  const folder = scratchFolder();
  const worldloom = worldloomIn(folder);
  writeFileSync(join(folder, 'crowded.json'), JSON.stringify(CROWDED));

  test('exits with 1 on faults, 0 without and 2 on bad input', async () => {
    const [faulty, plain, sound, wrong] = await Promise.all([
      worldloom('check', 'crowded.json', '--json'),
      worldloom('check', 'crowded.json', '--max-faults', '1'),
      worldloom('check', 'crowded.json', '--json', '--window=0,0,40,100', '--seed', '5', '--set', 'dyke.height=2'),
      worldloom('check', 'crowded.json', '--json', '--max-faults', 'few'),
    ]);
    expect([faulty, plain, sound, wrong].map(({ status }) => status)).toEqual([1, 1, 0, 2]);
    const { faults } = await checkWorld(await loadWorld(CROWDED));
    expect(faulty.json()).toMatchObject({ ok: false, errors: [], warnings: [], faults });
    expect(sound.json()).toMatchObject({ ok: true, faults: [], seed: '5' });
    expect(plain.stdout).toContain(`OVERLAP at [${faults[0].at.join(', ')}]: ${faults[0].message}\n`);
    expect(plain.stdout).toMatch(/11 lesser faults.*13 faults \(12 OVERLAP, 1 FLOODED\)/s);
  });

  test('map --faults rings each fault', async () => {
    const flags = ['--window=-40,-40,40,40', '--size', '160', '--faults', '--json'];
    const { status, json } = await worldloom('map', 'crowded.json', '-o', 'map.png', ...flags);
    const { data } = decode(readFileSync(join(folder, 'map.png')));
    const red = Array.from({ length: 160 * 160 }, (_, at) => at).filter(
      (at) => data[3 * at] > 200 && data[3 * at + 1] === 0,
    );
    const [{ at }, ...others] = json().faults;
    expect([status, others, red.length > 50]).toEqual([0, [], true]);
    for (const pixel of red)
      expect(Math.hypot((pixel % 160) / 2 - 40 - at[0], Math.floor(pixel / 160) / 2 - 40 - at[2])).toBeLessThan(5.5);
  });
});

describe('worlds fit', () => {
  const fits = async (file) => {
    const world = await loadWorld(file);
    // The middle of a large one, to keep the suite short.
    const { faults } = await checkWorld(world, {
      window: world.bounds?.[2] <= 320 ? undefined : [-250, -250, 250, 250],
    });
    expect(faults).toEqual([]);
  };
  for (const name of ['forest', 'tujunga', 'valley'])
    testWith('shared')(`the shared ${name}`, () => fits(join(SHARED, 'worlds', `${name}.yaml`)));
});
