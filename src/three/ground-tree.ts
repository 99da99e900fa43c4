// Which ground tiles to load and to show. It knows nothing of three.js or of workers.

import { clamp } from '../math/scalar.js';
import { tileGrid } from '../terrain/tile-grid.js';
import { type Box, intersectBoxes, padBox, type Vec2, type Vec3 } from '../values/box.js';
import type { Tile } from '../values/tile-source.js';

export interface GroundTreeOptions {
  cellSize: Vec2;
  /** Along a tile's side: a power of two. */
  cells: number;
  bounds: Box | undefined;
  viewDistance: number;
  detail: number;
}

export interface Measured {
  /** The least and greatest height. */
  readonly range: Vec2;
  readonly error: number;
}

/** North, east, south and west. */
export type Sides<Value> = [Value, Value, Value, Value];

export class GroundNode<Content> {
  content: Content | undefined;
  /** North-west, north-east, south-west, south-east, while they are wanted. Those beyond the world are undefined. */
  children: (GroundNode<Content> | undefined)[] | undefined;
  /** Whether its children are shown in its place. */
  split = false;
  /** While it is shown: the level of what lies on each side, or its own if that is no coarser. */
  readonly beside: Sides<number> = [0, 0, 0, 0];
  /** The least loads first. */
  priority = 0;
  dropped = false;

  constructor(
    readonly tile: Tile,
    readonly parent?: GroundNode<Content>,
  ) {}
}

/** A tile always splits within this many of its widths, and never beyond the second figure. */
const SPLIT_WIDTHS = [1, 2.5];
/** Between them, it splits while its error spans more than this many radians. */
const ERROR_ANGLE = 0.003;
/** What is loaded is kept a little farther out, so that a camera on the line does not load and drop it by turns. */
const KEEP = 1.15;
/** The coarsest tiles are loaded this far past the view distance, to be there before they are needed. */
const AHEAD = 1.2;

export function distanceToBox(box: Box, x: number, z: number, rise = 0): number {
  const alongX = Math.max(box[0] - x, x - box[2], 0);
  const alongZ = Math.max(box[1] - z, z - box[3], 0);
  return Math.sqrt(alongX * alongX + alongZ * alongZ + rise * rise);
}

/** A quadtree in which a tile gives way only when all its children are loaded, and stays loaded behind them. */
export class GroundTree<Content extends Measured> {
  /** The tiles that cover the ground once, as of the last `select`. */
  shown: GroundNode<Content>[] = [];
  /** Those that are wanted and have no content. */
  missing: GroundNode<Content>[] = [];
  private readonly roots = new Map<string, GroundNode<Content>>();
  private readonly grid: ReturnType<typeof tileGrid>;
  private readonly rootLevel: number;
  private readonly rootSize: Vec2;
  private readonly finestWidth: number;

  constructor(
    private readonly options: GroundTreeOptions,
    private readonly onDrop: (node: GroundNode<Content>) => void,
  ) {
    const { cellSize, cells, bounds, viewDistance } = options;
    this.grid = tileGrid(cellSize, [cells, cells], bounds);
    this.finestWidth = cells * Math.sqrt(cellSize[0] * cellSize[1]);
    const across = Math.min(viewDistance, bounds ? Math.max(bounds[2] - bounds[0], bounds[3] - bounds[1]) : Infinity);
    this.rootLevel = Math.max(Math.ceil(Math.log2(across / 2 / (cells * Math.min(...cellSize)))), 0);
    this.rootSize = [cells * cellSize[0] * 2 ** this.rootLevel, cells * cellSize[1] * 2 ** this.rootLevel];
  }

  select(eye: Vec3): void {
    this.missing = [];
    this.selectRoots(eye);
    for (const root of this.roots.values()) {
      // Cover comes before detail: these are all below zero, and nearest first.
      root.priority = -1 / (1 + distanceToBox(root.tile.bounds, eye[0], eye[2]));
      this.refine(root, eye);
    }
    while (!this.gather());
  }

  /** The shown tile at a place given in finest cells. On a border it is the one to the east or south. */
  shownAt(u: number, v: number): GroundNode<Content> | undefined {
    let span = this.options.cells * 2 ** this.rootLevel;
    let node = this.roots.get(`${Math.floor(u / span)},${Math.floor(v / span)}`);
    while (node?.split) {
      span /= 2;
      node = node.children?.[(Math.floor(u / span) & 1) + 2 * (Math.floor(v / span) & 1)];
    }
    return node?.content && node;
  }

  /** Whether one of the tiles that must be shown together with this one is still missing. */
  awaitsSibling({ parent }: GroundNode<Content>): boolean {
    return parent?.children?.some((child) => child && !child.content) ?? false;
  }

