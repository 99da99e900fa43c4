// Brick buildings after edits. They are planned again where they now stand.

import type { Building } from '../../masonry/building.js';
import type { Vec2 } from '../../values/box.js';
import { fullId, type Place, planOfPlace } from '../../values/edits.js';
import { toWorld } from '../../values/flat.js';
import { anchorOf, houseLot, type Lot, pointOf, wallLot } from '../masonry/lots.js';
import type { Placed, Setting } from './fate.js';
import { Fates } from './fates.js';
import type { EditsById } from './ledger.js';
import { turnOf, yawOf } from './pose.js';

function yawOfBuilding(building: Building): number {
  return building.type === 'wall' ? 0 : (building.yaw ?? 0);
}

function thingOf(lot: Lot, node: string): Placed {
  const [x, z] = anchorOf(lot);
  const { tags = [], attributes = {} } = lot.label ?? {};
  const label = { id: lot.id, role: lot.wall ? 'wall' : 'building', node, tags, attributes };
  const rotation = turnOf(yawOfBuilding(lot.building));
  return { ...label, position: [x, 0, z], rotation, scale: [1, 1, 1], rest: 'kept', built: true };
}

function movedLot(lot: Lot, now: Placed): Lot {
  const { id, building, blame } = lot;
  const [fromX, fromZ] = anchorOf(lot);
  const turn = yawOf(now.rotation) - yawOfBuilding(building);
  const moved = (place: Place): Vec2 =>
    toWorld([[place[0] - fromX, planOfPlace(place)[1] - fromZ]], planOfPlace(now.position), turn)[0];
  if (building.type !== 'wall') {
    const floorLevel = now.rest === 'height' ? now.position[1] : undefined;
    return houseLot(
      id,
      { ...building, center: moved(building.center ?? [0, 0]), yaw: yawOf(now.rotation), floorLevel },
      blame,
    );
  }
  const turned = (handle?: Place): Vec2 | undefined => handle && toWorld([planOfPlace(handle)], [0, 0], turn)[0];
  const through = building.through
    .map(pointOf)
    .map((point) => ({ ...point, at: moved(point.at), in: turned(point.in), out: turned(point.out) }));
  const openings = building.openings?.map((opening) => ({
    ...opening,
    at: moved(opening.at),
    yaw: opening.yaw === undefined ? undefined : opening.yaw + turn,
  }));
  return wallLot(id, { ...building, thickness: building.thickness as number, through, openings }, blame);
}

export function editLots(
  lots: readonly Lot[],
  node: string,
  edits: EditsById,
  setting: Setting,
): { lots: Lot[]; fates: Fates } {
  const byId = new Map(lots.map((lot) => [fullId(lot.id), lot]));
  const lotOf = (id: string): Lot => byId.get(id) as Lot;
  const fates = new Fates(
    edits,
    { homesOf: (id) => [{ box: lotOf(id).box }], find: (id) => thingOf(lotOf(id), node), childrenOf: () => [] },
    setting,
  );
  const edited = lots.flatMap((lot) => {
    const { original, now } = fates.of(fullId(lot.id)) ?? {};
    if (!original || !now?.built) return original ? [] : [lot];
    return [
      { ...(now.rest === 'kept' ? lot : movedLot(lot, now)), label: { tags: now.tags, attributes: now.attributes } },
    ];
  });
  return { lots: edited, fates };
}
