import { expect, test } from 'vitest';
import { loadWorld } from '../../src/index.js';
import { Masonry, PALETTE } from '../../src/masonry/index.js';
import { Random } from '../../src/math/index.js';
import { bricksOf } from './probe.js';

const NAMES = Object.keys(PALETTE);
const STEP = 9;

function built(wall) {
  const masonry = new Masonry();
  masonry.set('wall', { type: 'wall', ...wall });
  return masonry;
}

const line = (colors) => colors.map((color, at) => ({ at: [STEP * at, 0], color }));
const shapeOf = ({ id, center, rotation, halfExtents }) => ({ id, center, rotation, halfExtents });

test.each([1, 2, 3, 4])(
  "a point's colour holds until the next that names one, and moves no brick (seed %i)",
  (seed) => {
    const random = new Random(seed);
    const colors = Array.from({ length: 8 }, () => (random.next() < 0.5 ? Math.floor(16 * random.next()) : undefined));
    const wall = { color: 'granite', crown: seed % 2 ? 'coping' : 'battlements' };
    const masonry = built({ ...wall, through: line(colors) });
    const bricks = bricksOf(masonry);
    expect(bricks.map(shapeOf)).toEqual(
      bricksOf(built({ ...wall, through: line(colors.map(() => undefined)) })).map(shapeOf),
    );

    const colorAt = (x) =>
      colors.findLast((color, at) => color !== undefined && STEP * at < x) ?? NAMES.indexOf('granite');
    // A brick that spans a point belongs to either side.
    const clear = ({ center: [x] }) => Math.abs(x - STEP * Math.round(x / STEP)) > 0.7;
    const boxes = [...bricks, ...masonry.parts().flatMap((part) => part.blocks)].filter(clear);
    expect(new Set(boxes.map(({ color }) => color)).size).toBeGreaterThan(1);
    expect(boxes.filter(({ center, color }) => color !== colorAt(center[0]))).toEqual([]);
  },
);

test('a trimColor holds along the whole wall', () => {
  const bricks = bricksOf(built({ trimColor: 'chalk', through: line([undefined, 'brick', undefined]) }));
  const colorsOf = (some) => [...new Set(some.map(({ color }) => NAMES[color]))].sort();
  expect(colorsOf(bricks.filter(({ center }) => center[0] < STEP - 1))).toEqual(['chalk', 'limestone']);
  expect(colorsOf(bricks.filter(({ center }) => center[0] > STEP + 1))).toEqual(['brick', 'chalk']);
});

test('a change of colour gives what a fresh wall has', () => {
  const [before, after] = [
    [0, 0, 0, 0, 0, 0, 0, 0, 0, 0],
    [undefined, 5, ...Array(6), 2, undefined],
  ].map(line);
  const masonry = built({ through: before });
  masonry.parts();
  masonry.set('wall', { type: 'wall', through: after });
  expect(bricksOf(masonry)).toEqual(bricksOf(built({ through: after })));
});

test('a colour that the palette lacks is refused at its point, from code and in a document', async () => {
  const through = line([undefined, 'purple']);
  expect(() => built({ through })).toThrow(/through\[1\]\.color/);
  await expect(loadWorld({ nodes: { rampart: { type: 'wall', through } } })).rejects.toThrow(/through\[1\]\.color/);
});
