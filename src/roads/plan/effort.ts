// How hard a search tries, and how much earth its road may move.

import { BANK_MISMATCH } from './cost-map.js';

export interface Effort {
  /** After so many steps that come no nearer all are taken in haste, and after twice as many the search gives up. */
  readonly patience: number;
  /** How many times deeper than usual its cuttings and banks may be. */
  readonly earthworks: number;
  /**
   * Metres by which the search's road may miss a junction's height. Turning square to a road on a hillside, it falls
   * behind the ground, and so misses by about twice the height of the ramp that is then built.
   */
  readonly junctionMismatch: number;
}

export const USUAL: Effort = { patience: 10_000, earthworks: 1, junctionMismatch: BANK_MISMATCH };
/** For a goal that the usual effort falls short of. */
export const UTMOST: Effort = { patience: 20_000, earthworks: 1.6, junctionMismatch: 18 };
