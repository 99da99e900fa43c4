import { cancelled } from '../workers/jobs.js';

/** Does a little, and gives what to wait for before it is called again; nothing once it is done. */
type Step = () => Promise<void> | undefined;

/** Runs pieces of stepwise work one after another, until `closing` fires. */
export class Turns {
  /** The end of the last that is under way or waiting its turn. */
  private last: Promise<void> | undefined;

  constructor(private readonly closing: AbortSignal) {}

  get busy(): boolean {
    return this.last !== undefined;
  }

  /** Rejects with the code CANCELLED if either signal fires first. */
  async take(step: Step, signal: AbortSignal | undefined): Promise<void> {
    const earlier = this.last;
    const working = this.work(step, earlier, signal);
    const turn = Promise.allSettled([earlier, working]).then(() => {
      if (this.last === turn) this.last = undefined;
    });
    this.last = turn;
    await working;
    await turn;
  }

  private async work(step: Step, earlier: Promise<void> | undefined, signal: AbortSignal | undefined): Promise<void> {
    const stop = AbortSignal.any(signal ? [signal, this.closing] : [this.closing]);
    if (earlier && !stop.aborted) await unlessAborted(earlier, stop);
    while (!stop.aborted) {
      const next = step();
      if (!next) return;
      await unlessAborted(next, stop);
    }
    throw cancelled(signal);
  }
}

/** Waits for the promise, or until the signal fires. */
function unlessAborted(promise: Promise<void>, signal: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    const abort = (): void => resolve();
    signal.addEventListener('abort', abort);
    promise.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}
