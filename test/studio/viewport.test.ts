import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { decode } from 'fast-png';
import { expect } from 'vitest';
import { loadWorld } from 'worldloom';
import { checkWorld } from 'worldloom/check';
import { testWith } from '../support/needs.js';
import { openStudio, SLOWLY } from './support.js';

/** Two crates in one place are a fault. */
const worldWith = (density) => `version: 1
seed: 7
bounds: [-32, -32, 32, 32]
nodes:
  hills: { type: noise, wavelength: 80, octaves: 2, amplitude: 4 }
  ground: { type: terrain, height: hills, cellSize: 2 }
  crate: { type: box, size: [2, 2, 2] }
  spots: { type: points, at: [[14, 10], [15, 10]] }
  crates: { type: place, land: ground, points: spots, assets: [crate] }
  woods: { type: scatter, land: crates, spacing: 6, density: ${density}, assets: [crate] }
`;

/** The share of pixels that plainly differ. */
function difference(first, second) {
  let count = 0;
  for (let at = 0; at < first.data.length; at += first.channels)
    if ([0, 1, 2].some((channel) => Math.abs(first.data[at + channel] - second.data[at + channel]) > 16)) count++;
  return count / (first.width * first.height);
}

testWith('chromium')(
  'the viewport follows the document, inspects it, and flies to its faults',
  { timeout: 600_000 },
  async () => {
    const { page, folder, errors } = await openStudio(worldWith(1), { size: { width: 900, height: 560 } });
    const file = join(folder, 'world.yaml');
    const stage = (name) => page.locator(`.viewport[data-stage=${name}]`).waitFor();
    const button = (name) => page.getByRole('button', { name, exact: true });
    const canvas = page.locator('.viewport > canvas');
    const photograph = async () => {
      const [download] = await Promise.all([page.waitForEvent('download'), button('Save a screenshot').click()]);
      expect(download.suggestedFilename()).toBe('world.png');
      return decode(readFileSync(await download.path()));
    };
    await stage('ready');
    const { width, height } = await canvas.boundingBox();
    const first = await photograph();
    expect([first.width, first.height]).toEqual([width, height]);

    // An error goes to its node, and the picture stays.
    writeFileSync(file, worldWith('nowhere'));
    await stage('failed');
    expect(await page.locator('.error-banner').textContent()).toMatch(/^woods › density: .*"nowhere"/);
    expect(difference(first, await photograph())).toBe(0);

    // Thinning the woods computes in the woods alone.
    writeFileSync(file, worldWith(0.3));
    await stage('ready');
    const world = await loadWorld(file);
    const thinned = await photograph();
    expect(difference(first, thinned)).toBeGreaterThan(0.005);
    await page.getByText('Timings', { exact: true }).click();
    const rows = await page
      .locator('.node-stats tbody tr')
      .evaluateAll((all) => all.map((row) => [...row.children].map((cell) => cell.textContent)));
    const trees = world.things(world.bounds).filter(({ node }) => node === 'woods').length;
    expect(rows.filter(([, , computed]) => computed).map((row) => row.slice(0, 2))).toEqual([['woods', `${trees}`]]);

    // The list has the library's faults, and a click on one puts it in the middle of the picture.
    const { faults } = await checkWorld(world);
    expect(faults.length).toBeGreaterThan(0);
    await page.getByText('Check', { exact: true }).click();
    await button('Check the world').click();
    await expect
      .poll(() => page.locator('button.fault > :last-child').allTextContents(), SLOWLY)
      .toEqual(faults.map(({ message }) => message));
    const ring = page.locator('.handle[data-handle="fault 0"]');
    const offCentre = async () => {
      const [own, all] = [await ring.boundingBox(), await canvas.boundingBox()];
      return Math.hypot(own.x + own.width / 2 - all.x - all.width / 2, own.y + own.height / 2 - all.y - all.height / 2);
    };
    expect(await offCentre()).toBeGreaterThan(20);
    await page.locator('button.fault').first().click();
    await expect.poll(offCentre, SLOWLY).toBeLessThan(1.5);

    // A drag with Shift moves the world with the pointer.
    const area = await canvas.boundingBox();
    await page.mouse.move(area.x + area.width / 2 + 30, area.y + area.height / 2);
    await page.keyboard.down('Shift');
    await page.mouse.down();
    await page.mouse.move(area.x + area.width / 2 + 90, area.y + area.height / 2);
    await page.mouse.up();
    await page.keyboard.up('Shift');
    await expect.poll(async () => Math.abs((await offCentre()) - 60), SLOWLY).toBeLessThan(8);

    // The inspected corners lie on the world's ground.
    await page.keyboard.press('i');
    await canvas.click({ position: { x: area.width - 40, y: area.height / 2 } });
    const corners = page.locator('.triangle-facts > div > dd');
    await corners.first().waitFor();
    const places = (await corners.allTextContents()).map((text) => text.split(', ').map(Number));
    expect(places).toHaveLength(6);
    for (const [x, y, z] of places) expect(y).toBeCloseTo(world.heightAt(x, z), 1);
    await page.keyboard.press('Escape');

    // A field's legend spans its values, and closing the preview brings the world back.
    await page.keyboard.press('Home');
    await page.getByText('Timings', { exact: true }).click();
    await page.locator('.node-stats').getByRole('button', { name: 'hills' }).click();
    await page.keyboard.press('Shift+P');
    const axis = { start: -64, count: 129, step: 0.5 };
    const highest = Math.max(...world.value('hills').sample({ x: axis, z: axis }));
    const greatest = async () => Math.abs(Number(await page.getByLabel('Greatest value').textContent()) - highest);
    await expect.poll(greatest, SLOWLY).toBeLessThan(0.1);
    await button('Close the preview').click();
    await expect.poll(() => page.locator('.node-stats').textContent(), SLOWLY).toContain(`woods${trees}`);
    expect(errors).toEqual([]);
  },
);
