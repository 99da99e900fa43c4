import { HEX_COLOR } from '../math/color.js';
import { checkCount, checkList, checkRange, refuse } from '../mesh/check-options.js';
import { AIR, type BlockType, type BlockVolume, type PerFace } from '../values/blocks.js';
import { checkKeys } from '../values/check-keys.js';
import { checkLimit, LIMITS } from '../values/limits.js';

/** In the order of a quad's `face`: +x, -x, +y, -y, +z, -z. */
export const FACES = ['east', 'west', 'top', 'bottom', 'south', 'north'] as const;

/** The value of each face, in the order of `FACES`. */
export function byFace<T>(value: PerFace<T> | undefined): (T | undefined)[] {
  if (typeof value !== 'object' || value === null || 'bytes' in value) return FACES.map(() => value as T);
  checkKeys(value, `side ${FACES.join(' ')}`);
  const faces = value as Record<string, T | undefined>;
  return FACES.map((face) => faces[face] ?? faces.side ?? faces.top);
}

/** Refuses all but `lengths` whole numbers that lie within the world. */
export function checkCell(name: string, cell: readonly number[], lengths: readonly number[] = [3]): void {
  const isWhole = (value: number): boolean => Number.isInteger(value) && Math.abs(value) <= LIMITS.blockCoordinate;
  if (Array.isArray(cell) && lengths.includes(cell.length) && cell.every(isWhole)) return;
  refuse(name, cell, `${lengths.join(' or ')} whole numbers of blocks, each within ${LIMITS.blockCoordinate} of zero`);
}

export function checkBlockTypes(blocks: readonly BlockType[]): void {
  checkList('blocks', blocks, LIMITS.blockTypes);
  const names = new Set([AIR, '']);
  for (const [index, block] of blocks.entries()) {
    const path = `blocks[${index}]`;
    checkKeys(block, 'name color texture solid transparent opacity glow roughness metallic model role');
    if (typeof block.name !== 'string' || names.has(block.name))
      refuse(`${path}.name`, block.name, `a name that no other block has, and not "${AIR}"`);
    names.add(block.name);
    for (const color of byFace(block.color))
      if (color !== undefined && !HEX_COLOR.test(color)) refuse(`${path}.color`, color, 'a colour as "#rrggbb"');
    for (const texture of byFace(block.texture)) {
      if (texture === undefined) continue;
      if (!(texture?.bytes instanceof Uint8Array))
        refuse(`${path}.texture`, texture, 'an image as { mimeType, bytes }');
      checkCount(`${path}.texture.span`, texture.span ?? 1, 1, 256);
    }
    for (const share of ['opacity', 'glow', 'roughness', 'metallic'] as const)
      checkRange(`${path}.${share}`, block[share] ?? 0, 0, 1);
  }
}

export function checkSize(size: readonly number[], least = 0): void {
  checkCell('size', size);
  for (const side of size) checkCount('a side of size', side, least, LIMITS.blockSide);
  checkLimit('samples', size[0] * size[1] * size[2], 'blocks in one volume', 'Split it into smaller ones.');
}

/** All but its codes, which take a pass over the cells, and its block types. */
export function checkVolume(volume: BlockVolume, leastSide = 0): void {
  if (!(volume?.cells instanceof Uint8Array)) refuse('volume.cells', typeof volume?.cells, 'a Uint8Array');
  checkCell('origin', volume.origin);
  checkSize(volume.size, leastSide);
  const count = volume.size[0] * volume.size[1] * volume.size[2];
  if (volume.cells.length !== count) refuse('cells.length', volume.cells.length, `${count}, to match the size`);
}

export function refuseCode(code: number, blocks: readonly BlockType[]): never {
  return refuse('A cell', code, `0 for air, or the number of one of the volume's ${blocks.length} block types`);
}
