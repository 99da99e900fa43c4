// Where the ground cannot meet a road's edge, as beside water or on a coarse lattice, a wall carries it.

import { hashInteger } from '../../math/hash.js';
import type { Vec3 } from '../../values/box.js';
import type { Ground } from '../../values/land.js';
import { mix } from '../../values/vectors.js';
import { footingOf } from './bridge.js';
import { type Deck, pointOn, type Run } from './deck.js';
import { type Face, flankOf } from './flank.js';
import type { Mason } from './stonework.js';

/** An edge that is less than this above the ground needs nothing. */
const MOST_GAP = 0.13;
/** Places along a segment's edge at which the gap is measured. */
const PROBES = [0, 0.25, 0.5, 0.75, 1];

export interface WallSite {
  readonly deck: Deck;
  readonly ground: Ground;
  readonly hash: number;
  /** Whether another road covers a place on the deck's edge. */
  isCovered(place: Vec3): boolean;
}

export function addRetainingWalls(mason: Mason, run: Run, { deck, ground, hash, isCovered }: WallSite): void {
  for (const side of [-1, 1]) {
    const hangs = (section: number): boolean => {
      const [from, to] = [pointOn(deck, section, side), pointOn(deck, section + 1, side)];
      return PROBES.some((t) => {
        const place = mix(from, to, t);
        return place[1] - ground.heightAt(place[0], place[2]) > MOST_GAP && !isCovered(place);
      });
    };
    const flank = flankOf(deck, side);
    // Its mortar, which lies behind the stones, is flush with the edge.
    const face: Face = (along, up, out) => flank(along, up, out + 0.02);
    for (let first = run.first; first < run.last; first++) {
      let last = first;
      while (last < run.last && hangs(last)) last++;
      if (last === first) continue;
      const wall = { from: deck.along[first], to: deck.along[last], top: -0.005, bottom: footingOf(face, ground) };
      mason.wall(face, wall, hashInteger(hash, side));
      first = last;
    }
  }
}
