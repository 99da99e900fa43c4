import { defineNode } from '../../graph/define-node.js';
import { param } from '../../graph/params.js';
import { powerOfTwo } from '../../math/exponential.js';
import { clamp } from '../../math/scalar.js';
import { described } from '../../mesh/described-things.js';
import { cellsNear, placeOnFace } from '../../planet/cube-sphere.js';
import { listBlocks } from '../../planet/pattern.js';
import { directionOf } from '../../planet/places.js';
import { isPlanet, type PlanetLayer, type PlanetVolume } from '../../planet/planet-volume.js';
import { tilesAcross } from '../../planet/quadtree.js';
import type { Vec2 } from '../../values/box.js';
import { filterPoints, joinPoints } from '../../values/features.js';
import { formatId, isIdOf, partsOfId } from '../../values/ids.js';
import { checkLimit } from '../../values/limits.js';
import type { Extent } from '../../values/mesh.js';
import { type Instances, type ThingLabel, TRANSFORM_STRIDE } from '../../values/things.js';
import type { TileAddress } from '../../values/volume.js';
import { coverWeightsParam } from '../land/cover-field.js';
import { placementParams, roleParam } from '../land/placement.js';
import { checkSalt, surfaceLimitParams } from '../land/stage.js';
import { assetsParam, scaleParam, yawParam } from '../points/dressing.js';
import { warnOfFlatFields } from './flat-fields.js';
import { DEFAULT_MAX_SLOPE, Sowing, TRANSFORM_COLUMNS } from './sowing.js';
import { keysOf } from './tile-keys.js';

/** A view shows things on tiles up to this many spacings wide, unless told how wide. */
const SHOWN_SPACINGS = 72;
const FACES = 6;

export function sowingParams() {
  const { floats, ...placement } = placementParams();
  return {
    assets: assetsParam().prefault(['oak', 'pine']),
    spacing: param
      .number({
        help: 'The least distance between two things. It grows until they cannot overlap.',
        unit: 'm',
        min: 0.05,
        max: 1e9,
      })
      .prefault(8),
    density: param
      .field({ help: 'The chance that a place is used. Raising it only adds things.', min: 0, max: 1 })
      .prefault(1),
    cover: coverWeightsParam('The biomes that they grow on; it multiplies density.').optional(),
    ...surfaceLimitParams(` Default: ${DEFAULT_MAX_SLOPE}, or no limit with minSlope.`),
    minLatitude: param
      .number({ help: 'From the equator, north or south.', unit: 'degrees', min: 0, max: 90 })
      .prefault(0),
    maxLatitude: param
      .number({ help: 'From the equator, north or south.', unit: 'degrees', min: 0, max: 90 })
      .prefault(90),
    scale: scaleParam(),
    yaw: yawParam().prefault([0, 360]),
    role: roleParam().prefault('plant'),
    ...placement,
  };
}

/** The things anchored in a tile, a table to each asset. */
function thingsIn(sowing: Sowing, { planet }: PlanetVolume, tile: TileAddress, label: ThingLabel): Instances[] {
  const { face = 0 } = tile;
  const across = tilesAcross(planet.tree, tile.level);
  const { blocks, cells } = sowing.pattern();
  checkLimit(
    'instances',
    ((cells / across) * cells) / across,
    `places of "${label.node}" in one tile`,
    'Raise its spacing, or lower the cellSize.',
  );
  const [columns, rows] = [tile.x, tile.z].map(
    (at): Vec2 => [Math.floor((at * blocks) / across), Math.ceil(((at + 1) * blocks) / across) - 1],
  );
  const near = joinPoints(listBlocks([{ face, columns, rows }]).map((block) => sowing.block(block)));
  const own = filterPoints(near, (row) =>
    placeOnFace(across, face, directionOf(near, row)).every(
      (at, axis) => clamp(Math.floor(at), 0, across - 1) === [tile.x, tile.z][axis],
    ),
  );
  return sowing.assets().flatMap((asset, index): Instances[] => {
    const { count, ids, attributes } = filterPoints(own, (row) => own.attributes.asset[row] === index);
    const columns = TRANSFORM_COLUMNS.map((name) => attributes[name]);
    const transforms = new Float64Array(count * TRANSFORM_STRIDE).map(
      (_, at) => columns[at % TRANSFORM_STRIDE][Math.floor(at / TRANSFORM_STRIDE)],
    );
    return count === 0
      ? []
      : described([
          { ...label, asset, count, ids: { prefix: ids.prefix, parts: ids.parts.slice() }, transforms, floats: {} },
        ]);
  });
}

/** An id is a cell's column and row, and its face. */
function locateThing(sowing: Sowing, id: string): Extent | undefined {
  const { blocks, cells } = sowing.pattern();
  const [column, row, face] = partsOfId(id) ?? [-1, -1, -1];
  if (Math.min(column, row, face) < 0 || Math.max(column, row) >= cells || face >= FACES) return undefined;
  const { ids, count, attributes } = sowing.block([
    face,
    Math.floor((column * blocks) / cells),
    Math.floor((row * blocks) / cells),
  ]);
  for (let at = 0; at < count; at++) {
    if (formatId(ids, at) !== id) continue;
    const [x, y, z] = TRANSFORM_COLUMNS.slice(0, 3).map((name) => attributes[name][at]);
    return { min: [x, y, z], max: [x, y, z] };
  }
  return undefined;
}

export const planetScatter = /* @__PURE__ */ defineNode({
  type: 'planet-scatter',
  revision: 1,
  family: 'Planets',
  help: 'Spreads models over a planet. They stand upright on its ground, and keep off water, each other and whatever earlier nodes placed.',
  output: 'volume',
  params: () => ({ planet: param.input(['volume'], 'The planet to work on.'), ...sowingParams() }),
  evaluate({ planet: stage, ...params }, context): PlanetVolume {
    if (!isPlanet(stage)) return context.fail('WRONG_INPUT', `"${stage.node}" is not a planet.`, ['planet']);
    checkSalt(context, stage);
    const { planet } = stage;
    warnOfFlatFields(context, planet.radius, { density: params.density });
    const { role, tags, attributes, underwater } = params;
    const label = { role, node: context.name, tags, attributes, ...(underwater && { underwater }) };
    const sowing = new Sowing(context, stage, params);
    const layer: PlanetLayer = {
      node: context.name,
      salt: context.salt,
      claimReach: sowing.claimReach,
      height: () => sowing.height(),
      reach: sowing.reach,
      claims(middle, angle) {
        const { blocks, cells } = sowing.pattern();
        const advice = 'Place large things before small, dense ones.';
        const width = Math.min(angle, 2) * cells;
        checkLimit('instances', width * width, `things of "${context.name}" to keep clear of at once`, advice);
        return listBlocks(cellsNear(blocks, middle, angle)).map((block) => sowing.block(block));
      },
    };
    const shownOn = (level: number): boolean =>
      stage.tileSize * powerOfTwo(level) <= SHOWN_SPACINGS * sowing.pattern().spacing;
    return {
      ...stage,
      ...keysOf(planet, sowing.key),
      layers: [...stage.layers, layer],
      placers: [...(stage.placers ?? []), context.name],
      locate: (id) => (isIdOf(context.salt, id) ? locateThing(sowing, id) : stage.locate?.(id)),
      content(tile, options) {
        const content = stage.content(tile, options);
        // Things rest on the finest triangles. Only a view, from afar, may show them on others.
        if (tile.level > 0 && !(options?.seams && shownOn(tile.level))) return content;
        return { ...content, instances: [...content.instances, ...thingsIn(sowing, stage, tile, label)] };
      },
    };
  },
});
