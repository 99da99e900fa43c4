import { MathUtils } from 'three';

/** Degrees above the level at which to look from an altitude: at the horizon from the ground, straight down from afar. */
export function usualPitch(radius: number, altitude: number): number {
  const dip = MathUtils.radToDeg(Math.acos(radius / (radius + altitude)));
  const aloft = MathUtils.smoothstep(Math.log10(altitude), 1, 4);
  return -MathUtils.lerp(dip + 12 * aloft, 90, MathUtils.smoothstep(altitude / radius, 0.1, 1.2));
}
