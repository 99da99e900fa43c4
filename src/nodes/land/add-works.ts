import type { NodeContext } from '../../graph/define-node.js';
import { contentHash } from '../../math/content-hash.js';
import { afarOf } from '../../terrain/afar.js';
import { coatCover } from '../../terrain/coat-cover.js';
import { createGround, sharedHeights } from '../../terrain/ground.js';
import { bareKeyOf, withBareKey } from '../../terrain/land-keys.js';
import { isLoose, keepOutOfEnclosures, sparedByWorks } from '../../terrain/land-queries.js';
import { type Box, padBox } from '../../values/box.js';
import type { Ground, Land, Layer } from '../../values/land.js';
import { boxOfSamples, type Lattice } from '../../values/samples.js';
import { lazy } from '../../values/value.js';
import { OUT_OF_REACH, type Works } from '../../values/works.js';
import { markedWorks } from './marks.js';
import { checkSalt } from './stage.js';

/** What building into a land needs of a node's context. */
export type Builder = Pick<NodeContext, 'name' | 'salt' | 'seed' | 'cached' | 'fail'>;

function withWorks(context: Builder, land: Land, works: Works): Land {
  const { cellSize } = land.surface;
  // The ground in a box hangs on samples up to a cell beyond it.
  const cell = Math.max(...cellSize);
  const groundKey = (box: Box): string => {
    const own = works.key(padBox(box, cell));
    return own === OUT_OF_REACH ? land.groundKey(box) : contentHash(land.groundKey(box), own);
  };
  const sample = (lattice: Lattice): Float64Array => {
    const box = boxOfSamples(lattice);
    if (works.key(padBox(box, cell)) === OUT_OF_REACH) return sharedHeights(land.surface, lattice);
    return context.cached(`ground ${groundKey(box)} ${box} ${lattice.x.step} ${lattice.z.step}`, () => {
      const heights = land.surface.heights(lattice);
      works.reshape?.(lattice, heights);
      return heights;
    });
  };
  const surface = works.reshape ? createGround({ cellSize, sample }) : land.surface;
  const reach = lazy(() => cell + Math.max(0, ...land.layers.filter(isLoose).map((layer) => layer.claimReach())));
  const cover = works.coats ? coatCover(land.cover, works.coats) : land.cover;
  const keyOver = (before: string, box: Box): string => {
    const own = works.key(box);
    // A new kind of cover shows in the weights of every tile.
    const isUnseen = own === OUT_OF_REACH && cover.kinds.length === land.cover.kinds.length;
    return isUnseen ? before : contentHash(before, works.node, works.marks, own);
  };
  const built: Land = {
    ...land,
    key: (box) => keyOver(land.key(box), padBox(box, reach())),
    groundKey,
    surface,
    cover,
    works: [...land.works, works],
    layers: land.layers.map((layer) => clearedBy(layer, works, surface)),
  };
  const bareKey = bareKeyOf(land);
  return withBareKey(built, (box) => keyOver(bareKey(box), padBox(box, cell)));
}

/** Loose things make way for the works, and a fence opens for them. */
export function clearedBy(layer: Layer, works: Works, surface: Ground): Layer {
  const { palette } = layer;
  return isLoose(layer) && palette
    ? layer.thinned((claims) => sparedByWorks(keepOutOfEnclosures(claims, [works]), [works], surface, palette()))
    : (layer.openedFor?.(works) ?? layer);
}

function withWorksNearAndFar(context: Builder, land: Land, works: Works): Land {
  const of = withWorks(context, land, works);
  const { shownTo = Infinity } = works;
  const earlier = afarOf(land);
  if (earlier && earlier.beyond < shownTo)
    return { ...of, afar: { of, beyond: earlier.beyond, land: withWorksNearAndFar(context, earlier.land, works) } };
  return shownTo < Infinity ? { ...of, afar: { of, beyond: shownTo, land } } : of;
}

/** The land with a node's works built into it: its ground reshaped and coated, and loose things cleared off them. */
export function addWorks(context: Builder, land: Land, built: Omit<Works, 'node' | 'salt'>): Land {
  checkSalt(context, land);
  return withWorksNearAndFar(context, land, markedWorks({ ...built, node: context.name, salt: context.salt }));
}
