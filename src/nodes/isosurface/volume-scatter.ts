import { defineNode } from '../../graph/define-node.js';
import { param } from '../../graph/params.js';
import { glowOf } from '../../isosurface/lamps.js';
import { padExtent } from '../../isosurface/lattices.js';
import { Places } from '../../isosurface/places.js';
import { keepSpaced, type Spot, throwDarts } from '../../isosurface/spots.js';
import { hashSeed } from '../../math/hash.js';
import { cosDegrees } from '../../math/trigonometry.js';
import { randomPerPoint } from '../../points/random-per-point.js';
import { maxRadius, withRadius } from '../../scatter/choose-assets.js';
import { padBox } from '../../values/box.js';
import { boxOfExtent } from '../../values/extents.js';
import { createPoints, type Points } from '../../values/features.js';
import type { Extent } from '../../values/mesh.js';
import { lazy } from '../../values/value.js';
import { mix, perAxis, unit } from '../../values/vectors.js';
import { tileName } from '../../values/volume.js';
import { markParams } from '../land/marks.js';
import { roleParam } from '../land/placement.js';
import { assetsParam, dressing, scaleParam, yawParam } from '../points/dressing.js';
import { crossedLimit, FAMILY, surfaceLimitParams } from './params.js';
import { cubeOf, type SmoothParts, type SurfaceLayer, type Wanted } from './parts.js';
import { type SmoothValue, smoothValue } from './smooth-value.js';
import { meshesIn } from './things.js';

const DEFAULT_MAX_SLOPE = 40;
/** In cells: the least and the greatest spacing. */
const SPACINGS = [0.25, 128];

function spotsIn(parts: SmoothParts, box: Extent, spacing: number, seed: string): Spot[] {
  const { context, keyOf, untouched } = parts;
  const around = padExtent(box, spacing);
  const darts = meshesIn(parts, around).flatMap(({ chunk, mesh }) => {
    const key = keyOf(padBox(boxOfExtent(cubeOf(parts, chunk)), untouched.apronAt(0)));
    return context.cached(`darts ${key} ${tileName(chunk)} ${spacing} ${seed}`, () =>
      throwDarts(mesh, spacing, hashSeed(seed, 'darts')),
    );
  });
  return keepSpaced(darts, box, spacing);
}

function describe(parts: SmoothParts, spots: readonly Spot[], spacing: number): [Places, Points] {
  const [x, y, z] = [0, 1, 2].map((axis) => new Float64Array(spots.map(({ position }) => position[axis])));
  // No two are in one cube half the spacing wide, so that names them.
  const ids = spots.flatMap((_, row) => [x[row], z[row], y[row]].map((at) => Math.floor((2 * at) / spacing) + 0));
  const points = createPoints({ x, y, z, ids: new Float64Array(ids) });
  return [
    new Places(
      parts.paint,
      points,
      spots.flatMap(({ normal }) => normal),
    ),
    points,
  ];
}

