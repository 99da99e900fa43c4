// Chooses the camera for a picture. Places are in the world's own f64 coordinates.

import { MathUtils, Matrix4, Vector3 } from 'three/webgpu';
import { daylightAt, toward } from '../three/look/daylight.js';
import { plinthDepth } from '../three/look/plinth.js';
import { hoursOf } from '../three/look/style.js';
import { type Box, intersectBoxes, padBox, type Vec2, type Vec3 } from '../values/box.js';
import { WorldloomError } from '../values/problem.js';
import { rangeOf } from '../values/samples.js';
import type { World } from '../world/world.js';
import { Relief } from './relief.js';
import type { RenderOptions } from './render-options.js';
import { EYE_HEIGHT, findViewpoint } from './viewpoint.js';

/** Where a picture was taken from. Give these as options to take it again. */
export interface Shot {
  camera: Vec3;
  target: Vec3;
  fov: number;
}

/** What is to be pictured. */
export interface Subject {
  world: World;
  box: Box;
  /** Whether nothing is drawn beyond the box. */
  cut: boolean;
  /** The picture's width over its height. */
  aspect: number;
}

const FAR_FOV = 28;
const NEAR_FOV = 50;
/** The compass bearing from the world to a far camera: south-south-east, so north is roughly up. */
const FAR_BEARING = 152;
/** The share of the picture that the world may fill. */
const FILL = 0.93;
/** Metres across; a smaller model is looked at, not stood on. */
const LEAST_TO_STAND_ON = 40;

/** Points whose hull holds all that will be drawn. */
function outlineOf({ world, box }: Subject): Vector3[] {
  const stage = world.output;
  const corners = (low: number, high: number, [minX, minZ, maxX, maxZ]: Box): Vec3[] =>
    [minX, maxX].flatMap((x) => [low, high].flatMap((y) => [minZ, maxZ].map((z): Vec3 => [x, y, z])));
  const relief = new Relief(world, box, 64);
  const ground = relief.points(49).map(([x, y, z]): Vec3 => [x, Math.max(y, relief.seaLevel), z]);
  const [lowest] = rangeOf(relief.points(49).map(([, y]) => y));
  const base =
    stage.kind === 'land'
      ? corners(lowest - plinthDepth(box), lowest, box)
      : corners(stage.base.extent.min[1] - stage.base.pivot[1], stage.base.extent.max[1] - stage.base.pivot[1], box);
  // Things matter to the outline only of a small world, where asking for them is cheap.
  const middle = padBox(box, -Math.max(Math.min(box[2] - box[0], box[3] - box[1]) / 2 - 150, 0));
  const few = stage.layers.reduce((sum, layer) => sum + layer.candidates(middle), 0) < 2e5;
  const things = (few ? world.things(middle) : []).flatMap(({ asset, position: [x, y, z], scale }) => {
    const top = y + (asset?.extent.max[1] ?? 0) * scale[1];
    return corners(y, top, padBox([x, z, x, z], 0.7 * (asset?.radius ?? 0) * scale[0]));
  });
  return [...ground, ...base, ...things].map((point) => new Vector3(...point));
}

/** The nearest camera in the direction `back` from the points that shows them all, in the middle of the picture. */
function enclose(points: readonly Vector3[], back: Vector3, fov: number, aspect: number): Shot {
  const turn = new Matrix4().lookAt(back, new Vector3(), new Vector3(0, 1, 0));
  const toCamera = turn.clone().transpose();
  const seen = points.map((point) => point.clone().sub(points[0]).applyMatrix4(toCamera));
  const slope = FILL * Math.tan(MathUtils.degToRad(fov / 2));
  const [deepest, nearest] = rangeOf(seen.map((point) => point.z));
  // Where a pair of the view's opposite sides meet, and how far back, when both are slid in until they touch.
  const apex = (axis: 'x' | 'y', spread: number): { middle: number; distance: number } => {
    const [, high] = rangeOf(seen.map((point) => point[axis] + spread * point.z));
    const [low] = rangeOf(seen.map((point) => point[axis] - spread * point.z));
    return { middle: (low + high) / 2, distance: (high - low) / (2 * spread) };
  };
  const distance = Math.max(apex('x', slope * aspect).distance, apex('y', slope).distance, nearest + 1e-3);
  // The looser pair is narrowed until it meets at the camera too, which leaves equal margins.
  const centred = (axis: 'x' | 'y', spread: number): number => {
    let narrowed = spread;
    for (let step = spread / 2; step > spread / 1000; step /= 2) {
      if (apex(axis, narrowed - step).distance <= distance) narrowed -= step;
    }
    return apex(axis, narrowed).middle;
  };
  const [x, y] = [centred('x', slope * aspect), centred('y', slope)];
  const place = (z: number): Vec3 => new Vector3(x, y, z).applyMatrix4(turn).add(points[0]).toArray();
  return { camera: place(distance), target: place((deepest + nearest) / 2), fov };
}

