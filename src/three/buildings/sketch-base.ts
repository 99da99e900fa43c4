// What the sketches on one world have yet to tell their worker, and what it has answered that is not shown yet.

import { copyData } from '../../graph/copy-data.js';
import type { Building, Road } from '../../masonry/building.js';
import { checkBuilding } from '../../masonry/masonry.js';
import type { Described } from '../../nodes/masonry/describe.js';
import { type Box, boxesTouch, uniteBoxes } from '../../values/box.js';
import {
  type PlannedPart,
  type SketchedNode,
  type SketchRequest,
  type SketchResult,
  unpackPart,
} from '../../workers/sketch/planner.js';
import { boxAround, isSame } from '../../workers/sketch/site.js';
import type { GroundTile } from '../ground-tile.js';
import type { Streams } from '../streams.js';
import { keepBricks } from './laid-ahead.js';
import type { SketchNodes } from './sketch-nodes.js';

export class SketchBase {
  /** Whether the worker has answered at all. */
  isAnswered = false;
  hasFailed = false;
  /** Whether its last answer left nothing out. */
  isDone = true;
  private readonly arrived = new Map<string, PlannedPart | undefined>();
  private readonly shown = new Map<string, PlannedPart | undefined>();
  private unsent = new Map<string, SketchedNode>();
  private isBegun = false;
  private area: Box | undefined;
  private sentRoads: ReadonlyMap<string, Road> | undefined;
  private readonly sentTiles = new WeakSet<GroundTile>();
  private readonly checked: Map<string, Building>;

  constructor(
    readonly streams: Streams,
    readonly nodes: SketchNodes,
  ) {
    this.checked = new Map(nodes.lots.map(({ id, building }) => [id, building]));
  }

  /** Gives the box that the buildings may reach. If it throws, nothing has changed. */
  set(name: string, buildings: readonly Described<Building>[]): Box | undefined {
    const kept = this.nodes.editedIn(name);
    const copies = buildings.map(({ id, building }) => ({ id, building: this.checkedCopy(id, building) }));
    this.unsent.set(name, { buildings: copies, kept });
    const boxes = buildings.map(({ building }) => boxAround(building));
    const earlier = this.nodes.lots.flatMap(({ node, box }) => (node === name ? [box] : []));
    for (const box of [...boxes, ...earlier]) this.area = uniteBoxes(this.area ?? box, box);
    return boxes.length > 0 ? boxes.reduce(uniteBoxes) : undefined;
  }

  /** Gives a node the buildings that it has in the world. */
  restore(name: string): void {
    this.set(
      name,
      this.nodes.lots.filter(({ node }) => node === name),
    );
  }

  /** Until its own first answer, it shows what another base has in other streams. */
  takeOver(earlier: SketchBase): void {
    for (const [id, planned] of earlier.shown) this.arrived.set(id, planned);
  }

  /** Undefined if there is nothing to ask. With `forRest`, parts that the last answer left out are reason enough. */
  request(roads: ReadonlyMap<string, Road>, forRest: boolean): SketchRequest | undefined {
    const { unsent, nodes, isBegun } = this;
    if (this.hasFailed) return undefined;
    if (isBegun && unsent.size === 0 && (this.isDone || !forRest) && roads === this.sentRoads) return undefined;
    const request: SketchRequest = {
      lots: isBegun ? undefined : nodes.lots,
      tiles: this.unsentTiles().map(({ tile, surface }) => ({ bounds: tile.bounds, surface })),
      roads: roads === this.sentRoads ? undefined : roads,
      nodes: unsent,
      lay: this.streams.buildings.laysOnThisThread,
    };
    this.unsent = new Map();
    this.sentRoads = roads;
    this.isBegun = true;
    this.isDone = true;
    return request;
  }

  /** The worker may have missed some of what it was told, so it is asked nothing more. */
  fail(): void {
    this.receive({ parts: new Map(), isDone: true });
    this.hasFailed = true;
  }

  receive({ parts, isDone }: SketchResult): void {
    if (!this.isAnswered) for (const takenOver of [this.arrived, this.shown]) takenOver.clear();
    for (const [id, planned] of parts) this.arrived.set(id, planned);
    this.isDone = isDone;
    this.isAnswered = true;
  }

  /** Hands what has arrived to the view, and says whether there was any. */
  show(): boolean {
    const { arrived, nodes } = this;
    const { buildings } = this.streams;
    const names = new Set([...arrived.values()].flatMap((planned) => planned?.node ?? []));
    const sets = new Map([...names].map((name) => [name, buildings.setFor(name, nodes.lookOf(name))]));
    for (const [id, planned] of arrived) {
      const set = planned && sets.get(planned.node);
      if (planned?.bricks)
        for (const [at, packed] of planned.bricks.entries()) keepBricks(planned.part.chunks[at], packed);
      this.shown.set(id, planned && { ...planned, bricks: undefined });
      buildings.parts.sketch(id, set && { node: planned.node, part: unpackPart(planned), set });
    }
    const changed = arrived.size > 0;
    arrived.clear();
    return changed;
  }

  /** A copy, since the caller may change its own, and since a proxy cannot be sent. */
  private checkedCopy(id: string, building: Building): Building {
    const known = this.checked.get(id);
    if (known && isSame(building, known)) return known;
    checkBuilding(building);
    const copy = copyData(building).data as Building;
    this.checked.set(id, copy);
    return copy;
  }

  /** Under the sketches, and under all of the buildings that they touch. */
  private unsentTiles(): GroundTile[] {
    const { area, sentTiles } = this;
    if (!area) return [];
    const boxes = [area, ...this.nodes.lots.flatMap(({ box }) => (boxesTouch(box, area) ? [box] : []))];
    const reach = boxes.reduce(uniteBoxes);
    const shown = [...(this.streams.ground?.shown ?? [])];
    const tiles = shown.filter((each) => !sentTiles.has(each) && boxesTouch(each.tile.bounds, reach));
    for (const tile of tiles) sentTiles.add(tile);
    return tiles;
  }
}
