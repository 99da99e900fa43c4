// Where a wall runs into another, or into a house. Each gives way only where the other is known to fill its place.

import { clamp, hypot } from '../../math/scalar.js';
import { type Box, boxesTouch, type Vec2 } from '../../values/box.js';
import type { OrientedBox } from '../../values/bricks.js';
import { heading } from '../rotations.js';
import type { Pose } from './arc.js';
import { type Band, boundsOf, edgeAt, offsetOf, type Span, type Stretch, WHOLE } from './span.js';

/** What a span or a house fills, as its neighbours see it. */
export interface Body {
  /** Bodies of one building share this. */
  readonly building: string;
  readonly bounds: Box;
  /** Absent for a house. */
  readonly span?: Span;
  /** Of its walls. */
  readonly thickness: number;
  /** Metres by which a place lies within its outer faces; negative outside them. */
  inset(x: number, z: number): number;
  /** Near a place: the height of its body, below any crown or roof, and that of its highest part. */
  heightsAt(x: number, z: number): readonly [solid: number, highest: number];
}

/** A length of a band that lies wholly within another building. */
export interface Cover {
  readonly body: Body;
  /** Shares of the stretch. */
  readonly from: number;
  readonly to: number;
  /** The least, along it, of the body's heights. */
  readonly solid: number;
  readonly highest: number;
}

const PROBE_STEP = 0.15;

export function wallBody(span: Span): Body {
  const { building } = span;
  const nearest = (x: number, z: number): { inset: number; index: number; share: number } => {
    let best = { inset: -Infinity, index: 0, share: 0 };
    for (const [index, stretch] of span.stretches.entries()) {
      const { start, end, length } = stretch;
      if (hypot(x - start.x, z - start.z) + hypot(x - end.x, z - end.z) > length + 2 * stretch.right[0] + 8) continue;
      let share = ((x - start.x) * (end.x - start.x) + (z - start.z) * (end.z - start.z)) / (length * length);
      let pose = edgeAt(stretch, [0.5, 0], clamp(share, 0, 1));
      share = clamp(share, 0, 1) + ((x - pose.x) * pose.dx + (z - pose.z) * pose.dz) / length;
      pose = edgeAt(stretch, [0.5, 0], clamp(share, 0, 1));
      let inset = offsetOf(stretch, WHOLE.right, share) - hypot(x - pose.x, z - pose.z);
      if (index === 0 && span.start.turn === undefined) inset = Math.min(inset, share * length);
      if (index === span.stretches.length - 1 && span.end.turn === undefined)
        inset = Math.min(inset, (1 - share) * length);
      if (inset > best.inset) best = { inset, index, share };
    }
    return best;
  };
  return {
    building,
    span,
    bounds: span.bounds,
    thickness: 2 * span.stretches[0].right[0],
    inset: (x, z) => nearest(x, z).inset,
    heightsAt(x, z) {
      const { index, share } = nearest(x, z);
      const { bays } = span.profile();
      const { top, crest } = bays[index][clamp(Math.floor(share * bays[index].length), 0, bays[index].length - 1)];
      return [top * span.stonework.course, crest];
    },
  };
}

/** Whether two spans of a wall meet at a joint that turns by more than `least`. There each would give way to the other. */
export function adjoins(span: Span, { span: other }: Body, least = -1): boolean {
  const jointsOf = ({ stretches, start, end }: Span): Pose[] => {
    const places = start.turn !== undefined && Math.abs(start.turn) > least ? [stretches[0].start] : [];
    if (end.turn !== undefined && Math.abs(end.turn) > least) places.push(stretches[stretches.length - 1].end);
    return places;
  };
  const reach = 2 * span.stretches[0].right[0] + 0.5;
  const near = (a: Pose, b: Pose): boolean => Math.abs(a.x - b.x) < reach && Math.abs(a.z - b.z) < reach;
  return !!other && jointsOf(span).some((a) => jointsOf(other).some((b) => near(a, b)));
}

