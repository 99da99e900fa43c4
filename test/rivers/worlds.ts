import { loadWorld } from 'worldloom';
import { riverFaults } from './river-faults.js';

const noise = (wavelength, amplitude, octaves = 5) => ({ type: 'noise', wavelength, octaves, amplitude });

/** A square world of the given nodes, whose `hills` are drained. */
export function drained(side, nodes, terrain = {}, rivers = {}) {
  return {
    bounds: [-side / 2, -side / 2, side / 2, side / 2],
    nodes: {
      ...nodes,
      ground: { type: 'terrain', height: 'hills', ...terrain },
      streams: { type: 'rivers', land: 'ground', ...rivers },
    },
  };
}

export const GROUNDS = {
  eroded: drained(400, { raw: noise(400, 35), hills: { type: 'erode', height: 'raw' } }),
  flat: drained(400, {}, { height: 3 }),
  steep: drained(400, { hills: noise(350, 120) }),
  pitted: drained(500, { hills: noise(110, 16) }, {}, { catchment: 0.008 }),
  islands: drained(500, { hills: noise(420, 25) }, { seaLevel: -2 }, { catchment: 0.006 }),
  coarse: drained(6000, { hills: noise(3000, 300, 6) }, { cellSize: [31, 24] }),
  fine: drained(150, { hills: noise(120, 8) }, { cellSize: 0.7 }, { width: 1, meander: 2 }),
};

/** A bounded world with all its meshes, its plan, where its things stand, and the faults of its water. */
export async function inspect(document, options = {}) {
  const world = await loadWorld(document, options);
  const { bounds } = world;
  const source = world.tiles({ tileSize: options.tileSize });
  const meshes = source.tiles(bounds).flatMap((tile) => source.meshes(tile));
  const plants = world.things(bounds).map(({ position }) => position);
  const built = { world, meshes, plan: world.plan(bounds), bounds, seaLevel: world.output.seaLevel, plants };
  return { ...built, faults: riverFaults(built) };
}
