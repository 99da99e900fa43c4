// The placing tools under a real pointer and keyboard. What they save is judged by the world that it builds.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { loadWorld } from '../../src/index.js';
import { testWith } from '../support/needs.js';
import { openStudio, SLOWLY } from './support.js';

const LONG = { timeout: 600_000 };
const BOUNDS = [-30, -30, 30, 30];

const LAND = `seed: 7
bounds: [${BOUNDS}]
nodes:
  ground: { type: terrain, cellSize: 3 } # level
  crate: { type: box, size: [6, 6, 6] }
  spot: { type: points, at: [[0, 0]] }
  crates: { type: place, land: ground, points: spot, assets: [crate], role: prop }
  post: { type: box, size: [0.3, 1, 0.3] }
  posts: { type: scatter, land: crates, spacing: 3, density: 0, assets: [post] }
`;

const BLOCKS = `bounds: [-8, -8, 8, 8]
nodes:
  it: { type: voxels, height: 0, bottom: -4, trees: [], plants: [], ores: [], caves: false, detailLevels: 1 }
`;

async function open(text) {
  const studio = await openStudio(text, { size: { width: 1000, height: 520 } });
  const { page, folder } = studio;
  // Nothing here looks at the picture, and a software renderer pays for each pixel.
  await page.evaluate(() => Object.assign(window, { devicePixelRatio: 0.15 }) && undefined);
  const canvas = page.locator('.viewport > canvas');
  const middleOf = async (locator) => {
    const { x, y, width, height } = await locator.boundingBox();
    return [x + width / 2, y + height / 2];
  };
  const ready = () => page.locator('.viewport[data-stage=ready]').waitFor();
  await ready();
  // Without the node list, the tools' cards lie clear of the world.
  await page.keyboard.press('Control+b');
  return {
    ...studio,
    ready,
    middleOf,
    button: (name) => page.getByRole('button', { name, exact: true }),
    /** A place in the window, given from the picture's middle. */
    at: async (right, down) => (await middleOf(canvas)).map((pixels, axis) => pixels + [right, down][axis]),
    async drag(from, to, beforeRelease = async () => {}) {
      await page.mouse.move(...from);
      await page.mouse.down();
      await page.mouse.move(...to, { steps: 2 });
      await beforeRelease();
      await page.mouse.up();
    },
    async saved() {
      await studio.save();
      await ready();
      return loadWorld(join(folder, 'world.yaml'));
    },
  };
}

