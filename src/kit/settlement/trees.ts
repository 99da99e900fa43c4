import { hashSeed, type Seed } from '../../math/hash.js';
import { plantAsset } from '../../plants/plant-asset.js';
import { growTree } from '../../plants/tree/grow-tree.js';
import type { TreeOptions } from '../../plants/tree/options.js';
import type { Asset } from '../../values/asset.js';

const FRUIT_TREE: TreeOptions = {
  height: 5,
  crownWidth: 5.2,
  crownBase: 0.3,
  clumpSize: 0.42,
  gnarl: 0.7,
  roots: 3,
  triangles: [1500, 400, 90],
};
const BUSH: TreeOptions = { preset: 'bush', height: 1.15, crownWidth: 2, clumpSize: 0.6, triangles: [700, 200, 60] };

export const TREES = {
  'apple tree': FRUIT_TREE,
  'cherry tree': { ...FRUIT_TREE, leafColor: '#fad2c8', barkColor: '#5a4440' },
  'lime tree': { height: 9, crownWidth: 7.5, crownBase: 0.3, triangles: [1900, 500, 100] },
  'garden bush': BUSH,
  'flowering bush': { ...BUSH, leafColor: ['#7fae56', '#f3c6c0'] },
  yew: {
    height: 6,
    crownShape: 'column',
    crownWidth: 2.5,
    crownBase: 0.08,
    leader: 0.9,
    gnarl: 0.15,
    lean: 2,
    branches: [20, 2],
    clumpSize: 0.75,
    leafColor: '#4b7f4c',
    barkColor: '#6b4a3a',
    triangles: [1900, 500, 100],
  },
} satisfies Record<string, TreeOptions>;

export function treeAsset(name: keyof typeof TREES, seed: Seed): Asset {
  return plantAsset(growTree({ ...TREES[name], seed: hashSeed(seed, name) }), { name });
}
