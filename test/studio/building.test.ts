// The building tools, with a real pointer and keyboard.

import { decode } from 'fast-png';
import { expect } from 'vitest';
import { parseWorld } from 'worldloom';
import { Spline } from 'worldloom/path';
import { testWith } from '../support/needs.js';
import { openStudio, SLOWLY, SMALL_WORLD } from './support.js';

/** Places are shares of the picture's width and height. */
async function openBuilder(world) {
  const studio = await openStudio(world, { size: { width: 820, height: 600 }, deviceScaleFactor: 0.5 });
  const { page } = studio;
  const { mouse } = page;
  const button = (name) => page.getByRole('button', { name, exact: true });
  const settled = () => page.locator('.viewport[data-stage=ready]').waitFor();
  await settled();
  const canvas = page.locator('.viewport canvas');
  // With no side panels, and so near that ground fills the picture.
  for (const key of ['Control+b', 'Control+i', ...'++++++', ...Array(5).fill('Shift+ArrowUp')]) await canvas.press(key);
  const { x, y, width, height } = await canvas.boundingBox();
  const pixelAt = ([across, down]) => [x + across * width, y + down * height];
  /** Hovering waits until the handle has stopped moving. */
  const middleOf = async (name) => {
    await button(name).hover();
    const box = await button(name).boundingBox();
    return [box.x + box.width / 2, box.y + box.height / 2];
  };
  const hold = async (from, ...rest) => {
    await mouse.move(...from);
    await mouse.down();
    for (const place of rest) await mouse.move(...place);
  };
  const pull = async (name, right, down, { keep = false } = {}) => {
    const [handleX, handleY] = await middleOf(name);
    await hold([handleX, handleY], [handleX + right / 2, handleY + down / 2], [handleX + right, handleY + down]);
    if (!keep) await mouse.up();
  };
  const drag = async (...places) => {
    await hold(...places.map(pixelAt));
    await mouse.up();
  };
  const node = async (name) => (await studio.data()).nodes[name];
  const shoot = () => canvas.screenshot({ style: '.viewport :not(canvas) { opacity: 0 }' });
  /** Once it has stopped changing. */
  const picture = async () => {
    let [last, now] = [await shoot(), await shoot()];
    while (!last.equals(now)) [last, now] = [now, await shoot()];
    return decode(now);
  };
  await picture();
  return { ...studio, mouse, keys: page.keyboard, button, settled, pixelAt, middleOf, hold, pull, drag, node, picture };
}

function pixelsApart({ data, channels }, other) {
  let count = 0;
  for (let at = 0; at < data.length; at += channels) if (Math.abs(data[at] - other.data[at]) > 12) count++;
  return count;
}

