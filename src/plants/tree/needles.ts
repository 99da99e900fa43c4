import { hypot, lerp } from '../../math/scalar.js';
import type { Vec3 } from '../../values/box.js';
import { mix, move, scaled } from '../../values/vectors.js';
import { tripleAt } from '../columns.js';
import type { PlantSurface } from '../plant-surface.js';
import { across, heading, UP, unit } from '../vectors.js';
import { addKite, addPoint, alongShoot, type Foliage, type Host, type LeafPoint, thinned } from './canopy.js';
import type { Shoot } from './wood.js';

/** A limb, or for a tree with none its trunk. */
interface Bough {
  shoot: Shoot;
  root: Vec3;
  tip: Vec3;
  /** From 0 at the lowest to 1 at the highest. */
  rise: number;
}

/** Stacked skirts with notched hems, at a share `size` of the boughs' reach. From far away they are the whole crown. */
function addSkirts(surface: PlantSurface, host: Host, boughs: Bough[], triangles: number, size: number): void {
  const { random, palette } = host;
  const tiers = Math.max(Math.min(Math.round(Math.sqrt(triangles / 2.4)), 12, boughs.length), 1);
  const points = Math.min(Math.floor(triangles / tiers / 2), 9);
  const top = alongShoot(host, host.shoots[0], 1);
  const tierAt = (tier: number): Bough[] =>
    boughs.slice(Math.floor((tier * boughs.length) / tiers), Math.floor(((tier + 1) * boughs.length) / tiers));
  for (let tier = 0; tier < tiers; tier++) {
    const own = tierAt(tier);
    const [{ root, rise, shoot }] = own;
    const reach = Math.max(...own.map(({ tip }) => hypot(tip[0] - root[0], tip[2] - root[2])));
    const hem = lerp(root[1], Math.min(...own.map(({ tip }) => tip[1])), size);
    const above = (step: number): Vec3 => (tier + step < tiers ? tierAt(tier + step)[0].root : top.position);
    const sway = host.sway.ofNodes[shoot.from];
    const peak = addPoint(surface, palette, {
      position: mix(above(1), above(2), 0.8),
      normal: UP,
      light: tier === tiers - 1 ? 0.9 : 0.12,
      sway: tier === tiers - 1 ? top.sway : sway,
      flutter: 0,
    });
    const turn = random.between(0, 360);
    for (let corner = 0; corner < 2 * points; corner++) {
      const isTip = corner % 2 === 0;
      const outward = heading(turn + (180 * (corner + random.between(-0.25, 0.25))) / points);
      const out = size * reach * (isTip ? random.between(0.9, 1.1) : 0.68);
      addPoint(surface, palette, {
        position: move([root[0], hem + (isTip ? 0 : 0.15 * reach), root[2]], outward, out),
        normal: move(outward, UP, 0.8),
        light: ((isTip ? 0.62 : 0.22) + 0.25 * rise) * Math.min(size * size, 1),
        sway: sway + out * host.sway.perMetre,
        flutter: 0,
      });
      surface.triangle(peak + 1 + corner, peak + 1 + ((corner + 1) % (2 * points)), peak);
    }
  }
}

/** A blade along the bough, and pairs of smaller ones that sweep out and down from it. */
function addBough(surface: PlantSurface, host: Host, { shoot, rise }: Bough, pairs: number): void {
  const { random, palette, traits } = host;
  const tone = 0.22 * rise + random.between(-0.08, 0.08);
  const size = traits.leafSize * (shoot.order === 0 ? traits.crownWidth / 2 : shoot.length + 0.06 * traits.crownWidth);
  const spray = (from: number, to: number, aside: number, width: number): void => {
    const start = alongShoot(host, shoot, from);
    const end = alongShoot(host, shoot, to);
    const side = across(start.direction);
    const tip = move(move(end.position, side, aside), UP, -0.5 * Math.abs(aside));
    const way = unit(move(tip, start.position, -1));
    const normal = move([way[0] + start.direction[0], 0, way[2] + start.direction[2]], UP, 1.6);
    const ends: [LeafPoint, LeafPoint] = [
      {
        position: move(start.position, UP, 0.05 * size),
        normal,
        light: tone + 0.45 * from,
        sway: start.sway,
        flutter: 0,
      },
      {
        position: tip,
        normal,
        light: tone + 0.45 + 0.45 * to + random.between(-0.08, 0.08),
        sway: end.sway,
        flutter: 0.5,
      },
    ];
    addKite(surface, palette, ends, {
      widest: 0.55,
      spread: scaled(across(way), width),
      fold: scaled(UP, -0.55 * width),
    });
  };
  if (pairs === 0) {
    spray(0, 1.1, 0, 0.3 * size);
    return;
  }
  const width = (0.17 * size) / Math.sqrt(pairs);
  spray(0.6, 1.12, 0, width);
  for (let pair = 0; pair < pairs; pair++) {
    for (const hand of [-1, 1]) {
      const from = lerp(0.2, 0.85, (pair + random.between(0.2, 0.8)) / pairs);
      spray(from, from + 0.25, hand * size * lerp(0.42, 0.08, from) * random.between(0.8, 1.2), width);
    }
  }
}

/** Flat sprays along each limb, round a dark core. */
export function needles(host: Host): Foliage {
  const { positions } = host.skeleton;
  const limbs = host.shoots.filter((shoot) => shoot.order === Math.min(host.traits.levels, 1));
  const boughs = limbs.map(
    (shoot, index): Bough => ({
      shoot,
      root: tripleAt(positions, shoot.from),
      tip: tripleAt(positions, shoot.last),
      rise: index / limbs.length,
    }),
  );
  return (surface, triangles) => {
    if (triangles < 120) return addSkirts(surface, host, boughs, triangles, 1.02);
    const end = surface.triangleCount + triangles;
    const near = triangles > 12 * boughs.length;
    addSkirts(surface, host, boughs, Math.min(0.3 * triangles, 200), near ? 0.7 : 0.92);
    const kept = thinned(boughs, Math.floor((end - surface.triangleCount) / 2));
    // Longer boughs have more sprays.
    let lengthLeft = kept.reduce((sum, { shoot }) => sum + shoot.length, 0);
    kept.forEach((bough, index) => {
      const spare = Math.floor((end - surface.triangleCount - 2 * (kept.length - index)) / 4);
      addBough(surface, host, bough, Math.min(Math.round((spare * bough.shoot.length) / lengthLeft), spare));
      lengthLeft -= bough.shoot.length;
    });
  };
}
