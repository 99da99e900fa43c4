import { shape } from './parts.js';

const WOODY = ['oak', 'pine', 'birch', 'willow', 'palm', 'dead-tree', 'bush'];

export const CASES = {
  ...Object.fromEntries(WOODY.map((type) => [type, [shape({ type, height: 9, variants: 2 })]])),
  tree: [shape({ type: 'tree', preset: 'birch', height: 7, droop: [0, 0.5], leafColor: '#d08030', variants: 2 })],
};
