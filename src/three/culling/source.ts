import type { Matrix4, Mesh } from 'three/webgpu';

/** Slots in a workgroup, whose marks make one vec4u. It is the most that compatibility mode allows. */
export const BLOCK = 128;
/** Fewer blocks than the 65,535 workgroups of one dispatch. */
export const MOST_SLOTS = 8_000_000;
export const MOST_DRAWS = 8;
export const SLOT_ATTRIBUTE = 'instanceSlot';

/** All that culling knows of some instances. */
export interface Source {
  /** Defines `instanceAt`. */
  readonly wgsl: string;
  /** A new array whenever one of them is replaced. */
  readonly buffers: readonly GPUBuffer[];
  readonly slotCount: number;
  readonly draws: readonly Mesh[];
  /** From the space of `instanceAt` to the scene's. */
  readonly matrixWorld: Matrix4;
}
