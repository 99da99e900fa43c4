// Where a stroke goes in the document. The first one on a height or a density puts a brush node between it and its input.

import type { Stroke } from 'worldloom/terrain';
import type { Change } from '../../document/change.js';
import { listOf } from '../../document/data.js';
import { freeName, referencesOf } from '../../document/references.js';
import type { WorldData } from '../../document/store.js';
import { chainChanges } from '../../nodes/wiring.js';
import { chainOf, isBareField, nodeOf, ownerOf } from '../placing/chain.js';
import { onLand } from '../placing/on-land.js';

/** A node's parameter, or without one a brush node itself. */
export interface Canvas {
  readonly node: string;
  readonly parameter?: 'height' | 'density';
}

const HEIGHT_TAKERS = ['terrain', 'voxels', 'sdf-ground'];
const SCATTERS = ['scatter', 'volume-scatter'];
const UNPAINTED = { height: 0, density: 1 };

/** The nearest node under the output that turns heights into ground. */
function groundCanvas(data: WorldData): Canvas | undefined {
  const base = chainOf(data).at(-1);
  const inputs = referencesOf(data).filter(({ kind, path }) => kind === 'input' && path[0] === 'nodes');
  const upstream = new Set(base === undefined ? [] : [base]);
  for (const node of upstream) {
    if (HEIGHT_TAKERS.includes(String(nodeOf(data, node).type))) return { node, parameter: 'height' };
    for (const input of inputs) if (input.path[1] === node) upstream.add(input.node);
  }
  return undefined;
}

export function canPaintGround(data: WorldData): boolean {
  return isBareField(data) || groundCanvas(data) !== undefined;
}

/** Metres by which the ground lies above its height field. */
export function liftOf(data: WorldData): number {
  const { baseHeight = 0, voxelSize = 1 } = nodeOf(data, groundCanvas(data)?.node);
  return Number(baseHeight) * Number(voxelSize) || 0;
}

/** The scatters that the output uses, in the order in which they are placed. */
export function scatterCanvases(data: WorldData): (Canvas & { isPlant: boolean })[] {
  return chainOf(data)
    .toReversed()
    .flatMap((node) => {
      const { type, role = type === 'scatter' ? 'plant' : 'prop' } = nodeOf(data, node);
      return SCATTERS.includes(String(type)) ? [{ node, parameter: 'density', isPlant: role === 'plant' }] : [];
    });
}

/** The brush that only this canvas uses, if it has one yet. */
export function brushOf(data: WorldData, { node, parameter }: Canvas): string | undefined {
  const name = parameter ? ownerOf(data, nodeOf(data, node)[parameter]) : node;
  const { type, strokes } = nodeOf(data, name);
  if (type !== 'brush' || typeof strokes === 'string') return undefined;
  if (parameter !== 'density') return name;
  return referencesOf(data).filter((reference) => reference.node === name).length === 1 ? name : undefined;
}

/** Brush nodes that were wired by hand to something else, such as a kind of cover. */
export function maskCanvases(data: WorldData): Canvas[] {
  const wired = [groundCanvas(data) ?? [], scatterCanvases(data)].flat().map((canvas) => brushOf(data, canvas));
  return Object.keys(data.nodes)
    .map((node) => ({ node }))
    .filter((canvas) => brushOf(data, canvas) && !wired.includes(canvas.node));
}

function strokesOf(data: WorldData, canvas: Canvas): readonly unknown[] {
  return listOf(nodeOf(data, brushOf(data, canvas)).strokes);
}

/** Whether a scatter already has all the plants that its spacing allows, everywhere. */
export function isFull(data: WorldData, { node, parameter }: Canvas): boolean {
  return parameter === 'density' && (nodeOf(data, node).density ?? UNPAINTED.density) === 1;
}

/** Erasing adds nothing to a canvas that has no strokes. */
export function strokeChanges(data: WorldData, canvas: Canvas, stroke: Stroke): Change[] {
  if (stroke.erase && strokesOf(data, canvas).length === 0) return [];
  const brush = brushOf(data, canvas);
  if (brush !== undefined) return [{ op: 'append', path: ['nodes', brush, 'strokes'], value: stroke }];
  const { node, parameter = 'density' } = canvas;
  const name = freeName(data, `${node}-${parameter}`);
  const input = nodeOf(data, node)[parameter] ?? UNPAINTED[parameter];
  return [
    { op: 'set', path: ['nodes', name], value: { type: 'brush', input, strokes: [stroke] }, before: node },
    { op: 'set', path: ['nodes', node, parameter], value: name },
  ];
}

export function groundChanges(data: WorldData, stroke: Stroke): Change[] {
  if (stroke.erase && isBareField(data)) return [];
  return onLand(data, (land) => {
    const canvas = groundCanvas(land);
    return canvas ? strokeChanges(land, canvas, stroke) : [];
  });
}

/** A new scatter, named `name`, that grows only where it is painted. */
export function sowChanges(data: WorldData, name: string, scatter: object, stroke: Stroke): Change[] {
  const density = freeName(data, `${name}-density`);
  return onLand(data, (land) => [
    ...chainChanges(land, name, { type: 'scatter', ...scatter, density }),
    { op: 'set', path: ['nodes', density], value: { type: 'brush', strokes: [stroke] }, before: name },
  ]);
}
