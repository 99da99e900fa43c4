import { checkCoordinates, refuse } from '../../mesh/check-options.js';
import type { Vec3 } from '../../values/box.js';
import { checkKeys } from '../../values/check-keys.js';
import type { MasonryLook } from '../../values/masonry.js';

/** Options of `brickMesh`, `cheapMesh` and `colliderMesh`. */
export interface MasonryMeshOptions {
  /** Default: the built-in one. */
  look?: MasonryLook;
  /** What the positions are relative to. Default: a place near the first brick, in whole metres. */
  origin?: Vec3;
}

export function checkMeshOptions(options: MasonryMeshOptions, keys: string): void {
  checkKeys(options, keys);
  const { look, origin } = options;
  if (look !== undefined && !Array.isArray(look?.colors)) refuse('look', look, 'what masonryLook returns');
  if (origin === undefined) return;
  if (origin?.length !== 3) refuse('origin', origin, 'three numbers, [x, y, z]');
  checkCoordinates('origin', origin);
}

export function originOf({ origin }: MasonryMeshOptions, near: Vec3 = [0, 0, 0]): Vec3 {
  return origin ?? [Math.round(near[0]) + 0, Math.round(near[1]) + 0, Math.round(near[2]) + 0];
}
