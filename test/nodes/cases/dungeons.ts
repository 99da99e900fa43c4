import { crate, ground, hills } from './parts.js';

const small = { type: 'dungeon', size: [11, 7], roomSize: 3, props: 0.1 };

export const CASES = {
  dungeon: [
    { nodes: { it: { ...small, ceiling: true } } },
    { nodes: { it: { ...small, style: 'caves', props: 0, center: [-9, 5], yaw: 30 } } },
    {
      nodes: {
        hills,
        ground,
        crate: { type: 'box' },
        it: { ...small, land: 'ground', models: { wall: 'crate', props: crate } },
      },
    },
  ],
};
