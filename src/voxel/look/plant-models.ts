// The built-in models of blocks, made of upright strips in the pixel style of the textures.

import { type Color, hexColor } from '../../math/color.js';
import { Random } from '../../math/random.js';
import { cosDegrees, sinDegrees } from '../../math/trigonometry.js';
import { makeAsset } from '../../mesh/make-asset.js';
import type { Asset } from '../../values/asset.js';
import type { BlockType } from '../../values/blocks.js';
import type { Vec3 } from '../../values/box.js';
import type { Mesh } from '../../values/mesh.js';
import { byFace } from '../check-blocks.js';

export const BUILT_IN_MODELS = ['tuft', 'flower'];
const STEM = '#5f9140';
const HEART = '#f0c040';

class Strips {
  private readonly positions: number[] = [];
  private readonly colors: number[] = [];

  /** Two corners, and then the two across from them, each pair with its colour. */
  quad(corners: readonly Vec3[], near: Color, far = near): void {
    this.positions.push(...corners.flat());
    this.colors.push(...near, ...near, ...far, ...far);
  }

  upright([x, bottom, z]: Vec3, turn: number, width: number, height: number, color: Color, shade = 1): void {
    const [alongX, alongZ] = [cosDegrees(turn), sinDegrees(turn)].map((part) => (part * width) / 2);
    const corners = [bottom, bottom + height].flatMap((y): Vec3[] => [
      [x - alongX, y, z - alongZ],
      [x + alongX, y, z + alongZ],
    ]);
    this.quad(corners, [color[0] * shade, color[1] * shade, color[2] * shade], color);
  }

  level([x, y, z]: Vec3, half: number, color: Color): void {
    this.quad(
      [-half, half].flatMap((side): Vec3[] => [
        [x + side, y, z - half],
        [x + side, y, z + half],
      ]),
      color,
    );
  }

  /** Lit as the ground under it is, from either side. */
  toMesh(): Mesh {
    const positions = Float32Array.from(this.positions);
    const count = positions.length / 3;
    const indices = new Uint16Array(1.5 * count).map((_, at) => 4 * Math.floor(at / 6) + [0, 1, 3, 0, 3, 2][at % 6]);
    const material = {
      name: 'plant',
      doubleSided: true,
      pbrMetallicRoughness: { metallicFactor: 0, roughnessFactor: 1 },
    };
    const sway = new Float32Array(2 * count).map((_, at) => (at % 2 === 0 ? positions[1.5 * at + 1] : 0.1));
    const attributes: Mesh['attributes'] = {
      NORMAL: { size: 3, values: positions.map((_, at) => Number(at % 3 === 1)) },
      COLOR_0: { size: 3, values: Float32Array.from(this.colors) },
      _WIND: { size: 2, values: sway },
    };
    return {
      origin: [0, 0, 0],
      positions,
      indices,
      attributes,
      groups: [{ start: 0, count: indices.length, material }],
    };
  }
}

/** A tuft of grass or a few flowers, in the block's colour. It stays within its cell however it is turned. */
export function builtInModel({ name, model, color }: BlockType): Asset {
  const own = hexColor(byFace(color)[2] ?? STEM);
  const random = new Random(model as string);
  const strips = new Strips();
  const count = model === 'tuft' ? 10 : 3;
  for (let index = 0; index < count; index++) {
    const out = 0.36 * Math.sqrt((index + 0.5) / count);
    const [x, z] = [out * cosDegrees(137.5 * index), out * sinDegrees(137.5 * index)];
    const height = random.between(0.75, 1) * (0.72 - 0.9 * out);
    if (model === 'tuft') {
      strips.upright([x, 0, z], 67 * index, 0.085, height, own, 0.62);
      continue;
    }
    for (const turn of [0, 90]) {
      strips.upright([x, 0, z], turn, 0.04, height + 0.1, hexColor(STEM), 0.7);
      strips.upright([x, height + 0.06, z], turn, 0.17, 0.1, own, 0.8);
    }
    strips.level([x, height + 0.16, z], 0.085, own);
    strips.level([x, height + 0.17, z], 0.03, hexColor(HEART));
  }
  return makeAsset({ meshes: [strips.toMesh()] }, { name });
}
