import { inspect } from 'node:util';
import { type ErrorCode, messageOf, type Problem, WorldloomError } from '../values/problem.js';

/** What a command has to say when it succeeds. */
export interface Outcome {
  /** For people. */
  text: string;
  /** For programs: the rest of the `--json` object. */
  data?: Record<string, unknown>;
  warnings?: readonly Problem[];
  /** Set if it ran to its end and found the world wanting. The exit status is then 1. */
  failed?: boolean;
  /** Set if `text` is JSON of the command's own, which is printed whatever happened and whatever the flags. */
  own?: { status: number; warnings: readonly string[]; errors: readonly Pick<Problem, 'code' | 'message'>[] };
}

const NOT_THE_INPUTS_FAULT: readonly ErrorCode[] = ['GENERATION_FAILED', 'WRITE_FAILED', 'CANCELLED', 'STRICT'];
const CLEAR_LINE = '\r\x1b[K';

/** Users' text stays text: a name in a document must not be able to move the cursor or recolour the terminal. */
function printable(text: string): string {
  return text.replace(/[^\n\t\P{Cc}]/gu, (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, '0')}`);
}

/** All that the command line prints: results on standard output, and everything else on standard error. */
export class Reporter {
  private readonly warnings = new Set<Problem>();
  private shown = '';

  constructor(private readonly flags: { json: boolean; strict: boolean; debug: boolean }) {}

  /** Shown on a terminal only. */
  progress(label: string, fraction: number): void {
    const line = `${label} ${Math.floor(100 * fraction)}%`;
    if (!process.stderr.isTTY || line === this.shown) return;
    this.shown = line;
    process.stderr.write(CLEAR_LINE + line);
  }

  /** Takes note of warnings. With --strict, any warning ends the command here. */
  warn(warnings: readonly Problem[]): void {
    for (const warning of warnings) this.warnings.add(warning);
    const count = this.warnings.size;
    if (this.flags.strict && count > 0) {
      throw new WorldloomError(
        'STRICT',
        `--strict is set and there ${count === 1 ? 'is a warning' : `are ${count} warnings`}, so nothing was written.`,
      );
    }
  }

  succeed({ text, data, warnings = [], failed, own }: Outcome): number {
    if (own) {
      this.tell(own.warnings, own.errors);
      process.stdout.write(`${text}\n`);
      return own.status;
    }
    this.warn(warnings);
    this.finish([], failed ? { ...data, ok: false } : data);
    if (!this.flags.json && text) process.stdout.write(`${printable(text)}\n`);
    return failed ? 1 : 0;
  }

  fail(thrown: unknown): number {
    const error =
      thrown instanceof WorldloomError
        ? thrown
        : new WorldloomError(
            'GENERATION_FAILED',
            `Worldloom failed unexpectedly: ${messageOf(thrown)}. Run it with --debug to see where.`,
          );
    this.finish([error.toJSON()]);
    if (this.flags.debug) process.stderr.write(`${inspect(thrown)}\n`);
    return NOT_THE_INPUTS_FAULT.includes(error.code) ? 1 : 2;
  }

  private tell(warnings: readonly string[], errors: readonly Pick<Problem, 'code' | 'message'>[]): void {
    if (this.shown) process.stderr.write(CLEAR_LINE);
    for (const warning of warnings) process.stderr.write(`warning: ${printable(warning)}\n`);
    for (const { code, message } of errors) process.stderr.write(`error: ${printable(message)} [${code}]\n`);
  }

  private finish(errors: Problem[], data?: Record<string, unknown>): void {
    const warnings = [...this.warnings];
    this.tell(
      warnings.map(({ code, message }) => `${message} [${code}]`),
      errors,
    );
    if (this.flags.json)
      process.stdout.write(`${JSON.stringify({ ok: errors.length === 0, warnings, errors, ...data }, null, 2)}\n`);
  }
}
