import { hypot } from '../../math/scalar.js';
import { cosDegrees, sinDegrees } from '../../math/trigonometry.js';
import type { PlantSurface } from '../plant-surface.js';
import { type Foliage, type Host, paintLeaf } from './canopy.js';
import { addBalls, addShell, LEAST_FOR_BALLS } from './clump-cores.js';
import { type Clumps, clearance, lightOn, planClumps, softNormal } from './clumps.js';

interface Habit {
  squash: number;
  /** The share of a clump that is solid, seen from near. */
  core: number;
  /** The greatest distance of a leaf from its clump's centre, in radii. */
  reach: number;
  /** The area of the leaves as a share of the clumps' open surface. */
  cover: number;
  /** How strongly leaves point down. */
  hang: number;
}

const DENSE: Habit = { squash: 0.8, core: 0.9, reach: 1.03, cover: 0.4, hang: 0.5 };
const AIRY: Habit = { squash: 1.25, core: 0.62, reach: 1.08, cover: 0.27, hang: 1.6 };

const GOLDEN_COS = /* @__PURE__ */ cosDegrees(137.5);
const GOLDEN_SIN = /* @__PURE__ */ sinDegrees(137.5);
/** A leaf's width as a share of its length. */
const BREADTH = 0.62;
/** Nearer than this to a neighbour's centre, in its radii, a leaf would be hidden. */
const HIDDEN = 0.85;
/** With no more triangles than this, the cores must stand for the whole clumps. */
const FEW_TRIANGLES = 600;

/** The area of each clump that lies inside no other, from a sample of places. */
function openAreas({ list, squash }: Clumps): number[] {
  const samples = 32;
  return list.map((clump) => {
    const { centre, radius } = clump;
    let [open, cos, sin] = [0, 1, 0];
    for (let sample = 0; sample < samples; sample++) {
      const up = 1 - (2 * sample + 1) / samples;
      const out = radius * Math.sqrt(1 - up * up);
      [cos, sin] = [cos * GOLDEN_COS - sin * GOLDEN_SIN, sin * GOLDEN_COS + cos * GOLDEN_SIN];
      const y = centre[1] + up * radius * squash;
      if (y > 0 && clearance(clump, squash, centre[0] + cos * out, y, centre[2] + sin * out) > HIDDEN) open++;
    }
    return (4 * Math.PI * radius * radius * squash * Math.max(open, 1)) / samples;
  });
}

interface Coat {
  /** Of the clump. */
  index: number;
  /** Up to `count` leaves take those of `tries` places that are not hidden. */
  count: number;
  tries: number;
  length: number;
  hang: number;
  /** The least and greatest distance from the clump's centre, in radii. */
  depths: readonly [number, number];
}

