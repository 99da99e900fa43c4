import { isNumberIn } from '../../math/scalar.js';
import { checkKeys } from '../../values/check-keys.js';
import { checkOption } from '../../world/check-options.js';
import { checkStyles, hoursOf, type Style, type TimeOfDay } from './style.js';

/** Options of `Look`. */
export interface LookOptions {
  /** Default: `afternoon`. */
  timeOfDay?: TimeOfDay;
  /** Default: `natural`. */
  style?: Style | readonly Style[];
  /** From 0, which is calm, to 5. Default: 1. */
  wind?: number;
  /** Texels along each of up to three shadow maps: 256 to 8192, or 0 for no shadows. Default: 2048. */
  shadowMapSize?: number;
  /** 2 or 3 draws the scene that many times as wide and high, and averages. Default: 1, which smooths edges by FXAA. */
  supersampling?: number;
  /** The background and the haze. This and the switches below are on by default. */
  sky?: boolean;
  /** The sun or moon, its shadows, and the fill from the sky. */
  lights?: boolean;
  /** The view's materials: ground, water, and wind and tints in plants. */
  materials?: boolean;
  /** Blades and flowers near the camera. */
  grass?: boolean;
  /** The sides of a bounded world, and its backdrop. */
  diorama?: boolean;
  contactShading?: boolean;
  /** On WebGPU, leaves out the instances that cannot be seen. The picture stays the same. */
  culling?: boolean;
}

export function checkLookOptions(options: LookOptions): void {
  checkKeys(
    options,
    'timeOfDay style wind shadowMapSize supersampling sky lights materials grass diorama contactShading culling',
  );
  const { wind = 1, shadowMapSize = 0, supersampling = 1 } = options;
  hoursOf(options.timeOfDay);
  checkStyles(options.style);
  checkOption('wind', wind, isNumberIn(wind, 0, 5), 'a number from 0 to 5');
  const sized = shadowMapSize === 0 || (Number.isInteger(shadowMapSize) && isNumberIn(shadowMapSize, 256, 8192));
  checkOption('shadowMapSize', shadowMapSize, sized, 'a whole number from 256 to 8192, or 0');
  checkOption('supersampling', supersampling, [1, 2, 3].includes(supersampling), '1, 2 or 3');
  for (const name of ['sky', 'lights', 'materials', 'grass', 'diorama', 'contactShading', 'culling'] as const) {
    checkOption(
      name,
      options[name],
      options[name] === undefined || typeof options[name] === 'boolean',
      'true or false',
    );
  }
}
