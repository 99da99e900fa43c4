// A tile's ground and sea as meshes, and the slivers that join them to a coarser neighbour.

import { binaryExponent, powerOfTwo } from '../math/exponential.js';
import { clamp } from '../math/scalar.js';
import type { Vec3 } from '../values/box.js';
import type { Material, Mesh, MeshAttribute } from '../values/mesh.js';
import { mix, unit } from '../values/vectors.js';
import type { Seam, TileAddress } from '../values/volume.js';
import { cellTriangles } from './cube-sphere.js';
import { type Patch, type PlanetGround, samplePatch } from './patch.js';
import { type Quadtree, windowOf } from './quadtree.js';

/** Linear red, green and blue per sample. */
export type Paint = (ground: PlanetGround) => Float32Array;

export interface Painted extends Quadtree {
  readonly paint: Paint;
  readonly paintSea: Paint;
}

export type Role = 'ground' | 'water';

/** Vertices in f64, before they are given an origin and triangles. */
interface Sheet {
  readonly positions: number[];
  readonly normals: number[];
  readonly colors: number[];
  /** Of the water above the ground; negative where it is dry. */
  readonly depths: number[];
}

const MATERIALS: Readonly<Record<Role, Material>> = {
  ground: { name: 'ground', pbrMetallicRoughness: { metallicFactor: 0, roughnessFactor: 1 } },
  water: { name: 'water', pbrMetallicRoughness: { metallicFactor: 0, roughnessFactor: 0.3 } },
};

/** The finest power of two in which f32 holds any vertex of a tile of this level exactly, so that neighbours agree. */
function grainOf({ cellSize, tileCells, radius }: Quadtree, level: number): number {
  const reach = Math.max(2 * cellSize * tileCells * powerOfTwo(level), Math.min(8 * radius, 2048));
  return powerOfTwo(binaryExponent(reach) - 23);
}

function sheetOf(tree: Painted, role: Role, patches: readonly Patch[]): Sheet {
  const sheet: Sheet = { positions: [], normals: [], colors: [], depths: [] };
  const { radius, seaLevel = 0 } = tree;
  const wet = role === 'water';
  for (const { window, directions, normals, ground } of patches) {
    const grain = grainOf(tree, window.level);
    const colors = wet ? tree.paintSea(ground) : tree.paint(ground);
    for (let vertex = 0; vertex < directions.length; vertex++) {
      const height = ground.heights[vertex];
      const direction = directions[vertex];
      for (let axis = 0; axis < 3; axis++) {
        sheet.positions.push(Math.round((direction[axis] * (radius + (wet ? seaLevel : height))) / grain) * grain);
        sheet.normals.push((wet ? direction[axis] : normals[vertex][axis]) + 0);
        sheet.colors.push(colors[3 * vertex + axis]);
      }
      sheet.depths.push(seaLevel - height);
    }
  }
  return sheet;
}

/** The mesh of these triangles, with only the vertices that they use, in the sheet's order. */
function meshOf(sheet: Sheet, role: Role, corners: readonly number[]): Mesh {
  const renumbered = new Int32Array(sheet.depths.length).fill(-1);
  for (const corner of corners) renumbered[corner] = 0;
  const used: number[] = [];
  for (let vertex = 0; vertex < renumbered.length; vertex++)
    if (renumbered[vertex] === 0) renumbered[vertex] = used.push(vertex) - 1;
  const middle = 3 * used[used.length >> 1];
  const origin: Vec3 = [sheet.positions[middle] + 0, sheet.positions[middle + 1] + 0, sheet.positions[middle + 2] + 0];
  const positions = new Float32Array(3 * used.length);
  const normals = new Float32Array(3 * used.length);
  const colors = new Uint16Array(4 * used.length).fill(65535);
  used.forEach((vertex, at) => {
    for (let axis = 0; axis < 3; axis++) {
      positions[3 * at + axis] = sheet.positions[3 * vertex + axis] - origin[axis] + 0;
      normals[3 * at + axis] = sheet.normals[3 * vertex + axis];
      colors[4 * at + axis] = Math.round(65535 * clamp(sheet.colors[3 * vertex + axis], 0, 1));
    }
  });
  const attributes: Record<string, MeshAttribute> = {
    NORMAL: { size: 3, values: normals },
    COLOR_0: { size: 4, values: colors },
  };
  if (role === 'water') attributes._DEPTH = { size: 1, values: new Float32Array(used.map((at) => sheet.depths[at])) };
  const indices = new Uint16Array(corners.map((corner) => renumbered[corner]));
  const groups = [{ start: 0, count: indices.length, material: MATERIALS[role] }];
  return { origin, positions, indices, attributes, groups };
}

