import type { Problem } from '../values/problem.js';
import { finish } from '../values/steps.js';
import type { Cache } from './cache.js';
import type { Steps } from './define-node.js';
import type { NodeWork } from './evaluate.js';

/** The result of work done once for a whole world. Plain data, shared between workers. */
export interface OnceRecord {
  readonly result: unknown;
  readonly warnings: readonly Problem[];
}

/** Work that a node does once, which can be run in steps, run at a stroke, or handed its result from elsewhere. */
export class OnceTask {
  record: OnceRecord | undefined;

  constructor(
    readonly node: string,
    private readonly key: () => string,
    private readonly work: (warn: (warning: Problem) => void) => Steps<unknown>,
    private readonly cache: Cache,
    private readonly counts: NodeWork,
  ) {}

  /** Nothing is kept unless it runs to its end. */
  *steps(): Steps<OnceRecord> {
    const key = `once ${this.key()}`;
    if (!this.record && !this.cache.has(key)) {
      const warnings: Problem[] = [];
      const result = yield* this.work((warning) => warnings.push(warning));
      this.record = { result, warnings };
      this.counts.computed++;
    } else if (!this.record) {
      this.counts.reused++;
    }
    this.record = this.cache.remember(key, () => this.record as OnceRecord);
    return this.record;
  }

  /** Makes its result, if it has one, the most recent in the cache, wherever that result was made. */
  keep(): void {
    if (this.record) this.steps().next();
  }

  result(): unknown {
    if (!this.record) finish(this.steps());
    return this.record?.result;
  }
}
