import { z } from 'zod';
import { defineNode } from '../../graph/define-node.js';
import { param } from '../../graph/params.js';
import { sampleNoise } from '../../noise/index.js';
import { type ClimateOptions, climateReach, temperatureOf, wetnessOf } from '../../terrain/climate.js';
import { coatCover } from '../../terrain/coat-cover.js';
import { createCover } from '../../terrain/cover.js';
import type { GroundPatch } from '../../values/land.js';
import { boxOfSamples, type Lattice } from '../../values/samples.js';
import { sampleBetweenVertices } from './cover-field.js';
import { bareGround, coverRuleParams, coverRulesParam, GRASS, toRule, type WrittenRule } from './cover-rules.js';

function defaultBiomes(seaLevel: number | undefined): WrittenRule[] {
  return [
    { ...GRASS, name: 'meadow' },
    { name: 'heath', color: '#9aa050', patchColor: '#a8a35c', maxWetness: 0.27 },
    { name: 'desert', color: '#d9b878', patchColor: '#cfa566', maxWetness: 0.2, minTemperature: 20 },
    { name: 'forest', color: '#4f7a36', patchColor: '#5d803a', minWetness: 0.52 },
    { name: 'marsh', color: '#5c9a4a', patchColor: '#4c8c4c', minWetness: 0.88, maxSlope: 7 },
    { name: 'tundra', color: '#8c9460', patchColor: '#9a9470', maxTemperature: 3 },
    ...bareGround(seaLevel),
    { name: 'snow', color: '#eef2f7', patchColor: '#e2e9f2', maxTemperature: -1, maxSlope: 48 },
  ];
}

/** `defaults` names the biomes that a document gets if it gives none. */
export function biomesParam(defaults: string) {
  const wetness = (help: string) => param.number({ help, min: 0, max: 1 }).optional();
  const temperature = (help: string) => param.number({ help, unit: '°C' }).optional();
  const rule = z.strictObject({
    ...coverRuleParams(),
    minWetness: wetness('Only where it is wetter.'),
    maxWetness: wetness('Only where it is drier.'),
    minTemperature: temperature('Only where it is warmer.'),
    maxTemperature: temperature('Only where it is colder.'),
  });
  return coverRulesParam(
    rule,
    `Each is painted over those before it; the first lies everywhere. Default: ${defaults}.`,
  );
}

/** Wetter and drier districts a few hundred metres across. */
function districts(seed: string): (lattice: Lattice) => Float64Array {
  const options = { seed: `${seed}/wetness`, wavelength: 420, octaves: 4, amplitude: 0.42 };
  return (lattice) => Float64Array.from(sampleNoise(lattice, options)).map((value) => 0.48 + value);
}

export const biomes = /* @__PURE__ */ defineNode({
  type: 'biomes',
  revision: 1,
  family: 'Land',
  help: "Covers a land by height, slope, wetness and temperature, in place of its terrain's cover. A scatter's `cover` then says what grows where.",
  output: 'land',
  ports: { wetness: 'field', temperature: 'field' },
  params: () => ({
    land: param.input(['land'], 'The land to cover.'),
    biomes: biomesParam('meadow, heath, desert, forest, marsh, tundra, earth, sand (by a sea), rock and snow'),
    wetness: param
      .field({ help: 'Before hollows and water add to it. Default: wetter and drier districts.', min: 0, max: 1 })
      .optional(),
    hollows: param.number({ help: 'How much wetter valleys are, and ridges drier.', min: 0, max: 1 }).prefault(0.25),
    waterReach: param
      .number({ help: 'How far from rivers and lakes the ground is wetter.', unit: 'm', min: 0, max: 1000 })
      .prefault(30),
    temperature: param.field({ help: 'At height zero.', unit: '°C', min: -273, max: 1000 }).prefault(12),
    lapse: param
      .number({
        help: 'How much colder it is a kilometre higher. Raise it to give small mountains a tree line and snow.',
        unit: '°C',
        min: -1000,
        max: 1000,
      })
      .prefault(6.5),
    aspect: param
      .number({
        help: 'How much warmer a steep south face is, and a north face colder.',
        unit: '°C',
        min: -100,
        max: 100,
      })
      .prefault(3),
  }),
  evaluate({ land, biomes: written, wetness, temperature, ...rest }, context) {
    const climate: ClimateOptions = {
      ...rest,
      wetness: wetness?.sample ?? districts(context.seed),
      temperature: temperature.sample,
    };
    const reach = climateReach(land.surface, rest.waterReach);
    const key = context.keyFor({ reach });
    // The ground's mesh and every scatter ask for the same samples.
    const wetnessAt = (patch: GroundPatch): Float64Array => {
      const box = boxOfSamples(patch.lattice);
      return context.cached(`wetness ${key(box)} ${box} ${patch.lattice.x.step}`, () =>
        wetnessOf(land, patch, climate),
      );
    };
    const temperatureAt = (patch: GroundPatch): Float64Array => temperatureOf(patch, climate);
    const rules = (written ?? defaultBiomes(land.seaLevel)).map(toRule);
    const bare = createCover({ rules, seed: context.seed, wetness: wetnessAt, temperature: temperatureAt });
    const coats = land.works.flatMap((works) => works.coats ?? []);
    const dependence = { reach, spacing: land.surface.cellSize };
    return {
      output: { ...land, key, cover: coats.length > 0 ? coatCover(bare, coats) : bare },
      wetness: context.field(sampleBetweenVertices(land, wetnessAt), dependence),
      temperature: context.field(sampleBetweenVertices(land, temperatureAt), dependence),
    };
  },
});
