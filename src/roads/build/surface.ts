import { type Deck, pointOn, type Run } from './deck.js';
import { areaVector, type MeshBuilder, type Vertex } from './mesh-builder.js';
import { COLUMNS, type Paint, surfaceColor } from './paint.js';

function sectionOf(deck: Deck, section: number, paint: Paint): Vertex[] {
  const along = deck.along[section];
  const ahead = Math.min(section + 1, deck.x.length - 1);
  const behind = Math.max(section - 1, 0);
  const grade = (deck.y[ahead] - deck.y[behind]) / (deck.along[ahead] - deck.along[behind] || 1);
  const fall = (deck.right[section] - deck.left[section]) / Math.max(2 * deck.half[section], 1);
  const [x, z] = [deck.headingX[section], deck.headingZ[section]];
  const normal = [fall * z - grade * x, 1, -fall * x - grade * z] as const;
  return COLUMNS.map((across, column) => ({
    position: pointOn(deck, section, across),
    normal,
    uv: [across * deck.half[section], along],
    color: surfaceColor(paint, along, column, 1),
  }));
}

/** Adds the riding surface of a run. UVs are metres: across from the centre line, and along it. */
export function addSurface(builder: MeshBuilder, deck: Deck, run: Run, paint: Paint): void {
  let before = sectionOf(deck, run.first, paint);
  for (let section = run.first + 1; section <= run.last; section++) {
    const after = sectionOf(deck, section, paint);
    for (let column = 0; column + 1 < COLUMNS.length; column++) {
      for (const corners of [
        [before[column], before[column + 1], after[column + 1]],
        [before[column], after[column + 1], after[column]],
      ]) {
        // The inside of a corner tighter than the road is wide folds over.
        if (areaVector(corners[0].position, corners[1].position, corners[2].position)[1] > 0) builder.polygon(corners);
      }
    }
    before = after;
  }
}
