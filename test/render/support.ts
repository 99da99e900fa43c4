import { decode } from 'fast-png';
import { loadWorld } from 'worldloom';
import { renderWorld } from 'worldloom/render';

export const SIZE = [160, 120];

/** A picture to ask about: `at` gives red, green and blue, and `mean` their mean in a box of shares of the picture. */
export function pictureOf(data, width, height, channels) {
  const at = (x, y) => [...data.subarray(channels * (y * width + x), channels * (y * width + x) + 3)];
  const mean = ([left, top, right, bottom] = [0, 0, 1, 1]) => {
    const found = [];
    for (let y = Math.floor(top * height); y < bottom * height; y++) {
      for (let x = Math.floor(left * width); x < right * width; x++) found.push(at(x, y));
    }
    return [0, 1, 2].map((channel) => found.reduce((sum, color) => sum + color[channel], 0) / found.length);
  };
  return { width, height, at, mean };
}

export function readPng(bytes) {
  const { data, width, height, channels } = decode(bytes);
  return pictureOf(data, width, height, channels);
}

export function brightness([red, green, blue]) {
  return 0.3 * red + 0.59 * green + 0.11 * blue;
}

/** The pixels, as [x, y], for which `wanted(x, y)` holds. */
export function pixelsWhere({ width, height }, wanted) {
  return Array.from({ length: width * height }, (_, at) => [at % width, Math.floor(at / width)]).filter(([x, y]) =>
    wanted(x, y),
  );
}

export function differences(first, second, tolerance) {
  return pixelsWhere(first, (x, y) =>
    first.at(x, y).some((value, channel) => Math.abs(value - second.at(x, y)[channel]) > tolerance),
  );
}

export async function render(document, options = {}) {
  const result = await renderWorld(await loadWorld(document), { size: SIZE, workers: 1, ...options });
  return { ...result, ...readPng(result.chunks[0]) };
}

/** Level ground of one colour with one tree at [x, z]. */
export function loneTree([x, z] = [0, 0]) {
  return {
    bounds: [x - 40, z - 40, x + 40, z + 40],
    nodes: {
      ground: { type: 'terrain', cover: [{ name: 'chalk', color: '#b0b0b0' }] },
      spot: { type: 'points', at: [[x, z]] },
      tree: { type: 'place', land: 'ground', points: 'spot', assets: ['oak'], role: 'plant' },
    },
  };
}
