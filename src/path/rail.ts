import { clamp, lerp } from '../math/scalar.js';
import type { Vec2, Vec3 } from '../values/box.js';
import { between, lengthOf, mix } from '../values/vectors.js';
import { stretchAt } from './cubic.js';

/** A cross-section of a line. Between two, everything changes linearly. */
export interface Station {
  distance: number;
  position: Vec3;
  /** The directions that surfaces face by. */
  right: Vec3;
  up: Vec3;
  forward: Vec3;
  /** Where a metre to the right and a metre up lead: at a corner they lie in its mitre, and are longer. */
  across: Vec3;
  upward: Vec3;
  /** The factors on width and on height, then how much each grows per metre. */
  size: Vec2;
  growth: Vec2;
}

/** From one distance along a line to a greater one. */
export type Span = readonly [from: number, to: number];

/** Stations nearer than this, in metres, would make slivers. */
export const SLIVER = 1e-5;

export function mixStations(from: Station, to: Station, share: number): Station {
  if (share === 0 || share === 1) return share === 0 ? from : to;
  const pair = (a: Vec2, b: Vec2): Vec2 => [lerp(a[0], b[0], share), lerp(a[1], b[1], share)];
  return {
    distance: lerp(from.distance, to.distance, share),
    position: mix(from.position, to.position, share),
    right: mix(from.right, to.right, share),
    up: mix(from.up, to.up, share),
    forward: mix(from.forward, to.forward, share),
    across: mix(from.across, to.across, share),
    upward: mix(from.upward, to.upward, share),
    size: pair(from.size, to.size),
    growth: pair(from.growth, to.growth),
  };
}

/** The cross-sections of a line, by distance along it. A crease has two, at one distance. */
export class Rail {
  readonly length: number;
  private readonly distances: number[];

  /** The first station is at distance zero. */
  constructor(readonly stations: readonly Station[]) {
    this.distances = stations.map(({ distance }) => distance);
    this.length = this.distances[stations.length - 1];
  }

  /** The cross-section at a distance: at a crease, the one that leaves it. */
  at(distance: number): Station {
    const row = stretchAt(this.distances, distance);
    const [from, to] = [this.stations[row], this.stations[row + 1]];
    const share = (distance - from.distance) / (to.distance - from.distance);
    return mixStations(from, to, clamp(share, 0, 1));
  }

  /** The stations of a span, its ends included, no more than `step` apart. */
  within([from, to]: Span, step = Infinity): Station[] {
    const given = [this.at(this.snap(from))];
    const end = this.snap(to);
    let row = stretchAt(this.distances, given[0].distance) + 1;
    while (this.distances[row] < end) given.push(this.stations[row++]);
    given.push(this.distances[row] === end ? this.stations[row] : this.at(end));
    return given.flatMap((station, index) => {
      const next = given[index + 1];
      const parts = next ? Math.ceil((next.distance - station.distance) / step - 1e-6) : 1;
      return parts > 1
        ? Array.from({ length: parts }, (_, part) => mixStations(station, next, part / parts))
        : [station];
    });
  }

  /** The spans between these distances. */
  spansAt(breaks: readonly number[]): Span[] {
    return [0, ...breaks].map((from, row) => [from, breaks[row] ?? this.length]);
  }

  /** A rail for each of those spans, measured anew, so that nothing before it enters even its last bits. */
  splitAt(breaks: readonly number[]): Rail[] {
    return this.spansAt(breaks).map((span) => {
      let distance = 0;
      const stations = this.within(span).map((station, row, all) => {
        if (row > 0) distance += lengthOf(between(all[row - 1].position, station.position));
        return { ...station, distance };
      });
      return new Rail(stations);
    });
  }

  private snap(distance: number): number {
    const row = stretchAt(this.distances, distance + SLIVER);
    return (
      [row, row + 1].map((near) => this.distances[near]).find((near) => Math.abs(near - distance) <= SLIVER) ?? distance
    );
  }
}

/** A span in equal parts. */
export function divideSpan([from, to]: Span, parts: number): Span[] {
  return Array.from({ length: parts }, (_, part) => [lerp(from, to, part / parts), lerp(from, to, (part + 1) / parts)]);
}
