// Takes what is planned in a building's own space to the world, and gathers it.

import { hashInteger, hashString } from '../../math/hash.js';
import { hypot } from '../../math/scalar.js';
import { cosDegrees, sinDegrees } from '../../math/trigonometry.js';
import type { Vec3 } from '../../values/box.js';
import type { Block, Rotation, Sheet } from '../../values/bricks.js';
import { composed, rotated } from '../../values/rotations.js';
import { between, cross, lengthOf, move } from '../../values/vectors.js';
import { type Bed, ChunkWriter, type Row } from '../bricks/chunk-writer.js';
import { about, UPRIGHT } from '../rotations.js';
import type { Built, Frame } from './top.js';

/** The side of the cube that a chunk keeps to, roughly. It holds 16 tiles, which is one run. */
export const CELL = 5.76;
/** Cells start this far below a bed's Y and Z, so that eaves share a chunk with what is above them. */
const CELL_LEAD = 1.5;

interface Cell {
  readonly place: Vec3;
  readonly rows: Row[];
}

/** Beds, blocks and faces are given to it in the building's own space. Only one may be open at a time. */
export class Site {
  private readonly writer: ChunkWriter;
  private readonly blocks: Block[] = [];
  private readonly faces = new Map<number, number[]>();
  private readonly frame: Frame;
  private readonly turn: Rotation;
  private readonly cosine: number;
  private readonly sine: number;

  constructor(frame: Frame) {
    this.frame = frame;
    this.writer = new ChunkWriter(frame.openings);
    this.turn = about([0, 1, 0], frame.yaw);
    this.cosine = cosDegrees(frame.yaw);
    this.sine = sinDegrees(frame.yaw);
  }

  seed(purpose: string, place = 0): number {
    return hashInteger(hashString(this.frame.seed, purpose), place);
  }

  /** Lays rows that lie close together. */
  lay(bed: Bed, rows: readonly Row[]): void {
    this.begin(bed, bed.id, bed.origin);
    for (const row of rows) this.writer.row(row);
  }

  /** Lays straight rows of any extent, as a chunk for each cell of the bed. They are parted only at joints. */
  spread(bed: Bed, rows: readonly Row[]): void {
    const cells = new Map<number, Cell>();
    for (const row of rows) {
      const { from, to, offset, endOffset = offset, pitch, phase = 0 } = row;
      const length = hypot(to - from, endOffset - offset);
      let start = 0;
      if (pitch !== undefined) {
        const first = Math.abs(endOffset - offset) < 1e-6 ? CELL * Math.ceil(from / CELL) - from : CELL;
        for (let border = first; border < length; border += CELL) {
          const joint = phase + pitch * Math.round((border - phase) / pitch);
          if (joint < start + pitch / 2 || joint > length - pitch / 2) continue;
          file(cells, row, start / length, joint / length, phase - start);
          start = joint;
        }
      }
      if (length > 0) file(cells, row, start / length, 1, phase - start);
    }
    for (const { place, rows: within } of cells.values()) {
      const origin = move(bed.origin, rotated(bed.rotation ?? UPRIGHT, place), CELL);
      this.begin(bed, `${bed.id}/${place[0]},${place[1]},${place[2]}`, origin);
      for (const row of within) this.writer.row(row);
    }
  }

  block(center: Vec3, rotation: Rotation, halfExtents: Vec3, color: number): void {
    this.blocks.push({ center: this.inWorld(center), rotation: composed(this.turn, rotation), halfExtents, color });
  }

  /** Adds a flat convex face to the cheap form. Its corners run anticlockwise as seen from the front. */
  face(color: number, corners: readonly Vec3[], indoors = false): void {
    const key = 2 * color + (indoors ? 1 : 0);
    const triangles = this.faces.get(key) ?? [];
    const points = corners.map((corner) => this.inWorld(corner));
    for (let at = 2; at < corners.length; at++) {
      if (lengthOf(cross(between(corners[0], corners[at - 1]), between(corners[0], corners[at]))) < 1e-7) continue;
      for (const point of [points[0], points[at - 1], points[at]]) triangles.push(point[0], point[1], point[2]);
      this.faces.set(key, triangles);
    }
  }

  finish(): Built {
    const sheets: Sheet[] = [];
    for (const [key, triangles] of this.faces)
      sheets.push({ color: key >> 1, triangles: new Float64Array(triangles), indoors: key % 2 === 1 });
    return { chunks: this.writer.finish(), blocks: this.blocks, sheets };
  }

  private begin(bed: Bed, id: string, origin: Vec3): void {
    const { curve, roll, overlap, unevenness, relief, wobble, rotation = UPRIGHT } = bed;
    this.writer.begin({
      id: `${this.frame.id}/${id}`,
      origin: this.inWorld(origin),
      rotation: composed(this.turn, rotation),
      curve,
      roll,
      overlap,
      unevenness,
      relief,
      wobble,
    });
  }

  private inWorld(point: Vec3): Vec3 {
    const { cosine, sine, frame } = this;
    const x = point[0] * cosine + point[2] * sine;
    return [frame.center[0] + x, point[1], frame.center[1] + (point[2] * cosine - point[0] * sine)];
  }
}

/** Rounds to a micrometre or so, so that an edit at one end of a row leaves the words at the other as they were. */
function steadied(metres: number): number {
  return Math.round(metres * 0x100000) / 0x100000 + 0;
}

/** Puts the part of a row between two shares of it in the cell of its middle, measured from that cell. */
function file(cells: Map<number, Cell>, row: Row, start: number, end: number, phase: number): void {
  const run = row.to - row.from;
  const drift = (row.endOffset ?? row.offset) - row.offset;
  const x = Math.floor((row.from + (run * (start + end)) / 2) / CELL);
  const y = Math.floor((row.y + CELL_LEAD) / CELL);
  const z = Math.floor((row.offset + (drift * (start + end)) / 2 + CELL_LEAD) / CELL);
  const key = ((y * 1024 + z) * 1024 + x) | 0;
  let cell = cells.get(key);
  if (!cell) {
    cell = { place: [x, y, z], rows: [] };
    cells.set(key, cell);
  }
  cell.rows.push({
    seed: hashInteger(row.seed, x),
    color: row.color,
    form: row.form,
    from: steadied(row.from + run * start - x * CELL),
    to: steadied(row.from + run * end - x * CELL),
    pitch: row.pitch,
    phase,
    y: row.y - y * CELL,
    height: row.height,
    offset: steadied(row.offset + drift * start - z * CELL),
    endOffset: steadied(row.offset + drift * end - z * CELL),
    depth: row.depth,
  });
}
