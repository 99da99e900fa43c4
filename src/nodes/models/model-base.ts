// Where a described model meets the ground, and the room that it takes. All of it is in the space of its file.

import { convexHull } from '../../mesh/convex-hull.js';
import { BASE_SHARE, outlineBelow } from '../../mesh/make-asset.js';
import type { Vec2, Vec3 } from '../../values/box.js';
import { cornersOf, middleOf } from '../../values/flat.js';
import { type Extent, extentOf, type Mesh } from '../../values/mesh.js';
import { WorldloomError } from '../../values/problem.js';
import type { Description } from './description.js';

export interface Art {
  readonly meshes: readonly Mesh[];
  /** As measured, or as its node gives them. */
  readonly footprint: readonly Vec2[];
  readonly level: number;
}

export interface Base {
  readonly footprint: readonly Vec2[];
  /** The middle of the footprint, at the ground level. */
  readonly anchor: Vec3;
  /** Corners of what was declared: layout keeps all of it clear, however small the art. */
  readonly room: readonly Vec3[];
}

/** Metres by which art may pass what is declared and yet count as within it. */
export const LEEWAY = 0.001;

/** A size lies about the file's origin if the base fits in it there, and otherwise about the base. */
function rectangleOf([width, depth]: Vec2, base: readonly Vec2[]): Vec2[] {
  const fits = base.every(([x, z]) => Math.abs(x) <= width / 2 + LEEWAY && Math.abs(z) <= depth / 2 + LEEWAY);
  const [x, z] = fits ? [0, 0] : middleOf(base);
  return [...cornersOf([x - width / 2, z - depth / 2, x + width / 2, z + depth / 2])];
}

function roomOf(bounds: Vec3 | Extent, art: readonly Vec2[], bottom: number): Vec3[] {
  const [outline, top] =
    'min' in bounds
      ? [cornersOf([bounds.min[0], bounds.min[2], bounds.max[0], bounds.max[2]]), bounds.max[1]]
      : [rectangleOf([bounds[0], bounds[2]], art), bottom + bounds[1]];
  return outline.map(([x, z]) => [x, top, z]);
}

function baseAt(meshes: readonly Mesh[], level: number): Vec2[] {
  const { min, max } = extentOf(meshes);
  if (level >= max[1]) {
    const span = [min[1], max[1]].map((height) => Number(height.toPrecision(4))).join(' to ');
    const message = `its groundLevel, ${level}, would bury all of it: it spans ${span} m in height, once scaled.`;
    throw new WorldloomError('INVALID_VALUE', message);
  }
  const foot = Math.max(level, min[1]);
  return outlineBelow(meshes, foot + (max[1] - foot) * BASE_SHARE);
}

function outlineOf(footprint: NonNullable<Description['footprint']>, base: readonly Vec2[]): Vec2[] {
  const outline = convexHull(
    typeof footprint[0] === 'number' ? rectangleOf(footprint as Vec2, base) : (footprint as Vec2[]),
  );
  if (outline.length > 2) return outline;
  throw new WorldloomError('INVALID_VALUE', 'the corners of its footprint lie on one line, and enclose nothing.');
}

export function baseOfArt(art: Art, { groundLevel, footprint: given }: Description, bounds?: Vec3 | Extent): Base {
  const level = groundLevel ?? art.level;
  const measured = groundLevel === undefined ? art.footprint : baseAt(art.meshes, level);
  const box = bounds ? roomOf(bounds, measured, art.level) : [];
  const declared = given ? outlineOf(given, measured) : convexHull(box.map(([x, , z]) => [x, z]));
  const footprint = declared.length > 0 ? declared : measured;
  const [x, z] = footprint.length > 0 ? middleOf(footprint) : [0, 0];
  return { footprint, anchor: [x, level, z], room: [...box, ...declared.map(([x, z]): Vec3 => [x, level, z])] };
}
