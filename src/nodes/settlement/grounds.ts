// The works of a settlement that follow the ground: its paths, its fields and graves, and its boundary.

import { hexColor } from '../../math/color.js';
import { hashSeed } from '../../math/hash.js';
import { type Box, boxesTouch, type Vec2 } from '../../values/box.js';
import { createShapes } from '../../values/features.js';
import type { Ground } from '../../values/land.js';
import type { Enclosure, Piece, PlanFeature, Works } from '../../values/works.js';
import type { Builder } from '../land/add-works.js';
import { coatsOf } from './coats.js';
import { toWorld } from './outlines.js';
import { distancesToPatches, type Patch, patchOf } from './patches.js';
import { pathLine, pathMeshes } from './paths.js';
import { idOf, isVacant, type Layout, type Look, layoutsNear, perLayout, type Settlements } from './settlement.js';
import { treadMeshes } from './treads.js';

/** Metres beyond a path's edge, and from a fence's line, that are claimed. */
const PATH_VERGE = 0.3;
const FENCE_VERGE = 0.6;
/** Metres to each side of a door that its steps and the way round them may take, and half of those in front. */
const STEPS = { along: 5.5, out: 1.5 };

const pathsOf = /* @__PURE__ */ perLayout(({ id, plan, paths }) =>
  plan.lanes
    .filter(({ kind, points }) => kind === 'path' && points.length > 1)
    .map((lane) => ({
      id: `${id}/lanes/${lane.id}`,
      lane,
      shown: paths[lane.id],
      claim: patchOf('path', lane.points, lane.width / 2 + PATH_VERGE),
    })),
);

const claimsOf = /* @__PURE__ */ perLayout((layout): Patch[] => [
  ...pathsOf(layout).map(({ claim }) => claim),
  ...layout.plan.markers
    .filter(({ kind, parent }) => kind === 'door' && !isVacant(layout, parent))
    .map((door) =>
      patchOf(
        'path',
        [-1, 1].map((side) => toWorld(door, [side * STEPS.along, STEPS.out])),
        STEPS.out,
      ),
    ),
  ...layout.plan.areas.filter(({ kind }) => kind !== 'yard').map(({ outline }) => patchOf('polygon', outline, 0)),
  ...layout.plan.placements.flatMap(({ ends }) => (ends ? [patchOf('path', ends, FENCE_VERGE)] : [])),
]);

const enclosureOf = /* @__PURE__ */ perLayout(
  ({ plan, entrances }): Enclosure => ({ boundary: createShapes('polygon', [plan.boundary]), entrances }),
);

function featuresOf(layout: Layout, node: string, box: Box, ground: Ground): PlanFeature[] {
  const { id, plan } = layout;
  const label = { node, parent: id, attributes: {} };
  const outlines = [
    { node, id, role: 'settlement', tags: [plan.type], attributes: { wanted: plan.wanted }, outline: plan.boundary },
    ...plan.areas.map(({ id: name, kind, outline, parent }) => ({
      ...label,
      parent: parent === undefined ? id : idOf(layout, plan.placements[parent]),
      id: `${id}/areas/${name}`,
      role: 'area',
      tags: [kind],
      outline,
    })),
  ];
  const ringOf = (outline: readonly Vec2[]): Float64Array =>
    Float64Array.from([...outline, outline[0]].flatMap(([x, z]) => [x, ground.heightAt(x, z), z]));
  return [
    ...outlines
      .filter(({ outline }) => outline.length > 2 && boxesTouch(patchOf('polygon', outline, 0).box, box))
      .map(({ outline, ...rest }) => ({ ...rest, points: ringOf(outline) })),
    ...pathsOf(layout)
      .filter(({ claim }) => boxesTouch(claim.box, box))
      .map((path) => ({ ...label, id: path.id, role: 'road', tags: ['path'], ...pathLine(path.lane, ground) })),
  ];
}

export function groundWorks(
  { name: node, seed }: Builder,
  settlements: Settlements,
  look: Look,
): Omit<Works, 'node' | 'salt' | 'key'> {
  const [color, stone] = [look.color, look.stoneColor].map(hexColor);
  const label = { node, role: 'road', tags: ['path'], attributes: {}, draped: true };
  return {
    role: 'settlement',
    roles: ['settlement', 'area', 'road'],
    coats: coatsOf(settlements, look.stoneColor),
    enclosures: (box) =>
      layoutsNear(settlements, box)
        .filter(({ plan }) => plan.boundary.length > 2)
        .map(enclosureOf),
    distances: (positions, maxDistance) =>
      distancesToPatches((box) => layoutsNear(settlements, box).flatMap(claimsOf), positions, maxDistance),
    pieces: (box, ground) =>
      (settlements.tiled ? [] : layoutsNear(settlements, box))
        .flatMap(pathsOf)
        .filter(({ claim }) => boxesTouch(claim.box, box))
        .flatMap(({ id, lane, shown }) => [
          ...pathMeshes(shown, lane.width, ground, color).map(
            ([first, mesh]): Piece => ({ ...label, id: `${id}/${first}`, parent: id, mesh }),
          ),
          ...treadMeshes(shown, lane.width, { ground, color: stone, hash: hashSeed(seed, id) }).map(
            ([stretch, mesh]): Piece => ({
              node,
              role: 'foundation',
              tags: [],
              attributes: {},
              id: `${id}/treads-${stretch}`,
              parent: id,
              mesh,
            }),
          ),
        ]),
    plan: (box, ground) => layoutsNear(settlements, box).flatMap((layout) => featuresOf(layout, node, box, ground)),
  };
}
