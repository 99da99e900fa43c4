import { WorldloomError } from './problem.js';

/** The most that one document, file or build may ask for. docs/limits.md explains each. */
export const LIMITS = {
  documentBytes: 4_000_000,
  documentDepth: 64,
  /** Values in a document once its YAML aliases are expanded. */
  documentValues: 1_000_000,
  /** Of a world, with those of the documents that it imports. */
  nodes: 1_000,
  /** Declared by one document. Only those that are used count as nodes. */
  assets: 5_000,
  /** Of one batch. */
  seeds: 1_000_000,
  /** Documents within documents. */
  importDepth: 16,
  /** Entries of one document's `require`, and cells of the lattice on which a way is looked for. */
  requirements: 1_000,
  walkCells: 33_554_432,
  /** Positions that one choice takes from a node's points. */
  chosenPoints: 20_000,
  /** Places that the search for the nearest of endless points tries before it gives up. */
  nearestPlaces: 10_000,
  /** Metres from the origin. */
  coordinate: 1e10,
  fileBytes: 2_000_000_000,
  /** An Esri ASCII grid. Engines cannot hold a much longer string. */
  gridTextBytes: 500_000_000,
  /** Samples of one decoded image or heightmap. */
  imageSamples: 150_000_000,
  /** Triangles of one model once its hierarchy is flattened. */
  modelTriangles: 20_000_000,
  /** Models in a .vox file, and nodes of its scene, counting each use of a shared group. */
  voxNodes: 100_000,
  /** Cells of a world that is built to one .vox file, at four bytes each, and their columns. */
  voxCells: 490_000_000,
  voxColumns: 4_200_000,
  /** Pages of 16 cells cubed in one file of block edits. */
  editPages: 100_000,
  /** Edits of one world, and bytes of one file of them. */
  edits: 500_000,
  editsBytes: 200_000_000,
  /** Triangles of one solid, and of all the operands of one boolean. */
  solidTriangles: 2_000_000,
  /** Corners of the outline of one solid, with its holes. */
  outlineCorners: 2_000,
  /** Ground samples in one build, and values from one kernel call. */
  samples: 150_000_000,
  /** Across x and y of one call of marching cubes. */
  slabSamples: 4_200_000,
  /** Samples that are eroded at once: a little over 4,097 square. */
  erodedSamples: 17_000_000,
  /** Distinct triangles in one build. */
  triangles: 60_000_000,
  /** Placed things in one build. */
  instances: 3_000_000,
  /** Places that one build may try, whether or not a thing ends up there. */
  candidates: 100_000_000,
  grammarCharacters: 50_000,
  lsystemSteps: 1_000,
  /** Modules in a word of an L-system. */
  lsystemModules: 20_000_000,
  /** Modules looked at or written, and operations in expressions, over all the steps of an L-system. */
  lsystemWork: 40_000_000,
  /** Segments, leaves and corners that an L-system draws. */
  lsystemParts: 400_000,
  /** Tiles in one build, and cached cells in one query. */
  cells: 1_000_000,
  /** Of one brush: its strokes, and the length of those that smooth, each in its own radii. */
  strokes: 50_000,
  smoothedRadii: 50_000,
  /** Finest tiles of one tiled world. */
  tilesetTiles: 200_000,
  /** Points given for one spline, and corners of the lines that stand for it. */
  splinePoints: 20_000,
  splineCorners: 200_000,
  profilePoints: 1_000,
  /** Of one sweep or bend along one line. */
  pathTriangles: 5_000_000,
  /** Metres across a sweep or a bend that follows the ground. */
  drapedWidth: 200,
  /** Points along the paths of one node. */
  pathPlaces: 500_000,
  /** Bricks of one building. */
  bricks: 20_000_000,
  /** Metres from the foot of a wall, a gate or a step to its top. */
  masonryHeight: 2_000,
  /** Metres of one road. */
  roadLength: 200_000,
  /** Sites that a road network looks at for one box. */
  roadSites: 10_000,
  /** Houses or towers of one node. */
  buildings: 10_000,
  /** Places for graves in one cemetery. The largest size comes to under half of this. */
  graves: 400_000,
  /** Triangles of a user's brick, and of bricks that are merged into one mesh. */
  brickTriangles: 2_000,
  brickMeshTriangles: 30_000_000,
  /** Cells of a dungeon: 4,096 square. */
  dungeonCells: 16_777_216,
  /** Cells of caves whose rock is modelled: 320 square. */
  caveCells: 102_400,
  /** Block types in one volume or world, and blocks along one side of a volume. */
  blockTypes: 255,
  blockSide: 16_384,
  /** Blocks from the origin along x and z, and along y. */
  blockCoordinate: 1e14,
  blockHeight: 1_000_000,
  /** Columns of chunks that one ray crosses. */
  rayChunks: 4_096,
  /** Of wave function collapse: cells of one grid, tiles or distinct windows, and the product of the two. */
  wfcCells: 4_200_000,
  wfcPatterns: 16_384,
  wfcChoices: 2_000_000_000,
  /** Cells of an example to learn from, and those times the cells of one window. */
  wfcExampleCells: 1_100_000,
  wfcWindowCells: 20_000_000,
  /** A tile set, a Tiled map or a Tiled tileset. */
  tileFileBytes: 32_000_000,
  /** Of a Tiled map that is read, over all its layers. */
  tiledCells: 4_200_000,
  /** Colours of a sample, distinct stacks of tiles in an example map, and tiles of a set. */
  gridLegend: 65_535,
  /** Of a grid's picture, of a tileset's image, and of all the tiles that are cut from them. */
  gridPixels: 70_000_000,
  /** Of one export to an engine. */
  heightmapTiles: 4_096,
  glbBytes: 2_000_000_000,
  usdBytes: 2_000_000_000,
  /** The JSON of a glTF file: about the longest string that a JavaScript reader can parse. */
  gltfJsonBytes: 500_000_000,
} as const;

/** A number with thousands separated by commas, the same in every locale. */
export function formatCount(count: number): string {
  return count < 1e15 ? String(Math.round(count)).replace(/\B(?=(\d{3})+$)/g, ',') : count.toExponential(1);
}

/**
 * Refuses `found` if it is past a limit. Call it before taking the memory.
 *
 * @example
 * checkLimit('imageSamples', width * height, 'samples in this heightmap', 'Crop it or lower its resolution.');
 */
export function checkLimit(name: keyof typeof LIMITS, found: number, what: string, advice: string): void {
  const limit = LIMITS[name];
  if (found <= limit) return;
  const message = `${formatCount(found)} ${what} is past the limit of ${formatCount(limit)}. ${advice}`;
  throw new WorldloomError('LIMIT_EXCEEDED', message, { limit, found });
}
