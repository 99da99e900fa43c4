import { positionLocal, vec3 } from 'three/tsl';
import { PerspectiveCamera, Scene } from 'three/webgpu';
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
  const view = new WorldView(await loadWorld(SHORE), { workers: 1, detail: 0.3 });
  const scene = new Scene().add(view, block([30, 24, 1], [-14, 8, 30]));
  const look = new Look(headless.renderer, scene, view, { wind: 5, shadowMapSize: 256, grass: false });
  onTestFinished(() => {
    look.dispose();
    view.dispose();
  });
  const { culler } = look;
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
  const shown = view.children.filter((child) => child.isInstancedMesh).reduce((sum, { count }) => sum + count, 0);
  expect(behind.instances).toBe(shown);
  expect(behind.early + behind.late).toBeLessThan(0.3 * behind.inFrustum);
  expect(behind.shadows).toBeGreaterThan(behind.inFrustum);
  expect((await compare([8, 14, 24], [-12, 0, -30], 1)).late).toBeGreaterThan(20);

  // Through a narrow lens just east of a crown, only what the wind bends over can be seen.
  camera.fov = 1;
  camera.updateProjectionMatrix();
  const crowns = view.children.filter((child) => child.isInstancedMesh && child.count > 0);
  for (const { geometry } of crowns) geometry.computeBoundingBox();
  const east = at.at(-1)[0] + Math.max(...crowns.map(({ geometry }) => geometry.boundingBox.max.x));
  for (let frame = 0; frame < 3; frame++)
    await compare([east + 1.7, 100, at.at(-1)[1]], [east + 1.7, 0, at.at(-1)[1] - 0.01], frame);

  // A provider that moves vertices as it likes gets its things drawn whole.
  camera.fov = 50;
  camera.updateProjectionMatrix();
  view.setMaterials((plain, use) =>
    Object.assign(look.materials(plain, use), use.asset && { positionNode: positionLocal.add(vec3(0, 0, 50)) }),
  );
  expect((await compare([-12, 6, 45], [-12, 5, 0], 0)).instances).toBe(0);
});
