// Nodes as a drag has them for now. Bricks are sketched from these, and the document hears of them when the drag ends.

import type { World } from 'worldloom';
import { attempt } from '../../app/notices.js';
import { isRecord, valueAt } from '../../document/data.js';
import { applyChanges, beginGesture, type Change, useDocument } from '../../document/store.js';
import { useLive } from '../../live/store.js';
import { asBuilt, changesBetween, type NodeData } from './node-changes.js';

/** By name. */
export type Nodes = Readonly<Record<string, NodeData>>;

export interface Draft {
  /** If `make` throws, or gives what cannot be built, the draft stays as it was, and this says why. */
  update(make: () => Nodes): string | undefined;
  end(): void;
  cancel(): void;
}

/** What shows drafts as bricks. */
export interface Easel {
  /** Throws if one of these cannot be built. Says whether any bricks hang on them. */
  show(names: readonly string[]): boolean;
}

/** Handles follow what is dragged. A preview is what a tool would do, and has none. */
const layers: Record<'dragged' | 'preview', ReadonlyMap<string, NodeData>> = { dragged: new Map(), preview: new Map() };
const settled = new WeakMap<NodeData, { world?: World; node: NodeData }>();
let easel: Easel | undefined;

export function setEasel(next: Easel | undefined): void {
  easel = next;
}

export function nodesIn(data: unknown): Nodes {
  const nodes = valueAt(data, ['nodes']);
  return isRecord(nodes) ? (nodes as Nodes) : {};
}

export function writtenNode(name: string, data: unknown = useDocument.getState().data): NodeData | undefined {
  const nodes = nodesIn(data);
  return Object.hasOwn(nodes, name) && isRecord(nodes[name]) ? nodes[name] : undefined;
}

/** A node of the document as it will be built. It is the same object for as long as that holds. */
export function settledNode(name: string): NodeData | undefined {
  const written = writtenNode(name);
  if (!written) return undefined;
  const { world, data } = useLive.getState();
  const known = settled.get(written);
  if (known && known.world === world) return known.node;
  const built = world?.node(name);
  const node = built && built.type === written.type ? asBuilt(written, writtenNode(name, data), built) : written;
  settled.set(written, { world, node: node as NodeData });
  return node as NodeData;
}

export function currentNode(name: string): NodeData | undefined {
  return layers.dragged.get(name) ?? settledNode(name);
}

/** Those that are dragged or previewed. */
export function draftedNodes(): ReadonlyMap<string, NodeData> {
  return new Map([...layers.dragged, ...layers.preview]);
}

export function isDrafting(): boolean {
  return layers.dragged.size > 0;
}

function show(layer: keyof typeof layers, make: () => Nodes): { refusal?: string; hasBricks?: boolean } {
  const earlier = layers[layer];
  try {
    layers[layer] = new Map(Object.entries(make()));
    return { hasBricks: easel?.show([...layers[layer].keys()]) };
  } catch (thrown) {
    layers[layer] = earlier;
    easel?.show([]);
    const { message } = thrown as Error;
    return { refusal: message[0].toUpperCase() + message.slice(1) };
  }
}

/** Shows nodes as a tool would leave them, or with none ends that. It says why, if they cannot be built. */
export function preview(nodes: Nodes = {}): string | undefined {
  return show('preview', () => nodes).refusal;
}

function changesTo(nodes: Iterable<[string, NodeData]>, data: unknown, before: Nodes): Change[] {
  return [...nodes].flatMap(([name, node]) =>
    changesBetween(['nodes', name], writtenNode(name, data), before[name], node),
  );
}

/** One undo step. Where no bricks can follow the drag, the world does, as fast as it is generated. */
export function beginDraft(label: string): Draft {
  const { data } = useDocument.getState();
  const before: Nodes = Object.fromEntries(Object.keys(nodesIn(data)).map((name) => [name, settledNode(name) ?? {}]));
  const gesture = beginGesture(label);
  // From here on, an undo takes back this drag and no earlier step.
  gesture.update([]);
  const cancel = (): void => {
    gesture.cancel();
    show('dragged', () => ({}));
  };
  return {
    update(make) {
      const { refusal, hasBricks } = show('dragged', make);
      if (!refusal && !hasBricks) gesture.update(changesTo(layers.dragged, data, before));
      return refusal;
    },
    end() {
      const changes = changesTo(layers.dragged, data, before);
      if (changes.length === 0) return cancel();
      void attempt(() => {
        gesture.update(changes);
        gesture.end();
      });
      show('dragged', () => ({}));
    },
    cancel,
  };
}

/** Changes nodes as one undo step, or tells the user why they cannot be so. */
export function changeNodes(label: string, make: () => Nodes): void {
  void attempt(() => {
    const nodes = make();
    const before = Object.fromEntries(Object.keys(nodes).map((name) => [name, settledNode(name) ?? {}]));
    const refusal = preview(nodes);
    try {
      if (refusal) throw new Error(refusal);
      const changes = changesTo(Object.entries(nodes), useDocument.getState().data, before);
      if (changes.length > 0) applyChanges(label, changes);
    } finally {
      preview();
    }
  });
}
