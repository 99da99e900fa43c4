// One pass over an output, a row of tiles at a time. Each judgement waits until all that can reach it has arrived, so the
// faults do not depend on the tiles, and what lies behind every waiting one is forgotten.

import { type Box, boxesTouch, padBox, uniteBoxes, type Vec3 } from '../values/box.js';
import { boxAround } from '../values/flat.js';
import { formatId } from '../values/ids.js';
import { WorldloomError } from '../values/problem.js';
import { type Content, type Instances, type MeshThing, TRANSFORM_STRIDE } from '../values/things.js';
import type { Tile } from '../values/tile-source.js';
import { vectorsIn } from '../values/vectors.js';
import type { PlanFeature } from '../values/works.js';
import { AssetShapes } from './asset-shape.js';
import { Blockages } from './blockages.js';
import { type Body, Placed } from './bodies.js';
import { judgeFlooding, judgeOverlaps, judgeRoadway } from './clashes.js';
import { type Door, doorOf, Walker } from './doors.js';
import { least } from './extremes.js';
import { Facets, type Label } from './facets.js';
import { compareText, type FaultList, type Report } from './faults.js';
import { judgeFence, WIDEST_GAP } from './fences.js';
import { isClosed, stretchesOf } from './lines.js';
import { judgeModule } from './modules.js';
import { judgeFloor, judgeResting } from './resting.js';
import { River } from './rivers.js';
import { judgeCentreLine, judgeSurface, stretchesOfRoad } from './roads.js';
import { Seams } from './seams.js';
import { bodiesOfHouse, bodiesOfWall, FOOTING_STEP, judgeFootings, judgeFoundation } from './structures.js';
import { boxAt, type Surroundings } from './surroundings.js';

/** Metres beyond its own box that a judgement looks. */
export const LOOK_AROUND = 2 * WIDEST_GAP;
/** Segments of a wall that are judged together. */
const WALL_SEGMENTS = 16;

interface Judgement {
  readonly box: Box;
  readonly run: (report: Report) => void;
}

export interface InspectionOptions {
  /** The most metres that anything reaches from the tile that it comes with. */
  readonly reach: number;
  /** The id of a scene's own model. */
  readonly model?: string;
  /** Whether a grid stands in it, so that its things are kept to walk among. */
  readonly hasGrid?: boolean;
}

export class Inspection {
  private waiting: Judgement[] = [];
  private readonly shapes = new AssetShapes();
  private readonly seams = new Seams();
  private readonly blockages = new Blockages();
  private readonly doors: Door[] = [];
  private readonly rivers: River[] = [];
  private readonly roads = new Set<string | undefined>();
  /** Each house's outline and then its courtyards. */
  private readonly houses = new Map<string | undefined, PlanFeature[]>();
  private model: Facets | undefined;

  constructor(
    private readonly around: Surroundings,
    private readonly faults: FaultList,
    private readonly options: InspectionOptions,
  ) {}

  private later(box: Box, run: Judgement['run']): void {
    if (boxesTouch(box, this.around.box)) this.waiting.push({ box, run });
  }

  /** Before any tile. */
  addPlan(features: readonly PlanFeature[]): void {
    const { around } = this;
    for (const feature of features.filter(({ held }) => !held)) {
      const { id, role, parent, widths } = feature;
      if (role === 'road' && widths) {
        this.roads.add(id);
        for (const stretch of stretchesOfRoad(feature))
          this.later(stretch.box, (report) => judgeCentreLine(feature, stretch, around, report));
      } else if (role === 'water' && !isClosed(feature)) {
        const river = new River(feature);
        this.rivers.push(river);
        for (const stretch of river.stretches)
          this.later(stretch.box, (report) => river.sound(stretch, around, report));
      } else if (role === 'wall' && widths) this.addWall(feature);
      else if (role === 'building' && isClosed(feature)) this.houses.set(id, [feature]);
      else if (role === 'courtyard') this.houses.get(parent)?.push(feature);
      else if (role === 'marker') {
        const [at] = vectorsIn(feature.points);
        around.markers.add({ label: feature, at, box: boxAt(at, Number(feature.attributes.width ?? 0) / 2) });
      }
    }
  }

  private addBuilt(line: PlanFeature, groups: readonly Body[][], judge: (body: Body, report: Report) => void): void {
    const { around } = this;
    for (const bodies of groups.filter(({ length }) => length > 0)) {
      for (const body of bodies) around.bodies.add(body);
      this.later(bodies.map(({ box }) => box).reduce(uniteBoxes), (report) => {
        for (const body of bodies) judge(body, report);
      });
    }
    for (const stretch of stretchesOf(line, FOOTING_STEP))
      this.later(stretch.box, (report) => judgeFootings(line, stretch, around, report));
  }

