// Gives a model what is declared about it. The `assets` key, the `model` node and recipes all come here.

import { contentHash } from '../../math/content-hash.js';
import { farthestFromAxis } from '../../mesh/make-asset.js';
import { facingForward } from '../../mesh/turn-mesh.js';
import type { Asset, Socket } from '../../values/asset.js';
import type { Vec2, Vec3 } from '../../values/box.js';
import { toWorld } from '../../values/flat.js';
import { type Extent, extentOf, type Mesh } from '../../values/mesh.js';
import { between, scaled } from '../../values/vectors.js';
import type { Description } from './description.js';
import { baseOfArt, LEEWAY } from './model-base.js';
import { colliderAround } from './model-collider.js';

export interface DescribeOptions extends Description {
  name?: string;
  scale?: number;
  bounds?: Vec3 | Extent;
}

const ORIGIN: Vec3 = [0, 0, 0];

/** The mesh, whose own origin is counted in, about `origin` and then scaled. */
function about(mesh: Mesh, origin: Vec3, scale = 1): Mesh {
  const shift = between(origin, mesh.origin);
  return { ...mesh, origin: ORIGIN, positions: mesh.positions.map((value, at) => (value + shift[at % 3]) * scale) };
}

/** What was declared, unless the art passes it. Exactly so, or new art would move things by a rounding error. */
function outermost(art: number, declared: readonly number[], sign: 1 | -1 = 1): number {
  const most = Math.max(...declared.map((value) => sign * value));
  return sign * art > most + LEEWAY ? art : sign * most;
}

function extentWith(art: Extent, room: readonly Vec3[]): Extent {
  const side = (corner: Vec3, sign: 1 | -1): Vec3 => {
    const [x, y, z] = corner.map((value, axis) =>
      outermost(
        value,
        room.map((each) => each[axis]),
        sign,
      ),
    );
    return [x, sign > 0 ? y : corner[1], z];
  };
  return { min: side(art.min, -1), max: side(art.max, 1) };
}

function socketsOf({ sockets = {}, front = 0 }: Description): Socket[] {
  return Object.keys(sockets)
    .sort()
    .map((name) => {
      const given = sockets[name];
      if ('length' in given) return { name, position: given, yaw: front, tags: [] };
      return { name, position: given.at, yaw: given.facing ?? front, tags: given.tags ?? [] };
    });
}

/** The model in its own space again: the middle of its footprint at the origin, on y = 0, and its front toward +Z. */
export function describeAsset(source: Asset, options: DescribeOptions): Asset {
  const { name = source.name, scale = 1, front = 0, bounds, collider, enginePath, tags = [] } = options;
  const inFile = (point: Vec3): Vec3 => scaled(between(source.pivot, point), scale);
  const levels = source.levels.map((meshes) => meshes.map((mesh) => about(mesh, source.pivot, scale)));
  const measured = Array.from({ length: source.footprint.length / 2 }, (_, at): Vec2 => {
    const [x, , z] = inFile([source.footprint[2 * at], 0, source.footprint[2 * at + 1]]);
    return [x, z];
  });
  const base = baseOfArt({ meshes: levels[0], footprint: measured, level: inFile(ORIGIN)[1] }, options, bounds);

  const place = (point: Vec3): Vec3 => {
    const [x, y, z] = between(base.anchor, point);
    const [[across, ahead]] = toWorld([[x, z]], [0, 0], -front);
    return [across, y, ahead];
  };
  const placeMesh = (mesh: Mesh): Mesh => facingForward(about(mesh, base.anchor), front);
  const placed = levels.map((meshes) => meshes.map(placeMesh));
  const footprint = Float64Array.from(base.footprint.flatMap(([x, z]) => place([x, 0, z]).toSpliced(1, 1)));
  const room = base.room.map(place);
  const radius = Math.max(...placed[0].map((mesh) => farthestFromAxis(mesh.positions, 3)));

  const own = socketsOf(options);
  const inherited = source.sockets
    .filter((socket) => !own.some((each) => each.name === socket.name))
    .map((socket) => ({ ...socket, position: inFile(socket.position) }));

  const colliderOf = (): Mesh | undefined => {
    if (collider === undefined) return source.collider && placeMesh(about(source.collider, source.pivot, scale));
    if (typeof collider === 'string') return collider === 'none' ? undefined : colliderAround(placed[0], collider);
    return colliderAround(
      collider.file.data.meshes.map((mesh) => placeMesh(about(mesh, ORIGIN, scale))),
      'mesh',
    );
  };
  const before = source.declared;
  const { hash: _, levels: __, collider: ___, ...kept } = source;
  const described = {
    ...kept,
    name,
    extent: extentWith(extentOf(placed[0]), room),
    footprint,
    footprintRadius: farthestFromAxis(footprint, 2),
    radius: outermost(radius, [farthestFromAxis(room.flat(), 3)]),
    pivot: place(ORIGIN),
    sockets: [...inherited, ...own].map((each) => ({ ...each, position: place(each.position), yaw: each.yaw - front })),
    collider: colliderOf(),
    colliderOnRequest: collider !== undefined || source.colliderOnRequest,
    declared: {
      base: room.length > 0 || options.groundLevel !== undefined || !!before?.base,
      tags: [...new Set([...(before?.tags ?? []), ...tags])],
      passable: collider === undefined ? !!before?.passable : collider === 'none',
      boxed: collider === undefined ? before?.boxed && front % 90 === 0 : collider === 'box',
      enginePath: enginePath ?? before?.enginePath,
      yaw: (before?.yaw ?? 0) - front,
      scale: scaled(before?.scale ?? [1, 1, 1], scale),
    },
  };
  return { ...described, levels: placed, hash: contentHash(source.hash, described) };
}
