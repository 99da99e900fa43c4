// Stone steps set into a path wherever it is too steep to walk without them.

import type { Color } from '../../math/color.js';
import { hashInteger } from '../../math/hash.js';
import type { Face } from '../../roads/build/flank.js';
import { MeshBuilder } from '../../roads/build/mesh-builder.js';
import { Mason } from '../../roads/build/stonework.js';
import { cornersOf, distance, type Line, partWay, subdivide, yawTowards } from '../../values/flat.js';
import type { Ground } from '../../values/land.js';
import type { Mesh } from '../../values/mesh.js';
import { groundRange, toWorld } from './outlines.js';

const RISE = 0.17;
/** Where one rise takes more metres than this, the path is gentle enough. */
const LONGEST_TREAD = 0.6;
/** Metres between the places at which the ground is felt, and that are left bare at each end. */
const FEEL = 0.07;
const BARE = 0.6;
/** Metres by which a step's back stands above the path. */
const PROUD = 0.05;
/** The metres of path whose steps make one mesh. */
const PIECE_LENGTH = 24;

/** A path's steps in short meshes, each under the number of its stretch. */
export function treadMeshes(
  points: Line,
  width: number,
  { ground, color, hash }: { ground: Ground; color: Color; hash: number },
): [number, Mesh][] {
  if (points.length < 2) return [];
  const ends = Math.round(BARE / FEEL);
  const places = subdivide(points, FEEL).slice(ends, -ends);
  const heights = places.map((place) => ground.heightAt(...place));
  const builders = new Map<number, MeshBuilder>();
  for (let from = 0, to = 1; to < places.length; to++) {
    const length = distance(places[from], places[to]);
    if (length > LONGEST_TREAD) from++;
    if (Math.abs(heights[to] - heights[from]) < RISE) continue;
    const frame = { at: partWay(places[from], places[to], 0.5), yaw: yawTowards(places[from], places[to]) };
    const face: Face = (along, up, out) => {
      const [x, z] = toWorld(frame, [along, out]);
      return [x, up, z];
    };
    const [across, half] = [width / 2, distance(places[from], places[to]) / 2 + 0.02];
    const outline = cornersOf([-across, -half, across, half]).map((corner) => toWorld(frame, corner));
    const stretch = Math.floor((from * FEEL) / PIECE_LENGTH);
    const builder = builders.get(stretch) ?? new MeshBuilder();
    builders.set(stretch, builder);
    const mason = new Mason(builder, color);
    const [foot, top] = [groundRange(ground, outline)[0] - 0.1, Math.max(heights[from], heights[to]) + PROUD];
    mason.block(face, [-across, foot, -half], [across, top, half], mason.tone(hashInteger(hash, to), 0.95), 0.025);
    from = to;
  }
  return [...builders].flatMap(([stretch, builder]): [number, Mesh][] => {
    const mesh = builder.finish('stone');
    return mesh ? [[stretch, mesh]] : [];
  });
}
