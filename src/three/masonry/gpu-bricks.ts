import { storage, uint } from 'three/tsl';
import { Mesh, type Node, type StorageBufferNode, type WebGPURenderer } from 'three/webgpu';
import { ROTATIONS_WGSL } from '../../masonry/bricks/lay.wgsl.js';
import { BRICK, POSITION_STEPS, SIZE_STEPS } from '../../masonry/bricks/layout.js';
import type { BrickChunk } from '../../values/bricks.js';
import { Slots } from '../buildings/slots.js';
import { type Bricks, type Outlook, unbounded, type Yard } from '../buildings/yard.js';
import { GpuInstances, instanceSlot } from '../culling/gpu-instances.js';
import { attributeOver, freeBuffer, USAGE } from '../culling/raw-gpu.js';
import { BrickBuffer, mostSlotsOn } from './brick-buffer.js';
import { brickGeometry } from './brick-material.js';
import { BOX_FORM, DRAWS, OWN_FORM, ShadedBricks } from './shaded-bricks.js';

/** Bricks have bevels out to this share of the distance of the cheap form, and a user's mesh to the second. */
const SHAPED_SHARES = [0.2, 0.5];
/** Past this distance of the cheap form, they reach no farther. */
const MOST_SHAPED = 600;

function instancesWgsl(own: boolean): string {
  return /* wgsl */ `
struct Outlook { origin: vec3i, bevelled: f32, own: f32 }
@group(1) @binding(0) var<storage, read> bricks: array<array<u32, ${BRICK.words}>>;
@group(1) @binding(1) var<uniform> outlook: Outlook;
${ROTATIONS_WGSL}
fn instanceAt(slot: u32, eye: vec3f, shadow: bool) -> Instance {
  let words = bricks[slot];
  let sides = words[${BRICK.size}];
  let rest = words[${BRICK.size + 1}];
  if (sides == 0) { return Instance(vec3f(), mat3x3f(), 0, NO_DRAW); }
  let centre = vec3f(vec3i(vec3u(words[0], words[1], words[2])) - outlook.origin) / ${POSITION_STEPS};
  let half = vec3f(vec3u(sides & 0xffff, sides >> 16, rest & 0xffff)) / ${2 * SIZE_STEPS};
  let axes = axesOf(normalize(vec4f(unpack2x16snorm(words[${BRICK.rotation}]), unpack2x16snorm(words[${BRICK.rotation + 1}]))));
  let form = (rest >> 20) & 3;
  let own = ${own} && form == ${OWN_FORM};
  let shaped = !shadow && form != ${BOX_FORM} && distance(centre, eye) < select(outlook.bevelled, outlook.own, own);
  let draw = select(${DRAWS.box}u, select(${DRAWS.bevelled}u, ${DRAWS.own}u, own), shaped);
  return Instance(centre, mat3x3f(axes[0] * half.x, axes[1] * half.y, axes[2] * half.z), 0.001, draw);
}`;
}

/** Bricks that are laid, culled and drawn on the GPU. Far ones and all shadows are plain boxes. */
export class GpuBricks implements Bricks {
  readonly laysOnGpu = true;
  readonly most: number;
  readonly pace = 100_000;
  readonly distance = 200;
  readonly slots: Slots<BrickChunk>;
  readonly store: BrickBuffer;
  private readonly records: StorageBufferNode<'uvec4'>;
  private readonly shading: ShadedBricks;
  private readonly instances: GpuInstances;
  private readonly outlook: GPUBuffer;
  private written = '';

  constructor(
    private readonly renderer: WebGPURenderer,
    private readonly device: GPUDevice,
    yard: Yard,
    glow?: Node<'vec3'>,
  ) {
    this.most = mostSlotsOn(device);
    this.slots = new Slots(this.most);
    this.store = new BrickBuffer(device);
    this.outlook = device.createBuffer({ label: 'brick outlook', size: 32, usage: USAGE.uniform | USAGE.copyTarget });
    this.records = storage(attributeOver(renderer, this.store.buffer), 'uvec4').toReadOnly();
    const first = instanceSlot.mul(uint(2));
    this.shading = new ShadedBricks(
      yard,
      [this.records.element(first), this.records.element(first.add(uint(1)))],
      glow,
    );
    const draws = this.shading.shapes.map((shape, draw) => {
      const mesh = unbounded(new Mesh(brickGeometry(shape), this.shading.materials[draw]), 'bricks');
      return Object.assign(mesh, { castShadow: draw === DRAWS.box });
    });
    this.instances = new GpuInstances(renderer, { wgsl: instancesWgsl(draws.length > DRAWS.own), draws });
    this.instances.visible = false;
    yard.parent.add(this.instances);
  }

  add(chunk: BrickChunk): void {
    this.slots.add(chunk, chunk.slots);
  }

  remove(chunk: BrickChunk): void {
    this.slots.remove(chunk);
  }

  flush({ origin, distance }: Outlook): void {
    const { renderer, slots, store, records, shading, instances } = this;
    const { buffer } = store;
    const changes = slots.take();
    store.write(changes, slots.end);
    if (store.buffer !== buffer) {
      freeBuffer(renderer, records.value);
      records.value = attributeOver(renderer, store.buffer);
    }
    instances.setBuffers([store.buffer, this.outlook], slots.end);
    instances.visible = slots.end > 0;
    if (this.written === `${origin} ${distance}`) return;
    this.written = `${origin} ${distance}`;
    shading.setOrigin(origin);
    const words = Int32Array.of(...shading.origin, 0, 0);
    new Float32Array(words.buffer).set(
      SHAPED_SHARES.map((share) => share * Math.min(distance, MOST_SHAPED)),
      3,
    );
    this.device.queue.writeBuffer(this.outlook, 0, words);
  }

  dispose(): void {
    for (const mesh of this.instances.draws) mesh.geometry.dispose();
    for (const each of [this.instances, this.shading, this.store]) each.dispose();
    freeBuffer(this.renderer, this.records.value);
    this.outlook.destroy();
  }
}
