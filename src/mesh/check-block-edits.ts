import { type BlockEdits, EDIT_PAGE } from '../values/blocks.js';
import { checkCount, refuse } from './check-options.js';

const PAGE_CELLS = EDIT_PAGE * EDIT_PAGE * EDIT_PAGE;
/** Pages from the origin, so that every cell's coordinate is a safe integer. */
const FARTHEST_PAGE = Math.floor(Number.MAX_SAFE_INTEGER / 16);

export function checkBlockEdits(edits: BlockEdits): void {
  if (!Array.isArray(edits?.names) || !Array.isArray(edits.pages))
    refuse('edits', edits, "{ names, pages }, as from a block world's edits()");
  const { names, pages } = edits;
  checkCount('names.length', names.length, 0, 65_535);
  if (names.some((name) => typeof name !== 'string') || new Set(names).size < names.length)
    refuse('names', names, 'distinct strings');
  for (const [index, { at, cells }] of pages.entries()) {
    for (let axis = 0; axis < 3; axis++)
      checkCount(`pages[${index}].at[${axis}]`, at?.[axis], -FARTHEST_PAGE, FARTHEST_PAGE);
    if (!(cells instanceof Uint16Array) || cells.length !== PAGE_CELLS)
      refuse(`pages[${index}].cells.length`, cells?.length, `a Uint16Array of ${PAGE_CELLS}`);
  }
}
