// A plan's placements and markers as tables of things.

import { cosDegrees, sinDegrees } from '../../math/trigonometry.js';
import type { Marker, Placement } from '../../settlement/plan.js';
import type { Asset } from '../../values/asset.js';
import type { Ground } from '../../values/land.js';
import { type Instances, TRANSFORM_STRIDE } from '../../values/things.js';
import { seatingOf } from './seating.js';
import { idOf, isFounded, type Layout, prefixOf } from './settlement.js';

/** Metres of lift from which a thing no longer counts as resting on the ground. */
const HELD = 0.02;

export interface Scenery {
  readonly node: string;
  readonly layout: Layout;
  readonly models: readonly Asset[];
  /** The land's final one. */
  readonly ground: Ground;
}

function grouped<Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[][] {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return [...groups.values()];
}

function tableOf<Item extends Placement | Marker>(
  { node, layout }: Scenery,
  slot: string,
  items: readonly Item[],
  transformOf: (item: Item) => ArrayLike<number>,
): Omit<Instances, 'role' | 'attributes'> {
  const { parent } = items[0];
  const transforms = new Float64Array(items.length * TRANSFORM_STRIDE);
  for (const [row, item] of items.entries()) transforms.set(transformOf(item), row * TRANSFORM_STRIDE);
  return {
    node,
    parent: parent === undefined ? layout.id : idOf(layout, layout.plan.placements[parent]),
    tags: [slot],
    count: items.length,
    ids: { prefix: prefixOf(layout, slot), parts: Float64Array.from(items.flatMap(({ place }) => place)) },
    transforms,
    floats: {},
  };
}

/** Each has its slot as a tag and as the attribute `slot`, and its place in the recipe's models as `model`. */
export function placedThings(scenery: Scenery, placements: readonly Placement[]): Instances[] {
  const seating = seatingOf(scenery.layout, scenery.models, scenery.ground);
  const isHeld = (thing: Placement): boolean =>
    isFounded(thing) ? thing.lift < 0 : Math.abs(seating.liftOf(thing)) > HELD;
  return grouped(placements, (thing) => `${thing.slot} ${thing.model} ${thing.parent} ${isHeld(thing)}`).map(
    (batch) => {
      const [{ slot, role, model }] = batch;
      return {
        ...tableOf(scenery, slot, batch, (thing) => seating.transformOf(thing)),
        role,
        attributes: { slot, model },
        asset: scenery.models[model],
        ...(isHeld(batch[0]) && { held: true }),
      };
    },
  );
}

export function markerThings(scenery: Scenery, markers: readonly Marker[]): Instances[] {
  const seating = seatingOf(scenery.layout, scenery.models, scenery.ground);
  const transformOf = (marker: Marker): number[] => {
    const { at, yaw } = marker;
    return [at[0], seating.heightOf(marker), at[1], 0, sinDegrees(yaw / 2), 0, cosDegrees(yaw / 2), 1, 1, 1];
  };
  return grouped(markers, ({ kind, parent }) => `${kind} ${parent}`).map((batch) => {
    const table = tableOf(scenery, batch[0].kind, batch, transformOf);
    // A gate's marker has the place of its model.
    const ids = { ...table.ids, prefix: `${scenery.layout.id}/markers/${batch[0].kind}` };
    return { ...table, ids, role: 'marker', attributes: {} };
  });
}
