import type { Vec3 } from '../../values/box.js';
import type { Extent } from '../../values/mesh.js';
import { between, lengthOf } from '../../values/vectors.js';
import { type Globe, horizonFrom, tileName, type VolumeTile } from '../../values/volume.js';
import type { TileOutline, ViewedTile } from '../../workers/volume-view-jobs.js';

/** What the tree needs to know of a loaded tile. */
export type Branching = Pick<ViewedTile, 'children' | 'beside' | 'coarser'>;

export class VolumeNode<Content extends Branching> {
  readonly name: string;
  content: Content | undefined;
  /** What it has become, if it was hidden when an edit changed it. It stays split until it is loaded again. */
  outdated: TileOutline | undefined;
  /** Set while they are wanted, whether or not they have been loaded. */
  children: VolumeNode<Content>[] | undefined;
  /** Whether its children are shown in its place. */
  split = false;
  shown = false;
  /** From the camera, as of the last `select`. */
  distance = 0;
  /** If it is open: the fewest times its error that it, or any node that waits for it to split, is from the camera. */
  errorsAway = 0;
  /** The last round in which its children were wanted. */
  round = -1;

  constructor(
    public tile: VolumeTile,
    readonly parent: VolumeNode<Content> | undefined,
  ) {
    this.name = tileName(tile);
  }
}

/** A tile splits while its error spans more than this many radians: as a land's, its cells are then 64 widths away. */
const ERROR_ANGLE = 1 / 64;
/** What is loaded is kept a little farther out, so that a camera on the line does not load and drop it by turns. */
export const KEEP = 1.15;

export function distanceToExtent({ min, max }: Extent, eye: Vec3): number {
  const x = Math.max(min[0] - eye[0], eye[0] - max[0], 0);
  const y = Math.max(min[1] - eye[1], eye[1] - max[1], 0);
  const z = Math.max(min[2] - eye[2], eye[2] - max[2], 0);
  return Math.sqrt(x * x + y * y + z * z);
}

/** The least goes first: roots by their distance, then the children of the tile whose error looks largest. */
export function priorityOf({ parent, distance }: Pick<VolumeNode<Branching>, 'parent' | 'distance'>): number {
  return parent ? parent.errorsAway + 1 / (1 + parent.tile.level) : -1 / (1 + distance);
}

/** From high over a globe few levels are in sight, so the same number of tiles buys up to six times the detail. */
function detailOver({ center, radius, range }: Omit<Globe, 'chart'>, eye: Vec3): number {
  const altitude = range ? lengthOf(between(center, eye)) - radius - range[1] : 0;
  return Math.min(Math.max((500 * altitude) / radius, 1) ** 0.26, 6);
}

/**
 * Chooses the tiles of a volume to show. A tile gives way only when all its children are loaded, and stays loaded behind
 * them. Shown tiles that share a side differ by at most one level, which is all that their seams can close.
 */
export class VolumeTree<Content extends Branching> {
  /** By name. */
  readonly nodes = new Map<string, VolumeNode<Content>>();
  /** As of the last `select`: the tiles that cover the volume once, and those that are wanted but not loaded. */
  shown: VolumeNode<Content>[] = [];
  missing: VolumeNode<Content>[] = [];
  private roots: VolumeNode<Content>[] = [];
  private round = 0;

  constructor(
    private readonly detail: number,
    private readonly onDrop: (content: Content) => void,
  ) {}

  setRoots(tiles: readonly VolumeTile[]): void {
    this.roots = this.reconcile(this.roots, tiles, undefined);
  }

  /** Gives a node its content, or that of another version of the volume. */
  fill(node: VolumeNode<Content>, content: Content): void {
    if (node.content) this.onDrop(node.content);
    node.content = content;
    node.outdated = undefined;
    if (node.children) node.children = this.reconcile(node.children, content.children, node);
  }

  outdate(node: VolumeNode<Content>, outline: TileOutline): void {
    node.outdated = outline;
    node.children = this.reconcile(node.children ?? [], outline.children, node);
  }

