// The built-in plants that are grown from grammars. Each takes all of its chances in the first steps, before `lod`
// decides anything, so that its levels of detail are the same plant.

import { PlantGrower, type PlantRecipe } from '../../plants/lsystem/grow-plant.js';
import { lazy } from '../../values/value.js';
import { defineSpecies, type Species } from '../plants/species.js';

function herb(species: Omit<Species, 'grow'>, recipe: PlantRecipe): ReturnType<typeof defineSpecies> {
  const grower = lazy(() => new PlantGrower({ ...recipe, height: species.height, sides: 3 }));
  return defineSpecies({ ...species, grow: (random) => grower().grow(random.integer(0, 0xffffffff)).plant() });
}

const FERN = `
  #define fronds 11
  #define pairs 15 - 9*min(lod, 1)
  axiom: rosette(0)
  rosette(i) : i < fronds -> [/(137.5*i + random(25)) &(90) g(0.03) ^(80 - 3.4*i - random(6)) \\(random(-14, 14))
      bud(random(0.72, 0.9), random(58, 78), random(0.5) + 0.8 - i/14, i)] rosette(i + 1)
  rosette(i) -> *

  # l: length, b: how far it arches, c: colour, t: how far along it is.
  bud(l, b, c, i) : lod < 2 -> stalk(l, c) frond(l, b, c, 0)
  bud(l, b, c, i) : i > 1 -> '(c) { . f(0.3*l) [+(90) g(0.15*l) '(c + 0.7) .] [&(b/2.2) g(0.7*l) '(c + 1) .] [-(90) g(0.15*l) '(c + 0.7) .] }
  stalk(l, c) -> '(0) { [+(90) g(0.008) .] [g(0.2*l) .] [-(90) g(0.008) .] } g(0.17*l)
  frond(l, b, c, t) : t < 0.99 -> pinnae(0.83*l/pairs, l*(0.02 + 0.15*sin(38 + 142*t)*(1 - 0.25*t)), c + 0.7*t)
      g(0.83*l/pairs) &(b/pairs*(0.5 + 1.2*t)) frond(l, b, c, t + 1/pairs)
  frond(l, b, c, t) -> '(c + 1) { [+(90) g(0.012) .] [g(0.06) .] [-(90) g(0.012) .] }
  pinnae(s, w, c) -> '(c) { [g(1.15*s) .] . [g(0.4*s) \\(14) +(74) g(w) '(c + 0.8) .] }
      { . [g(1.15*s) .] [g(0.4*s) /(14) -(74) g(w) '(c + 0.8) .] }
`;

const GRASS = `
  #define blades 36
  axiom: tuft(0)
  tuft(i) : i < blades -> [/(137.5*i) &(90) g(0.02 + 0.11*sqrt(i/blades)) ^(90) /(random(-50, 50)) &(2 + 0.6*i + random(8))
      blade(i, random(0.38, 0.62) - 0.004*i, random(8, 30) + 0.5*i, random(0.9))] tuft(i + 1)
  tuft(i) -> ear(random(360)) ear(random(360)) ear(random(360)) ear(random(360)) ear(random(360))
  ear(a) -> [/(a) &(random(3, 16)) /(random(360)) stalk(random(0.5, 0.62), random(8, 25))]

  # l: length, b: how far it bends at each joint, c: colour.
  blade(i, l, b, c) : lod = 0 -> { edge(90, 0.012, 0) [g(0.45*l) edge(90, 0.015, 1 + c/2) &(b*0.7)
      [g(0.32*l) edge(90, 0.011, 1.4 + c) [&(b) g(0.28*l) '(2 + c) .] edge(-90, 0.011, 1.4 + c)]
      ^(b*0.7) edge(-90, 0.015, 1 + c/2)] edge(-90, 0.012, 0) }
  blade(i, l, b, c) : lod = 1 & i % 2 = 0 -> { edge(90, 0.024, 0) [g(0.55*l) edge(90, 0.024, 1.2 + c/2)
      [&(b*1.3) g(0.48*l) '(2 + c) .] edge(-90, 0.024, 1.2 + c/2)] edge(-90, 0.024, 0) }
  blade(i, l, b, c) : lod = 2 & i % 3 = 0 -> { edge(90, 0.05, 0.6) [&(b*0.6) g(l) '(2 + c) .] edge(-90, 0.05, 0.6) }
  stalk(l, b) : lod = 0 -> { edge(90, 0.006, 1) [g(l + 0.03) '(3) .] edge(-90, 0.006, 1) } g(l) &(b) seeds /(90) seeds
  seeds -> { '(3) . [g(0.04) edge(90, 0.012, 4) [g(0.08) '(4) .] edge(-90, 0.012, 4)] }
  edge(a, w, c) -> [+(a) g(w) '(c) .]
`;

