import type { Color } from '../math/color.js';
import { hypot } from '../math/scalar.js';
import type { Vec3 } from '../values/box.js';
import { lengthened } from '../values/columns.js';
import { setTriple } from './columns.js';

/** A row for each leaf. Vectors and colours take three numbers a row. */
export interface Leaves {
  /** The node that bears it. */
  readonly nodes: Int32Array;
  /** Of its base. */
  readonly positions: Float32Array;
  /** Unit vectors from base to tip. */
  readonly directions: Float32Array;
  /** Unit vectors out of its upper face, square to its direction. */
  readonly normals: Float32Array;
  readonly lengths: Float32Array;
  readonly widths: Float32Array;
  /** Linear red, green and blue. */
  readonly colors: Float32Array;
}

/**
 * A plant as joints, in metres, with its foot at the origin. Plain data. Each node but a root ends a length of wood that
 * starts at its parent. The first child of a node's own order carries its branch on; any other starts a new branch.
 */
export interface Skeleton {
  /** Always an earlier node, or -1 for a root. */
  readonly parents: Int32Array;
  readonly positions: Float32Array;
  readonly radii: Float32Array;
  /** 0 on the trunk, 1 on its limbs, and so on. */
  readonly orders: Uint8Array;
  /** Linear red, green and blue. */
  readonly colors: Float32Array;
  readonly leaves: Leaves;
}

export interface Leaf {
  node: number;
  position: Vec3;
  direction: Vec3;
  normal: Vec3;
  length: number;
  width: number;
  color: Color;
}

const FIRST_ROWS = 256;
export const HIGHEST_ORDER = 255;

/** Gathers a skeleton whose size is not known in advance. */
export class SkeletonBuilder {
  nodeCount = 0;
  leafCount = 0;
  private parents = new Int32Array(FIRST_ROWS);
  private positions = new Float32Array(3 * FIRST_ROWS);
  private radii = new Float32Array(FIRST_ROWS);
  private orders = new Uint8Array(FIRST_ROWS);
  private colors = new Float32Array(3 * FIRST_ROWS);
  private leaves = resizedLeaves(undefined, FIRST_ROWS);

  /** Returns the new node's index. */
  addNode(parent: number, position: Vec3, radius: number, order: number, color: Color): number {
    const node = this.nodeCount++;
    if (node === this.parents.length) {
      this.parents = lengthened(this.parents, 2 * node);
      this.positions = lengthened(this.positions, 6 * node);
      this.radii = lengthened(this.radii, 2 * node);
      this.orders = lengthened(this.orders, 2 * node);
      this.colors = lengthened(this.colors, 6 * node);
    }
    this.parents[node] = parent;
    this.radii[node] = radius;
    this.orders[node] = Math.min(order, HIGHEST_ORDER);
    setTriple(this.positions, node, position);
    setTriple(this.colors, node, color);
    return node;
  }

  addLeaf(leaf: Leaf): void {
    const row = this.leafCount++;
    if (row === this.leaves.nodes.length) this.leaves = resizedLeaves(this.leaves, 2 * row);
    const { leaves } = this;
    leaves.nodes[row] = leaf.node;
    leaves.lengths[row] = leaf.length;
    leaves.widths[row] = leaf.width;
    setTriple(leaves.positions, row, leaf.position);
    setTriple(leaves.directions, row, leaf.direction);
    setTriple(leaves.normals, row, leaf.normal);
    setTriple(leaves.colors, row, leaf.color);
  }

  finish(): Skeleton {
    const count = this.nodeCount;
    return {
      parents: this.parents.slice(0, count),
      positions: this.positions.slice(0, 3 * count),
      radii: this.radii.slice(0, count),
      orders: this.orders.slice(0, count),
      colors: this.colors.slice(0, 3 * count),
      leaves: resizedLeaves(this.leaves, this.leafCount),
    };
  }
}

function resizedLeaves(from: Leaves | undefined, rows: number): Leaves {
  const nodes = new Int32Array(rows);
  if (from) nodes.set(from.nodes.subarray(0, rows));
  const column = (name: Exclude<keyof Leaves, 'nodes'>, size: number): Float32Array => {
    const values = new Float32Array(size * rows);
    if (from) values.set(from[name].subarray(0, size * rows));
    return values;
  };
  return {
    nodes,
    positions: column('positions', 3),
    directions: column('directions', 3),
    normals: column('normals', 3),
    lengths: column('lengths', 1),
    widths: column('widths', 1),
    colors: column('colors', 3),
  };
}

export function distanceBetween(positions: Float32Array, from: number, to: number): number {
  return hypot(
    positions[3 * to] - positions[3 * from],
    positions[3 * to + 1] - positions[3 * from + 1],
    positions[3 * to + 2] - positions[3 * from + 2],
  );
}

/** How freely the parts of a plant sway: the way from the root along the wood, as a share of the longest such way. */
export interface Sway {
  readonly ofNodes: Float32Array;
  /** What each metre along a leaf adds to its node's. */
  readonly perMetre: number;
}

export function swayOf({ parents, positions, leaves }: Skeleton): Sway {
  const ofNodes = new Float32Array(parents.length);
  let longest = 0;
  for (let node = 0; node < parents.length; node++) {
    if (parents[node] >= 0) ofNodes[node] = ofNodes[parents[node]] + distanceBetween(positions, parents[node], node);
    longest = Math.max(longest, ofNodes[node]);
  }
  for (let leaf = 0; leaf < leaves.nodes.length; leaf++)
    longest = Math.max(longest, ofNodes[leaves.nodes[leaf]] + leaves.lengths[leaf]);
  const perMetre = longest > 0 ? 1 / longest : 0;
  for (let node = 0; node < parents.length; node++) ofNodes[node] *= perMetre;
  return { ofNodes, perMetre };
}
