import { clamp } from '../../math/scalar.js';
import { stretchAt } from '../../path/cubic.js';
import type { Vec3 } from '../../values/box.js';
import { type Deck, pointOn } from './deck.js';

/** Bends a wall's own coordinates into the world: metres along it, up it, and out from its face. */
export type Face = (along: number, up: number, out: number) => Vec3;

/** The upright face through a deck's left (-1) or right (1) edge. It bends and climbs with the road. */
export function flankOf(deck: Deck, side: number): Face {
  return (along, up, out) => {
    const first = stretchAt(deck.along, along);
    const t = clamp((along - deck.along[first]) / (deck.along[first + 1] - deck.along[first] || 1), 0, 1);
    const from = pointOn(deck, first, side);
    const to = pointOn(deck, first + 1, side);
    const outX = -side * (deck.headingZ[first] * (1 - t) + deck.headingZ[first + 1] * t);
    const outZ = side * (deck.headingX[first] * (1 - t) + deck.headingX[first + 1] * t);
    return [
      from[0] + (to[0] - from[0]) * t + out * outX,
      from[1] + (to[1] - from[1]) * t + up,
      from[2] + (to[2] - from[2]) * t + out * outZ,
    ];
  };
}

/** A face over the line from one place to another: `along` is metres from the first, and it looks away from `behind`. */
export function faceBetween(from: Vec3, to: Vec3, behind: Vec3): { face: Face; length: number } {
  const [dx, dy, dz] = [to[0] - from[0], to[1] - from[1], to[2] - from[2]];
  const length = Math.sqrt(dx * dx + dz * dz) || 1;
  const turn = Math.sign((from[0] - behind[0]) * dz - (from[2] - behind[2]) * dx) / length;
  const face: Face = (along, up, out) => {
    const t = along / length;
    return [from[0] + dx * t + out * dz * turn, from[1] + dy * t + up, from[2] + dz * t - out * dx * turn];
  };
  return { face, length };
}
