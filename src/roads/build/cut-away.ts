// Takes from a road's triangles what a major road covers, so that the two abut and never overlap.

import { lerp } from '../../math/scalar.js';
import { type Box, boxesTouch, type Vec3 } from '../../values/box.js';
import { mix } from '../../values/vectors.js';
import { pointOn, type Run } from './deck.js';
import { meet } from './junctions.js';
import type { Vertex } from './mesh-builder.js';
import { nearestSegment, type Stretch } from './segment.js';

/** Metres within which a corner counts as on a line. */
const TOLERANCE = 1e-6;
/** Metres within which a new corner counts as on the major road's edge. */
const ON_EDGE = 0.03;

/** A segment's outline, counter-clockwise from above. */
export interface Cutter {
  readonly corners: readonly Vec3[];
  readonly box: Box;
  readonly stretch: Stretch;
}

function boxAround(points: readonly Vec3[]): Box {
  const [x, z] = [0, 2].map((axis) => points.map((point) => point[axis]));
  return [Math.min(...x), Math.min(...z), Math.max(...x), Math.max(...z)];
}

export function cuttersOf(stretches: readonly Stretch[]): Cutter[] {
  return stretches.flatMap((stretch) =>
    stretch.segments.map(({ deck, first }) => {
      const corners = [
        pointOn(deck, first, -1),
        pointOn(deck, first, 1),
        pointOn(deck, first + 1, 1),
        pointOn(deck, first + 1, -1),
      ];
      return { corners, box: boxAround(corners), stretch };
    }),
  );
}

export function blend(from: Vertex, to: Vertex, t: number): Vertex {
  return {
    position: mix(from.position, to.position, t),
    normal: mix(from.normal, to.normal, t),
    uv: [lerp(from.uv[0], to.uv[0], t), lerp(from.uv[1], to.uv[1], t)],
    color: mix(from.color, to.color, t),
  };
}

/** The parts of a convex polygon that lie inside and outside one edge of a cutter. Either may be empty. */
function split(polygon: Vertex[], from: Vec3, to: Vec3): [inside: Vertex[], outside: Vertex[]] {
  const [dx, dz] = [to[0] - from[0], to[2] - from[2]];
  const length = Math.sqrt(dx * dx + dz * dz);
  if (length < TOLERANCE) return [polygon, []];
  const depths = polygon.map(({ position: [x, , z] }) => ((x - from[0]) * dz - (z - from[2]) * dx) / length);
  if (depths.every((depth) => depth > -TOLERANCE)) return [polygon, []];
  if (depths.every((depth) => depth < TOLERANCE)) return [[], polygon];
  const inside: Vertex[] = [];
  const outside: Vertex[] = [];
  polygon.forEach((corner, at) => {
    const next = (at + 1) % polygon.length;
    if (depths[at] >= 0) inside.push(corner);
    if (depths[at] <= 0) outside.push(corner);
    if (depths[at] * depths[next] >= 0) return;
    const cut = blend(corner, polygon[next], depths[at] / (depths[at] - depths[next]));
    inside.push(cut);
    outside.push(cut);
  });
  return [inside, outside];
}

function subtract(polygon: Vertex[], { corners }: Cutter): Vertex[][] {
  const kept: Vertex[][] = [];
  let rest = polygon;
  for (const [at, corner] of corners.entries()) {
    const [inside, outside] = split(rest, corner, corners[(at + 1) % corners.length]);
    if (inside.length === 0) return [polygon];
    if (outside.length > 0) kept.push(outside);
    rest = inside;
  }
  return kept;
}

/** What is left of a run's triangle, as convex polygons. Corners along a cut take the major road's height. */
export function cutAway(triangle: Vertex[], run: Run, cutters: readonly Cutter[]): Vertex[][] {
  const box = boxAround(triangle.map(({ position }) => position));
  const near = cutters.filter(
    (cutter) => boxesTouch(box, cutter.box) && meet(run, triangle[0].position[1], cutter.stretch, cutter.corners[0][1]),
  );
  const parts = near.reduce((polygons, cutter) => polygons.flatMap((part) => subtract(part, cutter)), [triangle]);
  const stretches = [...new Set(near.map(({ stretch }) => stretch))];
  const seated = (corner: Vertex): Vertex => {
    const [x, , z] = corner.position;
    const edge = triangle.includes(corner) ? undefined : nearestSegment(stretches, x, z, ON_EDGE);
    return edge ? { ...corner, position: [x, edge.segment.height(0), z] } : corner;
  };
  return parts.map((part) => part.map(seated));
}
