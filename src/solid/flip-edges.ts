import { dot, vectorAt } from '../values/vectors.js';
import {
  type Body,
  type Channel,
  mapChannels,
  nextCorner,
  previousCorner,
  sameCorners,
  squaredDistance,
  triangleOf,
} from './body.js';
import { faceNormals } from './normals.js';
import { fansOf, twinsOf } from './topology.js';

const MOST_ROUNDS = 8;
/** The cosine between two faces that count as one plane. */
const FLAT = 1 - 1e-10;

/** Whether the triangles of two edges lie in one plane. */
export function inOnePlane(normals: Float64Array, edge: number, twin: number): boolean {
  return dot(vectorAt(normals, triangleOf(edge)), vectorAt(normals, triangleOf(twin))) >= FLAT;
}

/** Whether the angles that face an edge sum to more than 180 degrees, and the other diagonal is the shorter. */
function isWorseDiagonal({ positions, indices }: Body, edge: number, twin: number): boolean {
  const from = indices[edge];
  const to = indices[twin];
  const near = indices[previousCorner(edge)];
  const far = indices[previousCorner(twin)];
  const diagonal = squaredDistance(positions, from, to);
  const cosineAt = (tip: number): number => {
    const left = squaredDistance(positions, tip, from);
    const right = squaredDistance(positions, tip, to);
    return (left + right - diagonal) / (2 * Math.sqrt(left * right));
  };
  return squaredDistance(positions, near, far) < diagonal && cosineAt(near) + cosineAt(far) < -1e-9;
}

/** Flips edges that share no triangle, in place. Returns whether it found any. */
function flipOnce(body: Body, normals: Float64Array): boolean {
  const { indices, faces } = body;
  const channels = Object.values(body.channels);
  const fans = fansOf(body);
  const twins = twinsOf(body, fans);
  const before = indices.slice();
  const flipped = new Uint8Array(faces.length);
  const added = new Set<number>();
  const copyCorner = ({ size, values }: Channel, to: number, from: number): unknown =>
    values.copyWithin(size * to, size * from, size * (from + 1));
  for (let edge = 0; edge < indices.length; edge++) {
    const twin = twins[edge];
    if (twin < edge) continue;
    const here = triangleOf(edge);
    const there = triangleOf(twin);
    if (flipped[here] || flipped[there] || faces[here] !== faces[there]) continue;
    if (!inOnePlane(normals, edge, twin) || !isWorseDiagonal(body, edge, twin)) continue;
    if (!sameCorners(channels, edge, nextCorner(twin)) || !sameCorners(channels, twin, nextCorner(edge))) continue;
    const [near, far] = [indices[previousCorner(edge)], indices[previousCorner(twin)]];
    const diagonal = Math.min(near, far) * fans.starts.length + Math.max(near, far);
    const fan = fans.corners.subarray(fans.starts[near], fans.starts[near + 1]);
    if (added.has(diagonal) || fan.some((corner) => before[nextCorner(corner)] === far)) continue;
    added.add(diagonal);
    indices[nextCorner(edge)] = far;
    indices[nextCorner(twin)] = near;
    for (const channel of channels) {
      copyCorner(channel, nextCorner(edge), previousCorner(twin));
      copyCorner(channel, nextCorner(twin), previousCorner(edge));
    }
    flipped[here] = 1;
    flipped[there] = 1;
  }
  return added.size > 0;
}

/** Turns edges inside flat faces toward a Delaunay triangulation. Without it, halving breeds slivers by the thousand. */
export function flipEdges(body: Body): Body {
  const copy = { ...body, indices: body.indices.slice(), channels: mapChannels(body, ({ values }) => values.slice()) };
  // A flip leaves both triangles in their plane.
  const normals = faceNormals(body);
  for (let round = 0; round < MOST_ROUNDS; round++) if (!flipOnce(copy, normals)) break;
  return copy;
}
