import { powerOfTwo } from '../math/exponential.js';
import { type Box, boxArea, boxContains } from '../values/box.js';
import { boxOfExtent } from '../values/extents.js';
import { checkLimit } from '../values/limits.js';
import { countTriangles } from '../values/mesh.js';
import { WorldloomError } from '../values/problem.js';
import type { Content } from '../values/things.js';
import type { Globe, Volume, VolumeTile } from '../values/volume.js';
import type { VolumeSize } from '../workers/volume-jobs.js';
import type { Generation } from './generation.js';

export const LESS_OF_A_VOLUME = 'Output a part with --window, or a coarser level with --lod, or make the cells larger.';

/** With fewer columns of tiles than this, making them all is hardly slower than an estimate. */
const FEWEST_TO_ESTIMATE = 200;
/** What a cell of a volume costs, seen from above, in samples of a land's ground. */
const SAMPLES_PER_CELL = 10;
const CHART_ROWS_PER_JOB = 32;

/** One pass over the tiles of one level of a volume. */
export class VolumePass {
  readonly level: number;
  /** What the output is cut off at; undefined if it is the whole volume. */
  readonly window: Box | undefined;
  /** Metres across a cell. */
  readonly cellSize: number;
  /** The nodes whose things it has met. */
  readonly placing = new Set<string>();

  /** By default it has the volume's level for files. */
  constructor(
    readonly generation: Generation,
    readonly volume: Volume,
    level = volume.exportLevel ?? 0,
  ) {
    this.level = Math.min(level, volume.topLevel);
    this.window = boxContains(generation.box, boxOfExtent(volume.extent)) ? undefined : generation.box;
    this.cellSize = volume.cellSize * powerOfTwo(this.level);
  }

  /** The height of the origin of its files. */
  get middleHeight(): number {
    const { globe, closed, extent } = this.volume;
    return globe?.center[1] ?? (closed ? (extent.min[1] + extent.max[1]) / 2 : 0);
  }

  /** Its cells, seen from above. */
  get columns(): number {
    return boxArea(this.generation.box) / (this.cellSize * this.cellSize);
  }

  /** Runs `body` with as many workers as the part repays. */
  withWorkers<Result>(body: () => Promise<Result>): Promise<Result> {
    return this.generation.perform(body, SAMPLES_PER_CELL * this.columns);
  }

  /** Runs `body` on the tiles, after refusing a part that is too large. `check` may refuse it by its likely size. */
  perform<Result>(body: (tiles: VolumeTile[]) => Promise<Result>, check?: (size: VolumeSize) => void): Promise<Result> {
    const { generation, volume, level } = this;
    const part = { box: generation.box, level };
    const cells = this.columns;
    checkLimit('samples', cells, 'columns of cells in one build', LESS_OF_A_VOLUME);
    const across = volume.tileSize / volume.cellSize;
    return this.withWorkers(async () => {
      if (cells > FEWEST_TO_ESTIMATE * across * across) {
        const size = await generation.run('volumeSize', part);
        checkLimit('instances', size.things, 'things (an estimate) in one build', LESS_OF_A_VOLUME);
        check?.(size);
      }
      return body(await generation.run('volumeTiles', part));
    });
  }

  /** Generates tiles in order, counting their things. With `whole`, none is cut off at the window. */
  async content(
    tiles: readonly VolumeTile[],
    take: (content: Content, tile: VolumeTile) => void | Promise<void>,
    { whole = false, simplify }: { whole?: boolean; simplify?: number } = {},
  ): Promise<void> {
    const { generation } = this;
    const window = whole ? undefined : this.window;
    let things = 0;
    await generation.each(
      'volumeTile',
      tiles.map((tile) => ({ tile, window, simplify })),
      (content, index) => {
        for (const { role } of content.meshes) generation.count(role, 1);
        for (const { role, count, node } of content.instances) {
          this.placing.add(node);
          generation.count(role, count);
          things += count;
        }
        checkLimit('instances', things, 'things so far in one build', LESS_OF_A_VOLUME);
        return take(content, tiles[index]);
      },
    );
    this.warnOfNothing(tiles[0]?.level === 0);
  }

  /** Once all is counted: warns of an empty volume, and of nodes that placed nothing. Only the `finest` level has all things. */
  warnOfNothing(finest: boolean): void {
    const { generation } = this;
    const placers = finest && this.volume.closed && !this.window ? this.volume.placers : [];
    for (const node of placers ?? []) {
      if (this.placing.has(node)) continue;
      const message = `node "${node}": it placed nothing. Look at its density, and its limits of slope, height and sky.`;
      generation.warnings.push({ code: 'NOTHING_PLACED', message, node, placed: 0 });
    }
    if (generation.counts.size > 0) return;
    const message = `There is no surface in [${generation.box.join(', ')}]: the volume is all solid or all empty there.`;
    generation.warnings.push({ code: 'EMPTY_VOLUME', message, node: this.volume.node });
  }

  /** After `content`: warns if a file of the whole volume is too coarse to have any of its things. */
  warnOfLostThings(): void {
    const { placers = [], exportLevel = 0, node } = this.volume;
    if (this.level === 0 || this.window || placers.length === 0 || this.placing.size > 0) return;
    const advice =
      exportLevel > 0
        ? 'Views and pictures show them. For a file, raise the resolution or the cellSize, or make the planet smaller.'
        : 'Lower --lod.';
    const names = placers.map((name) => `"${name}"`).join(', ');
    const message = `The file's ground is coarser than the finest, so it has none of the things of ${names}. ${advice}`;
    this.generation.warnings.push({ code: 'THINGS_LEFT_OUT', message, node, nodes: placers });
  }
}

/** Keeps a running count of the triangles of a build, and refuses too many. */
export function triangleCounter(): (content: Content) => void {
  let triangles = 0;
  return ({ meshes }) => {
    triangles += countTriangles(meshes.map(({ mesh }) => mesh));
    checkLimit('triangles', triangles, 'triangles so far in one build', LESS_OF_A_VOLUME);
  };
}

/** Hands over a globe's equirectangular picture, twice as wide as it is high, some rows at a time. */
export function chartRows(
  { generation, window }: VolumePass,
  width: number,
  take: (rows: ReturnType<Globe['chart']>, firstPixel: number) => void,
): Promise<void> {
  if (window)
    throw new WorldloomError(
      'USAGE',
      "A planet's map is of all of it, but a window is a box of x and z. Leave it out.",
    );
  const height = Math.ceil(width / 2);
  checkLimit('samples', width * height, "samples in a planet's map", 'Lower its resolution.');
  const strips = Array.from({ length: Math.ceil(height / CHART_ROWS_PER_JOB) }, (_, strip) => {
    const firstRow = strip * CHART_ROWS_PER_JOB;
    return { width, height, firstRow, rows: Math.min(CHART_ROWS_PER_JOB, height - firstRow) };
  });
  return generation.perform(
    () => generation.each('chart', strips, (rows, strip) => take(rows, strips[strip].firstRow * width)),
    SAMPLES_PER_CELL * width * height,
  );
}
