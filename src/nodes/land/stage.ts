// What nodes that put things on a land or a mesh share.

import type { z } from 'zod';
import type { NodeContext } from '../../graph/define-node.js';
import { param } from '../../graph/params.js';
import { meshSurface } from '../../mesh/mesh-surface.js';
import { project } from '../../points/project.js';
import type { SurfaceFilterOptions } from '../../scatter/filter-surface.js';
import { type Box, uniteBoxes } from '../../values/box.js';
import { clipPoints, type PointSource, type Points } from '../../values/features.js';
import type { Field } from '../../values/field.js';
import type { AssetSource, Land, Scene, Surface } from '../../values/land.js';
import { formatCount, LIMITS } from '../../values/limits.js';
import { lazy } from '../../values/value.js';

/** What things are put on. */
export type Stage = Land | Scene;

export function stageParams() {
  return {
    land: param.input(['land'], 'The land to work on.').optional(),
    mesh: param.input(['asset', 'scene'], 'In place of land: a model, seen from above.').optional(),
  };
}

/** A model alone, where its source put it. */
export function sceneOf(source: AssetSource): Scene {
  const [base] = source.variants();
  const [x, y, z] = base.pivot.map((value) => 0 - value);
  const surface = lazy(() => meshSurface(base.levels[0].map((mesh) => ({ ...mesh, origin: [x, y, z] }))));
  const { min, max } = base.extent;
  // Boxes are half-open, and a flat model seen edge on has no area.
  const margin = 0.001;
  return {
    kind: 'scene',
    key: source.key,
    salt: source.salt,
    label: { role: source.role ?? 'solid', node: source.node, tags: [], attributes: {} },
    base,
    bounds: [x + min[0] - margin, z + min[2] - margin, x + max[0] + margin, z + max[2] + margin],
    range: [y + min[1], y + max[1]],
    surface: { probe: (positions) => surface().probe(positions), gapUnder: (outline) => surface().gapUnder(outline) },
    layers: [],
  };
}

/** For a node that lists both parameters under `oneOf`. */
export function stageOf({ land, mesh }: z.output<z.ZodObject<ReturnType<typeof stageParams>>>): Stage {
  const given = (land ?? mesh) as Stage | AssetSource;
  return given.kind === 'asset' ? sceneOf(given) : given;
}

type Salted = { readonly node?: string; readonly salt: string };

/** Refuses a node whose ids would clash with those of something already on the stage. */
export function checkSalt(
  context: Pick<NodeContext, 'name' | 'salt' | 'fail'>,
  stage: Salted & { layers: readonly Salted[]; works?: readonly Salted[] },
): void {
  const earlier = [...stage.layers, ...(stage.works ?? [])];
  const twin = earlier.find(({ node, salt }) => salt === context.salt && node !== context.name);
  if (!twin && stage.salt !== context.salt) return;
  const other = twin ? `"${twin.node}"` : 'what it stands on';
  const message = `it shares the salt "${context.salt}" with ${other}, so their ids would clash.`;
  context.fail('INVALID_VALUE', message, ['salt']);
}

/** The points with the surface's height as their y, for fields that vary with it; 0 where they miss a mesh. */
export function onSurface(points: Points, surface: Surface): Points {
  return { ...points, y: surface.probe(points).heights.map((height) => height || 0) };
}

export function surfaceLimitParams(maxSlopeDefault: string) {
  const slope = { unit: 'degrees', min: 0, max: 90 };
  return {
    minSlope: param.field({ help: 'Of the triangle beneath each point.', ...slope }).optional(),
    maxSlope: param.field({ help: `Of the triangle beneath each point.${maxSlopeDefault}`, ...slope }).optional(),
    minHeight: param.field({ help: 'Of the ground beneath each point.', unit: 'm' }).optional(),
    maxHeight: param
      .field({ help: 'Of the ground beneath each point; a noise makes a ragged tree line.', unit: 'm' })
      .optional(),
  };
}

type SurfaceLimits = z.output<z.ZodObject<ReturnType<typeof surfaceLimitParams>>>;

/** Checks the limits, and gives a function that samples them. `usualMaxSlope` holds if no slope is named at all. */
export function surfaceLimits(
  context: NodeContext,
  limits: SurfaceLimits,
  usualMaxSlope: number,
): (points: Points) => Omit<SurfaceFilterOptions, 'surface'> {
  for (const [min, max] of [
    ['minSlope', 'maxSlope'],
    ['minHeight', 'maxHeight'],
  ] as const) {
    const [low = -Infinity, high = Infinity] = [limits[min]?.constant, limits[max]?.constant];
    if (low > high) context.fail('INVALID_VALUE', `found ${low}, which is above ${max}, ${high}.`, [min]);
  }
  return (points) => {
    const at = (field: Field | undefined): number | Float64Array | undefined =>
      field?.constant ?? field?.sample(points);
    const maxSlope = at(limits.maxSlope) ?? (limits.minSlope ? undefined : usualMaxSlope);
    return {
      minSlope: at(limits.minSlope),
      maxSlope,
      minHeight: at(limits.minHeight),
      maxHeight: at(limits.maxHeight),
    };
  };
}

/** How many of a bounded set of points lie outside a box, or 0 if there are too many to look through. */
export function countBeyond(points: PointSource, bounds: Box): number {
  if (!points.extent || points.candidates(points.extent) > LIMITS.instances) return 0;
  const all = points.inBox(points.extent);
  return all.count - clipPoints(all, bounds).count;
}

/** Warns of points that had nothing beneath them. A land has ground everywhere. */
export function tallyMisses(context: NodeContext, stage: Stage, points: PointSource): void {
  if (stage.kind === 'land') return;
  context.tally({
    count: (box) => project(points.inBox(box), { surface: stage.surface }).misses,
    beyond: (bounds) => countBeyond(points, uniteBoxes(bounds, stage.bounds)),
    warning: (misses) => ({
      code: 'PROJECTION_MISSED',
      message: `${formatCount(misses)} of its points missed the mesh and were dropped.`,
      misses,
    }),
  });
}
