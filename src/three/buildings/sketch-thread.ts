import { errorFrom } from '../../graph/source.js';
import { WorldloomError } from '../../values/problem.js';
import type { Reply, Request } from '../../workers/messages.js';
import type { Thread } from '../../workers/platform.js';
import type { SketchRequest, SketchResult } from '../../workers/sketch/planner.js';

/** The worker of a sketch. It takes one request at a time. */
export class SketchThread {
  /** Once it has crashed or been stopped. */
  hasEnded = false;
  private waiting: { resolve(result: SketchResult): void; reject(error: WorldloomError): void } | undefined;

  constructor(private readonly thread: Thread<Request, Reply>) {
    thread.listen((reply) => {
      if (this.hasEnded) return;
      thread.setBusy(false);
      if (reply.type === 'done') this.waiting?.resolve(reply.result as SketchResult);
      else if (reply.type === 'failed') this.waiting?.reject(errorFrom(reply.problem, reply.stack));
    });
    thread.onCrash((reason) => {
      this.hasEnded = true;
      this.waiting?.reject(new WorldloomError('GENERATION_FAILED', `The worker of a sketch stopped: ${reason}.`));
    });
    thread.setBusy(false);
  }

  plan(request: SketchRequest): Promise<SketchResult> {
    return new Promise((resolve, reject) => {
      this.waiting = { resolve, reject };
      this.thread.post({ type: 'sketch', request });
      this.thread.setBusy(true);
    });
  }

  stop(): void {
    this.hasEnded = true;
    this.waiting?.resolve({ parts: new Map(), isDone: true });
    void this.thread.stop();
  }
}