/** Coats a clump with leaves, on a golden-angle spiral. */
function addCoat(surface: PlantSurface, { random, palette }: Host, clumps: Clumps, coat: Coat): void {
  const clump = clumps.list[coat.index];
  const { centre, radius, sway } = clump;
  const { squash } = clumps;
  const { depths, hang } = coat;
  let left = coat.count;
  let cos = 1;
  let sin = 0;
  for (let place = 0; place < coat.tries && left > 0; place++) {
    const turned = cos * GOLDEN_COS - sin * GOLDEN_SIN;
    sin = sin * GOLDEN_COS + cos * GOLDEN_SIN;
    cos = turned;
    const outY = 1 - (2 * place + 1) / coat.tries;
    const level = Math.sqrt(1 - outY * outY);
    const outX = cos * level;
    const outZ = sin * level;
    const draw = random.next();
    const depth = radius * (depths[0] + (depths[1] - depths[0]) * draw);
    const x = centre[0] + outX * depth;
    const y = centre[1] + outY * depth * squash * (outY < 0 ? 0.8 : 1);
    const z = centre[2] + outZ * depth;
    if (y < 0) continue;
    const clear = clearance(clump, squash, x, y, z);
    if (clear < HIDDEN) continue;
    left--;

    // The leaf faces out of its clump, give or take, and points down and away.
    const strayX = 2 * random.next() - 1;
    const strayY = 2 * random.next() - 1;
    const strayZ = 2 * random.next() - 1;
    let faceX = outX + 0.75 * strayX;
    let faceY = outY + 0.75 * strayY + 0.3;
    let faceZ = outZ + 0.75 * strayZ;
    const toUnit = 1 / (hypot(faceX, faceY, faceZ) + 1e-9);
    faceX *= toUnit;
    faceY *= toUnit;
    faceZ *= toUnit;
    const wayX = strayY + 0.5 * outX;
    const wayY = strayZ - hang;
    const wayZ = strayX + 0.5 * outZ;
    let sideX = faceY * wayZ - faceZ * wayY;
    let sideY = faceZ * wayX - faceX * wayZ;
    let sideZ = faceX * wayY - faceY * wayX;
    const half = (coat.length * (0.5 + 0.12 * strayZ)) / (hypot(sideX, sideY, sideZ) + 1e-9);
    const alongX = (sideY * faceZ - sideZ * faceY) * half;
    const alongY = (sideZ * faceX - sideX * faceZ) * half;
    const alongZ = (sideX * faceY - sideY * faceX) * half;
    sideX *= half * BREADTH;
    sideY *= half * BREADTH;
    sideZ *= half * BREADTH;

    const normal = softNormal(clumps, [x, y, z], [outX, outY, outZ]);
    surface.face(normal[0] + 0.3 * faceX, normal[1] + 0.3 * faceY, normal[2] + 0.3 * faceZ);
    const light = lightOn(clumps, clump, y, outY) + 0.2 * draw + 0.3 * Math.min(clear - 1.2, 0) + 0.05 * strayX;
    paintLeaf(surface, palette, light - 0.03);
    surface.blow(sway, 0.3);
    const base = surface.vertex(x - alongX, y - alongY, z - alongZ);
    surface.vertex(x - 0.15 * alongX - sideX, y - 0.15 * alongY - sideY, z - 0.15 * alongZ - sideZ);
    surface.vertex(x - 0.15 * alongX + sideX, y - 0.15 * alongY + sideY, z - 0.15 * alongZ + sideZ);
    paintLeaf(surface, palette, light + 0.08);
    surface.blow(sway, 1);
    surface.vertex(x + alongX, y + alongY, z + alongZ);
    surface.triangle(base, base + 1, base + 3);
    surface.triangle(base, base + 3, base + 2);
  }
}

/** Clumps of leaves round solid cores: `clumps` are dense, and `leaves` let the sky through. */
export function broadleaf(host: Host): Foliage {
  const habit = host.traits.foliage === 'clumps' ? DENSE : AIRY;
  const clumps = planClumps(host, habit.squash);
  const areas = openAreas(clumps);
  const area = areas.reduce((sum, each) => sum + each, 0);
  return (surface, triangles) => {
    if (triangles < LEAST_FOR_BALLS) return addShell(surface, host, clumps, triangles);
    const end = surface.triangleCount + triangles;
    const near = triangles > FEW_TRIANGLES;
    const cores = near ? 0.2 * habit.core * triangles : Math.min(triangles, 50 + 0.5 * triangles);
    const core = near ? habit.core : 0.64 + 0.45 * habit.core;
    addBalls(surface, host, clumps, cores, core);
    const depths = [core - 0.05, Math.max(core + 0.05, habit.reach)] as const;

    const count = Math.floor((end - surface.triangleCount) / 2);
    const fitting = Math.sqrt((2 * habit.cover * area) / (BREADTH * count));
    const length = host.traits.leafSize * Math.min(fitting, 0.55 * clumps.list[0].radius);
    let areaLeft = area;
    clumps.list.forEach(({ radius }, index) => {
      const left = Math.floor((end - surface.triangleCount) / 2);
      const share = Math.min(areas[index] / areaLeft, 1);
      const whole = 4 * Math.PI * radius * radius * habit.squash;
      const tries = Math.round((left * share * whole) / areas[index]);
      addCoat(surface, host, clumps, { index, hang: habit.hang, depths, count: left, tries, length });
      areaLeft = Math.max(areaLeft - areas[index], 1e-30);
    });
  };
}
