// The entry of the kernel that coats clumps with leaves and shades their cores. Most of a tree's vertices are made here.
import { LIGHT, POSITIONS, X, Y, Z } from './buffers.as';
import { joinCorners, lightLeaves, markTips, shapeLeaves } from './leaves.as';
import { add, both, storeVectors } from './pairs.as';
import { blow, faceSoftly, lightAt, paint } from './shade.as';
import { keepOpen, measureClearance, placeSpots, windSpiral } from './spots.as';

export {
  BATCH,
  CLEARANCE,
  CLUMP,
  COLORS,
  CROWN,
  INDICES,
  NORMALS,
  OUT_X,
  OUT_Y,
  OUT_Z,
  PALETTE,
  POSITIONS,
  WIND,
  X,
  Y,
  Z,
} from './buffers.as';

const LEAF_FLUTTER: f64 = 0.3;
/** How much darker a core is than the leaves on it. */
const UNDER_LEAVES: f64 = 0.08;

/** Of `count` places of the spiral from `first` on, keeps those that are open. Returns how many there are. */
export function findSpots(first: i32, count: i32, tries: i32, seed: i32, inner: f64, outer: f64): i32 {
  const end = <usize>(8 * count);
  windSpiral(end, first, seed);
  placeSpots(end, first, tries, inner, outer);
  measureClearance(end);
  return keepOpen(end);
}

/** Makes a leaf on each of the first spots. */
export function makeLeaves(count: i32, firstVertex: i32, length: f64, breadth: f64, hang: f64): void {
  const end = <usize>(8 * count);
  lightLeaves(end);
  shapeLeaves(end, length, breadth, hang);
  paint(end, 4);
  faceSoftly(end, 4);
  blow(4 * count, LEAF_FLUTTER);
  markTips(count);
  joinCorners(count, firstVertex);
}

/** Makes a vertex of each spot that the caller has placed, and measures their clearance. `tone` is added to their light. */
export function makeCore(count: i32, tone: f64, flutter: f64): void {
  const end = <usize>(8 * count);
  for (let at: usize = 0; at < end; at += 16) {
    v128.store(at, add(add(lightAt(at), both(tone)), both(-UNDER_LEAVES)), LIGHT);
    storeVectors(POSITIONS + 12 * (at >> 3), 12, v128.load(at, X), v128.load(at, Y), v128.load(at, Z));
  }
  paint(end, 1);
  faceSoftly(end, 1);
  blow(count, flutter);
  measureClearance(end);
}
