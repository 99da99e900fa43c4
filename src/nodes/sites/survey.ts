// Which places of a land would make a site, and how good each is.

import { hashInteger, hashSeed, unitFloat } from '../../math/hash.js';
import { clamp } from '../../math/scalar.js';
import { cosDegrees, DEGREE, sinDegrees, tan } from '../../math/trigonometry.js';
import { keepClearOf } from '../../points/prune.js';
import { isLoose, keepOffWorks, waterLevels } from '../../terrain/land-queries.js';
import { type Box, boxContains, padBox, type Vec2 } from '../../values/box.js';
import { createPoints, filterPoints, type Points, withAttributes } from '../../values/features.js';
import type { Field } from '../../values/field.js';
import { ID_STRIDE } from '../../values/ids.js';
import type { Land } from '../../values/land.js';

export interface SiteRules {
  land: Land;
  spacing: number;
  radius: number;
  maxSlope: number;
  minHeight?: number;
  maxHeight?: number;
  prefer: Field;
  bounds: Box | undefined;
  seed: string;
}

/** A place that passes. Plain data. */
export interface Site {
  /** Its plot's column and row, and its slot there. */
  readonly id: readonly [number, number, number];
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly score: number;
  /** Breaks ties between scores. */
  readonly luck: number;
}

/** The fewest and the most places tried along a plot's side. */
const TRIES: Vec2 = [4, 8];
/** A wide site on fine ground reads only every so many samples: about this many from its middle to its rim. */
const MOST_SAMPLES = 24;

/** The side of the squares that are surveyed one at a time. */
export function plotSize(spacing: number): number {
  return spacing / 2;
}

export function triesAcross({ spacing, radius }: SiteRules): number {
  return clamp(Math.ceil(plotSize(spacing) / radius), ...TRIES);
}

/** Orders sites from best to worst, with no ties. */
export function bestFirst(a: Site, b: Site): number {
  return b.score - a.score || b.luck - a.luck || a.id[0] - b.id[0] || a.id[1] - b.id[1] || a.id[2] - b.id[2];
}

export class Surveyor {
  private readonly steps: Vec2;
  /** From a site's middle to points around its rim. */
  private readonly rim: Vec2[];

  constructor(private readonly rules: SiteRules) {
    const { land, radius } = rules;
    const [stepX, stepZ] = land.surface.cellSize.map((cell) => cell * Math.ceil(radius / cell / MOST_SAMPLES));
    this.steps = [stepX, stepZ];
    const count = 8 * Math.max(Math.ceil((2 * radius) / Math.min(stepX, stepZ)), 4);
    this.rim = Array.from({ length: count }, (_, k) => [
      radius * cosDegrees((360 * k) / count),
      radius * sinDegrees((360 * k) / count),
    ]);
  }

  /** The best `most` sites of a plot, best first. */
  survey(column: number, row: number, most: number): Site[] {
    const { land, radius, maxSlope, prefer, minHeight = -Infinity, maxHeight = Infinity } = this.rules;
    const places = this.unclaimed(column, row);
    const liking = prefer.sample({ x: places.x, z: places.z });
    const allowed = radius * tan(maxSlope * DEGREE);
    const level: Site[] = [];
    for (let at = 0; at < places.count; at++) {
      if (!(liking[at] > 0)) continue;
      const [x, z] = [places.x[at], places.z[at]];
      const y = land.surface.heightAt(x, z);
      let worst = 0;
      const even = (atX: number, atZ: number): boolean => {
        worst = Math.max(worst, Math.abs(land.surface.heightAt(atX, atZ) - y));
        return worst < allowed;
      };
      if (y < minHeight || y > maxHeight || !this.everywhere(x, z, even)) continue;
      const score = (1 - worst / allowed) * Math.min(liking[at], 1);
      const slot = places.ids.parts[at * ID_STRIDE + 2];
      level.push({ id: [column, row, slot], x, y, z, score, luck: places.attributes.luck[at] });
    }
    // Water is the dearest to look for, so that comes last.
    const sites: Site[] = [];
    for (const site of level.sort(bestFirst)) if (sites.length < most && this.isDry(site)) sites.push(site);
    return sites;
  }

  /** The places tried in a plot whose discs lie in the world and off what is claimed. */
  private unclaimed(column: number, row: number): Points {
    const { land, radius, bounds, spacing, seed } = this.rules;
    const [size, across] = [plotSize(spacing), triesAcross(this.rules)];
    const plotHash = hashInteger(hashInteger(hashSeed(seed, 'sites'), column), row);
    const draws = (purpose: number): Float64Array =>
      Float64Array.from({ length: across * across }, (_, slot) =>
        unitFloat(hashInteger(hashInteger(plotHash, slot), purpose)),
      );
    const x = draws(0).map((draw, slot) => (column + ((slot % across) + draw) / across) * size);
    const z = draws(1).map((draw, slot) => (row + (Math.floor(slot / across) + draw) / across) * size);
    const tried = withAttributes(createPoints({ x, z }), { luck: draws(2), radius: x.map(() => radius) });
    const inside = filterPoints(
      tried,
      (at) => !bounds || boxContains(bounds, padBox([x[at], z[at], x[at], z[at]], radius)),
    );
    if (inside.count === 0) return inside;
    const reached = padBox([column * size, row * size, (column + 1) * size, (row + 1) * size], radius);
    return land.layers
      .filter((layer) => !isLoose(layer))
      .reduce(
        (free, layer) => keepClearOf(free, layer.claims(padBox(reached, layer.claimReach()))),
        keepOffWorks(inside, land.works),
      );
  }

  /** Whether `test` holds around a site's rim and at the ground's samples within it, which is where heights peak. */
  private everywhere(x: number, z: number, test: (x: number, z: number) => boolean): boolean {
    const { radius } = this.rules;
    const [stepX, stepZ] = this.steps;
    if (!this.rim.every((offset) => test(x + offset[0], z + offset[1]))) return false;
    for (let row = Math.ceil((z - radius) / stepZ); row * stepZ <= z + radius; row++) {
      const half = Math.sqrt(Math.max(radius * radius - (row * stepZ - z) * (row * stepZ - z), 0));
      for (let column = Math.ceil((x - half) / stepX); column * stepX <= x + half; column++)
        if (!test(column * stepX, row * stepZ)) return false;
    }
    return true;
  }

  private isDry(site: Site): boolean {
    const { land } = this.rules;
    if (land.seaLevel === undefined && !land.works.some((works) => works.waterLevels)) return true;
    const [x, z] = [[site.x], [site.z]];
    this.everywhere(site.x, site.z, (atX, atZ) => {
      x.push(atX);
      z.push(atZ);
      return true;
    });
    const levels = waterLevels(land, { x: Float64Array.from(x), z: Float64Array.from(z) });
    return levels.every((level, at) => land.surface.heightAt(x[at], z[at]) > level);
  }
}
