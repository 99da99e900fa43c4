import { whyTooNew } from '../values/format-version.js';
import { isRecord } from '../values/records.js';
import type { ParsedDocument } from './parse-document.js';
import type { Path } from './references.js';
import { errorAt } from './source.js';

/** Call it before any other check, since a later version may have keys that would be taken for mistakes. */
export function refuseLaterVersion({ data, locate }: ParsedDocument, what: string, path: Path = []): void {
  const why = isRecord(data) && whyTooNew(data.version, what);
  if (why) throw errorAt(locate, [...path, 'version'], 'UNSUPPORTED', why);
}
