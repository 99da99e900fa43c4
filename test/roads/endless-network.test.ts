import { describe, expect, test } from 'vitest';
import { loadWorld } from 'worldloom';
import { landTiles } from 'worldloom/terrain';
import { roadFaults } from './road-faults.js';

const WINDOW = [-256, -256, 256, 256];
const CORNER = [0, 0, 256, 256];
const land = {
  hills: { type: 'noise', wavelength: 600, octaves: 4, amplitude: 24 },
  ground: { type: 'terrain', height: 'hills', cellSize: 2, seaLevel: -6 },
};
const network = {
  places: { type: 'poisson-points', spacing: 200 },
  roads: { type: 'road-network', land: 'ground', sites: 'places' },
};
const hasRoad = (meshes) => meshes.some(({ role }) => role === 'road');

function meshesIn(world, box, level, options = {}) {
  const source = landTiles(world.output, { tileSize: 64, ...options });
  return source.tiles(box, level).flatMap((tile) => source.meshes(tile));
}

describe('an endless network', () => {
  test('has sound triangles right up to the edge of a window', async () => {
    const world = await loadWorld({ seed: 1, nodes: { ...land, ...network } });
    const meshes = meshesIn(world, WINDOW, 0, { bounds: WINDOW });
    const plan = world.plan(WINDOW);
    expect(plan.filter(({ role }) => role === 'road').length).toBeGreaterThan(3);
    expect(roadFaults({ meshes, plan, bounds: WINDOW, maxGrade: 0.12 })).toEqual([]);
    expect(hasRoad(meshesIn(world, CORNER, 2))).toBe(true);
  });

  test('is neither planned nor shown for far tiles, which are those of the land before it', async () => {
    const rocks = { type: 'scatter', land: 'roads', spacing: 40, assets: ['rock'] };
    const world = await loadWorld({ seed: 1, nodes: { ...land, ...network, rocks } });
    const bare = await loadWorld({ seed: 1, nodes: land });
    expect(meshesIn(world, WINDOW, 3)).toEqual(meshesIn(bare, WINDOW, 3));
    const source = world.tiles({ tileSize: 64 });
    for (const tile of source.tiles(WINDOW, 3)) source.key(tile);
    expect(['places', 'roads'].map((node) => world.work.get(node)?.computed ?? 0)).toEqual([0, 0]);
    expect(hasRoad(meshesIn(world, CORNER, 3, { bounds: CORNER }))).toBe(true);
  });

  test('with bounds is shown at every level', async () => {
    const bounds = [0, 0, 400, 400];
    const world = await loadWorld({ seed: 1, bounds, nodes: { ...land, ...network } });
    expect(hasRoad(meshesIn(world, bounds, 4))).toBe(true);
  });
});
