// The shape of a roof on a polygon, at any pitch: which slope lies over each place.

import { hypot } from '../../math/scalar.js';
import type { Vec2, Vec3 } from '../../values/box.js';
import { mix } from '../../values/vectors.js';
import { insetFrom, type Seam, type Side, sideBetween, sidesOf, turnCosine, turnSine } from './outline.js';
import { sweepWalls } from './wavefront.js';

/** The end of a wing, whose wall goes up to the slopes of the sides before and after it. */
export interface Gable {
  readonly side: Side;
  readonly before: Side;
  readonly after: Side;
}

export interface Skeleton {
  readonly seams: readonly Seam[];
  /** The seams round the slope that rises from each side, in no order. */
  readonly slopes: ReadonlyMap<Side, readonly Seam[]>;
  readonly gables: readonly Gable[];
}

/** The sides of a wing are within 40 degrees of parallel, and its end within 45 degrees of square to them. */
const WING_COSINE = -0.76;
const END_SINE = 0.7;
const NARROWEST_GABLE = 1;
/** Of the turn at a corner that is sharper than 44 degrees. */
const SHARP_COSINE = -0.72;

/**
 * The overhang is the same sweep run outward and down, so every wall meets the roof at its top, and a notch that the
 * overhang closes gets a gutter.
 */
export function skeletonOf(rings: readonly (readonly Vec2[])[], overhang: number, gabled: boolean): Skeleton {
  const sides = sidesOf(rings);
  let seams: Seam[] = [];
  for (const seam of sweepWalls(overhang > 0 ? sides.map(blunted) : sides, -overhang)) addSeam(seams, seam);
  for (const seam of sweepWalls(sides, Number.POSITIVE_INFINITY)) addSeam(seams, seam);

  const gables: Gable[] = [];
  for (const end of gabled ? wingEnds(sides) : []) {
    if (gables.some(({ side }) => side === end.before || side === end.after)) continue;
    const changed = withGable(seams, end);
    if (changed) gables.push(end);
    seams = changed ?? seams;
  }

  seams = withoutFlatSeams(seams);
  const slopes = new Map<Side, Seam[]>();
  for (const seam of seams) for (const side of seam.sides) slopes.set(side, [...(slopes.get(side) ?? []), seam]);
  return { seams, slopes, gables };
}

/** Gives each sharp corner a side of no length, which cuts off the spike that its overhang would be. */
function blunted(ring: readonly Side[]): Side[] {
  return ring.flatMap((side, at) => {
    const before = ring[(at + ring.length - 1) % ring.length];
    if (turnCosine(before, side) > SHARP_COSINE || turnSine(before, side) < 0) return [side];
    const { dx, dz } = sideBetween('', [0, 0], [side.dz - before.dz, before.dx - side.dx]);
    return [{ id: `${side.id}x`, from: side.from, to: side.from, dx, dz }, side];
  });
}

/** Adds a seam, as one with any that it carries on. */
function addSeam(seams: Seam[], seam: Seam): void {
  const { kind, sides, from, to } = seam;
  for (let at = 0; at < seams.length; at++) {
    const other = seams[at];
    if (other.kind !== kind || !other.sides.includes(sides[0]) || !other.sides.includes(sides[1] ?? sides[0])) continue;
    const [near, far] =
      meet(other.from, from) || meet(other.from, to) ? [other.from, other.to] : [other.to, other.from];
    if (!meet(near, from) && !meet(near, to)) continue;
    seams.splice(at, 1);
    addSeam(seams, { kind, from: far, to: meet(near, from) ? to : from, sides });
    return;
  }
  seams.push(seam);
}

function meet(a: Vec3, b: Vec3): boolean {
  return a[0] === b[0] && a[2] === b[2];
}

/** Narrowest first, so that a ridge runs the long way. On a square it runs along X, with eaves over the front. */
function wingEnds(rings: readonly (readonly Side[])[]): Gable[] {
  const width = ({ from, to }: Side): number => hypot(to[0] - from[0], to[1] - from[1]);
  const rank = ({ side }: Gable): number => width(side) + 1e-3 * Math.abs(side.dx);
  return rings
    .flatMap((ring) =>
      ring.map((side, at) => ({
        side,
        before: ring[(at + ring.length - 1) % ring.length],
        after: ring[(at + 1) % ring.length],
      })),
    )
    .filter(({ side, before, after }) => {
      const square = Math.min(turnSine(before, side), turnSine(side, after)) > END_SINE;
      return square && turnCosine(before, after) < WING_COSINE && width(side) >= NARROWEST_GABLE;
    })
    .sort((a, b) => rank(a) - rank(b));
}

/** Shares an end's slope between its neighbours. Undefined unless that slope is a plain triangle. */
function withGable(seams: readonly Seam[], { side, before, after }: Gable): Seam[] | undefined {
  const own = seams.filter(({ sides }) => sides.includes(side));
  const [first, second] = [before, after].map((other) => own.find(({ sides }) => sides.includes(other)));
  if (own.length !== 3 || !first || !second || !own.some(({ kind }) => kind === 'eave')) return undefined;
  const [start, apex] = first.from[1] < first.to[1] ? [first.from, first.to] : [first.to, first.from];
  const end = second.from[1] < second.to[1] ? second.from : second.to;
  const lead = ([x, , z]: Vec3): number => insetFrom(before, x, z) - insetFrom(after, x, z);
  const [x, , z] = mix(start, end, lead(start) / (lead(start) - lead(end)));
  const peak: Vec3 = [x, insetFrom(before, x, z), z];
  const changed = seams.filter((seam) => !own.includes(seam));
  changed.push({ kind: 'verge', from: start, to: peak, sides: [before] });
  changed.push({ kind: 'verge', from: end, to: peak, sides: [after] });
  addSeam(changed, { kind: 'ridge', from: peak, to: apex, sides: [before, after] });
  return changed;
}

/** Slopes that meet in one plane, as above the stem of a T, become one, so that their rows of tiles run through. */
function withoutFlatSeams(seams: Seam[]): Seam[] {
  const flat = seams.find(({ kind }) => kind === 'flat');
  if (!flat) return seams;
  const [kept, lost] = flat.sides;
  const merged: Seam[] = [];
  for (const seam of seams) {
    const sides = seam.sides.map((side) => (side === lost ? kept : side));
    if (sides[0] !== sides[1]) addSeam(merged, { ...seam, sides });
  }
  return withoutFlatSeams(merged);
}
