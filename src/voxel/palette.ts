// Block types made ready for meshing: flags for the kernel, and a material and a colour for each face.

import { type Color, hexColor } from '../math/color.js';
import type { BlockTexture, BlockType } from '../values/blocks.js';
import type { Material } from '../values/mesh.js';
import { byFace, checkBlockTypes } from './check-blocks.js';

// As in mesher/buffers.as.ts, and one more.
export const HAS_FACES = 1;
export const HIDES = 2;
const TAKES_SHADE = 4;
export const SOLID = 8;

/** The faces that go in one group of one mesh. */
export interface Finish {
  readonly role: string;
  readonly material: Material;
  /** Blocks that its texture covers; 0 if it has none. */
  readonly span: number;
}

export interface Palette {
  readonly blocks: readonly BlockType[];
  /** Flags by code. */
  readonly kinds: Uint8Array;
  /** Whether every block is an opaque cube. */
  readonly plain: boolean;
  readonly finishes: readonly Finish[];
  /** By `6 * code + face`: an index into `finishes`, and its colour in four shades, each as linear 16-bit RGBA. */
  readonly finishOf: Uint16Array;
  readonly shades: Uint16Array;
}

const FULL = 65535;
/** The light that reaches a corner, by how many blocks stand round it. */
const LIGHT = [1, 0.82, 0.66, 0.5];
/** glTF's codes: sharp pixels close up, and mipmaps from afar. */
const PIXELATED = { magFilter: 9728, minFilter: 9987 };

function isTransparent({ transparent, opacity = 1 }: BlockType): boolean {
  return transparent ?? opacity < 1;
}

function kindOf(block: BlockType): number {
  if (block.model !== undefined) return block.solid ? SOLID : 0;
  const solid = block.solid === false ? 0 : SOLID;
  if (!isTransparent(block)) return solid | HAS_FACES | HIDES | TAKES_SHADE;
  return solid | HAS_FACES | ((block.opacity ?? 1) < 1 ? 0 : TAKES_SHADE);
}

/** All but the texture and the name. Colour goes on the vertices, so that blocks of any colour share a material. */
function materialOf(block: BlockType, color: Color): Material {
  const { opacity = 1, glow = 0, roughness = 1, metallic = 0 } = block;
  const blended = isTransparent(block) && opacity < 1;
  return {
    pbrMetallicRoughness: {
      ...(blended && { baseColorFactor: [1, 1, 1, opacity] }),
      metallicFactor: metallic,
      roughnessFactor: roughness,
    },
    ...(glow > 0 && { emissiveFactor: color.map((channel) => channel * glow) }),
    ...(isTransparent(block) && { alphaMode: blended ? 'BLEND' : 'MASK' }),
    // A liquid's surface is seen from within it, and the far side of a cut-out through its holes.
    ...(isTransparent(block) && (!blended || block.solid === false) && { doubleSided: true }),
  };
}

function withTexture(material: Material, { name, mimeType, bytes, sampler = PIXELATED }: BlockTexture): Material {
  return {
    ...material,
    pbrMetallicRoughness: { ...material.pbrMetallicRoughness, baseColorTexture: { index: 0 } },
    ...(material.emissiveFactor && { emissiveTexture: { index: 0 } }),
    textures: [{ name, mimeType, bytes, sampler }],
  };
}

function compile(blocks: readonly BlockType[]): Palette {
  checkBlockTypes(blocks);
  // A code with no type is meshed as a cube, and found in the quads.
  const kinds = new Uint8Array(256).fill(HAS_FACES | HIDES).fill(0, 0, 1);
  const finishOf = new Uint16Array(6 * (blocks.length + 1));
  const shades = new Uint16Array(16 * finishOf.length);
  const finishes: Finish[] = [];
  const keys = new Map<string, number>();
  const images: unknown[] = [];
  for (const [index, block] of blocks.entries()) {
    kinds[index + 1] = kindOf(block);
    const textures = byFace(block.texture);
    for (const [face, hex = '#ffffff'] of byFace(block.color).entries()) {
      const [color, texture, { role = 'ground' }] = [hexColor(hex), textures[face], block];
      const shaded = LIGHT.flatMap((light) => [...color.map((part) => Math.round(part * light * FULL)), FULL]);
      shades.set(shaded, 16 * (6 * (index + 1) + face));
      if (block.model !== undefined) continue;
      if (!images.includes(texture?.bytes)) images.push(texture?.bytes);
      const span = texture ? (texture.span ?? 1) : 0;
      const bare = materialOf(block, color);
      const key = JSON.stringify([role, bare, span, images.indexOf(texture?.bytes), texture?.sampler]);
      if (!keys.has(key)) {
        const name = texture?.name ?? (texture || bare.alphaMode || bare.emissiveFactor ? block.name : 'blocks');
        keys.set(key, finishes.length);
        finishes.push({ role, span, material: { name, ...(texture ? withTexture(bare, texture) : bare) } });
      }
      finishOf[6 * (index + 1) + face] = keys.get(key) as number;
    }
  }
  const plain = kinds.every((kind, code) => code === 0 || (kind & HIDES) !== 0);
  return { blocks, kinds, plain, finishes, finishOf, shades };
}

const compiled = /* @__PURE__ */ new WeakMap<readonly BlockType[], { palette: Palette; types: readonly BlockType[] }>();

/** Remembered for as long as the list lives and holds the same types. */
export function paletteOf(blocks: readonly BlockType[]): Palette {
  const known = compiled.get(blocks);
  if (known?.types.length === blocks?.length && known?.types.every((type, index) => type === blocks[index]))
    return known.palette;
  const palette = compile(blocks);
  compiled.set(blocks, { palette, types: [...blocks] });
  return palette;
}
