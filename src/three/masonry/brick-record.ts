// A packed brick as the vertex shader reads it, on WebGPU and on WebGL2.

import { float, int, ivec3, uint, vec3, vec4 } from 'three/tsl';
import type { Node } from 'three/webgpu';
import { BRICK, POSITION_STEPS, SIZE_STEPS } from '../../masonry/bricks/layout.js';

/** Metres after which weathering repeats. */
export const WEATHER_PERIOD = 256;

/** The two halves of a brick's words. */
export type Packed = readonly [Node<'uvec4'>, Node<'uvec4'>];

export interface BrickRecord {
  /** In the scene. */
  center: Node<'vec3'>;
  /** In the world, modulo `WEATHER_PERIOD`. */
  place: Node<'vec3'>;
  turn: Node<'vec4'>;
  size: Node<'vec3'>;
  color: Node<'uint'>;
  form: Node<'uint'>;
  hue: Node<'float'>;
  brightness: Node<'float'>;
  /** It stays the same while a wall is dragged. */
  seed: Node<'uint'>;
}

function bits(word: Node<'uint'>, first: number, count: number): Node<'uint'> {
  return word.shiftRight(uint(first)).bitAnd(uint(2 ** count - 1));
}

export function rotated(turn: Node<'vec4'>, point: Node<'vec3'>): Node<'vec3'> {
  const twice = turn.xyz.cross(point).mul(2);
  return point.add(twice.mul(turn.w)).add(turn.xyz.cross(twice));
}

/** Four numbers from 0 to 1 that depend on the seed alone. */
export function randomsOf(seed: Node<'uint'>): Node<'vec4'> {
  const once = seed.bitXor(seed.shiftRight(uint(16))).mul(uint(0x7feb352d));
  const twice = once.bitXor(once.shiftRight(uint(15))).mul(uint(0x446ca68b));
  const mixed = twice.bitXor(twice.shiftRight(uint(16)));
  const [x, y, z, w] = [0, 8, 16, 24].map((first) => float(bits(mixed, first, 8)));
  return vec4(x, y, z, w).div(255);
}

/** `origin` is in the steps of a brick's position, and wraps as that does. */
export function readBrick(packed: Packed, origin: Node<'ivec3'>): BrickRecord {
  const word = (at: number): Node<'uint'> => packed[at >> 2][(['x', 'y', 'z', 'w'] as const)[at & 3]];
  const signed = (at: number, half: number): Node<'float'> =>
    float(int(word(at).shiftLeft(uint(16 - 16 * half))).shiftRight(int(16)));
  const [sides, rest] = [word(BRICK.size), word(BRICK.size + 1)];
  const [x, y, z] = [0, 1, 2].map((axis) => word(BRICK.position + axis));
  const wrapped = (steps: Node<'uint'>): Node<'float'> =>
    float(bits(steps, 0, Math.log2(WEATHER_PERIOD * POSITION_STEPS)));
  const turn = vec4(
    signed(BRICK.rotation, 0),
    signed(BRICK.rotation, 1),
    signed(BRICK.rotation + 1, 0),
    signed(BRICK.rotation + 1, 1),
  );
  return {
    center: vec3(ivec3(int(x), int(y), int(z)).sub(origin)).div(POSITION_STEPS),
    place: vec3(wrapped(x), wrapped(y), wrapped(z)).div(POSITION_STEPS),
    // An empty slot has no size, and must not become NaN.
    turn: turn.div(turn.length().max(1)),
    size: vec3(float(bits(sides, 0, 16)), float(bits(sides, 16, 16)), float(bits(rest, 0, 16))).div(SIZE_STEPS),
    color: bits(rest, 16, 4),
    form: bits(rest, 20, 2),
    hue: float(bits(rest, 22, 5))
      .div(15.5)
      .sub(1),
    brightness: float(bits(rest, 27, 5))
      .div(15.5)
      .sub(1),
    seed: word(BRICK.id).bitXor(bits(rest, 22, 10).shiftLeft(uint(14))),
  };
}
