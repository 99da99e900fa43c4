import { log } from '../../math/exponential.js';
import type { Vec2 } from '../../values/box.js';
import { distance, facing, step } from '../../values/flat.js';
import type { Dice } from '../dice.js';
import { placeGiver } from '../draft.js';
import { drawFigure, type Figure, figureOf } from '../figure.js';
import type { BuildingSlot, Entry } from '../recipe.js';
import { sharesOf, sizeOf } from './aim.js';
import { findDoorPath, PATH_WIDTH } from './door-path.js';
import { diceOfLot, fitOn, standsOn, whimOf } from './fit.js';
import type { Lot } from './lots.js';
import { use, type Village } from './village.js';

export interface House {
  readonly slot: BuildingSlot;
  readonly figure: Figure;
  readonly at: Vec2;
  readonly yaw: number;
  /** Its place in the placements. */
  readonly placement: number;
}

/** The metres that a building would rather keep from others of its slot, and of its very model. */
interface Shyness {
  readonly slot: number;
  readonly variant: number;
}

/** A slot with less than this share of the houses is rare. */
export const RARE = 0.15;
/** If no variant has more than this share of its slot, there are enough to keep twins apart. */
const MANY_VARIANTS = 0.25;
/** A lot is given up once so many usual houses have failed to fit it. */
export const PATIENCE = 3;

export function areaOfSize([width, depth]: Vec2): number {
  return width * depth;
}

function isNear(lot: Lot, places: readonly Vec2[], metres: number): boolean {
  return metres > 0 && places.some((at) => distance(at, lot.at) < metres);
}

/** The variants that are behind their share of a slot's buildings. */
function dueOf(slot: BuildingSlot, houses: readonly House[]): Entry[] {
  const counts = new Map<Entry, number>();
  const own = houses.filter((house) => house.slot === slot);
  for (const { figure } of own) counts.set(figure.entry, (counts.get(figure.entry) ?? 0) + 1);
  const shares = sharesOf(slot.buildings);
  return slot.buildings.filter((entry, at) => (counts.get(entry) ?? 0) < shares[at] * (own.length + 0.5));
}

/** The slots in the order of a race by weight, so that another weight changes few winners. */
function raced(slots: readonly BuildingSlot[], shares: Map<BuildingSlot, number>, dice: Dice): BuildingSlot[] {
  const timeOf = (slot: BuildingSlot): number => -log(1 - dice.roll(slot.id)) / (shares.get(slot) as number);
  return slots.toSorted((a, b) => timeOf(a) - timeOf(b));
}

/** Raises one building at a time, each with a path to its door. */
export class Builders {
  readonly houses: House[] = [];
  /** The lots that have not been given up. */
  hopeful: readonly Lot[];
  private readonly shares: Map<BuildingSlot, number>;
  private readonly built: Map<BuildingSlot, Vec2[]>;
  private readonly twins = new Map<Entry, Vec2[]>();
  private readonly placeOf = placeGiver();

  constructor(
    private readonly village: Village,
    private readonly slots: readonly BuildingSlot[],
    private readonly lots: readonly Lot[],
  ) {
    this.hopeful = lots;
    this.shares = new Map(sharesOf(slots).map((share, at) => [slots[at], share]));
    this.built = new Map(slots.map((slot): [BuildingSlot, Vec2[]] => [slot, []]));
  }

  /** The slots of which more may be drawn. */
  open(): BuildingSlot[] {
    return this.slots.filter(
      (slot) => this.shares.get(slot) && this.placesOf(slot).length < (slot.maxCount ?? Infinity),
    );
  }

  /** A building on a plot, of the slot that the plot draws, or else of its second. */
  fill(plot: Lot): boolean {
    const allowed = this.open().filter((slot) => !isNear(plot, this.placesOf(slot), this.shynessOf(slot).slot / 2));
    return raced(allowed, this.shares, diceOfLot(this.village, plot))
      .slice(0, 2)
      .some((slot) => this.raiseOn(plot, slot));
  }

