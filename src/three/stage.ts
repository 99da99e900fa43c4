import type { Object3D } from 'three';
import type { Box, Vec3 } from '../values/box.js';
import type { Problem } from '../values/problem.js';
import type { Reply, Request } from '../workers/messages.js';
import type { Thread } from '../workers/platform.js';
import type { ViewRequest } from '../workers/view-jobs.js';
import type { Run } from '../world/once-work.js';
import type { Delivery } from './job-queue.js';
import type { Wardrobe } from './wardrobe.js';

export type { Run };

/** Something that is loaded, and how to replace it with what another version of the world has there. */
export interface Loaded {
  readonly request: ViewRequest;
  readonly key: string;
  fetch(run: Run, signal: AbortSignal): Promise<Delivery>;
  /** Set if the picture can do without its new version for a while. The least priority goes first. */
  readonly later?: { readonly priority: number; putOff(): void };
}

/** What the parts of a view share. */
export interface Stage {
  readonly parent: Object3D;
  readonly wardrobe: Wardrobe;
  /** Only a volume's change, as it is filled in. */
  bounds: Box | undefined;
  readonly viewDistance: number;
  readonly detail: number;
  /** A new array whenever it moves. */
  origin: Vec3;
  run: Run;
  /** A worker that is not the pool's. */
  startThread(): Thread<Request, Reply>;
  warn(warning: Problem): void;
}
