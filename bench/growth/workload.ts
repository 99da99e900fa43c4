/** Does the work, and returns how much there was: samples, points, triangles or the like. */
export type Run = () => number | Promise<number>;

/** Makes the input for so many times the usual size. That is not timed. */
export type Workload = (times: number) => Run | Promise<Run>;

/** A side of a square or a cube that holds so many times as much. */
export function sideFor(usual: number, times: number, axes = 2): number {
  return Math.round(usual * times ** (1 / axes));
}