/** The meshes, by role, of triangles among some patches' vertices. The sea has those that dip under it. */
function meshesOf(
  tree: Painted,
  patches: readonly Patch[],
  corners: readonly number[],
  ground = sheetOf(tree, 'ground', patches),
): [Role, Mesh][] {
  const meshes: [Role, Mesh][] = [['ground', meshOf(ground, 'ground', corners)]];
  if (tree.seaLevel === undefined) return meshes;
  const { depths } = ground;
  const wet: number[] = [];
  for (let at = 0; at < corners.length; at += 3) {
    if (Math.max(depths[corners[at]], depths[corners[at + 1]], depths[corners[at + 2]]) >= 0)
      wet.push(corners[at], corners[at + 1], corners[at + 2]);
  }
  if (wet.length > 0) meshes.push(['water', meshOf(sheetOf(tree, 'water', patches), 'water', wet)]);
  return meshes;
}

export function tileMeshes(tree: Painted, tile: TileAddress): [Role, Mesh][] {
  const window = windowOf(tree, tile);
  const { tileCells } = tree;
  const cells = tree.cells / powerOfTwo(tile.level);
  const corners: number[] = [];
  for (let row = 0; row < tileCells; row++) {
    for (let column = 0; column < tileCells; column++) {
      for (const corner of cellTriangles(cells, window.column + column, window.row + row))
        corners.push((row + (corner >> 1)) * window.columns + column + (corner & 1));
    }
  }
  return meshesOf(tree, [samplePatch(tree, window)], corners);
}

/** The vertices along one side of a tile, as its own level has them or, with `coarser` at 1, the level above. */
function sidePatch(tree: Quadtree, tile: TileAddress, side: number, coarser: number): Patch {
  const { face, column, row } = windowOf(tree, tile);
  const stride = powerOfTwo(coarser);
  const cells = tree.tileCells / stride;
  return samplePatch(tree, {
    face,
    level: tile.level + coarser,
    column: column / stride + (side === 1 ? cells : 0),
    row: row / stride + (side === 3 ? cells : 0),
    columns: side < 2 ? 1 : cells + 1,
    rows: side < 2 ? cells + 1 : 1,
  });
}

/** Gives the first `count` vertices, which are a tile's own, the normals and colours of the coarser ones that follow. */
function shadeAsCoarser({ normals, colors }: Sheet, count: number): void {
  for (let own = 0; own < count; own++) {
    const [before, after] = [own >> 1, (own + 1) >> 1].map((far) => 3 * (count + far));
    const mean = (values: number[]): Vec3 =>
      mix(
        [values[before], values[before + 1], values[before + 2]],
        [values[after], values[after + 1], values[after + 2]],
        0.5,
      );
    normals.splice(3 * own, 3, ...unit(mean(normals)));
    colors.splice(3 * own, 3, ...mean(colors));
  }
}

/** Only the two sides that a tile shares with its parent can meet a coarser tile. */
export function tileSeams(tree: Painted, tile: TileAddress): Seam[] {
  if (tile.level === tree.topLevel) return [];
  const count = tree.tileCells + 1;
  return [tile.x % 2, 2 + (tile.z % 2)].flatMap((side) => {
    const corners: number[] = [];
    for (let own = 0, far = count; own < tree.tileCells; own += 2, far++)
      corners.push(own, own + 1, far, own + 1, far + 1, far, own + 1, own + 2, far + 1);
    if (side === 1 || side === 2) corners.reverse();
    const patches = [0, 1].map((coarser) => sidePatch(tree, tile, side, coarser));
    const ground = sheetOf(tree, 'ground', patches);
    shadeAsCoarser(ground, count);
    const [first, step] = side < 2 ? [side * tree.tileCells, count] : [(side - 2) * tree.tileCells * count, 1];
    const shared = new Uint16Array(count).map((_, at) => first + at * step);
    return meshesOf(tree, patches, corners, ground).map(([role, mesh]) => ({
      side,
      role,
      mesh,
      ...(role === 'ground' && { shared }),
    }));
  });
}
