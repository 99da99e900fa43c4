export const CASES = {
  continents: [{ nodes: { it: { type: 'continents', radius: 300 } } }],
  craters: [{ nodes: { it: { type: 'craters', radius: 40, center: [3, -30, 0], density: 1 } } }],
};
