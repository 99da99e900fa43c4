import { type Entry, invalidFile } from './entry.js';
import { IDENTITY, localMatrix, type Matrix, multiply } from './matrix.js';
import type { Source } from './source.js';

export interface Scene {
  readonly nodes: readonly Entry[];
  /** The world matrix of every node, in the scene or not: a skin's joints may lie outside it. */
  readonly matrices: readonly Matrix[];
  /** The visible nodes of the default scene, parents first. */
  readonly shown: readonly number[];
}

function nodesOf(source: Source, owner: Entry, key: string): number[] {
  const indices = owner.list(key).map((value, at) => source.index('nodes', value, `${owner.pathOf(key)}[${at}]`));
  return indices.length > 1 ? [...new Set(indices)] : indices;
}

/** Parents before children, without recursion: a chain of nodes can be longer than the call stack. */
function descend(starts: readonly number[], children: readonly number[][]): number[] {
  const order: number[] = [];
  const stack = starts.toReversed();
  for (let node = stack.pop(); node !== undefined; node = stack.pop()) {
    order.push(node);
    for (let at = children[node].length - 1; at >= 0; at--) stack.push(children[node][at]);
  }
  return order;
}

function findParents(children: readonly number[][]): Int32Array {
  const parents = new Int32Array(children.length).fill(-1);
  for (const [parent, list] of children.entries()) {
    for (const child of list) {
      if (parents[child] >= 0) {
        const fault = `nodes[${child}] is a child of both nodes[${parents[child]}] and nodes[${parent}]`;
        throw invalidFile(`${fault}, but a node may have only one parent and may not be its own ancestor.`);
      }
      parents[child] = parent;
    }
  }
  return parents;
}

function listedNodes(source: Source): number[] | undefined {
  const { root } = source;
  if (root.list('scenes').length === 0) return undefined;
  return nodesOf(
    source,
    root.has('scene') ? source.follow(root, 'scene', 'scenes') : root.children('scenes')[0],
    'nodes',
  );
}

export function readScene(source: Source): Scene {
  const nodes = source.root.children('nodes');
  const children = nodes.map((node) => nodesOf(source, node, 'children'));
  const parents = findParents(children);
  const roots = [...nodes.keys()].filter((node) => parents[node] < 0);
  const order = descend(roots, children);
  if (order.length < nodes.length) {
    const reached = new Set(order);
    const node = nodes.findIndex((_, index) => !reached.has(index));
    throw invalidFile(`The parents of nodes[${node}] form a cycle, but glTF's nodes must form trees.`);
  }

  const listed = new Set(listedNodes(source) ?? roots);
  const matrices = new Array<Matrix>(nodes.length).fill(IDENTITY);
  const inScene = new Uint8Array(nodes.length);
  const hidden = new Uint8Array(nodes.length);
  for (const node of order) {
    const parent = parents[node];
    const inherits = parent >= 0 && (inScene[parent] === 1 || !listed.has(node));
    // Some exporters list a node whose parent is not in the scene. Viewers treat it as a root, and so do we.
    matrices[node] = inherits ? multiply(matrices[parent], localMatrix(nodes[node])) : localMatrix(nodes[node]);
    inScene[node] = Number(listed.has(node) || inScene[parent] === 1);
    const isOff = nodes[node].extension('KHR_node_visibility')?.flag('visible') === false;
    hidden[node] = Number(isOff || (inherits && hidden[parent] === 1));
  }
  return { nodes, matrices, shown: order.filter((node) => inScene[node] && !hidden[node]) };
}
