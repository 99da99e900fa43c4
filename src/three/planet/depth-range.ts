import type { PerspectiveCamera } from 'three';
import type { PlanetVolume } from '../../planet/planet-volume.js';
import type { Vec3 } from '../../values/box.js';
import { lengthOf } from '../../values/vectors.js';
import { type Globe, horizonFrom } from '../../values/volume.js';

/** Metres above the ground that are left for what stands on it. */
const HEADROOM = 60;
/** The near plane is this share of the way to the ground below, which clips no slope under 80 degrees. */
const NEAR_SHARE = 0.12;
const NEAREST = 0.3;

/** Metres from a place down to a planet's ground or sea. */
export function clearanceAt({ planet }: PlanetVolume, eye: Vec3): number {
  return lengthOf(eye) > 0 ? lengthOf(eye) - lengthOf(planet.positionAt(eye)) : -planet.radius;
}

/** Depth is most precise with the near plane far out, and a far plane at the horizon culls the planet's other side. */
export function fitDepthRange(camera: PerspectiveCamera, volume: PlanetVolume, eye: Vec3, clearance: number): void {
  const scale = Math.min(volume.planet.radius / 100, 1);
  camera.near = Math.max(NEAR_SHARE * (clearance - scale * HEADROOM), scale * NEAREST);
  camera.far = 1.1 * horizonFrom(volume.globe as Globe, eye) + 2 * HEADROOM;
  camera.updateProjectionMatrix();
}
