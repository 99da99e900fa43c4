// A deck is a route's riding surface: a ribbon of cross sections. The ground is fitted to it, never the other way
// round, so a road keeps its planned grade on any lattice.

import { contentHash } from '../../math/content-hash.js';
import { clamp, hypot } from '../../math/scalar.js';
import { cosDegrees, sinDegrees } from '../../math/trigonometry.js';
import { type Box, boxesTouch, padBox } from '../../values/box.js';
import { boxOfSamples, rangeOf } from '../../values/samples.js';
import type { Route, Span } from '../route.js';

/** The most segments of one piece. */
const RUN_SEGMENTS = 20;
/** Cross sections of a rounded end. */
const CAP_SECTIONS = 6;
/** The most that a sharp corner lengthens its cross section. */
const MOST_MITRE = 1.5;

/** A short stretch of a deck, from one section to another, that is all on the ground or all on one bridge. */
export interface Run {
  readonly first: number;
  readonly last: number;
  /** Its place in the deck's `spans`, or -1. */
  readonly span: number;
  readonly box: Box;
}

/** Columns with a row per cross section. Plain data. */
export interface Deck {
  readonly id: string;
  /** A hash of all that it is made from. */
  readonly key: string;
  readonly closed: boolean;
  /** Whether it shapes no ground, and lies on whatever is there but for its bridges. */
  readonly draped?: boolean;
  /** The sections of each rounded end, which come before and after the route's stations. */
  readonly cap: number;
  readonly x: Float64Array;
  readonly z: Float64Array;
  /** The heights of the left edge, the centre and the right edge. */
  readonly left: Float64Array;
  readonly y: Float64Array;
  readonly right: Float64Array;
  /** Half the width. */
  readonly half: Float64Array;
  /** The unit heading, square to the section. The right hand is (-headingZ, headingX). */
  readonly headingX: Float64Array;
  readonly headingZ: Float64Array;
  /** The section's length over the road's width: above 1 at a corner. */
  readonly mitre: Float64Array;
  /** Metres from the route's first station, seen from above. */
  readonly along: Float64Array;
  /** Its bridges, before and after they are lengthened to reach firm ground. */
  readonly plannedSpans: readonly Span[];
  readonly spans: readonly Span[];
  readonly runs: readonly Run[];
  readonly box: Box;
}

type Stations = Pick<Deck, 'x' | 'y' | 'z' | 'half'>;

function direction({ x, z }: Pick<Stations, 'x' | 'z'>, segment: number): [x: number, z: number] {
  const dx = x[segment + 1] - x[segment];
  const dz = z[segment + 1] - z[segment];
  const length = hypot(dx, dz);
  return length > 0 ? [dx / length, dz / length] : [0, 0];
}

/** The route's stations between level half discs. */
function withCaps(route: Route, cap: number): Stations {
  const count = route.x.length;
  const column = (values: Float64Array): Float64Array => {
    const padded = new Float64Array(count + 2 * cap).fill(values[0], 0, cap).fill(values[count - 1], cap);
    padded.set(values, cap);
    return padded;
  };
  const [x, y, z, half] = [route.x, route.y, route.z, route.widths.map((width) => width / 2)].map(column);
  for (const [end, segment, outward] of [
    [cap, 0, -1],
    [cap + count - 1, count - 2, 1],
  ]) {
    const [dx, dz] = direction(route, segment);
    for (let step = 1; step <= cap; step++) {
      const beyond = outward * half[end] * sinDegrees((90 * step) / cap);
      x[end + outward * step] += beyond * dx;
      z[end + outward * step] += beyond * dz;
      half[end + outward * step] *= cosDegrees((90 * step) / cap);
    }
  }
  return { x, y, z, half };
}

