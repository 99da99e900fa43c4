// Fills fields: dirt tiles, then rows of one crop, then scarecrows. What is left out of one changes none of the others' places.

import { hypot } from '../../math/scalar.js';
import type { Vec2, Vec3 } from '../../values/box.js';
import { areaOf, boxAround, distance, middleOf, toWorld } from '../../values/flat.js';
import type { Draft } from '../draft.js';
import { drawFigure, type Figure, figureOf } from '../figure.js';
import type { Entry } from '../recipe.js';
import { Beds } from './beds.js';
import type { Field } from './fields.js';
import { raiseScarecrows, type ScarecrowSpot, scarecrowSpots } from './scarecrows.js';

/** The most crops and tiles of one farm. Past it, fields are left as pasture. */
const MOST_SOWN = 150_000;
/** The least metres between plants in a row, between rows, and across a tile. */
const LEAST_PITCH: Vec2 = [0.6, 0.95];
const LEAST_TILE = 1;
/** Metres by which a crop's foot is in the dirt. */
const ROOTED = 0.01;
/** The share of rows that are only partly planted. */
const RAGGED = 0.03;
const GOLDEN = 0.6180339887498949;

interface Sowing {
  readonly field: Field;
  readonly tile?: Figure;
  readonly crop?: Entry;
  /** Metres between plants, along a row and across the rows, and from a plant's origin to its farthest foot. */
  readonly pitch: Vec2;
  readonly foot: number;
}

/** By weight, but spread out, so that even a few fields have different crops. */
function cropOf(draft: Draft, turn: number): Entry | undefined {
  const entries = draft.recipe.densities.crops?.entries ?? [];
  const weights = entries.map(({ weight }) => (entries.some((entry) => entry.weight > 0) ? weight : 1));
  let left = ((draft.dice('crops').roll('first') + turn * GOLDEN) % 1) * weights.reduce((sum, each) => sum + each, 0);
  return entries.find((_, at) => {
    left -= weights[at];
    return left < 0;
  });
}

function tileOf(draft: Draft, field: Field): Figure | undefined {
  const { entries = [], density = 0 } = draft.recipe.densities.dirt ?? {};
  if (entries.length === 0 || density === 0) return undefined;
  const tile = drawFigure(draft.recipe, entries, draft.dice('dirt').at(field.number));
  const least = Math.min(...sizeOf(tile));
  if (least === 0) return undefined;
  const grown = Math.max(1, LEAST_TILE / least);
  return figureOf(draft.recipe, tile.entry, [tile.scale[0] * grown, tile.scale[1], tile.scale[2] * grown]);
}

function sizeOf({ box }: Figure): Vec2 {
  return [box[2] - box[0], box[3] - box[1]];
}

/** Leaves may touch, but feet may not. A tile holds a whole number of rows, so that they keep to its furrows. */
function sowingOf(draft: Draft, field: Field): Sowing {
  const [tile, crop] = [tileOf(draft, field), cropOf(draft, field.number)];
  if (!crop) return { field, tile, pitch: LEAST_PITCH, foot: 0 };
  const largest = figureOf(draft.recipe, crop, crop.scaleMax);
  const feet = boxAround(largest.footprint);
  const [along, across] = LEAST_PITCH.map((least, axis) => {
    const needed = 2 * Math.max(-feet[axis], feet[axis + 2]) + 0.02;
    const pitch = Math.max(least, needed, 0.62 * sizeOf(largest)[axis]);
    const side = tile && axis === 1 ? sizeOf(tile)[axis] : 0;
    return side >= pitch ? side / Math.floor(side / pitch) : pitch;
  });
  return { field, tile, crop, pitch: [along, across], foot: Math.max(...largest.footprint.map((at) => hypot(...at))) };
}

/** Lays tiles, and gives the height of each one's top, by bed. */
function layDirt(draft: Draft, beds: Beds, tile: Figure): Map<number, number> {
  const { number, yaw } = beds.field;
  const density = draft.recipe.densities.dirt?.density ?? 0;
  const top = tile.shape.extent.max[1] * tile.scale[1] + tile.entry.lift;
  const tops = new Map<number, number>();
  const dice = draft.dice('dirt');
  for (const { row, first, end } of beds.patches.flat()) {
    for (let column = first; column < end; column++) {
      const place: Vec3 = [number, column, row];
      if (dice.at(...place).roll('kept') >= density) continue;
      const [corner] = beds.outlineOf({ row, first: column, end: column + 1 });
      const [at] = toWorld([[-tile.box[0], -tile.box[1]]], corner, yaw);
      draft.put(tile, { slot: 'dirt', place, at, yaw, role: 'prop' });
      tops.set(row * beds.columns + column, top);
    }
  }
  return tops;
}

