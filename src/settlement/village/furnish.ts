// Yards and props. Each slot comes after those that it must not disturb.

import { clamp, lerp, smoothstep } from '../../math/scalar.js';
import { sinDegrees } from '../../math/trigonometry.js';
import { encloses } from '../../mesh/rings.js';
import type { Box, Vec2 } from '../../values/box.js';
import {
  boxAround,
  cornersOf,
  distance,
  facing,
  middleOf,
  step,
  toWorld,
  yawAt,
  yawTowards,
} from '../../values/flat.js';
import { placeGiver } from '../draft.js';
import { drawFigure, figureOf, outlineOf } from '../figure.js';
import { fillSlot, type Spot, spotsAllOver, tryProp } from '../props.js';
import type { Recipe } from '../recipe.js';
import { sharesOf, sizeOf } from './aim.js';
import type { House } from './builders.js';
import type { Village } from './village.js';

const YARD_GAPS = { building: 0.1, lane: 1, path: 0.1, open: 0.5, yard: 0.4, edge: 1 };
/** Props of one house have places that differ from its own by less than this. */
const MOST_LOCAL_PROPS = 12;
const ROADSIDE_PITCH = 2;

/** Claims the deepest yard that fits behind each house. Returns each, in its house's space. */
export function layYards({ draft, house }: Village, houses: readonly House[]): (Box | undefined)[] {
  return houses.map(({ figure: { box }, at, yaw, placement }) => {
    const { place } = draft.placements[placement];
    const deepest =
      Math.min(box[3] - box[1], 1.1 * house[1]) *
      draft
        .dice('yard')
        .at(...place)
        .roll('depth', 0.7, 1.3);
    for (const share of [1, 0.7, 0.45]) {
      const yard: Box = [box[0] - 0.5 * share, box[1] - 0.2 - share * deepest, box[2] + 0.5 * share, box[1] - 0.2];
      const outline = toWorld(cornersOf(yard), at, yaw);
      if (!draft.fits(outline, YARD_GAPS)) continue;
      draft.claims.add({ kind: 'yard', outline });
      draft.areas.push({ id: `yard${place.join()}`, kind: 'yard', outline, parent: placement });
      return yard;
    }
    return undefined;
  });
}

/** Trees and large things go in the yard; small things also stand against the walls, most often the front one. */
export function placeLocalProps(
  { draft }: Village,
  houses: readonly House[],
  yards: readonly (Box | undefined)[],
): void {
  houses.forEach(({ slot: { id, localProps }, figure: { box }, at, yaw, placement }, index) => {
    if (localProps.length === 0) return;
    const slot = `${id}_local_props`;
    const [column, row, rank] = draft.placements[placement].place;
    const houseDice = draft.dice(slot).at(column, row, rank);
    const count = Math.floor(
      lerp(0.45, 1, houseDice.roll('count')) * Math.min(2 + localProps.length, MOST_LOCAL_PROPS - 1) + 0.5,
    );
    for (let prop = 0; prop < count; prop++) {
      const figure = drawFigure(draft.recipe, localProps, houseDice.at(prop));
      const own = boxAround(outlineOf(figure, [0, 0], 0));
      const reach = figure.isTree ? Math.max(...figure.box.map(Math.abs)) : 0.65 - own[1];
      const isSmall = !figure.isTree && own[3] - own[1] < 2;
      for (let attempt = 0; attempt < 8; attempt++) {
        const dice = houseDice.at(prop, attempt);
        const yard = yards[index];
        const walls: [Vec2, number][] = [
          [[box[0] - reach, dice.roll('along', box[1], box[3])], -90],
          [[box[2] + reach, dice.roll('along', box[1], box[3])], 90],
          [[dice.roll('along', box[0], box[2]), box[1] - reach], 180],
          [[dice.roll('along', box[0], box[2]), box[3] + reach], 0],
        ];
        // A tree needs the far end of the yard, to keep its crown off the roof.
        const depth = dice.roll('z', 0, figure.isTree ? 0.45 : 1);
        const [spot, turn]: [Vec2, number] =
          yard && dice.roll('in yard') < (isSmall ? 0.2 : 0.8)
            ? [[dice.roll('x', yard[0], yard[2]), lerp(yard[1], yard[3], depth)], dice.side('turn') * 90]
            : walls[Math.min(Math.floor(dice.roll('wall', 0, isSmall ? 5.5 : 3)), 3)];
        const place = [column, row, rank * MOST_LOCAL_PROPS + prop] as const;
        const facingYaw = yaw + (figure.isTree ? dice.roll('yaw', 0, 360) : turn);
        if (tryProp(draft, figure, { slot, place, at: toWorld([spot], at, yaw)[0], yaw: facingYaw, parent: placement }))
          break;
      }
    }
  });
}

