// Shows as bricks, at once, whatever the drafts and the document have that the picture does not have yet.

import { BuildingSketch } from 'worldloom/three';
import { useDocument } from '../../document/store.js';
import { useLive } from '../../live/store.js';
import { curveOf, readPath } from '../spline/path-model.js';
import type { ActiveTool, ToolContext } from '../tool.js';
import { draftedNodes, type Easel, nodesIn, setEasel, settledNode, writtenNode } from './drafts.js';
import { isSame, type NodeData } from './node-changes.js';

/** A node, or none if it has gone, and the spline that it follows if that has changed too. */
interface Wish {
  readonly node: NodeData | null;
  readonly spline?: NodeData;
}

export function isMasonry(node: NodeData | undefined): node is NodeData {
  return node?.type === 'wall' || node?.type === 'house' || node?.type === 'tower';
}

/** By name. Those that have gone come first, since a renamed node takes over their bricks. */
function wishes(): Map<string, Wish> {
  const { world, data } = useLive.getState();
  const drafted = draftedNodes();
  const changed = (name: string): NodeData | undefined =>
    drafted.get(name) ?? (isSame(writtenNode(name), writtenNode(name, data)) ? undefined : settledNode(name));
  const found = new Map<string, Wish>();
  for (const [name, node] of Object.entries(nodesIn(data)))
    if (isMasonry(node) && !writtenNode(name) && !drafted.has(name)) found.set(name, { node: null });
  for (const name of new Set([...Object.keys(nodesIn(useDocument.getState().data)), ...drafted.keys()])) {
    const written = drafted.get(name) ?? writtenNode(name);
    if (!isMasonry(written) || !written.land) continue;
    const path = typeof written.path === 'string' ? changed(written.path) : undefined;
    const spline = path?.type === 'spline' ? path : undefined;
    const node = changed(name) ?? (spline && settledNode(name));
    // One that the output did not use is not in the picture.
    if (node && (!writtenNode(name, data) || world?.node(name))) found.set(name, { node, spline });
  }
  return found;
}

function withPath({ node, spline }: Wish): NodeData | null {
  const path = spline && readPath(spline);
  return path ? { ...node, path: curveOf(path).flatten({ tolerance: Number(spline.tolerance ?? 0.01) }) } : node;
}

class Sketcher implements Easel, ActiveTool {
  readonly sketch: BuildingSketch;
  private readonly drawn = new Map<string, Wish>();
  private readonly stops: (() => void)[];
  private isStale = true;

  constructor(private readonly context: ToolContext) {
    this.sketch = new BuildingSketch(context.view, { onChange: () => context.invalidate() });
    const outdate = (): void => {
      this.isStale = true;
      context.invalidate();
    };
    this.stops = [
      useDocument.subscribe((now, before) => now.data !== before.data && outdate()),
      useLive.subscribe((now, before) => now.world !== before.world && outdate()),
    ];
  }

  show(names: readonly string[]): boolean {
    const { sketch, drawn, context } = this;
    const wanted = useLive.getState().kind === 'land' ? wishes() : new Map<string, Wish>();
    this.isStale = false;
    if (wanted.size === 0 && drawn.size === 0) return false;
    context.invalidate();
    if (wanted.size === 0) sketch.clear();
    for (const name of drawn.keys()) {
      if (wanted.has(name)) continue;
      drawn.delete(name);
      const built = context.view.world.node(name);
      if (wanted.size > 0) sketch.set(name, isMasonry(built) ? built : null);
    }
    const isAsked = ([name, { node }]: [string, Wish]): boolean =>
      names.includes(name) || names.includes(node?.path as string);
    for (const [name, wish] of wanted) {
      const known = drawn.get(name);
      if (known && known.node === wish.node && known.spline === wish.spline) continue;
      drawn.set(name, wish);
      try {
        sketch.set(name, withPath(wish));
      } catch (thrown) {
        // What is wrong in the document is reported at its node when it loads.
        if (isAsked([name, wish])) throw thrown;
      }
    }
    return [...wanted].some(isAsked);
  }

  frame(): void {
    if (this.isStale) this.show([]);
    this.sketch.update();
  }

  dispose(): void {
    for (const stop of this.stops) stop();
    this.sketch.dispose();
    if (active !== this) return;
    active = undefined;
    setEasel(undefined);
  }
}

let active: Sketcher | undefined;

export function sketcher(context: ToolContext): ActiveTool {
  active = new Sketcher(context);
  setEasel(active);
  return active;
}

/** Why a node has no handles, if its buildings do not stand where it says. */
export function whyDetached(name: string): string | undefined {
  const isEdited = useLive.getState().kind === 'land' && active?.sketch.isEdited(name);
  return isEdited ? `An edit has moved or deleted part of ${name}. Remove that edit to shape it here.` : undefined;
}

/** Gets ready for a drag near a place, so that a building has its worker and a wall its arches from the first frame. */
export function prepareAround([x, z]: readonly number[]): void {
  void active?.sketch.prepare([x - 1, z - 1, x + 1, z + 1]);
}
