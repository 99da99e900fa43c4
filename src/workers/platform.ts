// The one place that knows whether this is Node or a browser.

/** Messages to and from another thread. */
export interface Port<Out, In> {
  /** The buffers in `transfer` are moved rather than copied, and are empty afterwards. */
  post(message: Out, transfer?: ArrayBuffer[]): void;
  listen(receive: (message: In) => void): void;
}

export interface Thread<Out, In> extends Port<Out, In> {
  onCrash(report: (reason: string) => void): void;
  /** Whether it keeps a Node process running. */
  setBusy(busy: boolean): void;
  stop(): Promise<void>;
}

interface NodeModules {
  'node:fs': typeof import('node:fs');
  'node:os': typeof import('node:os');
  'node:path': typeof import('node:path');
  'node:url': typeof import('node:url');
  'node:worker_threads': typeof import('node:worker_threads');
}

/** One of Node's modules, or undefined in a browser. Unlike an import, it gives bundlers nothing to resolve. */
export function nodeModule<Name extends keyof NodeModules>(name: Name): NodeModules[Name] | undefined {
  return globalThis.process?.getBuiltinModule?.(name) as NodeModules[Name] | undefined;
}

export function countCores(): number {
  return nodeModule('node:os')?.availableParallelism() ?? globalThis.navigator?.hardwareConcurrency ?? 1;
}

/** Not a literal in Node's branch, or bundlers would ship the script a second time as a plain file. */
const WORKER_SCRIPT = './worker.js';

function webThread<Out, In>(worker: Worker): Thread<Out, In> {
  return {
    post: (message, transfer = []) => worker.postMessage(message, transfer),
    listen: (receive) => worker.addEventListener('message', (event) => receive(event.data)),
    onCrash: (report) =>
      worker.addEventListener('error', (event) => report(event.message ?? 'its script could not be loaded')),
    setBusy: () => {},
    stop: async () => worker.terminate(),
  };
}

/** Starts the package's worker script, or in a browser the worker that `spawn` makes. */
export function startThread<Out, In>(spawn?: () => Worker): Thread<Out, In> {
  if (spawn) return webThread(spawn());
  const threads = nodeModule('node:worker_threads');
  // Bundlers find a worker by exactly this expression.
  if (!threads) return webThread(new Worker(new URL('./worker.js', import.meta.url), { type: 'module' }));
  // Flags such as --input-type are about the parent's own script, and would stop this one from loading.
  const worker = new threads.Worker(new URL(WORKER_SCRIPT, import.meta.url), { execArgv: [] });
  return {
    post: (message, transfer) => worker.postMessage(message, transfer),
    listen: (receive) => worker.on('message', receive),
    onCrash(report) {
      worker.on('error', (error) => report(error.message));
      worker.on('exit', (status) => report(`it exited with status ${status}`));
    },
    setBusy: (busy) => (busy ? worker.ref() : worker.unref()),
    stop: async () => void (await worker.terminate()),
  };
}

/** From inside a worker, the thread that started it. */
export function parentPort<Out, In>(): Port<Out, In> {
  const port = nodeModule('node:worker_threads')?.parentPort;
  if (!port) return webThread(globalThis as unknown as Worker);
  return {
    post: (message, transfer) => port.postMessage(message, transfer),
    listen: (receive) => port.on('message', receive),
  };
}

const BREATH_INTERVAL = 25;

/** A function to await between steps of long work. Now and then it lets messages, signals and drawing through. */
export function breather(): () => Promise<void> {
  let last = performance.now();
  return async () => {
    if (performance.now() - last < BREATH_INTERVAL) return;
    await new Promise((resolve) => (globalThis.setImmediate ?? setTimeout)(resolve));
    last = performance.now();
  };
}
