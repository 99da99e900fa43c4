// Chooses the camera for a picture. Places are in the world's own f64 coordinates.

import { MathUtils, Vector3 } from 'three/webgpu';
import { isPlanet } from '../planet/planet-volume.js';
import { daylightAt, toward } from '../three/look/daylight.js';
import { hoursOf } from '../three/look/style.js';
import { type Box, boxOwns, intersectBoxes, padBox, type Vec2, type Vec3 } from '../values/box.js';
import { WorldloomError } from '../values/problem.js';
import { rangeOf } from '../values/samples.js';
import { checkOption } from '../world/check-options.js';
import type { World } from '../world/world.js';
import { enclose, outlineOf } from './enclose.js';
import { framePlanet } from './frame-planet.js';
import { frameVolume } from './frame-volume.js';
import { FAR_BEARING, FAR_FOV, NEAR_FOV } from './lenses.js';
import { Relief, waterLevelAt } from './relief.js';
import type { RenderOptions } from './render-options.js';
import { roadHeightAt } from './roadside.js';
import { EYE_HEIGHT, findRoadViewpoint, findViewpoint } from './viewpoint.js';

/** Where a picture was taken from. Give these as options to take it again. */
export interface Shot {
  camera: Vec3;
  lookAt: Vec3;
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

/** Metres across; a smaller land or model is looked at, not stood on. */
const LEAST_TO_STAND_ON = 40;

/** An endless world has no outline: this looks over the box toward the horizon, from above its highest hill. */
function overlook({ world, box }: Subject, fov: number): Shot {
  const relief = new Relief(world, padBox(box, 256), 48);
  const heights = relief.points(33).map(([x, y, z]) => Math.max(y, relief.waterAt(x, z)));
  const mean = heights.reduce((sum, y) => sum + y, 0) / heights.length;
  const camera = toward(FAR_BEARING, 0).multiplyScalar(0.6 * (box[2] - box[0]));
  camera.y = Math.max(mean + 120, rangeOf(heights)[1] + 60);
  const centre = new Vector3((box[0] + box[2]) / 2, 0, (box[1] + box[3]) / 2);
  const lookAt = centre.clone().setY(camera.y - 0.125 * (box[2] - box[0]));
  return { camera: camera.add(centre).toArray(), lookAt: lookAt.toArray(), fov };
}

function resolve({ world, box, cut }: Subject, name: string, place: Vec2 | Vec3): Vec3 {
  if (place.length === 3) return place;
  const [x, z] = place;
  const height = cut && !intersectBoxes(box, padBox([x, z, x, z], 0.01)) ? Number.NaN : world.heightAt(x, z);
  if (!Number.isNaN(height))
    return [x, Math.max(height, waterLevelAt(world, x, z), roadHeightAt(world, x, z)) + EYE_HEIGHT, z];
  const message = `There is no ground under the ${name} at [${x}, ${z}]; what is drawn lies in [${box.join(', ')}]. Choose a place there, or give x, y and z.`;
  throw new WorldloomError('INVALID_VALUE', message);
}

function standing(subject: Subject, options: RenderOptions, at: Vec3 | undefined): Shot | undefined {
  const { fov = NEAR_FOV } = options;
  // The default sun, so that changing the time of day does not move the camera.
  const { toLight } = daylightAt(hoursOf());
  const halfWidth = Math.atan(subject.aspect * Math.tan(MathUtils.degToRad(fov / 2)));
  const outlook = { ...subject, halfWidth, sun: Math.atan2(toLight.x, -toLight.z) };
  const onRoad = options.view === 'road' && !at;
  const found = onRoad ? findRoadViewpoint(subject.world, outlook) : findViewpoint(subject.world, outlook, at);
  if (onRoad && !found) {
    const message = `There is no road to stand on in [${subject.box.join(', ')}]. Add a road node, or use the view "eye".`;
    throw new WorldloomError('INVALID_VALUE', message);
  }
  if (!found) return undefined;
  const camera = at ?? found.position;
  const ahead = toward(MathUtils.radToDeg(found.bearing), MathUtils.radToDeg(found.pitch)).multiplyScalar(100);
  return { camera, lookAt: ahead.add(new Vector3(...camera)).toArray(), fov };
}

function automatic(subject: Subject, options: RenderOptions): Shot {
  const { view = 'far', fov = FAR_FOV } = options;
  const { box, world, cut, aspect } = subject;
  const roomy =
    (world.output.kind === 'land' ? Math.max : Math.min)(box[2] - box[0], box[3] - box[1]) >= LEAST_TO_STAND_ON;
  const stood = (view === 'eye' && roomy) || view === 'road' ? standing(subject, options, undefined) : undefined;
  if (stood) return stood;
  if (view === 'far' && !cut) return overlook(subject, options.fov ?? 40);
  const back = view === 'top' ? toward(180, 89.99) : toward(FAR_BEARING, view === 'eye' ? 6 : 29);
  return enclose(outlineOf(subject), back, view === 'top' ? (options.fov ?? 12) : fov, aspect);
}

function around([x, , z]: Vec3, metres: number): Box {
  return padBox([x, z, x, z], metres);
}

/** With only a camera: from within the world it faces the best view, and from outside it faces the world. */
function lookingFrom(subject: Subject, options: RenderOptions, camera: Vec3): Shot {
  const { fov = NEAR_FOV, view } = options;
  const { world, box, cut } = subject;
  const [x, y, z] = camera;
  if (view === 'top') return { camera, lookAt: [x, (world.heightAt(x, z) || 0) - 1, z - 0.01], fov };
  const within = !cut || (boxOwns(box, x, z) && y - world.heightAt(x, z) < 0.1 * (box[2] - box[0]));
  const faced = within && standing({ ...subject, box: cut ? box : around(camera, 512) }, options, camera);
  if (faced) return faced;
  const { lookAt } = automatic(subject, { view: 'top' });
  // Nearly straight down, the few metres to the world's middle would decide which way is up.
  const overhead = Math.hypot(lookAt[0] - x, lookAt[2] - z) < 0.05 * (y - lookAt[1]);
  return { camera, lookAt: overhead ? [x, lookAt[1], z - 0.01] : lookAt, fov };
}

/** With only a target, the view's own camera moves over to it. */
function lookingAt(subject: Subject, options: RenderOptions, lookAt: Vec3): Shot {
  if (options.view === 'eye' || options.view === 'road') {
    const near = around(lookAt, 60);
    const box = subject.cut ? (intersectBoxes(near, subject.box) ?? subject.box) : near;
    return { ...automatic({ ...subject, box }, options), lookAt };
  }
  const shot = automatic({ ...subject, box: subject.cut ? subject.box : around(lookAt, 512) }, options);
  const camera = new Vector3(...shot.camera).sub(new Vector3(...shot.lookAt)).add(new Vector3(...lookAt));
  return { camera: camera.toArray(), lookAt, fov: shot.fov };
}

export function frame(subject: Subject, options: RenderOptions): Shot {
  const { output } = subject.world;
  if (isPlanet(output)) return framePlanet(output, options, subject.aspect);
  checkOption('The altitude', options.altitude, options.altitude === undefined, 'left out, since this is not a planet');
  const camera = options.camera && resolve(subject, 'camera', options.camera);
  const lookAt = options.lookAt && resolve(subject, 'lookAt', options.lookAt);
  if (camera && lookAt) {
    const apart = new Vector3(...camera).distanceTo(new Vector3(...lookAt)) > 1e-6;
    checkOption('The place to look at', lookAt, apart, 'somewhere other than the camera');
    return { camera, lookAt, fov: options.fov ?? NEAR_FOV };
  }
  if (output.kind === 'volume') return frameVolume(subject, output, options, { camera, lookAt });
  if (camera) return lookingFrom(subject, options, camera);
  return lookAt ? lookingAt(subject, options, lookAt) : automatic(subject, options);
}
