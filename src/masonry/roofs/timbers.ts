// The timber under a slope's tiles.

import { hashInteger } from '../../math/hash.js';
import type { Row } from '../bricks/chunk-writer.js';
import { around, BOARDS, filling, OAK, PLANK, RAFTER, type Stuff, TILE_FLOOR, WALNUT } from './pieces.js';
import { type Edge, rangeOf, spansAt } from './spans.js';

const BOARD_WIDTH = 0.26;
/** How far rafters go on past the wall's face. */
const BEDDED = 0.12;

/** Boards, a fascia and rafter ends. `foot` is the Z of the eaves. */
export function timbersUnder(edges: readonly Edge[], foot: number, seed: number): Row[] {
  const rows: Row[] = [];
  const timber = (color: number, place: number): Stuff => ({ seed: hashInteger(~seed, place), color, form: 'timber' });
  const top = rangeOf(edges)[1];
  for (let board = 0; foot + (board + 0.5) * BOARD_WIDTH < top; board++) {
    const middle = foot + (board + 0.5) * BOARD_WIDTH;
    const across = around(middle, BOARD_WIDTH + 0.02);
    for (const [from, to] of spansAt(edges, middle))
      rows.push(filling(timber(OAK, board), [from + 0.02, to - 0.02], BOARDS, across, 2 * PLANK));
  }

  const eaves = spansAt(edges, foot + 1e-3);
  for (const span of eaves)
    rows.push(filling(timber(WALNUT, -1), span, [-0.05, TILE_FLOOR], around(foot, 0.05), PLANK));

  if (foot > -0.1) return rows;
  for (const [wallStart, wallEnd] of spansAt(edges, 1e-3)) {
    for (const [eaveStart, eaveEnd] of eaves) {
      const from = Math.max(wallStart, eaveStart) + 0.2;
      const to = Math.min(wallEnd, eaveEnd) - 0.2;
      for (let rafter = Math.ceil(from / RAFTER.spacing - 0.5); (rafter + 0.5) * RAFTER.spacing < to; rafter++) {
        const along = around((rafter + 0.5) * RAFTER.spacing, RAFTER.width);
        rows.push(filling(timber(WALNUT, rafter), along, [-RAFTER.height, 0], [foot + 0.01, BEDDED]));
      }
    }
  }
  return rows;
}
