import { expect, onTestFinished } from 'vitest';
import { testWith } from '../../support/needs.js';
import { fromRoot, openPage } from '../filters/open-page.js';

const SCRIPT = `
import { WebGLRenderer } from ${fromRoot('node_modules/three/build/three.module.js')};
import * as THREE from ${fromRoot('node_modules/three/build/three.webgpu.js')};
import { loadWorld } from ${fromRoot('dist/index.js')};
import { Masonry } from ${fromRoot('dist/masonry/index.js')};
import { WorldView } from ${fromRoot('dist/three/index.js')};
import { MasonryView } from ${fromRoot('dist/three/masonry/index.js')};

const [X, SIDE] = [2e7, 64];
const wall = (height) => ({ type: 'wall', through: [[X - 6, 0], [X + 6, 0]], height, color: 'crimson' });
const camera = new THREE.PerspectiveCamera(90, 1, 0.5, 100);
camera.position.set(0, 4, 4.4);

/** The share of the picture that is red, and the number of shades in that. */
function draw(renderer, view) {
  renderer.setSize(SIDE, SIDE);
  const scene = new THREE.Scene().add(view, new THREE.HemisphereLight('white', 'gray', 3));
  renderer.render(scene, camera);
  const context = new OffscreenCanvas(SIDE, SIDE).getContext('2d');
  context.drawImage(renderer.domElement, 0, 0);
  const pixels = new Uint32Array(context.getImageData(0, 0, SIDE, SIDE).data.buffer);
  const red = pixels.filter((pixel) => (pixel & 255) > 1.5 * ((pixel >> 8) & 255));
  return { share: red.length / pixels.length, shades: new Set(red).size };
}

globalThis.fallback = async () => {
  const renderer = await new THREE.WebGPURenderer({ forceWebGL: true }).init();
  const masonry = new Masonry();
  const view = new MasonryView(masonry, { renderer, origin: [X, 0, 0] });
  return [[2, 50], [6, 50], [4, 50], [4, 0]].map(([height, brickDistance]) => {
    masonry.set('wall', wall(height));
    view.brickDistance = brickDistance;
    view.update(camera);
    return draw(renderer, view);
  });
};

globalThis.classic = async () => {
  const nodes = { ground: { type: 'terrain', height: 0 }, wall: { ...wall(4), land: 'ground' } };
  const world = await loadWorld({ version: 1, nodes, output: 'wall' });
  const renderer = new WebGLRenderer();
  const pictures = [];
  for (const brickDistance of [50, 0]) {
    const view = new WorldView(world, { workers: 1, viewDistance: 20, tileCells: 16, origin: [X, 0, 0], brickDistance });
    await view.settle(camera);
    pictures.push(draw(renderer, view));
    view.dispose();
  }
  return pictures;
};`;

testWith('chromium')('the WebGL2 fallback and the classic renderer draw bricks, edits and the cheap form', async () => {
  const { page, problems } = await openPage(SCRIPT, onTestFinished);
  const pictures = [
    ...(await page.evaluate(() => globalThis.fallback())),
    ...(await page.evaluate(() => globalThis.classic())),
  ];
  expect(problems).toEqual([]);
  // The wall's face is 4 m off, so the picture is 8 m high there. Footings reach below the ground, where there is none.
  for (const [at, height] of [2, 6, 4, 4, 4, 4].entries())
    expect(Math.abs(pictures[at].share - height / 8)).toBeLessThan(0.09);
  expect(pictures.map(({ shades }) => shades > 20)).toEqual([true, true, true, false, true, false]);
});
