// The water near any position: one level and one distance, which the ground, the meshes and all queries share.

import { clamp, hypot, lerp, smoothstep } from '../math/scalar.js';
import { type Box, padBox } from '../values/box.js';
import { NO_LAKE } from './lakes.js';
import { diagonalOf, TUCK, triangleAt, type WaterLine, type Waters } from './waters.js';

const MAX_BUCKETS_ACROSS = 1024;

interface Segment {
  readonly line: WaterLine;
  /** The station at which it starts. */
  readonly at: number;
  readonly lake: number;
  readonly x: number;
  readonly z: number;
  readonly alongX: number;
  readonly alongZ: number;
  readonly length: number;
  readonly width: number;
  readonly widening: number;
  /** Metres from the water's edge within which it counts. */
  readonly reach: number;
}

const EMPTY: Segment[] = [];

type Indexed = Omit<Waters, 'rivers' | 'damp' | 'catchment'> & { rivers: readonly { line: WaterLine }[] };

/** `findSample` leaves its answer in the public fields. */
export class WaterIndex {
  /** Metres to the water's edge; negative within it. */
  edge = 0.5;
  level = 0.5;
  width = 0.5;
  bank = 0.5;
  /** The way that the water runs, of length 1 in a river and 0 in a lake; and its fall per metre. */
  flowX = 0.5;
  flowZ = 0.5;
  grade = 0.5;
  /** The lake whose level it has. */
  lake = NO_LAKE;

  readonly diagonal: number;
  /** `edgeAt` finds all water whose edge is nearer than this. */
  readonly sureReach: number;
  private readonly lowered = new Map<number, number>();
  private readonly box: Box;
  private readonly size: number;
  private readonly columns: number;
  private readonly buckets: Segment[][];
  /** For each row of buckets, the lake shores that cross it. */
  private readonly bands: Segment[][];
  /** What `edgeAt` last found: its bucket, the nearest segment in that, and the distance to a lake's edge. */
  private near = EMPTY;
  private nearest = -1;
  private shoreEdge = 0.5;
  /** Per segment of that bucket: the distance to its water's edge, and how far along it that is. */
  private readonly edges: number[] = [];
  private readonly shares: number[] = [];

  constructor(readonly waters: Indexed) {
    this.diagonal = diagonalOf(waters.cellSize);
    for (let at = 0; at < waters.lowered.length; at += 2) this.lowered.set(waters.lowered[at], waters.lowered[at + 1]);
    const segments = [
      ...waters.rivers.flatMap(({ line }) => this.segmentsOf(line, NO_LAKE)),
      ...waters.lakes.flatMap(({ shores }, lake) => shores.flatMap((line) => this.segmentsOf(line, lake))),
    ];
    this.sureReach = segments.reduce((least, { reach }) => Math.min(least, reach), Infinity);
    const farthest = segments.reduce((most, { reach, line, at }) => Math.max(most, reach + line.width[at]), 0);
    this.box = padBox(waters.bounds, farthest);
    const [width, depth] = [this.box[2] - this.box[0], this.box[3] - this.box[1]];
    this.size = Math.max(3 * this.diagonal, Math.max(width, depth) / MAX_BUCKETS_ACROSS);
    this.columns = Math.floor(width / this.size) + 1;
    this.bands = Array.from({ length: Math.floor(depth / this.size) + 1 }, () => []);
    this.buckets = new Array(this.columns * this.bands.length).fill(EMPTY);
    for (const segment of segments) this.insert(segment);
  }

  /** Whether any water may be near any part of the box. */
  reaches(box: Box): boolean {
    let found = this.lakeAround(box[0], box[1]) !== NO_LAKE;
    this.eachBucket(box, (bucket) => {
      found ||= this.buckets[bucket] !== EMPTY;
    });
    return found;
  }

