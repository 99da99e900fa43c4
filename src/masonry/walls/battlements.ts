// Parapets with merlons, on corbels where there is a walk behind them. A merlon stands on each border between bays,
// so that corners have one and steps are hidden in one.

import { clamp } from '../../math/scalar.js';
import type { OrientedBox } from '../../values/bricks.js';
import { blocksOf, cutBlocks, joinSlabs } from './blocks.js';
import { type Cell, type Courses, layCourses } from './courses.js';
import { coverBox, findCovers } from './junctions.js';
import { type Band, mitreOf, OVERLAP, offsetOf, SHARPEST } from './span.js';
import { bayBeyond, beginBed, closeTip, courseRows, leafBand, seedOf, type Work } from './work.js';

/** A thinner wall has no walk: its merlons are as thick as it is. */
const LEAST_FOR_WALK = 1.3;
const PARAPET_DEPTH = 0.42;
const PROUD = { wall: 0.16, tower: 0.3 };
/** The share of a bay that each half of a merlon takes. */
const HALF_MERLON = 0.3;
/** A shorter bay has no crenel. */
const LEAST_BAY = 1.1;
const CORBEL = { pitch: 0.64, width: 0.26 };

function cellsOf(work: Work): { cells: Cell[]; before: Courses; after: Courses } {
  const { span, index, profile } = work;
  const { parapet } = profile;
  const bays = profile.bays[index];
  const tops = [bayBeyond(work, 0), ...bays, bayBeyond(work, 1)].map(({ top }) => top);
  // A free end has nothing beyond it to rise to.
  if (index === 0 && span.start.turn === undefined) tops[0] = tops[1];
  if (index === span.stretches.length - 1 && span.end.turn === undefined) tops[bays.length + 1] = tops[bays.length];
  const merlon = (own: number, other: number, to = 0): Cell => ({
    bottom: own,
    top: Math.max(own, other) + 2 * parapet,
    to,
  });
  const crenel = span.stretches[index].length / bays.length < LEAST_BAY ? 2 * parapet : parapet;
  const cells: Cell[] = [];
  for (let at = 0; at < bays.length; at++) {
    const { top } = bays[at];
    cells.push(
      merlon(top, tops[at], (at + HALF_MERLON) / bays.length),
      { bottom: top, top: top + crenel, to: (at + 1 - HALF_MERLON) / bays.length },
      merlon(top, tops[at + 2], (at + 1) / bays.length),
    );
  }
  return { cells, before: merlon(tops[0], tops[1]), after: merlon(tops[bays.length + 1], tops[bays.length]) };
}

/** A parapet stops within a house, and where another wall's walk joins its own. */
function gapsIn({ span, index, profile, neighbours }: Work, band: Band, walk: boolean): OrientedBox[] {
  if (neighbours.length === 0) return [];
  const stretch = span.stretches[index];
  const { course } = span.stonework;
  const tops = profile.bays[index].map(({ top }) => top * course);
  const [low, high] = [Math.min(...tops) - 3 * course, Math.max(...tops) + 4 * profile.parapet * course];
  return neighbours.flatMap((group) => {
    const [{ span: other, thickness }] = group;
    if (other && !(walk && other.stonework.crown === 'battlements' && thickness >= LEAST_FOR_WALK)) return [];
    return findCovers(stretch, band, group, other ? PARAPET_DEPTH - PROUD.wall : 0.1).flatMap((cover) => {
      const level = Math.abs(cover.solid - tops[clamp(Math.floor(cover.from * tops.length), 0, tops.length - 1)]);
      if (other && level > 2.5 * course) return [];
      const top = other ? high : cover.solid - 2 * OVERLAP;
      return top > low ? [coverBox(stretch, band, cover, low, top)] : [];
    });
  });
}

