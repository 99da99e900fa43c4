import { clamp, hypot } from '../math/scalar.js';
import { cosDegrees, sinDegrees } from '../math/trigonometry.js';
import type { PlantSurface } from './plant-surface.js';
import { distanceBetween, type Skeleton, type Sway } from './skeleton.js';

export interface TubeOptions {
  /** Around the thickest wood, from 3 to 64. Thinner branches have fewer. Default 8. */
  sides?: number;
  /** Branches that start thinner than this, in metres, are left out. Default 0. */
  minRadius?: number;
  /** Joints are skipped where that moves the bark by less than this many metres. Default 0: none is. */
  tolerance?: number;
  /** The slightest branches are left out until the wood has no more triangles than this. The trunk always stays. */
  maxTriangles?: number;
  /** Whether a branch narrows to a point at its last node, or keeps its radius and is capped. Default `pointed`. */
  tips?: 'pointed' | 'capped';
}

/** The most joints skipped in a row, which bounds the work of testing them. */
const LONGEST_SKIP = 24;
/** A ring is stretched across a bend to keep the wood's thickness, by at most this. */
const MOST_MITRE = 2;

const circles: Float64Array[] = [];

/** Cosine and sine for each side. */
function circleOf(sides: number): Float64Array {
  circles[sides] ??= Float64Array.from({ length: 2 * sides }, (_, at) =>
    (at % 2 ? sinDegrees : cosDegrees)((360 * (at >> 1)) / sides),
  );
  return circles[sides];
}

/** For each node, the child that carries its branch on, or -1. */
function successorsOf({ parents, orders }: Skeleton): Int32Array {
  const successors = new Int32Array(parents.length).fill(-1);
  for (let node = parents.length - 1; node >= 0; node--)
    if (parents[node] >= 0 && orders[parents[node]] === orders[node]) successors[parents[node]] = node;
  return successors;
}

/** Whether a straight tube between two joints of a branch passes within `tolerance` of the bark of those between. */
function isStraight(skeleton: Skeleton, joints: number[], from: number, to: number, tolerance: number): boolean {
  const { positions, radii } = skeleton;
  const start = joints[from];
  const end = joints[to];
  // A side branch starts inside its parent, at its own thickness.
  const startRadius = from === 0 && skeleton.parents[start] >= 0 ? radii[joints[1]] : radii[start];
  for (let at = from + 1; at < to; at++) {
    const node = joints[at];
    const before = distanceBetween(positions, start, node);
    const share = before / (before + distanceBetween(positions, node, end));
    let square = 0;
    for (let axis = 0; axis < 3; axis++) {
      const origin = positions[3 * start + axis];
      const off = positions[3 * node + axis] - origin - share * (positions[3 * end + axis] - origin);
      square += off * off;
    }
    const swell = Math.abs(radii[node] - startRadius - share * (radii[end] - startRadius));
    if (!(Math.sqrt(square) + swell < tolerance)) return false;
  }
  return distanceBetween(positions, start, end) > 0;
}

function straightened(skeleton: Skeleton, joints: number[], tolerance: number): number[] {
  const kept = [joints[0]];
  let from = 0;
  for (let to = 2; to < joints.length; to++) {
    if (to - from <= LONGEST_SKIP && isStraight(skeleton, joints, from, to, tolerance)) continue;
    from = to - 1;
    kept.push(joints[from]);
  }
  kept.push(joints[joints.length - 1]);
  return kept;
}

interface Branch {
  /** No two neighbours are in one place. */
  joints: number[];
  /** The node that gives the first ring its radius and colour. */
  first: number;
  sides: number;
  capped: boolean;
  /** How much it shows: its radius times its length, but no more than for the branch that bears it. */
  weight: number;
}

