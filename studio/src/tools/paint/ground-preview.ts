// Bends the ground that is shown under a stroke, so that it follows the pointer without waiting for any worker.

import type { BufferAttribute } from 'three/webgpu';
import type { Box } from 'worldloom';
import { clamp } from 'worldloom/math';
import { brushField, type Stroke } from 'worldloom/terrain';
import type { ShownTile } from 'worldloom/three';
import { intersectBoxes, type Positions, padBox, type Samples, toPositions } from 'worldloom/values';
import type { ToolContext } from '../tool.js';

interface Shape {
  readonly positions: Float32Array;
  readonly normals: Float32Array;
}

/** As they were generated. An earlier stroke's preview may still be on a tile when the next begins. */
const generated = new WeakMap<ShownTile, Shape>();

export function boxOfStroke({ through, radius }: Stroke): Box {
  const [xs, zs] = [0, 1].map((axis) => through.map((point) => point[axis]));
  return padBox([Math.min(...xs), Math.min(...zs), Math.max(...xs), Math.max(...zs)], radius);
}

/** A tile's vertices, in world metres. */
export function placesOf({ mesh }: ShownTile, origin: readonly number[]): Positions {
  const { position } = mesh.geometry.attributes;
  const x = new Float64Array(position.count).map((_, vertex) => position.getX(vertex) + origin[0]);
  return { x, z: x.map((_, vertex) => position.getZ(vertex) + origin[2]) };
}

function shapeOf({ mesh }: ShownTile): Shape {
  const { position, normal } = mesh.geometry.attributes;
  return { positions: position.array.slice() as Float32Array, normals: normal.array.slice() as Float32Array };
}

function heightsOf({ positions }: Shape): Float64Array {
  const heights = new Float64Array(positions.length / 3);
  for (let vertex = 0; vertex < heights.length; vertex++) heights[vertex] = positions[3 * vertex + 1];
  return heights;
}

/** Only the heights, since a floating origin may have moved the rest. The view answers from these same arrays. */
function setHeights({ mesh }: ShownTile, heights: Float64Array): void {
  const { array } = mesh.geometry.attributes.position;
  for (let vertex = 0; vertex < heights.length; vertex++) array[3 * vertex + 1] = heights[vertex];
}

function putBack(tile: ShownTile, shape: Shape): void {
  const { position, normal } = tile.mesh.geometry.attributes as Record<string, BufferAttribute>;
  setHeights(tile, heightsOf(shape));
  normal.array.set(shape.normals);
  position.needsUpdate = true;
  normal.needsUpdate = true;
}

function bend({ mesh, lattice }: ShownTile, before: Shape, heights: Float64Array): void {
  const { position, normal } = mesh.geometry.attributes as Record<string, BufferAttribute>;
  const [columns, count] = [lattice.x.count, position.count];
  const rises = heights.map((height, vertex) => height - before.positions[3 * vertex + 1]);
  const slope = (from: number, to: number, axis: number): number =>
    (rises[to] - rises[from]) / (before.positions[3 * to + axis] - before.positions[3 * from + axis]) || 0;
  for (let vertex = 0; vertex < count; vertex++) {
    if (rises[vertex] === 0) continue;
    const column = vertex % columns;
    const east = slope(column > 0 ? vertex - 1 : vertex, column < columns - 1 ? vertex + 1 : vertex, 0);
    const south = slope(
      vertex >= columns ? vertex - columns : vertex,
      vertex + columns < count ? vertex + columns : vertex,
      2,
    );
    const y = before.normals[3 * vertex + 1];
    const [x, z] = [before.normals[3 * vertex] - east * y, before.normals[3 * vertex + 2] - south * y];
    const length = Math.hypot(x, y, z);
    position.setY(vertex, heights[vertex]);
    normal.setXYZ(vertex, x / length, y / length, z / length);
  }
  position.needsUpdate = true;
  normal.needsUpdate = true;
}

interface Bent {
  readonly shape: Shape;
  readonly before: Float64Array;
  after: Float64Array;
}

/** Of one stroke. */
export class GroundPreview {
  private readonly bent = new Map<ShownTile, Bent>();

  constructor(private readonly context: ToolContext) {}

  /** Takes the stroke off for a moment, so that the pointer does not climb what it raises. */
  asItWas<Answer>(ask: () => Answer): Answer {
    for (const [tile, { before }] of this.bent) setHeights(tile, before);
    try {
      return ask();
    } finally {
      for (const [tile, { after }] of this.bent) setHeights(tile, after);
    }
  }

  /** Bends again only the tiles under its newest part, and those that have been loaded since. */
  show(stroke: Stroke, newest: Stroke): void {
    const { view } = this.context;
    const [whole, part] = [stroke, newest].map(boxOfStroke);
    const tiles = view.tiles.filter((tile) => intersectBoxes(tile.tile.bounds, this.bent.has(tile) ? part : whole));
    // A tile's own vertices are known, and only smoothing reads anywhere else.
    const own = new Map<Samples, Float64Array>();
    const sample = (places: Samples): Float64Array =>
      own.get(places)?.slice() ?? this.asItWas(() => this.heightsAt(places));
    const field = brushField({ input: { sample }, strokes: [stroke] });
    for (const tile of tiles) {
      const bent = this.bent.get(tile) ?? this.take(tile);
      const places = placesOf(tile, view.origin);
      own.set(places, bent.before);
      bent.after = field.sample(places);
      bend(tile, bent.shape, bent.after);
    }
    this.context.invalidate();
  }

  /** Leaves any tile that has not been replaced as it was generated. */
  end(): void {
    for (const tile of this.bent.keys()) putBack(tile, generated.get(tile) as Shape);
    this.bent.clear();
    this.context.invalidate();
  }

  private take(tile: ShownTile): Bent {
    const shape = shapeOf(tile);
    const bent = { shape, before: heightsOf(shape), after: heightsOf(shape) };
    if (!generated.has(tile)) generated.set(tile, shape);
    this.bent.set(tile, bent);
    return bent;
  }

  /** Past the world's edge, those of the edge. */
  private heightsAt(samples: Samples): Float64Array {
    const { x, z } = toPositions(samples);
    const [west, north, east, south] = padBox(
      this.context.view.bounds ?? [-Infinity, -Infinity, Infinity, Infinity],
      -0.01,
    );
    return x.map((_, row) => this.context.heightAt(clamp(x[row], west, east), clamp(z[row], north, south)) ?? 0);
  }
}
