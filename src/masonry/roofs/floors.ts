// Floors of boards on joists, or of flagstones.

import { hashInteger, unitFloat } from '../../math/hash.js';
import { clamp } from '../../math/scalar.js';
import { cosDegrees, sinDegrees } from '../../math/trigonometry.js';
import type { Vec2, Vec3 } from '../../values/box.js';
import type { Row } from '../bricks/chunk-writer.js';
import { sidesOf } from './outline.js';
import { filling, OAK, type Stuff, WALNUT } from './pieces.js';
import { Site } from './site.js';
import { type Edge, rangeOf, type Span, spansAcross, trapezoidsOf } from './spans.js';
import type { Built, FloorPlan } from './top.js';
import { sweepWalls } from './wavefront.js';

const BOARD = { width: 0.3, length: 2.88, thickness: 0.06 };
const FLAG = { width: 0.6, length: 0.82, thickness: 0.16 };
/** Added all round each piece, so that bevels leave no pinhole where three meet. */
const LAP = 0.014;
const JOIST = { width: 0.16, height: 0.2, spacing: 1.1 };

/** A strip of floor, and where along X it lies within the walls. */
interface Strip {
  readonly across: Vec2;
  readonly spans: readonly Span[];
}

export function buildFloors(plan: FloorPlan): Built {
  const site = new Site(plan);
  const bedded = Math.min(0.05, plan.thickness / 5);
  const edges = plan.floors.length > 0 ? roomOf(plan, plan.thickness - bedded) : [];
  if (edges.length === 0) return site.finish();
  // The square end of a strip goes as far into a slanting wall as the strip is wide.
  const slanting = edges.some(([x0, z0, x1, z1]) => Math.min(Math.abs(x1 - x0), Math.abs(z1 - z0)) > 1e-3);
  const widest = slanting ? Math.max(plan.thickness - bedded - 0.05, 0.04) : Infinity;
  const trapezoids = trapezoidsOf(edges);
  const layouts: Strip[][] = [];
  let joists: Row[] | undefined;
  for (const [storey, { level, paved }] of plan.floors.entries()) {
    const piece = paved ? FLAG : BOARD;
    const color = paved ? plan.color : OAK;
    const seed = site.seed('floor', storey);
    layouts[Number(paved)] ??= stripsOf(edges, Math.min(piece.width, widest));
    const rows = layouts[Number(paved)].flatMap(({ across, spans }, strip) => {
      const stuff: Stuff = { seed: hashInteger(seed, strip), color, form: paved ? 'brick' : 'timber' };
      const joint = piece.length * (strip / 2 + 0.2 * unitFloat(stuff.seed));
      return spans.map((span) => filling(stuff, span, [-piece.thickness, 0], across, piece.length, joint));
    });
    if (!paved) {
      joists ??= joistsOf(edges, Math.min(JOIST.width, widest), site.seed('joists'));
      rows.push(...joists);
    }
    site.spread(
      { id: `floor${storey}`, origin: [0, level, 0], overlap: LAP, unevenness: 0.28, wobble: paved ? 0.009 : 0.003 },
      rows,
    );

    for (const trapezoid of trapezoids) {
      const corners = (y: number): Vec3[] => trapezoid.map(([x, z]) => [x, y, z]);
      site.face(color, corners(level), !paved);
      site.face(color, corners(level - piece.thickness).reverse(), true);
    }
  }
  return site.finish();
}

/** The edges of all that lies further than an inset within the outer faces. */
function roomOf({ footprint }: FloorPlan, inset: number): Edge[] {
  if ('rings' in footprint)
    return sweepWalls(sidesOf(footprint.rings), inset)
      .filter(({ kind }) => kind === 'eave')
      .map(({ from, to }) => [from[0], from[2], to[0], to[2]]);
  const radius = footprint.radius - inset;
  if (radius <= 0) return [];
  // Enough sides that none cuts more than 3 cm off the circle.
  const sides = clamp(4 * Math.ceil(3.3 * Math.sqrt(radius)), 12, 256);
  const corners = Array.from({ length: sides }, (_, side) => {
    const degrees = (360 * side) / sides;
    return [radius * cosDegrees(degrees), radius * sinDegrees(degrees)];
  });
  return corners.map(([x, z], side) => [x, z, corners[(side + 1) % sides][0], corners[(side + 1) % sides][1]]);
}

/** They start afresh at each wall that runs along X, so that none straddles one. */
function stripsOf(edges: readonly Edge[], widest: number): Strip[] {
  const walls = edges.filter(([x0, z0, x1, z1]) => Math.abs(z1 - z0) <= 1e-3 && Math.abs(x1 - x0) > 1e-3);
  const stops = [...rangeOf(edges), ...walls.map((edge) => edge[1])].sort((a, b) => a - b);
  const strips: Strip[] = [];
  for (let stop = 1; stop < stops.length; stop++) {
    const breadth = stops[stop] - stops[stop - 1];
    const count = Math.ceil((breadth - 0.01) / widest);
    for (let strip = 0; strip < count; strip++) {
      const [low, high] = [strip, strip + 1].map((edge) => stops[stop - 1] + (edge * breadth) / count);
      strips.push({ across: [low - LAP, high + LAP], spans: spansAcross(edges, low + 2e-3, high - 2e-3) });
    }
  }
  return strips;
}

/** They run along Z, under the boards. */
function joistsOf(edges: readonly Edge[], width: number, seed: number): Row[] {
  const turned = edges.map(([x0, z0, x1, z1]): Edge => [z0, x0, z1, x1]);
  const [low, high] = rangeOf(turned);
  const rows: Row[] = [];
  for (let joist = Math.ceil(low / JOIST.spacing - 0.5); (joist + 0.5) * JOIST.spacing < high; joist++) {
    const x = (joist + 0.5) * JOIST.spacing;
    for (const [offset, endOffset] of spansAcross(turned, x - width / 2, x + width / 2))
      rows.push({
        seed: hashInteger(seed, joist),
        color: WALNUT,
        form: 'timber',
        from: x,
        to: x,
        pitch: 2 * BOARD.length,
        phase: 0,
        y: 0.01 - BOARD.thickness - JOIST.height / 2,
        height: JOIST.height,
        offset,
        endOffset,
        depth: width,
      });
  }
  return rows;
}
