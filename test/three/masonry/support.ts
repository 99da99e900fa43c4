import {
  Color,
  DirectionalLight,
  HemisphereLight,
  MeshStandardNodeMaterial,
  PerspectiveCamera,
  Scene,
} from 'three/webgpu';
import { onTestFinished } from 'vitest';
import { Masonry } from 'worldloom/masonry';
import { Culler } from 'worldloom/three/culling';
import { MasonryView } from 'worldloom/three/masonry';
import { Kernels } from '../../../src/three/culling/kernels.js';
import { readBuffer } from '../../../src/three/culling/tally.js';
import { block, openRenderer } from '../culling/support.js';

export async function readWords(device, buffer) {
  return new Uint32Array(await readBuffer(new Kernels(device), buffer));
}

/** A MasonryView on a floor, in a sun that casts shadows. */
export async function openSite(options = {}, masonry = new Masonry(), size = {}) {
  const headless = await openRenderer(size);
  const { renderer } = headless;
  const view = new MasonryView(masonry, { renderer, ...options });
  onTestFinished(() => view.dispose());
  const sun = new DirectionalLight('#ffffff', 2);
  sun.position.set(20, 30, 25);
  sun.castShadow = renderer.shadowMap.enabled = true;
  sun.shadow.mapSize.setScalar(256);
  Object.assign(sun.shadow.camera, { left: -25, right: 25, top: 25, bottom: -25 });
  const floor = block([400, 1, 400], [0, -0.5, 0], new MeshStandardNodeMaterial({ color: '#aa9988' }));
  const scene = new Scene().add(view, sun, new HemisphereLight(), floor);
  scene.background = new Color('#88aadd');
  const camera = new PerspectiveCamera(60, 161 / 97, 0.3, 500);
  const culler = new Culler(renderer);
  const stand = (position, target) => {
    camera.position.set(...position);
    camera.lookAt(...target);
  };
  const draw = (drawer = renderer) => {
    view.update(camera);
    drawer.render(scene, camera);
    return headless.readPixels();
  };
  stand([0, 2, 10], [0, 2, 0]);
  return { masonry, view, renderer, scene, camera, culler, sun, floor, stand, draw };
}
