import type { BlockType } from '../../values/blocks.js';
import { lazy } from '../../values/value.js';
import { blockPattern } from './patterns.js';

const GRASS = '#7aa548';
/** Lighter than the top, or every step of a meadow draws a dark line. */
const TURF = '#8cb854';
const DIRT = '#b08f62';
const STONE = '#aeaba6';
const WHITE = '#ffffff';

/** The block types that every world has. */
export const builtInBlocks = /* @__PURE__ */ lazy((): readonly BlockType[] => {
  const [grain, rock, leaves, bark, planks, bricks] = (
    ['grain', 'rock', 'leaves', 'bark', 'planks', 'bricks'] as const
  ).map((name) => blockPattern(name));
  const ore = (name: string, accent: string): BlockType => ({
    name,
    texture: blockPattern('flecks', { color: STONE, accent }),
  });
  return [
    {
      name: 'grass',
      color: { top: GRASS, side: WHITE, bottom: DIRT },
      texture: { top: grain, side: blockPattern('turf', { color: DIRT, accent: TURF }), bottom: grain },
    },
    { name: 'dirt', color: DIRT, texture: grain },
    { name: 'stone', color: STONE, texture: rock },
    { name: 'sand', color: '#e3d3a0', texture: grain },
    { name: 'gravel', color: '#aaa28f', texture: rock },
    { name: 'snow', color: '#f4f7fb', texture: grain },
    { name: 'water', color: '#3a93b0', opacity: 0.7, roughness: 0.15, solid: false, role: 'water' },
    { name: 'log', color: '#7d5a3a', texture: bark },
    { name: 'birch-log', texture: blockPattern('bark', { color: '#f2ecdd', accent: '#5c554c' }) },
    { name: 'leaves', color: '#66a044', texture: leaves },
    { name: 'birch-leaves', color: '#9cba4c', texture: leaves },
    { name: 'autumn-leaves', color: '#dd9a3c', texture: leaves },
    { name: 'needles', color: '#4a8257', texture: leaves },
    ore('coal', '#38373b'),
    ore('iron', '#cf9468'),
    ore('gold', '#f7cd4a'),
    { name: 'planks', color: '#c59c64', texture: planks },
    { name: 'masonry', color: '#c4bcab', texture: bricks },
    { name: 'plaster', color: '#f3e7cc', texture: grain },
    { name: 'tiles', color: '#bf5f40', texture: planks },
    { name: 'glass', color: '#bfe0ea', opacity: 0.35, roughness: 0.1 },
    { name: 'lamp', color: '#ffcf7a', glow: 1 },
    { name: 'tuft', color: '#86ad4c', model: 'tuft' },
    { name: 'poppy', color: '#e5493a', model: 'flower' },
    { name: 'daisy', color: '#fbf6e4', model: 'flower' },
    { name: 'cornflower', color: '#6f86e8', model: 'flower' },
  ];
});
