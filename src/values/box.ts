import { clamp } from '../math/scalar.js';
import { LIMITS } from './limits.js';

/** Two numbers. As a place they are x and z. */
export type Vec2 = readonly [number, number];
/** A place or a direction, with Y up. */
export type Vec3 = readonly [x: number, y: number, z: number];

/** A rectangle of the ground plane, in metres. It owns its minimum edges and not its maximum ones. */
export type Box = readonly [minX: number, minZ: number, maxX: number, maxZ: number];

/** A box that holds every world. */
export function everywhere(): Box {
  return [-LIMITS.coordinate, -LIMITS.coordinate, LIMITS.coordinate, LIMITS.coordinate];
}

/** The box with `margin` more metres on every side. */
export function padBox(box: Box, margin: number): Box {
  return [box[0] - margin, box[1] - margin, box[2] + margin, box[3] + margin];
}

/** Whether the half-open box owns the point. */
export function boxOwns(box: Box, x: number, z: number): boolean {
  return x >= box[0] && x < box[2] && z >= box[1] && z < box[3];
}

/** Whether two boxes overlap or touch. */
export function boxesTouch(a: Box, b: Box): boolean {
  return a[0] <= b[2] && b[0] <= a[2] && a[1] <= b[3] && b[1] <= a[3];
}

/** The part that two boxes share, or undefined if it has no area. */
export function intersectBoxes(a: Box, b: Box): Box | undefined {
  const box: Box = [Math.max(a[0], b[0]), Math.max(a[1], b[1]), Math.min(a[2], b[2]), Math.min(a[3], b[3])];
  return box[0] < box[2] && box[1] < box[3] ? box : undefined;
}

export function uniteBoxes(a: Box, b: Box): Box {
  return [Math.min(a[0], b[0]), Math.min(a[1], b[1]), Math.max(a[2], b[2]), Math.max(a[3], b[3])];
}

export function boxArea(box: Box): number {
  return (box[2] - box[0]) * (box[3] - box[1]);
}

export function boxContains(outer: Box, inner: Box): boolean {
  return outer[0] <= inner[0] && outer[1] <= inner[1] && outer[2] >= inner[2] && outer[3] >= inner[3];
}

/** Keeps a place that f32 has rounded past a box, or that lies on its far edges, within it. */
const INSET = 1e-3;

/** The nearest place that the box owns, to a millimetre; with no box, the place itself. */
export function nearestWithin(box: Box | undefined, place: Vec2): Vec2 {
  if (!box) return place;
  const [x, z] = place.map((value, side) => {
    const inset = Math.min(INSET, (box[side + 2] - box[side]) / 2);
    return clamp(value, box[side], box[side + 2] - inset);
  });
  return [x, z];
}
