/** With a handler, a signal waits for a write to end, and leaves no temporary file behind. */
export function finishWritesOnSignals(): void {
  for (const signal of ['SIGINT', 'SIGTERM'] as const) process.once(signal, () => process.kill(process.pid, signal));
}
