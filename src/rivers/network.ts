// Lays rivers one at a time, the largest first. Each ends in the first water that it comes near, at that water's level.

import { hashInteger } from '../math/hash.js';
import { clamp, hypot, lerp } from '../math/scalar.js';
import { distancesAlong } from '../path/distances.js';
import { encloses } from '../path/nearest.js';
import type { Vec2 } from '../values/box.js';
import { rangeOf } from '../values/samples.js';
import { type Course, type CourseOptions, shapeCourse } from './course.js';
import { type Drainage, OUTLET } from './drainage.js';
import type { Inlet } from './inflows.js';
import { NO_LAKE } from './lakes.js';
import { areaWithin, mapColumns, rightOf, smooth } from './line.js';
import { settleWater } from './profile.js';
import { placeOf, valueAt } from './relief.js';
import { type Body, type Contact, Stations } from './stations.js';
import { diagonalOf, type Lake, type River, type WaterLine } from './waters.js';

/** A river is traced up to where it drains this share of the least catchment. */
export const SPRING_SHARE = 0.16;
/** In widths. A shorter stream from a spring is left out. */
const MIN_LENGTH = 10;
const MIN_INFLOW_LENGTH = 2;

export interface NetworkOptions extends CourseOptions {
  drainage: Drainage;
  areas: Float64Array;
  basinOf: Int32Array;
  lakes: readonly Lake[];
  inlets: readonly Inlet[];
  catchment: number;
  cellSize: Vec2;
  hash: number;
}

type LaidRiver = Omit<River, 'surface'>;

/** The first node of each stream, largest stream first. At a fork the branch that drains more keeps the name. */
function findSources({ drainage: { receivers }, areas, basinOf, inlets, catchment }: NetworkOptions): number[] {
  const channel: number[] = [];
  for (let node = 0; node < areas.length; node++) if (areas[node] >= SPRING_SHARE * catchment) channel.push(node);
  const mainDonors = new Int32Array(areas.length).fill(-1);
  for (const node of channel) {
    const next = receivers[node];
    if (next === OUTLET || basinOf[next] !== NO_LAKE) continue;
    if (mainDonors[next] < 0 || areas[node] > areas[mainDonors[next]]) mainDonors[next] = node;
  }
  for (const { source } of inlets) mainDonors[source] = -1;
  const mouths: number[] = [];
  for (const node of channel) {
    const next = receivers[node];
    if (next === OUTLET || areas[node] < catchment) continue;
    if (basinOf[node] !== NO_LAKE && basinOf[node] === basinOf[next]) continue;
    if (receivers[next] === OUTLET || mainDonors[next] !== node) mouths.push(node);
  }
  return mouths
    .sort((a, b) => areas[b] - areas[a] || a - b)
    .map((mouth) => {
      let source = mouth;
      while (mainDonors[source] >= 0) source = mainDonors[source];
      return source;
    });
}

/** A place in a lake, at most `distance` from a station of its shore: less where the lake is narrow. */
function offShore(shore: WaterLine, station: number, distance: number): Vec2 {
  const [x, z] = rightOf(shore, station);
  const isOutline = areaWithin(shore) > 0;
  const places = [1, 0.3, 0.1, 0.01].map(
    (share): Vec2 => [shore.x[station] + x * distance * share, shore.z[station] + z * distance * share],
  );
  return places.find((place) => encloses(shore.x, shore.z, ...place) === isOutline) ?? places[0];
}

/** The course up to a station, and from there a bend into the water that it has come near. */
function steerInto(course: Course, from: number, { body, station, gap }: Contact, spacing: number): Course {
  const { line } = body;
  let target: Vec2;
  if (body.kind === 'lake') target = offShore(line, station, spacing / 2);
  else {
    const ahead = Math.round((0.7 * Math.max(gap + line.width[station] / 2, spacing)) / spacing);
    const junction = Math.min(station + ahead, line.x.length - 1);
    target = [line.x[junction], line.z[junction]];
  }
  const added = Math.max(Math.round(hypot(target[0] - course.x[from], target[1] - course.z[from]) / spacing), 1);
  const steered = mapColumns(course, (column, name) => {
    const end = name === 'x' ? target[0] : name === 'z' ? target[1] : column[from];
    return Float64Array.from({ length: from + 1 + added }, (_, at) =>
      at <= from ? column[at] : lerp(column[from], end, (at - from) / added),
    );
  });
  for (const column of [steered.x, steered.z]) smooth(column.subarray(Math.max(from - added, 0)), added);
  return steered;
}

class Network {
  readonly rivers: LaidRiver[] = [];
  private readonly stations: Stations;
  /** For each node that a river was traced through: one more than that river's number. */
  private readonly riverAt: Int32Array;
  /** Two waters nearer than this, edge to edge, share ground samples and so cannot differ in level. */
  private readonly clearance: number;

  constructor(
    private readonly options: NetworkOptions,
    widest: number,
  ) {
    this.clearance = 1.5 * diagonalOf(options.cellSize) + options.spacing / 2;
    this.stations = new Stations(widest + 2 * this.clearance);
    this.riverAt = new Int32Array(options.areas.length);
    for (const [index, { shores }] of options.lakes.entries())
      for (const line of shores) this.stations.add({ kind: 'lake', index, line });
  }

