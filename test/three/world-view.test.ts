import { Group, MeshBasicMaterial, Raycaster, Scene, Vector3 } from 'three';
import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { loadWorld, WorkerPool } from 'worldloom';
import { WorldView } from 'worldloom/three';
import {
  cameraAt,
  drawnThings,
  hills,
  nextFrame,
  onRim,
  openView,
  settledView,
  surveySurface,
} from './view-support.js';

const BOUNDS = [-301, -250, 420, 333];
const SMALL = { viewDistance: 300, tileCells: 16 };
// For tests in which a warm cache does no harm: a new worker takes a second to load and to grow its trees.
const workers = new WorkerPool({ size: 1 });
afterAll(() => workers.close());
const computed = (world) => [...world.work.values()].reduce((sum, work) => sum + work.computed + work.reused, 0);
const byPlace = (a, b) => a.position.x - b.position.x || a.position.z - b.position.z;
const snapshot = (view) =>
  drawnThings(view)
    .sort(byPlace)
    .map(
      ({ object, position, random, phase }) =>
        `${position.toArray()} ${random} ${phase} ${object.geometry.index.count}`,
    );

describe('streaming', () => {
  test('once-only work, assets, ground and things are all generated off this thread', async () => {
    const view = await settledView(
      hills({ bounds: BOUNDS }, { woods: { count: 500, spacing: 8 } }),
      cameraAt(0, 30, 0),
    );
    expect(view.stats).toMatchObject({ things: 500, pending: 0 });
    expect(view.heightAt(1, 1)).toBeDefined();
    expect(computed(view.world)).toBe(0);
  });

  test('four square kilometres seen from above show every tree, in a few batches', async () => {
    const bounds = [-1000, -1000, 1000, 1000];
    const view = await settledView(hills({ bounds }), cameraAt(1500, 3000, 1500), { workers });
    expect(view.stats.things).toBe(view.world.things(bounds).length);
    expect(view.stats.things).toBeGreaterThan(5000);
    expect(view.stats.batches).toBeLessThanOrEqual(5);
  });

  test('things keep their floats, take levels by distance, and stand on the ground that is drawn', async () => {
    const camera = cameraAt(-290, 20, -240);
    const view = await settledView(hills({ bounds: BOUNDS }), camera, { workers, tileCells: 16, detail: 0.5 });
    const things = view.world.things(BOUNDS);
    const drawn = drawnThings(view);
    expect(drawn.length).toBe(things.length);
    let moved = 0;
    for (const { position, anchor, phase } of drawn) {
      const { x, y, z } = position;
      const thing = things.find((each) => Math.hypot(each.position[0] - x, each.position[2] - z) < 0.01);
      const sunk = view.world.heightAt(x, z) - thing.position[1];
      expect(view.heightAt(x, z, { coarse: true }) - y).toBeCloseTo(sunk, 3);
      expect([anchor, phase]).toEqual([position, thing.attributes.phase]);
      moved = Math.max(moved, Math.abs(y - thing.position[1]));
    }
    expect(moved).toBeGreaterThan(0.5);
    drawn.sort((a, b) => a.position.distanceTo(camera.position) - b.position.distanceTo(camera.position));
    expect(drawn[0].object.geometry.index.count).toBeGreaterThan(4 * drawn.at(-1).object.geometry.index.count);
    const randoms = drawn.map((each) => each.random);
    expect(randoms.every((random) => random >= 0 && random < 1)).toBe(true);
    expect(randoms.reduce((sum, random) => sum + random) / randoms.length).toBeCloseTo(0.5, 1);
  });

  test.each([
    [{ plant: 90 }, 90],
    [{ plant: 90, woods: 150 }, 150],
  ])('cullDistances %j hides things beyond %i m', async (cullDistances, distance) => {
    const view = await settledView(hills(), cameraAt(0, 10, 0), { ...SMALL, workers, cullDistances });
    const near = ({ position: [x, y, z] }) => Math.hypot(x, y - 10, z) < distance;
    expect(view.stats.things).toBe(view.world.things([-200, -200, 200, 200]).filter(near).length);
  });

  test('a fast flight cancels work, frees what it leaves, and ends as if it had started there', async () => {
    const camera = cameraAt(0, 60, 0);
    const view = await settledView(hills(), camera, { ...SMALL, floatingOrigin: false });
    const live = new Set();
    const shown = new Set(view.tiles);
    view.addEventListener('tileremoved', ({ tile }) => expect(shown.delete(tile)).toBe(true));
    view.addEventListener('tileshown', ({ tile }) => {
      shown.add(tile);
      live.add(tile);
      tile.mesh.geometry.addEventListener('dispose', () => live.delete(tile));
    });
    for (let frame = 0; frame < 200; frame++) {
      camera.position.x += 20;
      view.update(camera);
      await nextFrame();
      if (frame % 50 === 0) await view.settle(camera);
    }
    camera.position.set(-9000, 60, 0);
    view.update(camera);
    const { cancelled } = view.stats;
    camera.position.set(9000, 60, 0);
    await view.settle(camera);
    expect(view.stats.cancelled).toBeGreaterThan(cancelled);
    expect(shown).toEqual(new Set(view.tiles));
    expect([...live].filter(({ tile }) => Math.abs(tile.bounds[0] - 9000) > 1000).length).toBe(0);
    const fresh = await settledView(hills(), camera, { ...SMALL, floatingOrigin: false });
    expect(snapshot(view)).toEqual(snapshot(fresh));
    view.dispose();
    expect([live.size, view.children.length]).toEqual([0, 0]);
  });

  test('update alone, with no budget at all, ends at what settle gives', async () => {
    const camera = cameraAt(40, 30, 40);
    const view = await openView(hills(), { ...SMALL, frameBudget: 0 });
    while (view.stats.pending > 0) {
      view.update(camera);
      await nextFrame();
    }
    expect(snapshot(view)).toEqual(snapshot(await settledView(hills(), camera, { ...SMALL, workers })));
  });

  test('a window shows just that part', async () => {
    const window = [100, -60, 290, 44];
    const view = await settledView(hills(), cameraAt(0, 50, 0), { workers, window, tileCells: 16 });
    expect(view.stats.things).toBe(view.world.things(window).length);
    expect(surveySurface(view.tiles.map((tile) => tile.mesh)).area).toBeCloseTo(190 * 104);
  });
});

