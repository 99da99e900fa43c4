import { ok } from 'node:assert/strict';
import { growTree } from 'worldloom/plants';
import { type Job, type Measurement, race } from '../job.js';

interface PeerMesh {
  geometry: { index: { count: number } };
}

interface PeerTree {
  loadPreset(name: string): void;
  generate(): void;
  branchesMesh: PeerMesh;
  leavesMesh: PeerMesh;
}

const PEER: string = '@dgreenheck/ez-tree';

async function peerTree(): Promise<PeerTree> {
  // It loads its textures on import, so it is given an image that does nothing.
  const image = { addEventListener(): void {}, removeEventListener(): void {} };
  Reflect.set(globalThis, 'document', { createElementNS: () => image });
  const { Tree } = await import(PEER).finally(() => Reflect.deleteProperty(globalThis, 'document'));
  const tree: PeerTree = new Tree();
  tree.loadPreset('Oak Large');
  return tree;
}

function trianglesOf(tree: PeerTree): number {
  return (tree.branchesMesh.geometry.index.count + tree.leavesMesh.geometry.index.count) / 3;
}

async function measure(): Promise<Measurement> {
  const tree = await peerTree();
  // A budget is a ceiling, so a little more is asked for than must be made.
  const triangles = Math.round(1.02 * trianglesOf(tree));
  return race({
    peer: () => tree.generate(),
    ours: () => growTree({ preset: 'oak', levels: 3, branches: [9, 5, 3], triangles, seed: 1 }),
    check(_, { levels: [{ positions, indices }] }): void {
      const made = indices.length / 3;
      ok(made >= trianglesOf(tree), `${made} triangles are fewer than the peer's ${trianglesOf(tree)}.`);
      ok(positions.every(Number.isFinite), 'A vertex is not finite.');
      ok(
        indices.every((vertex) => 3 * vertex < positions.length),
        'A triangle names no vertex.',
      );
    },
  });
}

/** A large oak with three levels of branching, from its parameters to a mesh of no fewer triangles than the peer's. */
export const job: Job = { peer: PEER, floor: 3, aim: 10, measure };
