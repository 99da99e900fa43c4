import { Raycaster, Vector3 } from 'three';
import { expect, onTestFinished, test, vi } from 'vitest';
import { loadWorld } from 'worldloom';
import { listBricks, Masonry, measureHouse } from 'worldloom/masonry';
import { Random } from 'worldloom/math';
import { Spline } from 'worldloom/path';
import { BuildingSketch } from 'worldloom/three';
import { masonryOf } from '../../../src/terrain/land-masonry.js';
import { cameraAt, settledView } from '../view-support.js';

const CAMERA = cameraAt(0, 20, 0);
const OPTIONS = { detail: 8, brickDistance: 300 };

/** A wall that a lane crosses and a tower stands on, a wall along a spline, and a house. `null` leaves a node out. */
function keep(changed = {}, more = {}) {
  const chain = {
    rampart: {
      type: 'wall',
      through: [
        [-24, 6],
        [-8, 10],
        [8, 6],
        [24, 10],
      ],
      height: 5,
    },
    turret: { type: 'tower', center: [24, 10], storeys: 2 },
    fence: { type: 'wall', path: 'line', height: 1 },
    home: { type: 'house', center: [-14, -8], size: 5 },
  };
  const nodes = {
    hills: { type: 'noise', wavelength: 90, octaves: 2, amplitude: 3 },
    ground: { type: 'terrain', height: 'hills', cellSize: 2 },
    line: {
      type: 'spline',
      through: [
        [8, -20],
        [16, -14],
        [24, -20],
      ],
    },
    lane: {
      type: 'road',
      land: 'ground',
      through: [
        [0, -30],
        [0, 30],
      ],
      width: 3,
    },
  };
  let land = 'lane';
  for (const [name, node] of Object.entries({ ...chain, ...changed })) {
    if (node === null) continue;
    nodes[name] = name === 'line' ? { ...nodes.line, ...node } : { ...chain[name], ...node, land };
    if (name !== 'line') land = name;
  }
  return { version: 1, seed: 2, bounds: [-32, -32, 32, 32], nodes, output: land, ...more };
}

/** The matrix and colour of each brick that the GPU is given, as sorted text. */
function drawn(view) {
  return view.children
    .filter(({ name, visible }) => name === 'bricks' && visible)
    .flatMap(({ count, instanceMatrix, instanceColor }) =>
      Array.from({ length: count }, (_, slot) => [
        ...instanceMatrix.array.subarray(16 * slot, 16 * slot + 16),
        ...instanceColor.array.subarray(3 * slot, 3 * slot + 3),
      ]),
    )
    .filter((values) => values[15] === 1)
    .map((values) => values.map((value) => Math.round(1000 * value)).join())
    .sort();
}

function countDifferent(a, b) {
  const [first, second] = [new Set(a), new Set(b)];
  return a.filter((each) => !second.has(each)).length + b.filter((each) => !first.has(each)).length;
}

function nodeIn(view, x, z) {
  return view.pick(new Raycaster(new Vector3(x, 50, z), new Vector3(0, -1, 0)))?.node;
}

async function open(document = keep()) {
  const view = await settledView(document, CAMERA, OPTIONS);
  let isAsked = false;
  const sketch = new BuildingSketch(view, { onChange: () => (isAsked = true) });
  /** As an editor that draws only when it is asked to. */
  const drawWhenAsked = async () => {
    await vi.waitUntil(() => isAsked, { timeout: 60_000, interval: 2 });
    isAsked = false;
    sketch.update();
  };
  onTestFinished(() => sketch.dispose());
  await sketch.prepare([-32, -32, 32, 32]);
  const answered = async () => {
    isAsked = false;
    await vi.waitUntil(() => isAsked, { timeout: 60_000, interval: 2 });
    isAsked = false;
  };
  return { view, sketch, answered, drawWhenAsked };
}

