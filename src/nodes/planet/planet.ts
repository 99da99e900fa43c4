import { z } from 'zod';
import { defineNode, type NodeContext } from '../../graph/define-node.js';
import { param } from '../../graph/params.js';
import { hexColor } from '../../math/color.js';
import { powerOfTwo } from '../../math/exponential.js';
import { clamp } from '../../math/scalar.js';
import { createContinents, usualRelief } from '../../planet/continents.js';
import { FINEST_DIVISION, Planet } from '../../planet/planet.js';
import type { Atmosphere, PlanetVolume } from '../../planet/planet-volume.js';
import { coverColors, coverShares } from '../../terrain/cover.js';
import type { MeshThing } from '../../values/things.js';
import { tileName, type VolumeContent, type VolumeTile } from '../../values/volume.js';
import { biomesParam } from '../land/biomes.js';
import { toRule } from '../land/cover-rules.js';
import { BARREN_BIOMES, type Climate, conditionsOn, livingBiomes, seaPaint, usualLapse } from './climate.js';
import { checkShare, radiusParam } from './fields.js';
import { warnOfFlatFields } from './flat-fields.js';
import { keysOf } from './tile-keys.js';

function airParam() {
  return z.strictObject({
    scaleHeight: param
      .number({
        help: 'It thins by a factor of e over this. Default: in proportion to the planet.',
        unit: 'm',
        above: 0,
      })
      .optional(),
    density: param.number({ help: "As a multiple of the Earth's.", min: 0, max: 20 }).prefault(1),
    color: param.color('Of the sky by day. Sunsets take the opposite colour.').prefault('#76acff'),
    clouds: param.number({ help: 'About the share of the planet that they cover.', min: 0, max: 1 }).prefault(0.4),
    cloudHeight: param.number({ help: 'Default: among the highest peaks.', unit: 'm', above: 0 }).optional(),
  });
}

function atmosphereOf(
  context: NodeContext,
  written: z.output<ReturnType<typeof airParam>>,
  radius: number,
  floor: number,
): Atmosphere {
  const relief = usualRelief(radius);
  const { scaleHeight = clamp(1.7 * relief, radius / 330, radius / 18), cloudHeight = floor + 1.1 * relief } = written;
  for (const [name, value] of Object.entries({ scaleHeight: written.scaleHeight, cloudHeight: written.cloudHeight }))
    checkShare(context, ['atmosphere', name], value, radius, [1e-5, name === 'scaleHeight' ? 0.1 : 1]);
  return { ...written, scaleHeight, cloudHeight, color: hexColor(written.color) };
}

/** The finest level with at most so many cells along an edge of the cube. */
function levelWithin({ tileCells, topLevel }: Planet, cells: number): number {
  let level = topLevel;
  while (level > 0 && tileCells * powerOfTwo(topLevel - level + 1) <= cells) level--;
  return level;
}

function contentOf(context: NodeContext, planet: Planet, tile: VolumeTile, seams: boolean): VolumeContent {
  const meshes = Object.entries(planet.meshes(tile)).map(([role, mesh]): MeshThing => {
    const id = `${context.salt}/${tileName(tile)}${role === 'ground' ? '' : `/${role}`}`;
    return { id, role, node: context.name, tags: [], attributes: {}, mesh };
  });
  return { meshes, instances: [], ...(seams && { seams: planet.seams(tile) }) };
}

