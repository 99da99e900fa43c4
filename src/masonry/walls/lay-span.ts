// A span's bricks and blocks: its body here, and then its crown.

import { hypot } from '../../math/scalar.js';
import type { Block, OrientedBox } from '../../values/bricks.js';
import type { ChunkWriter } from '../bricks/chunk-writer.js';
import { checkDrop } from '../check-stonework.js';
import { overlapsBay, type Placed } from '../openings/place.js';
import { type Pose, poseOn } from './arc.js';
import { layBattlements } from './battlements.js';
import { blocksOf, cutBlocks, joinSlabs } from './blocks.js';
import { layCoping } from './coping.js';
import { type Dressing, layCourses } from './courses.js';
import { layIvy } from './ivy.js';
import { type Body, type Cover, coverBox, findCovers, neighboursOf, rankAmong } from './junctions.js';
import { topFor } from './profile.js';
import { type Band, type Profile, SHARPEST, type Span, WHOLE } from './span.js';
import { bayBeyond, beginBed, closeTip, courseRows, leafBand, seedOf, type Work } from './work.js';

export interface Surroundings {
  readonly bodies: readonly Body[];
  /** Of its own wall, past a corner so sharp that their walks run into each other. */
  readonly folded?: readonly Body[];
  /** Those that it must rise over, if it is too low for them. */
  readonly spanned: readonly Placed[];
  /** The boxes of all openings near it. */
  readonly holes: readonly OrientedBox[];
  readonly housed: boolean;
  dressing?(course: number): Dressing | undefined;
}

/** Metres that a wall goes into whatever it meets before it may stop. */
const KEYED = 0.08;
/** Metres of wall above the frame of an opening. */
const HEADROOM = 0.1;

/** Both spans at a joint raise it by the same rule, so that their teeth still meet. */
function raisedOver(span: Span, openings: readonly Placed[]): Profile {
  const { stonework, stretches } = span;
  return openings.reduce((profile, opening): Profile => {
    const body = Math.ceil((opening.sill + opening.height + opening.ring + HEADROOM) / stonework.course);
    const crown = stonework.crown === 'coping' ? 0.2 : 2 * profile.parapet * stonework.course;
    const raised = topFor(stonework, profile.parapet, body * stonework.course + crown);
    const near = ({ x, z }: Pose): boolean => hypot(x - opening.pose.x, z - opening.pose.z) < opening.bearing;
    const [atStart, atEnd] = [
      span.start.turn !== undefined && near(stretches[0].start),
      span.end.turn !== undefined && near(stretches[stretches.length - 1].end),
    ];
    const bays = profile.bays.map((own, index) =>
      own.map((bay, at) => {
        if (body <= bay.top) return bay;
        const [stretch, from, to] = [stretches[index], at / own.length, (at + 1) / own.length];
        const beside = (atStart || atEnd) && (near(poseOn(stretch, from)) || near(poseOn(stretch, to)));
        return beside || overlapsBay(opening, stretch, from, to) ? { bottom: bay.bottom, ...raised } : bay;
      }),
    );
    const start = atStart && body > profile.start.top ? raised : profile.start;
    const end = atEnd && body > profile.end.top ? raised : profile.end;
    return { datum: profile.datum, parapet: profile.parapet, bays, start, end };
  }, span.profile());
}

/**
 * By course, the boxes in which a band gives way. It is keyed into a house, farther on every other course. Two walls
 * give way by turns, so that each passes through the other.
 */
