import { type Color, HEX_COLOR, hexColor } from '../math/color.js';
import { refuse } from '../mesh/check-options.js';
import type { Vec3 } from '../values/box.js';
import type { Material } from '../values/mesh.js';
import { vectorAt } from '../values/vectors.js';
import { type Body, type Shell, withChannel } from './body.js';
import { withNormals } from './normals.js';

/** sRGB as `#rrggbb`, linear `[red, green, blue]`, or a function that gives the latter for each corner of a triangle. */
export type Paint = string | Color | ((position: Vec3, normal: Vec3) => Color);

export const STONE = '#b5ad9c';
const MATTE: Material = { name: 'solid', pbrMetallicRoughness: { metallicFactor: 0, roughnessFactor: 0.9 } };
const TWO_SIDED: Material = { ...MATTE, doubleSided: true };

function checkColor(color: Color): Color {
  if (Array.isArray(color) && color.length === 3 && color.every((part) => part >= 0 && part <= 1)) return color;
  return refuse('color', color, '"#rrggbb", or three numbers from 0 to 1');
}

/** Replaces the body's colours and materials. */
export function paintBody(body: Body, paint: Paint): Body {
  const chosen = typeof paint === 'string' && HEX_COLOR.test(paint) ? hexColor(paint) : paint;
  const colors = new Float32Array(4 * body.indices.length).fill(1);
  if (typeof chosen !== 'function') checkColor(chosen as Color);
  for (let corner = 0; corner < body.indices.length; corner++) {
    const color =
      typeof chosen === 'function'
        ? checkColor(
            chosen(vectorAt(body.positions, body.indices[corner]), vectorAt(body.channels.NORMAL.values, corner)),
          )
        : (chosen as Color);
    for (let part = 0; part < 3; part++) colors[4 * corner + part] = color[part];
  }
  // Leaves and other sheets would vanish from behind.
  const material = body.materials.some((each) => each?.doubleSided) ? TWO_SIDED : MATTE;
  return {
    ...withChannel(body, 'COLOR_0', 4, colors),
    materials: [material],
    faces: new Uint32Array(body.faces.length),
  };
}

/** Bare triangles, given normals and the colour of stone. */
export function stoneBody({ positions, indices }: Shell, creaseAngle?: number): Body {
  const faces = new Uint32Array(indices.length / 3);
  const bare: Body = { positions, indices, faces, materials: [], channels: {}, tangents: false };
  return paintBody(withNormals(bare, creaseAngle), STONE);
}
