import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { ROOT, SHARED, testWith } from '../support/needs.js';
import { pixelsWhere, readPng } from './support.js';

const folder = mkdtempSync(join(tmpdir(), 'worldloom-render-'));
const NO_DRIVER = { VK_ICD_FILENAMES: join(folder, 'no-such-driver.json') };
afterAll(() => rmSync(folder, { recursive: true }));

function run(flags, { nodes = { ground: { type: 'terrain' } }, bounds = [0, 0, 64, 64], env = {} } = {}) {
  const output = join(folder, 'out.png');
  rmSync(output, { force: true });
  writeFileSync(join(folder, 'world.json'), JSON.stringify({ bounds: bounds ?? undefined, nodes }));
  const args = [join(ROOT, 'dist/cli/main.js'), 'render', join(folder, 'world.json'), '-o', output, '--json', ...flags];
  const { status, stdout } = spawnSync(process.execPath, args, { encoding: 'utf8', env: { ...process.env, ...env } });
  return { status, ...JSON.parse(stdout), picture: existsSync(output) && readPng(readFileSync(output)) };
}

test.each([
  ['--size 640', /WIDTHxHEIGHT/],
  ['--size 9000x100', /16 to 4096/],
  ['--view side', /far, eye, road, top/],
  ['--camera 1,2,3,4', /3 numbers/],
  ['--camera 1,2 --look-at 1,2', /other than the camera/],
  ['--fov 0', /1 to 120/],
  ['--time teatime', /0 to 24.*dusk/],
  ['--style painterly,painterly-fast', /not both/],
  ['--overlay grid', /wireframe, normals, tiles/],
  ['--seeds 1..1000000000', /up to 100/],
  ['--seeds 1..50 --size 100x100', /larger size/],
  ['--seeds 1..2 --seed 3', /not both/],
  ['--window 100,100,200,200', /outside/],
])(
  '%s is refused before a GPU is looked for',
  (flags, message) => {
    const { status, errors, picture } = run(flags.split(' '), { env: NO_DRIVER });
    expect([status, picture]).toEqual([2, false]);
    expect(errors[0].message).toMatch(message);
  },
  30_000,
);

test.runIf(process.platform === 'linux')(
  'with no adapter it says what to install',
  () => {
    const { ok, errors, picture } = run([], { env: NO_DRIVER });
    expect([ok, picture, errors[0].code]).toEqual([false, false, 'UNSUPPORTED']);
    expect(errors[0].message).toMatch(/install/);
  },
  30_000,
);

testWith('webgpu')(
  'the flags reach the picture, and x,z is at eye height above the ground',
  () => {
    const flags = '--size 64x48 --camera 10,20 --look-at 30,9,40 --fov 70 --time 17:30 --set ground.height=5';
    const { status, shots, picture } = run(flags.split(' '));
    expect([status, picture.width, picture.height]).toEqual([0, 64, 48]);
    expect(shots).toEqual([{ camera: [10, 6.7, 20], lookAt: [30, 9, 40], fov: 70 }]);
  },
  120_000,
);

testWith('webgpu', 'shared')(
  'a lone model is framed, and keeps the colours of its texture',
  () => {
    const file = join(SHARED, 'data/models/kaykit-medieval/building_church_red.gltf');
    const { picture } = run(['--size', '120x120'], { nodes: { church: { type: 'model', file } }, bounds: null });
    const roof = pixelsWhere(picture, (x, y) => picture.at(x, y)[0] > 1.8 * picture.at(x, y)[1]);
    expect(roof.length).toBeGreaterThan(600);
    expect(roof.flat().every((place) => place > 0 && place < 119)).toBe(true);
  },
  120_000,
);
