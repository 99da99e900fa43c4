import { checkChoice, refuse } from '../mesh/check-options.js';
import type { Asset } from '../values/asset.js';
import type { Vec3 } from '../values/box.js';
import { checkKeys } from '../values/check-keys.js';
import type { Extent, Mesh, Model } from '../values/mesh.js';
import { type Body, boundsOf, joinBodies, volumeOf } from './body.js';
import { combineBodies } from './boolean.js';
import { type DisplaceOptions, displaceBody, type SmoothOptions, smoothBody } from './deform.js';
import { hullOf } from './hull.js';
import { assetOfBodies, bareMesh, bodyOfModel, meshOfBody, withCollider } from './meshes.js';
import { withNormals } from './normals.js';
import { type Paint, paintBody, stoneBody } from './paint.js';
import { type SimplifyOptions, simplifyBody } from './simplify.js';
import { type SubdivideOptions, subdivideBody } from './subdivide.js';
import { withBoxUvs } from './texturing.js';
import { openEdges } from './topology.js';
import {
  type ArrayOptions,
  arrayBody,
  type MirrorOptions,
  mirrorBody,
  moveOrigin,
  type Origin,
  type TransformOptions,
  transformBody,
} from './transform.js';
import { weldBody } from './weld.js';

export const COLLIDER_SHAPES = ['convex', 'mesh'] as const;

/** Options of `Solid.toCollider`. */
export interface ColliderOptions {
  /** `convex` (the default) wraps the solid; `mesh` follows it into every hollow. */
  shape?: (typeof COLLIDER_SHAPES)[number];
  /** The metres that it may stray, to have fewer triangles. Default 0.01. */
  tolerance?: number;
}

/** Options of `Solid.toAsset`. */
export interface SolidAssetOptions {
  name?: string;
  /** Coarser levels of detail, finest first. */
  levels?: readonly Solid[];
  /** From `toCollider`. */
  collider?: Mesh;
}

/**
 * A surface of triangles that never changes: each method returns a new one. Every primitive is closed, and every method
 * but `weld` keeps a closed solid closed. There is nothing to free.
 *
 * @example
 * await loadBooleans();
 * const door = box({ size: [1, 2, 2] });
 * const wall = box({ size: [4, 3, 0.4] }).difference(door).displace({ amplitude: 0.03 }).toAsset({ name: 'wall' });
 */
export class Solid {
  /** @internal */
  readonly body: Body;

  /** @internal */
  constructor(body: Body) {
    this.body = body;
  }

  /** A model or a mesh with its materials, colours, normals and UVs. Only booleans need it to be closed. */
  static from(source: Model | Mesh): Solid {
    if (typeof source !== 'object' || source === null || !('meshes' in source || 'positions' in source))
      refuse('The source', source, "a Mesh or a Model; for an Asset's finest level, { meshes: asset.levels[0] }");
    return new Solid(bodyOfModel('meshes' in source ? source : { meshes: [source] }));
  }

  get triangles(): number {
    return this.body.faces.length;
  }

  get extent(): Extent {
    return boundsOf(this.body);
  }

  /** In cubic metres, if it is closed. Parts that overlap count twice. */
  get volume(): number {
    return volumeOf(this.body);
  }

  /** Whether every edge has a face on each side. */
  get closed(): boolean {
    return openEdges(this.body) === undefined;
  }

  transform(options: TransformOptions): Solid {
    return new Solid(transformBody(this.body, options));
  }

  translate(offset: Vec3): Solid {
    return this.transform({ translate: offset });
  }

  /** Degrees about X, then Y, then Z. */
  rotate(angles: Vec3): Solid {
    return this.transform({ rotate: angles });
  }

  scale(factors: number | Vec3, ...stray: never[]): Solid {
    if (stray.length > 0) refuse('scale', `${[factors, ...stray].join(', ')}`, 'one number, or three in a list');
    return this.transform({ scale: factors });
  }

  /** Moves it so that this point of its box lies at the origin. */
  origin(origin: Origin): Solid {
    return new Solid(moveOrigin(this.body, origin));
  }

  mirror(options: MirrorOptions = {}): Solid {
    return new Solid(mirrorBody(this.body, options));
  }

  /** Copies in a row, a ring or a spiral. Follow it with `union()` to merge those that overlap. */
  array(options: ArrayOptions): Solid {
    return new Solid(arrayBody(this.body, options));
  }

