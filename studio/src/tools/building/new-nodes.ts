// What the tools that add a wall, a road or a house share.

import type { Vec2, Vec3 } from 'worldloom';
import { attempt } from '../../app/notices.js';
import { selectNode, useSelection } from '../../app/selection.js';
import { freeName, outputOf } from '../../document/references.js';
import { applyChanges, type Change, useDocument } from '../../document/store.js';
import type { LiveState } from '../../live/store.js';
import { chainChanges } from '../../nodes/wiring.js';
import { onLand } from '../placing/on-land.js';
import { circle, closed, fromAbove, gapBetween, roundedPlace } from '../plane.js';
import { readPath } from '../spline/path-model.js';
import type { ToolContext, ToolPointer } from '../tool.js';
import { type Nodes, nodesIn, preview, settledNode } from './drafts.js';
import { isHouse, placesOf } from './house-model.js';
import type { NodeData } from './node-changes.js';
import { onGround, pixelsTo } from './places.js';
import { isMasonry } from './sketcher.js';

/** Pixels within which the pointer is drawn to a point. */
export const MAGNET = 12;

export function needsLand({ kind }: LiveState): string | undefined {
  if (useSelection.getState().preview) return 'Leave the preview to build.';
  return kind === 'land' ? undefined : 'Building needs a world whose output is a land.';
}

export function needsBricks({ data }: LiveState): string | undefined {
  return Object.values(nodesIn(data)).some(isMasonry) ? undefined : 'Build a wall, a house or a tower first.';
}

export function nameFor(stem: string): string {
  return freeName(useDocument.getState().data, stem);
}

/** Shows a node on the land as it would be. It says why, if it cannot be built. */
export function previewNew(name: string, node: NodeData): string | undefined {
  return preview({ [name]: { ...node, land: outputOf(useDocument.getState().data) } });
}

/** Adds a node at the end of the land's chain, with any that it uses, and selects it. */
export function addToLand(label: string, name: string, node: NodeData, inputs: Nodes = {}): void {
  const { data } = useDocument.getState();
  const added = Object.entries(inputs).map(
    ([key, value]): Change => ({ op: 'set', path: ['nodes', key], value, before: name }),
  );
  void attempt(() => {
    applyChanges(
      label,
      onLand(data, (landed) => [...chainChanges(landed, name, node), ...added]),
    );
    selectNode(name);
  });
  preview();
}

/** Where a new wall, road or tower bonds with what is there: the points of walls and roads, and the middles of towers. */
export function anchorsBut(except?: string): Vec2[] {
  return Object.keys(nodesIn(useDocument.getState().data)).flatMap((name) => {
    const node = name === except ? undefined : settledNode(name);
    if (node?.type === 'tower' && isHouse(node)) return placesOf(node).map(({ at }) => at);
    const isLine = node?.type === 'wall' || node?.type === 'road' || node?.type === 'spline';
    return isLine ? (readPath(node)?.points.map(({ at }) => fromAbove(at)) ?? []) : [];
  });
}

/** A small ring on the ground. */
export function markAt(context: ToolContext, place: Vec2): Vec3[] {
  const radius = MAGNET * context.metresPerPixel(onGround(context, place));
  return closed(circle(place, radius)).map((corner) => onGround(context, corner));
}

/** A place as it is written: on whole metres with Shift, and otherwise drawn to an anchor unless Alt is held. */
export function snapped(
  context: ToolContext,
  place: Vec3,
  pointer: ToolPointer | undefined,
  anchors: readonly Vec2[],
): Vec2 {
  const at = fromAbove(place);
  if (pointer?.shift) return roundedPlace(at, 1);
  const shown = pointer && !pointer.alt ? context.toScreen(onGround(context, at)) : undefined;
  const reach = 5 * MAGNET * context.metresPerPixel(place);
  const isNear = (anchor: Vec2): boolean =>
    shown !== undefined &&
    gapBetween(anchor, at) < reach &&
    pixelsTo(context, onGround(context, anchor), shown) < MAGNET;
  return anchors.find(isNear) ?? roundedPlace(at);
}
