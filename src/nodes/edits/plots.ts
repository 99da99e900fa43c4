// Each building that an edit puts down is a settlement of one, so that it gets what a village's houses get.

import { contentHash } from '../../math/content-hash.js';
import { RoadLines } from '../../roads/plan/road-lines.js';
import { comeWithin } from '../../settlement/claims.js';
import type { Marker, Placement, SettlementPlan } from '../../settlement/plan.js';
import type { Recipe } from '../../settlement/recipe.js';
import { PATH_WIDTH } from '../../settlement/village/door-path.js';
import { distancesToWorks, waterLevels } from '../../terrain/land-queries.js';
import type { Asset } from '../../values/asset.js';
import { type Box, boxesTouch, padBox, type Vec2 } from '../../values/box.js';
import { planOfPlace } from '../../values/edits.js';
import { boxAround, type Line } from '../../values/flat.js';
import { isIdOf } from '../../values/ids.js';
import type { Land } from '../../values/land.js';
import { lazy } from '../../values/value.js';
import { countryOf } from '../roads/planning.js';
import { gradeLayout } from '../settlement/lay-out.js';
import { coverOf, positionsOf } from '../settlement/outlines.js';
import { padReach } from '../settlement/pads.js';
import type { Layout, Settlement, Settlements } from '../settlement/settlement.js';
import { siteOf } from '../settlement/site.js';
import { doorPath, PATH_REACH } from './door-path.js';
import type { Fate, Placed } from './fate.js';
import { type Fates, isDoor, mayBeBuilding } from './fates.js';
import { around } from './ledger.js';
import { doorOn, placementOf, yawOf } from './pose.js';
import { hashOfThing } from './tables.js';

/** The most metres from a building's middle to its door, for which it still gets a path. */
const WIDEST = 32;
/** A building that is given a height this far from the ground is meant to be off it. */
const ALOFT = 6;

export interface PlotOptions {
  /** Whether they get paths. */
  readonly replan: boolean;
  readonly lockGround: boolean;
  readonly bounds?: Box;
}

type Building = Placed & { readonly asset: Asset };

/** How far from a building's middle its plot may change a land. */
export function plotReach({ surface }: Land): number {
  return WIDEST + PATH_REACH + padReach(surface.cellSize);
}

export class Plots implements Settlements {
  readonly type = 'village';
  readonly tiled = false;
  readonly lockGround: boolean;
  private readonly models: Asset[] = [];
  private readonly known = new Map<Fate, Settlement>();

  constructor(
    private readonly land: Land,
    private readonly fates: Fates,
    private readonly options: PlotOptions,
  ) {
    this.lockGround = options.lockGround;
  }

  readonly recipe = (): Recipe<Asset> => ({ type: 'village', models: this.models, buildings: [], densities: {} });
  readonly areaIn = (): number => 0;

  readonly near = (box: Box): Settlement[] =>
    this.buildingsNear(padBox(box, plotReach(this.land)))
      .map((fate) => this.settlementOf(fate))
      .filter((settlement) => boxesTouch(settlement.box, box));

  readonly locate = (id: string): Box | undefined => {
    const entry = [...this.fates.ledger().entries.values()].find((each) => each.mayBeBuilding && isIdOf(each.id, id));
    const now = entry && this.fates.of(entry.id)?.now;
    return now && around(planOfPlace(now.position), plotReach(this.land));
  };

  /** The path of a building that has a plot, if it found one. */
  pathOf(fate: Fate): Line | undefined {
    return this.hasPlot(fate) ? this.settlementOf(fate).layout().plan.lanes[0]?.points : undefined;
  }

  /** The outlines of the buildings, but for one, that may touch a box. */
  wallsNear(box: Box, but?: Fate): Line[] {
    return this.buildingsNear(padBox(box, WIDEST))
      .filter((fate) => fate !== but)
      .map(({ now }) => coverOf(placementOf(now as Building), (now as Building).asset));
  }

  private hasPlot({ now }: Fate): boolean {
    if (now?.role !== 'building' || !now.asset || now.rest === 'kept' || now.carrier || now.modular) return false;
    const [x, y, z] = now.position;
    return now.rest !== 'height' || Math.abs(y - this.land.surface.heightAt(x, z)) < ALOFT;
  }

  private buildingsNear(box: Box): Fate[] {
    return this.fates.near(box, mayBeBuilding).filter((fate) => this.hasPlot(fate));
  }

  private settlementOf(fate: Fate): Settlement {
    const known = this.known.get(fate);
    if (known) return known;
    const building = fate.now as Building;
    const at = planOfPlace(building.position);
    const box = around(at, this.options.replan ? plotReach(this.land) : WIDEST);
    const key = lazy(() =>
      contentHash(
        hashOfThing(building),
        building.rest,
        this.wallsNear(box, fate),
        this.land.groundKey(box),
        this.lockGround,
      ),
    );
    const settlement = { id: fate.id, box, key, layout: lazy(() => this.layoutOf(fate, building, box)) };
    this.known.set(fate, settlement);
    return settlement;
  }

  private layoutOf(fate: Fate, building: Building, box: Box): Layout {
    const { land, options } = this;
    if (!this.models.includes(building.asset)) this.models.push(building.asset);
    const floor = building.rest === 'height' ? building.position[1] : undefined;
    const placement: Placement = { ...placementOf(building), model: this.models.indexOf(building.asset), floor };
    const marker = this.fates.childrenOf(fate).find(({ now }) => now?.carrier && isDoor(now))?.now;
    const way = marker
      ? { at: planOfPlace(marker.position), yaw: yawOf(marker.rotation) }
      : doorOn(building, building.asset);
    const door: Marker = { kind: 'door', place: placement.place, parent: 0, ...way };
    const lanes = options.replan ? countryOf(land, options.bounds).roads(around(door.at, PATH_REACH)) : [];
    const site = siteOf(land, { box, bounds: options.bounds });
    const laid = (points?: Line): Layout => {
      const plan: SettlementPlan = {
        type: 'village',
        boundary: [],
        lanes: points ? [{ id: 'door', kind: 'path', points, width: PATH_WIDTH }] : [],
        placements: [placement],
        markers: [door],
        areas: [],
        wanted: 1,
        warnings: [],
      };
      const brief = { id: fate.id, seed: '', site, recipe: this.recipe(), lockGround: this.lockGround };
      return { ...gradeLayout(land, plan, new RoadLines(lanes), brief), single: true };
    };
    const allows = (points: Line): boolean => this.isClear(points, fate) && laid(points).plan.lanes.length > 0;
    return laid(doorPath(door, { lanes, walls: coverOf(placement, building.asset), allows }));
  }

  /** It may cross other paths, and fences open for it. */
  private isClear(points: readonly Vec2[], own: Fate): boolean {
    const { land } = this;
    const positions = positionsOf(points);
    const firm = land.works.filter(({ role, enclosures }) => role !== 'road' && !enclosures);
    const others = this.wallsNear(boxAround(points), own);
    return (
      distancesToWorks(firm, positions, 1).every((metres) => metres > 0.2) &&
      waterLevels(land, positions).every((level, at) => level < land.surface.heightAt(...points[at])) &&
      points.every((point) => others.every((walls) => !comeWithin([point], walls, PATH_WIDTH)))
    );
  }
}