describe('the floating origin', () => {
  test('20,000 km out, it moves the rig, says so, and keeps things to the millimetre', async () => {
    const [far, camera, rig] = [2e7 + 0.123, cameraAt(1, 30, 2), new Group()];
    rig.position.set(far, 0, -far);
    const view = await openView(hills({}, { ground: { cellSize: 1.7 } }), { ...SMALL, workers });
    new Scene().add(view, rig.add(camera));
    const shifts = [];
    view.addEventListener('originshift', (event) => shifts.push([event.shift.toArray(), event.moved === rig]));
    await view.settle(camera);
    expect(shifts).toEqual([[view.origin, true]]);
    expect(view.toWorld(rig.position).toArray()).toEqual([far, 0, -far]);

    // A shift while all is loaded: the same place, about another origin.
    const other = cameraAt(0, 30, 0);
    view.toScene({ x: view.origin[0] + 2040, y: 30, z: -far }, other.position);
    await view.settle(other);
    other.position.x += 10;
    view.update(other);
    expect(shifts.length).toBe(2);
    const { x, z } = view.toWorld(other.position);
    const things = view.world.things([x - 400, z - 400, x + 400, z + 400]);
    const drawn = drawnThings(view);
    expect(drawn.length).toBeGreaterThan(100);
    for (const { position } of drawn)
      expect(
        things.some((each) => Math.hypot(each.position[0] - position.x, each.position[2] - position.z) < 1e-3),
      ).toBe(true);
    for (const { mesh } of view.tiles) {
      const corner = view.toWorld(new Vector3().fromBufferAttribute(mesh.geometry.attributes.position, 20));
      expect(corner.y).toBeCloseTo(view.world.heightAt(corner.x, corner.z), 3);
    }
  });

  test('a bounded world leaves the camera alone', async () => {
    const camera = cameraAt(5000, 900, 0);
    const view = await settledView(hills({ bounds: BOUNDS }), camera, { workers });
    expect([camera.position.x, view.origin]).toEqual([5000, [0, 0, 0]]);
  });
});

