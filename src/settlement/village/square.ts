import { cosDegrees, sinDegrees } from '../../math/trigonometry.js';
import type { Vec2, Vec3 } from '../../values/box.js';
import { distance, facing, partWay, step, yawTowards } from '../../values/flat.js';
import type { Draft } from '../draft.js';
import { drawFigure, type Figure, outlineOf } from '../figure.js';
import { STEEPEST } from '../survey.js';
import { pointOf, use, type Village } from './village.js';

const RAYS = 32;
const STRIDE = 0.25;

export function centerpieceOf(draft: Draft): Figure | undefined {
  const { recipe } = draft;
  return recipe.centerpiece && drawFigure(recipe, [recipe.centerpiece], draft.dice('centrepiece'));
}

/** How far open ground runs from a place, up to `reach`, and whether it was a lane that ended it. */
function castRay({ draft }: Village, from: Vec2, yaw: number, reach: number): { at: Vec2; byLane: boolean } {
  const { survey, depths, claims } = draft;
  const way = facing(yaw);
  let length = STRIDE;
  for (; length < reach; length += STRIDE) {
    const at = step(from, way, length + STRIDE);
    if (draft.streets.distanceTo(at) < 8 && !claims.isClear([at], { lane: 0.01 }))
      return { at: step(from, way, length), byLane: true };
    if (Math.min(survey.toWater.at(at), survey.toBuilt.at(at), depths.at(at)) < 3 || survey.slopes.at(at) > STEEPEST)
      break;
  }
  return { at: step(from, way, length), byLane: false };
}

/**
 * Opens a green or a square round the first of some places that has room for its centerpiece. It spreads to the lanes
 * beside it. Says whether it did.
 */
export function openSquare(
  village: Village,
  kind: 'green' | 'square',
  middles: readonly Vec2[],
  reach: number,
  isHeart = true,
): boolean {
  const { draft } = village;
  const figure = centerpieceOf(draft);
  for (const at of middles) {
    const station = draft.streets.nearest(at);
    if (!station) continue;
    const yaw = yawTowards(at, pointOf(station));
    const outline = figure ? outlineOf(figure, at, yaw) : [at];
    if (!draft.fits(outline, { lane: 0.6, open: 1 }, { margin: 2 })) continue;
    const rays = Array.from({ length: RAYS }, (_, ray) => {
      const turn = (-360 * ray) / RAYS;
      // A square is a rounded oblong along the street; a green is an oval.
      const [across, along] = [cosDegrees(turn), sinDegrees(turn) / 1.25].map((part) => part * part);
      const norm = Math.sqrt(kind === 'square' ? Math.sqrt(across * across + along * along) : across + along);
      // It takes in the slivers that would be left between it and a lane.
      const far = castRay(village, at, yaw + turn, (1.45 * reach) / norm);
      return far.byLane ? far : castRay(village, at, yaw + turn, reach / norm);
    });
    rays.forEach((ray, index) => {
      const next = rays[(index + 1) % RAYS];
      draft.claims.add({ kind: 'open', outline: [at, ray.at, next.at] });
      const beside = ray.byLane && draft.streets.nearest(ray.at);
      if (beside) use(village, beside);
      if (isHeart && !ray.byLane && !next.byLane && distance(ray.at, at) > 0.7 * reach)
        village.rim.push({ at: partWay(ray.at, next.at, 0.5), outward: yawTowards(ray.at, next.at) + 90 });
    });
    use(village, station);
    const place: Vec3 = isHeart ? [0, 0, 0] : [Math.floor(at[0]), Math.floor(at[1]), 1];
    draft.areas.push({ id: isHeart ? kind : kind + place.join(), kind, outline: rays.map((ray) => ray.at) });
    if (figure) draft.stand(figure, { slot: 'centerpiece', place, at, yaw });
    if (isHeart) {
      village.heart = at;
      draft.markers.push({ kind: 'square', place, at, yaw });
    }
    return true;
  }
  return false;
}