testWith('chromium', 'time')(
  'draws a wall, shapes it, builds a house, and gives both windows and colours',
  async () => {
    const { page, mouse, keys, button, settled, pixelAt, middleOf, hold, pull, drag, node, picture, text, errors } =
      await openBuilder(SMALL_WORLD);

    // A wall, click by click. Backspace takes back a point, and Escape a lone first one.
    await keys.press('l');
    await mouse.click(...pixelAt([0.5, 0.4]));
    await keys.press('Escape');
    for (const place of [
      [0.42, 0.68],
      [0.55, 0.72],
      [0.5, 0.45],
    ])
      await mouse.click(...pixelAt(place));
    await keys.press('Backspace');
    await mouse.dblclick(...pixelAt([0.72, 0.62]));
    await keys.press('Escape');
    const drawn = await node('wall');
    expect(drawn).toEqual({ type: 'wall', land: 'ground', through: Array(3).fill(expect.any(Array)) });
    const [pointX, pointY] = await middleOf('Point 2');
    expect(Math.hypot(pointX - pixelAt([0.55, 0.72])[0], pointY - pixelAt([0.55, 0.72])[1])).toBeLessThan(2);

    // Bricks follow a drag before the document hears of it, and stay as they are when it does.
    await settled();
    const before = await picture();
    await pull('Point 2', 0, -40, { keep: true });
    await expect.poll(async () => (await button('Point 2').boundingBox()).y, SLOWLY).toBeLessThan(pointY - 50);
    const sketched = await picture();
    expect(pixelsApart(before, sketched)).toBeGreaterThan(500);
    await mouse.up();
    const moved = await node('wall');
    expect(moved.through.map((point, at) => `${point}` === `${drawn.through[at]}`)).toEqual([true, false, true]);
    await settled();
    expect(pixelsApart(sketched, await picture())).toBeLessThan(5);

    // Escape takes back a drag, and one undo a whole one.
    await pull('Point 3', 20, 20, { keep: true });
    await keys.press('Escape');
    await mouse.up();
    await keys.press('Control+z');
    expect(await node('wall')).toEqual(drawn);

    await button('Point 2').click();
    await pull('Tangent after point 2', 10, -25);
    await button('Height at point 2').press('Shift+ArrowUp');
    await button('Thickness at point 2').press('ArrowDown');
    const { tangent, in: back, out, height, thickness } = (await node('wall')).through[1];
    expect([tangent, height, thickness]).toEqual(['smooth', 8, 1]);
    expect((back[0] * out[0] + back[1] * out[1]) / Math.hypot(...back) / Math.hypot(...out)).toBeLessThan(-0.999);
    await button('Corner').click();
    expect((await node('wall')).through[1]).toEqual({ at: drawn.through[1], tangent: 'linear', height, thickness });

    // A new end, dragged onto the first point, closes the loop.
    await pull('Add a point at the end', -60, -50);
    expect((await node('wall')).through).toHaveLength(4);
    const first = await middleOf('Point 1');
    await hold(await middleOf('Point 4'), [first[0] + 30, first[1] - 30], first);
    await mouse.up();
    expect(await node('wall')).toMatchObject({ closed: true, through: { length: 3 } });
    await button('Add a point after point 3').click();
    await button('Point 1').click();
    await keys.press('Delete');
    expect((await node('wall')).through).toEqual([
      expect.objectContaining({ height }),
      drawn.through[2],
      expect.any(Array),
    ]);
    await keys.press('Control+z');

    // A house, pulled up, turned and moved.
    await keys.press('h');
    await drag([0.5, 0.36], [0.55, 0.4], [0.66, 0.45]);
    await keys.press('Escape');
    const built = await node('house');
    expect(built).toMatchObject({ type: 'house', land: 'wall' });
    await pull('Height of the walls', 0, -40);
    await pull('Height of the roof', 0, -15);
    await pull('Right side', 20, 0);
    await pull('Turn the house', 15, 0);
    await pull('Move the house', -12, 0);
    const house = await node('house');
    expect(house.storeys).toBeGreaterThan(1);
    expect(house.roofPitch).toBeGreaterThan(45);
    expect([house.size[0] > built.size[0], house.size[1]]).toEqual([true, built.size[1]]);
    expect(house.yaw).toBeGreaterThan(built.yaw ?? 0);

    // A window goes where it is put, slides, and is removed without its house.
    const [frontX, frontY] = await middleOf('Front');
    await keys.press('j');
    await mouse.click(frontX - 25, frontY - 50);
    const [windowX, windowY] = await middleOf('Window 1');
    expect(Math.hypot(windowX - frontX + 25, windowY - frontY + 50)).toBeLessThan(3);
    await keys.press('Escape');
    const [put] = (await node('house')).openings;
    await pull('Window 1', 40, 10);
    const [slid] = (await node('house')).openings;
    expect([slid.at[0] > put.at[0] + 1, slid.sill < put.sill]).toEqual([true, true]);
    expect(slid.at[1]).toBeCloseTo(house.size[1] / 2, 1);
    await keys.press('Delete');
    expect(await node('house')).toEqual(house);

    const [peakX, peakY] = await middleOf('Height of the roof');
    await keys.press('c');
    await button('slate').click();
    await mouse.click(peakX + 20, peakY + 16);
    await button('rose').click();
    await mouse.click(frontX - 25, frontY - 50);
    expect(await node('house')).toEqual({ ...house, roofColor: 'slate', color: 'rose' });

    // A road drawn freehand, whose spline is lifted and dropped.
    await keys.press('k');
    await drag([0.92, 0.8], [0.9, 0.7], [0.87, 0.6], [0.87, 0.5], [0.9, 0.4]);
    await keys.press('Escape');
    expect(await node('road')).toEqual({ type: 'road', land: 'house', path: 'roadLine' });
    await button('Point 1').click();
    await button('Raise point 1').press('ArrowUp');
    const lifted = await node('roadLine');
    expect(new Spline({ points: lifted.through }).at(0).position[1]).toBe(0.5);
    await keys.press('End');
    expect((await node('roadLine')).through[0]).toHaveLength(2);

    await settled();
    const saved = await text();
    expect(saved).toContain('# gentle');
    await parseWorld(saved);
    expect(await page.getByRole('alert').count()).toBe(0);
    expect(errors).toEqual([]);
  },
  900_000,
);
