import { lerp } from '../../math/scalar.js';
import type { Vec3 } from '../../values/box.js';
import { cross, move, scaled } from '../../values/vectors.js';
import type { PlantSurface } from '../plant-surface.js';
import { across, UP, unit } from '../vectors.js';
import { addKite, addPoint, alongShoot, type Foliage, type Host, thinned } from './canopy.js';
import type { Shoot } from './wood.js';

interface Frond {
  shoot: Shoot;
  /** Level, and square to the whole frond. */
  side: Vec3;
  light: number;
  /** The length of its longest leaflets. */
  breadth: number;
}

/** The share of a frond that is bare stalk. */
const STALK = 0.12;

/** How long the leaflets are at a share of the way along, from 0 to 1. */
function outline(share: number): number {
  return Math.min(0.45 + 2.2 * share, 1, 0.38 + 1.5 * (1 - share));
}

function normalOf(side: Vec3, direction: Vec3, hand: number): Vec3 {
  return move(move(cross(direction, side), UP, 0.9), side, 0.45 * hand);
}

function addLeaflets(surface: PlantSurface, host: Host, { shoot, side, light, breadth }: Frond, pairs: number): void {
  const { random } = host;
  const width = (0.62 * shoot.length) / pairs;
  for (let pair = 0; pair < pairs; pair++) {
    const share = pair / (pairs - 0.8);
    const { position, direction, sway } = alongShoot(host, shoot, lerp(STALK, 1, share));
    for (const hand of [-1, 1]) {
      const swept = move(scaled(side, hand * lerp(1, 0.35, share * share)), direction, lerp(0.35, 1, share));
      const way = unit(move(swept, UP, -random.between(0.45, 0.9)));
      const normal = normalOf(side, direction, hand);
      const tip = move(position, way, breadth * outline(share));
      addKite(
        surface,
        host.palette,
        [
          { position, normal, light: light - 0.1 + 0.15 * share, sway, flutter: 0.3 * share },
          { position: tip, normal, light: light + random.between(0.15, 0.35), sway, flutter: 1 },
        ],
        { widest: 0.3, spread: scaled(direction, width), fold: scaled(UP, 0.06 * breadth) },
      );
    }
  }
}

/** The whole frond as a saw-edged roof, of two triangles for each tooth. */
function addBlade(surface: PlantSurface, host: Host, { shoot, side, light, breadth }: Frond, teeth: number): void {
  const pointAt = (share: number, hand: number): number => {
    const { position, direction, sway } = alongShoot(host, shoot, share);
    const out = hand * breadth * outline(share) * (teeth > 2 ? 0.8 : 0.62);
    return addPoint(surface, host.palette, {
      position: move(move(position, side, out), UP, -0.55 * Math.abs(out)),
      normal: normalOf(side, direction, hand),
      light: light + 0.15 * Math.abs(hand),
      sway,
      flutter: 0.5 * Math.abs(hand),
    });
  };
  for (let tooth = 0; tooth < teeth; tooth++) {
    const base = pointAt(Math.max(tooth - 0.5, 0) / teeth, 0);
    const tip = pointAt((tooth + 1.1) / teeth, 0);
    for (const hand of [-1, 1])
      surface.facingTriangle(base, pointAt((tooth + (teeth > 2 ? 0.95 : 0.55)) / teeth, hand), tip);
  }
}

/** A feather of leaflets along each of the last branches, as on a palm or a tree fern. */
export function fronds(host: Host): Foliage {
  const { traits, random } = host;
  const stalks = host.shoots.filter((shoot) => shoot.order === traits.levels);
  const all = stalks.map(
    (shoot, index): Frond => ({
      shoot,
      side: across(alongShoot(host, shoot, 0.5).direction),
      light: lerp(0.3, 0.8, index / stalks.length) + random.between(-0.08, 0.08),
      breadth: 0.27 * shoot.length * traits.leafSize,
    }),
  );
  return (surface, triangles) => {
    const kept = thinned(all, Math.floor(triangles / 2));
    const each = triangles / kept.length;
    for (const frond of kept) {
      if (each >= 36) addLeaflets(surface, host, frond, Math.floor(each / 4));
      else addBlade(surface, host, frond, Math.floor(each / 2));
    }
  };
}
