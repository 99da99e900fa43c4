import type { Object3D } from 'three';
import type { Box, Vec3 } from '../values/box.js';
import type { Problem } from '../values/problem.js';
import type { JobInput, JobName, JobResult } from '../workers/jobs.js';
import type { Wardrobe } from './wardrobe.js';

/** What the parts of a view share. */
export interface Stage {
  readonly parent: Object3D;
  readonly wardrobe: Wardrobe;
  readonly bounds: Box | undefined;
  readonly viewDistance: number;
  readonly detail: number;
  /** A new array whenever it moves. */
  origin: Vec3;
  run<Name extends JobName>(name: Name, input: JobInput<Name>, signal?: AbortSignal): Promise<JobResult<Name>>;
  warn(warning: Problem): void;
}
