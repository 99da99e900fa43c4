// What the nodes that plan roads share: the parameters of a road's look, and building routes into a land.

import { z } from 'zod';
import { param } from '../../graph/params.js';
import { hexColor } from '../../math/color.js';
import { contentHash } from '../../math/content-hash.js';
import { withFirmAbutments } from '../../roads/build/abutments.js';
import { claimDistances } from '../../roads/build/claims.js';
import { roadCoats } from '../../roads/build/coats.js';
import { type Deck, deckOf } from '../../roads/build/deck.js';
import { bedMargin, hillsideOf, type Site } from '../../roads/build/earthworks.js';
import { type Decks, JOIN_REACH, joinDecks } from '../../roads/build/junctions.js';
import { SURFACES } from '../../roads/build/paint.js';
import { PIECE_REACH, type PieceOptions, piecesIn } from '../../roads/build/pieces.js';
import { featuresOf } from '../../roads/build/plan-features.js';
import { reshape } from '../../roads/build/reshape.js';
import type { Route } from '../../roads/route.js';
import { distancesToWorks, opensForRoads, waterLevels } from '../../terrain/land-queries.js';
import { type Box, boxesTouch, intersectBoxes, padBox, uniteBoxes } from '../../values/box.js';
import type { Ground, Land } from '../../values/land.js';
import { boxOfSamples } from '../../values/samples.js';
import { lazy } from '../../values/value.js';
import { OUT_OF_REACH, type Works } from '../../values/works.js';
import { addWorks, type Builder } from '../land/add-works.js';
import { type Marks, marksOf } from '../land/marks.js';

const REMEMBERED_BOXES = 256;
/** Metres beyond a route's edge that its rounded ends and its stonework may reach. */
const VERGE = 8;

/** The roads that a node has planned. */
export interface RouteSource {
  /** See `Works`. */
  readonly shownTo?: number;
  readonly locate?: Works['locate'];
  /** See `Deck` and `PieceOptions`. */
  readonly draped?: boolean;
  readonly bare?: boolean;
  /** Whether its banks steepen on a hillside, so that they end near the road. */
  readonly terraced?: boolean;
  readonly mouths?: PieceOptions['mouths'];
  /** Boxes that hold all the routes that touch this one, if they are known without planning any. */
  homes?(box: Box): readonly Box[];
  /** Covers every route that touches the box, whole. */
  key(box: Box): string;
  /** At least the routes that touch the box, edges included, each whole. */
  routes(box: Box): readonly Route[];
}

/** For a node to spread among its own parameters. */
export const STONE_COLOR = '#c8bca2';

export function roadStyleParams() {
  return {
    surface: z.enum(['dirt', 'gravel', 'paved']).prefault('dirt').meta({ description: 'What the road is made of.' }),
    color: param.color('Of the surface, as "#rrggbb" in quotes. Default: by surface.').optional(),
    stoneColor: param.color('Of bridges and retaining walls, as "#rrggbb" in quotes.').prefault(STONE_COLOR),
    shoulder: param
      .number({ help: 'The farthest that cuttings and embankments reach.', unit: 'm', min: 1, max: 100 })
      .prefault(16),
    shoulderGrade: param
      .number({ help: 'Of cuttings and embankments, as rise over run. Deep ones are steeper.', min: 0.1, max: 5 })
      .prefault(0.7),
  };
}

export type RoadStyle = z.output<z.ZodObject<ReturnType<typeof roadStyleParams>>> &
  Partial<Marks> & {
    /** The limit that the routes were planned to. The plan states it, and `check` holds their surface to it. */
    readonly maxGrade?: number;
  };

/** A node's decks and all before them, by its works and by the ground that it left. */
const decksOf = /* @__PURE__ */ new WeakMap<Works | Ground, (box: Box) => Decks>();

/** Remembers the latest answers. Without that, each road in a chain would ask twice of the one before. */
function remembered<Result>(answer: (box: Box) => Result): (box: Box) => Result {
  const known = new Map<string, Result>();
  return (box) => {
    const name = box.join();
    const result = known.get(name) ?? answer(box);
    if (known.size >= REMEMBERED_BOXES) known.clear();
    known.set(name, result);
    return result;
  };
}

function drapedDeck(route: Route): Deck {
  const deck = deckOf(route);
  return { ...deck, key: contentHash(deck.key, 'draped'), draped: true };
}