function plantRows(draft: Draft, sowing: Sowing, beds: Beds, tops: Map<number, number>, gaps: ScarecrowSpot[]): void {
  const { field, crop, pitch, foot } = sowing;
  if (!crop) return;
  const density = draft.recipe.densities.crops?.density ?? 0;
  const turns = 2 * foot < Math.min(...pitch);
  const slotDice = draft.dice('crops');
  for (let row = 0; row * pitch[1] < beds.rows * beds.size[1]; row++) {
    // Whole rows are left out, evenly spread: gaps at random look like blight.
    const rank = slotDice.at(field.number).roll('rows') + row * GOLDEN;
    for (let column = 0; column * pitch[0] < beds.columns * beds.size[0]; column++) {
      const [x, z] = [(column + 0.5) * pitch[0], (row + 0.5) * pitch[1]];
      const place: Vec3 = [field.number, column, row];
      const dice = slotDice.at(...place);
      if ((rank + RAGGED * dice.roll('kept')) % 1 >= density) continue;
      if (!beds.holds([x - pitch[0] / 2, z - pitch[1] / 2, x + pitch[0] / 2, z + pitch[1] / 2])) continue;
      const [at] = beds.toWorld([[x, z]]);
      if (gaps.some((spot) => distance(spot.at, at) < spot.foot + foot + 0.05)) continue;
      const figure = drawFigure(draft.recipe, [crop], dice);
      const top = tops.get(Math.floor(z / beds.size[1]) * beds.columns + Math.floor(x / beds.size[0])) ?? 0;
      const raised = { ...figure, entry: { ...crop, lift: crop.lift + Math.max(0, top - ROOTED) } };
      const yaw = field.yaw + (turns ? dice.roll('yaw', 0, 360) : 90 + 90 * dice.side('yaw'));
      draft.put(raised, { slot: 'crops', place, at, yaw, role: 'plant' });
    }
  }
}

/** The fields that are sown: all, or else those nearer to the yard that come within `MOST_SOWN`. */
function withinBudget(draft: Draft, sowings: readonly Sowing[]): Sowing[] {
  const hub = draft.placements.find(({ role }) => role === 'building')?.at ?? middleOf(draft.boundary);
  const rank = ({ field }: Sowing): number =>
    distance(middleOf(field.outline), hub) * draft.dice('fields').at(field.number).roll('pasture', 1, 2.5);
  let left = MOST_SOWN;
  return sowings
    .toSorted((a, b) => rank(a) - rank(b))
    .filter(({ field, tile, pitch }) => {
      const area = areaOf(field.outline);
      left -= area / (pitch[0] * pitch[1]) + (tile ? area / (sizeOf(tile)[0] * sizeOf(tile)[1]) : 0);
      return left >= 0;
    })
    .sort((a, b) => a.field.number - b.field.number);
}

export function sowFields(draft: Draft, fields: readonly Field[]): void {
  const spots: ScarecrowSpot[] = [];
  const sowings = fields.map((field) => sowingOf(draft, field));
  for (const sowing of withinBudget(draft, sowings)) {
    const { field, tile, pitch } = sowing;
    const tiled = tile && new Beds(draft, field, sizeOf(tile));
    // A field too narrow for a tile is planted in the bare ground.
    const beds = tiled?.patches.length ? tiled : new Beds(draft, field, [2 * pitch[0], pitch[1]]);
    const tops = tile && beds === tiled ? layDirt(draft, beds, tile) : new Map<number, number>();
    const own = scarecrowSpots(draft, beds, spots);
    spots.push(...own);
    plantRows(draft, sowing, beds, tops, own);
    for (const [part, runs] of beds.patches.entries()) {
      draft.areas.push({ id: `field-${field.number}-${part}`, kind: 'field', outline: beds.patchOutline(runs) });
      for (const run of runs) draft.claims.add({ kind: 'open', outline: beds.outlineOf(run) });
    }
  }
  raiseScarecrows(draft, spots);
}
