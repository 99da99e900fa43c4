import { defineNode, type NodeContext } from '../../graph/define-node.js';
import { param } from '../../graph/params.js';
import { contentHash } from '../../math/content-hash.js';
import { prune } from '../../points/prune.js';
import { type Rules, rulesFor } from '../../roads/plan/country.js';
import { decidingReach, type Link, leastSiteDistance, linkReach, linksIn } from '../../roads/plan/links.js';
import { planLink } from '../../roads/plan/plan-link.js';
import type { Route } from '../../roads/route.js';
import { type Box, boxArea, boxesTouch, boxOwns, intersectBoxes, padBox } from '../../values/box.js';
import { cellsOf } from '../../values/cells.js';
import { clipPoints, createPoints, type PointSource, type Points } from '../../values/features.js';
import type { Land } from '../../values/land.js';
import { checkLimit, formatCount } from '../../values/limits.js';
import { lazy } from '../../values/value.js';
import { countryKey, countryOf, DEFAULT_WIDTH, limitParams, usualRadius } from './planning.js';
import { addRoads, type RouteSource, roadStyleParams } from './road-works.js';

const LENGTH_PER_SPACING = 2.5;
const LONGEST_LINK = 20_000;
/** The cells whose links one thread keeps at hand. Their routes stay in the cache for longer. */
const REMEMBERED_CELLS = 4096;

interface PlannedLink extends Link {
  key(): string;
  route(): Route | undefined;
}

/** Links are found a square cell at a time, and each belongs to the cell that holds its middle. */
class Network implements RouteSource {
  private readonly cells = new Map<string, PlannedLink[]>();
  private readonly bounds: Box | undefined;

  constructor(
    private readonly context: NodeContext,
    private readonly land: Land,
    private readonly sites: PointSource,
    private readonly maxLength: number,
    private readonly rules: Rules,
  ) {
    this.bounds = context.bounds;
  }

  key(box: Box): string {
    return contentHash(this.linksNear(box).map((link) => link.key()));
  }

  routes(box: Box): Route[] {
    return this.linksNear(box).flatMap((link) => link.route() ?? []);
  }

  countUnbuilt(box: Box): number {
    return this.linksNear(box).filter((link) => boxOwns(box, ...link.middle) && !link.route()).length;
  }

  countCrowded(box: Box): number {
    return this.givenSites(box).count - this.spacedSites(box).count;
  }

  /** The part of a box in which there can be sites. */
  private inhabited(box: Box): Box | undefined {
    const inBounds = intersectBoxes(box, this.bounds ?? box);
    return inBounds && intersectBoxes(inBounds, this.sites.extent ?? box);
  }

  private givenSites(box: Box): Points {
    const within = this.inhabited(box);
    if (!within) return createPoints({ x: new Float64Array(0), z: new Float64Array(0) });
    const advice = 'Raise the spacing of the sites, or shorten maxLength.';
    checkLimit('roadSites', this.sites.candidates(within), 'sites to link at once', advice);
    return this.sites.inBox(within);
  }

  /** Of sites that are too near each other, one. */
  private spacedSites(box: Box): Points {
    const distance = leastSiteDistance(this.rules);
    const near = this.givenSites(padBox(box, distance));
    return clipPoints(prune(near, { radius: near.x.map(() => distance / 2), seed: this.context.seed, rounds: 1 }), box);
  }

  private linksNear(box: Box): PlannedLink[] {
    const { maxLength } = this;
    const around = this.inhabited(padBox(box, linkReach(maxLength, this.rules)));
    if (!around) return [];
    const advice = 'Ask about a smaller area, or raise the spacing of the sites.';
    const count = Math.max(this.sites.candidates(around), boxArea(around) / (maxLength * maxLength));
    checkLimit('roadSites', count, 'sites to link at once', advice);
    return cellsOf(around, maxLength).flatMap((cell) => this.linksOf(cell).filter((link) => boxesTouch(link.box, box)));
  }

  private linksOf(cell: Box): PlannedLink[] {
    const { cells, maxLength, rules } = this;
    let links = cells.get(`${cell}`);
    if (!links) {
      const sites = this.spacedSites(padBox(cell, decidingReach(maxLength, rules)));
      links = linksIn(cell, sites, maxLength, rules).map((link) => this.planned(link));
      if (cells.size >= REMEMBERED_CELLS) cells.clear();
      cells.set(`${cell}`, links);
    }
    return links;
  }

  private planned(link: Link): PlannedLink {
    const { context, land, rules, bounds } = this;
    const key = lazy(() => contentHash(link, bounds, countryKey(land, rules, link.box)));
    const plan = (): Route | undefined => planLink(countryOf(land, bounds), link, rules, `${context.salt}/${link.name}`);
    return { ...link, key, route: () => context.cached(`link ${key()}`, plan) };
  }
}

export const roadNetwork = /* @__PURE__ */ defineNode({
  type: 'road-network',
  revision: 1,
  family: 'Land',
  help: 'Links each site to its near neighbours by roads that meet only at the sites. It works in endless worlds too.',
  output: 'land',
  params: () => ({
    land: param.input(['land'], 'The land to build on.'),
    sites: param.input(['points'], 'The places to link.'),
    maxLength: param
      .number({
        help: `Sites farther apart than this are not linked. Default: ${LENGTH_PER_SPACING} times their spacing.`,
        unit: 'm',
        min: 10,
        max: LONGEST_LINK,
      })
      .optional(),
    ...limitParams(`${DEFAULT_WIDTH}`),
    ...roadStyleParams(),
  }),
  evaluate(params, context) {
    const { land, sites, width = DEFAULT_WIDTH, minRadius = usualRadius(width) } = params;
    const rules = rulesFor({ ...params, width, minRadius }, land.surface.cellSize);
    const least = leastSiteDistance(rules);
    const { maxLength = Math.min(LENGTH_PER_SPACING * Math.max(sites.spacing, 1.5 * least), LONGEST_LINK) } = params;
    if (maxLength < least) {
      const message = `found ${maxLength}, but a road of this width and minRadius needs ${Math.ceil(least)} m between two sites. Raise it.`;
      context.fail('INVALID_VALUE', message, ['maxLength']);
    }
    const network = new Network(context, land, sites, maxLength, rules);
    context.tally({
      count: (box) => network.countUnbuilt(box),
      warning: (unbuilt) => ({
        code: 'LINK_NOT_BUILT',
        message: `${formatCount(unbuilt)} of its links found no way: a site is in water or on claimed ground, or maxGrade, minRadius or maxSpan is too strict.`,
        unbuilt,
      }),
    });
    context.tally({
      count: (box) => network.countCrowded(box),
      warning: (crowded) => ({
        code: 'SITES_CROWDED',
        message: `${formatCount(crowded)} of its sites were left out for lying within ${Math.ceil(least)} m of another.`,
        crowded,
      }),
    });
    return addRoads(context, land, network, params);
  },
});
