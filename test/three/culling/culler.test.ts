import { color, hash, instanceIndex, positionLocal, pass as scenePass, vec3, viewportTexture } from 'three/tsl';
import {
  Box3,
  Frustum,
  InstancedBufferAttribute,
  Matrix4,
  MeshBasicNodeMaterial,
  MeshLambertNodeMaterial,
  MeshStandardMaterial,
  OrthographicCamera,
  PointLight,
  RenderPipeline,
  Scene,
  WebGPUCoordinateSystem,
  WebGPURenderer,
} from 'three/webgpu';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Culler, cullInstances, limitMovement } from 'worldloom/three/culling';
import { deviceOf } from '../../../src/three/culling/raw-gpu.js';
import { block, countDifferences, gpuTest, openYard, randomOf, rubble } from './support.js';

gpuTest('no pixel changes as the camera walks past a window, jumps about, and the picture is resized', async () => {
  const { renderer, scene, camera, stand, compare } = await openYard();
  scene.add(rubble(3000, 1));
  const first = await compare();
  expect([first.instances, first.early, first.late]).toEqual([3000, first.inFrustum, 0]);
  const settled = await compare();
  expect(settled.late).toBe(0);
  expect(settled.drawn).toBeLessThan(0.2 * settled.inFrustum);

  let late = 0;
  for (let x = -3; x <= 3; x++) {
    stand([x, 2, 3], [0, 2, -5]);
    late += (await compare()).late;
  }
  expect(late).toBeGreaterThan(100);
  const random = randomOf(2);
  for (let jump = 0; jump < 8; jump++) {
    stand([random(-9, 9), random(0, 12), random(-20, 14)], [random(-9, 9), 2, random(-20, 14)]);
    await compare();
  }
  stand([0.2, 2, 5], [0, 2, 0]);
  for (const [width, height] of [
    [64, 64],
    [257, 33],
    [3, 130],
    [1, 1],
    [200, 131],
  ]) {
    renderer.setSize(width, height, false);
    camera.aspect = width / height;
    camera.updateProjectionMatrix();
    await compare();
    camera.position.x += 0.3;
    await compare();
  }
});

gpuTest('the frustum test keeps every box with a corner in view, and none that is well outside', async () => {
  const { scene, camera, stand, compare } = await openYard();
  const mesh = rubble(3000, 3);
  mesh.position.set(4, 1, -2);
  mesh.rotation.y = 0.7;
  mesh.scale.set(1, 2, 0.5);
  scene.add(mesh);
  camera.far = 25;
  camera.updateProjectionMatrix();
  stand([3, 3, -4], [-9, 2, -20]);
  const { inFrustum } = await compare();
  const toClip = camera.projectionMatrix.clone().multiply(camera.matrixWorldInverse);
  const frustum = new Frustum().setFromProjectionMatrix(toClip, WebGPUCoordinateSystem);
  const shapes = Array.from({ length: mesh.count }, (_, slot) =>
    mesh.geometry.attributes.position
      .clone()
      .applyMatrix4(mesh.getMatrixAt(slot, new Matrix4()).premultiply(mesh.matrixWorld)),
  );
  const point = camera.position.clone();
  const seen = shapes.filter((corners) =>
    Array.from({ length: 24 }).some((_, at) => frustum.containsPoint(point.fromBufferAttribute(corners, at))),
  );
  const near = shapes.filter((corners) =>
    frustum.intersectsBox(new Box3().setFromBufferAttribute(corners).expandByScalar(0.3)),
  );
  expect(seen.length).toBeGreaterThan(200);
  expect(inFrustum).toBeGreaterThanOrEqual(seen.length);
  expect(inFrustum).toBeLessThanOrEqual(near.length);
});

