import type { BlockEdits, EditPage } from '../../values/blocks.js';
import { checkLimit } from '../../values/limits.js';
import type { Problem } from '../../values/problem.js';
import { toBytes } from '../bytes.js';
import { damagedEdits, unseal } from './container.js';
import { NumberReader } from './numbers.js';
import { comparePlaces, decodePage } from './pages.js';
import { compareProvenance, isRevisions, type Provenance } from './provenance.js';

/** What a file of block edits holds. */
export interface BlockEditsReading {
  edits: BlockEdits;
  /** Of the world that the edits were saved in. */
  seed: string;
  revisions: Record<string, number>;
  warnings: Problem[];
}

type Description = Pick<BlockEditsReading, 'seed' | 'revisions'> & { names: string[]; pages: number };

function readDescription(reader: NumberReader): Description {
  const text = new TextDecoder().decode(reader.bytes(reader.next()));
  let found: Partial<Description> | undefined;
  try {
    found = JSON.parse(text);
  } catch {
    throw damagedEdits('malformed: its description is not JSON');
  }
  const { seed, revisions, names, pages = -1 } = found ?? {};
  const named = Array.isArray(names) && names.length < 65_536 && names.every((name) => typeof name === 'string');
  if (typeof seed !== 'string' || !isRevisions(revisions) || !named || !Number.isInteger(pages) || pages < 0)
    throw damagedEdits('malformed: its description lacks a seed, revisions, names or a count of pages');
  if (new Set(names).size < names.length) throw damagedEdits('malformed: it names a block twice');
  return { seed, revisions, names, pages };
}

/**
 * Decodes a file of block edits, all of it or none. Given the world that they are for, it warns if they were saved
 * under another seed or other node revisions, and keeps every edit all the same.
 *
 * @example
 * const { edits, warnings } = readBlockEdits(await file.arrayBuffer(), world);
 */
export function readBlockEdits(file: Uint8Array | ArrayBuffer, world?: Provenance): BlockEditsReading {
  const reader = new NumberReader(unseal(toBytes(file)));
  const { seed, revisions, names, pages: count } = readDescription(reader);
  checkLimit('editPages', count, 'pages of block edits', 'Worldloom did not write this file.');
  const pages: EditPage[] = [];
  for (let index = 0; index < count; index++) {
    pages.push(decodePage(reader, names.length));
    if (index > 0 && comparePlaces(pages[index - 1].at, pages[index].at) >= 0)
      throw damagedEdits('malformed: its pages are out of order');
  }
  if (reader.left > 0) throw damagedEdits('malformed: it goes on after its last page');
  const warnings = world ? compareProvenance({ seed, revisions }, world) : [];
  return { edits: { names, pages }, seed, revisions, warnings };
}
