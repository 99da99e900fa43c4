// Chooses the camera for a picture of a volume.

import { Vector3 } from 'three/webgpu';
import { clipMesh } from '../mesh/clip-mesh.js';
import { toward } from '../three/look/daylight.js';
import { type Box, padBox, type Vec3 } from '../values/box.js';
import { boxOfExtent } from '../values/extents.js';
import { WorldloomError } from '../values/problem.js';
import { rangeOf } from '../values/samples.js';
import { between, cross, dot, lengthOf, move, scaled, unit } from '../values/vectors.js';
import { upAt, type Volume, type VolumeTile } from '../values/volume.js';
import { reachesInto, rootsIn } from '../values/volume-tiles.js';
import { enclose } from './enclose.js';
import type { Shot, Subject } from './framing.js';
import { FAR_BEARING, FAR_FOV, NEAR_FOV } from './lenses.js';
import type { RenderOptions } from './render-options.js';
import { EYE_HEIGHT } from './viewpoint.js';

/** The outline is traced on meshes while there are no more tiles than this, and on their boxes beyond it. */
const MOST_TRACED = 48;
const VERTICES_PER_MESH = 200;
const PLACES_ACROSS = 5;
const BEARINGS = 8;

function cornersOf({ extent: { min, max } }: VolumeTile, box: Box): Vec3[] {
  const xs = [Math.max(min[0], box[0]), Math.min(max[0], box[2])];
  const zs = [Math.max(min[2], box[1]), Math.min(max[2], box[3])];
  return xs.flatMap((x) => [min[1], max[1]].flatMap((y) => zs.map((z): Vec3 => [x, y, z])));
}

/** Points whose hull holds about all that will be drawn. */
function outlineOf(volume: Volume, box: Box): Vec3[] {
  let tiles = rootsIn(volume, box);
  while (tiles[0]?.level > 0 && 4 * tiles.length <= MOST_TRACED)
    tiles = tiles.flatMap((tile) => volume.children(tile)).filter((tile) => reachesInto(tile, box));
  if (tiles.length > MOST_TRACED) return tiles.flatMap((tile) => cornersOf(tile, box));
  const meshes = tiles.flatMap((tile) => volume.content(tile).meshes.flatMap(({ mesh }) => clipMesh(mesh, box) ?? []));
  const points = meshes.flatMap(({ origin, positions }) => {
    const step = 3 * Math.ceil(positions.length / 3 / VERTICES_PER_MESH);
    const vertex = (at: number): Vec3 => move(origin, [positions[at], positions[at + 1], positions[at + 2]]);
    return Array.from({ length: Math.ceil(positions.length / step) }, (_, index) => vertex(index * step));
  });
  return points.length > 0 ? points : cornersOf({ extent: volume.extent } as VolumeTile, box);
}

/** Places on the top of a volume, spread over a box; on a globe, over the side that faces a far camera. */
function standingPlaces({ world }: Subject, volume: Volume, box: Box): Vec3[] {
  const { globe, extent } = volume;
  return Array.from({ length: PLACES_ACROSS ** 2 }, (_, index): Vec3[] => {
    const [u, v] = [index % PLACES_ACROSS, Math.floor(index / PLACES_ACROSS)].map((at) => (at + 0.5) / PLACES_ACROSS);
    const [x, z] = [box[0] + u * (box[2] - box[0]), box[1] + v * (box[3] - box[1])];
    if (!globe) return [[x, world.heightAt(x, z), z]];
    const out = toward(FAR_BEARING + 120 * u, 20 + 50 * v).toArray();
    const reach = lengthOf(between(extent.min, extent.max)) / 2;
    const hit = world.raycast({
      origin: move(globe.center, out, reach),
      direction: scaled(out, -1),
      maxDistance: reach,
    });
    return hit && lengthOf(between(globe.center, hit.point)) > globe.radius ? [hit.point] : [];
  })
    .flat()
    .filter(([, y]) => !Number.isNaN(y));
}

