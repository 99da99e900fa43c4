// Steps from a door down to the ground: straight out where there is room, and otherwise along the wall.

import { hashInteger } from '../../math/hash.js';
import { encloses } from '../../path/nearest.js';
import type { Face } from '../../roads/build/flank.js';
import type { Mason } from '../../roads/build/stonework.js';
import type { Vec2 } from '../../values/box.js';
import type { Ground } from '../../values/land.js';
import { groundRange, positionsOf, toWorld } from './outlines.js';

const RISE = 0.19;
const TREAD = 0.28;
const WIDTH = 1.3;
/** Metres from the wall to the edge of a landing, and of a flight beside the wall. */
const LANDING = 1;
/** Metres along the wall that a flight may reach. */
const LONGEST_FLIGHT = 4.5;

export interface Doorway {
  readonly at: Vec2;
  readonly yaw: number;
  /** Metres in front of it that are free of lanes. */
  readonly room: number;
}

interface Plinth {
  readonly outline: readonly Vec2[];
  readonly top: number;
  readonly ground: Ground;
  readonly hash: number;
}

/** A block in a door's frame: from and to, to the right and outward, and the height of its top. */
type Block = readonly [left: number, right: number, near: number, far: number, top: number];

/** Blocks, each a step below the last, until the next would be in the ground. Undefined if they need more than `most`. */
function flight(
  blockAt: (step: number) => Block,
  groundAt: (place: Vec2) => number,
  most: number,
): Block[] | undefined {
  const blocks: Block[] = [];
  for (let step = 0; step <= most; step++) {
    const block = blockAt(step);
    if (block[4] < groundAt([(block[0] + block[1]) / 2, (block[2] + block[3]) / 2]) + 0.04) return blocks;
    blocks.push(block);
  }
  return undefined;
}

function blocksOf(room: number, top: number, groundAt: (place: Vec2) => number): Block[] {
  const half = WIDTH / 2;
  const outward = (tread: number, rise: number): Block[] | undefined =>
    flight(
      (step) => [-half, half, step * tread, (step + 1) * tread, top - (step + 1) * rise],
      groundAt,
      Math.floor(room / tread),
    );
  const straight = outward(TREAD, RISE) ?? outward(0.8 * TREAD, 1.2 * RISE);
  if (straight) return straight;
  const side = groundAt([2, LANDING / 2]) > groundAt([-2, LANDING / 2]) ? 1 : -1;
  const depth = Math.min(LANDING, Math.max(room, 0.6));
  // A taller flight is steeper, so one always fits.
  for (let rise = RISE; ; rise *= 1.2) {
    const stepAt = (step: number): Block => {
      const ends = [step, step + 1].map((edge) => side * (half + edge * TREAD));
      return [Math.min(...ends), Math.max(...ends), 0, depth, top - (step + 1) * rise];
    };
    const beside = flight(stepAt, groundAt, LONGEST_FLIGHT / TREAD);
    if (beside) return [[-half, half, 0, depth, top], ...beside];
  }
}

/** If they run along the wall, it returns the way from their foot round to the front of the door. */
export function addSteps(mason: Mason, door: Doorway, plinth: Plinth): Vec2[] {
  const { x, z } = positionsOf(plinth.outline);
  // A door may be set back from the plinth's edge, or its marker may stand before it.
  let edge = -3;
  for (let out = edge; out < 20; out += 0.05) if (encloses(x, z, ...toWorld(door, [0, out]))) edge = out;
  return addFlight(mason, { at: toWorld(door, [0, edge]), yaw: door.yaw, room: door.room - edge }, plinth);
}

/** As `addSteps`, from the very edge that they lead up to. */
export function addFlight(mason: Mason, sill: Doorway, { top, ground, hash }: Omit<Plinth, 'outline'>): Vec2[] {
  const face: Face = (along, up, out) => {
    const [atX, atZ] = toWorld(sill, [along, out]);
    return [atX, up, atZ];
  };
  const blocks = blocksOf(sill.room, top, (place) => ground.heightAt(...toWorld(sill, place)));
  blocks.forEach(([left, right, near, far, height], step) => {
    const corners: Vec2[] = [
      [left, near],
      [right, near],
      [right, far],
      [left, far],
    ];
    const [low] = groundRange(
      ground,
      corners.map((corner) => toWorld(sill, corner)),
    );
    const tone = mason.tone(hashInteger(hash, -1 - step), 1.05);
    mason.block(face, [left, Math.min(low, height) - 0.1, near], [right, height, far], tone, 0.02);
  });
  const [left, right, , depth] = blocks[blocks.length - 1] ?? [0, 0, 0, 0];
  if (left + right === 0) return [];
  const side = Math.sign(left + right);
  const [foot, front] = [side > 0 ? right : left, depth + LANDING / 2];
  const way: Vec2[] = [
    [foot - 0.1 * side, depth / 2],
    [foot + 0.3 * side, depth / 2],
    [foot + 0.7 * side, (depth / 2 + front) / 2],
    [foot + 0.3 * side, front],
    [0, front],
  ];
  return way.map((place) => toWorld(sill, place));
}
