import type { Vec2 } from './box.js';
import type { Problem } from './problem.js';

/** A decoded heightmap or mask: rows from north to south, each from west to east. Plain data. */
export interface Raster {
  readonly width: number;
  readonly height: number;
  /** The stored codes of an integer image; metres for Terrain-RGB, Terrarium and survey data. Nodata is filled. */
  readonly values: Float32Array | Float64Array | Int32Array | Uint32Array | Int16Array | Uint16Array | Uint8Array;
  /** How the file stores a sample: `uint8`, `uint16`, `int16`, `float32`, `terrain-rgb` and so on. */
  readonly encoding: string;
  /** Whether the values are metres as they stand. If not, they are codes that `range` gives a meaning. */
  readonly metric: boolean;
  /** The lowest and highest possible code, for integer samples. */
  readonly codeRange?: Vec2;
  /** The metres at those two codes, if the file states them. */
  readonly range?: Vec2;
  /** Metres between columns and between rows, if the file says. Degrees are converted at its middle latitude. */
  readonly spacing?: Vec2;
  /** The same in the file's own unit, metres or degrees. */
  readonly pixelSize?: Vec2;
  /** Of the values, leaving out nodata. */
  readonly min: number;
  readonly max: number;
  readonly mean: number;
  readonly nodataCells: number;
  readonly warnings: readonly Problem[];
}

/** What a heightmap file may need to be told. */
export interface RasterOptions {
  /** How a colour image holds heights; or the sample type of a raw file (default `uint16`). */
  readonly encoding?: 'terrain-rgb' | 'terrarium' | 'uint8' | 'uint16' | 'int16' | 'float32';
  /** Columns and rows of a raw file that is not square. */
  readonly shape?: Vec2;
  /** Of a raw file. Default `little`. */
  readonly byteOrder?: 'little' | 'big';
  /** A stored value that means "no data", in place of the one that the file names. */
  readonly nodata?: number;
}

/** Which part of an image is a mask. */
export interface MaskOptions {
  /** Default `luminance`, which is multiplied by alpha, so that unpainted pixels count as 0. */
  readonly channel?: 'luminance' | 'red' | 'green' | 'blue' | 'alpha';
}
