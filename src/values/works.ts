import type { Box, Vec2, Vec3 } from './box.js';
import type { MasonryPart } from './bricks.js';
import type { Shapes } from './features.js';
import type { Keyed } from './field.js';
import type { CoverKind, Ground, GroundPatch, Land } from './land.js';
import type { MasonryLook } from './masonry.js';
import type { Mesh, MeshSize } from './mesh.js';
import type { Lattice, Positions } from './samples.js';
import type { MeshThing, ThingLabel } from './things.js';

/** A line or an outline of a land's plan, such as a road's centre line. Plain data. */
export interface PlanFeature extends ThingLabel {
  readonly id: string;
  /** x, y, z per point. An outline repeats its first point. */
  readonly points: Float64Array;
  /** For a line: its full width at each point. */
  readonly widths?: Float64Array;
}

/** A part of a road, a bridge or a water surface. Its id and its triangles do not depend on who asks. */
export interface Piece extends MeshThing {
  /** Whether it is raised over coarser ground that would hide it: a road or a river, but no bridge or lake. */
  readonly draped?: boolean;
}

/** A kind of cover that works lay over what is there, such as gravel along a river. */
export interface Coat extends Omit<CoverKind, 'patchColor'> {
  /** Its share of each sample, from 0 to 1; undefined if it has none of the patch. */
  amount(patch: GroundPatch): Float32Array | undefined;
}

/** What goes out as one thing: a house, a tower or a stretch of wall. */
export interface Structure extends Omit<MeshThing, 'mesh'> {
  readonly parts: readonly MasonryPart[];
  readonly origin: Vec3;
  /** Set if it is cut to this box. */
  readonly within?: Box;
}

/** As seen from above. A closed one repeats its first point. */
export interface WallLine {
  readonly x: Float64Array;
  readonly z: Float64Array;
  readonly widths: Float64Array;
}

/** The walls, houses or towers of one node. They bond with all others of the land, so it is given the final one. */
export interface Buildings {
  readonly look: MasonryLook;
  /** A box that holds them all. */
  readonly extent: Box;
  /** The parts that the box owns: those with the middle of their extent in it. Callers change nothing. */
  parts(box: Box, land: Land): readonly MasonryPart[];
  /** Those that the box owns. Of an output's `bounds`, each house is wholly in or out, and walls are cut. */
  structures(box: Box, land: Land, bounds: Box | undefined): Iterable<Structure>;
  /** At least the centre lines of the walls that touch the box, each whole. They read no ground. */
  walls(box: Box): readonly WallLine[];
  /** At least the doors and gates in the box, as markers. */
  doors(box: Box, land: Land): PlanFeature[];
  /** Undefined if nothing is left of it. */
  mesh(structure: Structure, form: 'bricks' | 'cheap' | 'collider'): Mesh | undefined;
  /** About what its bricks come to, without laying them. */
  measure(structure: Structure): MeshSize;
}

/** A village, a farm or a cemetery as later nodes see it. */
export interface Enclosure {
  /** One polygon. */
  readonly boundary: Shapes;
  /** Places outside its gates, on its lanes, at which a road may join them. */
  readonly entrances: readonly Vec2[];
}

/**
 * @internal The key of works for a box that nothing of theirs reaches. The land passes over them there, so the work in a
 * box does not grow with the settlements that lie elsewhere.
 */
export const OUT_OF_REACH = '';

/**
 * What one node built into a land: a system of rivers, or roads. Its `key` covers all that it answers for a box, and
 * stays the same while nothing that reaches the box changes.
 */
export interface Works extends Keyed {
  readonly node: string;
  readonly salt: string;
  /** Such as `water`, `road` or `wall`: what its claimed ground is. */
  readonly role: string;
  /** The roles of the features in its `plan`, so that a query for others need not ask. Default: any. */
  readonly roles?: readonly string[];
  /** @internal The user's tags and attributes. They enter the land's key but not its ground's, so they replan nothing. */
  readonly marks?: Pick<ThingLabel, 'tags' | 'attributes'>;
  /** Tiles whose cells are wider than this many metres go without it, unless they are the finest. Default: none do. */
  readonly shownTo?: number;
  /** @internal Set if edits made it. Its key covers all the ground under its pieces. */
  readonly byHand?: boolean;
  readonly coats?: readonly Coat[];
  /** @internal They are no `pieces`, since a view lays their bricks itself. */
  readonly buildings?: Buildings;
  /** Whether crowns keep off its claims, as they do for brick buildings. Its key must reach as far. */
  readonly tall?: boolean;
  /** @internal At least those that touch the box. All that such works claim follows the ground, so roads may reshape it. */
  enclosures?(box: Box): readonly Enclosure[];
  /** Changes the heights of the ground before it, in place. A position gets the same height in every lattice. */
  reshape?(lattice: Lattice, heights: Float64Array): void;
  /** The height of its water at each position, or -Infinity. Ground at or below that is under water. */
  waterLevels?(positions: Positions): Float64Array;
  /** Metres from each position to the ground that it claims: zero or less on it, and at most `maxDistance`. */
  distances(positions: Positions, maxDistance: number): Float64Array;
  /** At least the pieces that touch the box, each whole. `ground` is the land's final one. Callers change nothing. */
  pieces(box: Box, ground: Ground): readonly Piece[];
  /** A box that touches what has this id, or the feature that it is part of. Without it, all is searched. */
  locate?(id: string): Box | undefined;
  /** At least the features that touch the box, each whole, on that same ground. Callers change nothing. */
  plan(box: Box, ground: Ground): readonly PlanFeature[];
}
