// What the building tools do to a document, with no browser.

import { Ray, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { parseWorld } from 'worldloom';
import { Masonry } from 'worldloom/masonry';
import { Random } from 'worldloom/math';
import { Spline } from 'worldloom/path';
import { changed } from '../../studio/src/document/change.js';
import { undo, useDocument } from '../../studio/src/document/store.js';
import { useLive } from '../../studio/src/live/store.js';
import { bodyOf, crossings, missOf } from '../../studio/src/tools/building/bodies.js';
import { beginDraft, changeNodes, settledNode } from '../../studio/src/tools/building/drafts.js';
import * as houses from '../../studio/src/tools/building/house-model.js';
import { changesBetween } from '../../studio/src/tools/building/node-changes.js';
import { newOpening, openingsOf, withOpening } from '../../studio/src/tools/building/openings.js';
import * as edits from '../../studio/src/tools/spline/path-edits.js';
import { curveOf, readPath, writePath } from '../../studio/src/tools/spline/path-model.js';
import { Stroke } from '../../studio/src/tools/spline/stroke.js';
import { startDocument } from './document.js';

const FLAT = { heightAt: () => 0, view: {} };
const textNow = () => useDocument.getState().text;

async function open(nodes, top = '') {
  const text = `${top}bounds: [-50, -50, 50, 50]\nnodes:\n  ground: { type: terrain }\n${nodes}`;
  await startDocument(text);
  useLive.setState({ world: await parseWorld(text), data: useDocument.getState().data, kind: 'land' });
  return text;
}

function changeLine(name, change) {
  const path = readPath(settledNode(name));
  changeNodes('Test', () => edits.pathWriter(name, path)(change(path)));
}

/** The farthest that one curve strays from another. */
function strayOf(curve, other) {
  return Math.max(
    ...Array.from({ length: 61 }, (_, at) => other.nearest(curve.at((curve.length * at) / 60).position).gap),
  );
}

test('the changes between two nodes make the one into the other', () => {
  const random = new Random(3);
  const point = () => {
    const at = Array.from({ length: random.integer(2, 4) }, () => random.integer(0, 2));
    return random.next() < 0.6 ? at : { at, ...(random.next() < 0.5 && { height: random.integer(1, 3) }) };
  };
  const node = () => ({
    through: Array.from({ length: random.integer(0, 6) }, point),
    ...(random.next() < 0.5 && { closed: true }),
  });
  for (let round = 0; round < 500; round++) {
    const [before, after] = [node(), node()];
    expect(changesBetween([], before, before, after).reduce(changed, before)).toEqual(after);
  }
});

test('an edit leaves parameters, draws and comments as they were written', async () => {
  const text = await open(
    `  rampart:
    type: wall
    land: ground
    height: { $random: [3, 4] }
    through:
      - $gate # by the road
      - [0.123456, 5]
      - { at: [20, 0], height: $tall }
`,
    'params: { gate: [-20, 0], tall: 6 }\n',
  );
  changeLine('rampart', (path) => edits.withPoint(path, 2, { at: [22, 0, 1] }));
  expect(textNow()).toBe(text.replace('[20, 0]', '[22, 1]'));
  // The picture has not caught up, and the points have moved along in the list.
  changeLine('rampart', (path) => edits.withEnd(path, 'first', [-30, 0, 0])[0]);
  expect(settledNode('rampart').through).toEqual([[-30, 0], [-20, 0], [0.123456, 5], { at: [22, 1], height: 6 }]);
  expect(textNow()).toContain('- [-30, 0]\n      - $gate # by the road');

  const before = textNow();
  const draft = beginDraft('Drag');
  const path = readPath(settledNode('rampart'));
  const dragTo = (at) => draft.update(() => edits.pathWriter('rampart', path)(edits.withPoint(path, 1, { at })));
  expect(dragTo([-18, 0, 2])).toBeUndefined();
  expect(dragTo([-30, 0, 0])).toMatch(/^Points 0 and 1 are both at/);
  draft.end();
  expect(textNow()).toBe(before.replace('$gate #', '[-18, 2] #'));
  undo();
  expect(textNow()).toBe(before);
});

test('inserting a point, freeing its handles and reading a Bézier list keep the curve', () => {
  const random = new Random(8);
  const offset = () => [random.between(2, 5), random.between(-3, 3)];
  for (let round = 0; round < 20; round++) {
    const through = [0, 1, 2, 3].map((at) => ({ at: [14 * at, random.between(-6, 6)], out: offset() }));
    const path = readPath({ type: 'spline', through });
    const original = new Spline({ points: through });
    const rebuilt = (edited) => new Spline({ points: writePath(edited).through });
    const [inserted, index] = edits.withInserted(path, random.between(0.05, 0.95) * original.length);
    expect(inserted.points).toHaveLength(5);
    expect(strayOf(rebuilt(inserted), original)).toBeLessThan(0.02);
    expect(strayOf(rebuilt(edits.withMode(inserted, index, 'broken')), original)).toBeLessThan(0.02);

    const turned = rebuilt(edits.withHandle(path, 1, 'in', [-3, 0, 4]));
    const [before, after] = [-1e-4, 1e-4].map((step) => turned.at(turned.starts[1] + step).tangent);
    for (const tangent of [before, after]) expect(tangent[0] * 0.6 - tangent[2] * 0.8).toBeGreaterThan(0.999);
    expect(rebuilt(edits.withHandle(path, 1, 'in', [-3, 0, 4], true)).handlesAt(1).out[0]).toBeCloseTo(
      through[1].out[0],
      1,
    );
  }
  const points = [
    [0, 0],
    [4, 8],
    [10, 8],
    [14, 0],
    [16, -4],
    [22, -9],
    [30, 0],
  ];
  const written = writePath(readPath({ type: 'spline', curve: 'bezier', through: points }));
  expect(strayOf(curveOf(readPath(written)), new Spline({ points, curve: 'bezier' }))).toBeLessThan(1e-6);
});

test("a wall's windows go with it, also when it follows a spline, and a line keeps the points that it needs", async () => {
  await open(`  line: { type: spline, through: [[-20, 0], [0, 0], [20, 0]] }
  fence: { type: wall, land: ground, path: line, openings: [{ at: [10, 0], sill: 1 }] }\n`);
  changeLine('line', (path) => edits.withPoint(path, 2, { at: [0, 0, 45] }));
  const { line, fence } = useDocument.getState().data.nodes;
  const { gap, segment } = new Spline({ points: line.through }).nearest(fence.openings[0].at);
  expect([gap < 0.02, segment]).toEqual([true, 1]);
  await parseWorld(textNow());

  const loop = readPath({
    type: 'wall',
    through: [
      [0, 0],
      [9, 0],
      [9, 9],
      [0, 0],
    ],
  });
  expect(writePath(edits.withoutPoint(loop, 0))).toEqual({
    type: 'wall',
    through: [
      [9, 0],
      [9, 9],
    ],
  });
  new Masonry().set('loop', writePath(edits.withHandle(loop, 1, 'out', [2, 0, 1])));
  expect(() => edits.withoutPoint(edits.withoutPoint(loop, 0), 0)).toThrow(/2 points/);
  expect(() => edits.withClosed(edits.withoutPoint(loop, 0), true)).toThrow(/3 points/);
});

test('a stroke keeps near to the hand with few points, and never moves one that it has set', () => {
  const pixel = 0.1;
  const hand = Array.from({ length: 300 }, (_, at) => [0.2 * at, 7 * Math.sin(at / 35)]);
  const stroke = new Stroke();
  stroke.mark(hand[0], pixel);
  for (const place of hand.slice(1)) {
    const before = [...stroke.points];
    stroke.trace(place, pixel);
    expect(stroke.points.slice(0, before.length)).toEqual(before);
  }
  const points = stroke.endingAt(hand.at(-1), pixel);
  const curve = new Spline({ points });
  expect(points.length).toBeLessThan(10);
  expect(Math.max(...hand.map((place) => curve.nearest(place).gap))).toBeLessThan(10 * pixel);
});

test('whatever is pulled, a house can be built, and is as large as it was pulled', () => {
  const random = new Random(2);
  for (let round = 0; round < 60; round++) {
    const openings = [{ at: [1, 3], sill: random.between(0.5, 4) }];
    const node = {
      type: 'house',
      center: [3, 4],
      yaw: random.between(-180, 180),
      storeys: 2,
      openings,
      chimneys: [[3.5, 0]],
    };
    const from = houses.measure(node, 0);
    const metres = random.between(-4, 30);
    const { floor, eaves } = houses.measure(houses.withHeight(node, 0, from, metres), 0);
    expect(Math.abs(eaves - floor - Math.max(metres, openings[0].sill + 1.3))).toBeLessThan(
      0.3 + 0.06 * Math.max(metres, 6),
    );
    const rise = random.between(1, 9);
    expect(houses.riseOf(houses.measure(houses.withRise(node, from, rise), 0))).toBeCloseTo(rise, 0);
    expect(houses.withRise(node, from, -1).roof).toBe('battlements');

    const resized = houses.withSideMoved(node, 0, 1, random.between(-12, 12), false);
    houses.measure(resized, 0);
    const leftSide = ({ center, size = [8] }) =>
      new Vector3(-size[0] / 2, 0, 0)
        .applyAxisAngle(new Vector3(0, 1, 0), (node.yaw * Math.PI) / 180)
        .add(new Vector3(center[0], 0, center[1]));
    expect(leftSide(resized).distanceTo(leftSide(node))).toBeLessThan(0.01);
  }
});

test('a window is cut where the pointer is, from any side', async () => {
  await open(`  rampart: { type: wall, land: ground, through: [[-20, 3], [0, 0], [20, 3]], height: 6, thickness: 1.4 }
  hall: { type: house, land: rampart, outline: [[-7, 5], [7, 5], [7, -5], [-7, -5]], yaw: 25, storeys: 2, windows: false }
  keep: { type: tower, land: hall, radius: 5, windows: false }\n`);
  for (const name of ['rampart', 'hall', 'keep']) {
    for (const [x, z] of [
      [12, 30],
      [-14, -30],
    ]) {
      const eye = new Vector3(x, 5, z);
      const ray = new Ray(eye, new Vector3(0, 3, 0).sub(eye).normalize());
      const body = bodyOf(FLAT, name);
      const hits = crossings(body, ray).filter((hit) => missOf(hit) === 0);
      expect(hits).toHaveLength(1);
      const opening = newOpening(body, 'window', { shape: 'square', fitting: 'glass' }, hits[0].spot, hits[0].y);
      const { land, salt, tags, attributes, ...building } = withOpening(body, openingsOf(body.node).length, opening)[
        name
      ];
      const masonry = new Masonry();
      masonry.set(name, building);
      const cut = masonry
        .parts()
        .flatMap((part) => part.openings)
        .find(({ fitting }) => fitting === 'glass');
      expect(ray.distanceToPoint(new Vector3(...cut.center)), name).toBeLessThan(0.5);
      expect(eye.distanceTo(new Vector3(...cut.center))).toBeLessThan(eye.length() + 0.5);
    }
  }
});

test("a wall's points keep their colours when they are moved, added and removed", async () => {
  await open(
    '  rampart: { type: wall, land: ground, through: [[0, 0], { at: [9, 0], color: brick }, [18, 0], [27, 0]] }\n',
  );
  const colors = () => settledNode('rampart').through.map(({ color }) => color);
  changeLine('rampart', (path) => edits.withPoint(path, 1, { at: [9, 0, 2] }));
  expect(colors()).toEqual([undefined, 'brick', undefined, undefined]);
  changeLine('rampart', (path) => edits.withoutPoint(edits.withoutPoint(path, 1), 0));
  expect(colors()).toEqual(['brick', undefined]);
  changeLine('rampart', (path) => edits.withEnd(path, 'first', [0, 0, 0])[0]);
  expect(colors()).toEqual(['brick', 'brick', undefined]);
});
