import { clamp } from '../math/scalar.js';
import type { Box } from '../values/box.js';
import { rangeOf } from '../values/samples.js';

/** Floats per vertex: pixel column, pixel row, height, red, green, blue, and the x and z of its normal. */
export const VERTEX_FLOATS = 8;
/** Floats per pixel: the last five of a vertex. */
export const PIXEL_FLOATS = 5;
/** Lets a pixel centre on a shared edge belong to both triangles, whatever the rounding. */
const SLACK = 1e-3;
const CONTOUR_SHADE = 0.55;
const MAX_CONTOURS = 24;

/** Turns the texture coordinates that a pixel holds in place of red and green into its colour. */
export type Texturing = (surface: Float32Array, at: number) => void;

/** 1, 2 or 5 times a power of ten, in metres. */
function contourInterval(heights: Float32Array): number {
  const [low, high] = rangeOf(heights.filter(Number.isFinite));
  const relief = high - low;
  for (let decade = 1; ; decade *= 10) {
    const multiple = [1, 2, 5].find((each) => relief <= MAX_CONTOURS * each * decade);
    if (multiple) return multiple * decade;
  }
}

/** The world seen from straight above, before lighting: the height, colour and normal of the topmost surface. */
export class Canvas {
  readonly heights: Float32Array;
  readonly surface: Float32Array;
  /** The height of water, where there is any. */
  readonly water: Float32Array;
  readonly metresPerPixel: number;

  constructor(
    readonly box: Box,
    readonly width: number,
    readonly height: number,
  ) {
    this.metresPerPixel = Math.max((box[2] - box[0]) / width, (box[3] - box[1]) / height);
    this.heights = new Float32Array(width * height).fill(-Infinity);
    this.water = this.heights.slice();
    this.surface = new Float32Array(width * height * PIXEL_FLOATS);
  }

  /** The pixel column, not necessarily whole, of a world x. Pixel centres are whole. */
  columnOf(x: number): number {
    return ((x - this.box[0]) * this.width) / (this.box[2] - this.box[0]) - 0.5;
  }

  rowOf(z: number): number {
    return ((z - this.box[1]) * this.height) / (this.box[3] - this.box[1]) - 0.5;
  }

  /** Fills the pixels whose centres the triangles cover, where they lie above what is there. */
  fill(
    vertices: Float32Array,
    indices: Uint16Array | Uint32Array,
    layer: 'solid' | 'water',
    picture?: Texturing,
  ): void {
    const heights = layer === 'water' ? this.water : this.heights;
    const { surface, width } = this;
    for (let corner = 0; corner < indices.length; corner += 3) {
      const a = indices[corner] * VERTEX_FLOATS;
      const b = indices[corner + 1] * VERTEX_FLOATS;
      const c = indices[corner + 2] * VERTEX_FLOATS;
      const left = Math.max(Math.ceil(Math.min(vertices[a], vertices[b], vertices[c]) - SLACK), 0);
      const right = Math.min(Math.floor(Math.max(vertices[a], vertices[b], vertices[c]) + SLACK), width - 1);
      if (left > right) continue;
      const top = Math.max(Math.ceil(Math.min(vertices[a + 1], vertices[b + 1], vertices[c + 1]) - SLACK), 0);
      const bottom = Math.min(
        Math.floor(Math.max(vertices[a + 1], vertices[b + 1], vertices[c + 1]) + SLACK),
        this.height - 1,
      );
      const bx = vertices[b] - vertices[a];
      const bz = vertices[b + 1] - vertices[a + 1];
      const cx = vertices[c] - vertices[a];
      const cz = vertices[c + 1] - vertices[a + 1];
      const area = bx * cz - bz * cx;
      if (area === 0) continue;
      for (let row = top; row <= bottom; row++) {
        for (let column = left; column <= right; column++) {
          const x = column - vertices[a];
          const z = row - vertices[a + 1];
          const towardB = (x * cz - z * cx) / area;
          const towardC = (bx * z - bz * x) / area;
          const towardA = 1 - towardB - towardC;
          if (towardA < -SLACK || towardB < -SLACK || towardC < -SLACK) continue;
          const pixel = row * width + column;
          const y = towardA * vertices[a + 2] + towardB * vertices[b + 2] + towardC * vertices[c + 2];
          if (y <= heights[pixel]) continue;
          heights[pixel] = y;
          if (layer === 'water') continue;
          for (let part = 0, from = 3; part < PIXEL_FLOATS; part++, from++) {
            surface[pixel * PIXEL_FLOATS + part] =
              towardA * vertices[a + from] + towardB * vertices[b + from] + towardC * vertices[c + from];
          }
          picture?.(surface, pixel * PIXEL_FLOATS);
        }
      }
    }
  }

  /** Darkens what is drawn so far along contour lines, a round number of metres apart. Call it before drawing things. */
  drawContours(): void {
    const { heights, water, surface, width } = this;
    const interval = contourInterval(heights);
    for (let pixel = width; pixel < heights.length; pixel++) {
      if (pixel % width === 0 || water[pixel] >= heights[pixel]) continue;
      const band = Math.floor(heights[pixel] / interval);
      if (band === Math.floor(heights[pixel - 1] / interval) && band === Math.floor(heights[pixel - width] / interval))
        continue;
      for (let channel = 0; channel < 3; channel++) surface[pixel * PIXEL_FLOATS + channel] *= CONTOUR_SHADE;
    }
  }

  /** Tints the nearest pixel for a thing too small to draw, by the share of the pixel that it covers. */
  speck(x: number, z: number, color: ArrayLike<number>, share: number): void {
    const column = clamp(Math.round(this.columnOf(x)), 0, this.width - 1);
    const row = clamp(Math.round(this.rowOf(z)), 0, this.height - 1);
    const at = (row * this.width + column) * PIXEL_FLOATS;
    for (let channel = 0; channel < 3; channel++)
      this.surface[at + channel] += (color[channel] - this.surface[at + channel]) * Math.min(share, 1);
  }
}
