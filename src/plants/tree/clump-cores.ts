// The solid part of a crown: a ball for each clump or, from far away, one shell round them all.

import { hypot, lerp } from '../../math/scalar.js';
import type { Vec3 } from '../../values/box.js';
import { move } from '../../values/vectors.js';
import type { PlantSurface } from '../plant-surface.js';
import { heading, pointing, UP, unit } from '../vectors.js';
import { addPoint, type Host } from './canopy.js';
import { type Clump, type Clumps, lightOn, mergeClumps } from './clumps.js';
import { coaterFor } from './coat/coater.js';

/** Unit vectors in staggered rings between two poles, and the triangles that join them. */
interface Globe {
  directions: Vec3[];
  triangles: number[];
}

const MOST_GLOBE_TRIANGLES = 160;
/** A corner is buried within this share of a neighbour's core. */
const BURIED = 0.7;
/** The fewest triangles that still look round. */
const LEAST_BALL = 16;
/** With fewer triangles than this, a crown is one shell. */
export const LEAST_FOR_BALLS = 4 * LEAST_BALL;

function globeOf(mostTriangles: number): Globe {
  const count = Math.min(mostTriangles, MOST_GLOBE_TRIANGLES);
  const rings = Math.max(Math.round(Math.sqrt(count / 4.5)), 1);
  const sides = Math.max(Math.floor(count / (2 * rings)), 3);
  const directions: Vec3[] = [];
  const triangles: number[] = [];
  for (let ring = 0; ring < rings; ring++) {
    for (let side = 0; side < sides; side++) {
      directions.push(pointing((360 * (side + ring / 2)) / sides, lerp(-90, 90, (ring + 1) / (rings + 1))));
      const a = ring * sides + side;
      const b = ring * sides + ((side + 1) % sides);
      if (ring === 0) triangles.push(b, a, rings * sides);
      if (ring === rings - 1) triangles.push(a, b, rings * sides + 1);
      else triangles.push(a, b, a + sides, b, b + sides, a + sides);
    }
  }
  return { directions: [...directions, [0, -1, 0], [0, 1, 0]], triangles };
}

/** `size` is the share of each clump that is solid. Triangles inside a neighbour are left out. */
export function addBalls(surface: PlantSurface, host: Host, all: Clumps, triangles: number, size: number): void {
  const clumps = mergeClumps(all, Math.floor(triangles / LEAST_BALL));
  const globe = globeOf(triangles / clumps.list.length);
  const { squash } = clumps;
  const coater = coaterFor(clumps, host.palette);
  const { x, y, z, outX, outY, outZ } = coater.spots;
  const { directions } = globe;
  const buried = BURIED * size * (BURIED * size);
  for (const clump of clumps.list) {
    const [sin, , cos] = heading(host.random.between(0, 360));
    for (let corner = 0; corner < directions.length; corner++) {
      const direction = directions[corner];
      const depth = clump.radius * size * host.random.between(0.93, 1.07);
      outX[corner] = direction[0] * cos + direction[2] * sin;
      outY[corner] = direction[1];
      outZ[corner] = direction[2] * cos - direction[0] * sin;
      x[corner] = clump.centre[0] + outX[corner] * depth;
      y[corner] = clump.centre[1] + outY[corner] * depth * squash * (outY[corner] < 0 ? 0.8 : 1);
      z[corner] = clump.centre[2] + outZ[corner] * depth;
    }
    const first = surface.vertexCount;
    const clearances = coater.addCore(surface, clump, directions.length, 0.6 * Math.min(size - 1, 0));
    for (let at = 0; at < globe.triangles.length; at += 3) {
      const a = globe.triangles[at];
      const b = globe.triangles[at + 1];
      const c = globe.triangles[at + 2];
      if (clearances[a] >= buried || clearances[b] >= buried || clearances[c] >= buried)
        surface.triangle(first + a, first + b, first + c);
    }
  }
}

/** The clump that reaches farthest along a ray from the crown's centre, and how far. One that is missed counts for less. */
function farthestAlong({ list, centre, squash }: Clumps, ray: Vec3): { clump: Clump; reach: number } {
  const stretch = hypot(ray[0], ray[1] / squash, ray[2]);
  let best = { clump: list[0], reach: -Infinity };
  for (const clump of list) {
    const [x, y, z] = move(clump.centre, centre, -1);
    const along = (x * ray[0] + (y * ray[1]) / (squash * squash) + z * ray[2]) / stretch;
    const miss = Math.sqrt(Math.max(x * x + (y * y) / (squash * squash) + z * z - along * along, 0));
    const { radius } = clump;
    const reach = (along + (miss < radius ? Math.sqrt(radius * radius - miss * miss) : radius - miss)) / stretch;
    if (reach > best.reach) best = { clump, reach };
  }
  return best;
}

/** One skin, shrunk onto the clumps. With `hem`, its lower half hangs to that height. */
export function addShell(surface: PlantSurface, host: Host, clumps: Clumps, triangles: number, hem?: number): void {
  const globe = globeOf(triangles);
  const { centre, halfSize } = clumps;
  // Flat faces cut inside the curve that their corners lie on.
  const swell = 1 + 1.5 / (globe.triangles.length / 3);
  const first = surface.vertexCount;
  globe.directions.forEach(([x, y, z], index) => {
    const hangs = hem !== undefined && y < -0.05 && y > -1;
    const level = hangs ? unit([x, 0, z]) : [x, y, z];
    const ray: Vec3 = [level[0] * halfSize[0], level[1] * halfSize[1], level[2] * halfSize[2]];
    const { clump, reach } = farthestAlong(clumps, ray);
    // So few corners cannot follow every lump: they meet a smooth crown half way.
    let position = move(centre, ray, lerp(Math.max(reach, 0.4), 1, 0.5) * (Math.abs(y) < 1 ? swell : 0.92));
    const own = hangs ? unit(ray) : unit(move(position, clump.centre, -1));
    if (hangs) position = [position[0], lerp(centre[1], hem, Math.min(-y * (index % 2 ? 1.6 : 1.1), 1)), position[2]];
    const light = hangs ? 0.15 + 0.3 * (index % 2) : lightOn(clumps, clump, position[1], own[1]) - 0.18;
    const normal = move(move(own, [x, hangs ? 0 : y, z], 0.7), UP, 0.35);
    addPoint(surface, host.palette, { position, normal, light, sway: clump.sway, flutter: 0 });
  });
  for (let at = 0; at < globe.triangles.length; at += 3)
    surface.triangle(first + globe.triangles[at], first + globe.triangles[at + 1], first + globe.triangles[at + 2]);
}
