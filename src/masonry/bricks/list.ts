import type { Vec3 } from '../../values/box.js';
import type { BrickChunk, OrientedBox, Rotation } from '../../values/bricks.js';
import { checkChunks } from '../check-planned.js';
import { layBricks } from './lay.js';
import { BRICK, FORMS, type Form, POSITION_STEPS, SIZE_STEPS, toFixed } from './layout.js';

/** One brick, tile, plank or pane, in world space. Its X is its length, its Y its height, and its faces look along Z. */
export interface Brick extends OrientedBox {
  readonly id: string;
  readonly form: Form;
  /** Its place in the palette, from 0 to 15. */
  readonly color: number;
  /** How it differs from that colour, each from -1 to 1. */
  readonly hue: number;
  readonly brightness: number;
}

/** The brick in a slot that belongs to the chunk; undefined if the slot is empty. */
export function unpackBrick(packed: Uint32Array, slot: number, chunk: BrickChunk): Brick | undefined {
  const at = BRICK.words * slot;
  const [sides, rest, id] = [packed[at + BRICK.size], packed[at + BRICK.size + 1], packed[at + BRICK.id]];
  if (sides === 0) return undefined;
  const place = (axis: number): number => {
    const near = chunk.origin[axis];
    return (Math.round(near * POSITION_STEPS) + ((packed[at + axis] - toFixed(near)) | 0)) / POSITION_STEPS;
  };
  const [low, high] = [packed[at + BRICK.rotation], packed[at + BRICK.rotation + 1]];
  const [x, y, z, w] = [(low << 16) >> 16, low >> 16, (high << 16) >> 16, high >> 16];
  const length = Math.sqrt(x * x + y * y + z * z + w * w);
  const rotation: Rotation = [x / length, y / length, z / length, w / length];
  const half = 1 / (2 * SIZE_STEPS);
  const halfExtents: Vec3 = [(sides & 0xffff) * half, (sides >>> 16) * half, (rest & 0xffff) * half];
  const splitter = (id >>> 10) & 0xffff;
  return {
    id: `${chunk.id}/${id >>> 26}/${id & 1023}${splitter > 0 ? `.${splitter}` : ''}`,
    center: [place(0), place(1), place(2)],
    rotation,
    halfExtents,
    color: (rest >>> 16) & 15,
    form: FORMS[(rest >>> 20) & 3],
    hue: ((rest >>> 22) & 31) / 15.5 - 1,
    brightness: (rest >>> 27) / 15.5 - 1,
  };
}

/** The bricks of the chunks, one object each. For a look at some thousands; `layBricks` is for millions. */
export function listBricks(chunks: readonly BrickChunk[]): Brick[] {
  checkChunks(chunks);
  return chunks.flatMap((chunk) => {
    const packed = layBricks([chunk]);
    return Array.from({ length: chunk.slots }, (_, slot) => unpackBrick(packed, slot, chunk) ?? []).flat();
  });
}