/** The bodies that a stretch may run into, by building. A wall that comes back on itself is its own neighbour. */
export function neighboursOf(span: Span, stretch: Stretch, bodies: readonly Body[]): Body[][] {
  if (bodies.length === 0) return [];
  const bounds = boundsOf([stretch]);
  const groups = new Map<string, Body[]>();
  for (const body of bodies) {
    if (body.span === span || !boxesTouch(body.bounds, bounds)) continue;
    groups.set(body.building, [...(groups.get(body.building) ?? []), body]);
  }
  return [...groups.values()];
}

/** Settles which wall gives way. Where a wall crosses itself, a span may rank between two others, and then it stays. */
export function rankAmong({ id }: Span, group: readonly Body[]): 'first' | 'last' | undefined {
  if (group.every(({ span }) => span && id < span.id)) return 'first';
  return group.every(({ span }) => span && id > span.id) ? 'last' : undefined;
}

function middleOf({ left, right }: Band): Vec2 {
  return [(left[0] + right[0]) / 2, (left[1] + right[1]) / 2];
}

/** Where a band lies more than `margin` within a group of bodies. Its edges alone may lie on both sides of a nook. */
export function findCovers(stretch: Stretch, band: Band, group: readonly Body[], margin: number): Cover[] {
  const bodyAt = (x: number, z: number): Body => group.reduce((a, b) => (b.inset(x, z) > a.inset(x, z) ? b : a));
  const edges = [band.left, band.right, middleOf(band)];
  const depthAt = (share: number): number => {
    let least = Infinity;
    for (const edge of edges) {
      const { x, z } = edgeAt(stretch, edge, share);
      let most = -Infinity;
      for (const body of group) most = Math.max(most, body.inset(x, z));
      least = Math.min(least, most);
      if (least <= margin) break;
    }
    return least - margin;
  };
  const solidAt = (share: number): [Body, solid: number, highest: number] => {
    const { x, z } = edgeAt(stretch, edges[2], share);
    const body = bodyAt(x, z);
    return [body, ...body.heightsAt(x, z)];
  };

  // Teeth and mitres reach past the ends. Each step is as long as is safe, since a depth is a distance.
  const past = (0.3 + stretch.right[0] - stretch.left[0]) / stretch.length;
  const stride = stretch.length + Math.abs(stretch.turn) * (stretch.right[0] - stretch.left[0] + 1);
  const covers: Cover[] = [];
  let [from, to] = [Number.NaN, Number.NaN];
  for (let share = -past; ; ) {
    const depth = share > 1 + past ? -1 : depthAt(share);
    if (depth > 0) {
      if (Number.isNaN(from)) from = share - depth / stride;
      to = share + depth / stride;
    } else if (!Number.isNaN(from)) {
      const [first, last] = [solidAt(from), solidAt(to)];
      covers.push({
        body: first[0],
        from,
        to,
        solid: Math.min(first[1], last[1]),
        highest: Math.min(first[2], last[2]),
      });
      from = Number.NaN;
    }
    if (share > 1 + past) return covers;
    share += clamp(Math.abs(depth), PROBE_STEP, 4) / stride;
  }
}

/** A box that cuts a band over a cover, from far below up to a height. It is wide enough for any bend. */
export function coverBox(stretch: Stretch, band: Band, { from, to }: Cover, bottom: number, top: number): OrientedBox {
  const middle = middleOf(band);
  const [a, b] = [edgeAt(stretch, middle, from), edgeAt(stretch, middle, to)];
  const length = Math.max(hypot(b.x - a.x, b.z - a.z), 1e-6);
  return {
    center: [(a.x + b.x) / 2, (bottom + top) / 2, (a.z + b.z) / 2],
    rotation: heading((b.x - a.x) / length, (b.z - a.z) / length),
    halfExtents: [length / 2, (top - bottom) / 2, 0.05 + (length * Math.abs(stretch.turn)) / 6],
  };
}
