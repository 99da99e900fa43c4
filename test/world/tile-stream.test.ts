// A server's use of a world: tiles and Rapier, with no renderer.
import RAPIER from '@dimforge/rapier3d-compat';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { defineNode, loadWorld, param, TileStream, toRapier, WorkerPool } from 'worldloom';
import { Random } from 'worldloom/math';
import { collidersAround } from '../support/colliders.js';
import { memoryFiles } from '../support/sample-files.js';

await RAPIER.init();
const pool = new WorkerPool({ size: 1 });
afterAll(() => pool.close());

// Far out, with oblong cells and an edge near by, so that no mix-up of axes or spaces can pass.
const [X, Z] = [3_000_000, -7_000_000];
const BOUNDS = [X - 100, Z - 900, X + 900, Z + 71];
const DOWN = { x: 0, y: -1, z: 0 };
const idsOf = (things) => things.map(({ id }) => id).sort();

// biome-ignore format: a node to a line
function farmland(woods = {}) {
  const nodes = {
    hills: { type: 'noise', wavelength: 90, octaves: 3, amplitude: 5 },
    ground: { type: 'terrain', height: 'hills', cellSize: [1.7, 2.3] },
    home: { type: 'house', land: 'ground', center: [X + 30, Z + 20] },
    woods: { type: 'scatter', land: 'home', spacing: 14, assets: ['bush'], ...woods },
    slab: { type: 'grid-mesh', size: [3, 1], height: 'hills' },
    crates: { type: 'scatter', land: 'woods', role: 'prop', spacing: 25, assets: ['slab'], tilt: 1, scale: [1, 2] },
    spots: { type: 'poisson-points', spacing: 30 },
    gates: { type: 'place', land: 'crates', points: 'spots' },
  };
  return loadWorld({ seed: 3, bounds: BOUNDS, nodes });
}
const world = await farmland();

/** A stream whose tiles are kept in a physics world, and which fails if an event comes out of turn. */
function serve(given, options = {}, origin = [X, 0, Z]) {
  const physics = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
  const bodies = new Map();
  const [events, errors] = [[], []];
  const stream = new TileStream(given, {
    onLoad(tile) {
      expect([...bodies.keys()].map(({ id }) => id)).not.toContain(tile.id);
      events.push(`+${tile.id}`);
      bodies.set(
        tile,
        tile.colliders.map((each) => physics.createCollider(toRapier(RAPIER.ColliderDesc, each, origin))),
      );
    },
    onUnload(tile) {
      events.push(`-${tile.id}`);
      for (const body of bodies.get(tile)) physics.removeCollider(body, false);
      bodies.delete(tile);
    },
    onError: (error) => errors.push(error),
    ...options,
  });
  onTestFinished(() => {
    stream.dispose();
    expect([bodies.size, errors]).toEqual([0, []]);
    physics.free();
  });
  const heightAt = (x, z, top = 50) => {
    const hit = physics.castRay(
      new RAPIER.Ray({ x: x - origin[0], y: top - origin[1], z: z - origin[2] }, DOWN),
      500,
      true,
    );
    return hit ? top - hit.timeOfImpact : Number.NaN;
  };
  const goTo = async (...points) => {
    stream.follow(points);
    await stream.settle();
    physics.step();
  };
  return { stream, physics, events, errors, heightAt, goTo };
}

test.each(['heightfield', 'trimesh'])('in Rapier, the %s is the ground to a millimetre', async (ground) => {
  const { heightAt, goTo } = serve(world, { ground, radius: 130, colliders: { role: 'ground' }, things: false });
  await goTo([X, Z]);
  const random = new Random(1, 'places');
  for (let probe = 0; probe < 500; probe++) {
    const [x, z] = [X + random.between(-100, 80), Z + random.between(-70, 71)];
    expect(Math.abs(heightAt(x, z) - world.heightAt(x, z))).toBeLessThan(1e-3);
  }
});

test('a plant collides as its trunk, a prop as the box around it, and a marker not at all', async () => {
  const colliders = await collidersAround(world, [X, Z], { not: { role: ['ground', 'building'] } });
  expect(new Set(colliders.map(({ role }) => role))).toEqual(new Set(['plant', 'prop']));
  const turned = ([x, y, z, w], [a, b, c]) => {
    const [u, v, t] = [2 * (y * c - z * b), 2 * (z * a - x * c), 2 * (x * b - y * a)];
    return [a + w * u + y * t - z * v, b + w * v + z * u - x * t, c + w * t + x * v - y * u];
  };
  for (const { id, shape, position, rotation } of colliders) {
    const thing = world.thing(id);
    const { positions } = thing.asset.levels[0][0];
    const [extent, back] = [[0, 0, 0], rotation.map((part, at) => (at < 3 ? -part : part))];
    for (let at = 0; at < positions.length; at += 3) {
      const vertex = turned(
        thing.rotation,
        thing.scale.map((scale, axis) => scale * positions[at + axis]),
      );
      const local = turned(
        back,
        vertex.map((place, axis) => place + thing.position[axis] - position[axis]),
      );
      for (const axis of [0, 1, 2]) extent[axis] = Math.max(extent[axis], Math.abs(local[axis]));
    }
    if (thing.role === 'prop')
      expect(shape).toEqual({ type: 'box', halfExtents: extent.map((half) => expect.closeTo(half, 3)) });
    else
      expect(shape).toMatchObject({
        type: 'cylinder',
        halfHeight: expect.closeTo(extent[1], 1),
        radius: thing.asset.footprintRadius * thing.scale[0],
      });
  }
});

