import { loadWorld } from 'worldloom';
import { faultsOf, linesOf } from './route-measures.js';
import { shapedNode } from './shaped-node.js';

export const BOUNDS = [-256, -256, 256, 256];
export const level = () => 0;
export const rolling = (x, z) => 3 * Math.sin(x / 47 + 1) * Math.cos(z / 61);

/** A world's roads and bridges, and the warnings of planning them. `land` names what the first road is built on. */
export function planOf(world, land = 'ground', box = world.bounds) {
  const { onceTasks, tallies } = world.evaluation;
  const [lines, bridges] = [linesOf(world, box), linesOf(world, box, 'bridge')];
  const counted = tallies.flatMap((tally) => (tally.count(box) > 0 ? [tally.warning(tally.count(box), box)] : []));
  return {
    world,
    lines,
    bridges,
    warnings: [...onceTasks.flatMap((task) => task.record?.warnings ?? []), ...counted],
    faults: (limits = {}) =>
      lines.flatMap((line) => faultsOf(line, { bridges, land: world.value(land), bounds: world.bounds, ...limits })),
  };
}

/** Plans nodes over a `ground` of `height(x, z)`. A node without a type is a road, built on the node before it. */
export async function planned(height, given, terrain = {}, bounds = BOUNDS) {
  const nodes = { hills: { type: 'shaped' }, ground: { type: 'terrain', height: 'hills', ...terrain } };
  let land = 'ground';
  for (const [name, node] of Object.entries<{ type?: string }>(given)) {
    nodes[name] = node.type ? node : { type: 'road', land, ...node };
    if (nodes[name].land) land = name;
  }
  return planOf(await loadWorld({ bounds, nodes }, { nodes: [shapedNode(height)] }));
}

/** `[x, z]` pairs from a flat list, which keeps a test's waypoints on one line. */
export function places(...numbers) {
  return numbers.flatMap((x, at) => (at % 2 ? [] : [[x, numbers[at + 1]]]));
}

export const at = ([x, z]) => ({ x, z });
