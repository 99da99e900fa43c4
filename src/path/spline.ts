import { hermite, monotoneSlope } from '../math/curve.js';
import { clamp } from '../math/scalar.js';
import { cosDegrees } from '../math/trigonometry.js';
import { checkPositive, refuse } from '../mesh/check-options.js';
import type { Vec2, Vec3 } from '../values/box.js';
import { checkKeys } from '../values/check-keys.js';
import { createShapes, type Shapes } from '../values/features.js';
import { checkLimit } from '../values/limits.js';
import { between, cross, dot, lengthOf, mix } from '../values/vectors.js';
import { type Knot, resolveKnots, type SplineOptions, toVector } from './control-points.js';
import { Cubic, stretchAt } from './cubic.js';
import { carry, type FrameMode, levelRight, type Rights, rightsOf, rolled } from './frames.js';

/** A place on a spline. */
export interface SplinePlace {
  /** Metres from the start. */
  distance: number;
  /** Segment n runs from the nth point that the spline passes to the next. */
  segment: number;
  position: Vec3;
  /** A unit vector. */
  tangent: Vec3;
  /** Absent if neither the spline nor any point has one. */
  width?: number;
  height?: number;
  roll: number;
}

/** A place with unit vectors across the spline, its roll included. */
export interface SplineFrame extends SplinePlace {
  right: Vec3;
  up: Vec3;
}

/** Options of `Spline.flatten`. */
export interface FlattenOptions {
  /** How far the lines may stray from the curve, in metres. Default 0.01. */
  tolerance?: number;
  /** The most that the curve may turn or roll along one line, in degrees. Default 5. */
  maxAngle?: number;
}

type Property = 'width' | 'height' | 'roll';

/** No line is split below this length, in metres: at a cusp the turn never gets smaller. */
const SHORTEST_LINE = 0.004;
/** Frames are carried from tangent to tangent, with an error that falls with the square of the step. */
const FOR_FRAMES: FlattenOptions = { tolerance: 1e9, maxAngle: 0.5 };

/**
 * A curve of cubic segments, measured in metres along it. Changing a point changes two segments on each side of it at
 * most; the others keep every bit.
 *
 * @example
 * const track = new Spline({ points: [[0, 0], { at: [40, 6, 10], roll: 20 }, [60, 50]], width: 4 });
 * const { position, right, up } = track.frameAt(track.length / 2);
 */
export class Spline {
  readonly closed: boolean;
  /** In metres. */
  readonly length: number;
  /** The distance at which each segment starts, and then the length. */
  readonly starts: readonly number[];
  private readonly knots: Knot[];
  private readonly segments: Cubic[];
  private readonly frames = new Map<FrameMode, Rights & { distances: number[]; tangents: Vec3[] }>();

  constructor(options: SplineOptions) {
    checkKeys(options, 'points closed curve tangent width height roll');
    this.closed = options.closed ?? false;
    this.knots = resolveKnots(options);
    this.segments = this.knots.slice(0, this.closed ? undefined : -1).map((from, row) => {
      const to = this.knots[(row + 1) % this.knots.length];
      return new Cubic(from.position, from.out, to.in, to.position);
    });
    const starts = [0];
    for (const { length } of this.segments) starts.push(starts[starts.length - 1] + length);
    this.starts = starts;
    this.length = starts[starts.length - 1];
  }

  /** The place at a distance from the start. Past its ends an open spline stops, and a closed one goes round again. */
  at(distance: number): SplinePlace {
    if (!Number.isFinite(distance)) refuse('distance', distance, 'a number of metres');
    const { length, starts } = this;
    const within = clamp(this.closed ? distance - length * Math.floor(distance / length) : distance, 0, length);
    const segment = stretchAt(starts, within);
    const t = within === length ? 1 : this.segments[segment].parameterAt(within - starts[segment]);
    return { ...this.placeAt(segment, t), distance: within };
  }

  /** The Bézier handles of the nth point that it passes, given or not, each measured from that point. */
  handlesAt(point: number): { in: Vec3; out: Vec3 } {
    const knot = this.knots[point];
    if (!knot) refuse('point', point, `a whole number from 0 to ${this.knots.length - 1}`);
    return { in: [...knot.in], out: [...knot.out] };
  }

  /** As `at`, with the directions across the spline. */
  frameAt(distance: number, options: { frames?: FrameMode } = {}): SplineFrame {
    const place = this.at(distance);
    const { tangent } = place;
    const { distances, tangents, rights, level, twist } = this.frameTable(options.frames ?? 'auto');
    const row = stretchAt(distances, place.distance);
    const unrolled = (level && levelRight(tangent)) || carry(rights[row], tangents[row], tangent);
    const right = rolled(unrolled, tangent, place.roll + (twist * place.distance) / this.length);
    return { ...place, right, up: cross(right, tangent) };
  }

  /** The nearest place to [x, y, z], or to [x, z] as seen from above, and the `gap` to it in metres. */
  nearest(position: Vec2 | Vec3): SplinePlace & { gap: number } {
    const target = toVector('position', position);
    const level = position.length === 2;
    const gaps = this.segments.map(({ start }) => {
      const [x, y, z] = between(start, target);
      return lengthOf([x, level ? 0 : y, z]);
    });
    const bound = gaps.reduce((least, gap) => Math.min(least, gap));
    let best = { segment: 0, t: 0, gap: Infinity };
    for (const [segment, cubic] of this.segments.entries()) {
      if (gaps[segment] - cubic.reach > Math.min(bound, best.gap)) continue;
      const found = cubic.nearest(target, level);
      if (found.gap < best.gap) best = { segment, ...found };
    }
    return { ...this.placeAt(best.segment, best.t), gap: best.gap };
  }