  /** Metres to the edge of the nearest water, negative within it; Infinity if none is near enough to shape the ground. */
  edgeAt(x: number, z: number): number {
    const { box, size, edges, shares } = this;
    if (!(x >= box[0] && x <= box[2] && z >= box[1] && z <= box[3])) return Infinity;
    const near = this.buckets[Math.floor((z - box[1]) / size) * this.columns + Math.floor((x - box[0]) / size)];
    let edge = Infinity;
    this.near = near;
    this.nearest = -1;
    this.shoreEdge = Infinity;
    for (let each = 0; each < near.length; each++) {
      const segment = near[each];
      const { alongX, alongZ, length } = segment;
      const offX = x - segment.x;
      const offZ = z - segment.z;
      const share = clamp((offX * alongX + offZ * alongZ) / (length * length), 0, 1);
      const own = hypot(offX - share * alongX, offZ - share * alongZ) - (segment.width + share * segment.widening) / 2;
      edges[each] = own < segment.reach ? own : Infinity;
      shares[each] = share;
      if (edges[each] < edge) {
        edge = own;
        this.nearest = each;
      }
      if (segment.lake !== NO_LAKE && edges[each] < this.shoreEdge) {
        this.shoreEdge = own;
        this.lake = segment.lake;
      }
    }
    const around = this.lakeAround(x, z);
    if (around === NO_LAKE) return edge;
    const { width, bank } = this.waters.lakes[around].shores[0];
    this.lake = around;
    this.width = width[0];
    this.bank = bank[0];
    this.shoreEdge = -width[0] - Math.min(this.shoreEdge, bank[0] + this.diagonal);
    return Math.min(edge, this.shoreEdge);
  }

  private find(x: number, z: number, within = Infinity): boolean {
    this.edge = this.edgeAt(x, z);
    if (!(this.edge < within)) return false;
    if (this.nearest >= 0) this.blend();
    const { diagonal, shoreEdge, lake } = this;
    // Every corner of a triangle that touches a lake has the lake's level, exactly.
    const stillness = 1 - smoothstep(diagonal, 2 * diagonal, shoreEdge);
    this.lake = stillness === 1 ? lake : NO_LAKE;
    if (stillness === 0) return true;
    this.level = lerp(this.level, this.waters.lakes[lake].level, stillness);
    this.flowX *= 1 - stillness;
    this.flowZ *= 1 - stillness;
    this.grade *= 1 - stillness;
    return true;
  }

  /** Whether there is water whose edge is less than `within` metres from a sample of the ground. */
  findSample(column: number, row: number, within?: number): boolean {
    const { cellSize, seaLevel } = this.waters;
    if (!this.find(column * cellSize[0], row * cellSize[1], within)) return false;
    if (this.level < seaLevel + TUCK) this.level = seaLevel;
    if (this.lowered.size > 0) this.level = this.lowered.get(this.sampleNumber(column, row)) ?? this.level;
    return true;
  }

  /** The height of the water's triangles at a position, or -Infinity if that is past their rim. */
  surfaceAt(x: number, z: number): number {
    if (!(this.edgeAt(x, z) < this.diagonal)) return -Infinity;
    const { column, row, far, east, south } = triangleAt(x, z, this.waters.cellSize);
    const base = this.sampleLevel(column + far, row + far);
    return (
      base + east * (this.sampleLevel(column + 1, row) - base) + south * (this.sampleLevel(column, row + 1) - base)
    );
  }

  /** For a sample that is known to have water near it. */
  sampleLevel(column: number, row: number): number {
    this.findSample(column, row);
    return this.level;
  }

  /** Differs for each sample of the ground that water can reach. */
  sampleNumber(column: number, row: number): number {
    const { box } = this;
    const { cellSize } = this.waters;
    const columns = Math.ceil((box[2] - box[0]) / cellSize[0]) + 2;
    return (row - Math.floor(box[1] / cellSize[1])) * columns + (column - Math.floor(box[0] / cellSize[0]));
  }

