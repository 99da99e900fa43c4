import { ok } from 'node:assert/strict';

/** Chance moves these figures by far less; one octave too few halves the roughness. */
const TOLERANCE = 1.5;

function rootMeanSquare(values: Float32Array): number {
  return Math.sqrt(values.reduce((sum, value) => sum + value * value, 0) / values.length);
}

/** The size of second differences along one axis, which the finest octave decides, beside that of the values. */
function roughness(values: Float32Array, size: number, stride: number): number {
  const bends = values.map((value, at) => {
    const index = Math.floor(at / stride) % size;
    return index > 0 && index < size - 1 ? values[at - stride] - 2 * value + values[at + stride] : 0;
  });
  return rootMeanSquare(bends) / rootMeanSquare(values);
}

function assertLike(what: string, peerFigure: number, figure: number): void {
  const ratio = figure / peerFigure;
  ok(ratio > 1 / TOLERANCE && ratio < TOLERANCE, `The noise's ${what} is ${figure}, and the peer's is ${peerFigure}.`);
}

/** Two noises are different patterns, so they are compared by range, spread and roughness along every axis. */
export function assertLikeNoise(peerValues: Float32Array, values: Float32Array, size: number, amplitude: number): void {
  ok(values.length === peerValues.length, 'The two sides made different numbers of samples.');
  for (const side of [peerValues, values]) {
    const inRange = side.every((value) => Math.abs(value) <= amplitude);
    ok(inRange, `A sample is not within ${amplitude} of zero.`);
  }
  assertLike('spread', rootMeanSquare(peerValues), rootMeanSquare(values));
  for (let stride = 1; stride < values.length; stride *= size) {
    assertLike(`roughness at stride ${stride}`, roughness(peerValues, size, stride), roughness(values, size, stride));
  }
}
