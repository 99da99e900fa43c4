// A page of edits as its place, and then runs of one code.

import { EDIT_PAGE, type EditPage } from '../../values/blocks.js';
import type { Vec3 } from '../../values/box.js';
import { damagedEdits } from './container.js';
import { fold, LONGEST_NUMBER, type NumberReader, putNumber, unfold } from './numbers.js';

export const PAGE_CELLS = EDIT_PAGE * EDIT_PAGE * EDIT_PAGE;
/** A place, and a run for every cell: one byte for its length and three for its code. */
const LONGEST_PAGE = 3 * LONGEST_NUMBER + 4 * PAGE_CELLS;
let scratch: Uint8Array | undefined;

export function comparePlaces(first: Vec3, second: Vec3): number {
  return first[2] - second[2] || first[1] - second[1] || first[0] - second[0];
}

/** `codes` gives the code to write for each that the page holds. */
export function encodePage({ at, cells }: EditPage, codes: Uint16Array): Uint8Array {
  scratch ??= new Uint8Array(LONGEST_PAGE);
  let length = 0;
  for (const index of at) length = putNumber(scratch, length, fold(index));
  for (let start = 0, end = 1; start < PAGE_CELLS; start = end++) {
    while (end < PAGE_CELLS && cells[end] === cells[start]) end++;
    length = putNumber(scratch, length, end - start - 1);
    length = putNumber(scratch, length, codes[cells[start]]);
  }
  return scratch.slice(0, length);
}

export function decodePage(reader: NumberReader, names: number): EditPage {
  const at: Vec3 = [unfold(reader.next()), unfold(reader.next()), unfold(reader.next())];
  const cells = new Uint16Array(PAGE_CELLS);
  for (let start = 0; start < PAGE_CELLS; ) {
    const end = start + reader.next() + 1;
    const code = reader.next();
    if (end > PAGE_CELLS) throw damagedEdits('malformed: a run passes the end of its page');
    if (code > names) throw damagedEdits(`malformed: it uses block ${code}, and names ${names}`);
    if (code > 0) cells.fill(code, start, end);
    start = end;
  }
  return { at, cells };
}
