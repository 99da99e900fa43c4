import type { Asset } from './asset.js';
import { type Box, boxOwns, everywhere, type Vec2 } from './box.js';
import type { Keyed } from './field.js';
import { ID_STRIDE, type IdParts, type Ids } from './ids.js';

interface Table {
  readonly count: number;
  readonly ids: Ids;
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly z: Float64Array;
  /** One number per feature under each name. Placement reads `yaw` (degrees), `scale` and `asset`. */
  readonly attributes: Readonly<Record<string, Float64Array>>;
}

/** A column table of points. Plain data. */
export interface Points extends Table {
  readonly geometry: 'point';
}

/** A column table of open paths or of polygons, whose last corner joins their first. Plain data. */
export interface Shapes extends Table {
  readonly geometry: 'path' | 'polygon';
  /** Feature n has the corners from `starts[n]` up to `starts[n + 1]`. */
  readonly starts: Uint32Array;
  /** One number per corner under each name. A spline may give `width` (metres) and `roll` (degrees). */
  readonly cornerAttributes?: Readonly<Record<string, Float64Array>>;
  /** Whether `y` is a height in the world. Otherwise it is a height above whatever ground the shapes are laid on. */
  readonly absolute?: boolean;
}

/** A table of points, paths or polygons. */
export type Features = Points | Shapes;

/** Points anywhere in a world, computed when asked for. */
export interface PointSource extends Keyed {
  readonly kind: 'points';
  /** The points that the box owns. The caller must not change the table. */
  inBox(box: Box): Points;
  /** Roughly the metres between points before any were filtered out; it sizes the cells that are cached. */
  readonly spacing: number;
  /** About how many places are tried for a box, without trying them. */
  candidates(box: Box): number;
  /** A box that owns them all, if they are not endless. */
  readonly extent?: Box;
  /** A small box that owns the point with this id, if there is such a point. Without it, `extent` is searched. */
  locate?(id: IdParts): Box;
  /** What the `asset` attribute indexes, once assets are chosen. */
  readonly palette?: () => Palette;
}

export function locatePoint(source: PointSource, id: IdParts): Box {
  return source.locate?.(id) ?? source.extent ?? everywhere();
}

/** The assets that a set of points stands for. */
export interface Palette {
  readonly assets: readonly Asset[];
  /** For each asset, the greatest `scale` that a point may have. */
  readonly maxScales: readonly number[];
}

/** Paths or polygons anywhere in a world. */
export interface ShapeSource extends Keyed {
  readonly kind: 'shapes';
  /** How far the shapes extend beyond their lines: half the width of a path. */
  readonly thickness: number;
  /** At least the shapes whose bounds touch the box, each whole. The caller must not change the table. */
  inBox(box: Box): Shapes;
}

/**
 * A table of points from columns. Without `ids`, each point's id is its row.
 *
 * @example
 * const points = createPoints(poissonDisc([0, 0, 100, 100], { spacing: 4 }), 'stones');
 */
export function createPoints(
  columns: { x: Float64Array; y?: Float64Array; z: Float64Array; ids?: Float64Array },
  prefix = 'points',
): Points {
  const { x, z } = columns;
  const count = x.length;
  const parts = columns.ids ?? new Float64Array(count * ID_STRIDE);
  if (!columns.ids) for (let row = 0; row < count; row++) parts[row * ID_STRIDE + 2] = row;
  return {
    geometry: 'point',
    count,
    ids: { prefix, parts },
    x,
    y: columns.y ?? new Float64Array(count),
    z,
    attributes: {},
  };
}

/** A table of paths or polygons from lists of [x, z] corners. */
export function createShapes(
  geometry: Shapes['geometry'],
  outlines: readonly (readonly Vec2[])[],
  prefix = 'shapes',
): Shapes {
  const corners = outlines.flat();
  const starts = new Uint32Array(outlines.length + 1);
  const parts = new Float64Array(outlines.length * ID_STRIDE);
  outlines.forEach((outline, row) => {
    starts[row + 1] = starts[row] + outline.length;
    parts[row * ID_STRIDE + 2] = row;
  });
  return {
    geometry,
    count: outlines.length,
    ids: { prefix, parts },
    starts,
    x: Float64Array.from(corners, (corner) => corner[0]),
    y: new Float64Array(corners.length),
    z: Float64Array.from(corners, (corner) => corner[1]),
    attributes: {},
  };
}

function mapColumns(
  points: Points,
  count: number,
  map: (read: (table: Points) => Float64Array, stride: number) => Float64Array,
): Points {
  const attributes: Record<string, Float64Array> = {};
  for (const name of Object.keys(points.attributes)) attributes[name] = map((table) => table.attributes[name], 1);
  return {
    geometry: 'point',
    count,
    ids: { prefix: points.ids.prefix, parts: map((table) => table.ids.parts, ID_STRIDE) },
    x: map((table) => table.x, 1),
    y: map((table) => table.y, 1),
    z: map((table) => table.z, 1),
    attributes,
  };
}

function gather(column: Float64Array, stride: number, rows: Uint32Array, count: number): Float64Array {
  const gathered = new Float64Array(count * stride);
  for (let row = 0; row < count; row++) {
    for (let part = 0; part < stride; part++) gathered[row * stride + part] = column[rows[row] * stride + part];
  }
  return gathered;
}

/** The points for whose row `keep` is true, in their order. */
export function filterPoints(points: Points, keep: (row: number) => boolean): Points {
  const rows = new Uint32Array(points.count);
  let count = 0;
  for (let row = 0; row < points.count; row++) if (keep(row)) rows[count++] = row;
  if (count === points.count) return points;
  return mapColumns(points, count, (read, stride) => gather(read(points), stride, rows, count));
}

/** The points that the half-open box owns. */
export function clipPoints(points: Points, box: Box): Points {
  const { x, z } = points;
  return filterPoints(points, (row) => boxOwns(box, x[row], z[row]));
}

/** Tables with the same prefix and attributes, one after another. There must be at least one. */
export function joinPoints(tables: readonly Points[]): Points {
  if (tables.length === 1) return tables[0];
  const count = tables.reduce((sum, table) => sum + table.count, 0);
  return mapColumns(tables[0], count, (read, stride) => {
    const joined = new Float64Array(count * stride);
    let offset = 0;
    for (const table of tables) {
      joined.set(read(table), offset);
      offset += table.count * stride;
    }
    return joined;
  });
}

/** The points with attributes added or replaced. */
export function withAttributes(points: Points, attributes: Points['attributes']): Points {
  return { ...points, attributes: { ...points.attributes, ...attributes } };
}
