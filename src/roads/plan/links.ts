// Which sites a network links: their relative neighbourhood graph (Toussaint), less its long links. It is decided
// locally, no two of its links cross, and those at one site are at least 60 degrees apart.

import { hypot } from '../../math/scalar.js';
import { type Box, boxesTouch, boxOwns, padBox, type Vec2 } from '../../values/box.js';
import type { Points } from '../../values/features.js';
import { ID_STRIDE } from '../../values/ids.js';
import { boxOfSamples, type Positions } from '../../values/samples.js';
import type { Rules } from './country.js';

/** Two sites to link. Plain data. */
export interface Link {
  /** From the ids of its sites, such as `3,-1,0~4,-1,0`. */
  readonly name: string;
  readonly middle: Vec2;
  /** Four corners: a site, a short way out from it, the same for the other site, and that site. */
  readonly spine: Positions;
  /** How far from its spine the road may go, and a box that holds all of that. */
  readonly sway: number;
  readonly box: Box;
  /** The spines of the links whose roads could come near its own. */
  readonly rivals: readonly Positions[];
}

/** Sites nearer to each other than this leave no room for a road between their junctions. */
export function leastSiteDistance({ gap, radius }: Rules): number {
  return 3 * (gap + radius);
}

/** How far from its middle a link's box can reach along either axis. */
export function linkReach(length: number, rules: Rules): number {
  return length / 2 + stubOf(length, rules) + swayOf(length, rules);
}

/** How far from a link's middle the sites lie that decide it: those of its rivals, and of the links at their ends. */
export function decidingReach(maxLength: number, rules: Rules): number {
  return linkReach(maxLength, rules) + swayOf(maxLength, rules) + stubOf(maxLength, rules) + 2 * rules.gap + 2 * maxLength;
}

function swayOf(length: number, { radius }: Rules): number {
  return 0.35 * length + 4 * radius;
}

function stubOf(length: number, { gap, radius }: Rules): number {
  return Math.min(length / 4, gap + 2 * radius);
}

class SiteGraph {
  private readonly known = new Map<number, number[]>();

  constructor(
    private readonly sites: Points,
    private readonly maxLength: number,
  ) {}

  /** By position, so that it is the same in every table that holds both. */
  order(a: number, b: number): number {
    const { x, z } = this.sites;
    return x[a] - x[b] || z[a] - z[b];
  }

  distance(a: number, b: number): number {
    const { x, z } = this.sites;
    return hypot(x[a] - x[b], z[a] - z[b]);
  }

  /** Those that a site is linked to: all to which no third site is nearer from both. */
  neighbours(site: number): number[] {
    let linked = this.known.get(site);
    if (linked) return linked;
    const near: number[] = [];
    for (let other = 0; other < this.sites.count; other++) {
      if (other !== site && this.distance(site, other) <= this.maxLength) near.push(other);
    }
    near.sort((a, b) => this.compare(site, a, b));
    linked = near.filter((to, rank) => !near.some((third, at) => at < rank && this.compare(to, third, site) < 0));
    this.known.set(site, linked);
    return linked;
  }

  /** The heading on which a link leaves a site. Where only two meet, the road runs straight through. */
  heading(site: number, to: number): Vec2 {
    const { x, z } = this.sites;
    const toward = (other: number): Vec2 => {
      const distance = this.distance(site, other);
      return [(x[other] - x[site]) / distance, (z[other] - z[site]) / distance];
    };
    const linked = this.neighbours(site);
    if (linked.length !== 2) return toward(to);
    const [ahead, behind] = [toward(to), toward(linked[0] === to ? linked[1] : linked[0])];
    const [dx, dz] = [ahead[0] - behind[0], ahead[1] - behind[1]];
    return [dx / hypot(dx, dz), dz / hypot(dx, dz)];
  }

  /** Which of two links from a site is shorter. The order settles a tie. */
  private compare(site: number, a: number, b: number): number {
    return this.distance(site, a) - this.distance(site, b) || this.order(a, b);
  }
}

/** The links whose middles a box owns. `sites` must hold all within `decidingReach` of the box. */
export function linksIn(box: Box, sites: Points, maxLength: number, rules: Rules): Link[] {
  const { x, z, ids } = sites;
  const graph = new SiteGraph(sites, maxLength);
  const nameOf = (site: number): string => ids.parts.subarray(ID_STRIDE * site, ID_STRIDE * (site + 1)).join();
  const linkOf = (from: number, to: number): Omit<Link, 'rivals'> => {
    const length = graph.distance(from, to);
    const [stub, sway] = [stubOf(length, rules), swayOf(length, rules)];
    const [out, back] = [graph.heading(from, to), graph.heading(to, from)];
    const [spineX, spineZ] = [x, z].map((at, axis) =>
      Float64Array.of(at[from], at[from] + stub * out[axis], at[to] + stub * back[axis], at[to]),
    );
    const spine = { x: spineX, z: spineZ };
    const middle: Vec2 = [(x[from] + x[to]) / 2, (z[from] + z[to]) / 2];
    return { name: `${nameOf(from)}~${nameOf(to)}`, middle, spine, sway, box: padBox(boxOfSamples(spine), sway) };
  };
  const inner = padBox(box, decidingReach(maxLength, rules) - maxLength);
  const isInner = (site: number): boolean => boxOwns(inner, x[site], z[site]);
  const links = Array.from(x.keys())
    .filter(isInner)
    .sort((a, b) => graph.order(a, b))
    .flatMap((from) =>
      graph.neighbours(from).flatMap((to) => (graph.order(from, to) < 0 && isInner(to) ? [linkOf(from, to)] : [])),
    );
  return links
    .filter(({ middle }) => boxOwns(box, ...middle))
    .map((link) => {
      const near = padBox(link.box, link.sway + 2 * rules.gap);
      const rivals = links.filter((other) => other !== link && boxesTouch(near, boxOfSamples(other.spine)));
      return { ...link, rivals: rivals.map(({ spine }) => spine) };
    });
}