gpuTest('what the wall hides still casts its shadow, from a sun and from a lamp', async () => {
  const { scene, culler, wall, stand, compare, pictureBy } = await openYard();
  const mesh = rubble(1500, 4);
  mesh.position.z = -7;
  for (const part of wall) part.castShadow = false;
  const lamp = Object.assign(new PointLight('#ffaa66', 200), { castShadow: true });
  lamp.position.set(3, 7, -6);
  lamp.shadow.mapSize.setScalar(64);
  scene.add(mesh, block([2, 2, 0.1], [0, 2, 0.3]));
  stand([6, 3, 9], [6, 1, 1]);
  await compare();
  const { drawn, inFrustum, shadows, picture } = await compare();
  expect(drawn).toBeLessThan(0.1 * inFrustum);
  expect(shadows).toBeGreaterThan(300);
  expect(shadows).toBeLessThan(1400);
  scene.add(lamp);
  expect((await compare()).shadows).toBeGreaterThan(shadows + 1400);
  lamp.removeFromParent();
  mesh.castShadow = false;
  expect(countDifferences(picture, await pictureBy(culler))).toBeGreaterThan(200);
  expect((await culler.stats()).shadows).toBe(0);
});

gpuTest('instances that are uncovered at once come before glass, overlays and what reads the frame', async () => {
  const { renderer, scene, wall, compare } = await openYard();
  renderer.shadowMap.enabled = false;
  const pane = (settings) => block([3, 3, 0.1], [1, 2, 4], new MeshBasicNodeMaterial(settings));
  const ghosts = rubble(300, 6, new MeshLambertNodeMaterial({ transparent: true, opacity: 0.5 }));
  const paints = [{ color: 'white' }, { color: 'green' }, { color: 'blue', transparent: true, opacity: 0.6 }].map(
    (settings) => new MeshStandardMaterial(settings),
  );
  scene.add(
    rubble(1500, 5),
    rubble(
      300,
      7,
      [0, 1, 0, 2, 1, 0].map((kind) => paints[kind]),
    ),
  );
  for (const extra of [
    pane({ color: 'red', transparent: true, opacity: 0.4 }),
    Object.assign(pane({ color: 'red', depthTest: false, depthWrite: false }), { renderOrder: 1 }),
    Object.assign(pane({ colorNode: viewportTexture().bgr, transparent: true }), { renderOrder: -1 }),
    ghosts,
  ]) {
    scene.add(extra);
    for (const part of wall) part.visible = true;
    await compare();
    for (const part of wall) part.visible = false;
    const { late, instances } = await compare();
    expect(late).toBeGreaterThan(500);
    expect(instances).toBe(extra === ghosts ? 2100 : 1800);
    extra.removeFromParent();
  }
});

gpuTest('a frame like the last makes no buffer or bind group, and all buffers are freed in the end', async () => {
  const { renderer, scene, camera, culler, pictureBy } = await openYard();
  const device = deviceOf(renderer);
  const makeBuffer = vi.spyOn(device, 'createBuffer');
  const makeGroup = vi.spyOn(device, 'createBindGroup');
  const free = vi.spyOn(GPUBuffer.prototype, 'destroy');
  onTestFinished(() => free.mockRestore());
  const kept = () =>
    makeBuffer.mock.results
      .map(({ value }) => value)
      .filter((buffer) => buffer.label.startsWith('Culling') && !free.mock.contexts.includes(buffer)).length;
  await pictureBy(culler);
  culler.dispose();
  const lasting = kept();
  const meshes = [rubble(500, 16), rubble(500, 17)];
  scene.add(...meshes);
  for (let frame = 0; frame < 2; frame++) await pictureBy(culler);
  const made = () => [makeBuffer.mock.calls.length, makeGroup.mock.calls.length];
  const before = made();
  for (let frame = 0; frame < 20; frame++) {
    camera.position.x += 0.1;
    renderer.updateFrame();
    culler.render(scene, camera);
  }
  expect(made()).toEqual(before);
  const withBoth = kept();
  meshes[0].dispose();
  expect(kept()).toBeLessThan(withBoth);
  culler.dispose();
  expect(kept()).toBe(lasting);
});

gpuTest('cameras of both kinds take turns, and each keeps its own depth', async () => {
  const { scene, stand, compare } = await openYard();
  const flat = new OrthographicCamera(-12, 12, 4, -4, 0, 80);
  scene.add(rubble(2000, 9));
  stand([2, 3.5, 16], [0, 3.5, 0], flat);
  await compare();
  await compare(flat);
  for (const { late, drawn, inFrustum } of [await compare(), await compare(flat)]) {
    expect(late).toBe(0);
    expect(drawn).toBeLessThan(0.5 * inFrustum);
  }
  stand([0, 16, 16], [0, 3, -9], flat);
  expect((await compare(flat)).late).toBeGreaterThan(20);
});

