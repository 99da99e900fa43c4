import { type Box, boxArea, intersectBoxes, padBox, type Vec3 } from '../../values/box.js';
import { cellsOf } from '../../values/cells.js';
import { boxOfExtent } from '../../values/extents.js';
import { checkLimit } from '../../values/limits.js';
import type { VolumeTile } from '../../values/volume.js';
import type { VolumeOutline } from '../../workers/volume-view-jobs.js';
import { distanceToBox } from '../ground-tree.js';
import { Job } from '../job-queue.js';
import type { Stage } from '../stage.js';
import { KEEP, priorityOf } from './volume-tree.js';

export interface Area {
  readonly box: Box;
  readonly job: Job;
  /** Undefined until they have been listed. */
  roots?: readonly VolumeTile[];
}

/** Columns of roots along the side of an area. */
const ROOTS_ACROSS = 4;

/** Lists a volume's coarsest tiles around the camera, a square of them at a time. */
export class RootAreas {
  private readonly areas = new Map<string, Area>();
  private readonly rootSize: number;
  /** Where the camera was when areas were last chosen; undefined if they must be again. */
  private chosenFrom: Vec3 | undefined;
  private missing: Area[] = [];

  constructor(
    private readonly stage: Stage,
    { tileSize, cellSize, topLevel }: VolumeOutline,
    private readonly window: Box | undefined,
  ) {
    const { bounds, viewDistance } = stage;
    this.rootSize = tileSize * 2 ** topLevel;
    const seen = Math.min(Math.PI * viewDistance ** 2, bounds ? boxArea(bounds) : Infinity);
    checkLimit(
      'samples',
      seen / (cellSize * 2 ** topLevel) ** 2,
      'columns of cells in one view',
      'Lower viewDistance.',
    );
  }

  get all(): Area[] {
    return [...this.areas.values()];
  }

  fill(area: Area, roots: readonly VolumeTile[]): void {
    area.roots = roots;
    this.chosenFrom = undefined;
  }

  /** Adds what is missing to `wanted`. Gives the roots that are in view, if they may have changed. */
  select(eye: Vec3, wanted: Job[], exact: boolean, isHeld: (tile: VolumeTile) => boolean): VolumeTile[] | undefined {
    const [x, , z] = eye;
    const { chosenFrom: from } = this;
    const { viewDistance } = this.stage;
    const slack = exact ? 0 : Math.min(this.rootSize / 4, viewDistance / 16);
    const stale = !from || Math.hypot(x - from[0], z - from[2]) > slack;
    if (stale) this.choose(eye);
    for (const { box, job } of this.missing) {
      job.priority = priorityOf({ parent: undefined, distance: distanceToBox(box, x, z) });
      wanted.push(job);
    }
    if (!stale) return undefined;
    const inView = (tile: VolumeTile): boolean => {
      const distance = distanceToBox(boxOfExtent(tile.extent), x, z);
      return distance <= viewDistance || (distance <= KEEP * viewDistance && isHeld(tile));
    };
    return this.all.flatMap(({ roots = [] }) => roots.filter(inView));
  }

  private choose(eye: Vec3): void {
    const [x, , z] = eye;
    const { bounds, viewDistance } = this.stage;
    this.chosenFrom = eye;
    for (const [name, { box }] of this.areas)
      if (distanceToBox(box, x, z) > KEEP * viewDistance) this.areas.delete(name);
    const around = padBox([x, z, x, z], viewDistance);
    const within = intersectBoxes(around, bounds ?? around);
    for (const cell of within ? cellsOf(within, ROOTS_ACROSS * this.rootSize) : []) {
      const name = `${cell[0]},${cell[1]}`;
      const box = intersectBoxes(cell, this.window ?? cell);
      if (box && !this.areas.has(name) && distanceToBox(box, x, z) <= viewDistance)
        this.areas.set(name, this.create(box));
    }
    this.missing = this.all.filter(({ roots }) => !roots);
  }

  private create(box: Box): Area {
    const area: Area = {
      box,
      job: new Job(async (signal) => {
        const roots = await this.stage.run('volumeRoots', box, signal);
        return { bytes: 0, install: () => this.fill(area, roots) };
      }),
    };
    return area;
  }
}