  /** A building of the slot on a plot: the one that the plot draws, or failing that a smaller. */
  raiseOn(plot: Lot, slot: BuildingSlot): boolean {
    const { village } = this;
    const { variant } = this.shynessOf(slot);
    const isAlone = (entry: Entry): boolean => !isNear(plot, this.twins.get(entry) ?? [], variant);
    const [due, smallest] = [dueOf(slot, this.houses), this.smallestOf(slot)];
    const others = smallest.filter(({ entry }) => isAlone(entry));
    const entries = [due.filter(isAlone), others.map(({ entry }) => entry)].find(({ length }) => length > 0) ?? due;
    const drawn = drawFigure(village.draft.recipe, entries, diceOfLot(village, plot));
    const least = figureOf(village.draft.recipe, drawn.entry, drawn.entry.scaleMin);
    for (const figure of [drawn, least, ...others.slice(0, 4).reverse(), smallest[0]])
      for (const stand of standsOn(village, plot, figure.box)) if (this.build(slot, figure, plot, stand)) return true;
    return false;
  }

  /** A building of the slot, or failing that one of its smallest, wherever that fits. */
  raise(slot: BuildingSlot): boolean {
    const { draft } = this.village;
    const dice = draft.dice(slot.id).at(this.placesOf(slot).length);
    const shy = this.shynessOf(slot);
    if (this.settle(slot, drawFigure(draft.recipe, dueOf(slot, this.houses), dice), dice, this.hopeful, shy))
      return true;
    const smallest = this.smallestOf(slot);
    const others = shy.variant > 0 ? smallest.slice(0, 4).reverse() : [];
    return (
      others.some((figure) => this.settle(slot, figure, dice, this.hopeful, shy)) ||
      this.settle(slot, smallest[0], dice, this.hopeful) ||
      this.settle(slot, smallest[0], dice)
    );
  }

  private placesOf(slot: BuildingSlot): Vec2[] {
    return this.built.get(slot) as Vec2[];
  }

  private shynessOf(slot: BuildingSlot): Shyness {
    const { house } = this.village;
    return {
      slot: (this.shares.get(slot) ?? 0) < RARE ? 4 * house[0] : 0,
      variant: Math.max(...sharesOf(slot.buildings)) <= MANY_VARIANTS ? 2.6 * Math.max(...house) : 0,
    };
  }

  private smallestOf({ buildings }: BuildingSlot): Figure[] {
    const chances = sharesOf(buildings);
    return buildings
      .filter((_, at) => chances[at] > 0)
      .map((entry) => figureOf(this.village.draft.recipe, entry, entry.scaleMin))
      .sort((a, b) => areaOfSize(sizeOf(a)) - areaOfSize(sizeOf(b)));
  }

  /** On the first lot that it fits. Default: any, even one that was given up. */
  private settle(slot: BuildingSlot, figure: Figure, dice: Dice, lots?: readonly Lot[], shy?: Shyness): boolean {
    const { village } = this;
    const [fellows, alike] = [this.placesOf(slot), this.twins.get(figure.entry) ?? []];
    const isUsual = areaOfSize(sizeOf(figure)) < 1.1 * areaOfSize(village.house);
    const whim = whimOf(dice);
    const failed: Lot[] = [];
    for (const lot of lots ?? this.lots) {
      if (lots && lot.failures >= PATIENCE) continue;
      if (shy && (isNear(lot, fellows, shy.slot) || isNear(lot, alike, shy.variant))) continue;
      const stand = fitOn(village, lot, figure.box, whim);
      if (stand && this.build(slot, figure, lot, stand)) {
        for (const passed of failed) passed.failures += isUsual ? 1 : 0.1;
        return true;
      }
      failed.push(lot);
    }
    return false;
  }

  /** Unless no path can reach its door. */
  private build(slot: BuildingSlot, drawn: Figure, lot: Lot, stand: { at: Vec2; yaw: number }): boolean {
    const { village } = this;
    const figure = { ...drawn, isTree: false };
    const path = findDoorPath(village, figure, stand.at, stand.yaw);
    if (!path) return false;
    // The lot names the house, since its own middle shifts with its model.
    const place = this.placeOf(step(lot.at, facing(lot.outward), lot.behind + 2));
    const placement = village.draft.build(figure, { slot: slot.id, place, ...stand });
    const { from, points } = path;
    village.draft.addLane({
      id: `path${place.join()}`,
      kind: 'path',
      points,
      width: PATH_WIDTH,
      parent: from.street.id,
    });
    use(village, from);
    this.placesOf(slot).push(stand.at);
    this.twins.set(figure.entry, [...(this.twins.get(figure.entry) ?? []), stand.at]);
    this.houses.push({ slot, figure, ...stand, placement });
    return true;
  }
}
