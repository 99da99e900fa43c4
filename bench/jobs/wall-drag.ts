import { ok } from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium, type Page } from 'playwright-core';
import { CATEGORIES, type Step, stepsOf } from '../main-thread.js';
import { type Figure, percentile, type SoloJob } from '../solo.js';

/** A curtain wall of 120 m with two towers on it and a road through it, among a hall and trees. */
const WORLD = `version: 1
seed: 5
bounds: [-36, -36, 36, 36]
nodes:
  hills: { type: noise, wavelength: 120, octaves: 3, amplitude: 4 }
  ground: { type: terrain, height: hills, cellSize: 1 }
  lane: { type: road, land: ground, through: [[-9, 35], [-4, 4]], width: 3 }
  curtain:
    type: wall
    land: lane
    through: [[0, 20], [14, 14], [20, 0], [14, -14], [0, -20], [-14, -14], [-20, 0], [-14, 14]]
    closed: true
    height: 6
    thickness: 1.6
    crown: battlements
    openings: [{ at: [7, 18], sill: 2.5 }]
  towers: { type: tower, land: curtain, centers: [[20, 0], [-20, 0]] }
  hall: { type: house, land: towers, center: [0, -6], size: [14, 8], storeys: 2 }
  woods: { type: scatter, land: hall, spacing: 12, assets: [pine], exclude: [{ center: [0, 0], radius: 28 }] }
`;

const FRAMES = 150;
/** Pixels from the middle of the loop that the pointer makes. */
const SWING = 22;
/** Few pixels, since the processor draws them. */
const WINDOW = { viewport: { width: 1280, height: 720 }, deviceScaleFactor: 0.25 };
const MOST_MS = 8;
const PATIENCE = 600_000;
const WEBGPU = ['--enable-unsafe-webgpu', '--enable-features=Vulkan', '--use-vulkan=swiftshader'];
/** What a computer with a graphics card gets, and one without. The script is the same on any card and at any size. */
const SETUPS = [
  { name: 'webgpu', label: 'WebGPU, Good', flags: WEBGPU, settings: { quality: 'good' } },
  { name: 'webgl', label: 'WebGL2, Draft', flags: [], settings: { quality: 'draft', forceWebGL: true } },
];

interface Drag {
  readonly steps: readonly Step[];
  /** Milliseconds that the page waited for each answer of the sketch's worker. */
  readonly waits: readonly number[];
}

function findChromium(): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const paths = ['chromium', 'chromium-browser', 'google-chrome'].flatMap((name) =>
    folders.map((each) => join(each, name)),
  );
  return process.env.CHROMIUM ?? paths.find((path) => existsSync(path));
}

/** Moves the pointer, and waits for the frame that shows it. Handles move only when one is drawn. */
async function moveAndDraw(page: Page, x: number, y: number): Promise<void> {
  await page.mouse.move(x, y);
  await page.evaluate('nextDrawn()');
}

const WATCH_HANDLE = `{
  let [drawn, waiting] = [false, undefined];
  const seen = () => (waiting ? (waiting(), (waiting = undefined)) : (drawn = true));
  new MutationObserver(seen).observe(document.querySelector('[aria-label="Point 1"]'), { attributeFilter: ['style'] });
  globalThis.nextDrawn = () => (drawn ? void (drawn = false) : new Promise((resolve) => (waiting = resolve)));
}`;

/** While `undrawn` is set, every call is still made, but the driver gets no triangles. It also times each of the sketch's answers. */
const SPY = `{
  Object.assign(globalThis, { undrawn: false, waits: [] });
  const wrap = (owner, name, change) => {
    const call = owner?.prototype[name];
    if (call) owner.prototype[name] = function (...args) { return change.call(this, args), call.apply(this, args); };
  };
  const counts = { drawElements: 1, drawElementsInstanced: 1, drawArrays: 2, drawArraysInstanced: 2 };
  for (const [name, at] of Object.entries(counts)) wrap(WebGL2RenderingContext, name, (args) => undrawn && (args[at] = 0));
  wrap(globalThis.GPUQueue, 'submit', (args) => undrawn && (args[0] = []));
  wrap(Worker, 'postMessage', function ([message]) {
    if (message?.type !== 'sketch') return;
    const start = performance.now();
    const note = ({ data }) => data.result?.parts.size > 0 && waits.push(performance.now() - start);
    this.addEventListener('message', note, { once: true });
  });
}`;

