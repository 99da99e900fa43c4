// A drawing's skeleton: a line for each branch, and a marker at each joint.

import { tripleAt } from '../../plants/columns.js';
import { headingOf } from '../../plants/lsystem/finish-drawing.js';
import type { Skeleton } from '../../plants/skeleton.js';
import { boxesTouch, boxOwns } from '../../values/box.js';
import { createShapes, type ShapeSource, type Shapes } from '../../values/features.js';
import { formatId } from '../../values/ids.js';
import type { Scene } from '../../values/land.js';
import { boxOfSamples } from '../../values/samples.js';
import { lazy } from '../../values/value.js';
import type { PlanFeature } from '../../values/works.js';
import { type Figure, figureScene, PART_KINDS, type Part } from './figure-scene.js';

interface Branch {
  /** From the joint where it starts, which lies on its parent. */
  joints: number[];
  parent?: Branch;
}

function branchesOf({ parents, orders }: Skeleton): Branch[] {
  const branches: Branch[] = [];
  const owners: (Branch | undefined)[] = [];
  parents.forEach((parent, node) => {
    const owner = owners[parent];
    owners[node] = owner;
    if (parent < 0) return;
    if (owner?.joints.at(-1) === parent && orders[node] === orders[parent]) owner.joints.push(node);
    else {
      owners[node] = { joints: [parent, node], parent: owner };
      branches.push(owners[node]);
    }
  });
  return branches;
}

/** A branch starts inside its parent, at its own thickness. */
function widthsOf({ joints }: Branch, { radii }: Skeleton): number[] {
  return joints.map((node, at) => 2 * radii[at === 0 ? joints[1] : node]);
}

function planOf({ context, drawing }: Figure): PlanFeature[] {
  const { skeleton } = drawing();
  const idOf = ({ joints }: Branch): string =>
    formatId({ prefix: context.salt, parts: Float64Array.of(PART_KINDS.branch, 0, joints[1]) }, 0);
  return branchesOf(skeleton).map((branch) => ({
    id: idOf(branch),
    role: 'branch',
    node: context.name,
    parent: branch.parent && idOf(branch.parent),
    points: Float64Array.from(branch.joints.flatMap((node) => tripleAt(skeleton.positions, node))),
    widths: Float64Array.from(widthsOf(branch, skeleton)),
    tags: [],
    attributes: { order: skeleton.orders[branch.joints[1]] },
  }));
}

function jointsOf(skeleton: Skeleton): Part[] {
  return Array.from(skeleton.parents, (parentJoint, row) => ({
    row,
    position: tripleAt(skeleton.positions, row),
    up: headingOf(skeleton, row),
    scale: [1, 1, 1],
    floats: { parentJoint, width: 2 * skeleton.radii[row] },
  }));
}

export function skeletonScene(figure: Figure): Scene {
  const features = lazy(() => planOf(figure));
  const scene = figureScene(figure, { joint: () => jointsOf(figure.drawing().skeleton) });
  const plan: Scene['plan'] = (box) => features().filter(({ points }) => boxOwns(box, points[0], points[2]));
  return Object.assign(scene, { plan });
}

export function branchPaths({ context, key, drawing }: Figure): ShapeSource {
  const paths = lazy((): Shapes => {
    const { skeleton } = drawing();
    const branches = branchesOf(skeleton);
    const at = (node: number, axis: number): number => skeleton.positions[3 * node + axis];
    const outlines = branches.map(({ joints }) => joints.map((node) => [at(node, 0), at(node, 2)] as const));
    return {
      ...createShapes('path', outlines, context.salt),
      y: Float64Array.from(branches.flatMap(({ joints }) => joints.map((node) => at(node, 1)))),
      cornerAttributes: { width: Float64Array.from(branches.flatMap((branch) => widthsOf(branch, skeleton))) },
    };
  });
  const bounds = lazy(() => boxOfSamples(paths()));
  const none = createShapes('path', [], context.salt);
  return { kind: 'shapes', thickness: 0, key, inBox: (box) => (boxesTouch(box, bounds()) ? paths() : none) };
}
