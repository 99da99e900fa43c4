import { writeGrid } from '../io/grid/write-grid.js';
import { clamp } from '../math/scalar.js';
import type { Box, Vec2 } from '../values/box.js';
import type { CellGrid } from '../values/cell-grid.js';
import { WorldloomError } from '../values/problem.js';
import type { BuildOptions, Written } from './build.js';
import type { Generation } from './generation.js';
import { pathFrom } from './path-from.js';

/** The cells whose middles lie in the window, and the objects that start there. */
function cropGrid(grid: CellGrid, window: Box): CellGrid {
  const { bounds } = grid;
  if (!bounds)
    throw new WorldloomError('UNSUPPORTED', 'A window cannot cut the cells of a grid that is turned. Build it whole.');
  const [west, north, east, south] = window.map((metres, side) => {
    const axis = side % 2;
    const cell = ((metres - bounds[axis]) / (bounds[axis + 2] - bounds[axis])) * grid.size[axis];
    return clamp(Math.ceil(cell - 0.5), 0, grid.size[axis]);
  });
  const [columns, rows] = [east - west, south - north];
  if (columns === grid.size[0] && rows === grid.size[1]) return grid;
  if (columns * rows === 0)
    throw new WorldloomError(
      'INVALID_VALUE',
      `The window holds no cell of the grid, which lies in [${bounds.join(', ')}].`,
    );
  const cells = grid.cells.slice(0, columns * rows * (grid.size[2] ?? 1));
  for (let line = 0; line * columns < cells.length; line++) {
    const from = (Math.floor(line / rows) * grid.size[1] + north + (line % rows)) * grid.size[0] + west;
    cells.set(grid.cells.subarray(from, from + columns), line * columns);
  }
  const objects = Object.entries(grid.objects ?? {}).map(([name, list]) => [
    name,
    list
      .map((object) => ({ ...object, at: [object.at[0] - west, object.at[1] - north] as Vec2 }))
      .filter(({ at: [column, row] }) => column >= 0 && column < columns && row >= 0 && row < rows),
  ]);
  return {
    ...grid,
    size: grid.size[2] ? [columns, rows, grid.size[2]] : [columns, rows],
    cells,
    objects: Object.fromEntries(objects),
    // The others may hold places in the whole grid.
    extras: { origin: [west, north] },
  };
}

/** A grid as JSON, cut to the window; undefined if the window holds none of it or cannot cut it. */
export async function gridFile(whole: CellGrid, window: Box | undefined): Promise<Uint8Array | undefined> {
  let grid = whole;
  try {
    if (window) grid = cropGrid(whole, window);
  } catch (error) {
    if (error instanceof WorldloomError) return undefined;
    throw error;
  }
  return (await writeGrid(grid, { format: 'json', name: 'grid', pathTo: (location) => location })).bytes;
}

export async function buildGrid(
  generation: Generation,
  { format, file = 'grid', window, paths }: BuildOptions & { format: 'json' | 'png' | 'tmj' | 'tmx' },
): Promise<Written> {
  const { world } = generation;
  if (world.output.kind === 'volume' || !world.output.grid) {
    const message = `A .${format} file holds a grid, and this world has no "dungeon" or "wfc" node. Build it to .glb.`;
    throw new WorldloomError('WRONG_INPUT', message);
  }
  const whole = await generation.perform(async () => world.grid(), 0);
  const grid = window ? cropGrid(whole, window) : whole;
  const { bytes, files } = await writeGrid(grid, {
    format,
    name: file,
    pathTo: (location) => paths?.get(location) ?? pathFrom(file, location),
  });
  generation.count('cell', grid.cells.length);
  return {
    chunks: [bytes],
    files: files.map(({ name, bytes }) => ({ name, chunks: [bytes] })),
    grid: { size: grid.size, tiles: new Set(grid.cells).size },
  };
}