test.each([
  ['this thread', undefined],
  ['a pool', pool],
])('on %s, wandering players always have their tiles, and each thing comes once', async (_, workers) => {
  const { stream, events, goTo } = serve(world, { workers, radius: 40, margin: 20, tileSize: 30 });
  const apart = ({ bounds }, [x, z]) =>
    Math.hypot(Math.max(bounds[0] - x, 0, x - bounds[2]), Math.max(bounds[1] - z, 0, z - bounds[3]));
  const random = new Random(2, 'walk');
  let players = [
    [X + 30, Z + 20],
    [X + 60, Z - 50],
    [X + 500, Z - 500],
  ];
  for (let tick = 0; tick < 12; tick++) {
    // Most moves come before the tiles of the last have.
    if (tick % 3 > 0) stream.follow(players);
    else await goTo(...players);
    for (const tile of stream.tiles) expect(Math.min(...players.map((at) => apart(tile, at)))).toBeLessThanOrEqual(60);
    if (tick % 3 === 0) {
      const things = stream.tiles.flatMap((tile) => tile.things);
      expect(new Set(idsOf(things)).size).toBe(things.length);
      for (const center of players) {
        expect(stream.has(center, 40)).toBe(true);
        expect(idsOf(things)).toEqual(expect.arrayContaining(idsOf(world.find({ center, radius: 34 }))));
      }
    }
    await new Promise(setImmediate);
    players = players.map((at) => at.map((place) => place + random.between(-25, 25)));
  }
  expect(stream.has([X + 800, Z - 800])).toBe(false);

  // Pacing within the margin unloads nothing.
  await goTo([X + 200, Z - 200]);
  await goTo([X + 219, Z - 200]);
  await goTo([X + 200, Z - 200]);
  events.length = 0;
  for (const east of [219, 200, 219]) await goTo([X + east, Z - 200]);
  expect(events).toEqual([]);
  await goTo();
  expect(stream.tiles).toEqual([]);
});

test('a body walks over tiles as they come and go, is stopped by a wall, and goes in at the door', async () => {
  const { stream, physics, goTo } = serve(world, {
    radius: 12,
    tileSize: 16,
    colliders: { role: ['ground', 'building'] },
  });
  const controller = physics.createCharacterController(0.02);
  controller.enableAutostep(0.45, 0.05, false);
  controller.enableSnapToGround(0.5);
  const door = world.nearest([X + 30, Z + 20], { tag: 'door' }).position;
  async function walkNorth(x) {
    const body = physics.createCollider(
      RAPIER.ColliderDesc.capsule(0.6, 0.25).setTranslation(x - X, world.heightAt(x, Z + 68) + 1, 68),
    );
    for (let tick = 0; tick < 260; tick++) {
      const at = body.translation();
      await goTo([X + at.x, Z + at.z]);
      expect(at.y - world.heightAt(X + at.x, Z + at.z)).toBeGreaterThan(0.8);
      controller.computeColliderMovement(body, {
        x: Math.max(-0.05, Math.min(0.05, x - X - at.x)),
        y: -0.05,
        z: -0.25,
      });
      const by = controller.computedMovement();
      body.setTranslation({ x: at.x + by.x, y: at.y + by.y, z: at.z + by.z });
    }
    const end = Z + body.translation().z;
    physics.removeCollider(body, false);
    return end;
  }
  // The house reaches from 17 to 23.
  expect((await walkNorth(X + 33.5)) - Z).toBeCloseTo(23.3, 0);
  expect((await walkNorth(door[0])) - Z).toBeCloseTo(17.8, 0);
  expect(stream.has([door[0], Z + 68])).toBe(false);
});

