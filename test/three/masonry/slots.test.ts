import { expect, test } from 'vitest';
import { Random } from '../../../src/math/random.js';
import { Slots } from '../../../src/three/buildings/slots.js';

/** Does as an owner of an array must, and holds each item's number in its slots. */
function apply(slots, array) {
  const { cleared, placed } = slots.take();
  for (const [start, count] of cleared) array.fill(0, start, start + count);
  for (const [{ number, count }, start] of placed) {
    expect(array.subarray(start, start + count).some(Boolean)).toBe(false);
    array.fill(number, start, start + count);
  }
  return placed;
}

test.each([1, 2, 3, 4])('seed %i: items never overlap, gaps are zeros, and the limit is used to the full', (seed) => {
  const random = new Random(seed, 'slots');
  const most = 6000;
  const [slots, array, items] = [new Slots(most), new Int32Array(most), []];
  let fullest = 0;
  for (let round = 0, number = 1; round < 300; round++) {
    for (let change = random.between(0, 12); change > 0; change--) {
      const count = Math.ceil(2 ** random.between(0, 9));
      if (random.between(0, 1) < 0.6 && slots.used + count <= most) {
        items.push({ number: number++, count });
        slots.add(items.at(-1), count);
      } else if (items.length > 0) slots.remove(items.splice(Math.floor(random.between(0, items.length)), 1)[0]);
    }
    apply(slots, array);
    const expected = new Int32Array(most);
    for (const item of items) expected.fill(item.number, slots.spanOf(item)[0], slots.spanOf(item)[0] + item.count);
    expect(array.every((value, at) => value === expected[at])).toBe(true);
    expect(array.filter(Boolean).length).toBe(items.reduce((sum, { count }) => sum + count, 0));
    expect(array.findLastIndex(Boolean) + 1).toBe(slots.end);
    fullest = Math.max(fullest, slots.used);
  }
  expect(fullest).toBeGreaterThan(0.98 * most);
});

test('an item that is replaced again and again reuses its room, and moves no other', () => {
  const [slots, array] = [new Slots(), new Int32Array(200_000)];
  const items = Array.from({ length: 1000 }, (_, at) => ({ number: at + 1, count: 100 }));
  for (const item of items) slots.add(item, item.count);
  apply(slots, array);
  for (let round = 0; round < 500; round++) {
    slots.remove(items[500]);
    items[500] = { number: 2000 + round, count: 80 + (round % 50) };
    slots.add(items[500], items[500].count);
    expect(apply(slots, array).length).toBe(1);
  }
  expect(slots.end).toBeLessThan(100_200);
});

test('when most items have gone, the rest are packed', () => {
  const [slots, array] = [new Slots(), new Int32Array(200_000)];
  const items = Array.from({ length: 200 }, (_, at) => ({ number: at + 1, count: 1000 }));
  for (const item of items) slots.add(item, item.count);
  apply(slots, array);
  for (const item of items.slice(0, -1)) slots.remove(item);
  apply(slots, array);
  expect([slots.end, array[999], array.findLastIndex(Boolean)]).toEqual([1000, 200, 999]);
});
