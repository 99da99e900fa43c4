// Every number in a case is nudged in turn, and each nudge plans the settlement again. So these are small, and of boxes.

const hills = { type: 'noise', amplitude: 25 };
const ground = { type: 'terrain', height: 'hills', cellSize: 4 };
const on = (type, it, more = {}) => ({
  nodes: { hills, ground, ...more, it: { type, land: 'ground', recipe: `${type}.json`, ...it } },
  output: 'it',
});

export const CASES = {
  village: [on('village', { size: 60 })],
  farm: [on('farm', { size: 40, lockGround: true })],
  cemetery: [on('cemetery', { sites: 'places', size: 24 }, { places: { type: 'points', at: [[-20, 5]] } })],
};
