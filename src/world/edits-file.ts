// The text of a file of edits.

import { z } from 'zod';
import { refuseLaterVersion } from '../graph/check-version.js';
import { type ParsedDocument, parseText } from '../graph/parse-document.js';
import type { Path } from '../graph/references.js';
import { errorAt, type Locator, relocate } from '../graph/source.js';
import { validate } from '../graph/validate.js';
import { checkKeys } from '../values/check-keys.js';
import type { Edit, EditsFile } from '../values/edits.js';
import { FORMAT_VERSION } from '../values/format-version.js';
import { checkLimit, LIMITS } from '../values/limits.js';
import { messageOf, WorldloomError } from '../values/problem.js';
import { quote } from '../values/quote.js';
import { isRecord } from '../values/records.js';
import { decodeText } from '../values/text.js';
import { lazy } from '../values/value.js';
import { checkOption } from './check-options.js';
import { checkWrittenEdit } from './edit-origins.js';
import { checkWorld, type World } from './world.js';

const FORMAT = 'worldloom-edits';
/** A person may have written it. */
const PERHAPS_DAMAGED = 'If this file of edits is damaged or cut short, restore an earlier copy.';
const DAMAGED = 'This file of edits is damaged or cut short, so none of it is used. Restore an earlier copy.';

const headSchema = /* @__PURE__ */ lazy(() =>
  z.strictObject({
    format: z.literal(FORMAT).optional(),
    version: z.literal(FORMAT_VERSION).optional(),
    by: z.enum(['author', 'player']).optional(),
    seed: z.union([z.string(), z.int()]).optional(),
    revisions: z.record(z.string(), z.int()).optional(),
    edits: z.array(z.unknown()).meta({ 'x-shape': 'a list of edits' }),
  }),
);

export function checkEditCount(count: number): void {
  checkLimit('edits', count, 'edits', 'Leave out those that later ones undo, or change the document itself.');
}

function checkEdits(list: readonly unknown[], path: Path, locate: Locator): Edit[] {
  checkEditCount(list.length);
  return list.map((edit, index) => checkWrittenEdit(edit, [...path, index], locate));
}

/** What a file holds, or a bare list of an author's edits. `path` is where it lies in `locate`'s document. */
export function checkEditsFile({ data, locate }: ParsedDocument, path: Path = []): EditsFile {
  if (Array.isArray(data)) return { format: FORMAT, version: FORMAT_VERSION, edits: checkEdits(data, path, locate) };
  if (!isRecord(data) || (data.format ?? FORMAT) !== FORMAT || 'nodes' in data) {
    const message = `found ${quote(data)}, but a file of edits is a list of them, or has "format": "${FORMAT}" and "edits".`;
    throw errorAt(locate, path, 'INVALID_FILE', message);
  }
  refuseLaterVersion({ data, locate }, 'edits', path);
  const { edits, ...head } = data;
  const shell = { ...head, edits: Array.isArray(edits) ? [] : edits };
  const checked = validate(headSchema(), shell, { path, locate, isNodeName: () => false });
  const list = Array.isArray(edits) ? edits : checked.edits;
  return { ...checked, format: FORMAT, version: FORMAT_VERSION, edits: checkEdits(list, [...path, 'edits'], locate) };
}

/** Strict JSON is many times quicker to read, so its lines are counted only if there is an error to place. */
function parseEdits(text: string, file: string | undefined): ParsedDocument {
  const isSmall = text.length <= LIMITS.documentBytes;
  const slowly = lazy(() => parseText(text, file));
  try {
    return { data: JSON.parse(text), locate: (path) => (isSmall ? slowly().locate(path) : { file }) };
  } catch (fault) {
    const damaged = (why: string): WorldloomError => errorAt(() => ({ file }), [], 'INVALID_FILE', `${why} ${DAMAGED}`);
    if (text.includes('\0')) throw damaged('it holds binary data.');
    if (!isSmall) throw damaged(`${messageOf(fault)}.`);
    try {
      if (slowly().data !== null) return slowly();
    } catch (error) {
      if (!(error instanceof WorldloomError)) throw error;
      throw new WorldloomError('INVALID_FILE', `${error.message} ${PERHAPS_DAMAGED}`, error.details);
    }
    throw damaged('it is empty.');
  }
}

/**
 * Checks the JSON or YAML of a file of edits. `file` names it in errors.
 *
 * @example
 * const world = await loadWorld('valley.yaml', { edits: readEdits(localStorage.getItem('save')) });
 */
export function readEdits(content: string | Uint8Array, options: { file?: string } = {}): EditsFile {
  checkKeys(options, 'file');
  const { file } = options;
  const isText = typeof content === 'string';
  checkOption('A file of edits', content, isText || content instanceof Uint8Array, 'its text or its bytes');
  try {
    checkLimit('editsBytes', content.length, 'bytes in a file of edits', 'Split it into several.');
    return checkEditsFile(parseEdits((isText ? content : decodeText(content)).replace(/^\ufeff/, ''), file));
  } catch (error) {
    throw error instanceof WorldloomError && error.details.file ? error : relocate(() => ({ file }), [], error);
  }
}

/**
 * The JSON of a world's `edits`, one to a line, with the seed and the revisions that they were made under.
 *
 * @example
 * localStorage.setItem('save', writeEdits(world));
 */
export function writeEdits(world: World): string {
  checkWorld(world);
  const { seed, revisions, edits } = world;
  const head = JSON.stringify({ format: FORMAT, version: FORMAT_VERSION, by: 'player', seed, revisions });
  return `${head.slice(0, -1)},"edits":[${edits.map((edit) => `\n${JSON.stringify(edit)}`).join()}\n]}\n`;
}