/** The way to face from among these places whose ground, seen a little below the level, is farthest off. */
function bestOutlook({ world }: Subject, volume: Volume, eyes: readonly Vec3[], fov: number): Shot | undefined {
  const farthest = 4 * volume.tileSize;
  // What a ray that meets nothing counts as. In space, it would be a picture of stars alone.
  const unseen = volume.airless ? volume.cellSize : farthest / 2;
  let best: { score: number; shot: Shot } | undefined;
  for (const camera of eyes) {
    const up = upAt(volume.globe, camera);
    const east = unit(cross(up, Math.abs(up[2]) < 0.9 ? [0, 0, 1] : [1, 0, 0]));
    for (let turn = 0; turn < BEARINGS; turn++) {
      const angle = (2 * Math.PI * turn) / BEARINGS;
      const level = move(scaled(east, Math.cos(angle)), cross(up, east), Math.sin(angle));
      const clear = (drop: number): number =>
        world.raycast({ origin: camera, direction: move(level, up, -drop), maxDistance: farthest })?.distance ?? unseen;
      const score = clear(0.05) * clear(0.3);
      const lookAt = move(camera, move(level, up, -0.08), 100);
      if (!best || score > best.score) best = { score, shot: { camera, lookAt, fov } };
    }
  }
  return best?.shot;
}

/** An endless volume has no outline: this looks over the middle of the box from above its highest ground. */
function overlook(subject: Subject, volume: Volume, middle: Vec3 | undefined, options: RenderOptions): Shot {
  const { box } = subject;
  const [x, , z] = middle ?? [(box[0] + box[2]) / 2, 0, (box[1] + box[3]) / 2];
  const reach = Math.min(0.35 * (volume.viewDistance ?? Infinity), 0.3 * (box[2] - box[0]));
  const heights = standingPlaces(subject, volume, padBox([x, z, x, z], reach)).map(([, y]) => y);
  const [low, high] = heights.length > 0 ? rangeOf(heights) : [volume.extent.min[1], volume.extent.max[1]];
  const lookAt = middle ?? [x, (low + high) / 2, z];
  const { view, fov = 40 } = options;
  if (view === 'top') return { camera: [x, high + 3 * reach, z + 0.01], lookAt, fov };
  const camera = move(lookAt, toward(FAR_BEARING, 0).toArray(), reach);
  return { camera: [camera[0], Math.max(high + 0.15 * reach, lookAt[1] + 0.3 * reach), camera[2]], lookAt, fov };
}

function automatic(subject: Subject, volume: Volume, options: RenderOptions, lookAt?: Vec3): Shot {
  const { box, cut, aspect } = subject;
  const { view = 'far' } = options;
  if (view === 'eye') {
    const [x, , z] = lookAt ?? [(box[0] + box[2]) / 2, 0, (box[1] + box[3]) / 2];
    const near = cut && !lookAt ? box : padBox([x, z, x, z], 2 * volume.tileSize);
    const eyes = standingPlaces(subject, volume, near).map((at) => move(at, upAt(volume.globe, at), EYE_HEIGHT));
    // The camera's up is +Y, so on the flank of an asteroid the ground would fill one side of the picture.
    const isLevel = (origin: Vec3): boolean =>
      (subject.world.raycast({ origin, direction: [0, -1, 0] })?.normal[1] ?? 0) > 0.85;
    const stood = bestOutlook(subject, volume, volume.airless ? eyes.filter(isLevel) : eyes, options.fov ?? NEAR_FOV);
    if (stood) return { ...stood, lookAt: lookAt ?? stood.lookAt };
  }
  if (!cut) return overlook(subject, volume, lookAt, options);
  const points = outlineOf(volume, box).map((point) => new Vector3(...point));
  const back = view === 'top' ? toward(180, 89.99) : toward(FAR_BEARING, 29);
  const shot = enclose(points, back, options.fov ?? (view === 'top' ? 12 : FAR_FOV), aspect);
  return lookAt ? { ...shot, camera: move(shot.camera, between(shot.lookAt, lookAt)), lookAt } : shot;
}

/** At most one of `camera` and `lookAt` is given. */
export function frameVolume(
  subject: Subject,
  volume: Volume,
  options: RenderOptions,
  { camera, lookAt }: { camera?: Vec3; lookAt?: Vec3 },
): Shot {
  const { view, fov = NEAR_FOV } = options;
  if (view === 'road')
    throw new WorldloomError('INVALID_VALUE', 'A volume has no road to stand on. Use the view "eye".');
  if (!camera) return automatic(subject, volume, options, lookAt);
  const up = upAt(volume.globe, camera);
  if (view === 'top') return { camera, lookAt: move(move(camera, up, -100), [0, 0, -0.01]), fov };
  const below = subject.world.raycast({ origin: camera, direction: scaled(up, -1), maxDistance: 4 * volume.tileSize });
  const box = subject.cut ? subject.box : padBox(boxOfExtent({ min: camera, max: camera }), 512);
  const faced = below && dot(below.normal, up) > 0 && bestOutlook(subject, volume, [camera], fov);
  return faced || { camera, lookAt: automatic({ ...subject, box }, volume, {}).lookAt, fov };
}
