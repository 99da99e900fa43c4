import type { WebGPURenderer } from 'three/webgpu';
import { WorldloomError } from '../values/problem.js';
import type { Dawn } from './headless-device.js';

type Three = typeof import('three/webgpu');
type Report = (message: string) => void;

export interface ErrorWatch {
  /** Throws the first failure. It goes on doing so, as three.js silently skips whatever once failed to compile. */
  check(): Promise<void>;
  stop(): void;
}

/** Gathers the failures that three.js only logs, and which would leave a blank or partial picture. */
export function watchErrors(three: Three, renderer: WebGPURenderer, { device, name }: Dawn): ErrorWatch {
  let first: string | undefined;
  const pending = new Set<Promise<unknown>>();
  const report: Report = (message) => {
    first ??= message.trim();
  };
  Object.assign(renderer, {
    onError: ({ message }: { message: string }) => report(message),
    onDeviceLost: ({ message }: { message: string }) => report(`The device was lost. ${message}`),
  });

  // three.js compiles shaders inside error scopes of its own, which hide the errors from `onError`.
  const popErrorScope = device.popErrorScope.bind(device);
  device.popErrorScope = (): Promise<GPUError | null> => {
    const popped = popErrorScope();
    const noted = popped.then((error) => error && report(error.message), String).finally(() => pending.delete(noted));
    pending.add(noted);
    return popped;
  };

  return {
    async check(): Promise<void> {
      await Promise.all(pending);
      if (first !== undefined) throw new WorldloomError('GENERATION_FAILED', `Drawing failed on ${name}: ${first}`);
    },
    stop: watchShaderGraphs(three, report),
  };
}

const watchers = new Set<Report>();
let restoreLog: (() => void) | undefined;

/** A broken TSL graph shows only in three.js's one global log, so it fails every renderer that is open. */
function watchShaderGraphs(three: Three, report: Report): () => void {
  if (watchers.size === 0) {
    const previous = three.getConsoleFunction();
    three.setConsoleFunction((level, message, ...rest) => {
      if (level === 'error' && message.includes('TSL:')) for (const watcher of watchers) watcher(message);
      if (previous) previous(level, message, ...rest);
      else console[level](message);
    });
    restoreLog = () => three.setConsoleFunction(previous as NonNullable<typeof previous>);
  }
  watchers.add(report);
  return () => {
    if (watchers.delete(report) && watchers.size === 0) restoreLog?.();
  };
}