describe('materials', () => {
  test('a provider is asked once for each use, and what it gave is disposed when it is replaced', async () => {
    const given = new Map();
    const materials = (_, { role, asset, floats }) => {
      const name = `${role} ${asset?.hash} ${floats}`;
      const material = new MeshBasicMaterial();
      given.set(material, name);
      material.addEventListener('dispose', () => given.delete(material));
      return material;
    };
    const view = await settledView(hills({ bounds: BOUNDS }), cameraAt(0, 30, 0), { workers, materials });
    expect(view.children.every((object) => given.has(object.material) && object.receiveShadow)).toBe(true);
    expect(new Set([...given.values()].map((name) => name.split(' ')[0]))).toEqual(
      new Set(['ground', 'water', 'plant']),
    );
    expect(given.size).toBe(new Set(given.values()).size);
    view.setMaterials(undefined);
    expect(given.size).toBe(0);
    expect(view.children.every((object) => object.material.isMeshStandardMaterial)).toBe(true);
  });
});

describe('edits', () => {
  const mound = (amplitude) => ({
    spot: { type: 'circle', center: [200, 200], radius: 20, falloff: 15 },
    bump: { type: 'multiply', inputs: ['spot', amplitude] },
    sum: { type: 'add', inputs: ['hills', 'bump'] },
  });
  const edited = (nodes) => hills({ bounds: BOUNDS }, { ...nodes, ground: { height: nodes.sum ? 'sum' : 'hills' } });

  test('only tiles within reach of an edit are replaced, and the result equals a fresh view', async () => {
    const camera = cameraAt(150, 40, 150);
    const moved = mound(9);
    moved.spot.center = [170, 210];
    const view = await settledView(edited(mound(9)), camera, { tileCells: 16 });
    const before = new Set(view.tiles);
    const height = view.heightAt(170, 210);
    const change = view.setWorld(await loadWorld(edited(moved)));
    view.update(camera);
    expect(view.heightAt(170, 210)).toBe(height);
    await change;
    expect(computed(view.world)).toBe(0);
    expect(view.heightAt(170, 210)).toBeCloseTo(view.world.heightAt(170, 210), 4);
    expect(view.heightAt(170, 210)).toBeGreaterThan(height + 1);
    const { open } = surveySurface(view.tiles.map((tile) => tile.mesh));
    expect(open.filter((edge) => !onRim(edge, [-302, -250, 420, 334]))).toEqual([]);
    expect(view.tiles.filter((tile) => !before.has(tile)).length).toBeLessThan(before.size / 2);

    await view.settle(camera);
    const places = (each) =>
      drawnThings(each)
        .sort(byPlace)
        .map(({ position, random }) => [position.x, position.z, random]);
    expect(places(view)).toEqual(places(await settledView(edited(moved), camera, { tileCells: 16 })));
  });

  test('the last of several edits wins, and old assets are freed', async () => {
    const camera = cameraAt(0, 40, 0);
    const view = await settledView(edited({}), camera, { workers });
    const worlds = [edited({ woods: { spacing: 20 } }), edited({ woods: { assets: ['oak'] } })];
    const [first, second] = await Promise.all(worlds.map((document) => loadWorld(document)));
    const overtaken = expect(view.setWorld(first)).rejects.toMatchObject({ code: 'CANCELLED' });
    await Promise.all([view.setWorld(second), overtaken, view.settle(camera)]);
    expect(view.stats.things).toBe(second.things(BOUNDS).length);
    expect(view.children.filter((object) => object.name.includes('pine'))).toEqual([]);

    await view.setWorld(await loadWorld(hills({ bounds: [0, 0, 90, 90] }, { ground: { cellSize: 3 } })));
    await view.settle(camera);
    expect(surveySurface(view.children.filter((object) => object.name === 'ground')).area).toBeCloseTo(8100);
  });
});

