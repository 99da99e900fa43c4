// What the ways of drawing buildings share.

import {
  BufferAttribute,
  BufferGeometry,
  type Material,
  type Mesh,
  MeshStandardMaterial,
  type Object3D,
  Sphere,
  type Texture,
  Vector3,
} from 'three';
import { materialOf } from '../../masonry/meshes/look.js';
import type { Vec3 } from '../../values/box.js';
import type { BrickChunk } from '../../values/bricks.js';
import type { BrickShape, MasonryLook } from '../../values/masonry.js';
import type { Wardrobe } from '../wardrobe.js';

/** Where buildings of one look are drawn, and with what. */
export interface Yard {
  /** It starts the keys of its garments. */
  readonly key: string;
  readonly node: string;
  readonly parent: Object3D;
  readonly wardrobe: Wardrobe;
  readonly look: MasonryLook;
  readonly atlas: Texture | null;
}

/** Where the camera is and what it asks for. Places are the world's. */
export interface Outlook {
  readonly eye: Vec3;
  readonly origin: Vec3;
  /** Metres beyond which parts take the cheap form. */
  readonly distance: number;
}

/** One way of laying and drawing bricks. */
export interface Bricks {
  /** Slots that it can hold, and that it can lay within a frame. */
  readonly most: number;
  readonly pace: number;
  /** The distance to which it can afford to show them by default. */
  readonly distance: number;
  readonly laysOnGpu?: boolean;
  /** Does the slow part of `add` beforehand. */
  prepare?(chunk: BrickChunk): void;
  add(chunk: BrickChunk): void;
  remove(chunk: BrickChunk): void;
  flush(outlook: Outlook): void;
  dispose(): void;
}

export type BrickMaker = (yard: Yard) => Bricks;

/** What joints leave of a wall's colour, which the cheap form matches. */
const MEAN_SHADE = 0.84;

export function shapeGeometry({ corners, normals, uvs, indices }: BrickShape): BufferGeometry {
  return new BufferGeometry()
    .setAttribute('position', new BufferAttribute(corners, 3))
    .setAttribute('normal', new BufferAttribute(normals, 3))
    .setAttribute('uv', new BufferAttribute(uvs, 2))
    .setIndex(new BufferAttribute(indices, 1));
}

/** For a mesh whose contents lie all round the camera. Given a sphere, three does not go through them to make one. */
export function unbounded<Drawn extends Mesh>(mesh: Drawn, name: string): Drawn {
  mesh.geometry.boundingSphere = new Sphere(new Vector3(), Number.MAX_SAFE_INTEGER);
  const raycast = (): void => {};
  return Object.assign(mesh, { name, raycast, frustumCulled: false, castShadow: true, receiveShadow: true });
}

/** Gives the mesh a standard material, or what the view's provider puts in its place, and shows it. */
export function showPlainly(yard: Yard, mesh: Mesh, kind: 'cheap' | 'brick' | 'glass'): void {
  const make = (): Material => {
    const { name, pbrMetallicRoughness } = materialOf(yard.look, kind === 'glass');
    const material = new MeshStandardMaterial({ name, roughness: pbrMetallicRoughness?.roughnessFactor });
    material.vertexColors = kind === 'cheap';
    material.color.setScalar(MEAN_SHADE);
    material.map = yard.atlas?.clone() ?? null;
    // The atlas's first row is at the top, however the image is uploaded.
    material.map?.repeat.set(1, material.map.flipY ? -1 : 1);
    material.map?.offset.set(0, material.map.flipY ? 1 : 0);
    return material;
  };
  const use = { role: 'building', node: yard.node, floats: [] };
  yard.wardrobe.dress(mesh, [yard.wardrobe.garment(`${yard.key} ${kind}`, use, make)]);
  yard.parent.add(mesh);
}
