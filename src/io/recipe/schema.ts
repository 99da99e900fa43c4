// A recipe as it is written: the field names of the Seele Scatter Regions plugin's Python API, and a few of our own.

import { z } from 'zod';
import { descriptionParams } from '../../nodes/models/description.js';
import { FORMAT_VERSION } from '../../values/format-version.js';
import type { DensitySlotId, SettlementType } from '../../values/recipe.js';

/** The density slots of each type of settlement, with their default densities. */
export const DENSITY_SLOTS: Readonly<Record<SettlementType, Partial<Record<DensitySlotId, number>>>> = {
  village: { square_props: 0.7, side_road_props: 0.28, scatter_props: 0.65 },
  farm: { dirt: 1, crops: 0.82, scarecrow: 0.5, scatter_props: 0.65 },
  cemetery: { tombs: 0.9, panteon: 0.5, scatter_props: 0.65 },
};

const vector = (item: z.ZodNumber): z.ZodTuple<[z.ZodNumber, z.ZodNumber, z.ZodNumber], null> =>
  z.tuple([item, item, item]);

const factor = z.number().gt(0).max(1e4);
const scale = z.union([factor, vector(factor)]).prefault(1);
const weight = z.number().min(0).max(1e9).prefault(1);
const enabled = z.boolean().prefault(true);
const count = z.int().min(0).max(10_000);
const corner = vector(z.number().min(-1e6).max(1e6));

const bounds = z.strictObject({
  min: corner.optional(),
  max: corner.optional(),
  origin: corner.optional(),
  extent: corner.optional(),
});

const fullEntry = z.strictObject({
  mesh: z.string().optional(),
  bounds: bounds.optional(),
  scale_min: scale,
  scale_max: scale,
  uniform_scale: z.boolean().prefault(false),
  weight,
  yaw: z.number().min(-360).max(360).prefault(0),
  z_offset: z.number().min(-100).max(100).prefault(0),
  ...descriptionParams(),
});

export type WrittenBounds = z.output<typeof bounds>;
export type WrittenEntry = z.output<typeof fullEntry>;

const entry = z.union([z.string().transform((mesh): WrittenEntry => fullEntry.parse({ mesh })), fullEntry]);
const entries = z.array(entry).prefault([]);

const buildingSlot = z.strictObject({
  building_id: z.string().optional(),
  enabled,
  weight,
  main_building: z.union([entry, z.array(entry).min(1)]).optional(),
  local_props: entries,
  garden_fence: z.union([entry, z.array(entry)]).optional(),
  min_count: count.prefault(0),
  max_count: count.optional(),
});

export const recipeSchema = z.strictObject({
  version: z.literal(FORMAT_VERSION).optional(),
  name: z.string().min(1).optional(),
  region_type: z.enum(['village', 'farm', 'cemetery']).prefault('village'),
  kit_seed: z.union([z.int(), z.string()]).prefault(0),
  building_slots: z.array(buildingSlot).prefault([]),
  boundary_slots: z.array(z.strictObject({ slot_id: z.string(), enabled, mesh: entry.optional() })).prefault([]),
  road_slot: z.strictObject({ slot_id: z.string().prefault('road'), enabled, mesh: entry.optional() }).prefault({}),
  density_slots: z
    .array(
      z.strictObject({ slot_id: z.string(), enabled, density: z.number().min(0).max(1).optional(), meshes: entries }),
    )
    .prefault([]),
  centerpiece: entry.optional(),
});

export type WrittenRecipe = z.output<typeof recipeSchema>;
