// The tree of transforms, groups and shapes in a .vox file, flattened into placements.

import type { Vec3 } from '../../values/box.js';
import { checkLimit, formatCount } from '../../values/limits.js';
import { type ChunkReader, type Dictionary, damagedVox } from './chunks.js';
import { multiplyRotations, NO_ROTATION, rotate, unpackRotation } from './rotation.js';
import { FARTHEST_POSITION, type VoxPlacement } from './scene.js';

interface SceneNode {
  readonly attributes: Dictionary;
  readonly children: readonly number[];
  readonly model?: number;
  readonly layer?: number;
  readonly rotation?: readonly number[];
  readonly translation?: Vec3;
}

const DEEPEST = 512;
const FEWER_NODES = 'Merge some of its objects.';

function transformOf(chunk: ChunkReader, frame: Dictionary | undefined): Pick<SceneNode, 'rotation' | 'translation'> {
  const wholeNumbers = (key: string, count: number): number[] | undefined => {
    const words = frame?.get(key)?.trim().split(/\s+/);
    if (words && (words.length !== count || !words.every((word) => /^[-+]?\d{1,10}(\.0*)?$/.test(word))))
      chunk.fail(`gives ${key} as ${JSON.stringify(words.join(' ').slice(0, 40))}`);
    return words?.map(Number);
  };
  const [byte] = wholeNumbers('_r', 1) ?? [];
  const rotation = byte === undefined ? undefined : unpackRotation(byte);
  if (byte !== undefined && !rotation) chunk.fail(`has the rotation ${byte}, which stands for none`);
  return { rotation, translation: wholeNumbers('_t', 3) as Vec3 | undefined };
}

export class SceneGraph {
  /** Whether any node has more than one frame. */
  animated = false;
  private readonly nodes = new Map<number, SceneNode>();
  private readonly layers = new Map<number, Dictionary>();

  get isEmpty(): boolean {
    return this.nodes.size === 0;
  }

  addLayer(chunk: ChunkReader): void {
    this.layers.set(chunk.integer(), chunk.dictionary());
  }

  /** Takes an nTRN, nGRP or nSHP chunk. */
  addNode(chunk: ChunkReader): void {
    checkLimit('voxNodes', this.nodes.size + 1, 'nodes in this scene', FEWER_NODES);
    const id = chunk.integer();
    if (this.nodes.has(id)) chunk.fail(`is a second node ${id}`);
    const attributes = chunk.dictionary();
    if (chunk.id === 'nGRP') {
      const children = Array.from({ length: chunk.count(4, 'children') }, () => chunk.integer());
      this.nodes.set(id, { attributes, children });
    } else if (chunk.id === 'nSHP') {
      const first = this.firstFrame(chunk, () => ({ model: chunk.integer(), frame: chunk.dictionary() }));
      this.nodes.set(id, { attributes, children: [], model: first?.model });
    } else {
      const [child, _reserved, layer] = [chunk.integer(), chunk.integer(), chunk.integer()];
      const first = this.firstFrame(chunk, () => ({ frame: chunk.dictionary() }));
      this.nodes.set(id, { attributes, children: [child], layer, ...transformOf(chunk, first?.frame) });
    }
  }

  /** Of a list of key frames, the earliest. */
  private firstFrame<Key extends { frame: Dictionary }>(chunk: ChunkReader, read: () => Key): Key | undefined {
    const timeOf = (key: Key): number => Number(key.frame.get('_f') ?? 0);
    let first: Key | undefined;
    for (let left = chunk.count(4, 'frames'); left > 0; left--) {
      const key = read();
      if (first) this.animated = true;
      if (!first || timeOf(key) < timeOf(first)) first = key;
    }
    return first;
  }

  /** The nodes that a walk from `id` meets. Groups may share children, so that can be far more than the file holds. */
  private measure(id: number, depth: number, counts: Map<number, number>): number {
    const known = counts.get(id);
    if (known === 0) throw damagedVox(`node ${id} of its scene holds itself`);
    if (known !== undefined) return known;
    const node = this.nodes.get(id);
    if (!node) throw damagedVox(`its scene refers to node ${id}, which it lacks`);
    if (depth > DEEPEST) throw damagedVox(`its scene is nested more than ${DEEPEST} deep`);
    counts.set(id, 0);
    const count = node.children.reduce((sum, child) => sum + this.measure(child, depth + 1, counts), 1);
    checkLimit('voxNodes', count, 'nodes in this scene, counting each use,', FEWER_NODES);
    counts.set(id, count);
    return count;
  }

  private enter(outer: Omit<VoxPlacement, 'model'>, node: SceneNode): Omit<VoxPlacement, 'model'> {
    const layer = this.layers.get(node.layer ?? -1);
    const shift = rotate(outer.rotation, node.translation ?? [0, 0, 0]);
    return {
      rotation: node.rotation ? multiplyRotations(outer.rotation, node.rotation) : outer.rotation,
      position: [outer.position[0] + shift[0], outer.position[1] + shift[1], outer.position[2] + shift[2]],
      hidden: outer.hidden || node.attributes.get('_hidden') === '1' || layer?.get('_hidden') === '1',
      name: node.attributes.get('_name') || outer.name,
      layer: layer?.get('_name') || outer.layer,
    };
  }

  /** Every use of a model, in the order of the tree. */
  flatten(models: number): VoxPlacement[] {
    const root = this.nodes.has(0) ? 0 : (this.nodes.keys().next().value as number);
    this.measure(root, 0, new Map());
    const placements: VoxPlacement[] = [];
    const start: Omit<VoxPlacement, 'model'> = { rotation: NO_ROTATION, position: [0, 0, 0], hidden: false };
    const waiting = [{ id: root, outer: start }];
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      const node = this.nodes.get(next.id) as SceneNode;
      const outer = this.enter(next.outer, node);
      for (const id of node.children.toReversed()) waiting.push({ id, outer });
      const { model } = node;
      if (model === undefined) continue;
      if (model < 0 || model >= models) throw damagedVox(`its scene shows model ${model}, and it has ${models}`);
      if (outer.position.some((value) => Math.abs(value) > FARTHEST_POSITION))
        throw damagedVox(`it puts model ${model} more than ${formatCount(FARTHEST_POSITION)} voxels from the origin`);
      placements.push({ model, ...outer });
    }
    return placements;
  }
}
