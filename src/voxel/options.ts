import type { Seed } from '../math/hash.js';
import type { Asset } from '../values/asset.js';
import type { BlockEdits, BlockType, BlockVolume } from '../values/blocks.js';
import type { Box, Vec2, Vec3 } from '../values/box.js';
import type { Samples } from '../values/samples.js';

/** A number, or one for each place in metres: a `Field`, or noise from `createNoise`. */
export type Amount = number | { sample(samples: Samples): ArrayLike<number> };

/** Where a rule applies. With nothing set, everywhere. */
export interface Habitat {
  /** Of the ground's surface, in metres. */
  readonly minHeight?: number;
  readonly maxHeight?: number;
  /** Metres by which those two wander, so that they draw no level line. Default 0. */
  readonly blend?: number;
  /** In degrees. */
  readonly minSlope?: number;
  readonly maxSlope?: number;
  /** The share of places that it takes, from 0 to 1. Default 1. */
  readonly density?: Amount;
  /** Keeps it to patches about `size` blocks apart that cover `share` of the land. One size has one pattern. */
  readonly patches?: { readonly size: number; readonly share: number };
}

/** A block of the ground is that of the first layer that applies to its column and is deep enough. */
export interface BlockLayer extends Habitat {
  readonly block: string;
  /** It reaches this many blocks below the surface. Default: all the way down. */
  readonly depth?: number;
}

/** Where a thing may stand: always on dry ground. */
export interface Footing extends Habitat {
  /** The blocks that it stands on. Default: any. */
  readonly on?: readonly string[];
}

/** Single blocks that stand on the ground. */
export interface PlantKind extends Footing {
  readonly block: string;
}

/** A kind of tree made of blocks. */
export interface TreeKind extends Footing {
  /** Default `round`. */
  readonly shape?: 'round' | 'cone' | 'column';
  /** Default `log` and `leaves`. */
  readonly trunk?: string;
  readonly leaves?: string;
  /** The least and the most blocks to its top, and from its trunk to the edge of its crown. */
  readonly height?: Vec2;
  readonly radius?: Vec2;
  /** How uneven its crown is, from 0 to 1. Default 0.4. */
  readonly ragged?: number;
  /** Columns `[x, z]` in which it stands, whatever the ground. It then stands nowhere else. */
  readonly at?: readonly Vec2[];
}

/** Veins of one block within another. */
export interface OreKind {
  readonly block: string;
  /** The block that it replaces. Default `stone`. */
  readonly in?: string;
  /** About how much of that it takes, up to 0.5. Default 0.01. */
  readonly share?: number;
  /** Of a vein, in blocks. Default 1.5. */
  readonly radius?: number;
  /** Of a vein's middle, in metres. */
  readonly minHeight?: number;
  readonly maxHeight?: number;
}

/** The tunnels and halls under a world of blocks. */
export interface CaveOptions {
  /** They lie within this many blocks of the surface. Default 32. */
  readonly depth?: number;
  /** Of a tunnel, in blocks. Default 3. */
  readonly radius?: number;
  /** Blocks between the bends of a tunnel. Default 90. */
  readonly wavelength?: number;
  /** How much is taken by halls, from 0 to 1. Default 0.25. */
  readonly caverns?: number;
  /** The share of dry land on which they may break the surface. Default 0.12. */
  readonly mouths?: number;
  /** Replaces tunnels and halls: it is hollow where this is negative. Read at every fourth block, in 3D. */
  readonly shape?: Amount;
}

/** A structure that is copied into the world. Give `at` or `spacing`. */
export interface Stamp extends Footing {
  /** Its origin is ignored. Its block types join the world's; those whose names the world has are the world's. */
  readonly volume: BlockVolume;
  /** The block at the middle of its lowest layer: `[x, z]` to stand on the ground, or `[x, y, z]`. */
  readonly at?: Vec2 | Vec3;
  /** Scatters it, about this many blocks apart. */
  readonly spacing?: number;
  /** Degrees about Y: a multiple of 90. Default: 0, or any if it is scattered. */
  readonly yaw?: number;
  /** The most blocks by which the ground under a scattered one may differ. Default 2. */
  readonly maxRelief?: number;
  /** What fills the gap between its lowest layer and the ground, unless `at` has a y. Default `stone`. */
  readonly foundation?: string;
  /** Whether its air hollows out what is there. Default false. */
  readonly carve?: boolean;
}

/** Options of `BlockWorld`. */
export interface BlockWorldOptions {
  readonly seed?: Seed;
  /** Of the ground, in metres. Default: rolling hills. */
  readonly height?: Amount;
  /** Metres along a block. Default 1. */
  readonly voxelSize?: number;
  /** Blocks along a chunk in x and z, from 4 to 128. Default 32. */
  readonly chunkSize?: number;
  /** Blocks up a chunk, from 4 to 1,024. Default: `chunkSize`. */
  readonly chunkHeight?: number;
  /** Blocks that are added to the ground's height. Default 0. */
  readonly baseHeight?: number;
  /** The lowest layer. Default: 0 with a `worldHeight`, below the caves with `bounds`, and otherwise none. */
  readonly bottom?: number;
  /** Layers from `bottom` up. The ground is kept within them. Default: no ceiling. */
  readonly worldHeight?: number;
  /** In metres. There is only air outside. Default: endless. */
  readonly bounds?: Box;
  /** In metres. Default: no sea. */
  readonly seaLevel?: number;
  /** What the sea is made of. Default `water`. */
  readonly seaBlock?: string;
  /** These join the built-in types, and replace those of the same name. */
  readonly blocks?: readonly BlockType[];
  /** What blocks with a `model` are drawn as, one block to a unit, besides the built-in `tuft` and `flower`. */
  readonly models?: Readonly<Record<string, Asset>>;
  /** Each list has a default, which it replaces. */
  readonly layers?: readonly BlockLayer[];
  readonly ores?: readonly OreKind[];
  readonly trees?: readonly TreeKind[];
  readonly plants?: readonly PlantKind[];
  /** Blocks between the places where a tree may stand. Default 6. */
  readonly treeSpacing?: number;
  readonly caves?: CaveOptions | boolean;
  readonly stamps?: readonly Stamp[];
  readonly edits?: BlockEdits;
  /** Whether corners are shaded by the blocks beside them. Default true. */
  readonly occlusion?: boolean;
}
