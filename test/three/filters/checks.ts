// What both back ends must do. Each check takes a function that draws a job.
import { MathUtils, Vector3 } from 'three';
import { expect } from 'vitest';
import { referenceFastKuwahara, referenceKuwahara, referenceOutline } from './reference.js';
import { castDepths, makeCamera } from './scenes.js';

const BLACK_LINES = { color: 0, strength: 1, fade: [1e6, 2e6] };

function seeded(seed) {
  MathUtils.seededRandom(seed);
  return () => MathUtils.seededRandom();
}

function image(width, height, colorAt) {
  const pixels = Array.from({ length: width * height }, (_, at) => colorAt(at % width, Math.floor(at / width)));
  return { width, height, data: pixels.flat().map(Math.fround) };
}

/** Noisy patches with slanted borders and uneven alpha. */
function patches(seed, brightness = 1) {
  const random = seeded(seed);
  const sites = Array.from({ length: 6 }, () => [random() * 37, random() * 23, random(), random(), random()]);
  return image(37, 23, (x, y) => {
    const [site] = sites.toSorted((a, b) => Math.hypot(a[0] - x, a[1] - y) - Math.hypot(b[0] - x, b[1] - y));
    return [...site.slice(2).map((value) => brightness * (0.8 * value + 0.2 * random())), random()];
  });
}

function worstMiss(found, expected) {
  expect(found.length).toBe(expected.length);
  return found.reduce((worst, value, index) => Math.max(worst, Math.abs(value - expected[index])), 0);
}

async function opacities(draw, job) {
  return (await draw(job)).filter((_, index) => index % 4 === 0).map((red) => 1 - red);
}

function village(seed) {
  const random = seeded(seed);
  const box = () => [random() * 14 - 7, random() * 14 - 7, 1 + 2 * random(), 1 + 3 * random(), 3 * random()];
  return { width: 90, height: 60, eye: [9, 8 + 4 * random(), 12], boxes: Array.from({ length: 6 }, box) };
}

export const CHECKS = {};

for (const [seed, radius, sharpness, brightness] of [
  [1, 2, 0, 1],
  [2, 5, 8, 1],
  [3, 7, 32, 50],
  [4, 16, 3, 1],
]) {
  const picture = patches(seed, brightness);
  CHECKS[`kuwahara is within 0.0002 of the reference: seed ${seed}, radius ${radius}`] = async (draw) => {
    const found = await draw({ filter: 'kuwahara', ...picture, options: { radius, sharpness } });
    expect(worstMiss(found, referenceKuwahara(picture, { radius, sharpness }))).toBeLessThan(2e-4 * brightness);
  };
  CHECKS[`fastKuwahara is within 0.00001 of the reference: seed ${seed}, radius ${radius}`] = async (draw) => {
    const found = await draw({ filter: 'fastKuwahara', ...picture, options: { radius } });
    expect(worstMiss(found, referenceFastKuwahara(picture, { radius }, found))).toBeLessThan(1e-5 * brightness);
  };
}

for (const filter of ['kuwahara', 'fastKuwahara']) {
  CHECKS[`${filter} leaves a flat image, a hard edge and a corner as they are`] = async (draw) => {
    const flat = image(9, 1, () => [0.3, 700, 0, 0.5]);
    expect(await draw({ filter, ...flat })).toEqual(flat.data);
    const shapes = image(40, 30, (x, y) => (x > y + 22 || (x < 12 && y > 14) ? [0.9, 0.8, 0.1, 1] : [0, 0.2, 0.6, 1]));
    expect(worstMiss(await draw({ filter, ...shapes }), shapes.data)).toBeLessThan(1 / 255);
  };
  CHECKS[`${filter} smooths noise`] = async (draw) => {
    const random = seeded(5);
    const noisy = image(32, 32, () => [0.4 + 0.2 * random(), 0.5, 0.5, 0.5]);
    const energy = (data) => data.reduce((sum, value) => sum + (value - 0.5) ** 2, 0);
    expect(energy(await draw({ filter, ...noisy }))).toBeLessThan(energy(noisy.data) / 2);
  };
}

