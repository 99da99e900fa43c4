import type { Color } from '../../../math/color.js';
import type { Vec3 } from '../../../values/box.js';
import { mix } from '../../../values/vectors.js';
import { GROWTH } from '../colors.js';
import { drawSprig } from '../greenery.js';
import type { Hidden, Side, Style, Wing } from './wing.js';

const LEAVES_PER_SQUARE_METRE = 75;
/** Metres that it keeps from a door or a window. */
const TRIMMED = 0.16;

/** Ivy or a rose, which climbs one end of a side and spreads out as it rises. `way` is the sign of that end. */
function drawClimber({ eaves }: Wing, side: Side, way: number, bloom: Color | undefined, hidden: Hidden): void {
  const { sketch, length, holes } = side;
  const { random } = sketch;
  const height = Math.min(eaves - 0.25, random.between(2.8, 4.6));
  const reach = Math.min(random.between(1.5, 2.8), length / 2);
  for (let leaf = 0; leaf < LEAVES_PER_SQUARE_METRE * height * reach; leaf++) {
    const [up, out] = [random.next(), random.next()];
    // It is thick by the corner, and thins to a ragged edge.
    if (out > (0.3 + 0.9 * up) * (1.15 - up * up * up) * (0.55 + 0.45 * random.next())) continue;
    const point: Vec3 = [
      way * (length / 2 - 0.05 - out * reach),
      0.15 + up * (height - 0.15),
      random.between(0.08, 0.16),
    ];
    const isInTheWay = holes.some(
      ({ along, sill, width, height: tall }) =>
        Math.abs(point[0] - along) < width / 2 + TRIMMED && Math.abs(point[1] - sill - tall / 2) < tall / 2 + TRIMMED,
    );
    if (isInTheWay || hidden(sketch.place(point))) continue;
    const color = bloom && random.next() < 0.16 ? bloom : mix(GROWTH.deep, GROWTH.leaf, random.next());
    drawSprig(sketch.only('fine').at(point), color === bloom ? 0.2 : 0.27, color);
    if (leaf % 5 === 0) sketch.canvas.spare.push(() => drawSprig(sketch.only('coarse').at(point), 0.5, color));
  }
}

/** Each wraps a corner. It is a rose if the house has flowers, and else ivy. */
export function drawClimbers(wing: Wing, sides: readonly Side[], style: Style, hidden: Hidden): void {
  const { overgrown, flowers } = style;
  if (!overgrown) return;
  for (const [at, side] of sides.entries()) {
    const { random } = side.sketch;
    if (random.next() >= overgrown) continue;
    const bloom = random.next() < 0.6 ? flowers : undefined;
    drawClimber(wing, side, 1, bloom, hidden);
    drawClimber(wing, sides[(at + 1) % 4], -1, bloom, hidden);
  }
}
