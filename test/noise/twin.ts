// A scalar twin of sampleNoise, which must agree with it to the bit. It shares only the placing of the grids.
import { clamp, hashInteger, hashSeed } from '../../src/math/index.js';
import { appendGrid, CUBIC_GRID, SQUARE_GRID, TETRAHEDRAL_GRID, TRIANGULAR_GRID } from '../../src/noise/grid.js';
import { add, f32, lerp, mul, sub, TWIN_BASES } from './twin-bases.js';

function counted(count, wavelength, total, persistence, lacunarity) {
  const sum = Array.from({ length: count }).reduce((soFar: number) => soFar * persistence + 1, 0);
  const octaves = [{ frequency: 1 / wavelength, weight: total / sum }];
  while (octaves.length < count) {
    const { frequency, weight } = octaves.at(-1);
    octaves.push({ frequency: frequency * lacunarity, weight: weight * persistence });
  }
  return octaves;
}

function basisAt(options, hash, frequency, [x, y, z]) {
  const { basis = 'simplex', dimensions = 2 } = options;
  const grids = basis === 'simplex' ? [TRIANGULAR_GRID, TETRAHEDRAL_GRID] : [SQUARE_GRID, CUBIC_GRID];
  const given = [frequency].flat();
  const perY = given.length === 3 ? given[1] : (given[0] + given.at(-1)) / 2;
  const rows = [];
  appendGrid(rows, grids[dimensions - 2], [given[0], perY, given.at(-1)], hash);
  const coordinates = [0, 4, 8].slice(0, dimensions).map((row) => {
    const level = z * rows[row + 2] + rows[row + 3];
    return x * rows[row] + (dimensions === 3 ? y * rows[row + 1] + level : level);
  });
  return TWIN_BASES[basis](hash, coordinates, options);
}

const crest = (value) => mul(sub(1, Math.abs(value)), sub(1, Math.abs(value)));

const SHAPES = {
  fbm: (value) => value,
  billow: (value) => sub(2 * Math.abs(value), 1),
  ridged: (value) => sub(2 * crest(value), 1),
};

function plainSum(options, octaves, hash, position) {
  let sum = 0;
  for (const [index, { frequency, weight = 1, clamp: limits, enabled = true }] of octaves.entries()) {
    if (!enabled) continue;
    const shaped = SHAPES[options.fractal ?? 'fbm'](basisAt(options, hashInteger(hash, index), frequency, position));
    const weighted = mul(clamp(shaped, -1, 1), f32(weight));
    sum = add(sum, limits ? clamp(weighted, f32(limits[0]), f32(limits[1])) : weighted);
  }
  return sum;
}

function mountainRange(options, octaves, hash, position) {
  const bend = f32(0.6 * Math.min(options.persistence ?? 0.5, 1));
  let sum = 0;
  let bent: number | undefined;
  for (const [index, { frequency, weight }] of [...octaves.entries()].reverse()) {
    const value = basisAt(options, hashInteger(hash, index), frequency, position);
    bent = lerp(value, bent ?? value, bend);
    sum = add(mul(crest(bent), f32(weight)), mul(sum, add(mul(crest(bent), 0.75), 0.25)));
  }
  return sub(2 * sum, 1);
}

function warped({ seed = 0, dimensions, wavelength = 100, warp }, position) {
  if (!warp) return position;
  const octaves = counted(warp.octaves ?? 2, warp.wavelength ?? wavelength, warp.amplitude, 0.5, 2);
  const offset = (salt) => plainSum({ dimensions }, octaves, hashInteger(hashSeed(seed, 'warp'), salt), position);
  return [position[0] + offset(0), position[1] + offset(2), position[2] + offset(1)];
}

export function twinNoise(options, position) {
  const { seed = 0, wavelength = 100, octaves = 1, persistence = 0.5, lacunarity = 2, amplitude = 1 } = options;
  const isList = Array.isArray(octaves);
  const list = isList ? octaves : counted(octaves, wavelength, 1, persistence, lacunarity);
  const sumOf = options.fractal === 'ridged' && !isList ? mountainRange : plainSum;
  const value = mul(sumOf(options, list, hashSeed(seed, 'noise'), warped(options, position)), f32(amplitude));
  const bound = isList ? Infinity : f32(Math.abs(amplitude) * (1 - 2 ** -23));
  return clamp(value, -bound, bound) + 0;
}
