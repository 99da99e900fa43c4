import { MathUtils, PerspectiveCamera, Scene, Vector2, Vector3 } from 'three/webgpu';
import { isPlanet } from '../planet/planet-volume.js';
import { Look } from '../three/look/look.js';
import { sightOf } from '../three/look/sight.js';
import { Overlays } from '../three/overlays/index.js';
import { clearanceAt, fitDepthRange } from '../three/planet/depth-range.js';
import { WorldView } from '../three/world-view.js';
import type { Box, Vec3 } from '../values/box.js';
import type { Problem } from '../values/problem.js';
import { between, dot, unit } from '../values/vectors.js';
import type { WorkerPool } from '../workers/pool.js';
import type { Generation } from '../world/generation.js';
import type { World } from '../world/world.js';
import { frame, type Shot, type Subject } from './framing.js';
import type { Headless } from './headless.js';
import type { RenderOptions } from './render-options.js';

export interface Photograph {
  rgba: Uint8Array;
  shot: Shot;
  /** The tiles of ground and the things that were drawn. */
  counts: Record<string, number>;
  warnings: readonly Problem[];
}

/** The moment of wind and waves in every picture. */
const SECONDS = 0;
/** Pictures with more pixels than this are not supersampled, to bound the memory. */
const MOST_SUPERSAMPLED = 2560 * 1440;
const ENDLESS_VIEW_DISTANCE = 5000;
const FARTHEST_VIEW = 1e8;
/** Buildings are bricks for as far as this many metres span a pixel. */
const BRICK_LENGTH = 0.7;

/** Metres to which an endless world is drawn: far enough past the target for the haze to leave it clear. */
function viewDistanceFor({ camera, lookAt }: Shot, { world: { output }, box }: Subject): number {
  const apart = Math.hypot(camera[0] - lookAt[0], camera[1] - lookAt[1], camera[2] - lookAt[2]);
  const own = output.kind === 'volume' ? output.viewDistance : undefined;
  return Math.min(Math.max(own ?? Math.max(ENDLESS_VIEW_DISTANCE, box[2] - box[0]), 2.5 * apart), FARTHEST_VIEW);
}

/** A camera that looks straight down needs only this part of an endless world, and gets all that stands in it. */
function groundBelow({ camera, lookAt, fov }: Shot, { world, aspect }: Subject): Box | undefined {
  const [x, y, z] = camera;
  if (Math.hypot(x - lookAt[0], z - lookAt[2]) > 0.001 * (y - lookAt[1]) || fov > 60) return undefined;
  const { output } = world;
  const drop =
    output.kind === 'volume' ? Math.abs(y - output.extent.min[1]) : 1.3 * Math.abs(y - world.heightAt(x, z)) + 500;
  const [across, down] = [aspect, 1].map((side) => side * drop * Math.tan(MathUtils.degToRad(fov / 2)));
  return [x - across, z - down, x + across, z + down];
}

function buried({ camera: [x, y, z] }: Shot, view: WorldView): Problem[] {
  const { output } = view.world;
  const depth = isPlanet(output) ? -clearanceAt(output, [x, y, z]) : 0;
  if (depth > 0) {
    const message = `The camera is ${depth.toFixed(1)} m below the planet's surface. Give only its latitude and longitude, and an altitude.`;
    return [{ code: 'CAMERA_BURIED', message }];
  }
  const surface = Math.max(view.heightAt(x, z, { coarse: true }) ?? Number.NaN, view.seaLevel ?? -Infinity);
  if (view.tiles.length === 0 || !(y < surface)) return [];
  const message = `The camera is at a height of ${y} m, below the surface at ${surface.toFixed(1)} m. Raise it, or give only its x and z.`;
  return [{ code: 'CAMERA_BURIED', message }];
}

function cameraFor(shot: Shot, subject: Subject, origin: Vec3): PerspectiveCamera {
  const camera = new PerspectiveCamera(shot.fov, subject.aspect);
  camera.position.fromArray(shot.camera).sub(new Vector3(...origin));
  // Looking at a planet's very centre, its north is up.
  const up = subject.world.upAt(shot.camera);
  if (dot(up, unit(between(shot.lookAt, shot.camera))) < 1 - 1e-9) camera.up.fromArray(up);
  camera.lookAt(new Vector3(...shot.lookAt).sub(new Vector3(...origin)));
  camera.updateMatrixWorld();
  return camera;
}