gpuTest('it follows edits, growth, new meshes and a shift of the origin', async () => {
  const { scene, camera, culler, compare } = await openYard();
  const mesh = rubble(5000, 10);
  mesh.count = 100;
  scene.add(mesh);
  const edits = [
    () => {},
    () => (mesh.count = 5000),
    () => (camera.position.x = 6),
    () => {
      // A beam from behind the camera to behind a blank stretch of the wall.
      mesh.setMatrixAt(4000, new Matrix4().makeScale(0.2, 0.2, 30).setPosition(4, 3, 6));
      mesh.instanceMatrix.needsUpdate = true;
    },
    () => (mesh.instanceMatrix = new InstancedBufferAttribute(rubble(5000, 11).instanceMatrix.array, 16)),
    () => mesh.geometry.scale(1, 6, 1),
    () => mesh.geometry.setDrawRange(6, 24),
    () => (mesh.count = 0),
    () => (mesh.count = 129),
    () => scene.add(rubble(700, 12)),
    () => mesh.dispose(),
    () => culler.dispose(),
    () => {
      for (const object of [...scene.children, camera]) object.position.x += 20_000;
    },
    () => {},
  ];
  for (const edit of edits) {
    edit();
    const total = scene.children.reduce((sum, { isInstancedMesh, count }) => sum + (isInstancedMesh ? count : 0), 0);
    expect((await compare()).instances).toBe(total);
  }
  cullInstances(mesh, false);
  expect((await compare()).instances).toBe(700);
});

gpuTest('a material that moves vertices or numbers instances is culled only if that is safe', async () => {
  const { scene, renderer, compare } = await openYard();
  renderer.shadowMap.enabled = false;
  const nearer = () => positionLocal.add(vec3(0, 0, 4));
  for (const [settings, culled] of [
    [{ positionNode: nearer() }, false],
    [{ positionNode: limitMovement(nearer(), { distance: 4 }) }, true],
    [{ colorNode: color('white').mul(hash(instanceIndex)) }, false],
  ]) {
    const mesh = rubble(800, 13, new MeshLambertNodeMaterial(settings));
    scene.add(mesh);
    await compare();
    expect((await compare()).instances).toBe(culled ? 800 : 0);
    mesh.removeFromParent();
  }
});

gpuTest('it culls within a RenderPipeline, times itself, and can leave occlusion off', async () => {
  const { headless, renderer, scene, camera, culler } = await openYard();
  scene.add(rubble(2000, 14));
  const pipeline = new RenderPipeline(renderer, scenePass(scene, camera));
  pipeline.render();
  const plain = await headless.readPixels();
  const frame = () => culler.during(camera, () => pipeline.render());
  for (const [occlusion, fewer] of [
    [true, false],
    [true, true],
    [false, false],
  ]) {
    culler.occlusion = occlusion;
    const times = await culler.time(frame);
    expect(countDifferences(plain, await headless.readPixels())).toBe(0);
    const { early, inFrustum } = await culler.stats();
    expect(early < inFrustum).toBe(fewer);
    expect(times.culling !== undefined).toBe(renderer.hasFeature('timestamp-query'));
  }
});

test('mistakes are named', () => {
  const renderer = new WebGPURenderer({ canvas: new EventTarget() });
  const camera = new OrthographicCamera();
  expect(() => new Culler({})).toThrow(/renderer must be a WebGPURenderer/);
  expect(() => new Culler(renderer, { oclusion: false })).toThrow(/Unknown option "oclusion"/);
  expect(() => new Culler(renderer, { occlusion: 0 })).toThrow(/occlusion must be true or false/);
  expect(() => new Culler(renderer).render(new Scene())).toThrow(/camera must be/);
  expect(() => new Culler(renderer).render(new Scene(), camera)).toThrow(/renderer.init/);
  expect(() => cullInstances(block([1, 1, 1], [0, 0, 0]))).toThrow(/must be an InstancedMesh/);
  expect(() => limitMovement(positionLocal, { distance: -1 })).toThrow(/distance must be/);
  expect(() => limitMovement(undefined, {})).toThrow(/TSL node/);
});
