// What sweeps and bends have in common.

import type { Vec2 } from '../values/box.js';
import { checkLimit } from '../values/limits.js';
import type { Mesh } from '../values/mesh.js';
import { rangeOf } from '../values/samples.js';
import { type LaidRail, layRail } from './lay-rail.js';
import type { Corner, Line } from './lines.js';
import { type OffsetOptions, offsetLine } from './offset.js';
import type { Rail, Span } from './rail.js';
import type { Bed } from './section.js';

export interface FollowOptions extends OffsetOptions {
  /** If given, the path's y is a height above this ground, which the result follows. */
  ground?: Bed;
}

/** The stretch between two knots, and the spans that it can be built in. */
export interface Bay {
  rail: Rail;
  spans: Span[];
}

/** A sweep or a bend along one line, planned but not built. */
export interface Follower {
  /** The least and greatest x and y of its cross-section, before the rail's factors. */
  readonly outline: readonly [min: Vec2, max: Vec2];
  /** What decides its meshes besides its options, its spans and their stations. */
  readonly traits: readonly number[];
  /** In order along the line. */
  readonly bays: readonly Bay[];
  /** The meshes of some spans in a row. */
  build(bays: readonly Bay[], ground: Bed | undefined): Mesh[];
}

/** The most strips that a cross-section is cut into, to follow the ground from side to side. */
export const MOST_ACROSS = 64;
/** A factor of zero would leave a surface no direction to face. */
const LEAST_FACTOR = 1e-4;

/** The factor that takes a width or a height to the one wanted, if one is. */
export function factorTo(wanted: number | undefined, own: number): number | undefined {
  return wanted === undefined || own === 0 ? undefined : Math.max(wanted / own, LEAST_FACTOR);
}

export function railFor(
  line: Line,
  options: FollowOptions,
  outline: Follower['outline'],
  sizeAt: (corner: Corner) => Vec2,
): LaidRail {
  const [low, high] = options.frames === 'upright' ? outline.map(([x]) => [x]) : outline;
  const reach = Math.max(...[...low, ...high].map(Math.abs));
  if (options.ground) {
    const widest = rangeOf(line.corners.map((corner) => sizeAt(corner)[0]))[1] * (outline[1][0] - outline[0][0]);
    checkLimit(
      'drapedWidth',
      widest,
      'metres across what follows the ground',
      'Narrow it, or make its spline absolute.',
    );
  }
  return layRail(offsetLine(line, options), { frames: options.frames, sizeAt, reach });
}

export function checkTriangles(count: number, advice: string): void {
  checkLimit('pathTriangles', count, 'triangles along one path', `Shorten the path, or ${advice}.`);
}
