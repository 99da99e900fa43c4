import { clamp } from '../../math/scalar.js';
import { checkKeys } from '../../values/check-keys.js';
import { areaOf } from '../../values/flat.js';
import { checkLimit } from '../../values/limits.js';
import { fenceIn } from '../fence.js';
import type { SettlementOptions, SettlementPlan } from '../plan.js';
import { surveyPlot } from '../plot/plot.js';
import { laySpine } from '../plot/spine.js';
import { raiseSteading } from '../plot/steading.js';
import { fillSlot } from '../props.js';
import { laneWidth, layRoadTiles } from '../road-tiles.js';
import { layMemorials, memorialDepth } from './memorials.js';
import { layPaths } from './paths.js';
import { gravePitch, layTombs } from './tombs.js';
import { keepTreeSpots } from './trees.js';

/**
 * Plans a cemetery: an avenue from the gate, paths off it, memorials with clear ground around them, and rows of tombs
 * that all face one way.
 *
 * @example
 * const plan = planCemetery({ seed: 7, center: [0, 0], size: 60, recipe: kitRecipe('cemetery') });
 */
export function planCemetery(options: SettlementOptions): SettlementPlan {
  checkKeys(options, 'seed center size boundary recipe site');
  const { draft, yaw } = surveyPlot(options, 'cemetery');
  const area = areaOf(draft.boundary);
  const pitch = gravePitch(draft);
  checkLimit('graves', area / (pitch[0] * pitch[1]), 'graves in one cemetery', 'Draw a smaller boundary.');

  const dice = draft.dice('cemetery');
  const span = Math.sqrt(area);
  const spine = laySpine(draft, yaw, {
    width: laneWidth(draft, clamp(span / 14, 2, 3.5)),
    offset: dice.roll('offset', -0.12, 0.12),
    // It ends before the chief memorial.
    reach: clamp(1 - (memorialDepth(draft) + 4) / span, 0.45, 0.92),
    bow: 0,
  });
  const { wanted } = raiseSteading(draft, spine.at);
  const plots = layPaths(draft, spine, pitch);
  fenceIn(draft);
  layRoadTiles(draft);
  layMemorials(draft, spine);
  const treeSpots = keepTreeSpots(draft, spine.yaw);
  layTombs(draft, spine, plots, pitch);
  draft.areas.push({ id: 'graves', kind: 'graves', outline: draft.boundary });
  fillSlot(draft, 'scatter_props', treeSpots, { gaps: { prop: 0 } });
  return draft.finish(wanted);
}
