import { Box3, type BufferAttribute, type InstancedMesh, type Material, type Matrix4, Vector3 } from 'three/webgpu';
import type { Kernels } from './kernels.js';
import { movementIn } from './materials.js';
import { USAGE } from './raw-gpu.js';
import type { Source } from './source.js';

const WGSL = /* wgsl */ `
struct Shape { centre: vec3f, metres: f32, half: vec3f, share: f32, shadowMetres: f32, shadowShare: f32 }
@group(1) @binding(0) var<storage, read> matrices: array<mat4x4f>;
@group(1) @binding(1) var<uniform> shape: Shape;

fn instanceAt(slot: u32, eye: vec3f, shadow: bool) -> Instance {
  let matrix = matrices[slot];
  let turn = mat3x3f(matrix[0].xyz, matrix[1].xyz, matrix[2].xyz);
  let offset = turn * shape.centre;
  let axes = mat3x3f(turn[0] * shape.half.x, turn[1] * shape.half.y, turn[2] * shape.half.z);
  let farthest = length(abs(offset) + abs(axes[0]) + abs(axes[1]) + abs(axes[2]));
  let margin = select(shape.metres + shape.share * farthest, shape.shadowMetres + shape.shadowShare * farthest, shadow);
  return Instance(matrix[3].xyz + offset, axes, margin, 0);
}`;
/** Where in `Shape` the metres and the share are. */
const IN_VIEW = [3, 7];
const IN_SHADOW = [8, 9];

const box = new Box3();
const point = new Vector3();

/** An InstancedMesh as a source: its geometry's box under each matrix. */
export class MeshSource implements Source {
  readonly wgsl = WGSL;
  readonly draws: readonly InstancedMesh[];
  buffers: readonly GPUBuffer[] = [];
  private readonly shape = new Float32Array(12);
  private readonly shapeBuffer: GPUBuffer;
  private measured: { positions: object; version: number } | undefined;

  constructor(
    private readonly kernels: Kernels,
    private readonly mesh: InstancedMesh,
  ) {
    this.draws = [mesh];
    this.shapeBuffer = kernels.buffer('shape', this.shape.byteLength, USAGE.uniform | USAGE.copyTarget);
  }

  get slotCount(): number {
    return this.mesh.count;
  }

  get matrixWorld(): Matrix4 {
    return this.mesh.matrixWorld;
  }

  /** Follows changes to the mesh. False if its vertices cannot be bounded in this kind of pass. */
  update(matrices: GPUBuffer, shadow: boolean): boolean {
    const { shape, mesh } = this;
    const { material, geometry } = mesh;
    const positions = geometry.attributes.position;
    if (!positions || 'isStorageBufferAttribute' in positions || geometry.morphAttributes.position) return false;

    let metres = 0;
    let share = 0;
    const several = Array.isArray(material);
    for (let index = 0; index < (several ? material.length : 1); index++) {
      const each: Material | undefined = several ? material[index] : material;
      if (!each) continue;
      const movement = movementIn(each, shadow);
      if (!movement) return false;
      metres = Math.max(metres, Math.fround(movement.distance));
      share = Math.max(share, Math.fround(movement.share));
    }

    const at = shadow ? IN_SHADOW : IN_VIEW;
    const { version } = 'data' in positions ? positions.data : positions;
    const reshaped = this.measured?.positions !== positions || this.measured.version !== version;
    if (reshaped) {
      box.setFromBufferAttribute(positions as BufferAttribute);
      box.getCenter(point).toArray(shape, 0);
      box.getSize(point).divideScalar(2).toArray(shape, 4);
      this.measured = { positions, version };
    }
    if (reshaped || shape[at[0]] !== metres || shape[at[1]] !== share) {
      shape[at[0]] = metres;
      shape[at[1]] = share;
      this.kernels.device.queue.writeBuffer(this.shapeBuffer, 0, shape);
    }
    if (this.buffers[0] !== matrices) this.buffers = [matrices, this.shapeBuffer];
    return true;
  }

  dispose(): void {
    this.shapeBuffer.destroy();
  }
}
