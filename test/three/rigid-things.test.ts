import { MeshStandardMaterial } from 'three';
import { expect, test } from 'vitest';
import { Air } from '../../src/three/look/air.js';
import { modelMaterial } from '../../src/three/look/model-material.js';
import { Torchlight } from '../../src/three/look/torchlight.js';
import { collidersAround } from '../support/colliders.js';
import { cameraAt, settledView } from './view-support.js';

test.each([
  ['post', false],
  ['rock', false],
  ['shrub', true],
  ['larger', true],
])('scattered with the role plant, %s sways and has a trunk: %s', async (name, living) => {
  const nodes = {
    ground: { type: 'terrain' },
    post: { type: 'box' },
    shrub: { type: 'lsystem', rules: 'F[+F]F' },
    larger: { type: 'transform', input: 'shrub', scale: 2 },
    things: { type: 'scatter', land: 'ground', spacing: 8, assets: [name] },
  };
  const view = await settledView({ bounds: [0, 0, 20, 20], nodes, output: 'things' }, cameraAt(10, 5, 10));
  const sways = new Set();
  view.setMaterials((plain, use) => {
    if (use.asset)
      sways.add(modelMaterial(new Air(), new Torchlight(), new MeshStandardMaterial(), use).positionNode !== null);
    return plain;
  });
  expect([...sways]).toEqual([living]);
  const shapes = new Set(
    (await collidersAround(view.world, [10, 10], { node: 'things' })).map(({ shape }) => shape.type),
  );
  expect([...shapes]).toEqual([living ? 'cylinder' : 'box']);
});