describe('scenes', () => {
  const model = { type: 'grid-mesh', size: 120, subdivisions: 24, center: [500, -40], height: 'hills' };
  const document = (nodes) => ({ version: 1, nodes: { hills: hills().nodes.hills, slab: model, ...nodes } });

  test('a model alone is built in a worker, and answers heights and picks', async () => {
    const view = await settledView(document({}), cameraAt(0, 99, 0));
    const height = view.heightAt(511, -33);
    const hit = view.pick(new Raycaster(new Vector3(511, 500, -33), new Vector3(0, -1, 0)));
    expect(computed(view.world)).toBe(0);
    expect(height).toBeCloseTo(view.world.heightAt(511, -33), 4);
    expect(hit.point[1]).toBeCloseTo(height, 3);
    expect([hit.role, hit.node, view.heightAt(0, 0)]).toEqual(['solid', 'slab', undefined]);
  });

  test('things on a model are shown with it', async () => {
    const view = await settledView(document({ woods: { type: 'scatter', mesh: 'slab' } }), cameraAt(500, 99, 0));
    expect(view.stats.things).toBe(view.world.things(view.bounds).length + 1);
    expect(view.stats.things).toBeGreaterThan(20);
  });
});

describe('failures', () => {
  test.each([
    { workers: 0 },
    { viewDistance: Number.NaN },
    { detail: '2' },
    { tileCells: 48 },
    { origin: [0, 5, 0] },
    { cullDistances: { plant: -1 } },
    { window: [5, 5, 1, 1] },
    { materials: {} },
    { frameBudget: -1 },
  ])('%j is refused by name', async (options) => {
    await expect(openView(hills(), options)).rejects.toThrow(`${Object.keys(options)[0]}`);
  });

  test('a world that was not awaited, and a lost camera, are refused', async () => {
    expect(() => new WorldView(loadWorld(hills()))).toThrow(/loadWorld/);
    const view = await openView(hills());
    expect(() => view.update()).toThrow(/camera/);
    expect(() => view.update(cameraAt(Number.NaN, 0, 0))).toThrow(/NaN/);
  });

  test('a generation error rejects settle, is an event, and is logged once by update', async () => {
    const view = await openView(
      hills({}, { sum: { type: 'add', inputs: ['hills', 5e8] }, ground: { height: 'sum' } }),
      SMALL,
    );
    const errors = [];
    view.addEventListener('error', ({ error }) => errors.push(error));
    await expect(view.settle(cameraAt(0, 0, 0))).rejects.toMatchObject({ details: { node: 'ground' } });
    const log = vi.spyOn(console, 'error').mockImplementation(() => {});
    onTestFinished(() => log.mockRestore());
    for (let frame = 0; frame < 3; frame++) view.update(cameraAt(0, 0, 0));
    expect(log.mock.calls).toEqual([[errors[0]]]);
  });

  test('a cull distance that would take all memory is refused before anything is loaded', async () => {
    const view = await openView(hills({}, { woods: { spacing: 0.3 } }), { cullDistances: { woods: 4000 } });
    await expect(view.settle(cameraAt(0, 0, 0))).rejects.toMatchObject({ code: 'LIMIT_EXCEEDED' });
  });

  test('a window outside the world rejects ready and settle', async () => {
    const view = await openView(hills({ bounds: BOUNDS }), { window: [900, 900, 990, 990] });
    await expect(view.settle(cameraAt(0, 0, 0))).rejects.toThrow(/outside/);
    await expect(view.ready).rejects.toThrow(/outside/);
  });

  test('a signal or dispose ends a settle, and a shared pool stays open', async () => {
    const workers = new WorkerPool({ size: 1 });
    onTestFinished(() => workers.close());
    const camera = cameraAt(0, 30, 0);
    const view = await openView(hills(), { workers });
    const stop = new AbortController();
    const settling = view.settle(camera, { signal: stop.signal, onProgress: ({ tiles }) => tiles && stop.abort() });
    await expect(settling).rejects.toMatchObject({ code: 'CANCELLED' });
    const again = view.settle(camera);
    view.dispose();
    await expect(again).rejects.toMatchObject({ code: 'CANCELLED' });
    view.update(camera);
    expect(view.children).toEqual([]);
    expect((await settledView(hills(), camera, { workers, ...SMALL })).stats.things).toBeGreaterThan(0);
  });
});