  lay(source: number): void {
    const { options, stations, clearance } = this;
    const { relief, basinOf, lakes, areas, cellSize } = options;
    const fromLake = basinOf[source] === NO_LAKE ? undefined : basinOf[source];
    const ceiling = fromLake === undefined ? Infinity : lakes[fromLake].level;
    const path = this.trace(source);
    const mouth = path[path.length - 1];
    const free = !this.riverAt[mouth] && basinOf[mouth] === NO_LAKE;
    const toEdge = free && relief.heights[mouth] > relief.seaLevel;
    const inlet = fromLake === undefined ? options.inlets.find((each) => each.source === source) : undefined;
    const edges = [inlet?.edge, toEdge ? mouth : undefined] as const;
    const whole = shapeCourse(path, edges, hashInteger(options.hash, source), options);

    const meeting = this.firstMeeting(whole, fromLake, ceiling) ?? (free ? undefined : this.meetingAt(whole, mouth));
    const course = meeting ? steerInto(whole, meeting.at, meeting.contact, options.spacing) : whole;
    const last = course.x.length - 1;
    const along = distancesAlong(course);
    if (fromLake === undefined && along[last] < (inlet ? MIN_INFLOW_LENGTH : MIN_LENGTH) * course.width[last]) return;

    const into = meeting?.contact.body;
    const end = into?.kind ?? (toEdge ? 'edge' : 'sea');
    const beside = (at: number, within: number, accepts: (body: Body) => boolean): number | undefined => {
      const contact = stations.nearest(course.x[at], course.z[at], within, accepts);
      return contact?.body.line.level[contact.station];
    };
    const line = settleWater(course, {
      ceiling,
      seaLevel: relief.seaLevel,
      cellSize,
      spacing: options.spacing,
      ground: course.x.map((x, at) => valueAt(relief.lattice, relief.heights, x, course.z[at])),
      lakeBeside: (at) => beside(at, course.width[at] / 2 + clearance, ({ kind }) => kind === 'lake'),
      levelMet: (at) => {
        if (!into)
          return end === 'sea' && along[last] - along[at] < clearance + course.width[last] / 2
            ? relief.seaLevel
            : undefined;
        return beside(at, at === last ? Infinity : clearance / 2, (body) => body.line === into.line);
      },
    });
    const kept = path.slice(0, Math.floor(course.progress[last]) + 1).filter((node) => basinOf[node] === NO_LAKE);
    for (const node of kept) this.riverAt[node] ||= this.rivers.length + 1;
    stations.add({ kind: 'river', index: this.rivers.length, line });
    this.rivers.push({
      place: placeOf(relief.lattice, source, cellSize),
      line,
      fromLake,
      ...(inlet && { fromEdge: true }),
      end,
      into: into?.index,
      catchment: areas[path[clamp(Math.floor(course.progress[last]), 0, path.length - 2)]],
    });
  }

  /** The nodes from a source down to a river, a lake, the sea or the edge. */
  private trace(source: number): number[] {
    const { drainage, basinOf } = this.options;
    const path = [source];
    for (let node = drainage.receivers[source]; node !== OUTLET; node = drainage.receivers[node]) {
      path.push(node);
      if (this.riverAt[node] || basinOf[node] !== NO_LAKE) break;
    }
    return path;
  }

  /** Where the course first comes near water that it can flow into. */
  private firstMeeting(course: Course, fromLake: number | undefined, ceiling: number): Meeting | undefined {
    for (let at = 0; at < course.x.length; at++) {
      const within = course.width[at] / 2 + this.clearance;
      const contact = this.stations.nearest(course.x[at], course.z[at], within, (body, station) => {
        const level = body.line.level[station];
        if (level > ceiling || (fromLake !== undefined && this.lakeBelow(body) === fromLake)) return false;
        return body.kind === 'river' || level <= Math.max(course.floor[at], course.lowest[at]);
      });
      if (contact) return { at, contact };
    }
    return undefined;
  }

  /** For a course that ends on the path of a river which has swung away from there, or inside a lake. */
  private meetingAt({ x, z }: Course, mouth: number): Meeting {
    const lake = this.options.basinOf[mouth];
    const index = lake === NO_LAKE ? this.riverAt[mouth] - 1 : lake;
    const line = lake === NO_LAKE ? this.rivers[index].line : this.options.lakes[lake].shores[0];
    const at = x.length - 1;
    const gaps = line.x.map((_, each) => hypot(line.x[each] - x[at], line.z[each] - z[at]) - line.width[each] / 2);
    const station = gaps.reduce((best, gap, each) => (gap < gaps[best] ? each : best), 0);
    const body: Body = { kind: lake === NO_LAKE ? 'river' : 'lake', index, line };
    return { at, contact: { body, station, gap: gaps[station] } };
  }

  /** The lake that a body is, or first flows into. */
  private lakeBelow({ kind, index }: Body): number | undefined {
    if (kind === 'lake') return index;
    let river = this.rivers[index];
    while (river.end === 'river') river = this.rivers[river.into as number];
    return river.into;
  }
}

interface Meeting {
  /** The course's own station. */
  at: number;
  contact: Contact;
}

/** Yields how far it is, from 0 to 1. */
export function* layRivers(options: NetworkOptions): Generator<number, LaidRiver[], void> {
  const sources = findSources(options);
  const largest = options.areas.indexOf(rangeOf(options.areas)[1]);
  const network = new Network(options, options.widthAt(largest));
  for (const [done, source] of sources.entries()) {
    network.lay(source);
    yield done / sources.length;
  }
  return network.rivers;
}
