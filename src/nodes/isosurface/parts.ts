// What a smooth volume's value is made of, which each node that scatters on it takes and adds to.

import type { NodeContext } from '../../graph/define-node.js';
import { extentOfSamples } from '../../isosurface/lattices.js';
import type { PaintOptions } from '../../isosurface/paint.js';
import type { SmoothVolume } from '../../isosurface/smooth-volume.js';
import type { Spot } from '../../isosurface/spots.js';
import type { Color } from '../../math/color.js';
import { type Box, padBox, type Vec3 } from '../../values/box.js';
import { boxOfExtent } from '../../values/extents.js';
import type { Palette } from '../../values/features.js';
import type { Field } from '../../values/field.js';
import type { Extent, Mesh } from '../../values/mesh.js';
import type { ThingLabel } from '../../values/things.js';
import { type TileAddress, tileName } from '../../values/volume.js';

export interface Wanted extends Spot {
  readonly id: Vec3;
  readonly up: Vec3;
  readonly asset: number;
  readonly scale: number;
  readonly yaw: number;
  /** What it claims. */
  readonly radius: number;
}

export interface SurfaceLayer {
  readonly salt: string;
  readonly label: ThingLabel;
  readonly spacing: number;
  palette(): Palette;
  /** For each of its assets, the light that it gives off, if any. */
  glows(): readonly (Color | undefined)[];
  /** The most metres that a thing reaches from its axis, and along it. */
  radius(): number;
  height(): number;
  /** Covers all but the volume. */
  key(box: Box): string;
  wanted(box: Extent): Wanted[];
}

export interface SmoothParts {
  /** Of the node that made the ground. */
  readonly context: NodeContext;
  /** Covers that node's parameters and inputs, but for its edits. */
  readonly keyOf: (box: Box) => string;
  readonly field: Field;
  readonly walls: Extent;
  /** Before and after the edits. Things stand on the former, so that digging adds none. */
  readonly untouched: SmoothVolume;
  readonly shaped: SmoothVolume;
  readonly paint: PaintOptions;
  readonly uvScale: number | undefined;
  readonly layers: readonly SurfaceLayer[];
}

export function cubeOf({ untouched }: SmoothParts, tile: TileAddress): Extent {
  return extentOfSamples(untouched.latticeOf(tile));
}

/** A chunk's bare triangles before any edit, which its colours, its things and its neighbours' things all need. */
export function untouchedMesh(parts: SmoothParts, tile: TileAddress): Mesh | undefined {
  const { context, field, untouched, walls } = parts;
  const box = padBox(boxOfExtent(cubeOf(parts, tile)), untouched.apronAt(tile.level));
  const key = `mesh ${field.key(box)} ${untouched.cellSize} ${walls.min} ${walls.max} ${tileName(tile)}`;
  return context.cached(key, () => ({ mesh: untouched.mesh(tile) })).mesh;
}
