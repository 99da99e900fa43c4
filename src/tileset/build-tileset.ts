import { contentHash } from '../math/content-hash.js';
import { boxArea, type Vec3 } from '../values/box.js';
import { checkKeys } from '../values/check-keys.js';
import { checkLimit } from '../values/limits.js';
import { type Problem, WorldloomError } from '../values/problem.js';
import { VERSION } from '../values/version.js';
import type { Volume, VolumeTile } from '../values/volume.js';
import { STATE_FOLDER } from '../workers/tileset/named-file.js';
import type { TileRecord, TilesetSettings } from '../workers/tileset/request.js';
import { type BuildOptions, type BuildResult, checkBuildOptions } from '../world/build.js';
import { checkOption } from '../world/check-options.js';
import { type Folder, whileLocked, writeIfChanged } from '../world/folder.js';
import { GENERATE_OPTIONS, Generation } from '../world/generation.js';
import { VolumePass } from '../world/volume-pass.js';
import type { World } from '../world/world.js';
import { buildTiles } from './build-tiles.js';
import { TileStore } from './tile-store.js';
import { isOwnTileset, TILESET_FILE, writeTileset } from './tileset-json.js';
import { type Branch, branchesOf, landTree, volumeTree } from './tree.js';

export { TILESET_FILE };

/** Options of `buildTileset`. */
export interface TilesetOptions extends Omit<BuildOptions, 'format' | 'file' | 'range'> {
  /** Default `gpu`, which viewers of 3D Tiles read. */
  instancing?: 'nodes' | 'gpu';
  /** Stands for the code of your own node types. Tiles that were built under another text are generated again. */
  codeVersion?: string;
  /** Awaited when every tile is written, before the new world takes the place of the old. Throw to keep the old. */
  approve?: (warnings: readonly Problem[]) => void | Promise<void>;
}

/** What a tiled world holds, and how much of it this build made. */
export interface TilesetSummary extends Pick<BuildResult, 'bounds' | 'counts' | 'warnings' | 'workers'> {
  /** Of all that a viewer may load. */
  bytes: number;
  /** How many files of models and images the tiles share. */
  assets: number;
  tiles: {
    /** The GLB files of the world, those of them at the finest level, and the levels. */
    total: number;
    finest: number;
    levels: number;
    /** Tiles that this build computed, files of tiles that it wrote, and those that it removed. */
    generated: number;
    written: number;
    removed: number;
  };
}

/** Raise this when the same key comes to give other files. */
const LAYOUT_REVISION = 1;

/** What is particular to a land, a scene or a volume. */
interface Source {
  /** Runs `body` with the workers ready. */
  perform(body: (root: Branch) => Promise<TilesetSummary>): Promise<TilesetSummary>;
  /** Adds the warnings that are known once every leaf is. */
  review(leaves: readonly TileRecord[], placing: ReadonlySet<string>): void | Promise<void>;
  /** The height of its middle. */
  readonly height: number;
}

function checkTileCount(count: number): void {
  const advice = 'Raise --tile-size for a land or --lod for a volume, or output a part with --window.';
  checkLimit('tilesetTiles', count, 'finest tiles in one tiled world', advice);
}

function landSource(generation: Generation): Source {
  const tiles = generation.tiles();
  checkTileCount(tiles.length);
  return {
    height: 0,
    perform: (body) =>
      generation.perform(async () => {
        await generation.checkThings(
          tiles.reduce((most, tile) => (boxArea(tile.bounds) > boxArea(most.bounds) ? tile : most)),
        );
        return body(landTree(tiles));
      }),
    review(leaves, placing) {
      const { tallies } = generation.world.evaluation;
      const totals = tallies.map((_, at) => leaves.reduce((sum, leaf) => sum + (leaf.tallies?.[at] ?? 0), 0));
      return generation.warnOfShortfalls(totals, placing);
    },
  };
}

function volumeSource(generation: Generation, volume: Volume, lod: number): Source {
  const pass = new VolumePass(generation, volume, (volume.exportLevel ?? 0) + lod);
  const across = volume.tileSize / volume.cellSize;
  checkTileCount(pass.columns / (across * across));
  return {
    height: pass.middleHeight,
    perform: (body) =>
      pass.withWorkers(async () => {
        const levels: VolumeTile[][] = [];
        for (let level = pass.level; level <= volume.topLevel; level++) {
          levels.push(await generation.run('volumeTiles', { box: generation.box, level }));
          checkTileCount(levels[0].length);
        }
        return body(volumeTree(levels, generation.box));
      }),
    review(_, placing) {
      for (const node of placing) pass.placing.add(node);
      pass.warnOfNothing(pass.level === 0);
      pass.warnOfLostThings();
    },
  };
}