  /**
   * The spline as one path, or one polygon if it is closed. Its corners have `roll`, any `width` and `height`, and
   * `knot`, which is 1 at the points that it was given.
   */
  flatten(options: FlattenOptions = {}): Shapes {
    const last = this.segments.length - 1;
    const corners = this.divide(options).flatMap((cuts, segment) =>
      cuts
        .slice(0, segment === last && !this.closed ? undefined : -1)
        .map((t) => ({ ...this.placeAt(segment, t), knot: Number(t === 0 || t === 1) })),
    );
    const names = (['width', 'height', 'roll', 'knot'] as const).filter((name) => corners[0][name] !== undefined);
    return {
      ...createShapes(this.closed ? 'polygon' : 'path', [corners.map(({ position }) => [position[0], position[2]])]),
      y: Float64Array.from(corners, ({ position }) => position[1]),
      cornerAttributes: Object.fromEntries(
        names.map((name) => [name, Float64Array.from(corners, (corner) => corner[name] ?? 0)]),
      ),
    };
  }

  private placeAt(segment: number, t: number): SplinePlace {
    const cubic = this.segments[segment];
    const along = t === 1 ? cubic.length : cubic.distanceAt(t);
    const share = along / cubic.length;
    return {
      distance: this.starts[segment] + along,
      segment,
      position: cubic.positionAt(t),
      tangent: cubic.tangentAt(t),
      width: this.valueAt('width', segment, share),
      height: this.valueAt('height', segment, share),
      roll: this.valueAt('roll', segment, share) ?? 0,
    };
  }

  /** A property at a share of a segment's length. It changes smoothly, and never passes its values at the ends. */
  private valueAt(name: Property, segment: number, share: number): number | undefined {
    const knot = (step: number): Knot | undefined =>
      this.knots[this.closed ? (segment + step + this.knots.length) % this.knots.length : segment + step];
    const [from, to] = [knot(0), knot(1)] as Knot[];
    const [start, end] = [from[name], to[name]];
    if (start === undefined || end === undefined || start === end || share === 1) return end;
    const chord = lengthOf(between(from.position, to.position));
    // By chords, not by arcs, which would carry an edit one segment farther.
    const slope = (near: Knot, beyond: Knot | undefined, sign: number): number => {
      if (!beyond || near.linear) return end - start;
      const rise = sign * ((beyond[name] ?? 0) - (near[name] ?? 0));
      return monotoneSlope(end - start, (rise * chord) / lengthOf(between(near.position, beyond.position)));
    };
    return hermite(start, end, slope(from, knot(-1), -1), slope(to, knot(2), 1), share);
  }

  /** For each segment, the values of t from 0 to 1 between which it may be taken as straight. */
  private divide({ tolerance = 0.01, maxAngle = 5 }: FlattenOptions): number[][] {
    checkPositive('tolerance', tolerance);
    if (!(maxAngle >= 0.1 && maxAngle <= 90)) refuse('maxAngle', maxAngle, 'degrees from 0.1 to 90');
    const leastAgreement = cosDegrees(maxAngle);
    let total = 0;
    return this.segments.map((cubic, segment) => {
      const cuts = [0];
      const fits = (from: SplinePlace, to: SplinePlace, inner: SplinePlace): boolean => {
        const share = (inner.distance - from.distance) / (to.distance - from.distance);
        const strays = (name: Property): number =>
          Math.abs((from[name] ?? 0) * (1 - share) + (to[name] ?? 0) * share - (inner[name] ?? 0));
        return (
          Math.min(dot(from.tangent, inner.tangent), dot(inner.tangent, to.tangent)) >= leastAgreement &&
          // The places tried need not be the farthest.
          lengthOf(between(mix(from.position, to.position, share), inner.position)) <= 0.9 * tolerance &&
          Math.max(strays('width'), strays('height')) <= tolerance
        );
      };
      const split = (low: number, from: SplinePlace, high: number, to: SplinePlace): void => {
        const middle = (low + high) / 2;
        const centre = this.placeAt(segment, middle);
        const straight =
          dot(from.tangent, to.tangent) >= leastAgreement &&
          Math.abs(to.roll - from.roll) <= maxAngle &&
          fits(from, to, centre) &&
          [low, high].every((side) => fits(from, to, this.placeAt(segment, (side + middle) / 2)));
        if (straight || to.distance - from.distance < SHORTEST_LINE + 1e-9 * cubic.reach) {
          checkLimit('splineCorners', ++total, 'corners of one spline', 'Raise its tolerance, or split it.');
          cuts.push(high);
        } else {
          split(low, from, middle, centre);
          split(middle, centre, high, to);
        }
      };
      split(0, this.placeAt(segment, 0), 1, this.placeAt(segment, 1));
      return cuts;
    });
  }

  private frameTable(mode: FrameMode): Rights & { distances: number[]; tangents: Vec3[] } {
    let table = this.frames.get(mode);
    if (table) return table;
    const places = this.divide(FOR_FRAMES).flatMap((cuts, segment) => cuts.map((t) => this.placeAt(segment, t)));
    const tangents = places.map(({ tangent }) => tangent);
    const rights = rightsOf(this.closed ? [...tangents, tangents[0]] : tangents, this.closed, mode);
    table = { ...rights, tangents, distances: places.map(({ distance }) => distance) };
    this.frames.set(mode, table);
    return table;
  }
}