/** Depth is most precise with the near plane as far out as it can be. */
function clip(camera: PerspectiveCamera, view: WorldView, viewDistance: number | undefined): void {
  const { output } = view.world;
  if (isPlanet(output)) {
    const eye = view.toWorld(camera.position).toArray();
    fitDepthRange(camera, output, eye, clearanceAt(output, eye));
    return;
  }
  const { near, far } = sightOf(view, view.world.output, camera, Infinity);
  camera.far = viewDistance ? Math.hypot(1.1 * viewDistance, 2 * near) : 30 * far;
  camera.near = Math.max(0.4 * near, Math.min(0.25, far / 200));
  camera.updateProjectionMatrix();
}

/** The nearest size of tile that a view allows. */
function tileCellsFor({ output }: World, tileSize: number | undefined): number | undefined {
  if (tileSize === undefined || output.kind !== 'land') return undefined;
  return MathUtils.clamp(2 ** Math.round(Math.log2(tileSize / output.surface.cellSize[0])), 16, 128);
}

/** Frames one world, generates what the camera needs, and draws it. */
export async function photograph(
  headless: Headless,
  { world, box }: Generation,
  options: RenderOptions & { pool: WorkerPool; progress: (share: number) => void },
): Promise<Photograph> {
  const { renderer } = headless;
  const { signal, timeOfDay, style, overlays = [] } = options;
  const size = renderer.getDrawingBufferSize(new Vector2());
  const subject = { world, box, cut: Boolean(options.window ?? world.bounds), aspect: size.x / size.y };
  const shot = frame(subject, options);
  const window = subject.cut ? options.window : groundBelow(shot, subject);
  const cut = subject.cut || window !== undefined;
  const viewDistance = cut ? undefined : viewDistanceFor(shot, subject);
  const height = world.output.kind === 'volume' ? Math.round(shot.camera[1]) : 0;
  const origin: Vec3 = [Math.round(shot.camera[0]), height, Math.round(shot.camera[2])];
  const camera = cameraFor(shot, subject, origin);
  // Detail follows the pixels to a radian, so a long lens or a large picture gets more.
  const sharpness = size.y / MathUtils.degToRad(shot.fov);
  const detail =
    cut && world.output.kind !== 'volume'
      ? MathUtils.clamp(sharpness / 250, 1, 8)
      : MathUtils.clamp(sharpness / 450, 1, 2.2);
  const view = new WorldView(world, {
    workers: options.pool,
    window,
    origin,
    floatingOrigin: false,
    // Left to itself, a view shows only the near part of a wide volume.
    viewDistance:
      viewDistance ?? (world.output.kind === 'volume' && world.output.viewDistance ? FARTHEST_VIEW : undefined),
    detail,
    brickDistance: BRICK_LENGTH * sharpness,
    tileCells: tileCellsFor(world, options.tileSize),
  });
  const scene = new Scene().add(view);
  const look = new Look(renderer, scene, view, {
    timeOfDay,
    style,
    grass: overlays.length === 0,
    // One frame has no earlier depth to test against, and frusta alone do not repay the culler's shaders.
    culling: false,
    supersampling: size.x * size.y <= MOST_SUPERSAMPLED ? 2 : 1,
    shadowMapSize: Math.min(Math.max(MathUtils.ceilPowerOfTwo(2 * Math.max(size.x, size.y)), 1024), 4096),
  });
  const aids = new Overlays(view, Object.fromEntries(overlays.map((name) => [name, true])));
  try {
    let share = 0;
    await view.settle(camera, {
      signal,
      onProgress({ tilesGenerated, pending }) {
        share = Math.max(share, (0.7 * tilesGenerated) / (tilesGenerated + pending + 20));
        options.progress(share);
      },
    });
    clip(camera, view, viewDistance);
    look.render(camera, SECONDS);
    const rgba = await headless.readPixels();
    options.progress(1);
    const { tiles, things } = view.stats;
    return { rgba, shot, counts: { ground: tiles, things }, warnings: [...view.warnings, ...buried(shot, view)] };
  } finally {
    aids.dispose();
    look.dispose();
    view.dispose();
  }
}
