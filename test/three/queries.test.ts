import { Raycaster, Vector3 } from 'three';
import { afterAll, expect, test } from 'vitest';
import { loadWorld } from 'worldloom';
import { Random } from 'worldloom/math';
import { WorldView } from 'worldloom/three';
import { cameraAt, hills } from './view-support.js';

// Far out, with oblong cells and an edge near by, so that no mix-up of axes or spaces can pass.
const [X, Z] = [3_000_000, -7_000_000];
const BOUNDS = [X - 100, Z - 900, X + 900, Z + 71];
const NEAR = [X - 100, Z - 70, X + 80, Z + 71];
const DOWN = new Vector3(0, -1, 0);

const document = hills(
  { bounds: BOUNDS, output: 'gates' },
  {
    hills: { wavelength: 90, amplitude: 20 },
    ground: { cellSize: [1.7, 2.3], seaLevel: -4 },
    slab: { type: 'grid-mesh', size: [3, 1], height: 'hills' },
    crates: { type: 'scatter', land: 'woods', role: 'prop', spacing: 25, assets: ['slab'], tilt: 1, scale: [1, 2] },
    spots: { type: 'poisson-points', spacing: 30 },
    gates: { type: 'place', land: 'crates', points: 'spots' },
  },
);
const world = await loadWorld(document);
const view = new WorldView(await loadWorld(document), { workers: 1, origin: [X + 13, 0, Z - 5] });
await view.settle(cameraAt(-13, 20, 5));
afterAll(() => view.dispose());

function places(count, [minX, minZ, maxX, maxZ] = NEAR) {
  const random = new Random(1, 'places');
  return Array.from({ length: count }, () => [random.between(minX, maxX), random.between(minZ, maxZ)]);
}

const from = (x, y, z, direction) => new Raycaster(view.toScene({ x, y, z }), direction);

test("heightAt is the world's own on finest tiles, edges included, and undefined elsewhere", () => {
  for (const [x, z] of [...places(2000), [BOUNDS[0], BOUNDS[3]]])
    expect(view.heightAt(x, z)).toBeCloseTo(world.heightAt(x, z), 4);
  const unknown = [view.heightAt(X + 890, Z - 890), view.heightAt(X - 100.1, Z), view.heightAt(Number.NaN, Z)];
  expect(unknown).toEqual([undefined, undefined, undefined]);
  expect(Math.abs(view.heightAt(X + 890, Z - 890, { coarse: true }) - world.heightAt(X + 890, Z - 890))).toBeLessThan(
    3,
  );
});

test('a pick on ground or water gives the point and the id that an export has there', () => {
  const source = world.tiles();
  const roles = new Set();
  for (const [x, z] of places(80)) {
    const hit = view.pick(from(x, 99, z, DOWN));
    roles.add(hit.role);
    if (hit.node !== 'ground') continue;
    const height = Math.max(world.heightAt(x, z), -4);
    expect(new Vector3(...hit.point).distanceTo(new Vector3(x, height, z))).toBeLessThan(1e-3);
    expect(hit.distance).toBeCloseTo(99 - height, 3);
    expect(hit.id).toBe(
      source.meshes(source.tiles([x, z, x + 0.01, z + 0.01])[0]).find(({ role }) => role === hit.role).id,
    );
  }
  expect([...roles]).toEqual(expect.arrayContaining(['ground', 'water', 'plant']));
  expect(view.pick(from(X, 99, Z, new Vector3(0, 1, 0)))).toBeUndefined();
  expect(view.pick(Object.assign(from(X, 99, Z, DOWN), { far: 20 }))).toBeUndefined();
});

test('a pick on a tree gives its stable id, from above and from the side, and thing() gives every thing back', () => {
  const things = world.things([X - 50, Z - 50, X + 50, Z + 50]);
  expect(new Set(things.map((thing) => thing.role))).toEqual(new Set(['plant', 'prop', 'marker']));
  for (const thing of things) {
    const [x, y, z] = thing.position;
    expect({ ...view.thing(thing.id), asset: undefined }).toEqual({ ...thing, asset: undefined });
    if (thing.role !== 'plant') continue;
    expect(view.pick(from(x, 99, z, DOWN))).toMatchObject({ id: thing.id, role: 'plant', node: 'woods' });
    expect(view.pick(from(x - 1, y + 1.5, z, new Vector3(1, 0, 0))).id).toBe(thing.id);
  }
  expect([view.thing('woods/0,0/0'), view.thing('nonsense')]).toEqual([undefined, undefined]);
});

test('picks agree with three.js casting at every instance, in a view that is moved and scaled', () => {
  view.position.set(4, 5, 6);
  view.scale.setScalar(0.5);
  view.rotation.y = 1;
  view.updateMatrixWorld(true);
  const random = new Random(2, 'rays');
  for (let ray = 0; ray < 25; ray++) {
    const direction = new Vector3(random.between(-1, 1), random.between(-0.4, -0.1), random.between(-1, 1));
    const raycaster = new Raycaster(new Vector3(0, 20, 0), direction.normalize());
    expect(view.pick(raycaster)?.distance ?? 0).toBeCloseTo(raycaster.intersectObject(view)[0]?.distance ?? 0, 4);
  }
  view.position.set(0, 0, 0);
  view.scale.setScalar(1);
  view.rotation.y = 0;
});
