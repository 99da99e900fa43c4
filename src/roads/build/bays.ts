// How a bridge divides into bays, and the arch that each has room for.

import { clamp, lerp } from '../../math/scalar.js';
import { asin, cos, sin } from '../../math/trigonometry.js';
import type { Vec2 } from '../../values/box.js';
import type { Deck } from './deck.js';

/** The longest bridge of one arch, and the usual length of a bay in a longer one. */
const SINGLE_ARCH = 18;
const BAY_LENGTH = 11;
/** Half a pier's thickness. */
export const HALF_PIER = 0.8;
/** Metres from the deck down to the underside of an arch's crown. */
const CROWN = 0.7;
const LEAST_RISE = 0.25;
const LEAST_OPENING = 2;
/** An arch's greatest rise over its half width: 1 would be a half circle. */
const MOST_RISE = 0.95;

/** One arch with half of the pier at each side, in metres along the deck. */
export interface Bay {
  readonly index: number;
  readonly from: number;
  readonly to: number;
  readonly isFirst: boolean;
  readonly isLast: boolean;
}

/** An odd number of bays, so that an arch and no pier is in midstream. They hang on the planned length alone. */
export function baysOf(deck: Deck, span: number): Bay[] {
  const [start, end] = deck.plannedSpans[span].map((section) => deck.along[section]);
  const [from, to] = deck.spans[span].map((section) => deck.along[section]);
  const length = end - start;
  const count = length <= SINGLE_ARCH ? 1 : Math.max(2 * Math.round((length / BAY_LENGTH - 1) / 2) + 1, 3);
  // Bays widen toward the middle.
  const edge = (index: number): number =>
    lerp(start, end, index / count - (0.2 / count) * sin((2 * Math.PI * index) / count));
  return Array.from({ length: count }, (_, index) => ({
    index,
    from: index === 0 ? from : edge(index),
    to: index === count - 1 ? to : edge(index + 1),
    isFirst: index === 0,
    isLast: index === count - 1,
  }));
}

/** Part of a circle, in metres along the deck and up from it. */
export class Arch {
  readonly middle: number;
  readonly radius: number;
  /** The angle from its crown to either end. */
  readonly sweep: number;
  private readonly centre: number;

  constructor(
    readonly from: number,
    readonly to: number,
    /** The level that it springs from. */
    readonly spring: number,
  ) {
    const half = (to - from) / 2;
    const rise = -CROWN - spring;
    this.middle = from + half;
    this.radius = (half * half + rise * rise) / (2 * rise);
    this.centre = -CROWN - this.radius;
    this.sweep = asin(Math.min(half / this.radius, 1));
  }

  /** The place at an angle from the crown, `depth` into the ring. */
  at(angle: number, depth: number): Vec2 {
    return [this.middle + (this.radius + depth) * sin(angle), this.centre + (this.radius + depth) * cos(angle)];
  }

  opening(up: number): Vec2 | undefined {
    if (up >= -CROWN) return undefined;
    if (up <= this.spring) return [this.from, this.to];
    const half = Math.sqrt(this.radius * this.radius - (up - this.centre) * (up - this.centre));
    return [this.middle - half, this.middle + half];
  }

  soffit(along: number): number {
    const aside = along - this.middle;
    return this.centre + Math.sqrt(Math.max(this.radius * this.radius - aside * aside, 0));
  }
}

/** What is beneath a deck: how far up from it the ground is, and the water. Both are below zero. */
export type Sounding = (along: number) => { ground: number; water: number };

/** The arch that fits a bay, springing from just above its water or its ground; undefined if the ground leaves no room. */
export function archOf(bay: Bay, sound: Sounding): Arch | undefined {
  const [from, to] = [bay.from + HALF_PIER, bay.to - HALF_PIER];
  if (to - from < LEAST_OPENING / 2) return undefined;
  const steps = Math.ceil(2 * (to - from));
  const places = Array.from({ length: steps + 1 }, (_, step) => lerp(from, to, step / steps));
  const depths = places.map(sound);
  const floor = Math.min(...depths.map(({ ground, water }) => Math.max(ground, water)));
  // At a bank the abutment runs on until the ground has dropped away, so that the arch is not buried.
  const isOpen = depths.map(
    ({ ground, water }) => ground <= water || ground < Math.min(0.45 * floor, -CROWN - LEAST_RISE),
  );
  if (!isOpen.includes(true)) return undefined;
  const start = bay.isFirst ? Math.max(places[isOpen.indexOf(true)] - LEAST_OPENING / 2, from) : from;
  const end = bay.isLast ? Math.min(places[isOpen.lastIndexOf(true)] + LEAST_OPENING / 2, to) : to;
  const rise = clamp(-CROWN - floor - 0.15, LEAST_RISE, (MOST_RISE * (end - start)) / 2);
  return new Arch(start, end, -CROWN - rise);
}
