// Every number in a case is nudged in turn, so these are small. The walls run across the borders of the tiles.

import { crate } from './parts.js';

const hills = { type: 'noise', amplitude: 25 };
const ground = { type: 'terrain', height: 'hills', cellSize: 4 };
const woods = { type: 'scatter', land: 'ground', spacing: 16, assets: crate };
const on = (it, more = {}) => ({ nodes: { hills, ground, ...more, it: { land: 'ground', ...it } }, output: 'it' });
const alone = (it) => ({ nodes: { it } });

// biome-ignore format: a row of points
const through = [[-45, 30], [-20, 20], [5, 12], { at: [20, -20], height: 2 }];

export const CASES = {
  wall: [
    on({ type: 'wall', land: 'woods', through, openings: [{ at: [-20, 20] }] }, { woods }),
    on({ type: 'wall', path: 'ring.outline', crown: 'battlements' }, { ring: { type: 'circle', radius: 18 } }),
    alone({ type: 'wall', through: through.slice(1, 3), height: 1, brick: 'crate.gltf' }),
  ],
  house: [
    on({ type: 'house', land: 'woods', center: [-14, 9], yaw: 30, palette: ['#aa8866'] }, { woods }),
    alone({ type: 'house', size: 4, windows: false }),
  ],
  tower: [
    on(
      { type: 'tower', land: 'rampart', centers: [through[1], { at: through[2], storeys: 1 }] },
      { rampart: { type: 'wall', land: 'ground', through: through.slice(1, 3) } },
    ),
    on(
      { type: 'tower', land: 'rampart', path: 'rampart', storeys: 1 },
      { rampart: { type: 'wall', land: 'ground', through: through.slice(1, 3) } },
    ),
  ],
};
