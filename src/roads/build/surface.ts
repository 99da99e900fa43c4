import { smoothstep } from '../../math/scalar.js';
import type { Vec3 } from '../../values/box.js';
import { cutAway, cuttersOf } from './cut-away.js';
import { type Deck, pointOn, type Run } from './deck.js';
import { meet } from './junctions.js';
import { areaVector, type MeshBuilder, type Vertex } from './mesh-builder.js';
import { COLUMNS, type Paint, surfaceColor } from './paint.js';
import { nearestSegment, type Stretch } from './segment.js';

/** Metres from another road within which tracks fade into the trodden ground of a junction. */
export const JUNCTION_FADE = 3;

export interface SurfaceOptions {
  readonly paint: Paint;
  /** What it gives way to. */
  readonly majors: readonly Stretch[];
  /** Every other road within `JUNCTION_FADE`. */
  readonly neighbours: readonly Stretch[];
}

/** Metres from a place on a run to the nearest road that it makes a junction with, and at most `reach`. */
export function distanceToJunction(run: Run, [x, y, z]: Vec3, neighbours: readonly Stretch[], reach: number): number {
  const nearest = nearestSegment(neighbours, x, z, reach);
  return nearest && meet(run, y, nearest.stretch, nearest.segment.height(0)) ? nearest.distance : reach;
}

function sectionOf(deck: Deck, run: Run, section: number, { paint, neighbours }: SurfaceOptions): Vertex[] {
  const along = deck.along[section];
  const ahead = Math.min(section + 1, deck.x.length - 1);
  const behind = Math.max(section - 1, 0);
  const grade = (deck.y[ahead] - deck.y[behind]) / (deck.along[ahead] - deck.along[behind] || 1);
  const fall = (deck.right[section] - deck.left[section]) / Math.max(2 * deck.half[section], 1);
  const [x, z] = [deck.headingX[section], deck.headingZ[section]];
  const normal: Vec3 = [fall * z - grade * x, 1, -fall * x - grade * z];
  // Tracks stop short of a rounded end, where they would run together.
  const fromEnd = deck.closed ? Infinity : Math.min(along, deck.along[deck.x.length - 1 - deck.cap] - along);
  return COLUMNS.map((across, column) => {
    const position = pointOn(deck, section, across);
    const open = Math.min(distanceToJunction(run, position, neighbours, JUNCTION_FADE), fromEnd + 1);
    const color = surfaceColor(paint, along, column, smoothstep(0, JUNCTION_FADE, open));
    return { position, normal, uv: [across * deck.half[section], along], color };
  });
}

/** Adds the riding surface of a run. UVs are metres: across from the centre line, and along it. */
export function addSurface(builder: MeshBuilder, deck: Deck, run: Run, options: SurfaceOptions): void {
  const cutters = cuttersOf(options.majors);
  const add = (triangle: Vertex[]): void => {
    // The inside of a corner that is tighter than the road is wide folds over.
    if (areaVector(triangle[0].position, triangle[1].position, triangle[2].position)[1] <= 0) return;
    if (cutters.length === 0) builder.polygon(triangle);
    else for (const part of cutAway(triangle, run, cutters)) builder.polygon(part);
  };
  let before = sectionOf(deck, run, run.first, options);
  for (let section = run.first + 1; section <= run.last; section++) {
    const after = sectionOf(deck, run, section, options);
    for (let column = 0; column + 1 < COLUMNS.length; column++) {
      add([before[column], before[column + 1], after[column + 1]]);
      add([before[column], after[column + 1], after[column]]);
    }
    before = after;
  }
}
