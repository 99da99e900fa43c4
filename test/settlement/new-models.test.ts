import { expect, test } from 'vitest';
import { planFarm, planVillage } from '../../src/settlement/index.js';
import { apart } from './village-faults.js';
import { siteOf, TERRAINS, villageRecipe } from './village-support.js';

/** docs/performance.md gives the shares for 100, which are printed. */
const SEEDS = Array.from({ length: Number(process.env.MODEL_SEEDS ?? 3) }, (_, at) => at + 1);
const GROUNDS = ['flat', 'hilly', 'river'];
const RECIPE = { ...villageRecipe(), densities: {}, fence: undefined, gate: undefined };

const changed = (id, change) => ({
  ...RECIPE,
  buildings: RECIPE.buildings.map((slot) => ({ ...slot, localProps: [], ...(slot.id === id && change(slot)) })),
});
const scaled = (id, factor) =>
  changed(id, ({ buildings }) => ({
    buildings: buildings.map((entry) => ({
      ...entry,
      scaleMin: entry.scaleMin.map((scale) => factor * scale),
      scaleMax: entry.scaleMax.map((scale) => factor * scale),
    })),
  }));

const PLANNERS = { village: [planVillage, 150], farm: [planFarm, 90] };

function housesOf(type, seed, recipe) {
  const [planner, size] = PLANNERS[type];
  const site = siteOf(TERRAINS[GROUNDS[seed % 3]](seed));
  const { placements } = planner({ seed, center: [0, 0], size, recipe: { ...recipe, type }, site });
  return new Map(placements.filter(({ role }) => role === 'building').map((each) => [each.slot + each.place, each]));
}

const usual = new Map();

test.each([
  ['village', 'homes a tenth larger', 0.85, scaled('Home', 1.1)],
  ['village', 'homes a tenth smaller', 0.85, scaled('Home', 0.9)],
  ['village', 'homes a quarter larger', 0.7, scaled('Home', 1.25)],
  ['village', 'a church a tenth larger', 0.85, scaled('Church', 1.1)],
  ['village', 'one variant fewer', 0.85, changed('Home', ({ buildings }) => ({ buildings: buildings.slice(1) }))],
  ['village', 'twice the weight of barns', 0.8, changed('Barn', () => ({ weight: 2 }))],
  ['farm', 'homes a tenth larger', 0.75, scaled('Home', 1.1)],
])('in a %s with %s, buildings keep their ids, and no id goes to another', (type, change, least, recipe) => {
  if (!usual.has(type))
    usual.set(
      type,
      SEEDS.map((seed) => housesOf(type, seed, changed())),
    );
  const shifts = SEEDS.flatMap((seed, at) => {
    const after = housesOf(type, seed, recipe);
    return [...usual.get(type)[at]].map(([id, house]) => after.has(id) && apart(after.get(id).at, house.at));
  });
  const kept = shifts.filter((metres) => metres !== false);
  if (process.env.MODEL_SEEDS) console.log(type, change, `${kept.length} of ${shifts.length}`, Math.max(...kept));
  expect(kept.length / shifts.length).toBeGreaterThan(least);
  expect(Math.max(...kept)).toBeLessThan(8);
});
