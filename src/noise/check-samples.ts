import { checkLimit, LIMITS } from '../values/limits.js';
import { WorldloomError } from '../values/problem.js';
import { type Axis, countSamples, isLattice, type Samples } from '../values/samples.js';
import { refuse } from './check-options.js';
import type { Plan } from './plan.js';

/** Lets a tile at the very edge of the largest world read its apron. */
const APRON_ALLOWANCE = 1.01;

function farthestFor(plan: Plan): number {
  return Math.min(LIMITS.coordinate * APRON_ALLOWANCE, plan.reach);
}

export function checkPosition(position: number, path: string, plan: Plan): void {
  if (!Number.isFinite(position)) refuse(path, position, 'a finite number of metres');
  const distance = Math.abs(position);
  if (distance <= farthestFor(plan)) return;
  checkLimit('coordinate', distance, `metres from the origin (noise ${path})`, 'Sample nearer to the origin.');
  const problem = `The finest octave of this noise is too fine to sample at ${path} = ${position} m.`;
  const message = `${problem} Use fewer octaves, a lower lacunarity or a longer wavelength.`;
  throw new WorldloomError('LIMIT_EXCEEDED', message, { path, limit: Math.max(plan.reach, 0), found: distance });
}

function checkAxis(axis: Axis, path: string, plan: Plan | undefined): void {
  if (!isObject(axis)) refuse(path, axis, 'an axis: { start, count, step }');
  const { start, count, step } = axis;
  if (!Number.isSafeInteger(count) || count < 0) refuse(`${path}.count`, count, 'a whole number, 0 or more');
  if (!Number.isSafeInteger(start) || !Number.isSafeInteger(start + count)) {
    refuse(`${path}.start`, start, 'a safe integer: the index of the first position, not metres');
  }
  if (!Number.isFinite(step)) refuse(`${path}.step`, step, 'a finite number of metres');
  if (!plan || count === 0) return;
  checkPosition(start * step, path, plan);
  checkPosition((start + count - 1) * step, path, plan);
}

function checkColumn(column: Float64Array, length: number, path: string, plan: Plan | undefined): void {
  if (!isTypedArray(column, 'Float64Array')) refuse(path, column, 'a Float64Array');
  if (column.length !== length) refuse(`${path}.length`, column.length, `${length}, like that of samples.x`);
  if (!plan) return;
  const farthest = farthestFor(plan);
  for (let index = 0; index < length; index++) {
    if (!(Math.abs(column[index]) <= farthest)) checkPosition(column[index], `${path}[${index}]`, plan);
  }
}

function isObject(value: unknown): boolean {
  return typeof value === 'object' && value !== null;
}

/** Unlike `instanceof`, also true of an array from another frame or context. */
function isTypedArray(value: unknown, name: string): boolean {
  return ArrayBuffer.isView(value) && (value as Float64Array)[Symbol.toStringTag] === name;
}

/** Checks the samples and `out`, before anything is written, and returns their count. */
export function checkSamples(samples: Samples, plan: Plan, out: Float32Array | undefined): number {
  if (!isObject(samples) || !isObject(samples.x)) {
    refuse('samples', samples, '{ x, z }, both either axes ({ start, count, step }) or Float64Array columns');
  }
  // A y that the noise ignores need only have the right shape.
  const planForY = plan.solid ? plan : undefined;
  if (isLattice(samples)) {
    checkAxis(samples.x, 'samples.x', plan);
    if (samples.y !== undefined) checkAxis(samples.y, 'samples.y', planForY);
    checkAxis(samples.z, 'samples.z', plan);
  } else {
    const { length } = samples.x;
    checkColumn(samples.x, length, 'samples.x', plan);
    if (samples.y !== undefined) checkColumn(samples.y, length, 'samples.y', planForY);
    checkColumn(samples.z, length, 'samples.z', plan);
  }
  const count = countSamples(samples);
  checkLimit('samples', count, 'noise samples in one call', 'Sample in tiles.');
  if (out === undefined) return count;
  if (!isTypedArray(out, 'Float32Array')) refuse('out', out, 'a Float32Array');
  if (out.length !== count) refuse('out.length', out.length, `${count}, the number of samples`);
  return count;
}
