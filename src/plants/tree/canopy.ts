import { type Color, hexColor } from '../../math/color.js';
import type { Random } from '../../math/random.js';
import { clamp } from '../../math/scalar.js';
import type { Vec3 } from '../../values/box.js';
import { mix, move } from '../../values/vectors.js';
import { tripleAt } from '../columns.js';
import type { PlantSurface } from '../plant-surface.js';
import type { Sway } from '../skeleton.js';
import { unit } from '../vectors.js';
import type { TreeTraits } from './options.js';
import type { Shoot, Wood } from './wood.js';

/** What foliage grows on. */
export interface Host extends Wood {
  traits: TreeTraits;
  sway: Sway;
  random: Random;
  palette: Palette;
}

/** Adds one level of detail of a tree's foliage, in at most so many triangles. */
export type Foliage = (surface: PlantSurface, triangles: number) => void;

/** Light is painted into leaves: deep in the crown they are darker and bluer. */
export interface Palette {
  shade: Color;
  sunlit: Color;
}

export function paletteOf(leafColor: string): Palette {
  const sunlit = hexColor(leafColor);
  return { sunlit, shade: [0.15 * sunlit[0], 0.3 * sunlit[1], 0.6 * sunlit[2]] };
}

/** `light` is 0 in shade and 1 in full sun. */
function paintLeaf(surface: PlantSurface, { shade, sunlit }: Palette, light: number): void {
  const amount = clamp(light, 0, 1.2);
  surface.paint(
    shade[0] + (sunlit[0] - shade[0]) * amount,
    shade[1] + (sunlit[1] - shade[1]) * amount,
    shade[2] + (sunlit[2] - shade[2]) * amount,
  );
}

export interface LeafPoint {
  position: Vec3;
  normal: Vec3;
  light: number;
  sway: number;
  flutter: number;
}

/** All foliage has some, by which shaders tell it from wood. */
export const LEAST_FLUTTER = 0.1;

export function addPoint(surface: PlantSurface, palette: Palette, point: LeafPoint): number {
  paintLeaf(surface, palette, point.light);
  surface.face(point.normal[0], point.normal[1], point.normal[2]);
  surface.blow(point.sway, Math.max(point.flutter, LEAST_FLUTTER));
  return surface.vertex(point.position[0], point.position[1], point.position[2]);
}

/** Two triangles from `base` to `tip`, whose side corners lie `spread` either way of a place `widest` of the way along. */
export function addKite(
  surface: PlantSurface,
  palette: Palette,
  [base, tip]: readonly [LeafPoint, LeafPoint],
  shape: { widest: number; spread: Vec3; fold: Vec3 },
): void {
  const { widest, spread, fold } = shape;
  const first = addPoint(surface, palette, base);
  const [x, y, z] = move(mix(base.position, tip.position, widest), fold);
  paintLeaf(surface, palette, base.light + widest * (tip.light - base.light) - 0.06);
  surface.blow(base.sway + widest * (tip.sway - base.sway), base.flutter + widest * (tip.flutter - base.flutter));
  surface.vertex(x - spread[0], y - spread[1], z - spread[2]);
  surface.vertex(x + spread[0], y + spread[1], z + spread[2]);
  addPoint(surface, palette, tip);
  surface.facingTriangle(first, first + 1, first + 3);
  surface.facingTriangle(first, first + 3, first + 2);
}

/** The place a share of the way along a shoot's nodes. */
export function alongShoot(host: Host, shoot: Shoot, share: number): { position: Vec3; direction: Vec3; sway: number } {
  const steps = shoot.last - shoot.first + 1;
  const step = Math.min(Math.floor(share * steps), steps - 1);
  const from = step === 0 ? shoot.from : shoot.first + step - 1;
  const to = shoot.first + step;
  const [start, end] = [tripleAt(host.skeleton.positions, from), tripleAt(host.skeleton.positions, to)];
  const rest = share * steps - step;
  const { ofNodes } = host.sway;
  return {
    position: mix(start, end, rest),
    direction: unit(move(end, start, -1)),
    sway: ofNodes[from] + rest * (ofNodes[to] - ofNodes[from]),
  };
}

/** At most `count` of the items, evenly spread. */
export function thinned<Item>(items: readonly Item[], count: number): readonly Item[] {
  if (count >= items.length) return items;
  return Array.from({ length: count }, (_, at) => items[Math.floor(((at + 0.5) * items.length) / count)]);
}