  private addWall(wall: PlanFeature): void {
    const bodies = bodiesOfWall(wall);
    const groups = Array.from({ length: Math.ceil(bodies.length / WALL_SEGMENTS) }, (_, group) =>
      bodies.slice(group * WALL_SEGMENTS, (group + 1) * WALL_SEGMENTS),
    );
    this.addBuilt(wall, groups, (body, report) => judgeFlooding(body, this.around, report));
  }

  private addMesh(thing: MeshThing, tile: Tile): void {
    const { around } = this;
    const { id, role, parent, held } = thing;
    if (thing.mesh.indices.length === 0) return;
    const facets = Facets.of(thing);
    around.addSurface(facets);
    if (held) return;
    const [house, ...courtyards] = this.houses.get(id) ?? [];
    if (house) {
      this.addBuilt(house, [bodiesOfHouse(house, courtyards)], (body, report) => {
        judgeFloor(body, 0, around, report);
        judgeFlooding(body, around, report);
        judgeRoadway(body, around, report);
      });
    } else if (role === 'ground') this.faults.gather((report) => this.seams.judge(tile, thing, report));
    else if (role === 'road') this.later(facets.box, (report) => judgeSurface(facets, around, report));
    // A road's retaining wall is laid in courses that step back.
    else if (role === 'foundation' && !this.roads.has(parent))
      this.later(facets.box, (report) => judgeFoundation(facets, around, report));
  }

  private addMarker(label: Label, at: Vec3): void {
    const marker = { label, at, box: boxAt(at) };
    // Only a settlement lays paths, and it marks its doors itself.
    const isDoor = label.tags.includes('door') && !label.tags.includes('socket');
    if (isDoor || label.tags.includes('gate')) this.around.markers.add(marker);
    if (isDoor) this.later(marker.box, () => this.doors.push(doorOf(marker, this.around)));
  }

  private addThing(thing: Placed): void {
    const { around } = this;
    if (thing.label.id === this.options.model && !this.model) {
      this.model = thing.facets;
      around.solids.add(thing.facets);
      return;
    }
    around.bodies.add(thing);
    if (thing.label.modular) around.modules.add({ thing, box: boxAround(thing.shadow()) });
    if (thing.label.role !== 'plant') around.addSurface(thing.facets);
    this.later(thing.box, (report) => {
      if (thing.label.modular) judgeModule(thing, around, report);
      else judgeResting(thing, this.model, around, report);
      judgeFlooding(thing, around, report);
      judgeRoadway(thing, around, report);
      judgeOverlaps(thing, around, report);
      judgeFence(thing, around, report);
    });
  }

  private addBatch({ asset, count, ids, transforms, floats: _, ...shared }: Instances): void {
    const shape = asset && this.shapes.of(asset, shared.role);
    for (let row = 0; row < count; row++) {
      const label = { ...shared, id: formatId(ids, row) };
      const transform = transforms.subarray(row * TRANSFORM_STRIDE, (row + 1) * TRANSFORM_STRIDE);
      if (!transform.every(Number.isFinite)) {
        const message = `The ${label.role} ${label.id} has a transform that is not all finite numbers, so it cannot be measured.`;
        throw new WorldloomError('GENERATION_FAILED', message, { node: label.node });
      }
      if (shape) this.addThing(new Placed(label, shape, transform));
      else this.addMarker(label, [transform[0], transform[1], transform[2]]);
    }
  }

  addTile(tile: Tile, { meshes, instances }: Content): void {
    for (const thing of meshes) this.addMesh(thing, tile);
    for (const batch of instances) this.addBatch(batch);
    if (this.options.hasGrid) for (const batch of instances) this.blockages.add(batch);
  }

  /** Call it once every tile north of `front` has been added. */
  advance(front: number): void {
    const settled = front - this.options.reach - LOOK_AROUND;
    const isDue = ({ box }: Judgement): boolean => box[3] < settled;
    const due = this.waiting.filter(isDue);
    this.waiting = this.waiting.filter((each) => !isDue(each));
    for (const { run } of due) this.faults.gather(run);
    const needed = least(this.waiting, ({ box }) => padBox(box, LOOK_AROUND)[1]);
    this.around.forget(Math.min(settled, needed));
  }

  finish(): void {
    this.advance(Infinity);
    for (const river of this.rivers) this.faults.gather((report) => river.judge(report));
    this.faults.gather((report) => this.blockages.judge(this.around, report));
    const walker = new Walker(this.around);
    this.doors.sort(({ label: a }, { label: b }) => compareText(a.node, b.node) || compareText(a.id, b.id));
    for (const door of this.doors) this.faults.gather((report) => walker.judge(door, report));
  }
}
