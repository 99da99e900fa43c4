import { checkChoice } from '../mesh/check-options.js';

/** A side's opposite is its index ^ 1 and its axis is index >> 1. Even sides face the start of their axis. */
export const SIDES = ['west', 'east', 'north', 'south', 'down', 'up'] as const;
/** A side of a cell. */
export type Side = (typeof SIDES)[number];

export const LEVEL_SIDES = 4;
export const EAST = 1;

/** Where each side faces after a quarter turn anticlockwise, seen from above. */
const TURNED = [3, 2, 0, 1, 4, 5];

/** Where a side faces once its tile is turned, and then perhaps mirrored from west to east. */
export function moveSide(side: number, turn: number, mirrored: boolean): number {
  let moved = side;
  for (let step = 0; step < turn; step++) moved = TURNED[moved];
  return mirrored && moved <= EAST ? moved ^ 1 : moved;
}

/** Checks the name of a side, or a list of them. */
export function sideNumbers(names: unknown, path: string): number[] {
  return [names].flat().map((name) => {
    checkChoice(path, name as string, SIDES);
    return SIDES.indexOf(name as Side);
  });
}
