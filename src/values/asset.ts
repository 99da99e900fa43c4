import type { Vec3 } from './box.js';
import type { Extent, Mesh } from './mesh.js';

/** A named place on an asset, such as a door. */
export interface Socket {
  readonly name: string;
  readonly position: Vec3;
  /** Degrees about Y. */
  readonly yaw: number;
  /** Present if it gets a marker, as all that are declared do. */
  readonly tags?: readonly string[];
}

/** What a description of a model adds to its shape. */
export interface Declared {
  /** Whether its footprint or its ground level was given, and so holds in place of what its triangles say. */
  readonly base: boolean;
  readonly tags: readonly string[];
  /** It has no collider. */
  readonly passable: boolean;
  /** Its collider is a box along its own axes, which physics is given as one. */
  readonly boxed?: boolean;
  readonly enginePath?: string;
  /** Its source was scaled by this, turned by these degrees about Y, and then moved to `pivot`. */
  readonly scale: Vec3;
  readonly yaw: number;
}

/**
 * A model ready to be placed. Plain data. In its own space the centre of its base is the origin, its ground level is
 * y = 0 and its front is +Z, wherever the pivot of its source lay.
 */
export interface Asset {
  readonly name: string;
  /** A hash of its content: assets with the same hash are one asset. */
  readonly hash: string;
  /** Levels of detail, finest first. Each is a list of meshes whose origins are zero. */
  readonly levels: readonly (readonly Mesh[])[];
  readonly extent: Extent;
  /** The convex outline of what meets the ground, as x, z pairs. */
  readonly footprint: Float64Array;
  /** The distance from the Y axis to the farthest corner of the footprint. */
  readonly footprintRadius: number;
  /** The distance from the Y axis to the farthest vertex. */
  readonly radius: number;
  /** Where the origin of its source lies in this space. */
  readonly pivot: Vec3;
  readonly sockets: readonly Socket[];
  readonly collider?: Mesh;
  /** Whether its collider is exported only when colliders are asked for. */
  readonly colliderOnRequest?: boolean;
  /** Known not to be a plant, so that it keeps still and has no trunk even among things of that role. */
  readonly rigid?: boolean;
  /** Its edges must meet those of its neighbours, so a view makes no coarser levels of it. */
  readonly seamless?: boolean;
  readonly copyright?: string;
  /** @internal */
  readonly declared?: Declared;
}

/** For files: what an engine calls a model, and where its own copy of that goes within a thing. */
export function engineModelOf(asset: Asset | undefined): { enginePath?: string; enginePivot?: object } {
  if (asset?.declared?.enginePath === undefined) return {};
  const { enginePath, yaw, scale } = asset.declared;
  return { enginePath, enginePivot: { position: asset.pivot, yaw, scale } };
}
