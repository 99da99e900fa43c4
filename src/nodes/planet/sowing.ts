// Decides, a block of the pattern at a time, which of its points get a thing, and how each stands.

import type { z } from 'zod';
import type { NodeContext } from '../../graph/define-node.js';
import { acos, DEGREE, sinDegrees } from '../../math/trigonometry.js';
import { Neighbours } from '../../planet/neighbours.js';
import type { PlanetGround } from '../../planet/patch.js';
import { type Block, capOf, createPattern, type Pattern, pointsOf } from '../../planet/pattern.js';
import { directionOf } from '../../planet/places.js';
import type { PlanetVolume } from '../../planet/planet-volume.js';
import { surveyTile } from '../../planet/quadtree.js';
import { probe } from '../../planet/shell.js';
import { type Stander, stand } from '../../planet/stand.js';
import { filterByDensity } from '../../points/filter-density.js';
import { toColumn } from '../../points/per-point.js';
import { type Clearance, maxRadius, withRadius } from '../../scatter/choose-assets.js';
import { ALLOWED_GAP } from '../../scatter/seat.js';
import type { Asset } from '../../values/asset.js';
import type { Box, Vec3 } from '../../values/box.js';
import { createPoints, filterPoints, joinPoints, type Points, withAttributes } from '../../values/features.js';
import { TRANSFORM_STRIDE } from '../../values/things.js';
import { lazy } from '../../values/value.js';
import { dot, lengthOf, scaled } from '../../values/vectors.js';
import { weighCover } from '../land/cover-field.js';
import { surfaceLimits } from '../land/stage.js';
import { type Dressing, dressing } from '../points/dressing.js';
import type { sowingParams } from './scatter.js';
import { boxOfCap } from './tile-keys.js';

export const DEFAULT_MAX_SLOPE = 40;
/** The attributes in which a placed point keeps its transform. */
export const TRANSFORM_COLUMNS = ['x', 'y', 'z', 'qx', 'qy', 'qz', 'qw', 'sx', 'sy', 'sz'];
const NORMAL_COLUMNS = ['nx', 'ny', 'nz'];

type SowingParams = z.output<z.ZodObject<ReturnType<typeof sowingParams>>>;

function columnsOf(names: readonly string[], packed: Float64Array): Points['attributes'] {
  const column = (part: number): Float64Array =>
    new Float64Array(packed.length / names.length).map((_, row) => packed[row * names.length + part]);
  return Object.fromEntries(names.map((name, part) => [name, column(part)]));
}

function directionsOf(points: Points): Vec3[] {
  return Array.from(points.x, (_, row) => directionOf(points, row));
}

function normalOf({ attributes: { nx, ny, nz } }: Points, row: number): Vec3 {
  return [nx[row], ny[row], nz[row]];
}

export class Sowing {
  readonly claimReach: () => number;
  readonly reach: () => number;
  readonly pattern: () => Pattern;
  readonly key: (box: Box) => string;
  private readonly dressing: Dressing;
  private readonly clearance: Clearance;
  private readonly limitsAt: ReturnType<typeof surfaceLimits>;
  private readonly weigh: ReturnType<typeof weighCover> | undefined;

  constructor(
    private readonly context: NodeContext,
    private readonly stage: PlanetVolume,
    private readonly params: SowingParams,
  ) {
    const { minLatitude, maxLatitude, cover } = params;
    if (minLatitude > maxLatitude)
      context.fail('INVALID_VALUE', `found ${minLatitude}, which is above maxLatitude, ${maxLatitude}.`, [
        'minLatitude',
      ]);
    this.dressing = dressing(context, params);
    this.clearance = params.role === 'plant' ? 'base' : 'bounds';
    this.limitsAt = surfaceLimits(context, params, DEFAULT_MAX_SLOPE);
    this.weigh = cover && weighCover(context, stage.cover.kinds, cover, 'cover', 'planet');
    this.claimReach = lazy(() => maxRadius(this.dressing.palette(), this.clearance));
    this.pattern = lazy(() =>
      createPattern(stage.planet.radius, Math.max(params.spacing, 2 * this.claimReach()), context.seed),
    );
    this.reach = lazy(
      () =>
        2 * this.claimReach() +
        3 * stage.cellSize +
        Math.max(0, ...stage.layers.map((layer) => layer.claimReach() + layer.reach())),
    );
    this.key = context.keyFor({ reach: this.reach });
  }

  assets(): readonly Asset[] {
    return this.dressing.palette().assets;
  }

  height(): number {
    const { assets, maxScales } = this.dressing.palette();
    return Math.max(...assets.map(({ extent }, index) => extent.max[1] * maxScales[index]));
  }

