// Small tiling textures of noise. A mipmapped look-up costs less than noise in the shader, and never shimmers.

import { DataTexture, LinearFilter, LinearMipmapLinearFilter, MathUtils, RepeatWrapping } from 'three/webgpu';
import { Random } from '../../math/random.js';

const SIZE = 256;

type Pattern = (u: number, v: number) => number;

function randomTable(name: string, length: number): number[] {
  const random = new Random(0, name);
  return Array.from({ length }, () => random.between(0, 1));
}

/** Gradient noise of about plus or minus one, with `cells` cells to a repeat. */
function octave(name: string, cells: number): Pattern {
  const angles = randomTable(`${name} ${cells}`, cells * cells).map((turn) => 2 * Math.PI * turn);
  const [east, south] = [angles.map(Math.cos), angles.map(Math.sin)];
  return (u, v) => {
    const column = Math.floor(u * cells);
    const row = Math.floor(v * cells);
    const x = u * cells - column;
    const y = v * cells - row;
    const corner = (right: number, down: number): number => {
      const at = ((row + down) % cells) * cells + ((column + right) % cells);
      return east[at] * (x - right) + south[at] * (y - down);
    };
    const across = MathUtils.smootherstep(x, 0, 1);
    const upper = MathUtils.lerp(corner(0, 0), corner(1, 0), across);
    const lower = MathUtils.lerp(corner(0, 1), corner(1, 1), across);
    return 1.6 * MathUtils.lerp(upper, lower, MathUtils.smootherstep(y, 0, 1));
  };
}

function fractal(name: string): Float32Array {
  const values = new Float32Array(SIZE * SIZE);
  [5, 11, 23, 47].forEach((cells, index) => {
    const layer = octave(name, cells);
    const weight = 0.42 * 0.5 ** index;
    for (let at = 0; at < values.length; at++)
      values[at] += weight * layer((at % SIZE) / SIZE, Math.floor(at / SIZE) / SIZE);
  });
  return values;
}

/** `texel` gives four channels from -0.5 to 0.5. */
function toTexture(texel: (column: number, row: number) => number[]): DataTexture {
  const bytes = new Uint8ClampedArray(4 * SIZE * SIZE);
  for (let at = 0; at < SIZE * SIZE; at++) {
    const channels = texel(at % SIZE, Math.floor(at / SIZE));
    for (let channel = 0; channel < 4; channel++) bytes[4 * at + channel] = 255 * (channels[channel] + 0.5);
  }
  const texture = new DataTexture(new Uint8Array(bytes.buffer), SIZE, SIZE);
  texture.wrapS = RepeatWrapping;
  texture.wrapT = RepeatWrapping;
  texture.magFilter = LinearFilter;
  texture.minFilter = LinearMipmapLinearFilter;
  texture.generateMipmaps = true;
  texture.needsUpdate = true;
  return texture;
}

/** Soft noise in x, its slope in y and z, and an unrelated noise in w. */
export function billowTexture(): DataTexture {
  const [first, second] = [fractal('first'), fractal('second')];
  const at = (column: number, row: number): number => ((row + SIZE) % SIZE) * SIZE + ((column + SIZE) % SIZE);
  return toTexture((column, row) => [
    first[at(column, row)],
    4 * (first[at(column + 1, row)] - first[at(column - 1, row)]),
    4 * (first[at(column, row + 1)] - first[at(column, row - 1)]),
    second[at(column, row)],
  ]);
}

/** Broken stone: each piece's shade in x, its tilt in y and z, and in w the distance from a crack. */
export function stoneTexture(): DataTexture {
  const cells = 12;
  const [offsetX, offsetY, shade, tiltX, tiltY] = ['x', 'y', 'shade', 'tilt x', 'tilt y'].map((name) =>
    randomTable(name, cells * cells),
  );
  return toTexture((column, row) => {
    const x = (column * cells) / SIZE;
    const y = (row * cells) / SIZE;
    let nearest = Infinity;
    let second = Infinity;
    let piece = 0;
    for (let around = 0; around < 9; around++) {
      const cellX = Math.floor(x) + (around % 3) - 1;
      const cellY = Math.floor(y) + Math.floor(around / 3) - 1;
      const cell = ((cellY + cells) % cells) * cells + ((cellX + cells) % cells);
      const distance = Math.sqrt((cellX + offsetX[cell] - x) ** 2 + (cellY + offsetY[cell] - y) ** 2);
      second = Math.min(second, Math.max(distance, nearest));
      if (distance < nearest) piece = cell;
      nearest = Math.min(nearest, distance);
    }
    return [shade[piece] - 0.5, tiltX[piece] - 0.5, tiltY[piece] - 0.5, Math.min(6 * (second - nearest), 1) - 0.5];
  });
}
