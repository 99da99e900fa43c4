// Maths, hashes and random numbers that give the same bits in every engine.

export { type Color, hexColor, linearToSrgb, srgbToLinear } from './color.js';
export { contentHash } from './content-hash.js';
export { exp, log, pow } from './exponential.js';
export { hashInteger, hashSeed, hashString, type Seed, unitFloat } from './hash.js';
export { Random } from './random.js';
export { clamp, hypot, lerp, smoothstep } from './scalar.js';
export { acos, asin, atan, atan2, cos, cosDegrees, DEGREE, sin, sinDegrees, tan } from './trigonometry.js';
