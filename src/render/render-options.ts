import type { Seed } from '../math/hash.js';
import { checkStyles, hoursOf, type Style, type TimeOfDay } from '../three/look/style.js';
import type { Vec2, Vec3 } from '../values/box.js';
import { checkKeys } from '../values/check-keys.js';
import { LIMITS } from '../values/limits.js';
import { WorkerPool } from '../workers/pool.js';
import { checkOption } from '../world/check-options.js';
import { GENERATE_OPTIONS, type GenerateOptions } from '../world/generation.js';

const VIEWS = ['far', 'eye', 'road', 'top'] as const;
const OVERLAYS = ['wireframe', 'normals', 'tiles'] as const;
const [LEAST_SIDE, LONGEST_SIDE] = [16, 4096];
export const MOST_SEEDS = 100;

/** An aid that is drawn over the ground. */
export type OverlayName = (typeof OVERLAYS)[number];

/** Options of `renderWorld`. */
export interface RenderOptions extends GenerateOptions {
  /** Width and height of the whole picture, each from 16 to 4096 pixels. Default: [1280, 720]. */
  size?: Vec2;
  /** `far` (the default) frames the whole world, `eye` finds a place to stand, `road` one on a road, and `top` looks down with north up. */
  view?: (typeof VIEWS)[number];
  /** Where the camera is: x, y, z, or x, z for eye height above the ground. Default: chosen by `view`. */
  camera?: Vec2 | Vec3;
  /** On a planet, where two numbers are a latitude and a longitude: the camera's metres above the ground. */
  altitude?: number;
  /** What it looks at, in the same forms. Default: chosen by `view`. */
  lookAt?: Vec2 | Vec3;
  /** The vertical field of view, from 1 to 120 degrees. Default: 28 from afar, and 50 from a given place. */
  fov?: number;
  /** Default: `afternoon`. */
  timeOfDay?: TimeOfDay;
  /** Default: `natural`. */
  style?: Style | readonly Style[];
  overlays?: readonly OverlayName[];
  /** Makes a contact sheet, with a labelled cell for each of up to 100 seeds. */
  seeds?: readonly Seed[];
}

function isList(value: unknown, lengths: readonly number[], valid: (item: number) => boolean): boolean {
  return (
    Array.isArray(value) &&
    lengths.includes(value.length) &&
    value.every((item) => typeof item === 'number' && valid(item))
  );
}

/** Refuses what cannot be drawn. It needs no world and no GPU. */
export function checkRenderOptions(options: RenderOptions): void {
  checkKeys(options, `size view camera altitude lookAt fov timeOfDay style overlays seeds ${GENERATE_OPTIONS}`);
  const { size, view = 'far', fov, overlays = [], seeds, workers } = options;
  checkOption('workers', 'a queue', typeof workers !== 'object' || workers instanceof WorkerPool, 'a number or a pool');
  const isSide = (side: number): boolean => Number.isInteger(side) && side >= LEAST_SIDE && side <= LONGEST_SIDE;
  const sides = `a width and a height, each a whole number of pixels from ${LEAST_SIDE} to ${LONGEST_SIDE}`;
  checkOption('The size', size, size === undefined || isList(size, [2], isSide), sides);
  checkOption('The view', view, VIEWS.includes(view), `one of ${VIEWS.join(', ')}`);
  for (const name of ['camera', 'lookAt'] as const) {
    const valid =
      options[name] === undefined || isList(options[name], [2, 3], (at) => Math.abs(at) <= LIMITS.coordinate);
    checkOption(
      `The ${name}`,
      options[name],
      valid,
      `x, y, z or x, z, within ${LIMITS.coordinate.toExponential()} m of the origin`,
    );
  }
  const { altitude = 1 } = options;
  checkOption(
    'The altitude',
    altitude,
    isList([altitude], [1], (at) => at > 0 && at <= 1e9),
    'metres above 0, up to 1e9',
  );
  checkOption(
    'The altitude',
    altitude,
    options.altitude === undefined || options.camera?.length !== 3,
    'left out when the camera is x, y and z',
  );
  const apart = !options.camera || String(options.camera) !== String(options.lookAt);
  checkOption('The place to look at', options.lookAt, apart, 'somewhere other than the camera');
  checkOption(
    'The field of view',
    fov,
    fov === undefined || isList([fov], [1], (at) => at >= 1 && at <= 120),
    'from 1 to 120 degrees',
  );
  hoursOf(options.timeOfDay);
  checkStyles(options.style);
  checkOption('The overlays', overlays, Array.isArray(overlays), 'a list');
  for (const name of overlays)
    checkOption('An overlay', name, OVERLAYS.includes(name), `one of ${OVERLAYS.join(', ')}`);
  if (seeds === undefined) return;
  checkOption('The seeds', seeds, Array.isArray(seeds), 'a list');
  checkOption(
    'The number of seeds',
    seeds.length,
    seeds.length >= 1 && seeds.length <= MOST_SEEDS,
    `from 1 to ${MOST_SEEDS}`,
  );
  for (const seed of seeds) {
    checkOption(
      'A seed',
      seed,
      Number.isSafeInteger(seed) || (typeof seed === 'string' && seed !== ''),
      'a whole number or text',
    );
  }
}
