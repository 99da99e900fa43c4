// What laying one stretch needs to know, and the steps that its body and its crown share.

import { hashInteger } from '../../math/hash.js';
import type { Block, OrientedBox, Rotation } from '../../values/bricks.js';
import { rotated } from '../../values/rotations.js';
import { move } from '../../values/vectors.js';
import type { Bed, ChunkWriter, Curve } from '../bricks/chunk-writer.js';
import { heading } from '../rotations.js';
import type { Pose } from './arc.js';
import type { Dressing } from './courses.js';
import type { Body } from './junctions.js';
import { type Band, type Bay, mitreOf, OVERLAP, offsetOf, type Profile, SHARPEST, type Span } from './span.js';

export interface Work {
  readonly writer: ChunkWriter;
  readonly span: Span;
  readonly index: number;
  /** With its bays raised over openings. */
  readonly profile: Profile;
  readonly neighbours: readonly (readonly Body[])[];
  /** Whether it is the wall of a house, whose right face is indoors. */
  readonly housed: boolean;
  readonly blocks: Block[];
  /** Boxes that its blocks keep out of, besides the openings. */
  readonly hollows: OrientedBox[];
  dressing?(course: number): Dressing | undefined;
}

export const STONE = { overlap: OVERLAP, unevenness: 0.36, relief: 0.012 } as const;

export type Finish = Pick<Bed, 'overlap' | 'unevenness' | 'relief' | 'wobble'>;

/** Rows give their heights above the datum, but are stored about one near them, which f32 holds on any mountain. */
function bedAt(span: Span, name: string, { x, z }: Pose, finish: Finish, curve?: Curve, rotation?: Rotation): Bed {
  const { datum, start } = span.profile();
  const level = 64 * Math.round(start.crest / 64);
  const { overlap, unevenness, relief, wobble } = finish;
  return {
    id: `${span.id}/${name}`,
    origin: [x, datum + level, z],
    level,
    curve,
    rotation,
    overlap,
    unevenness,
    relief,
    wobble,
  };
}

export function beginBed({ writer, span, index }: Work, name: string, finish: Finish = STONE): void {
  const { start, curve } = span.stretches[index];
  writer.begin(bedAt(span, `${index}${name}`, start, finish, curve));
}

export function seedOf({ span, index }: Work, purpose: number): number {
  return hashInteger(hashInteger(span.seed, index), purpose);
}

/** The bay beyond one end of the stretch. Beyond a joint, it is what both sides take the other to be. */
export function bayBeyond({ profile, index }: Work, side: 0 | 1): Omit<Bay, 'bottom'> {
  if (side === 0) return profile.bays[index - 1]?.at(-1) ?? profile.start;
  return profile.bays[index + 1]?.[0] ?? profile.end;
}

/** One of several equal bands between the faces, which are first moved out by `proud`. */
export function leafBand(leaf: number, leaves: number, proud = 0): Band {
  return {
    left: [leaf / leaves, leaf === 0 ? -proud : -OVERLAP],
    right: [(leaf + 1) / leaves, leaf === leaves - 1 ? proud : OVERLAP],
  };
}

/** A corner too sharp to mitre is closed by a short wall across its tip. These are its rows, as [y, height]. */
export function closeTip(work: Work, name: string, band: Band, rows: readonly (readonly [number, number])[]): void {
  const { writer, span, index } = work;
  const stretch = span.stretches[index];
  const { turn = 0 } = span.end;
  if (index < span.stretches.length - 1 || Math.abs(turn) <= SHARPEST) return;
  const [left, right] = [offsetOf(stretch, band.left, 1), offsetOf(stretch, band.right, 1)];
  const mitre = mitreOf(span.end);
  const half = Math.max(mitre * left, mitre * right);
  if (half < 0.05) return;
  // Turned by half the corner, of which the mitre is the tangent of a half again.
  const [cos, sin] = [(1 - mitre * mitre) / (1 + mitre * mitre), (-2 * mitre) / (1 + mitre * mitre)];
  const { dx, dz } = stretch.end;
  const rotation = heading(dx * cos - dz * sin, dz * cos + dx * sin);
  writer.begin(bedAt(span, `tip${name}`, stretch.end, STONE, undefined, rotation));
  if (rows.length > 0) {
    const [first, last] = [rows[0], rows[rows.length - 1]];
    const [bottom, top] = [first[0] - first[1] / 2, last[0] + last[1] / 2];
    const center = move(
      [stretch.end.x, work.profile.datum + (bottom + top) / 2, stretch.end.z],
      rotated(rotation, [0, 0, (left + right) / 2]),
    );
    work.blocks.push({
      center,
      rotation,
      halfExtents: [half, (top - bottom) / 2, (right - left) / 2],
      color: span.stonework.color,
    });
  }
  for (const [row, [y, height]] of rows.entries()) {
    const { color, brickLength } = span.stonework;
    const joints = { pitch: brickLength, phase: half + (row & 1 ? 0.5 * brickLength : 0) };
    const seed = hashInteger(span.end.seed, row);
    writer.row({
      ...joints,
      seed,
      color,
      form: 'brick',
      from: -half,
      to: half,
      y,
      height,
      offset: (left + right) / 2,
      depth: right - left,
    });
  }
}

export function courseRows({ span }: Work, bottom: number, top: number): [number, number][] {
  const { course } = span.stonework;
  return Array.from({ length: top - bottom }, (_, row) => [(bottom + row + 0.5) * course, course + 2 * OVERLAP]);
}
