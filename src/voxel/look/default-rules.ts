import type { BlockWorldOptions } from '../options.js';

type Rules = Required<Pick<BlockWorldOptions, 'layers' | 'ores' | 'trees' | 'plants'>>;

/** What a world has unless it is told otherwise. Shores, pines and snow go by the sea's level, if there is one. */
export function defaultRules({ seaLevel, voxelSize = 1 }: Pick<BlockWorldOptions, 'seaLevel' | 'voxelSize'>): Rules {
  const above = (blocks: number): number => (seaLevel ?? 0) + blocks * voxelSize;
  const blend = (blocks: number): number => blocks * voxelSize;
  const coast = seaLevel !== undefined;
  const on = ['grass'];
  const woods = { on, patches: { size: 190, share: 0.34 } };
  const lowland = coast ? { maxHeight: above(34), blend: blend(14) } : {};
  const upland = coast ? { minHeight: above(24), maxHeight: above(86), blend: blend(14) } : { density: 0.3 };
  const flowers = (block: string, size: number): Rules['plants'][number] => ({
    block,
    on,
    density: 0.2,
    patches: { size, share: 0.1 },
  });
  return {
    layers: [
      ...(coast
        ? [
            { block: 'snow', depth: 2, minHeight: above(102), blend: blend(16), maxSlope: 56 },
            { block: 'stone', minHeight: above(94), blend: blend(16) },
            { block: 'sand', depth: 3, maxHeight: above(1), blend: blend(1.8), maxSlope: 40 },
            { block: 'gravel', depth: 2, maxHeight: above(-1) },
          ]
        : []),
      { block: 'grass', depth: 1, maxSlope: 54 },
      { block: 'dirt', depth: 3, maxSlope: 50 },
      { block: 'stone' },
    ],
    ores: [
      { block: 'coal', share: 0.008, radius: 1.7 },
      { block: 'iron', share: 0.004 },
      { block: 'gold', share: 0.001, radius: 1.2 },
    ],
    trees: [
      {
        shape: 'cone',
        leaves: 'needles',
        ragged: 0.25,
        density: 0.7,
        on,
        patches: { size: 190, share: 0.5 },
        ...upland,
      },
      { shape: 'column', trunk: 'birch-log', leaves: 'birch-leaves', density: 0.12, ...woods, ...lowland },
      { leaves: 'autumn-leaves', density: 0.07, ...woods, ...lowland },
      { density: 0.45, ...woods, ...lowland },
      { height: [8, 13], radius: [3.5, 5], density: 0.028, on, maxSlope: 25 },
    ],
    plants: [
      flowers('poppy', 41),
      flowers('daisy', 33),
      flowers('cornflower', 29),
      { block: 'tuft', on, density: 0.3, patches: { size: 17, share: 0.6 } },
    ],
  };
}
