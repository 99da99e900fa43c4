import { hypot } from '../math/scalar.js';
import { tileCells } from '../terrain/land-tiles.js';
import { tileGrid } from '../terrain/tile-grid.js';
import { padBox, type Vec2, type Vec3 } from '../values/box.js';
import { boxOfExtent } from '../values/extents.js';
import { checkLimit } from '../values/limits.js';
import type { Tile } from '../values/tile-source.js';
import { tileName, type Volume, type VolumeTile } from '../values/volume.js';
import { finestTilesIn } from '../values/volume-things.js';
import { extentAround } from './queries.js';
import type { World } from './world.js';

/** [x, z], or [x, y, z], whose height counts in a volume. */
export type Focus = Vec2 | Vec3;

export interface NearTile {
  readonly tile: Tile;
  /** Metres from its nearest part to the nearest focus. */
  readonly distance: number;
}

/** The tiles of a volume whose children are kept at hand. */
const REMEMBERED_TILES = 20_000;

function distanceTo({ bounds, extent }: Tile, focus: Focus): number {
  const beyond = (place: number, low: number, high: number): number => Math.max(low - place, 0, place - high);
  const up = extent && focus.length === 3 ? beyond(focus[1], extent.min[1], extent.max[1]) : 0;
  return hypot(beyond(focus[0], bounds[0], bounds[2]), up, beyond(focus[focus.length - 1], bounds[1], bounds[3]));
}

/** Lists the finest tiles of one version of a world around some points, without generating any. */
export class TileFinder {
  private readonly children = new Map<string, VolumeTile[]>();

  constructor(
    readonly world: World,
    private readonly tileSize: number,
  ) {}

  /** By id. */
  near(foci: readonly Focus[], radius: number): Map<string, NearTile> {
    const found = new Map<string, NearTile>();
    for (const focus of foci) {
      for (const tile of this.around(focus, radius)) {
        const id = tile.extent ? tileName(tile as VolumeTile) : `${tile.x},${tile.z}`;
        const distance = distanceTo(tile, focus);
        if (distance <= (found.get(id)?.distance ?? radius)) found.set(id, { tile, distance });
      }
      checkLimit('cells', found.size, 'tiles around the points of focus', 'Lower the radius, or raise the tile size.');
    }
    return found;
  }

  private around(center: Focus, radius: number): Tile[] {
    const { output, bounds } = this.world;
    const extent = extentAround({ center, radius });
    if (output.kind === 'volume') {
      const tiles = finestTilesIn(output, extent, (tile) => this.childrenOf(output, tile));
      return tiles.map((tile) => ({ ...tile, bounds: boxOfExtent(tile.extent) }));
    }
    const cellSize: Vec2 = output.kind === 'land' ? output.surface.cellSize : [this.tileSize, this.tileSize];
    const cells = tileCells(cellSize, this.tileSize);
    const [width, depth] = cells.map((count, axis) => count * cellSize[axis]);
    const count = ((2 * radius) / width) * ((2 * radius) / depth);
    checkLimit('cells', count, 'tiles around a point of focus', 'Lower the radius, or raise the tile size.');
    // The grid cuts its outermost tiles to the box, so those must lie out of reach.
    return tileGrid(cellSize, cells, bounds).tiles(padBox(boxOfExtent(extent), Math.max(width, depth)));
  }

  private childrenOf(volume: Volume, tile: VolumeTile): VolumeTile[] {
    const children = this.children.get(tileName(tile)) ?? volume.children(tile);
    if (this.children.size >= REMEMBERED_TILES) this.children.clear();
    this.children.set(tileName(tile), children);
    return children;
  }
}
