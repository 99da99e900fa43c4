// The works under and around a settlement's buildings: their pads, their foundations and their claims.

import { hexColor } from '../../math/color.js';
import { hashSeed } from '../../math/hash.js';
import { clamp } from '../../math/scalar.js';
import { MeshBuilder } from '../../roads/build/mesh-builder.js';
import { Mason } from '../../roads/build/stonework.js';
import type { Placement } from '../../settlement/plan.js';
import { boxesTouch, boxOwns, padBox, type Vec2 } from '../../values/box.js';
import { distance } from '../../values/flat.js';
import type { Ground } from '../../values/land.js';
import { boxOfSamples } from '../../values/samples.js';
import type { Piece, Works } from '../../values/works.js';
import type { Builder } from '../land/add-works.js';
import { VERGE } from '../masonry/lots.js';
import { foundationOf } from './foundations.js';
import { coverOf, toWorld } from './outlines.js';
import { type Lands, levelPads } from './pads.js';
import { distancesToPatches, type Patch, patchOf } from './patches.js';
import { pathMeshes } from './paths.js';
import {
  idOf,
  isFounded,
  isVacant,
  type Layout,
  type Look,
  layoutsNear,
  type Mouth,
  perLayout,
  type Settlements,
} from './settlement.js';
import { addFlight, type Doorway } from './steps.js';

/** The most metres that steps reach out from a door. */
const LONGEST_STEPS = 5;
const WAY_WIDTH = 1;
/** Metres from a path up to its lane that need no steps. */
const HIGHEST_KERB = 0.3;

interface Plot {
  readonly id: string;
  readonly building: Placement;
  readonly claim: Patch;
  readonly doors: readonly Doorway[];
}

/** Metres in front of a door before the way is taken by a lane, or its path turns aside. */
function roomBefore(door: Omit<Doorway, 'room'>, { paths }: Layout): number {
  const path = Object.values(paths).find(
    (points) => points.length > 1 && distance(points[points.length - 1], door.at) < 1,
  );
  if (!path) return 1;
  const isAhead = (place: Vec2): boolean => distance(place, toWorld(door, [0, distance(place, door.at)])) < 0.9;
  const straight = path.slice(path.findLastIndex((place) => !isAhead(place)) + 1);
  return clamp(distance(straight[0] ?? door.at, door.at) - 0.6, 1, LONGEST_STEPS);
}

export function plotWorks(
  context: Builder,
  lands: Lands,
  settlements: Settlements,
  look: Look,
): Omit<Works, 'node' | 'salt' | 'key'> {
  const plotsOf = perLayout((layout): Plot[] =>
    layout.plan.placements.flatMap((building, index) => {
      if (!isFounded(building) || isVacant(layout, index)) return [];
      const claim = patchOf('polygon', coverOf(building, settlements.recipe().models[building.model]), VERGE);
      const doors = layout.plan.markers.filter(({ kind, parent }) => kind === 'door' && parent === index);
      return [
        {
          id: idOf(layout, building),
          building,
          claim,
          doors: doors.map((door) => ({ ...door, room: roomBefore(door, layout) })),
        },
      ];
    }),
  );
  const label = { node: context.name, tags: [], attributes: {} };
  const piecesOf = ({ id, building, doors }: Plot, ground: Ground): Piece[] => {
    const options = { ground, doors, color: hexColor(look.stoneColor), hash: hashSeed(context.seed, id) };
    const { mesh, ways } = foundationOf(building, settlements.recipe().models[building.model], options);
    const paths = ways.flatMap((way, door) =>
      pathMeshes(way, WAY_WIDTH, ground, hexColor(look.color)).map(
        ([, path]): Piece => ({
          ...label,
          id: `${id}/way-${door}`,
          parent: id,
          role: 'road',
          mesh: path,
          draped: true,
        }),
      ),
    );
    return mesh ? [{ ...label, id: `${id}/foundation`, parent: id, role: 'foundation', mesh }, ...paths] : [];
  };
  /** From a lane that a wall or a bridge carries, down to a path. */
  const stepsOf = ({ id }: Layout, { path, at, yaw, height, firm }: Mouth, ground: Ground): Piece[] => {
    if (!firm || height - ground.heightAt(...toWorld({ at, yaw }, [0, 0.2])) < HIGHEST_KERB) return [];
    const builder = new MeshBuilder();
    const parent = `${id}/lanes/${path}`;
    const plinth = { top: height, ground, hash: hashSeed(context.seed, parent) };
    addFlight(new Mason(builder, hexColor(look.stoneColor)), { at, yaw, room: LONGEST_STEPS }, plinth);
    const mesh = builder.finish('stone');
    return mesh ? [{ ...label, id: `${parent}/steps`, parent, role: 'foundation', mesh }] : [];
  };
  return {
    role: 'building',
    tall: true,
    reshape: settlements.lockGround
      ? undefined
      : (lattice, heights) => levelPads(lands, layoutsNear(settlements, boxOfSamples(lattice)), lattice, heights),
    distances: (positions, maxDistance) =>
      distancesToPatches(
        (box) =>
          layoutsNear(settlements, box)
            .flatMap(plotsOf)
            .map(({ claim }) => claim),
        positions,
        maxDistance,
      ),
    pieces(box, ground) {
      const around = padBox(box, LONGEST_STEPS + 2);
      return layoutsNear(settlements, around).flatMap((layout) => [
        ...plotsOf(layout).flatMap((plot) => (boxesTouch(plot.claim.box, around) ? piecesOf(plot, ground) : [])),
        ...layout.mouths.flatMap((mouth) => (boxOwns(around, ...mouth.at) ? stepsOf(layout, mouth, ground) : [])),
      ]);
    },
    plan: () => [],
  };
}
