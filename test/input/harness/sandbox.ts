import { fork } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';

/** Runs cases in a process of its own, and starts another when a case ends it. */
export class Sandbox {
  #runner;

  /** `readers` is the URL of a module whose exports are each `{ read(input), use?(input, result) }`. */
  constructor(private readonly readers: URL) {}

  /** An outcome for each `{ reader, input }`. `most` is the CPU `seconds` and the `bytes` at which a case is stopped. */
  async run(cases, most) {
    const outcomes = [];
    while (outcomes.length < cases.length) {
      this.#runner ??= this.#start();
      const { child, lines, died } = this.#runner;
      const batch = cases.slice(outcomes.length, outcomes.length + 200);
      child.send({ cases: batch.map(({ reader, input }) => ({ reader, input })), most }, () => {});
      for (let left = batch.length; left > 0 && this.#runner; left--) {
        const { value, done } = await lines.next();
        outcomes.push(done ? await died : JSON.parse(value));
        if (outcomes.at(-1).fatal) this.close();
      }
    }
    return outcomes;
  }

  close() {
    this.#runner?.child.kill('SIGKILL');
    this.#runner = undefined;
  }

  #start() {
    const child = fork(new URL('runner.mjs', import.meta.url), [this.readers.href], {
      execArgv: [],
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'pipe', 'pipe', 'ipc'],
    });
    let said = '';
    child.stderr.on('data', (text) => {
      said += text;
    });
    const died = once(child, 'close').then(([status]) => ({
      end: status === 0 ? 'hang' : /out of memory|invalid (array|table|size)/i.test(said) ? 'memory' : 'crash',
      message: status === 0 ? 'Its promise is never settled.' : said.slice(0, 1200),
      fatal: true,
    }));
    return { child, died, lines: createInterface({ input: child.stdio[3] })[Symbol.asyncIterator]() };
  }
}