  /** Averages over the segments that are nearly the nearest, so that nothing jumps where two waters face each other. */
  private blend(): void {
    const { near, nearest, edges, shares } = this;
    const edge = edges[nearest];
    const softness = 0.6 * this.diagonal + 0.5 * Math.max(edge, 0);
    // Summed as differences, so that level water comes out exactly level.
    const base = between(near[nearest].line.level, near[nearest].at, shares[nearest]);
    let total = 0;
    let rise = 0;
    this.width = this.bank = this.flowX = this.flowZ = this.grade = 0;
    for (let each = 0; each < near.length; each++) {
      const closeness = 1 - (edges[each] - edge) / softness;
      if (closeness <= 0) continue;
      const { line, at, length, alongX, alongZ, lake } = near[each];
      const weight = closeness * closeness;
      total += weight * length;
      rise += weight * length * (between(line.level, at, shares[each]) - base);
      this.width += weight * length * between(line.width, at, shares[each]);
      this.bank += weight * length * between(line.bank, at, shares[each]);
      if (lake !== NO_LAKE) continue;
      this.flowX += weight * alongX;
      this.flowZ += weight * alongZ;
      this.grade += weight * (line.level[at] - line.level[at + 1]);
    }
    this.level = base + rise / total;
    this.width /= total;
    this.bank /= total;
    this.flowX /= total;
    this.flowZ /= total;
    this.grade /= total;
  }

  /** The lake within whose shores a position lies: the one whose shores a line to the west crosses an odd number of times. */
  private lakeAround(x: number, z: number): number {
    const band = this.bands[Math.floor((z - this.box[1]) / this.size)];
    let crossed = 0;
    for (let each = 0; band && each < band.length; each++) {
      const segment = band[each];
      if (segment.z > z === segment.line.z[segment.at + 1] > z) continue;
      if (segment.x + (segment.alongX * (z - segment.z)) / segment.alongZ < x) crossed ^= segment.lake + 1;
    }
    return crossed > this.waters.lakes.length ? NO_LAKE : crossed - 1;
  }

  private segmentsOf(line: WaterLine, lake: number): Segment[] {
    return Array.from(line.x.subarray(1), (endX, at): Segment => {
      const [x, z] = [line.x[at], line.z[at]];
      const [alongX, alongZ] = [endX - x, line.z[at + 1] - z];
      const [width, widening] = [line.width[at], line.width[at + 1] - line.width[at]];
      const reach = 1.3 * (line.bank[at] + this.diagonal);
      return { line, at, lake, x, z, alongX, alongZ, length: hypot(alongX, alongZ), width, widening, reach };
    }).filter(({ length }) => length > 0);
  }

  private insert(segment: Segment): void {
    const { line, at, x, z } = segment;
    const [endX, endZ] = [line.x[at + 1], line.z[at + 1]];
    const box: Box = [Math.min(x, endX), Math.min(z, endZ), Math.max(x, endX), Math.max(z, endZ)];
    this.eachBucket(padBox(box, segment.reach + line.width[at + 1] / 2), (bucket) => {
      if (this.buckets[bucket] === EMPTY) this.buckets[bucket] = [segment];
      else this.buckets[bucket].push(segment);
    });
    if (segment.lake === NO_LAKE) return;
    this.eachBucket([x, box[1], x, box[3]], (bucket) => this.bands[Math.floor(bucket / this.columns)].push(segment));
  }

  private eachBucket(box: Box, visit: (bucket: number) => void): void {
    const [west, north, east, south] = box.map((side, at) => Math.floor((side - this.box[at % 2]) / this.size));
    for (let row = Math.max(north, 0); row <= Math.min(south, this.bands.length - 1); row++) {
      for (let column = Math.max(west, 0); column <= Math.min(east, this.columns - 1); column++)
        visit(row * this.columns + column);
    }
  }
}

function between(column: Float64Array, at: number, share: number): number {
  return column[at] + (column[at + 1] - column[at]) * share;
}
