import { describe, expect, test } from 'vitest';
import { loadWorld } from '../../src/index.js';
import { Random } from '../../src/math/index.js';
import { GroundTile } from '../../src/three/ground-tile.js';
import { distanceToBox, GroundTree } from '../../src/three/ground-tree.js';
import { boxOfSamples, coveringLattice } from '../../src/values/samples.js';
import { groundOf } from '../../src/workers/view-jobs.js';
import { hills, onRim, surveySurface } from './view-support.js';

const CELLS = 16;
const ORIGIN = [0, 0, 0];
const FLAT = { range: [0, 0], error: 0 };

function makeTile(land, tile) {
  const steps = groundOf(land, { tile, cells: CELLS });
  for (;;) {
    const { done, value } = steps.next();
    if (done) return new GroundTile(tile, value, land.seaLevel);
  }
}

function treeOf(options, onDrop = () => {}) {
  const defaults = { cellSize: [2, 2], cells: CELLS, bounds: undefined, viewDistance: 2000, detail: 1 };
  return new GroundTree({ ...defaults, ...options }, onDrop);
}

function loadAll(tree, eye, contentOf = () => FLAT) {
  for (tree.select(eye); tree.missing.length > 0; tree.select(eye))
    for (const node of tree.missing) node.content = contentOf(node.tile);
}

const shownAt = (tree, x, z) =>
  tree.shown.filter(({ tile: { bounds } }) => x >= bounds[0] && x < bounds[2] && z >= bounds[1] && z < bounds[3]);

describe('choosing tiles', () => {
  test('cover comes first and nearest first, and then the nearest detail', () => {
    const tree = treeOf({});
    const eye = [700, 2, -300];
    const order = [];
    for (tree.select(eye); tree.missing.length > 0; tree.select(eye)) {
      const next = tree.missing.reduce((best, node) => (node.priority < best.priority ? node : best));
      next.content = FLAT;
      order.push(next.tile);
    }
    const roots = order.filter((tile) => tile.level === order[0].level);
    const distances = roots.map((tile) => distanceToBox(tile.bounds, eye[0], eye[2]));
    expect(order.slice(0, roots.length)).toEqual(roots);
    expect(distances).toEqual(distances.toSorted((a, b) => a - b));
    const underfoot = order.findIndex((tile) => tile.level === 0 && distanceToBox(tile.bounds, eye[0], eye[2]) === 0);
    expect(underfoot).toBeLessThan(roots.length + 4 * order[0].level);
  });

  test.each([1, 2, 3])('all in view is covered once, whatever the order of arrival (seed %i)', (seed) => {
    const random = new Random(seed, 'arrivals');
    const held = new Set();
    const tree = treeOf({}, (node) => held.delete(node));
    let eye = [-2e7, 5, 3e6];
    for (let frame = 0; frame < 300; frame++) {
      eye = [eye[0] + random.between(0, 120), random.between(0, 200), eye[2] + random.between(-90, 30)];
      tree.select(eye);
      for (const node of tree.missing) {
        if (node.priority >= 0 && random.between(0, 1) > 0.5) continue;
        node.content = FLAT;
        held.add(node);
      }
      tree.select(eye);
      for (let probe = 0; probe < 20; probe++) {
        const [x, z] = [eye[0] + random.between(-1400, 1400), eye[2] + random.between(-1400, 1400)];
        const found = shownAt(tree, x, z);
        expect(found.length).toBe(1);
        expect(tree.shownAt(x / 2, z / 2)).toBe(found[0]);
      }
      expect(held.size).toBeLessThan(300);
    }
    tree.clear();
    expect(held.size).toBe(0);
  });

  test('rough ground, more detail and a lower camera each give more tiles', () => {
    const count = (detail, error, height) => {
      const tree = treeOf({ detail });
      loadAll(tree, [10, height, 10], () => ({ range: [0, 0], error }));
      return tree.shown.length;
    };
    expect(count(1, 50, 2)).toBeGreaterThan(2 * count(1, 0, 2));
    expect(count(2, 0, 2)).toBeGreaterThan(1.5 * count(1, 0, 2));
    expect(count(1, 0, 900)).toBeLessThan(count(1, 0, 2) / 2);
  });

  test('a camera that sways loads nothing twice', () => {
    const tree = treeOf({});
    let loads = 0;
    const sway = () => {
      for (const x of [62, 66]) loadAll(tree, [x, 1, 10], () => ({ ...FLAT, number: loads++ }));
      return loads;
    };
    expect(sway()).toBe(sway());
  });
});