/** For a box, the node's decks and the land's, with their junctions made. They are right within that box. */
function deckSource(context: Builder, land: Land, source: RouteSource, site: Site): (box: Box) => Decks {
  const latest = land.works.map((works) => decksOf.get(works)).findLast(Boolean);
  const made = new WeakMap<Route, Deck>();
  const deckFor = (route: Route): Deck => {
    const deck =
      made.get(route) ?? (source.draped ? drapedDeck(route) : withFirmAbutments(deckOf(route), site, land.surface));
    made.set(route, deck);
    return deck;
  };
  const decksIn = (box: Box): Deck[] =>
    source
      .routes(box)
      .filter(({ x }) => x.length > 1)
      .map(deckFor);
  return remembered((box) => {
    // Only what overlaps a deck can change it, so the search follows the decks and plans no other settlement.
    const around = padBox(box, 2 * JOIN_REACH);
    const alongDecks = (from: Box): Box =>
      decksIn(from)
        .filter((deck) => boxesTouch(deck.box, from))
        .reduce((all, deck) => uniteBoxes(all, intersectBoxes(padBox(deck.box, VERGE), around) ?? all), from);
    const reached = alongDecks(alongDecks(padBox(box, VERGE)));
    const earlier = lazy((): Deck[] => {
      const before = latest?.(reached);
      return before ? [...before.earlier, ...before.own] : [];
    });
    const own = decksIn(reached).sort((a, b) => (a.id < b.id ? -1 : 1));
    return {
      // Most who ask want only the node's own, and where it has none the chain before it need not be walked.
      get earlier(): Deck[] {
        return earlier();
      },
      own: own.length > 0 ? joinDecks({ own, earlier: earlier() }, context.cached) : own,
    };
  });
}

/** For a node that reshapes the ground again after its roads: earlier roads find those by the final ground. */
export function keepRoads(withRoads: Land, reshaped: Land): void {
  const decks = decksOf.get(withRoads.surface);
  if (decks) decksOf.set(reshaped.surface, decks);
}

/** The land with the routes built into it. `style` may be all of a node's parameters. */
export function addRoads(context: Builder, land: Land, source: RouteSource, style: RoadStyle): Land {
  const { surface, color = SURFACES[surface].color, stoneColor, shoulder, shoulderGrade, maxGrade } = style;
  const { cellSize } = land.surface;
  const others = land.works.filter((works) => !decksOf.has(works) && !opensForRoads(works) && !works.enclosures);
  const site: Site = {
    cellSize,
    slope: shoulderGrade,
    shoulder: Math.max(shoulder, 2 * Math.max(...cellSize)),
    hillside: source.terraced ? (x, z) => hillsideOf(land.surface, x, z) : undefined,
    waterLevels: (positions) => waterLevels(land, positions),
    clearances: (positions, maxDistance) => distancesToWorks(others, positions, maxDistance),
  };
  const earthworksReach = 2 * bedMargin(site) + site.shoulder;
  const reach = Math.ceil(Math.max(earthworksReach, PIECE_REACH) + 2 * JOIN_REACH);
  const look = contentHash(context.seed, surface, color, stoneColor, shoulder, shoulderGrade, maxGrade);
  const keyInReach = remembered((box) => {
    const around = padBox(box, reach);
    const homes = source.homes?.(around);
    // Only ground near the routes counts. Otherwise each node of a chain would look farther than the next, without end.
    const read = homes?.map((home) => intersectBoxes(around, padBox(home, reach)) ?? around) ?? [around];
    return contentHash(look, source.key(around), ...read.map((part) => land.groundKey(part)));
  });
  const key = (box: Box): string => (source.homes?.(padBox(box, reach)).length === 0 ? OUT_OF_REACH : keyInReach(box));
  const decks = deckSource(context, land, source, site);
  const label = { node: context.name, tags: [], attributes: {} };
  const paint = { color: hexColor(color), wear: SURFACES[surface].wear };
  const pieceOptions: PieceOptions = {
    label,
    seed: context.seed,
    paint,
    stoneColor: hexColor(stoneColor),
    bare: source.bare,
    mouths: source.mouths,
    waterLevels: site.waterLevels,
    allDecks(ground, box) {
      const { earlier, own } = (decksOf.get(ground) ?? decks)(box);
      return [...earlier, ...own];
    },
  };
  const cached = (box: Box, compute: () => Float64Array): Float64Array =>
    context.cached(`finest ${key(box)} ${box}`, compute);

  const built: Land = addWorks(context, land, {
    role: 'road',
    marks: marksOf(style),
    roles: ['road', 'bridge'],
    key,
    shownTo: source.shownTo,
    locate: source.locate,
    coats: roadCoats({
      before: land.surface,
      after: () => built.surface,
      color: paint.color,
      reach: earthworksReach,
      decks: (box) => decks(box).own,
    }),
    reshape: source.draped
      ? undefined
      : (lattice, heights) => reshape({ site, ground: land.surface, decks, cached }, lattice, heights),
    distances(positions, maxDistance) {
      if (positions.x.length === 0) return new Float64Array(0);
      const { own } = decks(padBox(boxOfSamples(positions), maxDistance));
      return claimDistances(own, positions, maxDistance);
    },
    pieces: (box, ground) => piecesIn(box, decks(padBox(box, PIECE_REACH)), ground, pieceOptions),
    plan: (box, ground) =>
      decks(box)
        .own.filter((deck) => boxesTouch(deck.box, box))
        // A whole line hangs on all that it meets.
        .flatMap((deck) => decks(deck.box).own.filter(({ id }) => id === deck.id))
        .flatMap((deck) => featuresOf(deck, { ...label, attributes: maxGrade ? { maxGrade } : {} }, ground)),
  });
  decksOf.set(built.works[land.works.length], decks).set(built.surface, decks);
  return built;
}
