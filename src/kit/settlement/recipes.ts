// Which of the kit's models fill which slots.

import { hashSeed, type Seed } from '../../math/hash.js';
import { Random } from '../../math/random.js';
import { checkChoice, checkSeed } from '../../mesh/check-options.js';
import type { BuildingSlot, Entry, Recipe, SettlementType } from '../../settlement/recipe.js';
import type { Asset } from '../../values/asset.js';
import { cottage } from './buildings/cottage.js';
import { cottageDesigns, designOf } from './buildings/designs.js';
import { barn, chapel, mausoleum, well } from './buildings/landmarks.js';
import { type Tradition, traditionOf } from './buildings/traditions.js';
import { crops, dirt, scarecrow } from './crops.js';
import { gate, lowWall, palings, pickets, railings, rails } from './fences.js';
import { GREENERY } from './greenery.js';
import { type Drawing, drawAsset } from './model.js';
import { PROPS } from './props.js';
import { pick } from './shapes.js';
import { tombs } from './tombs.js';
import { TREES, treeAsset } from './trees.js';

type Slots = Omit<Recipe, 'type' | 'models'>;
type Weights = Partial<Record<keyof typeof DRAWN | keyof typeof TREES, number>>;

const DRAWN = { ...PROPS, ...GREENERY, palings, rails, 'low wall': lowWall };

/** Worlds share this many kits among them, so that a batch of thousands draws only these. */
const EDITIONS = 10;
/** How many recipes are remembered. */
let remembered = 6;
const recipes = /* @__PURE__ */ new Map<string, Recipe<Asset>>();

/** The models of one recipe, each listed once and none drawn yet. */
class Shelf {
  readonly models: { name: string; make: () => Asset }[] = [];
  readonly random: Random;

  constructor(private readonly seed: Seed) {
    this.random = new Random(seed, 'kit');
  }

  /** Copies differ in size by up to `spread` of it. */
  entry(name: string, drawing: Drawing, weight = 1, spread = 0): Entry {
    return this.stock(name, () => drawAsset(name, this.seed, drawing), weight, spread);
  }

  entries(drawings: Record<string, Drawing>, spread: number): Entry[] {
    return Object.entries(drawings).map(([name, drawing]) => this.entry(name, drawing, 1, spread));
  }

  props(weights: Weights): Entry[] {
    return Object.entries(weights).map(([name, weight]) =>
      name in TREES
        ? this.stock(name, () => treeAsset(name as keyof typeof TREES, this.seed), weight, 0.2)
        : this.entry(name, DRAWN[name as keyof typeof DRAWN], weight),
    );
  }

  private stock(name: string, make: () => Asset, weight: number, spread: number): Entry {
    const known = this.models.findIndex((model) => model.name === name);
    const model = known < 0 ? this.models.push({ name, make }) - 1 : known;
    const [low, high] = [1 - spread, 1 + spread];
    return {
      model,
      scaleMin: [low, low, low],
      scaleMax: [high, high, high],
      uniformScale: true,
      weight,
      yaw: 0,
      lift: 0,
    };
  }
}

function single(id: string, building: Entry, localProps: Entry[]): BuildingSlot {
  return { id, weight: 1, buildings: [building], localProps, minCount: 1, maxCount: 1 };
}

function village(shelf: Shelf, tradition: Tradition): Slots {
  const cottages = cottageDesigns(shelf.random, tradition).map((design, at) =>
    shelf.entry(`cottage ${at + 1}`, cottage(design)),
  );
  const yard = shelf.props({
    'kitchen garden': 3.5,
    'flower border': 7,
    'vegetable bed': 1,
    'flower bed': 1,
    beehives: 0.7,
    woodpile: 2,
    barrel: 1,
    barrels: 1,
    crates: 1,
    bench: 1,
    'flower tub': 2,
    'washing line': 1.5,
    'apple tree': 5,
    'cherry tree': 1,
    'garden bush': 3,
    'flowering bush': 1,
  });
  const farmyard = shelf.props({ 'hay cart': 1, 'hay bales': 2, haystack: 1, trough: 1 });
  const market = shelf.props({
    'market stall': 4,
    bench: 2,
    'flower tub': 2.5,
    lantern: 1,
    cart: 1,
    crates: 1,
    barrels: 1,
  });
  const roadside = shelf.props({
    lantern: 4,
    daisies: 2,
    poppies: 1,
    bench: 2,
    'flower tub': 2,
    signpost: 0.7,
    cart: 1,
    barrels: 1,
    trough: 0.6,
    'garden bush': 1.5,
  });
  const loose = shelf.props({
    'lime tree': 7,
    'apple tree': 9,
    'cherry tree': 1.5,
    daisies: 4,
    poppies: 2,
    'garden bush': 4,
    'flowering bush': 1,
    haystack: 0.8,
    'hay bales': 0.4,
    'hay cart': 0.3,
    woodpile: 0.4,
  });
  return {
    buildings: [
      {
        ...single(
          'chapel',
          shelf.entry('chapel', chapel(tradition)),
          shelf.props({ yew: 2, bench: 1, 'flower border': 1 }),
        ),
        gardenFences: shelf.props({ 'low wall': 1 }),
      },
      {
        id: 'cottage',
        weight: 1,
        buildings: cottages,
        localProps: yard,
        gardenFences: shelf.props(tradition.fences),
        minCount: 0,
      },
      {
        id: 'barn',
        weight: 0.04,
        buildings: [shelf.entry('barn', barn)],
        localProps: farmyard,
        gardenFences: shelf.props({ rails: 1 }),
        minCount: 0,
      },
    ],
    fence: shelf.entry('fence', pick(shelf.random, [pickets, rails])),
    gate: shelf.entry('gate', gate('piers')),
    centerpiece: shelf.entry('well', well),
    densities: {
      square_props: { density: 0.7, entries: market },
      side_road_props: { density: 0.28, entries: roadside },
      scatter_props: { density: 0.65, entries: loose },
    },
  };
}

