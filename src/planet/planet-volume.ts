import type { Color } from '../math/color.js';
import type { Vec3 } from '../values/box.js';
import type { Points } from '../values/features.js';
import type { CoverKind } from '../values/land.js';
import type { Volume } from '../values/volume.js';
import type { PlanetGround } from './patch.js';
import type { Planet } from './planet.js';

/** A planet's air, for views to draw. Plain data. */
export interface Atmosphere {
  /** Metres over which it thins by a factor of e. */
  readonly scaleHeight: number;
  /** How much light it scatters on the way straight down, as a multiple of the Earth's. */
  readonly density: number;
  /** Of the sky by day. Sunsets take the opposite colour. */
  readonly color: Color;
  /** From 0 to 1: about the share of the planet that they cover. */
  readonly clouds: number;
  /** Metres above the radius. */
  readonly cloudHeight: number;
}

/** @internal What one node has placed on a planet. */
export interface PlanetLayer {
  readonly node: string;
  readonly salt: string;
  /** The greatest `radius` of its claims. */
  claimReach(): number;
  /** Of its tallest thing, in metres. */
  height(): number;
  /** How far from a thing the planet decides whether it stays. */
  reach(): number;
  /** At least its things within an angle of a unit vector, as points on the sphere with a `radius`. */
  claims(middle: Vec3, angle: number): Points[];
}

/** What a planet's nodes give: `world.output` of a world that ends in one. */
export interface PlanetVolume extends Volume {
  readonly form: 'planet';
  readonly planet: Planet;
  readonly atmosphere?: Atmosphere;
  /** Its biomes, and each one's share of each sample. */
  readonly cover: { readonly kinds: readonly CoverKind[]; weights(ground: PlanetGround): Float32Array[] };
  /** @internal */
  readonly layers: readonly PlanetLayer[];
}

/**
 * Whether a value is a planet.
 *
 * @example
 * if (isPlanet(world.output)) console.log(world.output.planet.heightAt({ latitude: 46.5, longitude: 8 }));
 */
export function isPlanet(value: { readonly kind: string } | undefined): value is PlanetVolume {
  return value?.kind === 'volume' && (value as Volume).form === 'planet';
}
