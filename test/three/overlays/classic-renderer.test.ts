import { expect, onTestFinished } from 'vitest';
import { testWith } from '../../support/needs.js';
import { fromRoot, openPage } from '../filters/open-page.js';

const SCRIPT = `
import { PerspectiveCamera, Scene, WebGLRenderer } from ${fromRoot('node_modules/three/build/three.module.js')};
import { parseWorld } from ${fromRoot('dist/index.js')};
import { Overlays, WorldView } from ${fromRoot('dist/three/index.js')};

globalThis.tryOverlays = async () => {
  const world = await parseWorld('{ version: 1, nodes: { hills: { type: noise, wavelength: 200, amplitude: 5 } } }');
  const view = new WorldView(world, { workers: 1, viewDistance: 100, tileCells: 16 });
  const scene = new Scene().add(view);
  const camera = new PerspectiveCamera(50, 2);
  camera.position.y = 25;
  camera.rotation.x = -Math.PI / 2;
  await view.settle(camera);
  const renderer = new WebGLRenderer();
  const draw = () => {
    renderer.render(scene, camera);
    const gl = renderer.getContext();
    const pixels = new Uint8Array(300 * 150 * 4);
    gl.readPixels(0, 0, 300, 150, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    return pixels;
  };
  const plain = draw();
  const held = renderer.info.memory.geometries;
  const changed = () => draw().filter((value, at) => value !== plain[at]).length;
  return ['wireframe', 'normals', 'tiles', 'inspector'].map((name) => {
    const overlays = new Overlays(view, name === 'inspector' ? {} : { [name]: true });
    if (name === 'inspector') overlays.inspect([1, 1]);
    const shows = changed() > 300;
    overlays.dispose();
    return { name, shows, left: changed(), leaked: renderer.info.memory.geometries - held };
  });
};`;

testWith('chromium')('every overlay shows on the classic WebGLRenderer, and leaves nothing behind', async () => {
  const { page, problems } = await openPage(SCRIPT, onTestFinished);
  expect(await page.evaluate(() => globalThis.tryOverlays())).toEqual(
    ['wireframe', 'normals', 'tiles', 'inspector'].map((name) => ({ name, shows: true, left: 0, leaked: 0 })),
  );
  expect(problems).toEqual([]);
});
