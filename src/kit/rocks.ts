// Stones about 1 wide, made as rock breaks: a lump is split along random planes, and its edges then wear.

import type { Color } from '../math/color.js';
import type { Random } from '../math/random.js';
import { smoothstep } from '../math/scalar.js';
import { asin, DEGREE } from '../math/trigonometry.js';
import { heading, pointing } from '../plants/vectors.js';
import { hullOf } from '../solid/hull.js';
import { stoneBody } from '../solid/paint.js';
import { Solid } from '../solid/solid.js';
import type { Vec3 } from '../values/box.js';
import { cross, dot, mix, move, scaled } from '../values/vectors.js';
import { blotches, weathered } from './weathered.js';

export interface StoneOptions {
  color: string;
  moss: number;
}

interface Plane {
  normal: Vec3;
  distance: number;
}

/** A convex stone with sharp edges, and the same with worn ones. */
interface Block {
  sharp: Solid;
  worn: Solid;
}

export const STONE_COLOR = '#8e9394';
const GOLDEN_ANGLE = 137.508;
/** How far below the middle of a lump of radius 1 the ground is. A stone sinks until all its base is down, so a narrow one suits slopes. */
const BED = 0.45;
/** Degrees. The facets stay apart, and gentle swells within one blend. */
const CREASE = 16;

/** The bed, and planes spread evenly over the rest of the lump, each then tipped and moved. */
function fractures(random: Random, count: number): Plane[] {
  const planes = Array.from({ length: count }, (_, index): Plane => {
    const rise = asin(1 - (1.55 * (index + 0.5)) / count) / DEGREE;
    const normal = pointing(index * GOLDEN_ANGLE + random.between(-22, 22), rise + random.between(-11, 11));
    // The highest cuts deepest, which leaves a table for moss.
    return { normal, distance: index === 0 ? random.between(0.5, 0.68) : random.between(0.7, 1) };
  });
  return [{ normal: [0, -1, 0], distance: BED }, ...planes];
}

/** Where three planes meet inside all the others. */
function cornersOf(planes: readonly Plane[]): Vec3[] {
  const corners: Vec3[] = [];
  for (const [first, a] of planes.entries()) {
    for (const [second, b] of planes.slice(0, first).entries()) {
      for (const c of planes.slice(0, second)) {
        const [bc, ca, ab] = [cross(b.normal, c.normal), cross(c.normal, a.normal), cross(a.normal, b.normal)];
        const corner = scaled(
          move(move(scaled(bc, a.distance), ca, b.distance), ab, c.distance),
          1 / dot(a.normal, bc),
        );
        if (planes.every(({ normal, distance }) => dot(normal, corner) <= distance + 1e-9)) corners.push(corner);
      }
    }
  }
  return corners;
}

function block(random: Random, facets: number, size: Vec3, at: Vec3 = [0, 0, 0]): Block {
  const planes = fractures(random, facets);
  const corners = cornersOf(planes);
  // Each facet draws in toward its middle, and the hull bridges the gaps with bevels.
  const drawnIn = planes.flatMap(({ normal, distance }) => {
    const facet = corners.filter((corner) => dot(normal, corner) > distance - 1e-9);
    const middle = facet.reduce((sum, corner) => move(sum, corner, 1 / facet.length), [0, 0, 0]);
    return facet.map((corner) => mix(corner, middle, normal[1] === -1 ? 0 : random.between(0.07, 0.2)));
  });
  const rotate: Vec3 = [0, random.between(0, 360), 0];
  const [sharp, worn] = [corners, drawnIn].map((points) => {
    const lump = new Solid(stoneBody(hullOf(Float64Array.from(points.flat())))).translate([0, BED, 0]);
    const { min, max } = lump.extent;
    const scale: Vec3 = [size[0] / (max[0] - min[0]), size[1] / max[1], size[2] / (max[2] - min[2])];
    return lump.transform({ scale, rotate, translate: at });
  });
  return { sharp, worn };
}

/** Each facet has a tone of its own, and the stone darkens toward the damp ground. */
function finish(random: Random, levels: readonly Solid[], { color, moss }: StoneOptions): Solid[] {
  const surface = weathered({ seed: random.next(), color, patchSize: 0.3, moss: moss * random.between(0.7, 1.15) });
  const [tone, stain, warmth] = [0.5, 0.2, 0.5].map((size) => blotches(random, size));
  const shade = random.between(0.85, 1.05);
  const paint = (position: Vec3, normal: Vec3): Color => {
    const light =
      shade * (1 + 0.14 * tone(normal) + 0.1 * stain(position)) * (0.62 + 0.38 * smoothstep(0, 0.3, position[1]));
    const warm = 0.06 * warmth(position);
    const [red, green, blue] = scaled(surface(position, normal), light);
    return [Math.min(red * (1 + warm), 1), Math.min(green, 1), Math.min(blue * (1 - warm), 1)];
  };
  return levels.map((solid) => solid.normals({ creaseAngle: CREASE }).paint(paint));
}

/** Levels of detail, finest first. */
export function rockLevels(random: Random, options: StoneOptions): Solid[] {
  const { sharp, worn } = block(random, 15, [1, random.between(0.42, 0.66), random.between(0.68, 0.92)]);
  return finish(random, [worn, sharp, sharp.simplify({ ratio: 0.45 })], options);
}

/** Levels of detail, finest first. */
export function boulderLevels(random: Random, options: StoneOptions): Solid[] {
  const main = block(random, 20, [1, random.between(0.62, 0.8), random.between(0.75, 0.95)]);
  const side = random.between(0, 360);
  const [second, third] = [0.5, 0.28].map((width, index) => {
    const size: Vec3 = [width, width * random.between(0.6, 0.85), width * 0.85];
    return block(random, 12, size, scaled(heading(side + index * random.between(45, 110)), 0.34 + 0.08 * index));
  });
  const finest = main.worn.subdivide({ edgeLength: 0.2 }).join(second.worn, third.sharp);
  const middle = main.worn.join(second.sharp, third.sharp);
  return finish(random, [finest, middle, main.sharp.join(second.sharp).simplify({ ratio: 0.6 })], options);
}