function farm(shelf: Shelf, tradition: Tradition): Slots {
  const { random } = shelf;
  const shape = { plan: pick(random, ['L', 'T'] as const), storeys: 2, extras: ['lean-to'], longer: 1.5 } as const;
  const house = designOf(shape, tradition, random.integer(0, 99));
  const walled = random.next() < 0.35;
  return {
    buildings: [
      single(
        'farmhouse',
        shelf.entry('farmhouse', cottage(house)),
        shelf.props({
          woodpile: 1,
          'vegetable bed': 1,
          'flower border': 2,
          beehives: 1,
          barrels: 1,
          'washing line': 1,
          'apple tree': 2,
        }),
      ),
      single(
        'barn',
        shelf.entry('barn', barn),
        shelf.props({ 'hay cart': 2, 'hay bales': 2, haystack: 2, trough: 1, crates: 1 }),
      ),
    ],
    fence: shelf.entry('fence', walled ? lowWall : rails),
    gate: shelf.entry('gate', gate(walled ? 'piers' : 'posts')),
    densities: {
      dirt: { density: 1, entries: [shelf.entry('dirt', dirt)] },
      crops: {
        density: 0.82,
        entries: shelf.entries(crops(), 0.1).map((entry, at) => ({ ...entry, weight: at === 0 ? 3 : 1 })),
      },
      scatter_props: { density: 0.65, entries: shelf.props({ 'apple tree': 3, 'garden bush': 2, haystack: 1 }) },
      scarecrow: { density: 0.5, entries: [shelf.entry('scarecrow', scarecrow)] },
    },
  };
}

function cemetery(shelf: Shelf): Slots {
  return {
    buildings: [],
    fence: shelf.entry('fence', pick(shelf.random, [lowWall, railings])),
    gate: shelf.entry('gate', gate('iron')),
    densities: {
      tombs: { density: 0.9, entries: shelf.entries(tombs(), 0.06) },
      panteon: { density: 0.5, entries: shelf.entries({ 'mausoleum 1': mausoleum, 'mausoleum 2': mausoleum }, 0) },
      scatter_props: { density: 0.65, entries: shelf.props({ yew: 3, 'garden bush': 1 }) },
    },
  };
}

const KITS = { village, farm, cemetery };

/** The seed of the kit that a world has. Whole seeds go through the editions in turn, so that neighbours differ. */
export function editionOf(worldSeed: string): string {
  const whole = /^-?\d{1,15}$/.test(worldSeed) ? Number(worldSeed) : hashSeed(worldSeed, 'edition');
  return String(((whole % EDITIONS) + EDITIONS) % EDITIONS);
}

/** For a thread that will build many seeds. All the editions come to about 200 MB. */
export function rememberEveryEdition(): void {
  remembered = EDITIONS * Object.keys(KITS).length;
}

function checkKit(type: SettlementType, seed: Seed): void {
  checkChoice('type', type, Object.keys(KITS));
  checkSeed(seed);
}

/** What a kit holds, found without drawing any of it. */
export function kitSlots(type: SettlementType, seed: Seed): Slots & Pick<Shelf, 'models'> {
  checkKit(type, seed);
  const shelf = new Shelf(hashSeed(seed, type));
  return { models: shelf.models, ...KITS[type](shelf, traditionOf(seed)) };
}

/**
 * The built-in recipe of a kind of settlement, with its models. The seed picks their sizes and colours. The last few
 * are remembered, so do not change one.
 *
 * @example
 * const plan = planVillage({ center: [0, 0], size: 150, recipe: kitRecipe('village', 7) });
 */
export function kitRecipe(type: SettlementType, seed: Seed = 0): Recipe<Asset> {
  checkKit(type, seed);
  const key = `${type} ${hashSeed(seed, type)}`;
  let recipe = recipes.get(key);
  if (!recipe) {
    const { models, ...slots } = kitSlots(type, seed);
    recipe = { type, models: models.map(({ make }) => make()), ...slots };
  }
  // A map keeps its order, so the first is the one that has waited longest.
  recipes.delete(key);
  recipes.set(key, recipe);
  if (recipes.size > remembered) recipes.delete([...recipes.keys()][0]);
  return recipe;
}
