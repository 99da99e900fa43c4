import { positionLocal, vec3 } from 'three/tsl';
import { Box3, PerspectiveCamera, Scene } from 'three/webgpu';
import { expect, onTestFinished } from 'vitest';
import { loadWorld } from 'worldloom';
import { WorldView } from 'worldloom/three';
import { Look } from 'worldloom/three/look';
import { block, countDifferences, gpuTest, openRenderer } from './support.js';

const at = Array.from({ length: 120 }, (_, tree) => [(tree % 12) * 9.3 - 52, Math.floor(tree / 12) * 9.7 - 48]);
/** Trees on a bank that runs down into the sea. */
const SHORE = {
  bounds: [-60, -60, 60, 60],
  nodes: {
    south: { type: 'coordinate', axis: 'z' },
    bank: { type: 'remap', input: 'south', from: [-40, 20], to: [-2, 3] },
    ground: { type: 'terrain', height: 'bank', seaLevel: 0 },
    oak: { type: 'oak', variants: 1 },
    spots: { type: 'points', at },
    trees: { type: 'place', land: 'ground', points: 'spots', assets: ['oak'], role: 'plant' },
  },
};

gpuTest('a forest in a gale, with water and shadows, is the same picture under the look when culled', async () => {
  const headless = await openRenderer();
  const view = new WorldView(await loadWorld(SHORE), { workers: 1 });
  const scene = new Scene().add(view, block([30, 24, 1], [-14, 8, 30]));
  const look = new Look(headless.renderer, scene, view, { wind: 5, shadowMapSize: 256, grass: false });
  onTestFinished(() => {
    look.dispose();
    view.dispose();
  });
  const { culler } = look;
  const things = () => view.children.filter((child) => child.isInstancedMesh && child.count > 0);
  const camera = new PerspectiveCamera(50, 161 / 97, 0.5, 1000);
  const compare = async (position, target, seconds) => {
    camera.position.set(...position);
    camera.lookAt(...target);
    await view.settle(camera);
    const pictures = [];
    // One look draws both, as a second would compile all its shaders again.
    for (const each of [culler, undefined]) {
      Object.assign(look, { culler: each }).render(camera, seconds);
      pictures.push(await headless.readPixels());
    }
    expect(countDifferences(...pictures)).toBe(0);
    return culler.stats();
  };

  await compare([-12, 6, 45], [-12, 5, 0], 0);
  const behind = await compare([-12, 6, 45], [-12, 5, 0], 0.4);
  expect(behind.instances).toBeGreaterThan(0.7 * things().reduce((sum, { count }) => sum + count, 0));
  expect(behind.early + behind.late).toBeLessThan(0.3 * behind.inFrustum);
  expect(behind.shadows).toBeGreaterThan(behind.inFrustum);
  expect((await compare([8, 14, 24], [-12, 0, -30], 1)).late).toBeGreaterThan(20);

  // The crowns' east sides are pressed flat, just outside the picture, which so shows only what the wind bends over.
  await compare([51.4, 9, 65], [51.4, 9, 0], 0);
  const box = new Box3();
  for (const mesh of things()) {
    const { position } = mesh.geometry.attributes;
    for (let vertex = 0; vertex < position.count; vertex++) position.setX(vertex, Math.min(position.getX(vertex), 1));
    position.needsUpdate = true;
    mesh.geometry.computeBoundingBox();
    mesh.computeBoundingBox();
    box.union(mesh.boundingBox);
  }
  camera.fov = 12;
  camera.setViewOffset(322, 97, 161, 0, 161, 97);
  for (const seconds of [0, 2]) await compare([box.max.x + 0.05, 9, 65], [box.max.x + 0.05, 9, 0], seconds);
  camera.fov = 50;
  camera.clearViewOffset();

  // A provider that moves vertices as it likes gets its things drawn whole.
  view.setMaterials((plain, use) =>
    Object.assign(look.materials(plain, use), use.asset && { positionNode: positionLocal.add(vec3(0, 0, 50)) }),
  );
  expect((await compare([-12, 6, 45], [-12, 5, 0], 0)).instances).toBe(0);
});
