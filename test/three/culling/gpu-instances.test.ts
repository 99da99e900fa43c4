import { instanceIndex, positionGeometry, storage, vec3 } from 'three/tsl';
import {
  BoxGeometry,
  InstancedMesh,
  Matrix4,
  Mesh,
  MeshLambertNodeMaterial,
  OctahedronGeometry,
  StorageBufferAttribute,
  Vector3,
} from 'three/webgpu';
import { expect } from 'vitest';
import { GpuInstances, instanceSlot } from 'worldloom/three/culling';
import { attributeOver, deviceOf, freeBuffer, USAGE } from '../../../src/three/culling/raw-gpu.js';
import { countDifferences, gpuTest, openYard, randomOf } from './support.js';

/** A record is a centre and a size, in eighths of a metre. Size 0 is an empty slot. */
const WGSL = `
@group(1) @binding(0) var<storage, read> records: array<vec4u>;
@group(1) @binding(1) var<uniform> origin: vec4f;
fn instanceAt(slot: u32, eye: vec3f, shadow: bool) -> Instance {
  let record = vec4f(records[slot]) / 8;
  let centre = record.xyz + origin.xyz;
  let draw = select(0u, 1u, shadow || distance(centre, eye) > 20.01);
  return Instance(centre, mat3x3f(1, 0, 0, 0, 1, 0, 0, 0, 1) * (record.w / 2), 0, select(draw, NO_DRAW, record.w == 0));
}`;
const ORIGIN = [-30, 0, -45];
const SHAPES = [() => new OctahedronGeometry(0.5), () => new BoxGeometry()];

function upload(renderer, array, usage) {
  const buffer = deviceOf(renderer).createBuffer({ size: array.byteLength, usage: usage | USAGE.copyTarget });
  deviceOf(renderer).queue.writeBuffer(buffer, 0, array);
  return buffer;
}

function recordsOf(count, seed) {
  const random = randomOf(seed);
  const record = () => [random(0, 480), random(0, 40), random(0, 380), random() < 0.4 ? 0 : random(2, 9)];
  return Uint32Array.from(Array.from({ length: count }, record).flat());
}

function instancesOf(renderer, colorNode) {
  const stored = storage(attributeOver(renderer, upload(renderer, new Uint32Array(4), USAGE.storage)), 'uvec4');
  const record = stored.toReadOnly().element(instanceSlot).toVec4().div(8);
  const material = new MeshLambertNodeMaterial({ colorNode, flatShading: true });
  material.positionNode = positionGeometry.mul(record.w).add(record.xyz.add(vec3(...ORIGIN)));
  const draws = SHAPES.map((shape) => new Mesh(shape(), material));
  const instances = new GpuInstances(renderer, { wgsl: WGSL, draws });
  const origin = upload(renderer, new Float32Array([...ORIGIN, 0]), USAGE.uniform);
  const load = (records, onCpu = false) => {
    const buffer = onCpu ? new StorageBufferAttribute(records, 4) : upload(renderer, records, USAGE.storage);
    freeBuffer(renderer, stored.value);
    stored.value = onCpu ? buffer : attributeOver(renderer, buffer);
    instances.setBuffers([buffer, origin], records.length / 4);
  };
  return { instances, load };
}

gpuTest('slots that only the GPU knows are drawn by the mesh that their function picks, as they grow', async () => {
  const { renderer, scene, stand, compare } = await openYard();
  const { instances, load } = instancesOf(renderer, vec3(instanceSlot.mod(7).toFloat().div(7), 0.5, 0.2));
  instances.draws[1].castShadow = true;
  scene.add(instances);
  expect((await compare()).instances).toBe(0);
  for (const [step, count] of [1, 127, 2049, 6000, 100].entries()) {
    const records = recordsOf(count, count);
    load(records);
    stand([2 * step - 5, 2, 7], [0, 2, 0]);
    const stats = await compare();
    expect(stats.instances).toBe(records.filter((size, at) => at % 4 === 3 && size > 0).length);
    if (count !== 6000) continue;
    expect(stats.late).toBeGreaterThan(20);
    expect((await compare()).drawn).toBeLessThan(0.3 * stats.inFrustum);
    expect(stats.shadows).toBeGreaterThan(1000);
  }
  instances.dispose();
  expect((await compare()).instances).toBe(0);
});

gpuTest('with no culler they look as ordinary instances do', async () => {
  const { renderer, scene, camera, stand, pictureBy } = await openYard();
  const { instances, load } = instancesOf(renderer, vec3(1));
  const records = recordsOf(1500, 1);
  load(records, true);
  stand([0, 9, -2], [0, 0, -20]);
  const empty = await pictureBy(renderer);
  scene.add(instances);
  const listed = await pictureBy(renderer);
  instances.removeFromParent();
  const material = new MeshLambertNodeMaterial({ flatShading: true });
  const meshes = SHAPES.map((shape) => Object.assign(new InstancedMesh(shape(), material, 1500), { count: 0 }));
  for (let at = 0; at < records.length; at += 4) {
    const centre = new Vector3()
      .fromArray(records, at)
      .divideScalar(8)
      .add(new Vector3(...ORIGIN));
    const size = records[at + 3] / 8;
    const mesh = meshes[Number(centre.distanceTo(camera.position) > 20.01)];
    if (size > 0) mesh.setMatrixAt(mesh.count++, new Matrix4().makeScale(size, size, size).setPosition(centre));
  }
  scene.add(...meshes);
  expect(countDifferences(listed, empty)).toBeGreaterThan(2000);
  expect(countDifferences(listed, await pictureBy(renderer))).toBe(0);
});

gpuTest('lists keep the order of the slots, up to the last of eight million', async () => {
  const { renderer, scene, culler, pictureBy } = await openYard();
  // One slot in 9,973 is used. They are see-through and overlap, so their order shows.
  const wgsl = `fn instanceAt(slot: u32, eye: vec3f, shadow: bool) -> Instance {
    return Instance(vec3f(0, 2, 4), mat3x3f(4, 0, 0, 0, 4, 0, 0, 0, 1), 0, select(NO_DRAW, 0, (7999999 - slot) % 9973 == 0));
  }`;
  const meshOf = (rank) => {
    const material = new MeshLambertNodeMaterial({ transparent: true, opacity: 0.7, depthTest: false });
    material.colorNode = vec3(rank.mod(3), rank.mod(5), rank.mod(7)).div(6);
    const place = vec3(rank.mod(40).mul(0.125).sub(2.5), rank.div(40).floor().mul(0.125).add(0.75), 4);
    material.positionNode = positionGeometry.mul(0.25).add(place);
    return Object.assign(new Mesh(new BoxGeometry(), material), { frustumCulled: false });
  };
  const instances = new GpuInstances(renderer, { wgsl, draws: [meshOf(instanceSlot.div(9973).toFloat())] });
  instances.setBuffers([], 8_000_000);
  scene.add(instances);
  const listed = await pictureBy(culler);
  expect((await culler.stats()).early).toBe(803);
  const plain = Object.assign(meshOf(instanceIndex.toFloat()), { count: 803 });
  scene.remove(instances).add(plain);
  expect(countDifferences(listed, await pictureBy(renderer))).toBe(0);

  expect(() => instances.setBuffers([], 8_000_001)).toThrow(/slotCount must be/);
  expect(() => instances.setBuffers([{}], 1)).toThrow(/buffers must be/);
  expect(() => new GpuInstances(renderer, { wgsl: '', draws: [plain] })).toThrow(/instanceAt/);
  expect(() => new GpuInstances(renderer, { wgsl, draws: [] })).toThrow(/draws must be/);
});
