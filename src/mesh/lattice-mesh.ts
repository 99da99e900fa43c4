import { binaryExponent, powerOfTwo } from '../math/exponential.js';
import { checkKeys } from '../values/check-keys.js';
import type { Material, Mesh } from '../values/mesh.js';
import type { Axis, Lattice } from '../values/samples.js';
import { checkAxis, checkPositive, checkWhole, refuse } from './check-options.js';
import { checkMeshSize, heightMesh, type MeshAxis } from './height-mesh.js';

/** An f32 holds every whole number up to two to this power. */
const F32_BITS = 24;
/** Any wider, and neighbouring vertices could snap to one place. */
const MOST_SPAN = 4_000_000;

/** Options of `latticeMesh`. */
export interface LatticeMeshOptions {
  /** The mesh's own vertices: at least two each way, and no y axis. */
  readonly lattice: Lattice;
  /** Metres, row by row from the north-west, covering `padLattice(lattice, apron)`. */
  readonly heights: Float32Array | Float64Array;
  /** With 1, normals at the edges use the samples beyond them, so that tiles share them bit for bit. Default 0. */
  readonly apron?: 0 | 1;
  /** The most cells along either side of any tile of the set; tiles that meet need the same. Default: this tile's. */
  readonly span?: number;
  /** Texture repeats per metre. Default 1. */
  readonly uvScale?: number;
  /** Adds glTF's TANGENT, for normal maps. */
  readonly tangents?: boolean;
  readonly material?: Material;
}

/**
 * Snaps each global position to a power of two so coarse that a tile is under 2^24 of them across. Every tile then
 * agrees on the position, and its distance from the tile's origin is exact in f32.
 */
function snappedAxis({ start, count, step }: Axis, span: number, uvScale: number): MeshAxis & { origin: number } {
  const quantum = powerOfTwo(binaryExponent((span + 1) * step) + 1 - F32_BITS);
  const snapped = (index: number): number => Math.round(((start + index) * step) / quantum) * quantum;
  const origin = snapped(0);
  const firstTexture = origin * uvScale - Math.floor(origin * uvScale);
  const positions = new Float32Array(count);
  const texture = new Float32Array(count);
  for (let index = 0; index < count; index++) {
    positions[index] = snapped(index) - origin;
    texture[index] = firstTexture + positions[index] * uvScale;
  }
  return { origin, positions, texture, step };
}

/**
 * One tile of terrain, with normals and UVs. Its origin is its first vertex, at y = 0.
 *
 * Tiles of the same steps and `span` meet exactly: origin plus position is the same f64 in each. To that end a vertex
 * moves from `index * step` by up to 6e-8 of the span's width; with a step such as 2 or 0.25 it does not move.
 * UVs are world metres times `uvScale`, less a whole number per tile.
 *
 * Vertex `row * columns + column` is (column, row), with rows along +Z. Each cell is cut from its north-east corner to
 * its south-west one.
 *
 * @example
 * const lattice = { x: { start: 0, count: 129, step: 2 }, z: { start: -128, count: 129, step: 2 } };
 * const tile = latticeMesh({ lattice, heights: new Float32Array(131 * 131), apron: 1 });
 */
export function latticeMesh(options: LatticeMeshOptions): Mesh {
  checkKeys(options ?? {}, 'lattice heights apron span uvScale tangents material');
  const { lattice, heights, apron = 0, uvScale = 1, tangents, material } = options ?? {};
  checkAxis('lattice.x', lattice?.x);
  checkAxis('lattice.z', lattice.z);
  if (lattice.y) refuse('lattice.y', 'present', 'a lattice with only x and z');
  if (apron !== 0 && apron !== 1) refuse('apron', apron, '0 or 1');
  checkPositive('uvScale', uvScale);
  checkMeshSize(lattice.x.count, lattice.z.count);
  const cells = Math.max(lattice.x.count, lattice.z.count) - 1;
  const { span = cells } = options;
  checkWhole('span', span, cells);
  if (span > MOST_SPAN) refuse('span', span, `tiles of at most ${MOST_SPAN} cells along a side`);

  const x = snappedAxis(lattice.x, span, uvScale);
  const z = snappedAxis(lattice.z, span, uvScale);
  return heightMesh({ origin: [x.origin, 0, z.origin], x, z, heights, apron, tangents, material });
}