  /** The block's things, as points on the sphere with an `asset`, a `radius` and a transform. */
  block(block: Block): Points {
    const box = boxOfCap(this.stage.planet, ...capOf(this.pattern(), block));
    return this.context.cached(`sown ${this.context.salt} ${this.key(box)} ${block}`, () => {
      const { seed, salt } = this.context;
      const { minLatitude, maxLatitude, density } = this.params;
      const [low, high] = [minLatitude, maxLatitude].map((latitude) => this.stage.planet.radius * sinDegrees(latitude));
      const none = new Float64Array(0);
      const all = this.mayGrow(block, low, high)
        ? pointsOf(this.pattern(), block, salt)
        : createPoints({ x: none, z: none }, salt);
      const zone = filterPoints(all, (row) => Math.abs(all.y[row]) >= low && Math.abs(all.y[row]) <= high);
      // The same draw decides again once the cover is known, so this only spares the ground from being sampled.
      const likely = filterByDensity(zone, { density: density.sample(zone), seed });
      const dressed = withRadius(
        this.dressing.dress(this.onSuitableGround(likely)),
        this.dressing.palette(),
        this.clearance,
      );
      return this.standing(this.clearOfEarlier(dressed, block));
    });
  }

  /** False for a block that lies wholly under water, or outside the limits on height or on distance from the equator. */
  private mayGrow(block: Block, nearest: number, farthest: number): boolean {
    const { planet } = this.stage;
    const [[, y], angle] = capOf(this.pattern(), block);
    if ((Math.abs(y) + angle) * planet.radius < nearest || (Math.abs(y) - angle) * planet.radius > farthest)
      return false;
    const [low, high] = surveyTile(planet.tree, this.pattern().blocks, ...block).heights;
    const { minHeight, maxHeight } = this.params;
    return this.isDry(high) && high >= (minHeight?.constant ?? -Infinity) && low <= (maxHeight?.constant ?? Infinity);
  }

  private onSuitableGround(bare: Points): Points {
    const { stage, params, weigh } = this;
    const directions = directionsOf(bare);
    const { heights, normals } = probe(stage.planet.tree, directions);
    const points = withAttributes(bare, { height: heights, ...columnsOf(NORMAL_COLUMNS, normals) });
    const flatness = new Float32Array(directions.map((direction, row) => dot(direction, normalOf(points, row))));
    const ground: PlanetGround = { x: bare.x, y: bare.y, z: bare.z, heights, flatness, spacing: stage.cellSize };
    const shares = weigh?.(stage.cover.weights(ground));
    const { minSlope = 0, maxSlope = 180, minHeight = -Infinity, maxHeight = Infinity } = this.limitsAt(points);
    const [gentlest, steepest, lowest, highest] = [minSlope, maxSlope, minHeight, maxHeight].map((limit) =>
      toColumn(points, limit, 'limit'),
    );
    const density = params.density.sample(points).map((chance, row) => {
      const slope = acos(Math.min(flatness[row], 1)) / DEGREE;
      const suits =
        slope >= gentlest[row] && slope <= steepest[row] && heights[row] >= lowest[row] && heights[row] <= highest[row];
      return suits && this.isDry(heights[row]) ? chance * (shares?.[row] ?? 1) : 0;
    });
    return filterByDensity(points, { density, seed: this.context.seed });
  }

  private isDry(height: number): boolean {
    return this.params.underwater || height > (this.stage.planet.seaLevel ?? -Infinity);
  }

  private clearOfEarlier(points: Points, block: Block): Points {
    const { radius } = this.stage.planet;
    const [middle, angle] = capOf(this.pattern(), block);
    return this.stage.layers.reduce((kept, layer) => {
      const reach = this.claimReach() + layer.claimReach();
      if (kept.count === 0 || reach === 0) return kept;
      const claims = joinPoints(layer.claims(middle, angle + (1.1 * reach) / radius));
      const near = new Neighbours(middle, reach, claims);
      const [ours, theirs] = [kept, claims].map(({ attributes }) => attributes.radius);
      return filterPoints(
        kept,
        (row) => !near.some(kept.x[row], kept.y[row], kept.z[row], (other, apart) => apart < ours[row] + theirs[other]),
      );
    }, points);
  }

  private standing(points: Points): Points {
    const { planet } = this.stage;
    const { asset, scale, yaw, height } = points.attributes;
    const things = directionsOf(points).map(
      (direction, row): Stander => ({
        asset: this.assets()[asset[row]],
        anchor: scaled(direction, planet.radius + height[row]),
        normal: normalOf(points, row),
        scale: scale[row],
        yaw: yaw[row],
      }),
    );
    const transforms = stand(planet.tree, things, { tilt: this.params.tilt, gap: ALLOWED_GAP });
    const placed = {
      ...points,
      attributes: { asset, radius: points.attributes.radius, ...columnsOf(TRANSFORM_COLUMNS, transforms) },
    };
    return filterPoints(placed, (row) => {
      const [x, y, z] = transforms.subarray(row * TRANSFORM_STRIDE);
      return this.isDry(lengthOf([x, y, z]) - planet.radius - ALLOWED_GAP);
    });
  }
}
