// How warm and how wet a planet's ground is, by latitude and height, and what that makes it look like.

import { type Color, hexColor } from '../../math/color.js';
import { clamp, lerp, smoothstep } from '../../math/scalar.js';
import { sampleNoise } from '../../noise/index.js';
import { usualRelief } from '../../planet/continents.js';
import type { PlanetGround } from '../../planet/patch.js';
import type { Paint } from '../../planet/tile-meshes.js';
import type { Conditions } from '../../terrain/cover.js';
import type { Vec2 } from '../../values/box.js';
import type { Field } from '../../values/field.js';
import type { Samples } from '../../values/samples.js';
import { lazy } from '../../values/value.js';
import type { WrittenRule } from '../land/cover-rules.js';

export interface Climate {
  readonly seed: string;
  readonly radius: number;
  readonly seaLevel?: number;
  /** Degrees Celsius at the poles and at the equator. */
  readonly temperature: Vec2;
  /** Degrees lost for each kilometre of height. */
  readonly lapse: number;
  readonly wetness?: Field;
}

/** The Earth's rate, raised on a small planet so that its small mountains still have a tree line. */
export function usualLapse(radius: number): number {
  return (6.5 * 5000) / usualRelief(radius);
}

export function livingBiomes(radius: number, seaLevel: number): WrittenRule[] {
  const beach = Math.min(usualRelief(radius) / 60, 2.5);
  return [
    { name: 'meadow', color: '#648842', patchColor: '#7c9748' },
    { name: 'heath', color: '#9a9c52', patchColor: '#ab9f5c', maxWetness: 0.36, blend: 1.6 },
    { name: 'desert', color: '#d4b57e', patchColor: '#bf9a66', maxWetness: 0.2, minTemperature: 9, blend: 1.6 },
    { name: 'forest', color: '#3a6132', patchColor: '#486f36', minWetness: 0.54, blend: 0.6 },
    { name: 'tundra', color: '#7f8a55', patchColor: '#968f68', maxTemperature: 2, blend: 2 },
    { name: 'sand', color: '#d6cb9e', patchColor: '#c9bb8a', maxHeight: seaLevel + beach, blend: beach / 2 },
    { name: 'rock', color: '#64666b', patchColor: '#7f7d7a', minSlope: 36 },
    { name: 'snow', color: '#eef2f7', patchColor: '#e2e9f2', maxTemperature: -4, maxSlope: 44 },
  ];
}

export const BARREN_BIOMES: WrittenRule[] = [
  { name: 'dust', color: '#8e8e91', patchColor: '#9c9b9b' },
  { name: 'basalt', color: '#62646b', patchColor: '#6f7074', minWetness: 0.6, blend: 2 },
  { name: 'rock', color: '#a5a5a6', patchColor: '#b3b2b0', minSlope: 24, blend: 2 },
];

/** Noise from one wavelength down to another, each octave `fade` of the last, less those that the samples would miss. */
function patches(ground: PlanetGround, seed: string, from: number, to: number, fade: number): Float32Array {
  const octaves = [];
  for (let wavelength = from, weight = 1; wavelength >= to; wavelength /= 2.6, weight *= fade)
    octaves.push({ frequency: 1 / wavelength, weight, enabled: wavelength >= 2 * ground.spacing });
  return sampleNoise(ground, { seed, dimensions: 3, octaves });
}

function temperatureOf(climate: Climate, ground: PlanetGround): Float64Array {
  const { radius, lapse, seaLevel = -Infinity } = climate;
  const [pole, equator] = climate.temperature;
  const drift = patches(ground, `${climate.seed}/warmth`, radius / 2, radius / 2000, 0.62);
  return ground.heights.map((height, at) => {
    const sine = ground.y[at] / radius;
    const polar = sine * sine * (0.35 + 0.65 * sine * sine);
    return lerp(equator, pole, polar + 0.07 * drift[at]) - (lapse * Math.max(height, seaLevel)) / 1000;
  });
}

/** Wet at the equator, dry under the tropics and wet again beyond, with districts down to the size of a wood. */
function wetnessOf({ seed, radius, wetness }: Climate, ground: PlanetGround): Float64Array {
  if (wetness) return wetness.sample(ground).map((value) => clamp(value, 0, 1));
  const regions = patches(ground, `${seed}/wetness`, 0.7 * radius, radius / 600, 0.64);
  const wood = Math.min(9000, radius / 3);
  const woods = patches(ground, `${seed}/woods`, wood, wood / 150, 0.76);
  return ground.y.map((y, at) => {
    const sine = Math.abs(y / radius + 0.1 * regions[at]);
    const arid = smoothstep(0.1, 0.34, sine) * (1 - smoothstep(0.42, 0.68, sine));
    const broad = 0.57 - 0.26 * arid + 0.2 * regions[at];
    // Woods keep to hillsides, and leave the level ground open.
    const hillside = smoothstep(0.002, 0.04, 1 - ground.flatness[at]) - 0.2;
    return clamp(broad * (1 + 0.2 * woods[at] + 0.16 * hillside), 0, 1);
  });
}

export function conditionsOn(climate: Climate, ground: PlanetGround): Conditions<Samples> {
  const widest = climate.radius / 12;
  return {
    where: ground,
    heights: ground.heights,
    up: ground.flatness,
    mottle: patches(ground, `${climate.seed}/mottle`, widest, Math.min(12, widest / 20), 0.92).map(
      (value) => 0.27 * value,
    ),
    wetness: lazy(() => wetnessOf(climate, ground)),
    temperature: lazy(() => temperatureOf(climate, ground)),
  };
}

const SHALLOWS = hexColor('#2b8f9c');
const DEEPS = hexColor('#103f6e');
const ICE = hexColor('#e4edf5');
const FREEZING = -9;

/** Lighter over shelves, and ice where it is cold. */
export function seaPaint(climate: Climate): Paint {
  const { radius, seaLevel = 0 } = climate;
  const shelf = usualRelief(radius) / 90;
  const blend = (from: Color, to: Color, share: number, channel: number): number =>
    lerp(from[channel], to[channel], share);
  return (ground) => {
    const temperatures = temperatureOf(climate, ground);
    const colors = new Float32Array(3 * temperatures.length);
    temperatures.forEach((temperature, at) => {
      const depth = Math.max(seaLevel - ground.heights[at], 0);
      const frozen = 1 - smoothstep(FREEZING - 0.4, FREEZING + 0.4, temperature);
      for (let channel = 0; channel < 3; channel++)
        colors[3 * at + channel] = lerp(blend(SHALLOWS, DEEPS, depth / (depth + shelf), channel), ICE[channel], frozen);
    });
    return colors;
  };
}
