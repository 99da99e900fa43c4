// The flat stones that cap a wall.

import { hashInteger } from '../../math/hash.js';
import { coverBox, findCovers, rankAmong } from './junctions.js';
import { mitreOf, OVERLAP, offsetOf, SHARPEST } from './span.js';
import { bayBeyond, beginBed, closeTip, leafBand, STONE, seedOf, type Work } from './work.js';

/** Metres by which it stands out from each face, and past an end or a step. */
const PROUD = 0.055;
/** Uneven in height as well, so that stones which overlap at a corner never share a plane. */
const LOOK = { ...STONE, wobble: 0.008 };

export function layCoping(work: Work): void {
  const { writer, span, index, profile, neighbours } = work;
  const { stretches, stonework } = span;
  const stretch = stretches[index];
  const bays = profile.bays[index];
  const leaves = stretch.right[0] - stretch.left[0] <= 1.2 ? 1 : span.leaves;
  const rowOf = ({ top, crest }: (typeof bays)[number]): [y: number, height: number] => {
    const foot = top * stonework.course - OVERLAP;
    return [(foot + crest - LOOK.wobble) / 2, crest - LOOK.wobble - foot];
  };

  beginBed(work, 'c', LOOK);
  for (let leaf = 0; leaf < leaves; leaf++) {
    const band = leafBand(leaf, leaves, PROUD);
    const [left, right, endLeft, endRight] = [0, 1].flatMap((side) =>
      [band.left, band.right].map((edge) => offsetOf(stretch, edge, side)),
    );
    const length = stretch.length - ((left + right + endLeft + endRight) / 4) * stretch.turn;
    if (length < 0.02) continue;
    const covers = neighbours.flatMap((group) =>
      findCovers(stretch, band, group, 2 * PROUD).map((cover) => ({
        ...cover,
        yields: rankAmong(span, group) === 'first',
      })),
    );
    const past = (at: number, side: 0 | 1): number => {
      const beside = bays[at + 2 * side - 1];
      const joint = side === 0 ? span.start : span.end;
      if (beside || index !== side * (stretches.length - 1))
        return (beside ?? bayBeyond(work, side)).top < bays[at].top ? PROUD : 0;
      if (joint.turn === undefined) return PROUD;
      const [near, far] = side === 0 ? [left, right] : [endLeft, endRight];
      return Math.max(mitreOf(joint) * near, mitreOf(joint) * far);
    };
    for (let first = 0, last = 0; first < bays.length; first = ++last) {
      const { crest } = bays[first];
      while (bays[last + 1]?.crest === crest) last++;
      const [y, height] = rowOf(bays[first]);
      const from = first / bays.length - past(first, 0) / length;
      const to = (last + 1) / bays.length + past(last, 1) / length;
      // Of two copings at one height, one must stay.
      const beaten = covers.filter(({ solid, highest, yields, body: { span: other } }) =>
        other?.stonework.crown === 'coping' ? highest > crest + (yields ? -0.02 : 0.02) : solid >= crest,
      );
      writer.row({
        seed: hashInteger(seedOf(work, 100 + leaf), first),
        color: stonework.trimColor,
        form: 'brick',
        from,
        to,
        pitch: (to - from) / Math.max(Math.round(((to - from) * length) / (1.15 * stonework.brickLength)), 1),
        phase: from,
        y,
        height,
        offset: (left + right) / 2,
        endOffset: (endLeft + endRight) / 2,
        depth: right - left,
        endDepth: endRight - endLeft,
        cutters: beaten.map((cover) => coverBox(stretch, band, cover, y - height, y + height)),
      });
    }
  }
  if (Math.abs(span.end.turn ?? 0) <= SHARPEST) return;
  for (let leaf = 0; leaf < leaves; leaf++)
    closeTip(work, `c${leaf}`, leafBand(leaf, leaves, PROUD), [rowOf(bays[bays.length - 1])]);
}
