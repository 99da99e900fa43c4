import { MathUtils, Matrix4, Vector3 } from 'three/webgpu';
import { plinthDepth } from '../three/look/plinth.js';
import { type Box, padBox, type Vec3 } from '../values/box.js';
import { boxOfSamples, coveringLattice, rangeOf } from '../values/samples.js';
import type { Shot, Subject } from './framing.js';
import { Relief } from './relief.js';

/** The share of the picture that the world may fill. */
const FILL = 0.93;

/** Points whose hull holds all that will be drawn. */
export function outlineOf({ world, box: wanted }: Subject): Vector3[] {
  const stage = world.stage;
  // Ground comes in whole cells.
  const box = stage.kind === 'land' ? boxOfSamples(coveringLattice(wanted, ...stage.surface.cellSize)) : wanted;
  const corners = (low: number, high: number, [minX, minZ, maxX, maxZ]: Box): Vec3[] =>
    [minX, maxX].flatMap((x) => [low, high].flatMap((y) => [minZ, maxZ].map((z): Vec3 => [x, y, z])));
  const relief = new Relief(world, box, 64);
  const ground = relief.points(49).map(([x, y, z]): Vec3 => [x, Math.max(y, relief.waterAt(x, z)), z]);
  const [lowest] = rangeOf(relief.points(49).map(([, y]) => y));
  const base = stage.kind === 'land' ? corners(lowest - plinthDepth(box), lowest, box) : corners(...stage.range, box);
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
export function enclose(points: readonly Vector3[], back: Vector3, fov: number, aspect: number): Shot {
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
  return { camera: place(distance), lookAt: place((deepest + nearest) / 2), fov };
}