testWith('chromium', 'time')(
  'a land is edited by hand: a thing, its ground, its plants and a settlement',
  LONG,
  async () => {
    const { page, folder, errors, text, data, saved, ready, at, middleOf, button, drag } = await open(LAND);
    const { keyboard, mouse } = page;
    const crateOf = (world) => world.things(BOUNDS).find(({ node }) => node === 'crates');
    const original = crateOf(await saved());

    // A click selects the crate and its node. Escape gives up a drag.
    let height = -30;
    const hovering = async () => {
      height = (height + 15) % 150;
      await mouse.move(...(await at(15, -height)));
      await page.evaluate(() => new Promise(requestAnimationFrame));
      return page.locator('.viewport-hint').textContent();
    };
    await expect.poll(hovering, SLOWLY).toContain('crate of crates');
    await mouse.click(...(await at(15, -height)));
    const base = await middleOf(button('Move the crate'));
    const from = (right, down) => [base[0] + right, base[1] + down];
    expect(await button('Select crates').isVisible()).toBe(true);
    const [side, far] = [from(-14, -18), from(56, 2)];
    await drag(side, far, () => keyboard.press('Escape'));
    expect(await text()).toBe(LAND);

    // It keeps its place beside the pointer, and a move and a turn are one edit but two steps.
    await drag(side, far, () =>
      expect.poll(async () => (await middleOf(button('Move the crate')))[0], SLOWLY).toBeCloseTo(base[0] + 70, -0.5),
    );
    await keyboard.press('[');
    const moved = crateOf(await saved());
    expect(moved.position[0]).toBeGreaterThan(5);
    expect(moved.rotation).not.toEqual(original.rotation);
    expect((await data()).edits).toHaveLength(1);
    await keyboard.press('Control+z');
    expect(crateOf(await saved())).toMatchObject({ position: moved.position, rotation: original.rotation });

    // Delete takes the thing and never its node, and the list of edits brings it back.
    await keyboard.press('y');
    await keyboard.press('Delete');
    await keyboard.press('Delete');
    expect(crateOf(await saved())).toBeUndefined();
    await page.getByRole('tab', { name: /^Edits/ }).click();
    expect(await page.locator('.edit-verbs').textContent()).toBe('moved, pinned, deleted');
    await button(`Bring back ${original.id}`).click();
    expect(crateOf(await saved()).position).toEqual(moved.position);
    await page
      .locator('.edit-list')
      .getByRole('button', { name: /^Restore/ })
      .click();
    expect(await text()).toBe(LAND);
    await page.getByRole('tab', { name: /^Edits/ }).click();

    // A stroke raises the ground along itself alone, and plants grow only where they are painted.
    await keyboard.press('b');
    for (let press = 0; press < 4; press++) await keyboard.press('[');
    await drag(from(30, 50), from(110, 20));
    const raised = await saved();
    const [{ through, radius }] = (await data()).nodes['ground-height'].strokes;
    expect([through.length, radius]).toEqual([2, 8]);
    for (const place of through) expect(raised.heightAt(...place)).toBeGreaterThan(4);
    expect(raised.heightAt(-25, -25)).toBe(0);
    await keyboard.press('Control+z');
    // One that starts in the sky begins where it meets the ground.
    await drag(await at(60, -210), from(30, 50));
    expect((await data()).nodes['ground-height'].strokes).toHaveLength(1);
    await keyboard.press('Control+z');
    await ready();
    await keyboard.press('p');
    await mouse.click(...from(70, 30));
    const posts = (await saved()).things(BOUNDS).filter(({ node }) => node === 'posts');
    const [[x, z]] = (await data()).nodes['posts-density'].strokes[0].through;
    expect(posts.length).toBeGreaterThan(10);
    expect(posts.filter(({ position }) => Math.hypot(position[0] - x, position[2] - z) >= 20)).toEqual([]);
    await keyboard.press('Control+z');
    expect(await text()).toBe(LAND);

    // An outline that crosses itself is refused, and can be mended.
    await keyboard.press('m');
    await button('Cemetery').click();
    await button('Drawn by hand').click();
    const [a, b, c, d] = [from(-10, -20), from(140, -10), from(90, 85), from(-90, 35)];
    for (const corner of [a, b, d, c]) await mouse.click(...corner);
    await keyboard.press('Enter');
    await page.getByText('An outline cannot cross itself.').first().waitFor();
    await keyboard.press('Backspace');
    await keyboard.press('Backspace');
    for (const corner of [c, d]) await mouse.click(...corner);
    await keyboard.press('Enter');
    const drawn = (await data()).nodes.cemetery.boundary;
    expect(drawn).toHaveLength(4);
    const plus = await middleOf(button('Add a corner after corner 3'));
    await drag(plus, [plus[0], plus[1] + 20]);
    const { boundary } = (await data()).nodes.cemetery;
    expect([boundary.length, boundary.toSpliced(3, 1)]).toEqual([5, drawn]);
    const tombsOf = (world) => world.things(BOUNDS).filter(({ attributes }) => attributes.slot === 'tombs');
    expect(tombsOf(await saved()).length).toBeGreaterThan(0);

    // Its recipe has a cemetery's slots, and becomes a file with the first change.
    await button('Edit recipe').click();
    await button('tombs').click();
    expect(await button('crops').count()).toBe(0);
    await page.getByRole('slider', { name: 'Density', exact: true }).press('Home');
    expect(tombsOf(await saved())).toEqual([]);
    expect(readFileSync(join(folder, 'cemetery.recipe.yaml'), 'utf8')).toContain('density: 0\n');
    expect(errors).toEqual([]);
  },
);

testWith('chromium', 'time')('blocks are dug and placed under the pointer, and undone', LONG, async () => {
  const { page, errors, text, data, saved, at, button, drag } = await open(BLOCKS);
  const blocksOf = (world) => world.output.blockWorld();
  const before = blocksOf(await saved());
  await page.keyboard.press('x');
  await page.mouse.click(...(await at(30, -30)));
  const dug = blocksOf(await saved());
  const [{ dig }] = (await data()).edits;
  expect(dig.max).toEqual(dig.min.map((low) => low + 1));
  expect([before.get(dig.min), before.get(dig.min.with(1, dig.max[1])), dug.get(dig.min)]).toEqual([
    'grass',
    'air',
    'air',
  ]);

  await button('masonry').click();
  await drag(await at(70, -50), await at(120, -20));
  const built = blocksOf(await saved());
  const { min, max } = (await data()).edits[1].fill;
  expect([min[1], max[1] - min[1]]).toEqual([dig.max[1], 1]);
  expect((max[0] - min[0]) * (max[2] - min[2])).toBeGreaterThan(2);
  expect([built.get(min), built.get(max.map((high) => high - 1))]).toEqual(['masonry', 'masonry']);

  await page.keyboard.press('Control+z');
  await page.keyboard.press('Control+z');
  expect(await text()).toBe(BLOCKS);
  expect(errors).toEqual([]);
});