const FLOWERS = `
  #define stems 9
  #define hue 4 + 2*floor(random(5))
  #define petals 6
  axiom: clump(0)
  clump(i) : i < stems -> [/(137.5*i + random(30)) &(90) g(0.02 + 0.012*i) ^(90)
      [/(random(40, 140)) &(random(25, 55)) leaf(random(0.13, 0.2))] [\\(random(60)) &(random(35, 65)) leaf(random(0.12, 0.17))]
      &(2 + 2.2*i + random(5)) stem(random(0.33, 0.46) - 0.014*i, random(6, 20), random(0.046, 0.06))] clump(i + 1)

  # l: length, b: how far it nods, r: the flower's radius.
  stem(l, b, r) : lod = 0 -> !(0.007) F(0.55*l) [/(40*b) &(45) leaf(0.09)] &(b/2) '(1) !(0.005) F(0.45*l) &(b) head(r)
  stem(l, b, r) : lod > 0 -> '(0.5) { [+(90) g(0.006*lod) .] [g(0.55*l) &(b/2) g(0.45*l) .] [-(90) g(0.006*lod) .] }
      g(0.55*l) &(b/2) g(0.45*l) &(b) head(r)
  leaf(l) : lod < 2 -> { '(0) . g(0.55*l) '(1) [+(90) g(0.16*l) .] [&(30) g(0.5*l) '(1.6) .] [-(90) g(0.16*l) .] }

  head(r) : lod = 0 -> [g(0.17*r) '(3) { rim(0.3*r, 5, 5) }] ring(r, petals)
  head(r) : lod = 1 -> [g(0.006) '(3) { rim(0.35*r, 3, 3) }] '(hue + 1) { rim(0.95*r, 6, 6) }
  head(r) -> '(hue + 1) &(20) { rim(1.25*r, 4, 4) }
  rim(r, n, k) : k > 0 -> [&(90) g(r) .] /(360/n) rim(r, n, k - 1)
  ring(r, k) : k > 0 -> [&(66) { '(hue) . '(hue + 1) g(0.8*r) [+(90) g(0.33*r) .] [&(25) g(0.24*r) .] [-(90) g(0.33*r) .] }] /(360/petals) ring(r, k - 1)
`;

export const fern = /* @__PURE__ */ herb(
  { type: 'fern', help: 'A rosette of arching fronds, for a forest floor.', height: 0.75, scale: [0.7, 1.3] },
  { rules: FERN, steps: 30, leafColors: ['#3c6529', '#548a35', '#7fae48'] },
);

export const grass = /* @__PURE__ */ herb(
  { type: 'grass', help: 'A tuft of meadow grass.', height: 0.68, scale: [0.6, 1.3] },
  { rules: GRASS, steps: 42, leafColors: ['#4c7030', '#76a040', '#a0bc55', '#c9c972', '#e3d299'] },
);

/** After the greens and the eye, two colours for each kind of flower: the base of a petal, and its tip. */
const PETALS = '#e9e2c4 #fffaf0 #a82a22 #ea4a30 #e8a520 #ffd83d #5a55b8 #8b93ee #c9508a #f5a0c0';

export const flowers = /* @__PURE__ */ herb(
  {
    type: 'flowers',
    help: 'A clump of wild flowers, of one colour in each variant.',
    height: 0.45,
    variants: 8,
    scale: [0.75, 1.25],
  },
  {
    rules: FLOWERS,
    steps: 20,
    colors: ['#4f7a30', '#74a040'],
    leafColors: ['#436d2b', '#5f9238', '#86b04a', '#f0b422', ...PETALS.split(' ')],
  },
);
