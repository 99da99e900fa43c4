// node forest-stack.js TREE.glb OUT.glb
// The forest of the whole-build job, as a user would script it from other npm packages.

import { type Accessor, NodeIO } from '@gltf-transform/core';
import { KHRMaterialsUnlit } from '@gltf-transform/extensions';
import PoissonSampler from 'fast-2d-poisson-disk-sampling';
import { createNoise2D } from 'simplex-noise';
import { type BufferAttribute, PlaneGeometry } from 'three';
import { seededRandom } from './inputs.js';

const SIZE = 2048;
const CELL_SIZE = 2;
const CELLS = SIZE / CELL_SIZE;
const WAVELENGTH = 700;
const OCTAVES = 6;
const AMPLITUDE = 60;
const SPACING = 8;
const LEAST_NORMAL_Y = Math.cos((35 * Math.PI) / 180);

const [treeFile, outFile] = process.argv.slice(2);
const random = seededRandom(7);
const noise = createNoise2D(random);

function heightAt(x: number, z: number): number {
  let sum = 0;
  let frequency = 1 / WAVELENGTH;
  let weight = 1;
  for (let octave = 0; octave < OCTAVES; octave++) {
    sum += weight * noise(x * frequency, z * frequency);
    frequency *= 2;
    weight /= 2;
  }
  return (sum * AMPLITUDE) / (2 - 2 / 2 ** OCTAVES);
}

const plane = new PlaneGeometry(SIZE, SIZE, CELLS, CELLS).rotateX(-Math.PI / 2);
const positions = plane.attributes.position.array;
for (let at = 0; at < positions.length; at += 3) positions[at + 1] = heightAt(positions[at], positions[at + 2]);
plane.computeVertexNormals();
const normals = plane.attributes.normal.array;

// The tree's own document becomes the world, so that its mesh and materials need no copying.
const io = new NodeIO().registerExtensions([KHRMaterialsUnlit]);
const world = await io.read(treeFile);
const root = world.getRoot();
const [tree] = root.listMeshes();
for (const old of [...root.listScenes(), ...root.listNodes()]) old.dispose();
const scene = world.createScene();

function accessor(type: 'SCALAR' | 'VEC2' | 'VEC3', values: BufferAttribute['array'] | undefined): Accessor {
  const array = values as Float32Array<ArrayBuffer> | Uint32Array<ArrayBuffer>;
  return world.createAccessor().setType(type).setArray(array).setBuffer(root.listBuffers()[0]);
}

const ground = world
  .createPrimitive()
  .setAttribute('POSITION', accessor('VEC3', positions))
  .setAttribute('NORMAL', accessor('VEC3', normals))
  .setAttribute('TEXCOORD_0', accessor('VEC2', plane.attributes.uv.array))
  .setIndices(accessor('SCALAR', plane.index?.array));
const groundMesh = world.createMesh().addPrimitive(ground);
scene.addChild(world.createNode().setMesh(groundMesh).setExtras({ role: 'ground', id: 'ground' }));

const points = new PoissonSampler({ shape: [SIZE, SIZE], radius: SPACING, tries: 30 }, random).fill();
for (const [index, [east, south]] of points.entries()) {
  const nearest = Math.round(south / CELL_SIZE) * (CELLS + 1) + Math.round(east / CELL_SIZE);
  if (normals[3 * nearest + 1] < LEAST_NORMAL_Y) continue;
  const x = east - SIZE / 2;
  const z = south - SIZE / 2;
  const scale = 6 + 3 * random();
  const halfYaw = random() * Math.PI;
  const node = world
    .createNode()
    .setMesh(tree)
    .setExtras({ role: 'plant', id: `tree/${index}` })
    .setTranslation([x, heightAt(x, z), z])
    .setScale([scale, scale, scale])
    .setRotation([0, Math.sin(halfYaw), 0, Math.cos(halfYaw)]);
  scene.addChild(node);
}
await io.write(outFile, world);