function settingsOf(generation: Generation, options: TilesetOptions): TilesetSettings {
  const { approve, codeVersion = '', ...building } = options;
  const names = 'instancing lod colliders recenter compress simplify codeVersion approve';
  checkKeys(options, `${names} ${GENERATE_OPTIONS}`);
  checkBuildOptions(building);
  checkOption('codeVersion', codeVersion, typeof codeVersion === 'string', 'a text');
  checkOption('approve', approve, approve === undefined || typeof approve === 'function', 'a function');
  const { tileSize, instancing = 'gpu', lod = 0, colliders = false, compress, simplify } = options;
  const code = contentHash(VERSION, LAYOUT_REVISION, codeVersion);
  return { bounds: generation.box, tileSize, instancing, lod, colliders, compress, simplify, code };
}

async function refuseForeignTileset(folder: Folder): Promise<void> {
  const old = await folder.read(TILESET_FILE);
  // One that cannot be read is ours, damaged, only where a build has been before.
  if (!old || (isOwnTileset(old) ?? (await folder.list(STATE_FOLDER)).length > 0)) return;
  const message = `The folder has a ${TILESET_FILE} that Worldloom did not write. Choose another folder, or remove that file.`;
  throw new WorldloomError('USAGE', message, { file: TILESET_FILE });
}

/**
 * Writes a world as 3D Tiles 1.1, tile by tile. Tiles that the folder already holds are kept, so it resumes a build that
 * was cut short, and after an edit writes only what changed. Until it ends, the folder shows the old world whole.
 *
 * @example
 * const { tiles } = await buildTileset(world, diskFolder('out/world'), { workers: 'auto' });
 */
export async function buildTileset(
  world: World,
  folder: Folder,
  options: TilesetOptions = {},
): Promise<TilesetSummary> {
  const generation = new Generation(world, options);
  const settings = settingsOf(generation, options);
  checkOption('The folder', folder, typeof folder?.write === 'function', 'what diskFolder or memoryFolder gives');
  const { output } = world;
  const source = output.kind === 'volume' ? volumeSource(generation, output, settings.lod) : landSource(generation);

  const fill = async (root: Branch): Promise<TilesetSummary> => {
    const store = await TileStore.open(folder);
    const onProgress = (fraction: number): void => options.onProgress?.({ stage: 'tiles', fraction });
    const generated = await buildTiles(root, { generation, store, settings, onProgress });
    const branches = branchesOf(root);
    const records = branches.flatMap(({ record }) => record ?? []);
    const leaves = records.filter(({ counts }) => counts);
    for (const { counts = {} } of leaves)
      for (const [role, count] of Object.entries(counts)) generation.count(role, count);
    await source.review(leaves, new Set(leaves.flatMap(({ placing = [] }) => placing)));
    const { box, warnings, workers } = generation;
    try {
      await options.approve?.(warnings);
    } catch (refusal) {
      await store.withdraw();
      throw refusal;
    }

    const middle = [(box[0] + box[2]) / 2, source.height, (box[1] + box[3]) / 2].map((at) => Math.round(at) + 0);
    const { bytes, parts } = writeTileset(
      root,
      leaves.length,
      options.recenter ? (middle as unknown as Vec3) : undefined,
    );
    for (const part of parts) await store.put(part);
    await writeIfChanged(folder, TILESET_FILE, bytes);
    const partNames = parts.map(({ name }) => name);
    const removed = await store.settle(records, partNames);

    const contents = records.flatMap(({ content }) => content ?? []);
    const shared = new Set(records.flatMap((record) => record.shared));
    const tiles = {
      total: contents.length,
      finest: leaves.filter(({ content }) => content).length,
      levels: new Set(branches.flatMap(({ tile, record }) => (record?.content ? tile?.level : []))).size,
      generated,
      written: contents.filter((name) => store.written.has(name)).length,
      removed: removed.filter((name) => name.endsWith('.glb')).length,
    };
    const size = bytes.length + (await store.measure([...contents, ...shared, ...partNames]));
    const counts = Object.fromEntries(generation.counts);
    return { bounds: box, counts, warnings, workers, bytes: size, assets: shared.size, tiles };
  };
  return whileLocked(folder, async () => {
    await refuseForeignTileset(folder);
    return source.perform(fill);
  });
}
