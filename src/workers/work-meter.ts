// Says how much each node of a world has cost its workers.

import type { Evaluation, NodeWork } from '../graph/evaluate.js';

/** A node's work in a pool, with the time that it took. */
export interface MeasuredWork extends NodeWork {
  /** Spent in the node itself, without its inputs. */
  milliseconds: number;
}

export type WorkReport = [node: string, work: MeasuredWork][];

export function addWork(sums: Map<string, MeasuredWork>, report: WorkReport): void {
  for (const [node, { computed, reused, milliseconds }] of report) {
    const sum = sums.get(node) ?? { computed: 0, reused: 0, milliseconds: 0 };
    sums.set(node, {
      computed: sum.computed + computed,
      reused: sum.reused + reused,
      milliseconds: sum.milliseconds + milliseconds,
    });
  }
}

/** Gives each stretch of a worker's time to the node whose code was entered last. */
export class WorkMeter {
  private readonly spent = new Map<string, number>();
  private current: string | undefined;
  private since = 0;

  readonly watch = <Result>(node: string | undefined, run: () => Result): Result => {
    const outer = this.current;
    if (node === outer) return run();
    this.turnTo(node);
    try {
      return run();
    } finally {
      this.turnTo(outer);
    }
  };

  /** What has been done since the last report. It sets the evaluation's own counts back to zero. */
  report({ work }: Evaluation): WorkReport {
    const report: WorkReport = [];
    for (const [node, counts] of work) {
      const milliseconds = this.spent.get(node) ?? 0;
      if (milliseconds + counts.computed + counts.reused > 0) report.push([node, { ...counts, milliseconds }]);
      Object.assign(counts, { computed: 0, reused: 0 });
    }
    this.spent.clear();
    return report;
  }

  private turnTo(node: string | undefined): void {
    const now = performance.now();
    if (this.current !== undefined)
      this.spent.set(this.current, (this.spent.get(this.current) ?? 0) + now - this.since);
    [this.current, this.since] = [node, now];
  }
}