function givingWay(
  { span, index, neighbours, profile }: Work,
  band: Band,
): ((course: number) => OrientedBox[]) | undefined {
  const stretch = span.stretches[index];
  const rise = span.stonework.course;
  const byParity: [Cover, OrientedBox][][] = [[], []];
  for (const group of neighbours) {
    const house = !group[0].span;
    const shallow = findCovers(stretch, band, group, KEYED);
    const deep = house && shallow.length > 0 ? findCovers(stretch, band, group, 0.6 * group[0].thickness) : shallow;
    for (const [parity, covers] of [shallow, deep].entries()) {
      for (const cover of covers) {
        const other = cover.body.span;
        const bonded = other?.stonework.course === rise;
        if (other && rankAmong(span, group) !== (bonded && parity === 1 ? 'last' : 'first')) continue;
        const bottom = Math.min(...profile.bays[index].map((bay) => bay.bottom - 1)) * rise;
        byParity[parity].push([cover, coverBox(stretch, band, cover, Math.min(bottom, cover.solid - 1), cover.solid)]);
      }
    }
  }
  if (byParity.flat().length === 0) return undefined;
  return (course) =>
    byParity[course & 1].flatMap(([{ solid }, box]) => ((course + 1) * rise <= solid + 1e-6 ? [box] : []));
}

function layBody(work: Work): void {
  const { span, index, profile, housed, neighbours } = work;
  const { leaves, stonework } = span;
  const bays = profile.bays[index];
  for (const { bottom, top } of bays) checkDrop((top - bottom) * stonework.course, span.stretches[index].start);
  const cells = bays.map(({ bottom, top }, at) => ({ bottom, top, to: (at + 1) / bays.length }));
  const before = { bottom: -Infinity, top: bayBeyond(work, 0).top };
  const after = { bottom: -Infinity, top: bayBeyond(work, 1).top };
  beginBed(work, '');
  for (let leaf = 0; leaf < leaves; leaf++) {
    const exposed = [leaf === 0, leaf === leaves - 1] as const;
    const band = leafBand(leaf, leaves);
    const cutters = neighbours.length > 0 ? givingWay(work, band) : undefined;
    const dressing = leaf === 0 ? work.dressing : undefined;
    layCourses(work.writer, {
      span,
      index,
      band,
      seed: seedOf(work, leaf),
      cells,
      before,
      after,
      exposed,
      cutters,
      dressing,
    });
  }
  const last = bays[bays.length - 1];
  if (Math.abs(span.end.turn ?? 0) > SHARPEST) {
    const rows = courseRows(work, last.bottom, last.top);
    for (let leaf = 0; leaf < leaves; leaf++) closeTip(work, `-${leaf}`, leafBand(leaf, leaves), rows);
  }

  const height = (course: number): number => profile.datum + course * stonework.course;
  const slabs = bays.map(({ bottom, top, crest }, at) => ({
    from: at / bays.length,
    to: (at + 1) / bays.length,
    bottom: height(bottom),
    top: stonework.crown === 'coping' ? profile.datum + crest : height(top),
  }));
  work.blocks.push(...blocksOf(span, index, WHOLE, joinSlabs(slabs)));
  for (const group of housed ? [] : neighbours.filter(([body]) => !body.span)) {
    const bottom = Math.min(...slabs.map((slab) => slab.bottom)) - 1;
    for (const cover of findCovers(span.stretches[index], WHOLE, group, KEYED))
      work.hollows.push(coverBox(span.stretches[index], WHOLE, cover, bottom, Math.max(cover.solid, bottom)));
  }
}

/** Writes its bricks, and gives its blocks. */
export function laySpan(
  writer: ChunkWriter,
  span: Span,
  { bodies, folded = [], spanned, holes, housed, dressing }: Surroundings,
): Block[] {
  const profile = raisedOver(span, spanned);
  const blocks: Block[] = [];
  for (const [index, stretch] of span.stretches.entries()) {
    const neighbours = neighboursOf(span, stretch, bodies);
    const work: Work = { writer, span, index, profile, neighbours, housed, dressing, blocks: [], hollows: [] };
    layBody(work);
    if (span.stonework.crown === 'coping') layCoping(work);
    if (span.stonework.crown === 'battlements')
      layBattlements(
        folded.length > 0 ? { ...work, neighbours: neighboursOf(span, stretch, [...bodies, ...folded]) } : work,
      );
    if (span.stonework.ivy > 0) layIvy(work);
    blocks.push(...cutBlocks(work.blocks, [...holes, ...work.hollows]));
  }
  return blocks;
}
