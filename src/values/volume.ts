import type { BlockType } from './blocks.js';
import type { Box, Vec2, Vec3 } from './box.js';
import { boxOfExtent } from './extents.js';
import type { Keyed } from './field.js';
import type { Ray, RayHit } from './land.js';
import type { Extent, Mesh } from './mesh.js';
import type { Content } from './things.js';
import { between, lengthOf, unit } from './vectors.js';

/** A place in a tree of tiles. Its parent is one level up, at half of each index, rounded down. */
export interface TileAddress {
  /** 0 is the finest; each level above is twice as wide. */
  readonly level: number;
  readonly x: number;
  /** Always 0 in a quadtree. */
  readonly y: number;
  readonly z: number;
  /** Which tree it is in, where there are several. Default 0. */
  readonly face?: number;
}

/** One tile of a volume. Plain data. */
export interface VolumeTile extends TileAddress {
  /** In f64. It holds the tile's meshes and the anchors of its things, and those of its descendants. */
  readonly extent: Extent;
  /** The width in metres of the detail that it may leave out, such as one of its cells; 0 at the finest level. */
  readonly geometricError: number;
}

/** Triangles that close the gap on one side of a tile. A view adds them while the tile there is of another level. */
export interface Seam {
  /** An index into `beside(tile)`. */
  readonly side: number;
  /** Whether it is for a neighbour one level coarser (the default), one level finer, or either. */
  readonly against?: 'coarser' | 'finer' | 'either';
  /** Default `ground`. */
  readonly role?: string;
  readonly mesh: Mesh;
  /**
   * For each of its first vertices, the vertex of the tile's own mesh that it lies on. While the seam is drawn, those take
   * its normals and colours, so that shading agrees across the side too. That mesh must have one material.
   */
  readonly shared?: Uint16Array;
}

/** What one tile of a volume shows. */
export interface VolumeContent extends Content {
  readonly seams?: readonly Seam[];
}

/** A change made to a volume while it runs, in world metres. Plain data. */
export type VolumeEdit = {
  readonly type: 'dig' | 'fill';
  /** What to fill with: the name of a block type or a material. Default: the volume's own choice. */
  readonly material?: string;
  /** Metres over which a smooth volume rounds the join. Default 0. */
  readonly blend?: number;
} & ({ readonly center: Vec3; readonly radius: number } | { readonly min: Vec3; readonly max: Vec3 });

/** What a volume has if up is away from a centre, and not +Y. */
export interface Globe {
  readonly center: Vec3;
  /** Metres from the centre to height 0. */
  readonly radius: number;
  /** Heights below which it hides all, and above which it has nothing. With them, views leave out its far side. */
  readonly range?: Vec2;
  /**
   * Some rows of an equirectangular picture, with +Y at the top, +Z in the middle and +X to the right of it: per pixel,
   * metres above `radius`, and linear red, green and blue, shaded as a map should show them.
   */
  chart(options: { width: number; height: number; firstRow: number; rows: number }): {
    heights: Float64Array;
    colors: Float32Array;
  };
}

/**
 * A world that is not a height field: blocks, a smooth volume or a planet. Neighbours of one level meet exactly: a
 * vertex that they share has the same origin plus position in both.
 */
export interface Volume extends Keyed {
  readonly kind: 'volume';
  /** `blocks`, `smooth`, `planet`, or a word of your own. Nodes that take a volume tell the sorts apart by it. */
  readonly form: string;
  /** The name and the salt of the node that made the ground. */
  readonly node: string;
  readonly salt: string;
  /** It holds everything. Its x and z are infinite if the volume is endless; its y never is. */
  readonly extent: Extent;
  /** About how many metres wide a cell and a tile are at level 0. */
  readonly cellSize: number;
  readonly tileSize: number;
  /** The level of the roots. 0 if there is one level of detail. */
  readonly topLevel: number;
  /** The level that files get unless `lod` asks for a coarser one. Default 0. */
  readonly exportLevel?: number;
  /** Set if all the tiles of a level make closed surfaces. A file of all of it then has one mesh for each role. */
  readonly closed?: boolean;
  readonly globe?: Globe;
  /** What things stand upright from, if it has such a point and is no globe. */
  readonly center?: Vec3;
  /** Set if it floats in space, and is no planet. */
  readonly airless?: boolean;
  /** The nodes that put things on it. A build of all of a closed volume warns of any that placed none. */
  readonly placers?: readonly string[];
  /** Metres around the camera that a view of an endless or a wide volume shows unless told otherwise. */
  readonly viewDistance?: number;
  /** The tiles of the top level that reach into a box, at any height, in a fixed order. It may leave out empty ones. */
  roots(box: Box): VolumeTile[];
  /** The tiles one level finer, in a fixed order. It may leave out those with nothing in them at any level. */
  children(tile: VolumeTile): VolumeTile[];
  /** The places of the tile's own level across each of its sides. Default: -x, +x, -y, +y, -z, +z. */
  beside?(tile: TileAddress): TileAddress[];
  /** A hash of all that decides the tile's content and its children, found without generating either. */
  tileKey(tile: VolumeTile): string;
  /**
   * What is seen while this tile is shown, in place of its parent's and children's. Do not change it. `shown` says that
   * it is for a view and not a file, so that it may add attributes which only shaders read.
   */
  content(tile: VolumeTile, options?: { seams?: boolean; shown?: boolean }): VolumeContent;
  /** A small extent that holds the thing with this id; undefined if it can have none such. Without it, all is searched. */
  locate?(id: string): Extent | undefined;
  /** Where a ray first meets the finest ground. */
  raycast(ray: Ray): RayHit | undefined;
  /** What a fill may be made of. */
  readonly materials?: readonly Pick<BlockType, 'name' | 'color' | 'texture'>[];
  /** The volume after these further edits, in order. No edit changes a tile that is over a tile's width from it. */
  edited?(edits: readonly VolumeEdit[]): Volume;
}

/** A name for a place in a tree, such as `0:3,-1,12` or, with a face, `4/2:1,0,0`. */
export function tileName({ level, x, y, z, face }: TileAddress): string {
  return `${face ? `${face}/` : ''}${level}:${x},${y},${z}`;
}

/** The unit vector that points up at a place. */
export function upAt(globe: Pick<Globe, 'center'> | undefined, position: Vec3): Vec3 {
  const away = globe && between(globe.center, position);
  return away && lengthOf(away) > 0 ? unit(away) : [0, 1, 0];
}

/** Undefined if it is endless. */
export function boundsOfVolume({ extent }: Volume): Box | undefined {
  const box = boxOfExtent(extent);
  return box.every(Number.isFinite) ? box : undefined;
}

/** The metres beyond which a globe hides all of itself from an eye. */
export function horizonFrom({ center, radius, range }: Omit<Globe, 'chart'>, eye: Vec3): number {
  if (!range) return Infinity;
  const floor = radius + range[0];
  const tangent = (from: number): number => Math.sqrt(Math.max(from * from - floor * floor, 0));
  return tangent(lengthOf(between(center, eye))) + tangent(radius + range[1]);
}