/** An endless world has no outline: this looks over the box toward the horizon, from above its highest hill. */
function overlook({ world, box }: Subject, fov: number): Shot {
  const relief = new Relief(world, padBox(box, 256), 48);
  const heights = relief.points(33).map(([, y]) => Math.max(y, relief.seaLevel));
  const mean = heights.reduce((sum, y) => sum + y, 0) / heights.length;
  const camera = toward(FAR_BEARING, 0).multiplyScalar(0.6 * (box[2] - box[0]));
  camera.y = Math.max(mean + 120, rangeOf(heights)[1] + 60);
  const centre = new Vector3((box[0] + box[2]) / 2, 0, (box[1] + box[3]) / 2);
  const target = centre.clone().setY(camera.y - 0.125 * (box[2] - box[0]));
  return { camera: camera.add(centre).toArray(), target: target.toArray(), fov };
}

function resolve({ world, box, cut }: Subject, name: string, place: Vec2 | Vec3): Vec3 {
  if (place.length === 3) return place;
  const [x, z] = place;
  const stage = world.output;
  const height = cut && !intersectBoxes(box, padBox([x, z, x, z], 0.01)) ? Number.NaN : world.heightAt(x, z);
  if (!Number.isNaN(height))
    return [x, Math.max(height, (stage.kind === 'land' ? stage.seaLevel : undefined) ?? height) + EYE_HEIGHT, z];
  const message = `There is no ground under the ${name} at [${x}, ${z}]; what is drawn lies in [${box.join(', ')}]. Choose a place there, or give x, y and z.`;
  throw new WorldloomError('INVALID_VALUE', message);
}

function standing(subject: Subject, options: RenderOptions, at: Vec3 | undefined): Shot | undefined {
  const { fov = NEAR_FOV } = options;
  // The default sun, so that changing the time of day does not move the camera.
  const { toLight } = daylightAt(hoursOf());
  const halfWidth = Math.atan(subject.aspect * Math.tan(MathUtils.degToRad(fov / 2)));
  const found = findViewpoint(subject.world, { ...subject, halfWidth, sun: Math.atan2(toLight.x, -toLight.z) }, at);
  if (!found) return undefined;
  const camera = at ?? found.position;
  const ahead = toward(MathUtils.radToDeg(found.bearing), MathUtils.radToDeg(found.pitch)).multiplyScalar(100);
  return { camera, target: ahead.add(new Vector3(...camera)).toArray(), fov };
}

function automatic(subject: Subject, options: RenderOptions): Shot {
  const { view = 'far', fov = FAR_FOV } = options;
  const { box, world, cut, aspect } = subject;
  const roomy = world.output.kind === 'land' || Math.min(box[2] - box[0], box[3] - box[1]) >= LEAST_TO_STAND_ON;
  const stood = view === 'eye' && roomy ? standing(subject, options, undefined) : undefined;
  if (stood) return stood;
  if (view === 'far' && !cut) return overlook(subject, options.fov ?? 40);
  const back = view === 'top' ? toward(180, 89.99) : toward(FAR_BEARING, view === 'eye' ? 6 : 29);
  return enclose(outlineOf(subject), back, view === 'top' ? (options.fov ?? 12) : fov, aspect);
}

export function frame(subject: Subject, options: RenderOptions): Shot {
  const camera = options.camera && resolve(subject, 'camera', options.camera);
  const target = options.target && resolve(subject, 'target', options.target);
  const { fov = NEAR_FOV, view } = options;
  if (camera && target) return { camera, target, fov };
  if (camera && view === 'top') return { camera, target: [camera[0], camera[1] - 100, camera[2] - 0.01], fov };
  if (camera) {
    const faced = view === 'eye' || options.camera?.length === 2 ? standing(subject, options, camera) : undefined;
    return faced ?? { camera, target: automatic(subject, { ...options, view: 'top' }).target, fov };
  }
  if (!target) return automatic(subject, options);
  // With only a target, the view's own camera moves over to it.
  const around = padBox([target[0], target[2], target[0], target[2]], view === 'eye' ? 60 : 512);
  const within = (view === 'eye' && intersectBoxes(around, subject.box)) || subject.box;
  const box = subject.cut ? within : around;
  const shot = automatic({ ...subject, box }, options);
  const moved =
    view === 'eye'
      ? shot.camera
      : new Vector3(...shot.camera)
          .sub(new Vector3(...shot.target))
          .add(new Vector3(...target))
          .toArray();
  return { camera: moved, target, fov: shot.fov };
}
