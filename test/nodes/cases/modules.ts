import { ground, hills } from './parts.js';

const block = { type: 'box', size: [2, 1.5, 2] };
const ledge = { type: 'box', size: [2, 0.2, 0.4], translate: [0, 0, 1] };
const tiles = {
  empty: { sockets: 'any' },
  block: { sockets: 'any', model: 'block', parts: [{ model: 'ledge', on: ['south', 'east'], beside: ['empty'] }] },
};
const constraints = [{ type: 'fix', tiles: 'empty', where: 'hills' }];

export const MODULE_CASES = [
  { nodes: { hills, ground, block, ledge, it: { type: 'wfc', land: 'ground', size: [9, 8], yaw: 20, tiles } } },
  { nodes: { hills, block, ledge, it: { type: 'wfc', size: [9, 8], tiles, constraints } } },
  { nodes: { it: { type: 'wfc', kit: 'town', size: [2, 2, 2] } } },
];