/** They stand round the rim of each square and green, and face its middle. */
export function placeSquareProps({ draft }: Village): void {
  const placeOf = placeGiver();
  const spots = draft.areas.flatMap(({ kind, outline }) => {
    if (kind === 'yard') return [];
    const middle = middleOf(outline);
    const share = kind === 'green' ? 0.4 : 1;
    return outline.map((at): Spot => ({ place: placeOf(at), at, yaw: yawTowards(at, middle), share }));
  });
  fillSlot(draft, 'square_props', spots, {
    gaps: { prop: 0.9, garden: 0, open: undefined },
    shift: ({ at, yaw = 0 }, figure) => step(at, facing(yaw), 1 - Math.min(figure.box[1], 0)),
  });
}

/** They face the street from its verge, and are commonest near the heart. */
export function placeRoadsideProps({ draft, heart, radius }: Village): void {
  const placeOf = placeGiver();
  const dice = draft.dice('side_road_props');
  const spots: Spot[] = [];
  for (const { points, width, kind } of [...draft.roads, ...draft.lanes]) {
    if (kind === 'path') continue;
    for (let index = 1; index < points.length - 1; index += ROADSIDE_PITCH) {
      for (const side of [90, -90]) {
        const outward = yawAt(points, index) + side;
        const at = step(points[index], facing(outward), width / 2);
        const place = placeOf(at);
        const share = 1 - 0.55 * smoothstep(0.2, 0.8, distance(at, heart) / radius);
        spots.push({ place, at, yaw: outward + 180 + dice.at(...place).roll('askew', -10, 10), share });
      }
    }
  }
  fillSlot(draft, 'side_road_props', spots, {
    gaps: { prop: 1.5, garden: 0, open: undefined },
    shift: ({ at, yaw = 0 }, figure) => step(at, facing(yaw), -1 - Math.max(figure.box[3], 0)),
  });
}

/** Small things may stand closer than great trees. */
function freeSpacing(recipe: Recipe): number {
  const entries = recipe.densities.scatter_props?.entries ?? [];
  const shares = sharesOf(entries);
  const widths = entries.map((entry, at) => shares[at] * Math.max(...sizeOf(figureOf(recipe, entry, entry.scaleMax))));
  return clamp(2.2 + 0.5 * widths.reduce((sum, width) => sum + width, 0), 4, 12);
}

/** They gather in groves, thin out among the houses and on the green, and keep off the square and the yards. */
export function placeFreeProps({ draft, heart }: Village): void {
  const dice = draft.dice('groves');
  const waves = [0, 1, 2].map((wave) => ({
    way: facing(60 * wave + dice.roll('yaw', 0, 360)),
    pitch: 360 / dice.at(wave).roll('length', 40, 80),
    phase: dice.at(wave).roll('phase', 0, 360),
  }));
  const square = draft.areas.find(({ kind }) => kind === 'square')?.outline;
  const spots = spotsAllOver(draft, 'scatter_props', freeSpacing(draft.recipe)).map((spot) => {
    const [x, z] = [spot.at[0] - heart[0], spot.at[1] - heart[1]];
    const swell = waves.reduce(
      (sum, { way, pitch, phase }) => sum + sinDegrees((x * way[0] + z * way[1]) * pitch + phase),
      0,
    );
    const share = 0.12 + 0.88 * smoothstep(-0.2, 0.9, swell);
    if (!draft.claims.isClear([spot.at], { open: 2.5 })) {
      const isPaved = square && (encloses(square, spot.at) || square.some((corner) => distance(corner, spot.at) < 3));
      return { ...spot, share: isPaved ? 0 : 0.15 };
    }
    return { ...spot, share: draft.claims.isClear([spot.at], { building: 4, lane: 3 }) ? share : 0.4 * share };
  });
  fillSlot(draft, 'scatter_props', spots, { gaps: { yard: 0.3, garden: 0.3, lane: 1.2, prop: 1, open: undefined } });
}
