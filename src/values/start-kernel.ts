import { messageOf, WorldloomError } from './problem.js';

/** Starts an embedded WebAssembly kernel, or says why `what` cannot run here. */
export function startKernel<Exports>(what: string, instantiate: () => Exports): Exports {
  try {
    return instantiate();
  } catch (cause) {
    const advice = "Use a current browser or Node, and allow 'wasm-unsafe-eval' in any content security policy.";
    const message = `${what} needs WebAssembly with SIMD, which did not start (${messageOf(cause)}). ${advice}`;
    throw new WorldloomError('UNSUPPORTED', message, {}, { cause });
  }
}