/** Rings whose frame is carried along by the least rotation at each joint, so that the tube never twists. */
function addTube(surface: PlantSurface, { positions, radii, colors }: Skeleton, sway: Sway, branch: Branch): void {
  const { joints, sides } = branch;
  const circle = circleOf(sides);
  const last = joints.length - 1;
  // The way into the joint, and a unit vector square to it.
  let [inX, inY, inZ, uX, uY, uZ] = [0, 0, 0, 0, 0, 0];
  for (let at = 0; at <= last; at++) {
    const node = joints[at];
    const x = positions[3 * node];
    const y = positions[3 * node + 1];
    const z = positions[3 * node + 2];
    let outX = inX;
    let outY = inY;
    let outZ = inZ;
    if (at < last) {
      const next = joints[at + 1];
      const scale = 1 / distanceBetween(positions, node, next);
      outX = (positions[3 * next] - x) * scale;
      outY = (positions[3 * next + 1] - y) * scale;
      outZ = (positions[3 * next + 2] - z) * scale;
    }
    if (at === 0) {
      inX = outX;
      inY = outY;
      inZ = outZ;
      const upright = Math.abs(inY) > 0.7;
      const scale = 1 / (upright ? hypot(inX, inY) : hypot(inX, inZ));
      uX = (upright ? inY : inZ) * scale;
      uY = upright ? -inX * scale : 0;
      uZ = upright ? 0 : -inX * scale;
    }
    const vX = inY * uZ - inZ * uY;
    const vY = inZ * uX - inX * uZ;
    const vZ = inX * uY - inY * uX;
    // Sliding each vertex along the way in puts it on the plane that halves the bend.
    const bend = 1 + inX * outX + inY * outY + inZ * outZ;
    const uOut = uX * outX + uY * outY + uZ * outZ;
    const vOut = vX * outX + vY * outY + vZ * outZ;
    const slide = -1 / Math.max(bend, 2 / (MOST_MITRE * MOST_MITRE));

    const source = at === 0 ? branch.first : node;
    surface.paint(colors[3 * source], colors[3 * source + 1], colors[3 * source + 2]);
    surface.blow(sway.ofNodes[node], 0);
    const ring = surface.vertexCount;
    if (at < last || branch.capped) {
      const radius = radii[source];
      for (let side = 0; side < sides; side++) {
        const cos = circle[2 * side];
        const sin = circle[2 * side + 1];
        const along = (cos * uOut + sin * vOut) * slide;
        const offX = cos * uX + sin * vX + along * inX;
        const offY = cos * uY + sin * vY + along * inY;
        const offZ = cos * uZ + sin * vZ + along * inZ;
        surface.face(offX, offY, offZ);
        surface.vertex(x + radius * offX, y + radius * offY, z + radius * offZ);
        if (at === 0) continue;
        const following = ring + (side + 1 === sides ? 0 : side + 1);
        surface.triangle(ring + side - sides, following - sides, ring + side);
        surface.triangle(following - sides, following, ring + side);
      }
    }
    if (at === last) {
      surface.face(inX, inY, inZ);
      const tip = surface.vertex(x, y, z);
      for (let side = 0; side < sides; side++)
        surface.triangle(tip - sides + side, tip - sides + (side + 1 === sides ? 0 : side + 1), tip);
    }
    // A branch that doubles straight back keeps its frame.
    const turn = bend > 1e-6 ? uOut / bend : 0;
    uX -= turn * (inX + outX);
    uY -= turn * (inY + outY);
    uZ -= turn * (inZ + outZ);
    inX = outX;
    inY = outY;
    inZ = outZ;
  }
}

function branchesOf(skeleton: Skeleton, { sides = 8, minRadius = 0, tips = 'pointed' }: TubeOptions): Branch[] {
  const { parents, positions, radii } = skeleton;
  const successors = successorsOf(skeleton);
  const weights = new Float64Array(parents.length).fill(Infinity);
  const thickest = radii.reduce((most, radius) => Math.max(most, radius), 0);
  const branches: Branch[] = [];
  for (let first = 0; first < parents.length; first++) {
    const parent = parents[first];
    if ((parent >= 0 && successors[parent] === first) || radii[first] < minRadius) continue;
    const joints = [parent >= 0 ? parent : first];
    let radius = 0;
    let length = 0;
    for (let node = first; node >= 0; node = successors[node]) {
      const step = distanceBetween(positions, joints[joints.length - 1], node);
      if (step > 0) joints.push(node);
      radius = Math.max(radius, radii[node]);
      length += step;
    }
    if (joints.length < 2 || radius === 0) continue;
    const weight = Math.min(radius * length, weights[joints[0]]);
    for (let node = first; node >= 0; node = successors[node]) weights[node] = weight;
    const around = clamp(Math.round(sides * Math.sqrt(radius / thickest)), 3, sides);
    branches.push({ joints, first, sides: around, capped: tips === 'capped', weight });
  }
  return branches;
}

function trianglesOf({ joints, sides, capped }: Branch): number {
  return sides * (2 * joints.length - (capped ? 1 : 3));
}

/** Adds the wood of a skeleton, a smooth tube for each branch. */
export function addTubes(surface: PlantSurface, skeleton: Skeleton, sway: Sway, options: TubeOptions = {}): void {
  const { tolerance = 0, maxTriangles = Infinity } = options;
  const branches = branchesOf(skeleton, options);
  if (maxTriangles < Infinity) branches.sort((a, b) => b.weight - a.weight);
  let left = maxTriangles;
  for (const branch of branches) {
    if (tolerance > 0) branch.joints = straightened(skeleton, branch.joints, tolerance);
    if (trianglesOf(branch) > left && branch !== branches[0]) return;
    // A trunk that does not fit loses every other joint until it does.
    while (trianglesOf(branch) > left && branch.joints.length > 2)
      branch.joints = branch.joints.filter((_, at, all) => at % 2 === 0 || at === all.length - 1);
    left -= trianglesOf(branch);
    addTube(surface, skeleton, sway, branch);
  }
}
