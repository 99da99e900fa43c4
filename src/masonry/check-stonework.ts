// The checks that walls and houses share.

import { checkChoice, checkCount, checkRange, checkSeed, formatPoint, refuse } from '../mesh/check-options.js';
import { checkLimit, LIMITS } from '../values/limits.js';
import type { Building, PaletteColor } from './building.js';
import { COLOR_NAMES, colorIndex } from './palette.js';
import type { Pose } from './walls/arc.js';
import type { Stonework } from './walls/span.js';

export const STONEWORK_KEYS = 'type seed brickSize color trimColor shutterColor ivy openings';

export function checkColor(name: string, color: PaletteColor): number {
  if (typeof color === 'number') checkCount(name, color, 0, 15);
  else checkChoice(name, color, COLOR_NAMES);
  return colorIndex(color);
}

export function checkSwitch(name: string, value: boolean): boolean {
  if (typeof value !== 'boolean') refuse(name, value, 'true or false');
  return value;
}

export function checkStonework(building: Building, crown: Stonework['crown']): Stonework {
  const { seed = 0, brickSize = [0.62, 0.3], color = 'limestone', shutterColor = 'verdigris', ivy = 0 } = building;
  const { trimColor = building.type === 'wall' ? color : 'chalk' } = building;
  checkSeed(seed);
  checkRange('ivy', ivy, 0, 1);
  if (!Array.isArray(brickSize) || brickSize.length !== 2)
    refuse('brickSize', brickSize, 'two numbers, [length, height]');
  checkRange('brickSize[0]', brickSize[0], 0.15, 3);
  checkRange('brickSize[1]', brickSize[1], 0.06, 1.5);
  const [brickLength, course] = brickSize;
  return {
    brickLength,
    course,
    crown,
    ivy,
    color: checkColor('color', color),
    trimColor: checkColor('trimColor', trimColor),
    shutterColor: checkColor('shutterColor', shutterColor),
  };
}

/** Only planning meets this, since it hangs on the ground. */
export function checkDrop(metres: number, { x, z }: Pose): void {
  if (metres <= LIMITS.masonryHeight) return;
  const what = `metres from the foot of the masonry at ${formatPoint([x, z])} to its top`;
  checkLimit('masonryHeight', metres, what, 'Look at the ground there, and at any floorLevel.');
}

/** `area` is that of all its leaves, in square metres. */
export function checkBrickCount(area: number, { brickLength, course }: Stonework): void {
  checkLimit(
    'bricks',
    area / (brickLength * course),
    'bricks (an estimate) in one building',
    'Make it smaller, or raise its brickSize.',
  );
}