test('another world reloads only the tiles that differ, all at one moment', async () => {
  const { stream, events, goTo } = serve(world, { workers: pool, radius: 100, tileSize: 30 });
  await goTo([X + 100, Z - 100]);
  const tree = world.nearest([X + 100, Z - 100], { role: 'plant' });
  const home = stream.tiles.find(({ things }) => things.some(({ id }) => id === tree.id));
  events.length = 0;
  stream.setWorld(await farmland({ spacing: 9 }));
  stream.setWorld(await farmland());
  await stream.settle();
  expect(idsOf(stream.tiles.flatMap(({ things }) => things))).toContain(tree.id);

  const [x, , z] = tree.position;
  const cleared = await farmland({ exclude: [{ center: [x, z], radius: 0.1 }] });
  for (const next of [cleared, world, world.edit({ delete: tree })]) {
    events.length = 0;
    stream.setWorld(next);
    expect(events).toEqual([]);
    await stream.settle();
    expect(events).toEqual([`-${home.id}`, `+${home.id}`]);
    const ids = idsOf(stream.tiles.flatMap(({ things, colliders }) => [...things, ...colliders]));
    expect(ids.filter((id) => id === tree.id).length).toBe(next === world ? 2 : 0);
  }

  // A game that keeps things by id would lose one whose new tile came before its old one went.
  for (const next of [world, world.edit({ move: tree, to: [x + 40, z] }), world]) {
    events.length = 0;
    stream.setWorld(next);
    await stream.settle();
    expect(events.map(([sign]) => sign).join('')).toMatch(/^-+\++$/);
  }
});

// biome-ignore format: a node to a line
test.each([
  ['a model', [510, 20, -30], { hills: { type: 'noise', wavelength: 60, amplitude: 9 }, it: { type: 'grid-mesh', size: 400, subdivisions: 24, center: [400, -40], height: 'hills' } }],
  ['blocks', [5000.3, 10, -3000.2], { it: { type: 'voxels', height: 7, trees: [] } }],
  ['a planet', [10.3, 3002, 5.2], { it: { type: 'planet', radius: 3000, height: 5 } }],
])('on %s, rays meet the colliders where they meet the world', async (_, [x, y, z], nodes) => {
  const other = await loadWorld({ seed: 1, nodes }, { readFile: memoryFiles() });
  const { stream, heightAt, goTo } = serve(other, { radius: 24, colliders: { role: ['ground', 'solid'] } }, [x, y, z]);
  await goTo([x, y, z]);
  for (const [east, south] of [[0, 0], [15, 2], [-9, -12], [1, 16]])
    expect(heightAt(x + east, z + south, y + 40)).toBeCloseTo(other.heightAt(x + east, z + south), 2);
  expect(stream.has([x, y, z], 10)).toBe(true);
});

test('a tile that fails is reported and left out, as is a listener that throws, and all else goes on', async () => {
  const cliff = defineNode({
    type: 'cliff',
    revision: 1,
    family: 'Fields',
    help: 'Fails in the far east.',
    output: 'field',
    params: () => ({ input: param.field({ help: 'Heights.' }).prefault(0) }),
    evaluate: ({ input }, context) =>
      context.field((samples) => {
        if (samples.x.start * samples.x.step > 500) throw new Error('no ground here');
        return input.sample(samples);
      }),
  });
  const document = { nodes: { edge: { type: 'cliff' }, ground: { type: 'terrain', height: 'edge' } } };
  const [errors, unloaded] = [[], []];
  const stream = new TileStream(await loadWorld(document, { nodes: [cliff] }), {
    radius: 1,
    onLoad() {
      throw new Error('my slip');
    },
    onUnload: ({ id }) => unloaded.push(id),
    onError: ({ message }) => errors.push(message),
  });
  stream.follow([
    [30, 30],
    [1000, 30],
  ]);
  await expect(stream.settle()).rejects.toThrow('no ground here');
  expect([stream.has([30, 30]), stream.has([1000, 30])]).toEqual([true, false]);
  stream.follow([[30, 30]]);
  await stream.settle();
  stream.dispose();
  await expect(stream.settle()).rejects.toMatchObject({ code: 'CANCELLED' });
  expect([errors, unloaded]).toEqual([['my slip', expect.stringContaining('no ground here')], ['0,0']]);
});

test('slips are named, and change nothing', async () => {
  expect(() => new TileStream(world, { onload() {} })).toThrow('Did you mean "onLoad"?');
  expect(() => new TileStream(world, { radius: -1 })).toThrow('radius must be');
  expect(() => new TileStream(world, { workers: 2 })).toThrow('a WorkerPool');
  expect(() => new TileStream(world, { things: { tags: 'door' } })).toThrow('Did you mean "tag"?');
  const { stream, goTo } = serve(world, { radius: 1 });
  await goTo([X, Z]);
  expect(() => stream.follow([X, Z])).toThrow('a list of points');
  expect(() => stream.follow([[X, Number.NaN]])).toThrow('[x, z] or [x, y, z]');
  expect(stream.has([X, Z])).toBe(true);
  const vast = new TileStream(world, { radius: 1e9, onError() {} });
  vast.follow([[0, 0]]);
  await expect(vast.settle()).rejects.toMatchObject({ code: 'LIMIT_EXCEEDED' });
});
