// What the nodes that plan roads share: the parameters of a road's look, and building routes into a land.

import { z } from 'zod';
import type { NodeContext } from '../../graph/define-node.js';
import { param } from '../../graph/params.js';
import { hexColor } from '../../math/color.js';
import { contentHash } from '../../math/content-hash.js';
import { hashSeed } from '../../math/hash.js';
import { BRIDGE_VERGE, claimDistances } from '../../roads/build/claims.js';
import { type Deck, deckOf, runsNear } from '../../roads/build/deck.js';
import { bedMargin, type Site } from '../../roads/build/earthworks.js';
import { MeshBuilder } from '../../roads/build/mesh-builder.js';
import { SURFACES } from '../../roads/build/paint.js';
import { bridgeId, featuresOf } from '../../roads/build/plan-features.js';
import { reshape } from '../../roads/build/reshape.js';
import { addSurface } from '../../roads/build/surface.js';
import type { Route } from '../../roads/route.js';
import { distancesToWorks, waterLevels } from '../../terrain/land-queries.js';
import { type Box, padBox } from '../../values/box.js';
import type { Land } from '../../values/land.js';
import { boxOfSamples } from '../../values/samples.js';
import type { Piece } from '../../values/works.js';
import { addWorks } from '../land/add-works.js';

/** The roads that a node has planned. */
export interface RouteSource {
  /** Covers every route that touches the box, whole. */
  key(box: Box): string;
  /** At least the routes that touch the box, edges included, each whole. */
  routes(box: Box): readonly Route[];
}

/** For a node to spread among its own parameters. */
export function roadStyleParams() {
  const color = (description: string): z.ZodString =>
    z
      .string()
      .regex(/^#[\da-f]{6}$/i, 'a colour is "#rrggbb"')
      .meta({ description });
  return {
    surface: z.enum(['dirt', 'gravel', 'paved']).prefault('dirt').meta({ description: 'What the road is made of.' }),
    color: color('Of the surface, as "#rrggbb". Default: by surface.').optional(),
    stoneColor: color('Of bridges and retaining walls, as "#rrggbb".').prefault('#b3a995'),
    shoulder: param
      .number({ help: 'The farthest that cuttings and embankments reach.', unit: 'm', min: 1, max: 100 })
      .prefault(16),
    shoulderSlope: param
      .number({ help: 'Of cuttings and embankments, as rise over run. Deep ones are steeper.', min: 0.1, max: 5 })
      .prefault(0.7),
  };
}

export type RoadStyle = z.output<z.ZodObject<ReturnType<typeof roadStyleParams>>>;

/** The land with the routes built into it. `style` may be all of a node's parameters. */
export function addRoads(context: NodeContext, land: Land, source: RouteSource, style: RoadStyle): Land {
  const { surface, color = SURFACES[surface].color, stoneColor, shoulder, shoulderSlope } = style;
  const { cellSize } = land.surface;
  const cell = Math.max(...cellSize);
  const others = land.works.filter(({ role }) => role !== 'road');
  const site: Site = {
    cellSize,
    slope: shoulderSlope,
    shoulder: Math.max(shoulder, 2 * cell),
    waterLevels: (positions) => waterLevels(land, positions),
    clearances: (positions, maxDistance) => distancesToWorks(others, positions, maxDistance),
  };
  const reach = 2 * bedMargin(site) + site.shoulder + BRIDGE_VERGE;
  const look = contentHash(context.seed, surface, color, stoneColor, shoulder, shoulderSlope);
  const key = (box: Box): string =>
    contentHash(look, source.key(padBox(box, reach)), land.groundKey(padBox(box, reach)));
  const known = new WeakMap<Route, Deck>();
  const decks = (box: Box): Deck[] =>
    source.routes(box).map((route) => {
      if (!known.has(route)) known.set(route, deckOf(route));
      return known.get(route) as Deck;
    });
  const label = { node: context.name, tags: [], attributes: {} };
  const cached = (box: Box, compute: () => Float64Array): Float64Array =>
    context.cached(`settlements ${key(box)} ${box}`, compute);
  return addWorks(context, land, {
    role: 'road',
    key,
    reshape: (lattice, heights) =>
      reshape(
        { site, ground: land.surface, decks: (box) => ({ own: decks(box), earlier: [] }), cached },
        lattice,
        heights,
      ),
    distances: (positions, maxDistance) =>
      positions.x.length === 0
        ? new Float64Array(0)
        : claimDistances(decks(padBox(boxOfSamples(positions), maxDistance + BRIDGE_VERGE)), positions, maxDistance),
    pieces: (box) =>
      decks(box).flatMap((deck) =>
        runsNear(deck, box, 0).flatMap((run): Piece[] => {
          const builder = new MeshBuilder();
          const paint = { color: hexColor(color), wear: SURFACES[surface].wear, hash: hashSeed(context.seed, deck.id) };
          addSurface(builder, deck, run, paint);
          const mesh = builder.finish('road');
          const onGround = run.span < 0;
          const parent = onGround ? deck.id : bridgeId(deck, run.span);
          const role = onGround ? 'road' : 'bridge';
          return mesh ? [{ ...label, id: `${parent}/${run.first}`, parent, role, mesh, draped: onGround }] : [];
        }),
      ),
    plan: (box) => decks(box).flatMap((deck) => featuresOf(deck, label)),
  });
}
