// A planet as an equirectangular picture: north at the top, longitude -180 at the left, a sample in each pixel's middle.

import { clamp, hypot } from '../math/scalar.js';
import { checkCount, checkWhole } from '../mesh/check-options.js';
import { checkLimit } from '../values/limits.js';
import { fromLatLong, type Places, placesAt } from './places.js';
import { probe, sampleHeights } from './shell.js';
import type { Painted } from './tile-meshes.js';

/** Options of `Planet.chart`. */
export interface ChartOptions {
  /** In pixels, of the whole picture. */
  readonly width: number;
  readonly height: number;
  /** Default: all rows. */
  readonly firstRow?: number;
  readonly rows?: number;
}

/** Rows of an equirectangular picture of a planet. */
export interface Chart {
  /** Metres above the radius: of the finest triangles, or of the field itself where a pixel spans many of those. */
  readonly heights: Float64Array;
  /** Linear red, green and blue, with the sea, lit from the north-west. */
  readonly colors: Float32Array;
}

/** Slopes are shaded as if no pixel were wider than this many metres, or a large planet would show no relief. */
const SHADED_PIXEL = 4000;

/** Pixels wider than this many cells cannot tell the field from its triangles, which cost three times as much. */
const FINE_PIXEL = 16;

interface Row {
  readonly places: Places;
  readonly heights: Float64Array;
}

function sampleRow(planet: Painted, { width, height }: ChartOptions, row: number): Row {
  const latitude = 90 - (180 * (clamp(row, 0, height - 1) + 0.5)) / height;
  const directions = Array.from({ length: width }, (_, column) =>
    fromLatLong({ latitude, longitude: (360 * (column + 0.5)) / width - 180 }),
  );
  const places = placesAt(directions, planet.radius);
  const coarse = (Math.PI * planet.radius) / height > FINE_PIXEL * planet.cellSize;
  return { places, heights: coarse ? sampleHeights(planet, places) : probe(planet, directions).heights };
}

function paintRow(planet: Painted, { width, height }: ChartOptions, [above, own, below]: readonly Row[]): Float32Array {
  const { radius, seaLevel = -Infinity } = planet;
  const { places, heights } = own;
  const spacing = (Math.PI * radius) / height;
  const across = (2 * Math.PI * hypot(places.x[0], places.z[0])) / width;
  const flatness = new Float32Array(width);
  const light = new Float32Array(width);
  for (let column = 0; column < width; column++) {
    const eastward = (heights[(column + 1) % width] - heights[(column + width - 1) % width]) / (2 * across);
    const southward = (below.heights[column] - above.heights[column]) / (2 * spacing);
    flatness[column] = 1 / hypot(eastward, southward, 1);
    light[column] = clamp(
      1 + 0.7 * ((eastward * across) / spacing + southward) * Math.max(spacing / SHADED_PIXEL, 1),
      0.45,
      1.3,
    );
  }
  const ground = { ...places, heights, flatness, spacing };
  const sea = planet.seaLevel === undefined ? undefined : planet.paintSea(ground);
  return planet.paint(ground).map((value, at) => {
    const column = Math.floor(at / 3);
    return sea && heights[column] <= seaLevel ? sea[at] : value * light[column];
  });
}

export function chart(planet: Painted, options: ChartOptions): Chart {
  checkWhole('width', options?.width, 1);
  checkWhole('height', options.height, 1);
  const { width, height, firstRow = 0, rows = height - firstRow } = options;
  checkCount('firstRow', firstRow, 0, height - 1);
  checkCount('rows', rows, 1, height - firstRow);
  checkLimit('samples', width * rows, 'pixels of a chart at once', 'Ask for fewer rows at a time.');
  const all = { heights: new Float64Array(width * rows), colors: new Float32Array(3 * width * rows) };
  let near = [-1, 0].map((down) => sampleRow(planet, options, firstRow + down));
  for (let row = 0; row < rows; row++) {
    near = [...near.slice(-2), sampleRow(planet, options, firstRow + row + 1)];
    all.heights.set(near[1].heights, row * width);
    all.colors.set(paintRow(planet, options, near), 3 * row * width);
  }
  return all;
}
