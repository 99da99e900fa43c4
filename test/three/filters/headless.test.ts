import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Fn, screenCoordinate, vec4, wgslFn } from 'three/tsl';
import { RenderPipeline } from 'three/webgpu';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openHeadless } from '../../../src/render/headless.js';
import { ROOT, testWith } from '../../support/needs.js';
import { copyPackage } from '../../support/package-copy.js';

async function open(options) {
  const headless = await openHeadless(options);
  onTestFinished(headless.close);
  return headless;
}

function paint({ renderer }, node) {
  const pipeline = new RenderPipeline(renderer, node);
  pipeline.outputColorTransform = false;
  pipeline.render();
}

function runInNode(body, { cwd = ROOT, env = {} } = {}) {
  const script = `const { openHeadless } = await import('./dist/render/headless.js');\n${body}`;
  const options = { cwd, env: { ...process.env, ...env }, encoding: 'utf8', timeout: 60_000 };
  return spawnSync(process.execPath, ['--expose-gc', '--input-type=module', '-e', script], options);
}

const REPORT = `await openHeadless({ width: 4, height: 4 }).then(
  (headless) => (console.log(headless.adapter), headless.close()),
  (error) => console.log(error.name, error.code, error.message));`;

testWith('webgpu')('pixels come back as RGBA, top row first, at any width and after a resize', async () => {
  const sizes = [
    [67, 5],
    [1, 1],
    [128, 3],
  ];
  const opened = await Promise.all(sizes.map(([width, height]) => open({ width, height })));
  const expectCoordinates = async (headless, width, height) => {
    paint(headless, vec4(screenCoordinate.xy.floor().div(255), 0.2, 1));
    const expected = Array.from({ length: width * height }, (_, at) => [at % width, Math.floor(at / width), 51, 255]);
    expect([...(await headless.readPixels())]).toEqual(expected.flat());
  };
  for (const [index, size] of sizes.entries()) await expectCoordinates(opened[index], ...size);
  opened[0].renderer.setSize(10, 7);
  await expectCoordinates(opened[0], 10, 7);
  expect(globalThis.self).toBeUndefined();
});

const FAULTS = {
  'a shader that does not compile': (headless) => paint(headless, wgslFn('fn broken() -> vec4f { return no; }')()),
  'a graph that does not build': (headless) => paint(headless, Fn(() => [][0].missing)()),
  'an invalid call': (headless) => {
    paint(headless, vec4(1));
    headless.renderer.backend.device.createBuffer({ size: 4, usage: 0 });
  },
};

for (const [name, fault] of Object.entries(FAULTS)) {
  testWith('webgpu')(`${name} is an error, not a blank picture`, async () => {
    const log = vi.spyOn(console, 'error').mockImplementation(() => {});
    onTestFinished(() => log.mockRestore());
    const headless = await open({ width: 4, height: 4 });
    fault(headless);
    await expect(headless.readPixels()).rejects.toMatchObject({ code: 'GENERATION_FAILED' });
  });
}

testWith('webgpu')('reading before drawing or after closing is refused', async () => {
  const headless = await open({ width: 4, height: 4 });
  await expect(headless.readPixels()).rejects.toThrow(/Nothing has been drawn/);
  await headless.close();
  await expect(headless.readPixels()).rejects.toThrow(/closed/);
});

test.each([undefined, { width: 0, height: 4 }, { width: 4, height: 1.5 }, { width: 8193, height: 4 }])(
  'the size %j is refused',
  (options) => expect(openHeadless(options)).rejects.toMatchObject({ code: 'INVALID_VALUE' }),
);

testWith('webgpu')('a process that compiles, draws and closes twice exits by itself', () => {
  const { status, stdout } = runInNode(`const THREE = await import('three/webgpu');
    for (const color of [0xff0000, 0x0000ff]) {
      const headless = await openHeadless({ width: 1, height: 1, antialias: true });
      const box = new THREE.Mesh(new THREE.BoxGeometry().translate(0, 0, -1), new THREE.MeshBasicMaterial({ color }));
      const view = [new THREE.Scene().add(box), new THREE.PerspectiveCamera()];
      await headless.renderer.compileAsync(...view);
      headless.renderer.render(...view);
      console.log(String(await headless.readPixels()));
      await headless.close();
    }`);
  expect({ status, stdout }).toEqual({ status: 0, stdout: '255,0,0,255\n0,0,255,255\n' });
});

testWith('webgpu')('collecting garbage after closing does not crash the process', () => {
  const { status } = runInNode(`const { RenderPipeline, TSL } = await import('three/webgpu');
    for (const node of [TSL.vec4(1), TSL.wgslFn('fn broken() -> vec4f { return no; }')(), TSL.vec4(0), TSL.vec4(1)]) {
      await openHeadless({ width: 4, height: 4 }).then(async ({ renderer, readPixels, close }) => {
        new RenderPipeline(renderer, node).render();
        await readPixels().catch(() => {});
        await close();
      });
      gc();
      await new Promise(setImmediate);
      gc();
    }`);
  expect(status).toBe(0);
});

test.runIf(process.platform === 'linux')('with no adapter it says what to install', () => {
  const { stdout } = runInNode(REPORT, { env: { VK_ICD_FILENAMES: join(ROOT, 'no-such-driver.json') } });
  expect(stdout).toMatch(/^WorldloomError UNSUPPORTED .*no-such-driver.*Linux.*macOS.*Windows/s);
});

test.runIf(existsSync('/usr/lib/chromium/vk_swiftshader_icd.json'))('with no driver named it finds one', () => {
  const { status, stdout } = runInNode(REPORT, { env: { VK_ICD_FILENAMES: undefined } });
  expect(status).toBe(0);
  expect(stdout).toMatch(/^(?!WorldloomError)\w/);
});

test.each(['three', 'webgpu'])('without the package %s it says what to install', (missing) => {
  const cwd = mkdtempSync(join(tmpdir(), 'worldloom-headless-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  copyPackage(cwd, ['render/headless.js']);
  mkdirSync(join(cwd, 'node_modules'));
  for (const name of readdirSync(join(ROOT, 'node_modules')).filter((name) => name !== missing)) {
    symlinkSync(join(ROOT, 'node_modules', name), join(cwd, 'node_modules', name), 'junction');
  }
  expect(runInNode(REPORT, { cwd }).stdout).toMatch(new RegExp(`UNSUPPORTED .*npm install ${missing}@latest\n`));
});
