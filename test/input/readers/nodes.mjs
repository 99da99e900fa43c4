import { buildWorld } from 'worldloom';
import { assertFinite, buildWindow, load, windowOf } from './use-world.mjs';

/** A world whose node `it` has odd parameters. Points and shapes are read, since they cannot be built. */
export const node = {
  async read(input) {
    const world = await load(input.world, input);
    const value = world.value(input.world.output ?? 'it');
    if (value.kind !== 'points' && value.kind !== 'shapes') return void (await buildWindow(world));
    const { x, y, z } = value.inBox(windowOf({}));
    for (const column of [x, y, z]) assertFinite(column, 'a coordinate');
  },
};

export const world = {
  read: async (input) => void (await buildWorld(await load(input.world, input), input.options)),
};
