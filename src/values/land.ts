import type { Color } from '../math/color.js';
import type { Asset } from './asset.js';
import type { Box, Vec2, Vec3 } from './box.js';
import type { CellGrid } from './cell-grid.js';
import type { Palette, Points } from './features.js';
import type { Keyed } from './field.js';
import type { Lattice, Positions } from './samples.js';
import type { Instances, ThingLabel } from './things.js';
import type { PlanFeature, Works } from './works.js';

/** Something that things stand on, seen from above. */
export interface Surface {
  /** The height (NaN where there is no surface) and the unit normal (x, y, z) of the triangle at each x and z. */
  probe(positions: Positions): { heights: Float64Array; normals: Float64Array };
  /**
   * The most that a flat convex outline (x, y, z per corner) stands above the surface anywhere within it: negative if
   * it is buried all over, Infinity if it overhangs an edge or straddles a ledge of a mesh.
   */
  gapUnder(outline: Float64Array): number;
}

/** A ray in world space. */
export interface Ray {
  readonly origin: Vec3;
  /** Of any length but zero. */
  readonly direction: Vec3;
  /** In metres. Default 10,000. */
  readonly maxDistance?: number;
}

/** Where a ray met a surface, the unit normal there, and the metres from the ray's origin. */
export interface RayHit {
  readonly point: Vec3;
  readonly normal: Vec3;
  readonly distance: number;
}

/** A height field on a regular lattice. Every answer comes from the same triangles that are meshed. */
export interface Ground extends Surface {
  /** Metres between samples in x and z. Samples lie on multiples of these. */
  readonly cellSize: Vec2;
  /** The heights of a lattice whose steps are `cellSize` or whole multiples of it. */
  heights(lattice: Lattice): Float64Array;
  heightAt(x: number, z: number): number;
  /** Where a ray first crosses the ground, from either side. */
  raycast(ray: Ray): RayHit | undefined;
}

/** Ground samples with what decides their cover. */
export interface GroundPatch {
  readonly lattice: Lattice;
  readonly heights: Float64Array;
  /** x, y, z per sample. */
  readonly normals: Float32Array;
}

/** What one kind of cover looks like. */
export interface CoverKind {
  name: string;
  color: Color;
  /** A second colour, mottled with the first in patches. */
  patchColor?: Color;
}

/** What the ground is made of: grass, rock, sand. */
export interface Cover {
  readonly kinds: readonly CoverKind[];
  /** Each kind's share of each sample. The shares of a sample sum to one. */
  weights(patch: GroundPatch): Float32Array[];
  /** Linear red, green and blue per sample. */
  colors(patch: GroundPatch): Float32Array;
}

/** What one node put on a land or a mesh. It holds no heights: those come from the final surface, at output. */
export interface Layer {
  readonly node: string;
  /** The prefix of its things' ids. */
  readonly salt: string;
  readonly role: string;
  /** Set if its things have roles of their own, as a grid's modules do. */
  readonly mixed?: boolean;
  /** The assets of its things; absent if they are markers. */
  readonly palette?: () => Palette;
  /** @internal Set if edits made it. Its things may be of any node. */
  readonly byHand?: boolean;
  /** About how many places are tried for a box, without trying them. */
  candidates(box: Box): number;
  /** The greatest `radius` of its claims. */
  claimReach(): number;
  /** The things anchored in the box, as points whose `radius` is what later nodes keep off. */
  claims(box: Box): Points;
  /** The things anchored in the box, standing on the surface. */
  things(box: Box, surface: Surface): Instances[];
  /** A box that owns the thing with this id; undefined if it can have none such. Without it, all is searched. */
  locate?(id: string): Box | undefined;
  /** The layer with only the things that `keep` leaves of its claims. */
  thinned(keep: (claims: Points) => Points): Layer;
  /** @internal For a fence: the layer with a gap wherever later works cross it. */
  openedFor?(works: Works): Layer;
}

/** @internal A land without the works that are too small to see, and too dear to plan, for a wide view. */
export interface Afar {
  /** It is shown where samples are more than this many metres apart. */
  readonly beyond: number;
  readonly land: Land;
  /** What it stands in for. It is void on a land in which a node has replaced any of these. */
  readonly of: Pick<Land, 'surface' | 'cover' | 'works' | 'seaLevel'>;
}

/** Ground, and an immutable list of what nodes have added to it. */
export interface Land extends Keyed {
  readonly kind: 'land';
  /** The name and the salt of the node that made the ground. */
  readonly node: string;
  readonly salt: string;
  /** The ground, as its works have left it. */
  readonly surface: Ground;
  /** As `key`, but for the ground, the sea and the works alone: no cover or placed thing enters it. */
  groundKey(box: Box): string;
  /** The metres at the lowest and highest code of the image that the ground came from, if it did. */
  readonly range?: Vec2;
  /** Ground at or below this height is under water. */
  readonly seaLevel?: number;
  readonly cover: Cover;
  /** Texture repeats per metre. */
  readonly uvScale: number;
  readonly tangents: boolean;
  readonly works: readonly Works[];
  /** @internal For display only: see `seenAt`. */
  readonly afar?: Afar;
  /** @internal A hash of what a player's edits do to the things in a box, if anything. `key` leaves them out, as ground does not hang on them. */
  editsKey?(box: Box): string | undefined;
  /** The cells of the last grid that was put on it. */
  readonly grid?: () => CellGrid;
  readonly layers: readonly Layer[];
}

/** One model, where its source put it, and what nodes have placed on it. */
export interface Scene extends Keyed {
  readonly kind: 'scene';
  readonly salt: string;
  readonly label: ThingLabel;
  /** Absent if the scene is its layers alone. */
  readonly base?: Asset;
  /** Lines for its plan, such as the branches of a skeleton: those that start in the box. */
  plan?(box: Box): PlanFeature[];
  /** The cells that it shows, if it shows a grid. They are then what it builds to `.json` and `.png`. */
  readonly grid?: () => CellGrid;
  readonly bounds: Box;
  /** The least and greatest height of its surface. */
  readonly range: Vec2;
  readonly surface: Surface;
  /** @internal As for a land. */
  editsKey?(box: Box): string | undefined;
  readonly layers: readonly Layer[];
}

/** A model, or several variants of one. The same everywhere, so its key ignores the box. */
export interface AssetSource extends Keyed {
  readonly kind: 'asset';
  /** The name and the salt of the node that made it. */
  readonly node: string;
  readonly salt: string;
  /** What it is when it is built alone. Default `solid`. */
  readonly role?: string;
  /** The least and greatest scale at which it is scattered unless told otherwise. */
  readonly scale?: Vec2;
  variants(): readonly Asset[];
}