  /** All in one mesh, as they are: faster than `union`, but faces inside one another stay. */
  join(...others: Solid[]): Solid {
    return new Solid(joinBodies(this.with(others)));
  }

  /** What is in any of them. As with the other two booleans, await `loadBooleans` first. */
  union(...others: Solid[]): Solid {
    return new Solid(combineBodies('union', this.with(others)));
  }

  /** What is in none of the others. A cut has the colour of what made it. */
  difference(...others: Solid[]): Solid {
    return new Solid(combineBodies('difference', this.with(others)));
  }

  /** What is in all of them. It may have no triangles. */
  intersection(...others: Solid[]): Solid {
    return new Solid(combineBodies('intersection', this.with(others)));
  }

  /** The least convex solid around it, unpainted. */
  hull(): Solid {
    return new Solid({ ...stoneBody(hullOf(this.body.positions)), copyright: this.body.copyright });
  }

  subdivide(options: SubdivideOptions = {}): Solid {
    return new Solid(subdivideBody(this.body, options));
  }

  /** Roughens it with 3D noise. */
  displace(options: DisplaceOptions = {}): Solid {
    return new Solid(displaceBody(this.body, options));
  }

  /** Rounds off its bumps and edges. */
  smooth(options: SmoothOptions = {}): Solid {
    return new Solid(smoothBody(this.body, options));
  }

  /** Fewer triangles, with the same holes, rims, and borders between colours, UVs and materials. */
  simplify(options: SimplifyOptions = {}): Solid {
    checkKeys(options, 'tolerance ratio creaseAngle');
    return new Solid(simplifyBody(this.body, options));
  }

  /** Merges vertices within `tolerance` (default 0.001 m) of each other, which closes cracks. */
  weld(options: { tolerance?: number } = {}): Solid {
    checkKeys(options, 'tolerance');
    return new Solid(weldBody(this.body, options.tolerance ?? 0.001));
  }

  /** New normals, sharp where faces meet at more than `creaseAngle` degrees (default 40). */
  normals(options: { creaseAngle?: number } = {}): Solid {
    checkKeys(options, 'creaseAngle');
    return new Solid(withNormals(this.body, options.creaseAngle));
  }

  /** UVs projected along the three axes, at `uvScale` repeats per metre (default 1). */
  boxUvs(options: { uvScale?: number } = {}): Solid {
    checkKeys(options, 'uvScale');
    return new Solid(withBoxUvs(this.body, options.uvScale ?? 1));
  }

  /** Its meshes get tangents, for normal maps. If it has no UVs, it gets box UVs. */
  tangents(): Solid {
    return new Solid({ ...(this.body.channels.TEXCOORD_0 ? this : this.boxUvs()).body, tangents: true });
  }

  /** Vertex colours on a matte material, in place of any that it had. */
  paint(color: Paint): Solid {
    return new Solid(paintBody(this.body, color));
  }

  toMesh(): Mesh {
    return meshOfBody(this.body);
  }

  /** Bare triangles that share their vertices, for a physics engine. */
  toCollider(options: ColliderOptions = {}): Mesh {
    checkKeys(options, 'shape tolerance');
    const { shape = 'convex', tolerance = 0.01 } = options;
    checkChoice('shape', shape, COLLIDER_SHAPES);
    const whole = shape === 'convex' ? hullOf(this.body.positions) : this.body;
    const fewer = simplifyBody(stoneBody(whole), { tolerance });
    // Simplifying can leave dents.
    return bareMesh(shape === 'convex' ? hullOf(fewer.positions) : fewer);
  }

  /** Ready to place, standing on its base. */
  toAsset(options: SolidAssetOptions = {}): Asset {
    checkKeys(options, 'name levels collider');
    const { name = 'solid', levels = [], collider } = options;
    if (!Array.isArray(levels)) refuse('levels', levels, 'a list of solids');
    if (collider && !collider.positions) refuse('collider', collider, 'the mesh that toCollider gives');
    const asset = assetOfBodies(name, this.with(levels));
    return collider ? withCollider(asset, collider) : asset;
  }

  private with(others: readonly Solid[]): Body[] {
    return [this, ...others].map((solid, at) =>
      solid instanceof Solid
        ? solid.body
        : refuse(`Operand ${at + 1}`, solid, 'each Solid by itself, in no list; Solid.from makes one of a mesh'),
    );
  }
}