/** Spaced stones in steps under the projecting part of a parapet. `side` is 0 for the left face. */
function layCorbels(work: Work, side: 0 | 1, proud: number, cutters: readonly OrientedBox[]): void {
  const { writer, span, index, profile } = work;
  const { stretches, stonework } = span;
  const stretch = stretches[index];
  const bays = profile.bays[index];
  const tiers = proud > 0.2 ? 2 : 1;
  for (let tier = 0; tier < tiers; tier++) {
    const out = (proud * (tiers - tier)) / tiers - 0.02;
    const edge = [side, ((2 * side - 1) * (out - 0.1)) / 2] as const;
    const [offset, endOffset] = [offsetOf(stretch, edge, 0), offsetOf(stretch, edge, 1)];
    const face = offsetOf(stretch, [side, 0], 0.5);
    const length = stretch.length - face * stretch.turn;
    const earliest = index === 0 ? (-mitreOf(span.start) * face) / length : 0;
    const latest = index === stretches.length - 1 ? 1 + (mitreOf(span.end) * face) / length : 1;
    for (const [at, { top }] of bays.entries()) {
      const from = at === 0 ? earliest : Math.max(at / bays.length, earliest);
      const to = at === bays.length - 1 ? latest : Math.min((at + 1) / bays.length, latest);
      const count = Math.round(((to - from) * length) / CORBEL.pitch);
      if ((to - from) * length < 0.8 * CORBEL.pitch) continue;
      writer.row({
        seed: seedOf(work, 300 + 16 * at + 2 * tier + side),
        color: stonework.trimColor,
        form: 'brick',
        from,
        to,
        pitch: (to - from) / count,
        phase: from,
        y: (top - tier - 0.5) * stonework.course,
        height: stonework.course + 2 * OVERLAP,
        offset,
        endOffset,
        depth: out + 0.1,
        cutters,
      });
    }
  }
}

export function layBattlements(work: Work): void {
  const { span, index, profile, housed } = work;
  const { stonework, leaves } = span;
  const stretch = span.stretches[index];
  const walk =
    housed || Math.min(stretch.right[0] - stretch.left[0], stretch.right[1] - stretch.left[1]) >= LEAST_FOR_WALK;
  const proud = housed ? PROUD.tower : PROUD.wall;
  const depth = housed ? proud + 0.25 : PARAPET_DEPTH;
  const sides: Band[] = [
    { left: [0, -proud], right: [0, depth - proud] },
    { left: [1, proud - depth], right: [1, proud] },
  ];
  const bands = walk
    ? sides.slice(0, housed ? 1 : 2)
    : Array.from({ length: leaves }, (_, leaf) => leafBand(leaf, leaves));
  const { cells, before, after } = cellsOf(work);
  const gaps = bands.map((band) => gapsIn(work, band, walk));
  const height = (course: number): number => profile.datum + course * stonework.course;
  const slabs = joinSlabs(
    cells.map(({ bottom, top, to }, at) => ({
      from: cells[at - 1]?.to ?? 0,
      to,
      bottom: height(bottom),
      top: height(top),
    })),
  );

  beginBed(work, 'p');
  for (const [side, band] of bands.entries()) {
    const exposed = [walk || side === 0, walk || side === leaves - 1] as const;
    const cutters = gaps[side].length > 0 ? () => gaps[side] : undefined;
    layCourses(work.writer, {
      span,
      index,
      band,
      seed: seedOf(work, 200 + side),
      cells,
      before,
      after,
      exposed,
      cutters,
    });
    work.blocks.push(...cutBlocks(blocksOf(span, index, band, slabs), gaps[side]));
  }
  if (walk) {
    beginBed(work, 'k', { overlap: (CORBEL.width - CORBEL.pitch) / 2, relief: 0.006 });
    for (const side of bands.keys()) layCorbels(work, side as 0 | 1, proud, gaps[side]);
  }
  if (Math.abs(span.end.turn ?? 0) <= SHARPEST) return;
  const { bottom, top } = cells[cells.length - 1];
  for (const [side, band] of bands.entries()) closeTip(work, `p${side}`, band, courseRows(work, bottom, top));
}
