import { treeFrom } from '../../plants/tree/grow-tree.js';
import { TREE_PRESETS, type TreePreset } from '../../plants/tree/presets.js';
import { defineSpecies } from './species.js';

function woody(type: TreePreset, help: string, variants = 5): ReturnType<typeof defineSpecies> {
  const traits = TREE_PRESETS[type];
  return defineSpecies({
    type,
    revision: 2,
    help,
    height: traits.height,
    variants,
    grow: (random) => treeFrom(traits, random),
  });
}

export const oak = /* @__PURE__ */ woody('oak', 'A stout, broad-leaved tree with a full, round crown.');
export const pine = /* @__PURE__ */ woody('pine', 'A tall, tiered conifer.');
export const birch = /* @__PURE__ */ woody('birch', 'A slender tree with white bark and an airy crown.');
export const willow = /* @__PURE__ */ woody('willow', 'A weeping tree for the waterside.', 3);
export const palm = /* @__PURE__ */ woody('palm', 'A curved, ringed trunk under a head of fronds.', 4);
export const deadTree = /* @__PURE__ */ woody('dead-tree', 'A bare, crooked, weathered tree.', 3);
export const bush = /* @__PURE__ */ woody('bush', 'A low, leafy mound.', 4);
