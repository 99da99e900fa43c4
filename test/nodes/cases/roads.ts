// Every number in a case is nudged in turn, and each nudge plans the roads again. So these are small, with few numbers.

const hills = { type: 'noise', amplitude: 12 };
const ground = { type: 'terrain', height: 'hills', cellSize: 4 };
const on = (it, more = {}) => ({
  bounds: [-70, -70, 70, 70],
  nodes: { hills, ground, ...more, it: { ...it, land: 'ground' } },
  output: 'it',
});

export const CASES = {
  road: [
    on({
      type: 'road',
      through: [
        [-45, -30],
        [40, 35],
      ],
    }),
    on({ type: 'road', path: 'ring.outline' }, { ring: { type: 'circle', radius: 35 } }),
  ],
  'road-network': [
    on({ type: 'road-network', sites: 'places', width: 2 }, { places: { type: 'poisson-points', spacing: 80 } }),
  ],
};