describe('the triangles', () => {
  const worlds = [
    { cellSize: 2, bounds: [-512, -512, 512, 512] },
    { cellSize: [1.7, 2.3], bounds: [-333.3, -71, 870.9, 625] },
    { cellSize: 2, bounds: [3, 515, 1026, 518] },
  ];

  async function open({ cellSize, bounds }) {
    const land = (await loadWorld(hills({ bounds }, { ground: { cellSize } }))).output;
    const rim = boxOfSamples(coveringLattice(bounds, ...land.surface.cellSize));
    return { land, rim, tree: treeOf({ cellSize: land.surface.cellSize, bounds, viewDistance: Infinity }) };
  }

  function expectWatertight(tree, rim, land) {
    for (const node of tree.shown) node.content.fit(ORIGIN, node.beside);
    const ground = surveySurface(tree.shown.map((node) => node.content.mesh));
    expect(ground.open.filter((edge) => !onRim(edge, rim))).toEqual([]);
    expect(ground.least).toBeGreaterThan(0);
    expect(ground.area / ((rim[2] - rim[0]) * (rim[3] - rim[1]))).toBeCloseTo(1, 5);

    const water = surveySurface(tree.shown.flatMap((node) => node.content.water ?? []));
    const dry = ([x, , z]) => land.surface.heightAt(x, z) > land.seaLevel - 1e-3;
    expect(water.repeated).toBe(0);
    expect(water.open.filter((edge) => !onRim(edge, rim) && !edge.every(dry))).toEqual([]);
    return water.area;
  }

  test.each(worlds)('ground and sea have no crack, fold or overhang while tiles arrive: %j', async (world) => {
    const { land, rim, tree } = await open(world);
    const random = new Random(7, 'arrivals');
    let sea = 0;
    for (let stop = 0; stop < 3; stop++) {
      const [x, z] = [random.between(rim[0], rim[2]), random.between(rim[1], rim[3])];
      const eye = [x, land.surface.heightAt(x, z), z];
      tree.select(eye);
      for (let round = 0; round < 4; round++) {
        for (let batch = 0; batch < 2; batch++) {
          for (const node of tree.missing)
            if (node.priority <= 0 || random.between(0, 1) < 0.5) node.content = makeTile(land, node.tile);
          tree.select(eye);
        }
        sea += expectWatertight(tree, rim, land);
      }
    }
    expect(sea).toBeGreaterThan(0);
  });

  test('a fine tile waits while its neighbour is too coarse to stitch to', async () => {
    const { land, rim, tree } = await open({ cellSize: 2, bounds: [-4096, -4096, 4096, 4096] });
    const eye = [1, land.surface.heightAt(1, 1), 1];
    const due = () => tree.missing.filter(({ priority, tile }) => priority < 0 || (tile.x >= 0 && tile.z >= 0));
    for (tree.select(eye); due().length > 0; tree.select(eye))
      for (const node of due()) node.content = makeTile(land, node.tile);
    const levels = tree.shown.map((node) => node.tile.level);
    expect(Math.max(...levels) - shownAt(tree, 1, 1)[0].tile.level).toBe(Math.log2(CELLS));
    expectWatertight(tree, rim, land);
  });

  test('without stitching the same check finds cracks', async () => {
    const { land, rim, tree } = await open(worlds[0]);
    loadAll(tree, [0, 0, 0], (tile) => makeTile(land, tile));
    for (const { content, tile } of tree.shown) content.fit(ORIGIN, new Array(4).fill(tile.level));
    const { open: edges } = surveySurface(tree.shown.map((node) => node.content.mesh));
    expect(edges.filter((edge) => !onRim(edge, rim)).length).toBeGreaterThan(100);
  });

  test.each(worlds)("a world's own coarse tiles end at its edge, on the true ground: %j", async (world) => {
    const loaded = await loadWorld(hills({ bounds: world.bounds }, { ground: { cellSize: world.cellSize } }));
    const { rim } = await open(world);
    const source = loaded.tiles({ tileSize: 32 });
    for (const tile of [2, 5].flatMap((level) => source.tiles(world.bounds, level))) {
      const { origin, positions, attributes } = source.meshes(tile)[0].mesh;
      let worst = 0;
      for (let at = 0; at < positions.length; at += 3) {
        const [x, z] = [origin[0] + positions[at], origin[2] + positions[at + 2]];
        const normal = Math.hypot(...attributes.NORMAL.values.subarray(at, at + 3));
        const off = Math.abs(positions[at + 1] - loaded.heightAt(x, z));
        worst = Math.max(worst, distanceToBox(rim, x, z), off, Math.abs(normal - 1));
      }
      expect(worst).toBeLessThan(2e-3);
    }
  });

  test.each([1, 2, 4])('a tile of level %i states how far it strays from the finest ground', async (level) => {
    const world = await loadWorld(hills());
    const [tile] = world.tiles({ tileSize: 2 * CELLS }).tiles([0, 0, 32 * 2 ** level, 32 * 2 ** level], level);
    const step = 2 * 2 ** level;
    let worst = 0;
    for (let z = 0; z < tile.bounds[3]; z += 2) {
      for (let x = 0; x < tile.bounds[2]; x += 2) {
        const [u, v] = [(x % step) / step, (z % step) / step];
        const at = (east, south) => world.heightAt(x + (east - u) * step, z + (south - v) * step);
        const corner = u + v <= 1 ? 0 : 1;
        const [du, dv] = [Math.abs(u - corner), Math.abs(v - corner)];
        const shown = at(corner, corner) * (1 - du - dv) + at(1 - corner, corner) * du + at(corner, 1 - corner) * dv;
        worst = Math.max(worst, Math.abs(shown - world.heightAt(x, z)));
      }
    }
    const { error } = makeTile(world.output, tile);
    expect(error).toBeLessThan(worst + 1e-4);
    expect(error).toBeGreaterThan(level <= 2 ? worst - 1e-4 : 0.8 * worst);
  });
});
