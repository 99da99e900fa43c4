import { checkPositive, checkWhole, refuse } from '../mesh/check-options.js';
import type { Vec3 } from '../values/box.js';
import { checkKeys } from '../values/check-keys.js';
import { countTriangles, extentOf, type Model } from '../values/mesh.js';
import { WorldloomError } from '../values/problem.js';
import { rangeOf } from '../values/samples.js';
import { type Blank, bendMesh, cutIntoStrips } from './bend-mesh.js';
import { checkTriangles, type Follower, type FollowOptions, factorTo, railFor } from './follower.js';
import type { LaidRail } from './lay-rail.js';
import { type Line, linesOf, type Path } from './lines.js';
import { divideSpan, type Rail, type Span } from './rail.js';
import { stepOn } from './section.js';
import { trianglesPerCut } from './slice-mesh.js';

/** Options of `bend`. */
export interface BendOptions extends FollowOptions {
  /** Its origin rides on the path. */
  model: Model;
  /** Which of the model's axes follows the path. Default: the one along which it is longer. */
  axis?: 'x' | 'z';
  /**
   * How many copies share the path: 1 stretches the model over it all. Default: as many as fit best between each two of
   * a spline's points and corners, so that an edit moves only the copies near it.
   */
  count?: number;
  /** Metres between copies. Default 0. */
  gap?: number;
  /** Which of the model's sizes follow the path's own, where it has them. Default: neither. */
  resize?: readonly ('width' | 'height')[];
}

/** The least length of a model, and of a copy, in metres. */
const SHORTEST = 1e-3;
/** Knots nearer together than this many copies would squash those between them. */
const LEAST_COPIES = 1.5;

function blanksOf({ model, axis: given }: BendOptions): { blanks: Blank[]; outline: Follower['outline'] } {
  if (!Array.isArray(model?.meshes) || countTriangles(model.meshes) === 0)
    refuse('model', 'empty', 'a model with triangles, as { meshes }');
  if (given !== undefined && given !== 'x' && given !== 'z') refuse('axis', given, 'x or z');
  const { min, max } = extentOf(model.meshes);
  const axis = given ?? (max[0] - min[0] > max[2] - min[2] ? 'x' : 'z');
  const orient = (x: number, y: number, z: number): Vec3 => (axis === 'x' ? [z, y, x] : [-x, y, z]);
  const [back, front] = [orient(...min), orient(...max)];
  const length = front[2] - back[2];
  if (length < SHORTEST) {
    const message = `the model has no length along ${axis}, so it cannot follow a path. Use its other axis, or scale it up.`;
    throw new WorldloomError('INVALID_VALUE', message, { path: 'axis' });
  }
  const blanks = model.meshes
    .filter(({ indices }) => indices.length > 0)
    .map((mesh): Blank => {
      const { origin, positions } = mesh;
      const [rights, ups, shares] = [0, 1, 2].map(() => new Float64Array(positions.length / 3));
      for (let row = 0, at = 0; at < positions.length; row++, at += 3) {
        const place = orient(origin[0] + positions[at], origin[1] + positions[at + 1], origin[2] + positions[at + 2]);
        [rights[row], ups[row], shares[row]] = [place[0], place[1], (place[2] - back[2]) / length];
      }
      return { mesh, rights, ups, shares, axis, length };
    });
  const [left, right] = [Math.min(back[0], front[0]), Math.max(back[0], front[0])];
  return {
    blanks,
    outline: [
      [left, min[1]],
      [right, max[1]],
    ],
  };
}

/** The stretches that each hold a whole number of copies. */
function stretchesOf({ rail, creases, knots }: LaidRail, period: number): Rail[] {
  const breaks: number[] = [];
  let ahead = 0;
  for (const knot of knots) {
    while (creases[ahead] <= knot) ahead++;
    const room = Math.min(knot - (breaks.at(-1) ?? 0), (creases[ahead] ?? rail.length) - knot);
    if (room >= period * (creases[ahead - 1] === knot ? 1 / 4 : LEAST_COPIES)) breaks.push(knot);
  }
  return rail.splitAt(breaks);
}

export function planBend(line: Line, options: BendOptions): Follower {
  const { count, gap = 0, resize = [] } = options;
  if (count !== undefined) checkWhole('count', count, 1);
  if (gap !== 0) checkPositive('gap', gap);
  const { blanks: whole, outline } = blanksOf(options);
  const [min, max] = outline;
  const laid = railFor(line, options, outline, ({ width, height }) => [
    factorTo(resize.includes('width') ? width : undefined, max[0] - min[0]) ?? 1,
    factorTo(resize.includes('height') ? height : undefined, max[1] - min[1]) ?? 1,
  ]);

  const period = whole[0].length + gap;
  const { rail } = laid;
  const stretches = count ? [rail] : stretchesOf(laid, period);
  const counts = stretches.map(({ length }) => count ?? Math.max(Math.round(length / period), 1));
  const step = stepOn(options.ground);
  const widest = rangeOf(rail.stations.map(({ size }) => size[0]))[1];
  const blanks = whole.map((blank) => cutIntoStrips(blank, step / widest));
  const copies = counts.reduce((sum, each) => sum + each, 0);
  const cuts = rail.stations.length + rail.length / step;
  // A copy costs as much to plan as a few dozen triangles.
  const perCopy = Math.max(countTriangles(blanks.map(({ mesh }) => mesh)), 24);
  const perCut = blanks.reduce((sum, { mesh, shares }) => sum + trianglesPerCut(mesh, shares), 0);
  checkTriangles(copies * perCopy + 2 * cuts * perCut, 'use a longer or simpler model');

  const lessGap = ([from, to]: Span): Span => {
    const margin = ((to - from) * gap) / period / 2;
    if (to - from - 2 * margin >= SHORTEST / 10) return [from + margin, to - margin];
    const message = 'the copies would have no length. Use fewer of them, a smaller gap or a longer path.';
    throw new WorldloomError('INVALID_VALUE', message, { path: count ? 'count' : 'path' });
  };
  return {
    outline,
    traits: blanks.map(({ shares }) => shares.length),
    bays: stretches.map((own, row) => ({ rail: own, spans: divideSpan([0, own.length], counts[row]).map(lessGap) })),
    build(bays, ground) {
      const runs = bays.flatMap((bay) => bay.spans.map((span) => bay.rail.within(span, step)));
      return blanks.map((blank) => bendMesh(blank, runs, ground));
    },
  };
}

/**
 * Bends copies of a model along a path, end to end. Its triangles are cut wherever the path turns, so a plain box
 * bends smoothly, and its materials, UVs and colours stay.
 *
 * @example
 * const { model } = await readModel(bytes);
 * const fence = bend(new Spline({ points: [[0, 0], [20, 5], [30, 20]] }), { model, frames: 'upright' });
 */
export function bend(path: Path, options: BendOptions): Model {
  checkKeys(options, 'model axis count gap resize offset lift frames ground');
  const plans = linesOf(path).map((line) => planBend(line, options));
  const meshes = plans.flatMap((plan) => plan.build(plan.bays, options.ground));
  return { meshes, copyright: options.model.copyright };
}
