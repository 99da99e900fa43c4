import { inFile } from '../../io/file-faults.js';
import { tileLayersOf } from '../../io/tiled/layers.js';
import type { CellGrid, TileSetFile } from '../../values/cell-grid.js';
import { formatCount } from '../../values/limits.js';
import { WorldloomError } from '../../values/problem.js';
import { shortList } from '../../values/suggest.js';
import { diagnoseWfc, type Rules, tileSetRules } from '../../wfc/index.js';
import { readFile } from '../../world/file-access.js';
import { decodeFile } from '../../world/load-files.js';
import type { Outcome } from '../reporter.js';
import { lines } from './inspect-text.js';

const USUAL_SIZE = [32, 32];

const listOf = (items: readonly string[]): string => shortList(items, 24);

function rulesOfFile(file: string, { set }: TileSetFile): Rules {
  try {
    for (const subset of Object.keys(set.subsets ?? {})) tileSetRules(set, { subset });
    return tileSetRules(set);
  } catch (error) {
    const line = error instanceof WorldloomError && error.details.line;
    throw inFile(line ? `${file}: line ${line}` : file, error);
  }
}

function describeSet(file: string, tileSet: TileSetFile): Outcome {
  const { tiles, neighbors, subsets = {}, unique = false } = tileSet.set;
  const rules = rulesOfFile(file, tileSet);
  const images = Object.values(tileSet.images);
  const tileSize = images[0] && [images[0].width, images[0].height];
  return {
    text: lines(`${file}: a tile set`, {
      tiles: `${tiles.length}: ${listOf(tiles.map(({ name, symmetry = 'X' }) => `${name} (${symmetry})`))}`,
      variants: `${rules.legend.length}, counting each turn`,
      neighbors: `${formatCount(neighbors.length)} pairs, before they are turned and mirrored`,
      subsets: listOf(Object.keys(subsets)),
      images: tileSize
        ? `${images.length} of ${tileSize.join(' x ')} pixels`
        : 'none found; tiles are drawn as colours',
    }),
    data: {
      kind: 'tileset',
      tiles: tiles.map(({ name, symmetry = 'X', weight = 1 }) => ({ name, symmetry, weight })),
      legend: rules.legend,
      neighbors: neighbors.length,
      subsets,
      unique,
      images: images.length,
      tileSize,
    },
    warnings: diagnoseWfc(rules, { size: USUAL_SIZE }),
  };
}

function describeGrid(file: string, { size, legend, cells, tiled }: CellGrid): Outcome {
  const counts = legend.map(() => 0);
  for (const entry of cells) counts[entry]++;
  const commonest = [...legend.keys()].sort((a, b) => counts[b] - counts[a]);
  const map = tiled?.map;
  const tileSize = map && [map.tilewidth, map.tileheight];
  const layers = map && tileLayersOf(map.layers).map(({ layer }) => layer.name ?? '');
  const tilesets = map?.tilesets.map(({ source, name }) => String(source ?? name));
  return {
    text: lines(`${file}: ${map ? 'a Tiled map' : 'a grid'}`, {
      cells: size.join(' x ') + (map ? `, ${map.orientation}, of ${tileSize?.join(' x ')} pixels` : ''),
      layers: layers && listOf(layers),
      tilesets: tilesets && listOf(tilesets),
      tiles: `${formatCount(legend.length)}: ${listOf(commonest.map((entry) => `${legend[entry]} (${counts[entry]})`))}`,
    }),
    data: { kind: map ? 'map' : 'grid', size, legend, counts, tileSize, layers, tilesets },
  };
}

export async function describeTiles(file: string): Promise<Outcome> {
  const { data, warnings } = await decodeFile({ location: file, format: 'tiles', settings: {} }, readFile);
  const tiles = data as TileSetFile | CellGrid;
  const outcome = 'set' in tiles ? describeSet(file, tiles) : describeGrid(file, tiles);
  return { ...outcome, warnings: [...warnings, ...(outcome.warnings ?? [])] };
}