function framesOf(stations: Stations, closed: boolean): Pick<Deck, 'headingX' | 'headingZ' | 'mitre'> {
  const last = stations.x.length - 1;
  const [headingX, headingZ, mitre] = [0, 1, 2].map(() => new Float64Array(last + 1));
  for (let at = 0; at <= last; at++) {
    const before = direction(stations, at > 0 ? at - 1 : closed ? last - 1 : 0);
    const after = direction(stations, at < last ? at : closed ? 0 : last - 1);
    const length = hypot(before[0] + after[0], before[1] + after[1]);
    headingX[at] = length > 1e-9 ? (before[0] + after[0]) / length : after[0];
    headingZ[at] = length > 1e-9 ? (before[1] + after[1]) / length : after[1];
    mitre[at] = Math.min(2 / length, MOST_MITRE);
  }
  return { headingX, headingZ, mitre };
}

export function boxOfSections({ x, z, half }: Stations, first: number, last: number): Box {
  const centres = boxOfSamples({ x: x.subarray(first, last + 1), z: z.subarray(first, last + 1) });
  return padBox(centres, MOST_MITRE * rangeOf(half.subarray(first, last + 1))[1]);
}

/** Runs break at fixed sections and at bridges, so that a longer bridge renames no piece that is far from it. */
export function runsOf(stations: Stations, spans: readonly Span[]): Run[] {
  const breaks = [0, ...spans.flat(), stations.x.length - 1];
  const runs: Run[] = [];
  for (let part = 0; part + 1 < breaks.length; part++) {
    for (let first = breaks[part], last = first; first < breaks[part + 1]; first = last) {
      last = Math.min(first - (first % RUN_SEGMENTS) + RUN_SEGMENTS, breaks[part + 1]);
      runs.push({ first, last, span: part % 2 === 1 ? part >> 1 : -1, box: boxOfSections(stations, first, last) });
    }
  }
  return runs;
}

/** The deck of a route of at least two stations. */
export function deckOf(route: Route): Deck {
  const closed = route.closed ?? false;
  const cap = closed ? 0 : CAP_SECTIONS;
  const stations = withCaps(route, cap);
  const { x, y, z } = stations;
  const along = new Float64Array(x.length);
  along[0] = closed ? 0 : -route.widths[0] / 2;
  for (let at = 1; at < x.length; at++) along[at] = along[at - 1] + hypot(x[at] - x[at - 1], z[at] - z[at - 1]);
  const spans = route.spans.map(([first, last]): Span => [first + cap, last + cap]);
  const { banks } = route;
  // A rounded end keeps the cross fall of the station before it.
  const edge = (sign: number): Float64Array =>
    banks
      ? y.map((height, at) => {
          const station = clamp(at - cap, 0, banks.length - 1);
          return height + (sign * banks[station] * 2 * stations.half[at]) / route.widths[station];
        })
      : y;
  return {
    id: route.id,
    key: contentHash(route),
    closed,
    cap,
    ...stations,
    left: edge(1),
    right: edge(-1),
    ...framesOf(stations, closed),
    along,
    plannedSpans: spans,
    spans,
    runs: runsOf(stations, spans),
    box: boxOfSections(stations, 0, x.length - 1),
  };
}

/** The runs that come within `reach` of the box, or may. */
export function runsNear(deck: Deck, box: Box, reach: number): Run[] {
  const padded = padBox(box, reach);
  return boxesTouch(deck.box, padded) ? deck.runs.filter((run) => boxesTouch(run.box, padded)) : [];
}

/** The place at `across` on a section: -1 is its left edge and 1 its right. */
export function pointOn(deck: Deck, section: number, across: number): [x: number, y: number, z: number] {
  const offset = across * deck.half[section] * deck.mitre[section];
  const edge = across < 0 ? deck.left[section] : deck.right[section];
  return [
    deck.x[section] - offset * deck.headingZ[section],
    deck.y[section] + Math.abs(across) * (edge - deck.y[section]),
    deck.z[section] + offset * deck.headingX[section],
  ];
}
