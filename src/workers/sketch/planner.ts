// A worker that does nothing but plan a view's sketches, so that a drag waits behind no tile.

import { layBricks } from '../../masonry/bricks/lay.js';
import type { Building, Road } from '../../masonry/building.js';
import type { Described } from '../../nodes/masonry/describe.js';
import type { MasonryPart } from '../../values/bricks.js';
import { lazy } from '../../values/value.js';
import { SketchGround, type SketchTile } from './ground.js';
import { type NodeLot, SketchSite } from './site.js';

export interface SketchedNode {
  readonly buildings: readonly Described<Building>[];
  /** The ids of those that stay as the world has them. */
  readonly kept: ReadonlySet<string>;
}

/** It holds only what the worker has not been told. */
export interface SketchRequest {
  /** The buildings of another world. With them, all that was told before is forgotten. */
  readonly lots?: readonly NodeLot[];
  readonly tiles: readonly SketchTile[];
  readonly roads?: ReadonlyMap<string, Road>;
  readonly nodes: ReadonlyMap<string, SketchedNode>;
  /** Whether the view would otherwise lay the bricks on its own thread. */
  readonly lay: boolean;
}

export interface PlannedPart {
  readonly node: string;
  readonly part: Omit<MasonryPart, 'blocks'>;
  /** As JSON, since many small objects are slow to receive, and a near part in a drag seldom needs them. */
  readonly blocks: string;
  /** The packed bricks of each of its chunks. */
  readonly bricks?: readonly Uint32Array[];
}

export interface SketchResult {
  /** By id, and undefined for those that have gone. */
  readonly parts: ReadonlyMap<string, PlannedPart | undefined>;
  /** Otherwise another request, even an empty one, brings more. */
  readonly isDone: boolean;
}

function packPart(node: string, { blocks, ...part }: MasonryPart, lay: boolean): PlannedPart {
  const bricks = lay ? part.chunks.map((chunk) => layBricks([chunk])) : undefined;
  return { node, part, blocks: JSON.stringify(blocks), bricks };
}

export function unpackPart({ part, blocks }: PlannedPart): MasonryPart {
  const get = lazy(() => JSON.parse(blocks));
  return Object.defineProperty({ ...part }, 'blocks', { get, enumerable: true }) as MasonryPart;
}

export class SketchPlanner {
  private readonly ground = new SketchGround();
  private readonly site: SketchSite;

  constructor(lots: readonly NodeLot[]) {
    this.site = new SketchSite(lots, this.ground.heightAt);
  }

  plan(request: SketchRequest): SketchResult {
    const { site } = this;
    this.ground.add(request.tiles);
    if (request.roads) site.setRoads(request.roads);
    for (const [node, { buildings, kept }] of request.nodes) site.set(node, buildings, kept);
    const parts = new Map<string, PlannedPart | undefined>();
    for (const [id, taken] of site.take()) parts.set(id, taken && packPart(taken.node, taken.part, request.lay));
    return { parts, isDone: site.isDone };
  }
}

/** Those that can be moved to the view's thread. The words of chunks are kept here for the next change. */
export function buffersOfSketch({ parts }: SketchResult): ArrayBuffer[] {
  return [...parts.values()].flatMap((each) => each?.bricks?.map(({ buffer }) => buffer as ArrayBuffer) ?? []);
}
