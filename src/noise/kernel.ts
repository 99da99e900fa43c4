import { startKernel } from '../values/start-kernel.js';
import { instantiate } from './kernel.wasm.js';
import type { Plan } from './plan.js';

/** What kernel.as.ts exports. */
interface Exports extends Record<'CHUNK' | 'TABLE' | 'SUMS' | 'X' | 'Y' | 'Z', WebAssembly.Global> {
  memory: WebAssembly.Memory;
  placeRun(index: number, first: number, count: number, startX: number, stepX: number, y: number, z: number): void;
  sample(count: number, runs: number): void;
}

/** The WebAssembly instance. Fill in up to `chunk` positions, call `run`, and read `results`. Its memory never grows. */
export class Kernel {
  readonly chunk: number;
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly z: Float64Array;
  readonly results: Float32Array;
  readonly placeRun: Exports['placeRun'];
  private readonly wasm: Exports;
  private readonly table: Float64Array;
  private loaded: Plan | undefined;

  constructor(wasm: Exports) {
    const { buffer } = wasm.memory;
    this.wasm = wasm;
    this.chunk = wasm.CHUNK.value;
    this.x = new Float64Array(buffer, wasm.X.value, this.chunk);
    this.y = new Float64Array(buffer, wasm.Y.value, this.chunk);
    this.z = new Float64Array(buffer, wasm.Z.value, this.chunk);
    this.results = new Float32Array(buffer, wasm.SUMS.value, this.chunk);
    this.table = new Float64Array(buffer, wasm.TABLE.value);
    this.placeRun = wasm.placeRun;
  }

  /** Samples the first `count` positions: those of `runs` runs, or if that is 0, those in x, y and z. */
  run(plan: Plan, count: number, runs: number): void {
    if (this.loaded !== plan) this.table.set(plan.table);
    this.loaded = plan;
    this.wasm.sample(count, runs);
  }

  /** Runs, and copies the results into `out`, from index `first` on. */
  runInto(plan: Plan, count: number, runs: number, out: Float32Array, first: number): void {
    this.run(plan, count, runs);
    out.set(count === this.chunk ? this.results : this.results.subarray(0, count), first);
  }
}

let kernel: Kernel | undefined;

export function loadKernel(): Kernel {
  kernel ??= new Kernel(startKernel('Noise', instantiate<Exports>));
  return kernel;
}
