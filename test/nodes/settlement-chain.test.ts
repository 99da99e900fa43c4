import { expect, test } from 'vitest';
import { loadWorld } from '../../src/index.js';
import { sharedHeights } from '../../src/terrain/ground.js';

const APART = 600;

/** Villages in a row from the origin eastward, each built on the land of the last, and a mound somewhere. */
async function landOf(count, mound) {
  const nodes = {
    flat: { type: 'noise', wavelength: 900, amplitude: 5 },
    height: { type: 'brush', input: 'flat', strokes: [{ add: 2, radius: 5, through: [mound] }] },
    land0: { type: 'terrain', height: 'height', cellSize: 2 },
  };
  for (let at = 0; at < count; at++)
    nodes[`land${at + 1}`] = { type: 'village', land: `land${at}`, center: [APART * at, 0], size: 100 };
  return (await loadWorld({ version: 1, bounds: [-400, -2000, 8000, 2000], nodes })).output;
}

function boxAt(x, z) {
  return [x - 20, z - 20, x + 20, z + 20];
}

test('the land by a village is keyed as if distant ones were not there', async () => {
  const [none, one, many] = await Promise.all([0, 1, 12].map((count) => landOf(count, [0, 1500])));
  expect(many.groundKey(boxAt(0, 0))).toBe(one.groundKey(boxAt(0, 0)));
  expect(one.groundKey(boxAt(0, 0))).not.toBe(none.groundKey(boxAt(0, 0)));
  expect(many.key(boxAt(0, 0))).toBe(one.key(boxAt(0, 0)));
  expect(many.key(boxAt(APART, 0))).not.toBe(one.key(boxAt(APART, 0)));
  expect(many.groundKey(boxAt(0, 900))).toBe(none.groundKey(boxAt(0, 900)));
});

test('the last of a chain of villages looks no farther than the first', async () => {
  const x = 11 * APART;
  const keyWith = async (mound) => (await landOf(12, mound)).groundKey(boxAt(x, 0));
  const usual = await keyWith([0, 1500]);
  expect(await keyWith([x, 300])).toBe(usual);
  expect(await keyWith([x, 40])).not.toBe(usual);
});

test('away from its villages, a chain shares the heights of the ground under it', async () => {
  const [none, many] = await Promise.all([0, 12].map((count) => landOf(count, [0, 1500])));
  const block = { x: { start: 0, count: 65, step: 2 }, z: { start: 448, count: 65, step: 2 } };
  const across = { x: { start: -7, count: 90, step: 2 }, z: { start: 440, count: 30, step: 2 } };
  for (const lattice of [block, across]) {
    many.surface.heights(lattice).fill(0);
    expect(sharedHeights(many.surface, lattice)).toEqual(none.surface.heights(lattice));
  }
  expect(sharedHeights(many.surface, block)).toBe(sharedHeights(many.surface, block));
});