test("a sketch has the very bricks that the edited world's workers then lay", async () => {
  const { view, sketch } = await open();
  const random = new Random(5);
  const near = ([x, z]) => [x, z].map((value) => Math.round(100 * (value + 6 * random.next() - 3)) / 100);
  const line = [[8, -20], near([16, -14]), [24, -20]];
  const edits = [
    { rampart: { through: [[-24, 6], near([-8, 10]), near([8, 6]), [24, 10]], openings: [{ at: [-18, 8], sill: 1 }] } },
    { turret: { center: near([20, 10]), roofColor: 'slate' } },
    { home: { size: [7, 4], yaw: 30, storeys: 2 }, line: { through: line } },
    { turret: null, shed: { type: 'house', center: near([-14, 22]), size: 4 } },
  ];
  let changed = {};
  for (const edit of edits) {
    const before = drawn(view);
    changed = { ...changed, ...edit };
    const edited = await loadWorld(keep(changed));
    for (const [name, node] of Object.entries(edit)) {
      if (name === 'line')
        sketch.set('fence', { ...view.world.node('fence'), path: new Spline({ points: line }).flatten() });
      else sketch.set(name, node && { ...view.world.node(name), ...node });
    }
    await sketch.settle();
    const sketched = drawn(view);
    expect(countDifferent(sketched, before)).toBeGreaterThan(100);
    const parts = masonryOf(edited.output, [-32, -32, 32, 32]).flatMap((each) => each.parts);
    expect(sketched.length).toBe(listBricks(parts.flatMap(({ chunks }) => chunks)).length);

    await view.setWorld(edited);
    expect(countDifferent(drawn(view), sketched), 'as the world is swapped').toBe(0);
    sketch.clear();
    sketch.update();
    await view.settle(CAMERA);
    expect(countDifferent(drawn(view), sketched), 'once the sketch has gone').toBe(0);
  }
});

test('in a drag, parts that barely move take turns, and have caught up two frames after it rests', async () => {
  const [dragged, placed] = [await open(), await open()];
  const rampart = dragged.view.world.node('rampart');
  const bentTo = (z) => ({ ...rampart, through: rampart.through.with(1, [-8, z]) });
  for (const z of [10.5, 11, 11.5, 12]) {
    dragged.sketch.set('rampart', bentTo(z));
    await dragged.answered();
    dragged.sketch.update();
  }
  placed.sketch.set('rampart', bentTo(12));
  await placed.sketch.settle();
  expect(countDifferent(drawn(dragged.view), drawn(placed.view))).toBeGreaterThan(0);
  await dragged.drawWhenAsked();
  await dragged.drawWhenAsked();
  expect(countDifferent(drawn(dragged.view), drawn(placed.view))).toBe(0);
});

test('an answer that comes after its sketch was cleared shows nothing', async () => {
  const { view, sketch } = await open();
  const before = drawn(view);
  sketch.set('home', { ...view.world.node('home'), center: [14, 22] });
  sketch.update();
  sketch.clear();
  await sketch.settle();
  expect(countDifferent(drawn(view), before)).toBe(0);
});

test('a sketch stays in sight while another world takes the place of its own', async () => {
  const { view, sketch } = await open();
  const home = view.world.node('home');
  sketch.set('home', { ...home, center: [-14, 22] });
  await sketch.settle();
  const sketched = drawn(view);
  await view.setWorld(await loadWorld(keep()));
  sketch.update();
  expect(countDifferent(drawn(view), sketched)).toBe(0);
  await sketch.settle();
  expect(countDifferent(drawn(view), sketched)).toBe(0);
  await view.setWorld(await loadWorld(keep({}, { bounds: [-32, -32, 32, 34] })));
  sketch.update();
  expect([nodeIn(view, -14, 22), nodeIn(view, -14, -8)], 'with other bounds').toEqual(['home', 'ground']);
});

test('a sketch that is cleared and set again on every frame is shown, without what was cleared', async () => {
  const { view, sketch, answered } = await open();
  sketch.set('turret', null);
  await sketch.settle();
  for (const z of [21, 22]) {
    sketch.clear();
    sketch.set('home', { ...view.world.node('home'), center: [-14, z] });
    sketch.update();
    await answered();
  }
  sketch.clear();
  sketch.set('home', { ...view.world.node('home'), center: [-14, 22] });
  sketch.update();
  expect([nodeIn(view, -14, 22), nodeIn(view, 25, 11)]).toEqual(['home', 'turret']);
});

