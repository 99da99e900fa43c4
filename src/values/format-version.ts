import { WorldloomError } from './problem.js';

/** Of every format that Worldloom stores and reads again. A file that states none has version 1. */
export const FORMAT_VERSION = 1;

/** Why a stated version cannot be read, if it is a later one. `what` is plural, such as `recipes`. */
export function whyTooNew(version: unknown, what: string): string | undefined {
  const isLater = ['number', 'string'].includes(typeof version) && Number(version) > FORMAT_VERSION;
  return isLater
    ? `found version ${Number(version)}, but this Worldloom reads ${what} of version ${FORMAT_VERSION}. Upgrade it.`
    : undefined;
}

/** As `whyTooNew`, for a file whose lines are not known. */
export function refuseTooNew(version: unknown, what: string, file?: string): void {
  const why = whyTooNew(version, what);
  if (why) throw new WorldloomError('UNSUPPORTED', file ? `${file}: ${why}` : why, file ? { file } : {});
}
