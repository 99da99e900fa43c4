import { mix, normalWorld, positionWorld, vec3 } from 'three/tsl';
import { type Camera, type Material, type Node, Sphere, Vector3 } from 'three/webgpu';
import type { Color } from '../../math/color.js';
import { clamp } from '../../math/scalar.js';
import { frameAt } from '../../planet/places.js';
import type { PlanetVolume } from '../../planet/planet-volume.js';
import { type Globe, horizonFrom } from '../../values/volume.js';
import type { Air } from '../look/air.js';
import { daylightAt } from '../look/daylight.js';
import type { Veil } from '../look/finish.js';
import { Sun } from '../look/sun.js';
import type { WorldView } from '../world-view.js';
import { throughAir } from './atmosphere.js';
import { clearanceAt } from './depth-range.js';
import { Grain } from './grain.js';
import { PlanetAir, SUNLIGHT } from './planet-air.js';
import { planetGround, planetSea } from './surfaces.js';

/** Contact shading fades out over this many metres. */
const CONTACT_REACH = 6000;
/** Metres. From higher up, a shadow would be less than a pixel. */
const HIGHEST_SHADOWS = 30_000;

function snowOf({ cover }: PlanetVolume): Color | undefined {
  return cover.kinds.find(({ name, color }) => name === 'snow' && color[2] > 0.6)?.color;
}

/** Toward the sun as it stands at that hour for a place, as it would over a land. */
export function sunFor(hours: number, place: Vector3): Vector3 {
  const { east, north, up } = frameAt(place.lengthSq() > 0 ? place.toArray() : [0, 1, 0]);
  const { x, y, z } = daylightAt(hours).sun;
  return new Vector3(...east)
    .multiplyScalar(x)
    .addScaledVector(new Vector3(...up), y)
    .addScaledVector(new Vector3(...north), -z);
}

/** What the look puts in place of its sky, sun, ground and water when the world is a planet. */
export class PlanetScenery {
  readonly sun: Sun;
  readonly veil: Veil = (lit, offset, open) => throughAir(this.air, lit, offset, open);
  private readonly air: PlanetAir;
  private readonly grain: Grain;

  constructor(
    shared: Air,
    private volume: PlanetVolume,
    shadowMapSize: number,
  ) {
    const air = new PlanetAir(shared, volume);
    this.air = air;
    this.grain = new Grain(air);
    const here = (): ReturnType<PlanetAir['locate']> => air.locate(positionWorld.sub(shared.eye));
    const direct = (): Node<'vec3'> => {
      const { up, height } = here();
      return air.sunAt(height, up.dot(air.toSun)).mul(vec3(SUNLIGHT));
    };
    const fill = (): Node<'vec3'> => {
      const { up } = here();
      return air
        .skylight(up.dot(air.toSun))
        .mul(mix(vec3(0.5, 0.36, 0.14), vec3(1), normalWorld.dot(up).mul(0.5).add(0.5)));
    };
    this.sun = new Sun(shared, shadowMapSize, { direct: direct(), fill: fill() });
  }

  /** Whether its shaders would be the same for this version of the world. If so, it takes that on. */
  adopt(volume: PlanetVolume): boolean {
    const built = (of: PlanetVolume): string =>
      JSON.stringify([of.planet.radius, of.planet.seaLevel, of.atmosphere, snowOf(of)]);
    if (built(volume) !== built(this.volume)) return false;
    this.volume = volume;
    return true;
  }

  materialFor(role: string): Material | undefined {
    if (role === 'ground') return planetGround(this.air, this.grain, snowOf(this.volume));
    return role === 'water' ? planetSea(this.air, this.grain) : undefined;
  }

  /** `rows` is the height of the picture in pixels. */
  follow(camera: Camera, view: WorldView, toSun: Vector3, rows: number): void {
    const { air, volume } = this;
    const eye = camera.getWorldPosition(new Vector3());
    const place = view.toWorld(eye);
    const clearance = Math.max(clearanceAt(volume, place.toArray()), 0);
    air.setEye(place);
    air.toSun.value.copy(toSun);
    air.pixel.value = 2 / (camera.projectionMatrix.elements[5] * rows);
    this.grain.follow(place, 0.7 * clearance);
    const { shared } = air;
    shared.hazeStart.value = 0;
    shared.hazeDepth.value = CONTACT_REACH;
    // What lights the inside of a crown.
    shared.cloud.value.setScalar(clamp(4 * toSun.dot(air.up.value) + 0.6, 0.03, 1.1));

    const origin = new Vector3(...view.origin);
    const near = Math.max(0.7 * clearance - view.largestThing, 0);
    const far = Math.max(horizonFrom(volume.globe as Globe, place.toArray()), 2 * near + 1);
    const whole = new Sphere(origin.clone().negate(), volume.extent.max[0]);
    this.sun.aim(toSun);
    if (clearance < HIGHEST_SHADOWS) this.sun.follow(camera, { eye, origin, near, far, whole });
    else this.sun.rest();
  }

  dispose(): void {
    this.sun.dispose();
    this.air.dispose();
  }
}