export const volumeScatter = /* @__PURE__ */ defineNode({
  type: 'volume-scatter',
  revision: 1,
  family: FAMILY,
  help: 'Spreads models over the floors, walls or ceilings of a smooth volume. They keep off each other and what earlier nodes placed.',
  output: 'volume',
  params() {
    const limits = surfaceLimitParams();
    return {
      volume: param.input(['volume'], 'A volume node, or another of these.'),
      assets: assetsParam().prefault(['rock']),
      spacing: param.number({ help: 'The least distance between two things.', unit: 'm', above: 0 }).prefault(6),
      density: param
        .field({ help: 'The chance that a place is used. Raising it only adds things.', min: 0, max: 1 })
        .prefault(1),
      ...limits,
      maxSlope: limits.maxSlope.meta({
        description: `Only where it is gentler. Default: ${DEFAULT_MAX_SLOPE}, or no limit with minSlope.`,
      }),
      tilt: param
        .number({
          help: "How far things lean toward the surface's normal: from upright, or from hanging where it overhangs.",
          min: 0,
          max: 1,
        })
        .prefault(0),
      scale: scaleParam(),
      yaw: yawParam().prefault([0, 360]),
      role: roleParam().prefault('prop'),
      ...markParams(),
    };
  },
  evaluate(params, context) {
    const { volume, spacing, density, tilt, role, tags, attributes, sky } = params;
    const { minSlope = 0, minHeight = -Infinity, maxHeight = Infinity } = params;
    const { maxSlope = params.minSlope === undefined ? DEFAULT_MAX_SLOPE : 180 } = params;
    const { name, salt, seed } = context;
    if (volume.form !== 'smooth')
      context.fail('WRONG_INPUT', `it needs a smooth volume, but "${volume.node}" is of ${volume.form}.`, ['volume']);
    const { parts } = volume as SmoothValue;
    const crossed = crossedLimit(params);
    if (crossed) context.fail('INVALID_VALUE', `found ${params[crossed]}, which is above its maximum.`, [crossed]);
    const [least, most] = SPACINGS.map((cells) => cells * volume.cellSize);
    if (spacing < least || spacing > most) {
      const message = `found ${spacing}, but on these cells it must be from ${least} to ${most}. For fewer things, lower the density.`;
      context.fail('INVALID_VALUE', message, ['spacing']);
    }
    if (salt === volume.salt || parts.layers.some((layer) => layer.salt === salt))
      context.fail('INVALID_VALUE', `an earlier node has the salt "${salt}" too, so their ids would clash.`, ['salt']);
    const { dress, palette } = dressing(context, params);
    const clearance = role === 'plant' ? 'base' : 'bounds';

    const [flattest, steepest] = [minSlope > 0 ? cosDegrees(minSlope) : 2, maxSlope < 180 ? cosDegrees(maxSlope) : -2];
    // The cheapest come first.
    const filters: ((places: Places, points: Points) => (row: number) => boolean)[] = [
      ({ levelness, heights }) =>
        (row) =>
          levelness[row] <= flattest &&
          levelness[row] >= steepest &&
          heights[row] >= minHeight &&
          heights[row] <= maxHeight,
      (_, points) => {
        const [luck, chances] = [randomPerPoint(points, { seed, purpose: 'density' }), density.sample(points)];
        return (row) => luck[row] < chances[row];
      },
      (places) => (row) => !sky || (sky === 'open' ? places.shelter()[row] < 0.25 : places.shelter()[row] > 0.75),
    ];

    function wanted(box: Extent): Wanted[] {
      let spots = spotsIn(parts, box, spacing, seed);
      for (const filter of filters) {
        if (spots.length === 0) return [];
        const passes = filter(...describe(parts, spots, spacing));
        spots = spots.filter((_, row) => passes(row));
      }
      const [{ levelness, ups }, points] = describe(parts, spots, spacing);
      const { asset, scale, yaw, radius } = withRadius(dress(points), palette(), clearance).attributes;
      return spots.map((spot, row): Wanted => {
        const upright = perAxis((axis) => (levelness[row] < 0 ? -1 : 1) * ups[3 * row + axis] + 0);
        const up = unit(mix(upright, spot.normal, tilt));
        const id = perAxis((part) => points.ids.parts[3 * row + part]);
        return { ...spot, id, up, asset: asset[row], scale: scale[row], yaw: yaw[row], radius: radius[row] };
      });
    }

    const layer: SurfaceLayer = {
      salt,
      label: { role, node: name, tags, attributes },
      spacing,
      palette,
      glows: lazy(() => palette().assets.map(glowOf)),
      radius: lazy(() => maxRadius(palette(), 'bounds')),
      height: lazy(() =>
        Math.max(...palette().assets.map(({ extent }, at) => extent.max[1] * palette().maxScales[at])),
      ),
      key: context.keyFor({ local: () => ({ volume: undefined, name }) }),
      wanted,
    };
    return smoothValue({ ...parts, layers: [...parts.layers, layer] });
  },
});
