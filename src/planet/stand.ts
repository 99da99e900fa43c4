// Stands models on a planet: up is away from its centre, and each sinks until no part of its base floats.

import { cosDegrees, sinDegrees } from '../math/trigonometry.js';
import { clipTo } from '../mesh/cut-polygon.js';
import type { Asset } from '../values/asset.js';
import type { Vec2, Vec3 } from '../values/box.js';
import { TRANSFORM_STRIDE } from '../values/things.js';
import { between, dot, lengthOf, mix, move, scaled, unit } from '../values/vectors.js';
import { cellsNear, cellTriangles } from './cube-sphere.js';
import { listBlocks } from './pattern.js';
import { frameAt, toLatLong } from './places.js';
import { cellCorners, type Shell, verticesAlong } from './shell.js';

export interface Stander {
  readonly asset: Asset;
  /** On the ground. */
  readonly anchor: Vec3;
  /** Of the ground at the anchor. */
  readonly normal: Vec3;
  readonly scale: number;
  /** Degrees anticlockwise from above. At 0 its front faces south, as on a land. */
  readonly yaw: number;
}

export interface StandOptions {
  /** How far things lean from upright toward the ground's normal, from 0 to 1. */
  readonly tilt: number;
  /** The metres that a base may leave beneath it. */
  readonly gap: number;
}

/** The turn about Y, then the tip from the north pole down to the axis, then the turn to its longitude. */
function rotationOf(axis: Vec3, yaw: number): number[] {
  const { latitude, longitude } = toLatLong(axis);
  const [tipped, kept] = [sinDegrees(45 - latitude / 2), cosDegrees(45 - latitude / 2)];
  const [apart, together] = [(longitude - yaw) / 2, (longitude + yaw) / 2];
  return [
    tipped * cosDegrees(apart),
    kept * sinDegrees(together),
    -tipped * sinDegrees(apart),
    kept * cosDegrees(together),
  ].map((part) => part + 0);
}

/** The lowest of the triangles under a thing's footprint, in metres along its axis from its anchor. */
function lowestUnder({ asset, anchor, scale, yaw }: Stander, axis: Vec3, corners: readonly Vec3[]): number {
  const { east, north } = frameAt(axis);
  const right = move(scaled(east, cosDegrees(yaw)), north, sinDegrees(yaw));
  const front = move(scaled(east, sinDegrees(yaw)), north, -cosDegrees(yaw));
  const outline: Vec2[] = [];
  for (let at = 0; at < asset.footprint.length; at += 2)
    outline.push([scale * asset.footprint[at], scale * asset.footprint[at + 1]]);
  const local = corners.map((corner): Vec3 => {
    const away = between(anchor, corner);
    return [dot(away, right), dot(away, axis), dot(away, front)];
  });
  let lowest = 0;
  for (let at = 0; at < local.length && outline.length >= 3; at += 3) {
    const triangle = local.slice(at, at + 3);
    const [a, b, c] = triangle;
    // The far side of a small planet lies under a footprint too, but faces away.
    if ((b[2] - a[2]) * (c[0] - a[0]) <= (b[0] - a[0]) * (c[2] - a[2])) continue;
    for (const point of clipTo(outline, triangle)) lowest = Math.min(lowest, point[1]);
  }
  return lowest;
}

/** `TRANSFORM_STRIDE` numbers for each thing. */
export function stand(shell: Shell, things: readonly Stander[], { tilt, gap }: StandOptions): Float64Array {
  const cellsUnder = things.map(({ asset, anchor, scale }) => {
    // Ground that is not level with a leaning base lies farther to the side.
    const reach = asset.footprintRadius * scale * (1 + tilt / 2);
    return listBlocks(cellsNear(shell.cells, unit(anchor), reach / lengthOf(anchor)));
  });
  const vertices = verticesAlong(
    shell,
    cellsUnder.flat().flatMap((cell) => cellCorners(shell.cells, ...cell)),
  );
  const transforms = new Float64Array(TRANSFORM_STRIDE * things.length);
  let next = 0;
  things.forEach((thing, row) => {
    const corners = cellsUnder[row].flatMap(([, column, line]) => {
      const first = 4 * next++;
      return cellTriangles(shell.cells, column, line).map((corner) => vertices[first + corner]);
    });
    const { anchor, normal, scale, yaw } = thing;
    const axis = unit(mix(unit(anchor), normal, tilt));
    const position = move(anchor, axis, Math.min(lowestUnder(thing, axis, corners) + gap, 0));
    transforms.set([...position, ...rotationOf(axis, yaw), scale, scale, scale], TRANSFORM_STRIDE * row);
  });
  return transforms;
}
