import { ok } from 'node:assert/strict';
import { texture } from 'three/tsl';
import { DataTexture, DataUtils, HalfFloatType, type Node, RenderPipeline, RGBAFormat } from 'three/webgpu';
import { type Headless, openHeadless } from 'worldloom/render';
import { fastKuwahara, kuwahara } from 'worldloom/three/look';
import { hillHeights, seededRandom } from '../inputs.js';
import type { Job, Measurement } from '../job.js';

const SIZE = 1024;
const RADIUS = 5;
const ROUNDS = 7;

/** Bands of colour, wider than a stroke, with grain, in half floats as a scene pass holds them. */
function makePicture(): DataTexture {
  const random = seededRandom(4);
  const texels = new Uint16Array(SIZE * SIZE * 4).fill(DataUtils.toHalfFloat(1));
  for (const [pixel, height] of hillHeights(SIZE).entries()) {
    for (let channel = 0; channel < 3; channel++) {
      const band = Math.sin(Math.floor(height / 25) * (channel + 1));
      texels[pixel * 4 + channel] = DataUtils.toHalfFloat(0.4 + 0.3 * band + 0.2 * random());
    }
  }
  const picture = new DataTexture(texels, SIZE, SIZE, RGBAFormat, HalfFloatType);
  picture.needsUpdate = true;
  return picture;
}

function sideOf(headless: Headless, filter: Node<'vec4'>): () => Promise<{ ms: number; pixels: Uint8Array }> {
  const pipeline = new RenderPipeline(headless.renderer, filter);
  pipeline.outputColorTransform = false;
  return async () => {
    const start = performance.now();
    pipeline.render();
    const pixels = await headless.readPixels();
    return { ms: performance.now() - start, pixels };
  };
}

function meanDifference(a: Uint8Array, b: Uint8Array): number {
  return a.reduce((sum, value, index) => sum + Math.abs(value - b[index]), 0) / a.length;
}

async function race(headless: Headless): Promise<Measurement> {
  const image = texture(makePicture());
  const weighted = sideOf(headless, kuwahara(image, { radius: RADIUS }));
  const fast = sideOf(headless, fastKuwahara(image, { radius: RADIUS }));

  // The first frames compile the shaders, so they are checked and not timed.
  const [plain, painted, sketched] = [await sideOf(headless, image)(), await weighted(), await fast()];
  const apart = meanDifference(painted.pixels, sketched.pixels);
  const effect = meanDifference(painted.pixels, plain.pixels);
  // The fast filter averages fewer pixels and so keeps more grain, but it must be far more like the other than none is.
  ok(apart < effect / 2, `The two filters differ by ${apart} levels of 255, and no filter by ${effect}.`);

  let peerMs = Number.POSITIVE_INFINITY;
  let ms = Number.POSITIVE_INFINITY;
  for (let round = 0; round < ROUNDS; round++) {
    peerMs = Math.min(peerMs, (await weighted()).ms);
    ms = Math.min(ms, (await fast()).ms);
  }
  return { peerMs, ms };
}

const opened = await openHeadless({ width: SIZE, height: SIZE }).catch((error: Error) => error);

/** One frame of the fast filter against one of the weighted, at one radius. Reading it back is timed on both sides. */
export const job: Job = {
  peer: `weighted Kuwahara on ${opened instanceof Error ? 'no adapter' : opened.adapter}`,
  floor: 1.5,
  aim: 2,
  obstacle: () => (opened instanceof Error ? opened.message : undefined),
  measure: () => race(opened as Headless).finally((opened as Headless).close),
};
