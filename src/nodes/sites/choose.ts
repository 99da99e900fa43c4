// Keeping sites apart: the best is taken first, and shuts out all that lie within the spacing.

import { bestFirst, plotSize, type Site } from './survey.js';

/** How many rivals deep the fate of a site is followed. One that is still open then is dropped. */
const DEPTH = 4;
/** How many spacings from a site the places that decide its fate lie. */
export const RIVALS_REACH = DEPTH + 1;

type Fate = 'taken' | 'shut out' | 'open';

/** The sites within the spacing of one, itself among them if `inPlot` gives it. */
function near(site: Site, spacing: number, inPlot: (column: number, row: number) => readonly Site[]): Site[] {
  const plots = Math.ceil(spacing / plotSize(spacing));
  const found: Site[] = [];
  for (let row = site.id[1] - plots; row <= site.id[1] + plots; row++) {
    for (let column = site.id[0] - plots; column <= site.id[0] + plots; column++) {
      for (const other of inPlot(column, row)) {
        const [dx, dz] = [other.x - site.x, other.z - site.z];
        if (dx * dx + dz * dz < spacing * spacing) found.push(other);
      }
    }
  }
  return found;
}

/**
 * Tells whether a site would be taken, from its surroundings alone. A settled fate is the one that a choice over the
 * whole world would give, so two sites that are taken are never too near.
 */
export function localChoice(
  spacing: number,
  inPlot: (column: number, row: number) => readonly Site[],
): (site: Site) => boolean {
  const fates = new Map<string, Fate>();
  const follow = (site: Site, depth: number): Fate => {
    const rivals = near(site, spacing, inPlot).filter((other) => bestFirst(other, site) < 0);
    if (depth === 0) return rivals.length === 0 ? 'taken' : 'open';
    let fate: Fate = 'taken';
    for (const rival of rivals.sort(bestFirst)) {
      const other = fateOf(rival, depth - 1);
      if (other === 'taken') return 'shut out';
      if (other === 'open') fate = 'open';
    }
    return fate;
  };
  const fateOf = (site: Site, depth: number): Fate => {
    const name = `${site.id} ${depth}`;
    const fate = fates.get(name) ?? follow(site, depth);
    fates.set(name, fate);
    return fate;
  };
  return (site) => fateOf(site, DEPTH) === 'taken';
}

/** The best `count` of all the sites that keep the spacing, best first. */
export function chooseBest(all: readonly Site[], spacing: number, count: number): Site[] {
  const chosen: Site[] = [];
  const byPlot = new Map<string, Site[]>();
  for (const site of all.toSorted(bestFirst)) {
    if (chosen.length === count) break;
    if (near(site, spacing, (column, row) => byPlot.get(`${column} ${row}`) ?? []).length > 0) continue;
    chosen.push(site);
    // A plot is too small to hold two.
    byPlot.set(`${site.id[0]} ${site.id[1]}`, [site]);
  }
  return chosen;
}
