import type { Vec3 } from '../../values/box.js';
import type { Rotation } from '../../values/bricks.js';
import type { MasonryLook } from '../../values/masonry.js';
import { about } from '../rotations.js';

export interface MasonryMeshOptions {
  /** Default: the built-in one. */
  look?: MasonryLook;
  /** What the positions are relative to. Default: a place near the first brick, in whole metres. */
  origin?: Vec3;
  /** Positions are in a frame that is turned by this many degrees about Y, as a building's own is. Default 0. */
  yaw?: number;
}

/** The mesh's origin, and the turn that takes the world's directions into its frame. */
export function frameOf({ origin, yaw = 0 }: MasonryMeshOptions, near: Vec3 = [0, 0, 0]): [Vec3, Rotation] {
  return [
    origin ?? [Math.round(near[0]) + 0, Math.round(near[1]) + 0, Math.round(near[2]) + 0],
    about([0, 1, 0], -yaw),
  ];
}

export function indexArray(indices: number, vertices: number): Uint16Array | Uint32Array {
  return vertices <= 0xffff ? new Uint16Array(indices) : new Uint32Array(indices);
}
