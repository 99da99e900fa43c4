import { contentHash } from '../math/content-hash.js';
import { powerOfTwo } from '../math/exponential.js';
import { clamp } from '../math/scalar.js';
import { thingsOfLayer } from '../mesh/described-things.js';
import { latticeMesh } from '../mesh/index.js';
import { type Box, padBox, type Vec2 } from '../values/box.js';
import type { Land } from '../values/land.js';
import { checkLimit } from '../values/limits.js';
import type { Material, Mesh } from '../values/mesh.js';
import { countSamples, type Lattice, padLattice } from '../values/samples.js';
import type { MeshThing } from '../values/things.js';
import type { Tile, TileSource } from '../values/tile-source.js';
import { seenIn } from './afar.js';
import { withoutApron } from './ground-patch.js';
import { bareKeyOf } from './land-keys.js';
import { nodesOfLayers } from './scene-tiles.js';
import { seaMesh } from './sea-mesh.js';
import { simplifyGround } from './simplify-ground.js';
import { tileGrid } from './tile-grid.js';
import { tilePieces } from './tile-pieces.js';
import { structuresKey, tileStructures } from './tile-structures.js';
import { tileLattice, tileLines } from './tile-surface.js';
import { trimTile } from './trim-tile.js';

/** Options of `landTiles`. */
export interface TileOptions {
  /** The side of a finest tile in metres, rounded to whole cells. Default: 128 cells, which 16-bit indices can hold. */
  tileSize?: number;
  /** Nothing outside this box is shown. */
  bounds?: Box;
  /** @internal In place of `tileSize`: the cells along both sides of a tile. */
  cells?: number;
  /** @internal From 1 on, buildings have their cheap form, as they have in every coarser tile. */
  lod?: number;
  /** @internal Whether buildings come with their colliders. */
  colliders?: boolean;
  /** @internal The metres in height that the finest ground may change by, to have fewer triangles. */
  simplify?: number;
}

const DEFAULT_TILE_CELLS = 128;
/** Past this a tile's own f32 coordinates lose precision, and no engine wants a larger mesh. */
const MAX_TILE_CELLS = 4096;
const PIECE_REACH = 128;
export const GROUND: Material = { name: 'ground', pbrMetallicRoughness: { metallicFactor: 0, roughnessFactor: 1 } };

/** The cells across a tile in x and z. */
export function tileCells(cellSize: Vec2, tileSize: number | undefined): Vec2 {
  const cells = (step: number): number =>
    tileSize === undefined ? DEFAULT_TILE_CELLS : clamp(Math.round(tileSize / step), 1, MAX_TILE_CELLS);
  return [cells(cellSize[0]), cells(cellSize[1])];
}

/** Sixteen bits a channel: eight would band in linear light. */
function packColors(colors: Float32Array): Uint16Array {
  const packed = new Uint16Array((colors.length / 3) * 4);
  for (let from = 0, to = 0; from < colors.length; from += 3, to += 4) {
    packed[to] = colors[from] * 65535 + 0.5;
    packed[to + 1] = colors[from + 1] * 65535 + 0.5;
    packed[to + 2] = colors[from + 2] * 65535 + 0.5;
    packed[to + 3] = 65535;
  }
  return packed;
}

function groundMesh(land: Land, lattice: Lattice, span: number): Mesh {
  checkLimit('samples', countSamples(lattice), 'samples in one tile', 'Use a smaller tile size.');
  const padded = land.surface.heights(padLattice(lattice, 1));
  const { uvScale, tangents } = land;
  const mesh = latticeMesh({ lattice, heights: padded, apron: 1, span, uvScale, tangents, material: GROUND });
  const normals = mesh.attributes.NORMAL.values as Float32Array;
  const colors = land.cover.colors({ lattice, heights: withoutApron(padded, lattice), normals });
  return { ...mesh, attributes: { ...mesh.attributes, COLOR_0: { size: 4, values: packColors(colors) } } };
}

/**
 * A land as tiles of ground, water, roads, buildings and things. Tiles of one level share their border vertices and normals exactly.
 *
 * @example
 * const source = landTiles(land, { tileSize: 256 });
 * for (const tile of source.tiles([0, 0, 512, 512])) draw(source.meshes(tile), source.instances(tile));
 */
export function landTiles(land: Land, options: TileOptions = {}): TileSource {
  const { cellSize } = land.surface;
  const cells: Vec2 = options.cells ? [options.cells, options.cells] : tileCells(cellSize, options.tileSize);
  const shown = (tile: Tile): Land => (options.bounds ? land : seenIn(land, tile));
  // A view, which alone gives `cells`, lays bricks itself.
  const withBuildings = !options.cells;
  return {
    ...tileGrid(cellSize, cells, options.bounds),
    key(tile) {
      // A cell to cover the bounds, and one more for the normals.
      const apron = 2 * Math.max(...cellSize) * powerOfTwo(tile.level);
      // A view's tiles have no things: it asks for those apart.
      if (options.cells) return contentHash(tile, cells, land.node, bareKeyOf(shown(tile))(padBox(tile.bounds, apron)));
      // A whole piece reaches past its tile, onto ground that other works may have changed.
      const overhang =
        tile.level === 0 && land.works.some(({ buildings, byHand }) => !buildings && !byHand) ? PIECE_REACH : 0;
      return contentHash(
        tile,
        options.simplify === undefined ? cells : [cells, options.simplify],
        land.node,
        nodesOfLayers(land),
        tile.level === 0 ? land.editsKey?.(tile.bounds) : undefined,
        shown(tile).key(padBox(tile.bounds, apron + overhang)),
        structuresKey(shown(tile), tile, options),
      );
    },
    meshes(tile) {
      const lattice = tileLattice(tile, cellSize);
      const id = `${land.salt}/${tile.x},${tile.z}${tile.level > 0 ? `@${tile.level}` : ''}`;
      const label = { node: land.node, tags: [], attributes: {} };
      const seen = shown(tile);
      const ground = groundMesh(seen, lattice, Math.max(...cells));
      if (options.bounds && tile.level > 0) trimTile(ground, tileLines(tile, cellSize), seen.surface);
      const { simplify } = options;
      const mesh = simplify === undefined || tile.level > 0 ? ground : simplifyGround(ground, lattice, seen, simplify);
      const things: MeshThing[] = [{ ...label, id, role: 'ground', mesh }];
      const sea = land.seaLevel === undefined ? undefined : seaMesh(ground, lattice.x.count, land.seaLevel);
      if (sea) things.push({ ...label, id: `${id}/water`, role: 'water', mesh: sea });
      const buildings = withBuildings ? tileStructures(seen, tile, options) : [];
      return [...things, ...tilePieces(seen, tile, options.bounds), ...buildings];
    },
    instances: (tile) =>
      tile.level > 0 ? [] : land.layers.flatMap((layer) => thingsOfLayer(layer, tile.bounds, land.surface)),
  };
}
