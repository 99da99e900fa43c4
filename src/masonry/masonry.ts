import { checkChoice, checkCoordinate, refuse } from '../mesh/check-options.js';
import { type Box, boxesTouch, uniteBoxes } from '../values/box.js';
import type { MasonryPart } from '../values/bricks.js';
import { checkKeys } from '../values/check-keys.js';
import { BoxIndex } from './box-index.js';
import type { Building, HeightAt, Road } from './building.js';
import { checkHouse } from './check-house.js';
import { legsOf } from './check-road.js';
import { checkWall } from './check-wall.js';
import type { Leg } from './openings/arches.js';
import { type MasonryFollower, Plans } from './plans.js';
import { type Setting, type Survey, surveyOfHouse, surveyOfWall } from './survey.js';

/** Options of `Masonry`. */
export interface MasonryOptions {
  /** The height of the ground at a place. Default: level, at 0. */
  ground?: HeightAt;
}

const EVERYWHERE: Box = [-Infinity, -Infinity, Infinity, Infinity];

function checkId(id: string, name = 'id'): void {
  if (typeof id !== 'string' || id === '') refuse(name, id, 'a name');
}

function checkBox(box: Box): void {
  const numbers = Array.isArray(box) && box.length === 4 && box.every((side) => typeof side === 'number');
  if (!(numbers && box[0] <= box[2] && box[1] <= box[3])) refuse('box', box, '[minX, minZ, maxX, maxZ]');
}

export function checkBuilding(building: Building): Survey['checked'] {
  checkChoice('type', building?.type, ['wall', 'house', 'tower']);
  return building.type === 'wall' ? checkWall(building) : checkHouse(building);
}

function checkedGround(ground: HeightAt): HeightAt {
  if (typeof ground !== 'function') refuse('ground', ground, 'a function from x and z to a height');
  return (x, z) => {
    const height = ground(x, z);
    if (!(typeof height === 'number' && Math.abs(height) <= 1e9)) checkCoordinate(`the ground at [${x}, ${z}]`, height);
    return height;
  };
}

/**
 * Walls, houses and towers that can be edited on every frame. They bond where they meet, reach down to the ground, and
 * open an arch for a road. What it holds depends on what was set, and never on the order.
 *
 * @example
 * const masonry = new Masonry({ ground: (x, z) => world.heightAt(x, z) });
 * masonry.set('curtain', { type: 'wall', through: [[0, 0], [20, 6], [40, 0]], height: 6, crown: 'battlements' });
 * masonry.set('keep', { type: 'tower', center: [40, 0], radius: 4 });
 * const bricks = listBricks(masonry.parts().flatMap((part) => part.chunks));
 */
export class Masonry {
  private ground: HeightAt;
  private readonly surveys = new Map<string, Survey>();
  private readonly roads = new Map<string, readonly Leg[]>();
  private readonly legs = new BoxIndex<Leg>();
  /** @internal */
  readonly plans = new Plans(() => this.ground);

  constructor(options: MasonryOptions = {}) {
    checkKeys(options, 'ground');
    this.ground = checkedGround(options.ground ?? (() => 0));
  }

  /** Of the buildings, in the order in which they were first set. */
  get ids(): string[] {
    return [...this.surveys.keys()];
  }

  /** Adds a building, or replaces the one with this id. It keeps a copy. If it throws, nothing has changed. */
  set(id: string, building: Building): void {
    checkId(id);
    const checked = checkBuilding(building);
    const earlier = this.surveys.get(id);
    if (earlier && !('points' in checked) && JSON.stringify(earlier.checked) === JSON.stringify(checked)) return;
    this.install(id, this.survey(id, checked, {}));
  }

  /** Says whether there was such a building. */
  delete(id: string): boolean {
    this.plans.replace(this.surveys.get(id), undefined);
    return this.surveys.delete(id);
  }

  /** Adds or replaces a road. Its ids are apart from those of buildings. If it throws, nothing has changed. */
  setRoad(id: string, road: Road): void {
    checkId(id);
    const legs = legsOf(road);
    this.replaceLegs(this.roads.get(id) ?? [], legs);
    this.roads.set(id, legs);
  }

  /** Says whether there was such a road. */
  deleteRoad(id: string): boolean {
    this.replaceLegs(this.roads.get(id) ?? [], []);
    return this.roads.delete(id);
  }

  /** Takes another ground, or the same one after it has changed. With `box`, it must be as it was everywhere else. */
  setGround(ground: HeightAt, box: Box = EVERYWHERE): void {
    checkBox(box);
    const earlier = this.ground;
    this.ground = checkedGround(ground);
    try {
      this.resurvey(this.plans.buildingsIn(box), { newGround: box });
    } catch (error) {
      this.ground = earlier;
      throw error;
    }
  }

  /** In order of id: those that may reach into a box, those of a building, or all. Do not change them. */
  parts(options: { box?: Box; building?: string } = {}): MasonryPart[] {
    checkKeys(options, 'box building');
    const { box = EVERYWHERE, building } = options;
    checkBox(box);
    if (building !== undefined) checkId(building, 'building');
    const units =
      building === undefined
        ? this.plans.unitsIn(box)
        : this.plans.unitsIn(box, this.surveys.get(building)?.units() ?? []);
    const parts = units.toSorted((a, b) => (a.id < b.id ? -1 : 1)).map((unit) => this.plans.partOf(unit));
    return parts.filter(({ extent: { min, max } }) => boxesTouch([min[0], min[2], max[0], max[2]], box));
  }

  /** For whatever draws it or collides with it. Each follower hears of every change once. */
  follow(): MasonryFollower {
    return this.plans.follow();
  }

  private survey(id: string, checked: Survey['checked'], changes: Pick<Setting, 'newGround' | 'newRoads'>): Survey {
    const setting: Setting = { ...changes, ground: this.ground, legsIn: (box) => this.legs.touching(box) };
    return 'points' in checked
      ? surveyOfWall(id, checked, setting, this.surveys.get(id))
      : surveyOfHouse(id, checked, setting, this.surveys.get(id));
  }

  private install(id: string, survey: Survey): void {
    this.plans.replace(this.surveys.get(id), survey);
    this.surveys.set(id, survey);
  }

  private resurvey(ids: readonly string[], changes: Pick<Setting, 'newGround' | 'newRoads'>): void {
    const surveys = ids.map((id) => this.survey(id, (this.surveys.get(id) as Survey).checked, changes));
    for (const [at, survey] of surveys.entries()) this.install(ids[at], survey);
  }

  private replaceLegs(earlier: readonly Leg[], legs: readonly Leg[]): void {
    const changed = [...earlier, ...legs];
    if (changed.length === 0) return;
    const swap = (gone: readonly Leg[], come: readonly Leg[]): void => {
      for (const leg of gone) this.legs.delete(leg);
      for (const leg of come) this.legs.add(leg);
    };
    const near = new Set(changed.flatMap(({ bounds }) => this.plans.buildingsIn(bounds)));
    const walls = [...near].filter((building) => this.surveys.get(building)?.wall);
    swap(earlier, legs);
    try {
      this.resurvey(walls, { newRoads: changed.map(({ bounds }) => bounds).reduce(uniteBoxes) });
    } catch (error) {
      swap(legs, earlier);
      throw error;
    }
  }
}
