import type { WebGPURenderer } from 'three/webgpu';
import { checkKeys } from '../values/check-keys.js';
import { messageOf, WorldloomError } from '../values/problem.js';
import { checkOption } from '../world/check-options.js';
import { TextureCanvas } from './headless-canvas.js';
import { type Dawn, openDawn } from './headless-device.js';
import { watchErrors } from './headless-errors.js';

/** The longest side of a texture that every WebGPU device allows. */
const LONGEST_SIDE = 8192;

/** Options of `openHeadless`. */
export interface HeadlessOptions {
  /** Pixels, from 1 to 8192. */
  width: number;
  /** Pixels, from 1 to 8192. */
  height: number;
  /** Four samples a pixel. Default: false. */
  antialias?: boolean;
}

/** A renderer with no browser behind it. */
export interface Headless {
  /** Initialised. It has no animation loop: `readPixels()` or `renderer.updateFrame()` starts the next frame. */
  readonly renderer: WebGPURenderer;
  /** The name of the graphics card or software driver. */
  readonly adapter: string;
  /** Waits for the GPU and gives what was last drawn: RGBA bytes, top row first. Throws if drawing failed. */
  readPixels(): Promise<Uint8Array>;
  /** Frees the device, which lets the process exit. Calling it again does nothing. */
  close(): Promise<void>;
}

/**
 * Opens three.js's WebGPURenderer in Node, on a graphics card or a software driver. It needs the packages `three` and
 * `webgpu`, and says what to install if either, or an adapter, is missing.
 *
 * @example
 * const headless = await openHeadless({ width: 960, height: 540 });
 * headless.renderer.render(scene, camera);
 * const rgba = await headless.readPixels();
 * await headless.close();
 */
export async function openHeadless(options: HeadlessOptions): Promise<Headless> {
  checkKeys(options ?? {}, 'width height antialias');
  const { width, height, antialias = false } = options ?? {};
  for (const [name, side] of Object.entries({ width, height })) {
    const valid = Number.isInteger(side) && side >= 1 && side <= LONGEST_SIDE;
    checkOption(name, side, valid, `a whole number of pixels from 1 to ${LONGEST_SIDE}`);
  }
  const [three, webgpu] = await importPeers();
  const dawn = await openDawn(webgpu);
  const canvas = new TextureCanvas(dawn.device, width, height);
  const renderer = new three.WebGPURenderer({
    canvas: canvas as unknown as HTMLCanvasElement,
    device: dawn.device,
    antialias,
    // Naming the type keeps three.js from asking `navigator.gpu`, which Node lacks.
    outputType: three.UnsignedByteType,
  });
  const errors = watchErrors(three, renderer, dawn);
  let closing: Promise<void> | undefined;

  async function readPixels(): Promise<Uint8Array> {
    if (closing) throw new WorldloomError('USAGE', 'This renderer is closed. Read its pixels before close().');
    const pixels = await canvas.read().finally(errors.check);
    renderer.updateFrame();
    return pixels;
  }

  function close(): Promise<void> {
    closing ??= release(renderer, dawn).finally(errors.stop);
    return closing;
  }

  try {
    await initialise(renderer);
  } catch (error) {
    await close();
    const message = `three.js could not start on ${dawn.name}: ${messageOf(error)}`;
    throw new WorldloomError('UNSUPPORTED', message, {}, { cause: error });
  }
  return { renderer, adapter: dawn.name, readPixels, close };
}

async function importPeers(): Promise<[typeof import('three/webgpu'), typeof import('webgpu')]> {
  const [three, webgpu] = await Promise.allSettled([import('three/webgpu'), import('webgpu')]);
  if (three.status === 'fulfilled' && webgpu.status === 'fulfilled') return [three.value, webgpu.value];
  const failures = Object.entries({ three, webgpu }).flatMap(([name, result]) =>
    result.status === 'rejected' ? [{ name, reason: result.reason }] : [],
  );
  const found = failures.map(({ name, reason }) =>
    reason?.code === 'ERR_MODULE_NOT_FOUND' ? `"${name}" is not installed` : `"${name}" failed: ${messageOf(reason)}`,
  );
  const command = `npm install ${failures.map(({ name }) => `${name}@latest`).join(' ')}`;
  const message = `Rendering needs the packages three and webgpu, but ${found.join(' and ')}. On Linux, macOS or Windows, run this where worldloom is installed (with -g if that is global): ${command}`;
  throw new WorldloomError('UNSUPPORTED', message, {}, { cause: failures[0].reason });
}

/** Stands in for `self`, whose animation frames three.js asks for as it starts. None ever comes. */
const NO_FRAMES = { requestAnimationFrame: (): number => 0, cancelAnimationFrame: (): void => {} };
let starting = 0;

async function initialise(renderer: WebGPURenderer): Promise<void> {
  // Libraries take a global `self` as the sign of a browser, so it is there only while a renderer starts.
  const scope = globalThis as { self?: unknown; requestAnimationFrame?: unknown };
  scope.self ??= NO_FRAMES;
  // `compileAsync` yields through this.
  scope.requestAnimationFrame ??= (callback: FrameRequestCallback) => setImmediate(() => callback(performance.now()));
  starting++;
  try {
    await renderer.init();
  } finally {
    if (--starting === 0 && scope.self === NO_FRAMES) delete scope.self;
  }
}

async function release(renderer: WebGPURenderer, dawn: Dawn): Promise<void> {
  try {
    await renderer.dispose();
  } finally {
    await dawn.close();
  }
}
