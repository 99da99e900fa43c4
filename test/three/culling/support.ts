import {
  BoxGeometry,
  Color,
  DirectionalLight,
  HemisphereLight,
  InstancedMesh,
  Matrix4,
  Mesh,
  MeshLambertNodeMaterial,
  PerspectiveCamera,
  Quaternion,
  Scene,
  Vector3,
} from 'three/webgpu';
import { expect, onTestFinished } from 'vitest';
import { openHeadless } from 'worldloom/render';
import { Culler, cullInstances } from 'worldloom/three/culling';
import { hashInteger } from '../../../src/math/hash.js';
import { testWith } from '../../support/needs.js';

export const gpuTest = testWith('webgpu');

export function randomOf(seed) {
  let index = 0;
  return (low = 0, high = 1) => low + ((high - low) * (hashInteger(seed, index++) >>> 0)) / 2 ** 32;
}

export async function openRenderer(options = {}) {
  const headless = await openHeadless({ width: 161, height: 97, ...options });
  onTestFinished(() => headless.close());
  return headless;
}

export function countDifferences(first, second) {
  expect(first.length).toBe(second.length);
  const [a, b] = [first, second].map((bytes) => new Uint32Array(bytes.buffer));
  return a.reduce((count, pixel, at) => count + Number(pixel !== b[at]), 0);
}

export function block(size, position, material = new MeshLambertNodeMaterial({ color: '#aa9988' })) {
  const mesh = new Mesh(new BoxGeometry(...size), material);
  mesh.position.set(...position);
  mesh.castShadow = mesh.receiveShadow = true;
  return mesh;
}

/** Boxes of all colours, shapes and turns, from x = -30 to 30 and z = -45 to 5. */
export function rubble(count, seed, material = new MeshLambertNodeMaterial()) {
  const random = randomOf(seed);
  const mesh = new InstancedMesh(new BoxGeometry().translate(0.3, 0.2, 0), material, count);
  const vector = (low, high) => new Vector3(random(low, high), random(low, high), random(low, high));
  for (let slot = 0; slot < count; slot++) {
    const turn = new Quaternion().setFromAxisAngle(vector(-1, 1).normalize(), random(0, 6));
    const place = new Vector3(random(-30, 30), random(0, 5), random(-45, 5));
    mesh.setMatrixAt(slot, new Matrix4().compose(place, turn, vector(0.1, 0.9)));
    mesh.setColorAt(slot, new Color(...vector(0, 1)));
  }
  mesh.castShadow = mesh.receiveShadow = true;
  mesh.frustumCulled = false;
  return cullInstances(mesh);
}

/** A floor, a low sun, and across z = 0 a wall 8 m high, with a window 1 m square at (0, 2). */
export async function openYard(options = {}) {
  const headless = await openRenderer(options);
  const { renderer } = headless;
  const sun = new DirectionalLight('#ffffff', 2);
  sun.position.set(-12, 15, -40);
  sun.castShadow = renderer.shadowMap.enabled = true;
  sun.shadow.mapSize.setScalar(256);
  Object.assign(sun.shadow.camera, { left: -20, right: 20, top: 20, bottom: -20 });
  const wall = [
    block([39.5, 9, 0.3], [-20.25, 3.5, 0]),
    block([39.5, 9, 0.3], [20.25, 3.5, 0]),
    block([1, 2.5, 0.3], [0, 0.25, 0]),
    block([1, 5.5, 0.3], [0, 5.25, 0]),
  ];
  const scene = new Scene().add(sun, new HemisphereLight(), block([200, 1, 200], [0, -1.5, 0]), ...wall);
  scene.background = new Color('#88aadd');
  const camera = new PerspectiveCamera(60, 161 / 97, 0.3, 300);
  const culler = new Culler(renderer);
  const pictureBy = (drawer, seenBy = camera) => {
    drawer.render(scene, seenBy);
    return headless.readPixels();
  };
  const stand = (position, target, seenBy = camera) => {
    seenBy.position.set(...position);
    seenBy.lookAt(...target);
  };
  /** Draws a frame culled and plain, and demands the same pixels. */
  const compare = async (seenBy = camera) => {
    const culled = await pictureBy(culler, seenBy);
    const stats = await culler.stats();
    expect(countDifferences(culled, await pictureBy(renderer, seenBy))).toBe(0);
    expect(culled.some((value, at) => at % 4 < 3 && value > 0)).toBe(true);
    return { ...stats, drawn: stats.early + stats.late, picture: culled };
  };
  stand([0, 2, 8], [0, 2, 0]);
  return { headless, renderer, scene, camera, culler, sun, wall, stand, compare, pictureBy };
}
