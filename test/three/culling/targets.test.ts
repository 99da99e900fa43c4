import { LinearSRGBColorSpace, OrthographicCamera } from 'three/webgpu';
import { expect } from 'vitest';
import { block, countDifferences, gpuTest, openYard, rubble } from './support.js';

gpuTest('a crack that only one sample of each pixel looks through still shows what is behind it', async () => {
  const { renderer, scene, wall, stand, compare, pictureBy } = await openYard({ antialias: true });
  renderer.shadowMap.enabled = false;
  // A pixel to a metre. One of the four samples lies seven eighths of the way across its pixel.
  const flat = new OrthographicCamera(-80, 81, 48, -49, 0, 80);
  stand([0, 60, 20], [0, 60, 0], flat);
  scene.remove(...wall).add(block([99, 99, 1], [0.8 - 49.5, 60, 0]), block([99, 99, 1], [0.95 + 49.5, 60, 0]));
  const bare = await pictureBy(renderer, flat);
  const mesh = rubble(2000, 15);
  mesh.position.set(0, 60, -8);
  scene.add(mesh);
  await compare(flat);
  const { picture, drawn, inFrustum } = await compare(flat);
  expect(countDifferences(picture, bare)).toBeGreaterThan(2);
  expect(drawn).toBeLessThan(0.3 * inFrustum);
});

for (const [name, options, prepare] of [
  ['an antialiased canvas', { antialias: true }, () => {}],
  ['the bare canvas', {}, (renderer) => (renderer.outputColorSpace = LinearSRGBColorSpace)],
  ['a stencil buffer', {}, (renderer) => (renderer.stencil = true)],
  ['a viewport', {}, (renderer) => renderer.setViewport(37, 11, 101, 70)],
  // Last, since three then keeps the camera of its full-screen passes reversed for every renderer.
  [
    'reversed depth',
    {},
    (renderer) => (renderer.reversedDepthBuffer = renderer.backend.parameters.reversedDepthBuffer = true),
  ],
]) {
  gpuTest(`hidden instances are left out with ${name}`, async () => {
    const { renderer, scene, stand, compare } = await openYard(options);
    prepare(renderer);
    renderer.shadowMap.enabled = false;
    scene.add(rubble(2000, 8));
    await compare();
    stand([1, 2.5, 3], [0, 2, -3]);
    const { late, drawn, inFrustum } = await compare();
    expect(late).toBeGreaterThan(10);
    expect(drawn).toBeLessThan(0.4 * inFrustum);
  });
}
