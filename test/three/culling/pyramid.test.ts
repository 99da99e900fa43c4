import { expect } from 'vitest';
import { DepthPyramid } from '../../../src/three/culling/depth-pyramid.js';
import { Kernels } from '../../../src/three/culling/kernels.js';
import { deviceOf } from '../../../src/three/culling/raw-gpu.js';
import { readBuffer } from '../../../src/three/culling/tally.js';
import { gpuTest, openRenderer, randomOf } from './support.js';

gpuTest('each texel of the pyramid is the farthest of the pixels under it, at any size', async () => {
  const device = deviceOf((await openRenderer()).renderer);
  const kernels = new Kernels(device);
  const random = randomOf(1);
  const sizes = [
    [1, 1],
    [2, 9],
    [64, 64],
    [65, 63],
    [1025, 3],
    [333, 187],
  ];
  for (const [index, [width, height]] of sizes.entries()) {
    const reversed = index % 2 === 1;
    // The one format of depth that can be written from the CPU.
    const codes = Uint16Array.from({ length: width * height }, () => random(0, 65536));
    const usage = GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST;
    const texture = device.createTexture({ size: [width, height], format: 'depth16unorm', usage });
    device.queue.writeTexture({ texture }, codes, { bytesPerRow: 2 * width }, [width, height]);
    const pyramid = new DepthPyramid(kernels, width, height);
    const encoder = device.createCommandEncoder();
    const compute = encoder.beginComputePass();
    pyramid.build(compute, texture, reversed);
    compute.end();
    device.queue.submit([encoder.finish()]);
    const texels = new Float32Array(await readBuffer(kernels, pyramid.texels));

    const expected = new Uint16Array(texels.length);
    for (const [level, { width: across, start }] of pyramid.levels.entries()) {
      for (const [pixel, code] of codes.entries()) {
        const at = start + (Math.floor(pixel / width) >> (level + 1)) * across + ((pixel % width) >> (level + 1));
        expected[at] = Math.max(expected[at], reversed ? 65535 - code : code);
      }
    }
    expect(Uint16Array.from(texels, (depth) => Math.round(depth * 65535))).toEqual(expected);
    expect(Math.max(width, height)).toBeLessThanOrEqual(4 * 2 ** pyramid.levels.length);
  }
});
