// A building that stands badly is built all the same, with a warning.

import type { NodeContext } from '../../graph/define-node.js';
import { type Box, boxOwns, type Vec2 } from '../../values/box.js';
import type { Land } from '../../values/land.js';
import { formatCount } from '../../values/limits.js';
import { lazy } from '../../values/value.js';
import { anchorOf, claimsNear, type Lot, lotsNear } from './lots.js';
import { collisionOf, MISHAPS } from './mishaps.js';
import { siteOfWorks } from './shared-masonry.js';

export function tallyMishaps(context: NodeContext, land: Land, lots: readonly Lot[]): void {
  const { type } = lots[0].building;
  const isWithin = (lot: Lot, box: Box): boolean =>
    lot.wall ? claimsNear([lot], box).length > 0 : boxOwns(box, ...anchorOf(lot));
  // A player may have moved or deleted some.
  const builtIn = (output: Land | undefined, box: Box): Lot[] => {
    const works = output?.works.find(({ node, buildings }) => node === context.name && buildings);
    return lotsNear((works && siteOfWorks(works)?.lots) ?? [], box);
  };
  for (const { code, find, house, wall } of MISHAPS) {
    context.tally({
      count: (box, output) => builtIn(output, box).flatMap((lot) => find(output as Land, lot, box)).length,
      warning(count, box, output) {
        const placesOf = (lot: Lot): Vec2[] => find(output as Land, lot, box);
        const [at] = placesOf(builtIn(output, box).find((lot) => placesOf(lot).length > 0) as Lot);
        const more = count > 1 ? ` It happens in ${formatCount(count)} places.` : '';
        return {
          code,
          message: `the ${type} at [${at.map((value) => Math.round(10 * value) / 10).join(', ')}] ${type === 'wall' ? wall : house}.${more}`,
          at,
          count,
        };
      },
    });
  }
  const collisions = lazy(() => lots.map((lot) => collisionOf(land, lot)).filter((place) => place !== undefined));
  context.tally({
    count: (box) => collisions().filter((place) => boxOwns(box, ...place)).length,
    warning(count) {
      const [at] = collisions();
      const message = `it runs into a settlement's building at [${at.join(', ')}]. Move it, or put the settlement after it, so that its buildings keep off.`;
      return { code: 'BUILDING_IN_THE_WAY', message, at, count };
    },
  });
  context.tally({
    count: () => 0,
    beyond: (bounds) => lots.filter((lot) => !isWithin(lot, bounds)).length,
    warning: (outside) => ({
      code: outside === lots.length ? 'NOTHING_PLACED' : 'BUILDING_OUTSIDE',
      message: `${lots.length > 1 ? `${formatCount(outside)} of its buildings lie` : 'it lies'} outside the world's bounds.`,
      wanted: lots.length,
      placed: lots.length - outside,
    }),
  });
}