async function drag(address: string, { flags, settings }: (typeof SETUPS)[number], isDrawn: boolean): Promise<Drag> {
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: ['--use-angle=swiftshader', ...flags],
  });
  try {
    const page = await browser.newPage({ ...WINDOW, reducedMotion: 'reduce' });
    const errors: string[] = [];
    page.setDefaultTimeout(PATIENCE);
    page.on('pageerror', ({ message }) => errors.push(message));
    await page.addInitScript(`localStorage['worldloom.view'] = '${JSON.stringify({ state: settings, version: 0 })}'`);
    await page.addInitScript(SPY);
    await page.goto(address);
    await page.locator('.viewport[data-stage=ready]').waitFor();
    ok(
      flags !== WEBGPU || (await page.evaluate(`document.querySelector('canvas').getContext('webgpu') !== null`)),
      'No WebGPU.',
    );
    await page
      .getByRole('button', { name: /^curtain/ })
      .first()
      .click();
    // Near enough for all of the wall to be bricks.
    for (const key of 'f++') await page.locator('canvas').press(key);
    const handle = page.getByRole('button', { name: 'Point 1', exact: true });
    await handle.hover();
    await page.locator('.viewport[data-stage=ready]').waitFor();
    const picture = (): Promise<Buffer> =>
      page.locator('canvas').screenshot({ style: '.viewport :not(canvas) { opacity: 0 }' });
    const before = await picture();
    const box = await handle.boundingBox();
    ok(box, 'The wall has no handle.');
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
    await page.evaluate(WATCH_HANDLE);
    await page.evaluate(`undrawn = ${!isDrawn}`);
    await page.mouse.down();

    await browser.startTracing(page, { categories: CATEGORIES });
    for (let frame = 1; frame <= FRAMES; frame++) {
      const angle = 0.23 * frame;
      await moveAndDraw(page, x + SWING * Math.sin(angle), y + SWING * (1.3 - Math.cos(angle)) * 0.5);
    }
    const steps = stepsOf(JSON.parse(String(await browser.stopTracing())).traceEvents);

    const waits: number[] = await page.evaluate('undrawn = false, waits');
    ok(waits.length >= 0.95 * FRAMES, `Only ${waits.length} of ${FRAMES} moves brought new bricks.`);
    await moveAndDraw(page, x + SWING, y + SWING);
    ok(!before.equals(await picture()), 'The bricks did not follow the pointer.');
    await page.mouse.up();
    await page.keyboard.press('Control+s');
    await page.locator('.save-status[data-kind=saved]').waitFor();
    ok(errors.length === 0, errors[0]);
    ok(steps.length === FRAMES, `The trace has ${steps.length} moves of the pointer.`);
    return { steps, waits };
  } finally {
    await browser.close();
  }
}

function figuresOf({ name, label }: (typeof SETUPS)[number], { steps, waits }: Drag): Figure[] {
  const figure = (key: string, words: string, of: keyof Step, share: number, most?: number): Figure => {
    const value = percentile(
      steps.map((step) => step[of]),
      share,
    );
    return { name: `${name}${key}Ms`, label: `${label}: ${words}`, unit: 'ms', value, most };
  };
  return [
    figure('Median', 'script per frame, median', 'script', 0.5, MOST_MS),
    figure('P95', 'script per frame, 95th percentile', 'script', 0.95),
    figure('Worst', 'script per frame, worst', 'script', 1),
    figure('Elapsed', 'script per frame by the wall clock, median', 'elapsed', 0.5),
    figure('Tasks', 'with style, layout and paint, median', 'tasks', 0.5),
    {
      name: `${name}AnswerMs`,
      label: `${label}: from a move to its bricks, median`,
      unit: 'ms',
      value: percentile(waits, 0.5),
    },
  ];
}

export async function dragFigures(isDrawn: boolean): Promise<Figure[]> {
  ok(findChromium(), 'Install Chromium, or name it in CHROMIUM.');
  const folder = mkdtempSync(join(tmpdir(), 'worldloom-drag-'));
  const file = join(folder, 'world.yaml');
  const program = fileURLToPath(new URL('cli/main.js', import.meta.resolve('worldloom')));
  writeFileSync(file, WORLD);
  const server = spawn(process.execPath, [program, 'studio', file, '--port', '0', '--no-open']);
  try {
    const [printed] = await Promise.race([once(server.stdout, 'data'), once(server, 'exit')]);
    const [address] = /http:\S+\//.exec(String(printed)) ?? [];
    ok(address, 'The studio did not start.');
    const all: Figure[] = [];
    for (const setup of SETUPS) {
      writeFileSync(file, WORLD);
      all.push(...figuresOf(setup, await drag(address, setup, isDrawn)));
      ok(!readFileSync(file, 'utf8').includes('[[0, 20],'), 'The drag did not reach the document.');
    }
    return all;
  } finally {
    server.kill();
    rmSync(folder, { recursive: true, force: true });
  }
}

/**
 * A point of a wall, dragged in the real studio with one move of the pointer for each frame drawn. Every frame counts, from
 * the first: messages to and from the sketch's worker, handles, React, and the renderer's own calls. The software driver,
 * which would take seconds over each frame, is spared the triangles.
 */
export const job: SoloJob = { figures: () => dragFigures(false) };