test('a sketch takes proxies, checks what is changed in place, and outlives its worker', async () => {
  const { view, sketch } = await open();
  const home = { ...view.world.node('home'), center: new Proxy([-14, 22], {}), size: [6, 5] };
  sketch.set('home', home);
  await sketch.settle();
  expect(nodeIn(view, -14, 22)).toBe('home');
  home.size[0] = 0.1;
  expect(() => sketch.set('home', home)).toThrow(/size\[0\]/);

  await sketch.thread.thread.stop();
  sketch.set('home', { ...home, center: [14, 22], size: 5 });
  await sketch.settle();
  expect([nodeIn(view, 14, 22), nodeIn(view, -14, 22), view.warnings]).toEqual(['home', 'ground', []]);
});

test('a sketch is picked, survives bad input, and leaves nothing behind', async () => {
  const { view, sketch } = await open();
  const before = drawn(view);
  const nodeAt = (x, z) => nodeIn(view, x, z);
  const home = view.world.node('home');
  sketch.set('home', { ...home, center: [-14, 22] });
  expect(() => sketch.set('home', { ...home, size: [0.1, 5] })).toThrow(/size\[0\]/);
  expect(() => sketch.set('ground', view.world.node('ground'))).toThrow(/wall, house or tower/);
  await sketch.settle();
  expect([nodeAt(-14, 22), nodeAt(-14, -8)]).toEqual(['home', 'ground']);
  sketch.dispose();
  expect([nodeAt(-14, 22), nodeAt(-14, -8)]).toEqual(['ground', 'home']);
  expect(countDifferent(drawn(view), before)).toBe(0);
});

test('a large change is spread over frames, and an edited house stays where the edit put it', async () => {
  const { view, sketch, drawWhenAsked } = await open(keep({}, { edits: [{ move: 'home/0,0/0', to: [-14, -20] }] }));
  expect(['home', 'turret'].map((name) => sketch.isEdited(name))).toEqual([true, false]);
  const { parts } = view.stats;
  const centers = Array.from({ length: 10 }, (_, at) => [6 * at - 27, 26]);
  sketch.set('huts', { type: 'house', size: 3, centers });
  await drawWhenAsked();
  expect(view.stats.parts - parts).toBe(8);
  await drawWhenAsked();
  await drawWhenAsked();
  expect(view.stats.parts - parts).toBe(10);
});

test('a world gives its nodes as they are built', async () => {
  const world = await loadWorld(
    keep({ home: { storeys: '$tall', yaw: { $random: [10, 20] } } }, { params: { tall: 2 } }),
  );
  expect(world.node('home')).toMatchObject({ type: 'house', salt: 'home', land: 'fence', storeys: 2 });
  expect(Math.abs(world.node('home').yaw - 15)).toBeLessThanOrEqual(5);
  expect(world.node('nothing')).toBeUndefined();
});

test("a house's measures agree with its bricks, and a spline's handles with its curve", () => {
  const house = { type: 'house', center: [3, 4], size: [9, 6], yaw: 40, storeys: 2, roof: 'hip', chimneys: 0 };
  const ground = (x) => 0.2 * x;
  const { eaves, floor, peak, roofPitch } = measureHouse(house, { ground });
  const masonry = new Masonry({ ground });
  masonry.set('house', house);
  const [{ extent, openings }] = masonry.parts();
  const door = openings.find(({ fitting }) => fitting === 'door');
  expect(door.center[1] - door.halfExtents[1]).toBeCloseTo(floor, 1);
  expect(Math.abs(eaves + peak.inset * Math.tan((roofPitch * Math.PI) / 180) - extent.max[1])).toBeLessThan(1);

  const points = [
    [0, 0],
    [10, 3, 6],
    [14, -5],
    [30, 0],
  ];
  const auto = new Spline({ points });
  const spelled = new Spline({ points: points.map((at, index) => ({ at, ...auto.handlesAt(index) })) });
  expect(spelled.flatten()).toEqual(auto.flatten());
  expect(() => auto.handlesAt(4)).toThrow(/from 0 to 3/);
});
