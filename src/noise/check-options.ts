import { isNumberIn } from '../math/scalar.js';
import { LIMITS } from '../values/limits.js';
import { WorldloomError } from '../values/problem.js';
import type { NoiseOptions, Octave } from './options.js';

/** The kernel has room for this many in the noise and in each axis of its warp. */
const MAX_OCTAVES = 32;
/** Keeps every sum of weights, times the amplitude, far below the largest f32. */
const MAX_SCALE = 1e15;
const MAX_FREQUENCY = 1e9;

/** Throws if the value, whose place in the options is `path`, is not allowed. */
type Check = (value: unknown, path: string) => void;

function describe(value: unknown): string {
  if (value === undefined) return 'missing';
  if (typeof value === 'string') return `"${value}"`;
  if (Array.isArray(value)) {
    const short = value.length <= 4 && value.every((item) => typeof item === 'number');
    return short ? `[${value.join(', ')}]` : `a list of ${value.length}`;
  }
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

export function refuse(path: string, found: unknown, allowed: string): never {
  const code = found === undefined ? 'MISSING_VALUE' : 'INVALID_VALUE';
  throw new WorldloomError(code, `Noise ${path} is ${describe(found)}. It must be ${allowed}.`, { path });
}

function numberWithin(low: number, high: number): Check {
  const format = (bound: number): string => (Math.abs(bound) < 1e6 ? String(bound) : bound.toExponential());
  return (value, path) => {
    if (!isNumberIn(value, low, high)) refuse(path, value, `a number from ${format(low)} to ${format(high)}`);
  };
}

function oneOf(...choices: unknown[]): Check {
  return (value, path) => {
    if (!choices.includes(value)) refuse(path, value, `one of ${choices.map(describe).join(', ')}`);
  };
}

function objectOf<Shape>(checks: Record<keyof Shape, Check>, required?: keyof Shape & string): Check {
  const byKey = new Map<string, Check>(Object.entries(checks));
  return (value, path) => {
    if (typeof value !== 'object' || value === null || Array.isArray(value)) refuse(path, value, 'an object');
    const fields = value as Record<string, unknown>;
    for (const key in fields) {
      const check = byKey.get(key);
      if (!check) {
        const message = `Noise ${path} has no key "${key}". Use ${[...byKey.keys()].join(', ')}.`;
        throw new WorldloomError('UNKNOWN_KEY', message, { path: `${path}.${key}` });
      }
      if (fields[key] !== undefined) check(fields[key], `${path}.${key}`);
    }
    if (required && fields[required] === undefined) checks[required](undefined, `${path}.${required}`);
  };
}

function checkSeed(value: unknown, path: string): void {
  if (typeof value !== 'string' && !Number.isSafeInteger(value)) refuse(path, value, 'a safe integer or a string');
}

function checkCount(value: unknown, path: string): void {
  if (!isNumberIn(value, 1, MAX_OCTAVES) || !Number.isInteger(value)) {
    refuse(path, value, `a whole number from 1 to ${MAX_OCTAVES}`);
  }
}

function checkFrequency(value: unknown, path: string): void {
  const axes = Array.isArray(value) && (value.length === 2 || value.length === 3) ? [...value] : [value];
  if (axes.every((axis) => isNumberIn(axis, 0, MAX_FREQUENCY))) return;
  refuse(path, value, 'cycles per metre from 0 to 1e+9: one number, [x, z] or [x, y, z]');
}

function checkClamp(value: unknown, path: string): void {
  const isPair = Array.isArray(value) && value.length === 2;
  if (isPair && isNumberIn(value[0], -Infinity, MAX_SCALE) && isNumberIn(value[1], -MAX_SCALE, Infinity)) {
    if (value[0] <= value[1]) return;
  }
  refuse(path, value, '[low, high], with low no greater than high');
}

function optionsCheck(): Check {
  const scale = numberWithin(-MAX_SCALE, MAX_SCALE);
  const wavelength = numberWithin(1 / MAX_FREQUENCY, MAX_SCALE);
  const octave = objectOf<Octave>(
    { frequency: checkFrequency, weight: scale, clamp: checkClamp, enabled: oneOf(true, false) },
    'frequency',
  );
  const octaves: Check = (value, path) => {
    if (!Array.isArray(value)) return checkCount(value, path);
    if (value.length > MAX_OCTAVES) refuse(path, value, `a list of at most ${MAX_OCTAVES}`);
    for (let index = 0; index < value.length; index++) octave(value[index], `${path}[${index}]`);
  };
  return objectOf<NoiseOptions>({
    seed: checkSeed,
    basis: oneOf('simplex', 'perlin', 'value', 'cellular'),
    dimensions: oneOf(2, 3),
    fractal: oneOf('fbm', 'ridged', 'billow'),
    wavelength,
    octaves,
    persistence: numberWithin(0, 100),
    lacunarity: numberWithin(0.01, 100),
    amplitude: scale,
    cellular: oneOf('distance', 'edge', 'cell'),
    jitter: numberWithin(0, 1),
    warp: objectOf<NonNullable<NoiseOptions['warp']>>(
      { amplitude: numberWithin(-LIMITS.coordinate, LIMITS.coordinate), wavelength, octaves: checkCount },
      'amplitude',
    ),
  });
}

let check: Check | undefined;

export function checkOptions(options: NoiseOptions): void {
  check ??= optionsCheck();
  check(options, 'options');
}