for (const [seed, thickness, orthographic] of [
  [1, 1, false],
  [2, 2, false],
  [3, 1, true],
]) {
  const name = `seed ${seed}, thickness ${thickness}${orthographic ? ', orthographic' : ''}`;
  CHECKS[`outline is within 0.01 of the reference: ${name}`] = async (draw) => {
    const options = { color: 0, thickness, strength: 0.9, gap: 0.04, creaseAngle: 70, fade: [12, 60] };
    const scene = { ...village(seed), orthographic, options };
    const job = { ...scene, filter: 'outlineOfDepths', data: castDepths(scene) };
    const expected = referenceOutline(job);
    expect(expected.filter((opacity) => opacity > 0.3).length).toBeGreaterThan(150);
    expect(worstMiss(await opacities(draw, job), expected)).toBeLessThan(0.01);

    // A rasteriser and a ray may disagree on a pixel that an edge passes through.
    const drawn = await opacities(draw, { ...scene, filter: 'outlineOfScene' });
    const wrong = drawn.filter((opacity, pixel) => Math.abs(opacity - expected[pixel]) > 0.1);
    expect(wrong.length / drawn.length).toBeLessThan(0.02);
  };
}

for (const samples of [0, 4]) {
  CHECKS[`outline marks each visible edge of a box, and nothing else: ${samples} samples`] = async (draw) => {
    const job = { width: 120, height: 90, eye: [4, 5, 5], boxes: [[0, 0, 2, 2, 0]], samples, options: BLACK_LINES };
    const lines = await opacities(draw, { ...job, filter: 'outlineOfScene' });
    const camera = makeCamera(job);
    const [a, b, c, d] = [
      [1, 1],
      [1, -1],
      [-1, -1],
      [-1, 1],
    ].map(([x, z]) => [0, 2].map((y) => new Vector3(x, y, z)));
    const edges = [a, b, d, [a[0], b[0]], [a[0], d[0]], [a[1], b[1]], [b[1], c[1]], [c[1], d[1]], [d[1], a[1]]];
    const points = edges
      .flatMap(([from, to]) => Array.from({ length: 41 }, (_, step) => from.clone().lerp(to, step / 40)))
      .map((point) => point.project(camera))
      .map(({ x, y }) => [(x + 1) * 60 - 0.5, (1 - y) * 45 - 0.5]);
    const inked = lines.flatMap((opacity, at) => (opacity > 0.1 ? [[at % 120, Math.floor(at / 120)]] : []));
    const strays = (some, others) => some.filter(([x, y]) => !others.some(([u, v]) => Math.hypot(x - u, y - v) < 2));
    expect(strays(inked, points)).toEqual([]);
    expect(strays(points, inked).length / points.length).toBeLessThan(0.03);
  };
}

CHECKS['outline draws nothing on flat or rolling ground at a grazing angle'] = async (draw) => {
  // From 8 m up no ripple this gentle hides another, so the only true line is the horizon, in the top half.
  for (const [slope, y] of [
    [0, 0.6],
    [0.03, 8],
  ]) {
    const job = { width: 160, height: 120, eye: [0, y, 0], target: [0, y, -100], slope, options: BLACK_LINES };
    const lines = await opacities(draw, { ...job, filter: 'outlineOfScene' });
    expect(Math.max(...lines.slice(160 * (slope === 0 ? 62 : 66)))).toBe(0);
  }
};

CHECKS['outline fades with distance, and draws no crease at 180 degrees'] = async (draw) => {
  const ink = async (options) => {
    const job = { ...village(4), filter: 'outlineOfScene', options: { ...BLACK_LINES, ...options } };
    return (await opacities(draw, job)).reduce((a, b) => a + b);
  };
  const full = await ink({});
  expect(await ink({ fade: [1, 2] })).toBe(0);
  for (const less of [await ink({ fade: [5, 30] }), await ink({ creaseAngle: 180 })]) {
    expect(less / full).toBeGreaterThan(0.1);
    expect(less / full).toBeLessThan(0.9);
  }
};
