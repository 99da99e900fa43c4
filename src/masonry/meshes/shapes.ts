// The built-in bricks. Both have four vertices to a face, so that a bevel shades as a rounded edge.

import type { BrickShape } from '../../values/masonry.js';

/** Metres that a bevel takes from each face. */
export const BEVEL = 0.033;
/** It takes no more than this share of a side. */
export const MOST_BEVEL = 1 / 3;

type Signs = readonly number[];

const BOTH = [-1, 1];

/** The vertex of the face across `axis` that lies at a corner of the box. */
function vertexAt(axis: number, signs: Signs): number {
  const bit = (turn: number): number => (signs[(axis + turn) % 3] + 1) / 2;
  return 8 * axis + 4 * bit(0) + 2 * bit(1) + bit(2);
}

/** Where a point of the unit box lies on the face across `axis`, as seen from the positive side with Y up. */
export function faceUv(axis: number, point: Signs): [number, number] {
  return [0.5 + point[axis === 0 ? 2 : 0], 0.5 - point[axis === 1 ? 2 : 1]];
}

function box(bevelled: boolean): BrickShape {
  const [corners, insets, normals] = [0, 1, 2].map(() => new Float32Array(72));
  const uvs = new Float32Array(48);
  const indices: number[] = [];
  const fan = (vertices: number[], forward: boolean): void => {
    if (!forward) vertices.reverse();
    for (let at = 2; at < vertices.length; at++) indices.push(vertices[0], vertices[at - 1], vertices[at]);
  };
  for (const signs of BOTH.flatMap((x) => BOTH.flatMap((y) => BOTH.map((z) => [x, y, z])))) {
    const corner = signs.map((sign) => sign / 2);
    const meeting = [0, 1, 2].map((axis) => vertexAt(axis, signs));
    for (const [axis, vertex] of meeting.entries()) {
      corners.set(corner, 3 * vertex);
      if (bevelled) insets.set(signs.with(axis, 0), 3 * vertex);
      normals[3 * vertex + axis] = signs[axis];
      uvs.set(faceUv(axis, corner), 2 * vertex);
    }
    if (bevelled) fan(meeting, signs[0] * signs[1] * signs[2] > 0);
  }
  for (let axis = 0; axis < 3; axis++) {
    const next = (axis + 1) % 3;
    const at = (face: number, ...turned: number[]): number =>
      vertexAt(face, [turned[(3 - axis) % 3], turned[(4 - axis) % 3], turned[(5 - axis) % 3]]);
    for (const a of BOTH) {
      fan([at(axis, a, -1, -1), at(axis, a, 1, -1), at(axis, a, 1, 1), at(axis, a, -1, 1)], a > 0);
      for (const b of bevelled ? BOTH : [])
        fan([at(axis, a, b, -1), at(next, a, b, -1), at(next, a, b, 1), at(axis, a, b, 1)], a * b > 0);
    }
  }
  return { corners, insets, normals, uvs, indices: Uint16Array.from(indices) };
}

/** 24 vertices and 44 triangles. */
export const BEVELLED_BOX: BrickShape = /* @__PURE__ */ box(true);
/** 24 vertices and 12 triangles. */
export const PLAIN_BOX: BrickShape = /* @__PURE__ */ box(false);
