import { expect, onTestFinished } from 'vitest';
import { testWith } from '../../support/needs.js';
import { fromRoot, openPage, WEBGPU_FLAGS } from '../filters/open-page.js';

const SCRIPT = `
import * as THREE from ${fromRoot('node_modules/three/build/three.webgpu.js')};
import { Masonry } from ${fromRoot('dist/masonry/index.js')};
import { Culler } from ${fromRoot('dist/three/culling/index.js')};
import { MasonryView } from ${fromRoot('dist/three/masonry/index.js')};

globalThis.play = async () => {
  const renderer = await new THREE.WebGPURenderer({ antialias: true }).init();
  renderer.shadowMap.enabled = true;
  const masonry = new Masonry();
  masonry.set('hidden', { type: 'wall', through: [[-3, -6], [3, -6]], height: 2 });
  const view = new MasonryView(masonry, { renderer });
  const culler = new Culler(renderer);
  const sun = Object.assign(new THREE.DirectionalLight('white', 2), { castShadow: true });
  sun.position.set(3, 9, 6);
  const scene = new THREE.Scene().add(view, sun, new THREE.HemisphereLight());
  const camera = new THREE.PerspectiveCamera(60, 1, 0.5, 100);
  camera.position.set(0, 1.5, 5);
  const shot = (side, draw) => new Promise((resolve) => renderer.setAnimationLoop(() => {
    renderer.setAnimationLoop(null);
    view.update(camera);
    draw();
    const context = new OffscreenCanvas(side, side).getContext('2d');
    context.drawImage(renderer.domElement, 0, 0);
    resolve(new Uint32Array(context.getImageData(0, 0, side, side).data.buffer));
  }));

  const frames = [];
  for (const [side, openings] of [[96, []], [96, []], [96, [{ at: [0, 0], width: 2 }]], [75, []]]) {
    if (side !== renderer.domElement.width) renderer.setSize(side, side);
    masonry.set('near', { type: 'wall', through: [[-6, 0], [6, 0]], height: 4, openings });
    const culled = await shot(side, () => culler.render(scene, camera));
    const stats = await culler.stats();
    const whole = await shot(side, () => renderer.render(scene, camera));
    frames.push({ ...stats, shades: new Set(culled).size, changed: culled.filter((pixel, at) => pixel !== whole[at]).length });
  }
  return frames;
};`;

testWith('chromium')("a browser's WebGPU lays and culls bricks on a canvas, through an edit and a resize", async () => {
  const { page, problems } = await openPage(SCRIPT, onTestFinished, WEBGPU_FLAGS);
  const frames = await page.evaluate(() => globalThis.play());
  expect(problems).toEqual([]);
  const [, still, opened] = frames;
  expect(frames.map(({ changed }) => changed)).toEqual([0, 0, 0, 0]);
  expect(Math.min(...frames.map(({ shades }) => shades))).toBeGreaterThan(100);
  expect(still.early + still.late).toBeLessThan(still.inFrustum - 30);
  expect(opened.late).toBeGreaterThan(10);
  expect(opened.shadows).toBeGreaterThan(100);
});
