// Builds documents with buildings, and judges the exported triangles by rays alone.
import { Ray, Vector3 } from 'three';
import { buildWorld, loadWorld } from 'worldloom';
import { joined, readThings } from '../support/glb.js';

export const BOUNDS = [-64, -64, 64, 64];

/** Each of `chain` is built on the one before. */
export function onLand(chain, { seed = 1, amplitude = 6, bounds = BOUNDS, terrain = {}, others = {} } = {}) {
  const nodes = {
    hills: { type: 'noise', wavelength: 110, octaves: 3, amplitude },
    ground: { type: 'terrain', height: 'hills', ...terrain },
    ...others,
  };
  let land = 'ground';
  for (const [name, node] of Object.entries<object>(chain)) [nodes[name], land] = [{ land, ...node }, name];
  return { seed, ...(bounds && { bounds }), nodes, output: land };
}

export async function exported(document, options = {}, loading = {}) {
  const world = await loadWorld(document, loading);
  const { chunks, ...result } = await buildWorld(world, options);
  const bytes = joined(chunks);
  return { ...result, world, bytes, things: await readThings(bytes) };
}

export async function planned(document) {
  const { chunks } = await buildWorld(await loadWorld(document), { format: 'json' });
  return JSON.parse(joined(chunks).toString()).features;
}

export const trianglesOf = (things) => things.flatMap((thing) => thing.triangles());

/** Tests straight stretches against those of the triangles that come within `reach` of a place. */
export function blockerNear(triangles, [x, , z], reach) {
  const spans = (triangle, axis, at) =>
    triangle.some((corner) => corner[axis] > at - reach) && triangle.some((corner) => corner[axis] < at + reach);
  const near = triangles
    .filter((triangle) => spans(triangle, 0, x) && spans(triangle, 2, z))
    .map((triangle) => triangle.map((corner) => new Vector3(...corner)));
  const hit = new Vector3();
  return (from, to) => {
    const [start, end] = [new Vector3(...from), new Vector3(...to)];
    const ray = new Ray(start, end.clone().sub(start).normalize());
    const length = start.distanceTo(end);
    return near.some(([a, b, c]) => ray.intersectTriangle(a, b, c, false, hit) && hit.distanceTo(start) <= length);
  };
}

/** Where two lines of [x, y, z] cross as seen from above: the stretch of the first, and the sine of their angle. */
export function crossings(first, second) {
  return first.slice(1).flatMap((b, at) =>
    second.slice(1).flatMap((d, other) => {
      const [a, c] = [first[at], second[other]];
      const [ux, uz, vx, vz] = [b[0] - a[0], b[2] - a[2], d[0] - c[0], d[2] - c[2]];
      const area = ux * vz - uz * vx;
      const s = ((c[0] - a[0]) * vz - (c[2] - a[2]) * vx) / area;
      const t = ((c[0] - a[0]) * uz - (c[2] - a[2]) * ux) / area;
      const sine = Math.abs(area) / Math.hypot(ux, uz) / Math.hypot(vx, vz);
      return s >= 0 && s < 1 && t >= 0 && t < 1 ? [{ at, sine }] : [];
    }),
  );
}

/** The stretches of a road along which a cart as wide as the road, and 2.2 m high, would hit the triangles. */
export function obstructions({ points, widths }, triangles) {
  const beside = (at, share, up) => {
    const [before, after] = [points[Math.max(at - 1, 0)], points[Math.min(at + 1, points.length - 1)]];
    const scale = (share * widths[at]) / 2 / Math.hypot(after[0] - before[0], after[2] - before[2]);
    const [x, y, z] = points[at];
    return [x - scale * (after[2] - before[2]), y + up, z + scale * (after[0] - before[0])];
  };
  return points.slice(1).filter((point, at) => {
    const blocks = blockerNear(triangles, point, widths[at] / 2 + 3);
    return [-1, -0.5, 0, 0.5, 1].some((share) =>
      [0.15, 1, 2.2].some((up) => blocks(beside(at, share, up), beside(at + 1, share, up))),
    );
  });
}
