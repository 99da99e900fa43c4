// What a settlement is made from, in metres with Y up. Recipe files and the built-in kit both end in this. Plain data.

import type { Asset } from './asset.js';
import type { Vec3 } from './box.js';

/** A kind of settlement. */
export type SettlementType = 'village' | 'farm' | 'cemetery';

/** What a planner knows of a model. Its base is centred on its origin and its front is +Z; a socket `door` is its way in. */
export type ModelShape = Pick<Asset, 'name' | 'extent' | 'footprint' | 'sockets' | 'rigid'>;

/** One model of a recipe, and how it is used. */
export interface Entry {
  /** Its place in the recipe's `models`. */
  readonly model: number;
  readonly scaleMin: Vec3;
  readonly scaleMax: Vec3;
  /** Whether one draw serves all three axes. */
  readonly uniformScale: boolean;
  /** If all of a list are zero, they are equal. */
  readonly weight: number;
  /** Degrees by which the model is turned so that its front faces +Z. */
  readonly yaw: number;
  /** Metres by which it is raised. */
  readonly lift: number;
}

/** One kind of building in a recipe, with the props around it. */
export interface BuildingSlot {
  readonly id: string;
  readonly weight: number;
  /** Variants, of which each building takes one. */
  readonly buildings: readonly Entry[];
  readonly localProps: readonly Entry[];
  /** In a village, each building takes one of these to fence its garden with. Default: none. */
  readonly gardenFences?: readonly Entry[];
  readonly minCount: number;
  /** Absent if there may be any number. */
  readonly maxCount?: number;
}

/** Models of a recipe that are strewn or set in rows. */
export interface DensitySlot {
  /** From 0 to 1. */
  readonly density: number;
  /** If it is empty, nothing is placed. */
  readonly entries: readonly Entry[];
}

/** The name of a density slot. Each kind of settlement has some of them. */
export type DensitySlotId =
  'square_props' | 'side_road_props' | 'scatter_props' | 'dirt' | 'crops' | 'scarecrow' | 'tombs' | 'panteon';

/** A slot that is disabled is absent. */
export interface Recipe<Model extends ModelShape = ModelShape> {
  readonly type: SettlementType;
  readonly models: readonly Model[];
  readonly buildings: readonly BuildingSlot[];
  readonly fence?: Entry;
  readonly gate?: Entry;
  /** Tiles of it are laid along the lanes. Without it their surface is generated. */
  readonly road?: Entry;
  /** What stands on a village's green or square, such as a well. */
  readonly centerpiece?: Entry;
  readonly densities: Readonly<Partial<Record<DensitySlotId, DensitySlot>>>;
}

/** A recipe as it is read from a file. */
export interface RecipeFile extends Recipe<Asset> {
  readonly name: string;
  /** For each of `models`, its name as the file wrote it. */
  readonly meshNames: readonly string[];
}
