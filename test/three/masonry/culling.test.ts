import { Raycaster, Vector3 } from 'three/webgpu';
import { expect } from 'vitest';
import { countDifferences, gpuTest, randomOf } from '../culling/support.js';
import { openSite } from './support.js';

/** Draws a frame culled and plain, and demands the same pixels. */
async function compare({ draw, culler }) {
  const picture = await draw(culler);
  const { instances, inFrustum, early, late } = await culler.stats();
  expect(countDifferences(picture, await draw())).toBe(0);
  return { instances, inFrustum, late, drawn: early + late, picture };
}

gpuTest('culling changes no pixel of buildings as the camera moves, after a resize and after an edit', async () => {
  const site = await openSite({ brickDistance: 60 });
  const { masonry, renderer, camera, stand } = site;
  masonry.set('house', { type: 'house', size: [6, 5] });
  masonry.set('tower', { type: 'tower', center: [-3, -11], radius: 2, storeys: 2 });
  masonry.set('wall', {
    type: 'wall',
    through: [
      [-9, 6],
      [-6, -3],
      [6, -7],
    ],
    crown: 'battlements',
  });
  let late = 0;
  for (let step = 0; step < 8; step++) {
    if (step === 3) {
      renderer.setSize(120, 130, false);
      camera.aspect = 120 / 130;
      camera.updateProjectionMatrix();
    }
    if (step === 5) masonry.delete('house');
    stand([14 * Math.sin(0.6 * step), 1.7 + 0.5 * step, 14 * Math.cos(0.6 * step) - 3], [0, 2, -3]);
    const frame = await compare(site);
    if (step > 0) expect(frame.drawn).toBeLessThan(frame.instances);
    late += frame.late;
  }
  expect(late).toBeGreaterThan(100);
});

gpuTest('a tower that is seen only through a window is drawn, and is culled once that is walled up', async () => {
  const site = await openSite();
  const { masonry, view, stand } = site;
  const wall = {
    type: 'wall',
    through: [
      [-14, 0],
      [14, 0],
    ],
    height: 9,
  };
  masonry.set('wall', { ...wall, openings: [{ at: [0, 0], sill: 1.4, width: 1, height: 1.2, shape: 'square' }] });
  stand([0, 2, 5], [0, 2, 0]);
  const { picture: empty } = await compare(site);
  masonry.set('tower', { type: 'tower', center: [0, -20], color: 'brick', storeys: 2 });
  expect(view.pick(new Raycaster(new Vector3(0, 2, 5), new Vector3(0, 0, -1))).id).toBe('tower');
  await compare(site);
  const open = await compare(site);
  expect(countDifferences(empty, open.picture)).toBeGreaterThan(100);
  masonry.set('wall', wall);
  await compare(site);
  expect((await compare(site)).drawn).toBeLessThan(open.drawn);
});

gpuTest('in a street of a town, culling removes over 60% of the bricks', async () => {
  const site = await openSite({}, undefined, { width: 483, height: 291 });
  const random = randomOf(5);
  site.sun.castShadow = false;
  for (let lot = 0; lot < 30; lot++) {
    const center = [12 * (lot % 6) - 30, -11 * Math.floor(lot / 6)];
    const size = [random(6, 8.5), random(5, 7.5)];
    site.masonry.set(`house${lot}`, {
      type: 'house',
      seed: lot,
      center,
      size,
      storeys: 1 + (lot % 2),
      yaw: random(-9, 9),
    });
  }
  site.stand([0.4, 1.7, 8.5], [0, 2.5, -30]);
  await site.draw(site.culler);
  site.stand([0.3, 1.7, 8.4], [0.2, 2.5, -30]);
  const { instances, inFrustum, drawn } = await compare(site);
  console.log(`Of ${instances} bricks, ${inFrustum} are in the frustum and ${drawn} are drawn.`);
  expect(instances).toBeGreaterThan(50_000);
  expect(drawn / instances).toBeLessThan(0.4);
  // It is not the frustum alone that does it.
  expect(drawn / inFrustum).toBeLessThan(0.4);
});
