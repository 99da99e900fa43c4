// An example may show a road that begins and runs off its edge, but none that ends. Each one that a large grid begins
// then runs on for ever, until there is little else.

import type { CountConstraint, Watcher } from './constraints/constraint.js';
import type { Rules } from './rules/rules.js';

/** A smaller grid may fairly be all lake or all wood. */
const LEAST_CELLS = 4096;
/** A tile has run away at this many times its share by weight, if that is also this much more of the grid. */
const RUNAWAY = 4;
const LEAST_EXCESS = 0.05;
/** The part of that share to steer for. It is overshot, as a line that has begun cannot be stopped. */
const AIM = 0.5;

function sharesByWeight({ legend, patterns, weights }: Rules): Float64Array {
  const volume = patterns.length / weights.length;
  const total = volume * weights.reduce((sum, weight) => sum + weight, 0);
  const shares = new Float64Array(legend.length);
  for (let at = 0; at < patterns.length; at++) shares[patterns[at]] += weights[Math.floor(at / volume)] / total;
  return shares;
}

/** A count that would hold back the tiles that have run away with a grid grown from an example, if any have. */
export function capOnRunaways(rules: Rules, cells: Uint16Array): CountConstraint | undefined {
  if (!rules.learnt || cells.length < LEAST_CELLS) return undefined;
  const due = sharesByWeight(rules);
  const counts = new Uint32Array(due.length);
  for (let cell = 0; cell < cells.length; cell++) counts[cells[cell]]++;
  const tiles = [...due.keys()].filter(
    (tile) => counts[tile] / cells.length > Math.max(RUNAWAY * due[tile], due[tile] + LEAST_EXCESS),
  );
  if (tiles.length === 0) return undefined;
  const most = Math.ceil(AIM * cells.length * tiles.reduce((sum, tile) => sum + due[tile], 0));
  return { type: 'count', tiles: tiles.map((tile) => rules.legend[tile]), max: most };
}

/** A constraint that steers the search but never objects, and so costs it no repairs. */
export function asWish(watcher: Watcher): Watcher {
  return {
    review(cells) {
      watcher.review(cells);
      return 'sound';
    },
    explain: () => watcher.explain(),
    remedy: (random) => watcher.remedy(random),
    steer: watcher.steer?.bind(watcher),
  };
}
