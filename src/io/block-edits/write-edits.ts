import { checkBlockEdits } from '../../mesh/check-block-edits.js';
import { checkCount, checkSeed, refuse } from '../../mesh/check-options.js';
import type { BlockEdits, EditPage } from '../../values/blocks.js';
import { checkLimit } from '../../values/limits.js';
import { seal } from './container.js';
import { LONGEST_NUMBER, putNumber } from './numbers.js';
import { comparePlaces, encodePage, PAGE_CELLS } from './pages.js';
import { isRevisions, type Provenance } from './provenance.js';

/** The pages that change something and the names that they use, each in an order that owes nothing to history. */
function inOrder(edits: BlockEdits): { names: string[]; pages: EditPage[]; codes: Uint16Array } {
  const used = new Uint8Array(65_536);
  const pages = edits.pages.filter(({ cells }) => {
    let any = 0;
    for (let cell = 0; cell < PAGE_CELLS; cell++) {
      used[cells[cell]] = 1;
      any |= cells[cell];
    }
    return any !== 0;
  });
  checkCount('The greatest code in the pages', Math.max(0, used.lastIndexOf(1)), 0, edits.names.length);
  pages.sort((first, second) => comparePlaces(first.at, second.at));
  const twice = pages.find(({ at }, index) => index > 0 && comparePlaces(pages[index - 1].at, at) === 0);
  if (twice) refuse('The place of two pages', twice.at, 'one page for each place');
  const names = edits.names.filter((_, index) => used[index + 1]).sort();
  const codeOf = new Map(names.map((name, index) => [name, index + 1]));
  return { names, pages, codes: Uint16Array.from([0, ...edits.names.map((name) => codeOf.get(name) ?? 0)]) };
}

/**
 * Encodes edits as a file, with the seed and revisions of the world that they were made in. The same edits give the
 * same bytes, in whatever order they were made. In Node, `saveBlockEdits` also puts the file safely on the disk.
 *
 * @example
 * const bytes = writeBlockEdits(blocks.edits(), world);
 */
export function writeBlockEdits(edits: BlockEdits, world: Provenance): Uint8Array<ArrayBuffer> {
  checkBlockEdits(edits);
  checkSeed(world?.seed);
  const { seed, revisions = {} } = world;
  if (!isRevisions(revisions)) refuse('revisions', revisions, 'a whole number for each node type');
  const { names, pages, codes } = inOrder(edits);
  checkLimit('editPages', pages.length, 'pages of block edits', 'Generate large shapes, or stamp them.');
  const sorted = Object.fromEntries(Object.entries(revisions).sort(([first], [second]) => (first < second ? -1 : 1)));
  const description = { seed: String(seed), revisions: sorted, names, pages: pages.length };
  const text = new TextEncoder().encode(JSON.stringify(description));
  const length = new Uint8Array(LONGEST_NUMBER);
  const start = length.subarray(0, putNumber(length, 0, text.length));
  return seal([start, text, ...pages.map((page) => encodePage(page, codes))]);
}