  select(eye: Vec3, globe?: Omit<Globe, 'chart'>): void {
    this.round++;
    const detail = this.detail * (globe ? detailOver(globe, eye) : 1);
    const horizon = globe ? horizonFrom(globe, eye) : Infinity;
    this.missing = [];
    const reached = [...this.roots];
    const opened: VolumeNode<Content>[] = [];
    for (const node of reached) {
      node.distance = distanceToExtent(node.tile.extent, eye);
      const within = Math.min((detail * node.tile.geometricError) / ERROR_ANGLE, horizon) * (node.children ? KEEP : 1);
      const near = node.tile.level > 0 && node.distance < within;
      if (near || node.outdated) this.open(node, reached, opened);
      if (!node.content || (node.outdated && !near)) this.missing.push(node);
    }

    for (const node of reached) {
      if (node.round === this.round || !node.children) continue;
      for (const child of node.children) this.drop(child);
      node.children = undefined;
      node.split = false;
    }
    // A node was opened after those that it waits for.
    for (const node of opened) node.split = this.canSplit(node);
    for (const node of opened) node.errorsAway = node.distance / (node.tile.geometricError || 1);
    for (const { parent, content, errorsAway, split } of opened.reverse()) {
      if (split) continue;
      for (const awaited of [parent, ...(content as Content).coarser.map((name) => this.nodes.get(name))])
        if (awaited) awaited.errorsAway = Math.min(awaited.errorsAway, errorsAway);
    }
    for (const node of reached) node.shown = node.content !== undefined && !node.split && (node.parent?.split ?? true);
    this.shown = reached.filter((node) => node.shown);
  }

  /** Whether loading this node has changed nothing yet, since its parent still lacks another child. */
  awaitsSibling({ parent }: VolumeNode<Content>): boolean {
    return parent !== undefined && !parent.split && (parent.children ?? []).some((child) => !child.content);
  }

  /** How the shown tile across one side of a shown one compares with it; undefined if it is alike, or there is none. */
  levelBeside({ beside, coarser }: Content, side: number): 'coarser' | 'finer' | undefined {
    if (this.nodes.get(coarser[side])?.shown) return 'coarser';
    return this.nodes.get(beside[side])?.split ? 'finer' : undefined;
  }

  /** Wants a node's children, and first those of the coarser nodes that would otherwise be two levels from them. */
  private open(node: VolumeNode<Content>, reached: VolumeNode<Content>[], opened: VolumeNode<Content>[]): void {
    const { content, parent } = node;
    if (!content || node.round === this.round) return;
    node.round = this.round;
    if (parent) this.open(parent, reached, opened);
    for (const name of content.coarser) {
      const neighbour = this.nodes.get(name);
      if (neighbour) this.open(neighbour, reached, opened);
    }
    node.children ??= this.reconcile([], content.children, node);
    reached.push(...node.children);
    opened.push(node);
  }

  private canSplit({ parent, split, children = [], content }: VolumeNode<Content>): boolean {
    if (parent && !parent.split) return false;
    // A root that has only just come into view does not undo the detail beside it.
    if (split) return true;
    const ready = (name: string): boolean => this.nodes.get(name)?.split ?? true;
    return children.every((child) => child.content) && (content as Content).coarser.every(ready);
  }

  /** The nodes of these tiles: those of `before` where they have the same name, and otherwise new ones. */
  private reconcile(
    before: readonly VolumeNode<Content>[],
    tiles: readonly VolumeTile[],
    parent: VolumeNode<Content> | undefined,
  ): VolumeNode<Content>[] {
    const nodes = new Set<VolumeNode<Content>>();
    for (const tile of tiles) {
      const node = this.nodes.get(tileName(tile)) ?? new VolumeNode(tile, parent);
      node.tile = tile;
      this.nodes.set(node.name, node);
      nodes.add(node);
    }
    for (const node of before) if (!nodes.has(node)) this.drop(node);
    return [...nodes];
  }

  private drop(node: VolumeNode<Content>): void {
    this.nodes.delete(node.name);
    if (node.content) this.onDrop(node.content);
    for (const child of node.children ?? []) this.drop(child);
  }
}
