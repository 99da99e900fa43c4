// A batch's report: a line of JSON for each seed, added as it ends. It is also all that a later run needs to resume.

import { appendFileSync, closeSync, fstatSync, openSync, readSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Seed } from '../math/hash.js';
import { FORMAT_VERSION, refuseTooNew } from '../values/format-version.js';
import { messageOf, WorldloomError } from '../values/problem.js';
import { clearLeftovers, makeFolder, writeAtomically } from '../world/replace-file.js';
import { checkTarget } from './check-target.js';
import { sha256, sha256OnDisk } from './digests.js';
import { outputsAreWhole } from './outputs.js';
import type { SeedResult } from './seed-result.js';

type Span = readonly [start: number, length: number];

const BLOCK_BYTES = 1 << 20;
const NEWLINE = 10;

function* linesOf(handle: number): Generator<[Span, text: string]> {
  let pending = Buffer.alloc(0);
  let start = 0;
  const block = Buffer.alloc(BLOCK_BYTES);
  for (;;) {
    const read = readSync(handle, block, 0, BLOCK_BYTES, start + pending.length);
    pending = Buffer.concat([pending, block.subarray(0, read)]);
    for (let end = pending.indexOf(NEWLINE); end >= 0; end = pending.indexOf(NEWLINE)) {
      yield [[start, end + 1], pending.toString('utf8', 0, end)];
      pending = pending.subarray(end + 1);
      start += end + 1;
    }
    if (read === 0) return;
  }
}

/** Undefined for a line that was cut short or damaged. */
function parseLine(text: string): (SeedResult & { version?: number; stamp?: string }) | undefined {
  try {
    return text.startsWith('{') ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

function readSpan(handle: number, [start, length]: Span): Buffer {
  const bytes = Buffer.alloc(length);
  readSync(handle, bytes, 0, length, start);
  return bytes;
}

/** Numbers first, and then names. */
function bySeed(a: Seed, b: Seed): number {
  if (typeof a !== typeof b) return typeof a === 'number' ? -1 : 1;
  return a < b ? -1 : 1;
}

export class Report {
  private readonly handle: number;
  /** Only where each seed's last line lies, so that memory does not grow with the lines. */
  private readonly earlier: Map<Seed, Span>;
  private readonly inputs = new Map<string, string | undefined>();
  private added = false;

  /** `settings` is a hash of all that decides a result, but for the seed and the files that are read. */
  constructor(
    readonly file: string,
    private readonly settings: string,
  ) {
    if (!/\.jsonl$/i.test(file)) throw new WorldloomError('USAGE', `A report is a .jsonl file; found ${file}.`);
    checkTarget(file);
    clearLeftovers(dirname(file));
    this.handle = this.guard(() => {
      makeFolder(dirname(file));
      return openSync(file, 'a+');
    });
    try {
      this.earlier = this.index(this.handle);
    } catch (error) {
      closeSync(this.handle);
      throw error;
    }
  }

  /** An earlier run's result for this seed, unless it is missing, stale or damaged, or its error may have passed. */
  find(seed: Seed): SeedResult | undefined {
    const span = this.earlier.get(seed);
    const line = span && parseLine(readSpan(this.handle, span).toString());
    if (!line) return undefined;
    const { version: _, stamp, ...result } = line;
    if (stamp !== this.stampOf(result) || result.errors.some(({ code }) => code !== 'STRICT')) return undefined;
    for (const { file, sha256: hash } of result.inputs) {
      if (!this.inputs.has(file)) this.inputs.set(file, sha256OnDisk(file));
      if (this.inputs.get(file) !== hash) return undefined;
    }
    return outputsAreWhole(result) ? result : undefined;
  }

  add(result: SeedResult): void {
    // A killed run may have left half a line.
    const fresh = this.added || this.endsWithLine() ? '' : '\n';
    this.added = true;
    const line = JSON.stringify({ ...result, version: FORMAT_VERSION, stamp: this.stampOf(result) });
    // By its name, since a batch of other seeds may have replaced it since it was opened.
    this.guard(() => appendFileSync(this.file, `${fresh}${line}\n`));
  }

  /** Leaves one line for each seed, in order. */
  close(): void {
    closeSync(this.handle);
    const handle = this.guard(() => openSync(this.file, 'r'));
    try {
      const spans = this.index(handle);
      const seeds = [...spans.keys()].sort(bySeed);
      const lines = function* (): Generator<Uint8Array> {
        for (const seed of seeds) yield readSpan(handle, spans.get(seed) as Span);
      };
      const { size } = fstatSync(handle);
      const wanted = [...spans.values()].reduce((sum, [, length]) => sum + length, 0);
      if (size === 0) rmSync(this.file);
      else if (this.added || size > wanted) writeAtomically(this.file, lines());
    } finally {
      closeSync(handle);
    }
  }

  /** It covers the line as well, so that a damaged one is never trusted. */
  private stampOf(result: SeedResult): string {
    return sha256([this.settings, JSON.stringify(result)]).slice(0, 32);
  }

  private endsWithLine(): boolean {
    const { size } = fstatSync(this.handle);
    return size === 0 || readSpan(this.handle, [size - 1, 1])[0] === NEWLINE;
  }

  private index(handle: number): Map<Seed, Span> {
    const spans = new Map<Seed, Span>();
    let foreign = false;
    for (const [span, text] of linesOf(handle)) {
      const line = parseLine(text);
      if (line?.stamp) refuseTooNew(line.version, 'reports', this.file);
      if (line?.stamp && line.seed !== undefined) spans.set(line.seed, span);
      else foreign ||= line !== undefined;
    }
    if (!foreign || spans.size > 0) return spans;
    throw new WorldloomError('USAGE', `${this.file} is not a batch's report, and would be lost. Name another.`);
  }

  private guard<Result>(run: () => Result): Result {
    try {
      return run();
    } catch (cause) {
      const { file } = this;
      throw new WorldloomError('WRITE_FAILED', `${file} cannot be written: ${messageOf(cause)}`, { file }, { cause });
    }
  }
}
