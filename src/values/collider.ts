import type { Asset } from './asset.js';
import type { Vec3 } from './box.js';
import type { Rotation } from './bricks.js';

/** Centred on the collider's position, with its thing's scale already applied. */
export type ColliderShape =
  | {
      /** Each cell is cut from its north-east corner to its south-west one, as Rapier cuts it. */
      readonly type: 'heightfield';
      /** Cells along z and along x. There is one more sample each way. */
      readonly rows: number;
      readonly columns: number;
      /** Metres, with z running fastest: `heights[column * (rows + 1) + row]`. */
      readonly heights: Float32Array;
      /** Its width, 1, and its depth. */
      readonly scale: Vec3;
    }
  /** Its axis is y. */
  | { readonly type: 'cylinder'; readonly halfHeight: number; readonly radius: number }
  | { readonly type: 'box'; readonly halfExtents: Vec3 }
  | { readonly type: 'trimesh'; readonly vertices: Float32Array; readonly indices: Uint32Array };

/** Something that bodies cannot pass through. Plain data. */
export interface Collider {
  /** Of the thing that it belongs to. A building has many colliders. */
  readonly id: string;
  readonly role: string;
  readonly node: string;
  /** In world metres. */
  readonly position: Vec3;
  readonly rotation: Rotation;
  readonly shape: ColliderShape;
}

export const UNTURNED: Rotation = [0, 0, 0, 1];

/** What a model collides as, in files and in games: its own collider, its triangles, a plant's trunk or its box. */
export function colliderKind({ collider, rigid }: Asset, role: string): 'own' | 'triangles' | 'trunk' | 'box' {
  if (collider) return 'own';
  if (role === 'solid') return 'triangles';
  return role === 'plant' && !rigid ? 'trunk' : 'box';
}

/** Whether bodies stop at things with this label. */
export function isSolid({ role, passable }: { readonly role: string; readonly passable?: boolean }): boolean {
  return role !== 'water' && !passable;
}
