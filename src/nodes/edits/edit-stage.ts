// A land or a scene after edits to its things.

import { contentHash } from '../../math/content-hash.js';
import { comeWithin } from '../../settlement/claims.js';
import { withWorksReplaced } from '../../terrain/afar.js';
import { withOtherLayers } from '../../terrain/land-keys.js';
import { CROWN_REACH, distancesToWorks, waterLevels } from '../../terrain/land-queries.js';
import { type Box, padBox } from '../../values/box.js';
import { planOfPlace, type ThingEdit } from '../../values/edits.js';
import { boxAround, subdivide } from '../../values/flat.js';
import type { Land } from '../../values/land.js';
import { addWorks, type Builder } from '../land/add-works.js';
import type { Stage } from '../land/stage.js';
import { keepRoads } from '../roads/road-works.js';
import { groundWorks } from '../settlement/grounds.js';
import { footprintOf, positionsOf } from '../settlement/outlines.js';
import { plotWorks } from '../settlement/plots.js';
import { type Look, rememberedFor } from '../settlement/settlement.js';
import { CLAIM_REACH, EditedLayers } from './edited-layers.js';
import { withoutLeavers } from './edited-works.js';
import type { Fate, Placed, Setting } from './fate.js';
import { Fates, mayBeBuilding } from './fates.js';
import type { EditsById, Entry } from './ledger.js';
import { type PlotOptions, Plots, plotReach } from './plots.js';
import { LayerPopulation, mayHold } from './population.js';
import { placementOf } from './pose.js';

export interface StageOptions extends PlotOptions {
  readonly context: Builder;
  readonly setting: Setting;
  readonly look: Look;
}

/** Metres that a child keeps from what was there, and from the middle of its parent's new path. */
const [VERGE, PATH_GAP] = [0.1, 0.8];

/** Whether a child that its parent brings along is out of the water, and off lanes, paths and other buildings. */
function hasRoom(child: Placed, land: Land, plots: Plots): boolean {
  if (!child.asset) return true;
  const base = footprintOf(placementOf(child), child.asset);
  const rim = base.length > 2 ? subdivide([...base, base[0]], 0.5) : [planOfPlace(child.position)];
  const positions = positionsOf(rim);
  const parent = child.carrier as Fate;
  const path = subdivide(plots.pathOf(parent) ?? [], 0.5);
  // It was clear of its parent, unless that has another shape now.
  const isAsBefore =
    parent.now?.asset === parent.original?.asset && `${parent.now?.scale}` === `${parent.original?.scale}`;
  const buildings = plots.wallsNear(boxAround(rim), isAsBefore ? parent : undefined);
  return (
    distancesToWorks(land.works, positions, 1).every((metres) => metres > VERGE) &&
    waterLevels(land, positions).every((level, at) => level < land.surface.heightAt(...rim[at])) &&
    !buildings.some((walls) => comeWithin(base.length > 2 ? base : rim, walls, VERGE)) &&
    !path.some((point) => rim.some((place) => comeWithin([place], [point], PATH_GAP)))
  );
}

/** An author's buildings get pads, paths and room. A player's get a foundation, and disturb nothing. */
function withPlots(land: Land, plots: Plots, { context, look, replan }: StageOptions): Land {
  const key = (box: Box): string =>
    contentHash(
      look,
      plots.near(padBox(box, CROWN_REACH)).map((plot) => plot.key()),
    );
  const shared = { key, locate: plots.locate, byHand: true };
  const bases = { ...plotWorks(context, { before: land, laned: land }, plots, look), ...shared };
  if (!replan) return withWorksReplaced(land, [...land.works, { ...bases, node: context.name, salt: context.salt }]);
  const built = addWorks(context, addWorks(context, land, bases), { ...groundWorks(context, plots, look), ...shared });
  keepRoads(land, built);
  return built;
}

/** The same key wherever no entry is near. What is moved also hangs on the place that it came from. */
function keyNear({ key }: Stage, near: (box: Box) => Entry[], { setting, look }: StageOptions): Stage['key'] {
  const hashOf = rememberedFor(({ id, edits, boxes }: Entry): string => {
    const models = edits.map((edit) => ('asset' in edit ? setting.modelOf(edit, id)?.hash : undefined));
    return contentHash(edits, models, boxes.map(key), setting.bounds, look);
  });
  return (box) => {
    const entries = near(box);
    return entries.length > 0 ? contentHash(key(box), entries.map(hashOf)) : key(box);
  };
}

export function editStage(stage: Stage, edits: EditsById, options: StageOptions): { stage: Stage; fates: Fates } {
  const { replan, setting, bounds } = options;
  const population = new LayerPopulation(stage, bounds);
  const fates = new Fates(edits, population, setting);
  const buildings = [...edits.keys()].filter((id) => mayConcernBuilding(stage, id, edits.get(id) ?? []));
  const plots = stage.kind === 'land' && buildings.length > 0 ? new Plots(stage, fates, options) : undefined;
  const fits = rememberedFor((child: Placed) => !replan || !plots || hasRoom(child, stage as Land, plots));
  const layers = new EditedLayers(stage, fates, population, { replan, fits });

  let built = stage;
  let reach = 2 * CLAIM_REACH;
  const near = (box: Box): Entry[] => fates.ledger().near(padBox(box, reach));
  const buildingsNear = (box: Box): Entry[] => near(box).filter(mayBeBuilding);
  if (plots && stage.kind === 'land') {
    reach = replan ? plotReach(stage) + CROWN_REACH : 0;
    const left = withWorksReplaced(
      stage,
      stage.works.map((works) => withoutLeavers(works, fates, buildings)),
    );
    const land = withPlots(left, plots, options);
    const groundKey = (box: Box): string => (buildingsNear(box).length > 0 ? land : stage).groundKey(box);
    built = { ...land, groundKey };
  }
  const edited = { ...built, layers: layers.over(built.layers) };
  if (replan) {
    const replanned = { ...edited, key: keyNear(stage, near, options) };
    return { stage: plots ? replanned : withOtherLayers(replanned, stage), fates };
  }
  const key = plots ? keyNear(stage, buildingsNear, options) : stage.key;
  return { stage: { ...edited, key, editsKey: (box) => layers.key(box) }, fates };
}

function mayConcernBuilding(stage: Stage, id: string, edits: readonly ThingEdit[]): boolean {
  return edits.some((edit) => {
    if ('set' in edit) return false;
    if ('role' in edit && edit.role === 'building') return true;
    const role = 'was' in edit ? edit.was?.role : undefined;
    return role ? role === 'building' : stage.layers.some((layer) => layer.role === 'building' && mayHold(layer, id));
  });
}
