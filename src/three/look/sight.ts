import { Box3, type Camera, Sphere, Vector3 } from 'three/webgpu';
import type { Box } from '../../values/box.js';
import type { Land, Scene } from '../../values/land.js';
import type { Volume } from '../../values/volume.js';
import type { ShownTile } from '../ground-tile.js';
import type { WorldView } from '../world-view.js';

/** Where the camera is and what it can see, in the scene's space. */
export interface Sight {
  eye: Vector3;
  origin: Vector3;
  tiles: readonly ShownTile[];
  /** Around the ground, or the model, that is shown. */
  extent: Box3;
  /** No ground or water is nearer than the first or farther than the second. */
  near: number;
  far: number;
  /** Around all of a bounded world. */
  whole?: Sphere;
}

/** Metres left above the ground for what stands on it, unless the world's own things are larger. */
const HEADROOM = 25;

function extentOfModel({ range: [low, high] }: Scene, [minX, minZ, maxX, maxZ]: Box, origin: Vector3): Box3 {
  return new Box3(new Vector3(minX, low, minZ).sub(origin), new Vector3(maxX, high, maxZ).sub(origin));
}

function boxesOfVolume({ volumeTiles }: WorldView): Box3[] {
  return volumeTiles.flatMap(({ meshes }) =>
    meshes.map(({ geometry, position }) => (geometry.boundingBox as Box3).clone().translate(position)),
  );
}

export function sightOf(view: WorldView, stage: Land | Scene | Volume, camera: Camera, viewDistance: number): Sight {
  const { tiles, bounds } = view;
  const eye = camera.getWorldPosition(new Vector3());
  const origin = new Vector3(...view.origin);
  const pieces =
    stage.kind === 'scene'
      ? [extentOfModel(stage, bounds ?? stage.bounds, origin)]
      : [...tiles.map(({ mesh }) => mesh.geometry.boundingBox as Box3), ...boxesOfVolume(view)];
  const extent = pieces.reduce((all, piece) => all.union(piece), new Box3());
  if (extent.isEmpty()) return { eye, origin, tiles, extent, near: 0, far: 1 };
  const headroom = Math.max(Math.min(HEADROOM, 0.3 * extent.getSize(new Vector3()).length()), view.largestThing);
  const flooded = (piece: Box3): Box3 =>
    piece.clone().expandByPoint(piece.max.clone().setY(Math.max(piece.max.y, view.seaLevel ?? -Infinity)));
  const near = Math.max(
    pieces.reduce((least, piece) => Math.min(least, flooded(piece).distanceToPoint(eye)), Infinity) - headroom,
    0,
  );
  const around = extent.getBoundingSphere(new Sphere());
  // A model's shadow reaches out over what it stands on.
  around.radius = stage.kind === 'scene' ? 2.5 * around.radius : around.radius + headroom;
  const far = Math.min(around.center.distanceTo(eye) + around.radius, Math.hypot(0.8 * viewDistance, near));
  const isWhole =
    bounds &&
    (stage.kind !== 'volume' || (view.viewDistance ?? 0) > Math.hypot(bounds[2] - bounds[0], bounds[3] - bounds[1]));
  return { eye, origin, tiles, extent, near, far, whole: isWhole ? around : undefined };
}