export const planet = /* @__PURE__ */ defineNode({
  type: 'planet',
  revision: 1,
  family: 'Planets',
  help: 'A sphere about the origin with heights, a sea, biomes by latitude and height, and air. Its north pole is +Y.',
  output: 'volume',
  params: () => ({
    radius: radiusParam('From the centre to height 0.'),
    height: param
      .field({
        help: 'Read on the sphere, so give a noise dimensions: 3. Default: continents, with a sea at 0.',
        unit: 'm',
      })
      .optional(),
    cellSize: param
      .number({
        help: 'The most between the finest vertices. Default: 2, or less on a planet under 250 m.',
        unit: 'm',
        min: 0.001,
      })
      .optional(),
    resolution: param
      .number({
        help: 'The most cells along an edge of the cube in a file. It has things only if these are the finest.',
        integer: true,
        min: 64,
        max: 2048,
      })
      .prefault(256),
    seaLevel: param
      .number({ help: 'Ground at or below this is under water. Default: no sea, if there is a height.', unit: 'm' })
      .optional(),
    biomes: biomesParam(
      'meadow, heath, desert, forest, tundra, sand, rock and snow; with no sea, dust, basalt and rock',
    ),
    temperature: param
      .range({ help: 'At height 0: [at the poles, at the equator].', unit: '°C', min: -273, max: 1000 })
      .prefault([-18, 28]),
    lapse: param
      .number({
        help: 'How much colder it is a kilometre higher. Default: 6.5, or more on a small planet.',
        unit: '°C',
        min: -1e6,
        max: 1e6,
      })
      .optional(),
    wetness: param.field({ help: 'Default: wet and dry belts, broken into districts.', min: 0, max: 1 }).optional(),
    atmosphere: z
      .union([z.boolean(), airParam()])
      .optional()
      .meta({ description: 'The air that views draw: true, false or its settings. Default: true if there is a sea.' }),
  }),
  evaluate({ radius, height, cellSize, resolution, biomes, atmosphere, ...rest }, context): PlanetVolume {
    const { seed } = context;
    const { seaLevel = height ? undefined : 0, lapse = usualLapse(radius) } = rest;
    checkShare(context, ['cellSize'], cellSize, radius, [1 / FINEST_DIVISION, 1]);
    checkShare(context, ['seaLevel'], seaLevel, radius, [-0.9, 1]);
    warnOfFlatFields(context, radius, { height, wetness: rest.wetness });
    if (context.bounds) {
      const message = "a planet is always whole, so the world's bounds do not cut it. Leave them out.";
      context.warn({ code: 'BOUNDS_IGNORED', message });
    }
    const climate: Climate = { ...rest, seed, radius, seaLevel, lapse };
    const rules = (biomes ?? (seaLevel === undefined ? BARREN_BIOMES : livingBiomes(radius, seaLevel))).map(toRule);
    const planet = new Planet({
      radius,
      cellSize,
      seaLevel,
      height: height?.sample ?? createContinents({ radius, seed }),
      paint: (ground) => coverColors(rules, conditionsOn(climate, ground)),
      paintSea: seaPaint(climate),
    });
    const air = atmosphere ?? seaLevel !== undefined;
    const keys = keysOf(planet, context.keyFor());
    return {
      kind: 'volume',
      form: 'planet',
      node: context.name,
      salt: context.salt,
      ...keys,
      planet,
      atmosphere: air
        ? atmosphereOf(context, air === true ? airParam().parse({}) : air, radius, seaLevel ?? 0)
        : undefined,
      cover: {
        kinds: rules.map(({ name, color, patchColor }) => ({ name, color, patchColor })),
        weights: (ground) => coverShares(rules, conditionsOn(climate, ground)),
      },
      layers: [],
      get extent() {
        return planet.extent;
      },
      cellSize: planet.cellSize,
      tileSize: planet.cellSize * planet.tileCells,
      topLevel: planet.topLevel,
      exportLevel: levelWithin(planet, resolution),
      closed: true,
      globe: {
        center: [0, 0, 0],
        radius,
        get range() {
          return planet.range.map((level) => Math.max(level, seaLevel ?? level)) as [number, number];
        },
        chart: (options) => planet.chart(options),
      },
      roots: () => planet.roots(),
      children: (tile) => planet.children(tile),
      beside: (tile) => planet.beside(tile),
      content: (tile, { seams = false } = {}) =>
        context.cached(`planet ${context.name} ${keys.tileKey(tile)} ${seams}`, () =>
          contentOf(context, planet, tile, seams),
        ),
      raycast: (ray) => planet.raycast(ray),
    };
  },
});
