import { cosDegrees, sinDegrees } from '../math/trigonometry.js';
import { checkChoice, checkCoordinate, checkCoordinates, checkCount, refuse } from '../mesh/check-options.js';
import type { Vec3 } from '../values/box.js';
import { checkKeys } from '../values/check-keys.js';
import { mix, scaled, vectorAt } from '../values/vectors.js';
import { type Body, boundsOf, checkTriangles, joinBodies, pickCorners, withChannel } from './body.js';
import { checkVector, toVector } from './checks.js';
import { directionOf } from './normals.js';

export const ORIGINS = ['base', 'center', 'top', 'corner'] as const;
export const AXES = ['x', 'y', 'z'] as const;
export const MOST_COPIES = 10_000;

/** A point of the box around a solid: the middle of its `base`, its `center`, the middle of its `top`, or its least `corner`. */
export type Origin = (typeof ORIGINS)[number];

/** Applied about the origin, in this order. */
export interface TransformOptions {
  /** One factor, or one per axis. A negative one mirrors. */
  scale?: number | Vec3;
  /** Degrees about X, then Y, then Z, each anticlockwise seen from the axis's positive end. */
  rotate?: Vec3;
  translate?: Vec3;
}

/** Options of `Solid.mirror`. */
export interface MirrorOptions {
  /** The coordinate that is reversed. Default `x`. */
  axis?: (typeof AXES)[number];
  /** Where the mirror crosses that axis. Default 0. */
  at?: number;
  /** Keeps the solid beside its image. Default false. */
  keep?: boolean;
}

/** Options of `Solid.array`. */
export interface ArrayOptions {
  /** Copies, the first included. */
  count: number;
  /** How far each copy is moved from the one before. With no `turn` either, they stand in a row along X. */
  offset?: Vec3;
  /** Degrees that each copy is turned about the Y axis from the one before. */
  turn?: number;
}

/** The same triangles, facing the other way. Their normals stay. */
export function rewound(body: Body): Body {
  return pickCorners(
    body,
    body.indices.map((_, corner) => corner + [0, 1, -1][corner % 3]),
  );
}

export function transformBody(body: Body, options: TransformOptions): Body {
  checkKeys(options, 'scale rotate translate');
  const { rotate = [0, 0, 0], translate = [0, 0, 0] } = options;
  const scale = toVector('scale', options.scale ?? 1);
  checkVector('rotate', rotate);
  checkVector('translate', translate);
  if (scale.some((factor) => Math.abs(factor) < 1e-9)) refuse('scale', options.scale, 'factors other than 0');
  const [sines, cosines] = [rotate.map(sinDegrees), rotate.map(cosDegrees)];
  const stretchAndTurn = (vector: Vec3, factors: readonly number[]): [number, number, number] => {
    const moved: [number, number, number] = [vector[0] * factors[0], vector[1] * factors[1], vector[2] * factors[2]];
    for (let axis = 0; axis < 3; axis++) {
      const [across, up] = [moved[(axis + 1) % 3], moved[(axis + 2) % 3]];
      moved[(axis + 1) % 3] = across * cosines[axis] - up * sines[axis];
      moved[(axis + 2) % 3] = across * sines[axis] + up * cosines[axis];
    }
    return moved;
  };
  const positions = new Float64Array(body.positions.length);
  for (let at = 0; at < positions.length; at += 3) {
    const moved = stretchAndTurn(vectorAt(body.positions, at / 3), scale);
    for (let axis = 0; axis < 3; axis++) positions[at + axis] = moved[axis] + translate[axis] + 0;
  }
  checkCoordinates('The moved positions', positions);
  if (scale.every((factor) => factor === 1) && rotate.every((angle) => angle === 0)) return { ...body, positions };
  const inverse = scale.map((factor) => 1 / factor);
  const normals = body.channels.NORMAL.values.slice();
  for (let at = 0; at < normals.length; at += 3)
    normals.set(directionOf(stretchAndTurn(vectorAt(normals, at / 3), inverse)), at);
  const moved = withChannel({ ...body, positions }, 'NORMAL', 3, normals);
  return scale[0] * scale[1] * scale[2] < 0 ? rewound(moved) : moved;
}

export function moveOrigin(body: Body, origin: Origin): Body {
  checkChoice('origin', origin, ORIGINS);
  if (body.indices.length === 0) return body;
  const { min, max } = boundsOf(body);
  const [x, y, z] = mix(min, max, 0.5);
  const points: Record<Origin, Vec3> = { base: [x, min[1], z], center: [x, y, z], top: [x, max[1], z], corner: min };
  return transformBody(body, { translate: scaled(points[origin], -1) });
}

export function mirrorBody(body: Body, options: MirrorOptions): Body {
  checkKeys(options, 'axis at keep');
  const { axis = 'x', at = 0, keep = false } = options;
  checkChoice('axis', axis, AXES);
  checkCoordinate('at', at);
  const onAxis = (value: number, elsewhere: number): Vec3 =>
    AXES.map((name) => (name === axis ? value : elsewhere)) as unknown as Vec3;
  const image = transformBody(body, { scale: onAxis(-1, 1), translate: onAxis(2 * at, 0) });
  return keep ? joinBodies([body, image]) : image;
}

export function arrayBody(body: Body, options: ArrayOptions): Body {
  checkKeys(options, 'count offset turn');
  const { count, offset, turn } = options;
  checkCount('count', count, 1, MOST_COPIES);
  checkTriangles(count * body.faces.length, 'Lower the count, or scatter the copies, which then share one mesh.');
  if (offset !== undefined) checkVector('offset', offset);
  if (turn !== undefined) checkCoordinate('turn', turn);
  const { min, max } = boundsOf(body);
  const step = offset ?? [turn === undefined ? 1.25 * Math.max(max[0] - min[0], 0) : 0, 0, 0];
  return joinBodies(
    Array.from({ length: count }, (_, copy) =>
      transformBody(body, { rotate: [0, copy * (turn ?? 0), 0], translate: scaled(step, copy) }),
    ),
  );
}
