// What a world can be exported as: everything that `worldloom build` and `worldloom map` write.

import type { Box, BuildFormat, Vec2, World } from 'worldloom';
import type { Target } from 'worldloom/engines';

/** Named as the library's options and the command line's flags are. Undefined is the default of both. */
export interface Settings {
  window?: Box;
  tileSize?: number;
  lod?: number;
  instancing?: 'nodes' | 'gpu';
  colliders?: boolean;
  recenter?: boolean;
  compress?: 'meshopt';
  simplify?: number;
  range?: Vec2;
  size?: number;
  heightmapSize?: number;
}

export type Maker =
  | { kind: 'file'; format: BuildFormat }
  | { kind: 'map' }
  | { kind: 'tileset' }
  | { kind: 'engine'; target: Target }
  | { kind: 'source' };

export interface ExportFormat {
  readonly id: string;
  readonly label: string;
  readonly group: string;
  /** Who it is for, in a line. */
  readonly help: string;
  readonly maker: Maker;
  readonly settings: readonly (keyof Settings)[];
  suits(world: World): boolean;
}

const always = (): boolean => true;
const hasGrid = ({ output }: World): boolean => output.kind !== 'volume' && output.grid !== undefined;
const hasHeights = ({ output }: World): boolean =>
  output.kind === 'land' || (output.kind === 'volume' && output.globe !== undefined);
/** A grid on a land gives the land's plan and heightmap in these formats. */
const isOnlyGrid = (world: World): boolean => world.output.kind === 'scene' && hasGrid(world);
const isBlocks = ({ output }: World): boolean => output.kind === 'volume' && output.form === 'blocks';

const USD = ['lod', 'simplify', 'colliders', 'recenter'] as const;
const GLTF = [...USD, 'instancing', 'compress'] as const;

function file(
  group: string,
  format: BuildFormat,
  label: string,
  help: string,
  suits: ExportFormat['suits'],
  settings: ExportFormat['settings'] = [],
): ExportFormat {
  return {
    id: `${group.toLowerCase()}-${format}`,
    group,
    label: `${label} (.${format})`,
    help,
    maker: { kind: 'file', format },
    settings: [...settings, 'window'],
    suits,
  };
}

function engine(target: Target, label: string): ExportFormat {
  const help = `Ground, models, where each stands, and splines, laid out as ${label} imports them.`;
  const settings = ['lod', 'heightmapSize', 'recenter', 'range', 'window'] as const;
  return {
    id: target,
    group: 'Folder',
    label: `${label} (.zip)`,
    help,
    maker: { kind: 'engine', target },
    settings,
    suits: always,
  };
}

/** The only one that a world with an error still has. */
export const SOURCE: ExportFormat = {
  id: 'source',
  group: 'Other',
  label: 'World document',
  help: 'To build on the command line, or open elsewhere. With the files that it names, it is a zip.',
  maker: { kind: 'source' },
  settings: [],
  suits: always,
};

export const FORMATS: readonly ExportFormat[] = [
  file(
    'Model',
    'glb',
    'glTF, binary',
    'One file that opens in Blender, Godot, Unity, Unreal and three.js.',
    always,
    GLTF,
  ),
  file('Model', 'gltf', 'glTF, text', 'The same as JSON, which is larger but can be read.', always, GLTF),
  file(
    'Model',
    'usdz',
    'OpenUSD package',
    'One file with its textures, for film tools and Apple devices.',
    always,
    USD,
  ),
  file('Model', 'usda', 'OpenUSD, text', 'With any textures beside it, in a zip.', always, USD),
  file('Model', 'vox', 'MagicaVoxel', 'The blocks, with their colours.', isBlocks),
  engine('unreal', 'Unreal Engine'),
  engine('unity', 'Unity'),
  engine('godot', 'Godot'),
  engine('blender', 'Blender'),
  {
    id: 'tileset',
    group: 'Folder',
    label: '3D Tiles (.zip)',
    help: 'A file for each tile, for worlds too large to load at once.',
    maker: { kind: 'tileset' },
    settings: ['lod', 'simplify', 'colliders', 'compress', 'tileSize', 'window'],
    suits: always,
  },
  file('Heightmap', 'png', '16-bit image', 'A sample for each vertex of the ground.', hasHeights, ['range']),
  file('Heightmap', 'r16', '16-bit raw', 'Little-endian samples, as Unity and Unreal import them.', hasHeights, [
    'range',
  ]),
  file('Heightmap', 'tif', 'GeoTIFF', 'Heights in metres, for GIS tools.', hasHeights),
  file('Grid', 'json', 'Cells', 'The legend and the index of every cell.', isOnlyGrid),
  file('Grid', 'png', 'Image', 'A picture of the cells.', isOnlyGrid),
  file('Grid', 'tmj', 'Tiled map, JSON', 'With any image that its tileset needs, in a zip.', hasGrid),
  file('Grid', 'tmx', 'Tiled map, XML', 'With any image that its tileset needs, in a zip.', hasGrid),
  file('Other', 'json', 'Plan', 'Roads, rivers, footprints and things, for game logic.', (world) => !isOnlyGrid(world)),
  {
    id: 'map',
    group: 'Other',
    label: 'Map (.png)',
    help: 'A shaded view from above, north at the top.',
    maker: { kind: 'map' },
    settings: ['size', 'window'],
    suits: always,
  },
  SOURCE,
];

/** Only those that the format takes, and that are set. */
export function settingsFor(format: ExportFormat, settings: Settings): Settings {
  return Object.fromEntries(
    format.settings.flatMap((name) => (settings[name] === undefined ? [] : [[name, settings[name]]])),
  );
}

/** The name of the file or the folder. */
export function outputName({ maker }: ExportFormat, stem: string): string {
  if (maker.kind === 'file') return `${stem}.${maker.format}`;
  if (maker.kind === 'engine') return `${stem}-${maker.target}`;
  return maker.kind === 'map' ? `${stem}-map.png` : `${stem}-tiles`;
}

/** The arguments with which the command line writes the same bytes. */
export function commandFor(format: ExportFormat, settings: Settings, world: string, stem: string): string[] {
  const { kind } = format.maker;
  const flags = Object.entries(settingsFor(format, settings)).map(([name, value]) => {
    const flag = `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
    return value === true ? flag : `${flag}=${value}`;
  });
  if (format.maker.kind === 'engine') flags.unshift(`--target=${format.maker.target}`);
  const output = outputName(format, stem) + (kind === 'file' || kind === 'map' ? '' : '/');
  return [kind === 'map' ? 'map' : 'build', world, '-o', output, ...flags];
}
