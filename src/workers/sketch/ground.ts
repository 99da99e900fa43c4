import { heightOnTile, type TileSurface, tileSurface } from '../../terrain/tile-surface.js';
import { type Box, nearestWithin } from '../../values/box.js';

export interface SketchTile {
  readonly bounds: Box;
  readonly surface: TileSurface;
}

/** The ground as a view shows it, from the tiles that it has sent. */
export class SketchGround {
  /** The finest first, and of those the newest. */
  private tiles: SketchTile[] = [];

  add(tiles: readonly SketchTile[]): void {
    const fresh = tiles.map(({ bounds, surface }) => ({ bounds, surface: tileSurface(surface, surface.positions) }));
    this.tiles = [...fresh, ...this.tiles].sort((a, b) => a.surface.stride - b.surface.stride);
  }

  /** Past the tiles, the nearest edge goes on. */
  readonly heightAt = (x: number, z: number): number => {
    for (const { bounds, surface } of this.tiles)
      if (x >= bounds[0] && x <= bounds[2] && z >= bounds[1] && z <= bounds[3]) return heightOn(surface, x, z);
    let [height, least] = [0, Infinity];
    for (const { bounds, surface } of this.tiles) {
      const [nearX, nearZ] = nearestWithin(bounds, [x, z]);
      const distance = Math.abs(nearX - x) + Math.abs(nearZ - z);
      if (distance < least) [height, least] = [heightOn(surface, nearX, nearZ), distance];
    }
    return height;
  };
}

function heightOn(surface: TileSurface, x: number, z: number): number {
  return heightOnTile(surface, x / surface.cellSize[0], z / surface.cellSize[1]);
}