  clear(): void {
    for (const root of this.roots.values()) this.drop(root);
    this.roots.clear();
    this.shown = [];
    this.missing = [];
  }

  private selectRoots([x, , z]: Vec3): void {
    const { bounds, viewDistance } = this.options;
    const reach = viewDistance * AHEAD;
    for (const [name, root] of this.roots) {
      if (distanceToBox(root.tile.bounds, x, z) <= reach * KEEP) continue;
      this.drop(root);
      this.roots.delete(name);
    }
    const around = padBox([x, z, x, z], reach);
    const box = intersectBoxes(around, bounds ?? around);
    const [width, depth] = this.rootSize;
    if (!box) return;
    for (let row = Math.floor(box[1] / depth); row * depth < box[3]; row++) {
      for (let column = Math.floor(box[0] / width); column * width < box[2]; column++) {
        const whole: Box = [column * width, row * depth, (column + 1) * width, (row + 1) * depth];
        if (distanceToBox(whole, x, z) > reach || this.roots.has(`${column},${row}`)) continue;
        const tile = this.grid.tiles(whole, this.rootLevel).find((each) => each.x === column && each.z === row);
        if (tile && distanceToBox(tile.bounds, x, z) <= reach) this.roots.set(`${column},${row}`, new GroundNode(tile));
      }
    }
  }

  private refine(node: GroundNode<Content>, eye: Vec3): void {
    const { tile, content } = node;
    if (!content) return void this.missing.push(node);
    if (tile.level === 0) return;
    const rise = Math.max(content.range[0] - eye[1], eye[1] - content.range[1], 0);
    const distance = distanceToBox(tile.bounds, eye[0], eye[2], rise);
    const width = this.finestWidth * 2 ** tile.level;
    const within = clamp(content.error / ERROR_ANGLE, SPLIT_WIDTHS[0] * width, SPLIT_WIDTHS[1] * width);
    if (distance >= within * this.options.detail * (node.children ? KEEP : 1)) {
      this.dropChildren(node);
      return;
    }
    node.children ??= this.childrenOf(node);
    node.split = true;
    for (const child of node.children) {
      if (!child) continue;
      // Siblings are of no use apart, so they share their parent's distance.
      child.priority = distance;
      node.split &&= child.content !== undefined;
      this.refine(child, eye);
    }
  }

  private childrenOf(node: GroundNode<Content>): (GroundNode<Content> | undefined)[] {
    const children = new Array<GroundNode<Content> | undefined>(4).fill(undefined);
    for (const child of this.grid.children(node.tile))
      children[(child.x & 1) + 2 * (child.z & 1)] = new GroundNode(child, node);
    return children;
  }

  private dropChildren(node: GroundNode<Content>): void {
    for (const child of node.children ?? []) if (child) this.drop(child);
    node.children = undefined;
    node.split = false;
  }

  private drop(node: GroundNode<Content>): void {
    this.dropChildren(node);
    node.dropped = true;
    this.onDrop(node);
  }

  /** Lists the shown tiles with their neighbours' levels. False if it had to undo a split, and must run again. */
  private gather(): boolean {
    type Near = GroundNode<Content> | undefined;
    // Past this gap a tile's corners would fall between its neighbour's vertices, and could not be stitched.
    const widestGap = Math.log2(this.options.cells);
    const inner = (near: Near, quadrant: number): Near => (near?.split ? near.children?.[quadrant] : near);
    let settled = true;
    const visit = (node: Near, north: Near, east: Near, south: Near, west: Near): void => {
      if (!node?.content) return;
      const { tile, beside, children } = node;
      beside[0] = north?.content ? north.tile.level : tile.level;
      beside[1] = east?.content ? east.tile.level : tile.level;
      beside[2] = south?.content ? south.tile.level : tile.level;
      beside[3] = west?.content ? west.tile.level : tile.level;
      if (node.split && Math.max(beside[0], beside[1], beside[2], beside[3]) - tile.level >= widestGap) {
        node.split = false;
        settled = false;
      }
      if (!node.split || !children) return void this.shown.push(node);
      visit(children[0], inner(north, 2), children[1], children[2], inner(west, 1));
      visit(children[1], inner(north, 3), inner(east, 0), children[3], children[0]);
      visit(children[2], children[0], children[3], inner(south, 0), inner(west, 3));
      visit(children[3], children[1], inner(east, 2), inner(south, 1), children[2]);
    };
    this.shown = [];
    const rootAt = (x: number, z: number): Near => this.roots.get(`${x},${z}`);
    for (const root of this.roots.values()) {
      const { x, z } = root.tile;
      visit(root, rootAt(x, z - 1), rootAt(x + 1, z), rootAt(x, z + 1), rootAt(x - 1, z));
    }
    return settled;
  }
}
