import { type Box, boxesTouch, boxOwns, type Vec2 } from '../values/box.js';
import { boxAround, distance, type Line, runsOf, subdivide } from '../values/flat.js';
import type { Site } from './plan.js';

/** A lane, or a stretch of a road that was there. Its points are 2 m apart at most. */
export interface Street {
  readonly id: string;
  readonly kind: 'road' | 'main' | 'lane' | 'path';
  readonly points: Line;
  readonly width: number;
}

/** One of the points of a street. */
export interface Station {
  readonly street: Street;
  readonly index: number;
}

const CELL = 4;
/** Metres beyond which no street is found. */
export const STREET_REACH = 56;

/** The stretches of the site's roads that lie in a box. */
export function roadsWithin(site: Site | undefined, box: Box): Street[] {
  return (site?.roads ?? []).flatMap(({ id, points, widths }) => {
    const line = Array.from({ length: points.length / 3 }, (_, at): Vec2 => [points[3 * at], points[3 * at + 2]]);
    const width = widths?.reduce((widest, next) => Math.max(widest, next), 0) || 4;
    const touches = (_: Vec2, at: number): boolean =>
      boxesTouch(box, boxAround(line.slice(Math.max(at - 1, 0), at + 2)));
    return runsOf(line, touches)
      .flatMap((near) => runsOf(subdivide(near, 2), (point) => boxOwns(box, ...point)))
      .filter((run) => run.length > 1)
      .map((run): Street => ({ id, kind: 'road', points: run, width }));
  });
}

/** Finds the nearest street, from a grid that holds the answer for the middle of each cell. */
export class StreetMap {
  readonly all: Street[] = [];
  private readonly columns: number;
  private readonly rows: number;
  private readonly stations: (Station | undefined)[];
  private readonly squares: Float64Array;

  constructor(private readonly box: Box) {
    this.columns = Math.ceil((box[2] - box[0]) / CELL) + 1;
    this.rows = Math.ceil((box[3] - box[1]) / CELL) + 1;
    this.squares = new Float64Array(this.columns * this.rows).fill(STREET_REACH * STREET_REACH);
    this.stations = new Array(this.squares.length).fill(undefined);
  }

  add(street: Street): void {
    const { columns, rows, box, squares } = this;
    const reach = STREET_REACH / CELL;
    this.all.push(street);
    street.points.forEach((point, index) => {
      if (index % 2 === 1 && index < street.points.length - 1) return;
      const station = { street, index };
      const [u, v] = [(point[0] - box[0]) / CELL, (point[1] - box[1]) / CELL];
      for (let row = Math.max(Math.ceil(v - reach), 0); row < Math.min(v + reach, rows); row++) {
        for (let column = Math.max(Math.ceil(u - reach), 0); column < Math.min(u + reach, columns); column++) {
          const square = ((column - u) * (column - u) + (row - v) * (row - v)) * CELL * CELL;
          if (square >= squares[row * columns + column]) continue;
          squares[row * columns + column] = square;
          this.stations[row * columns + column] = station;
        }
      }
    });
  }

  /** Where two streets are about as near, it may be the farther by a few metres. */
  nearest(place: Vec2): Station | undefined {
    const column = Math.round((place[0] - this.box[0]) / CELL);
    const row = Math.round((place[1] - this.box[1]) / CELL);
    const guess = column >= 0 && column < this.columns ? this.stations[row * this.columns + column] : undefined;
    if (!guess) return undefined;
    const { points } = guess.street;
    let { index } = guess;
    while (index > 0 && distance(points[index - 1], place) < distance(points[index], place)) index--;
    while (index < points.length - 1 && distance(points[index + 1], place) < distance(points[index], place)) index++;
    return { street: guess.street, index };
  }

  /** Metres to the nearest centre line, up to the reach. */
  distanceTo(place: Vec2): number {
    const station = this.nearest(place);
    return station ? distance(station.street.points[station.index], place) : STREET_REACH;
  }
}
