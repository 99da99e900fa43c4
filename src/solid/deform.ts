import type { Seed } from '../math/hash.js';
import { checkChoice, checkCount, checkPositive, checkRange } from '../mesh/check-options.js';
import { sampleNoise } from '../noise/sample-noise.js';
import { checkKeys } from '../values/check-keys.js';
import { checkLimit } from '../values/limits.js';
import { lengthOf, vectorAt } from '../values/vectors.js';
import { areaVector, type Body, nextCorner, volumeOf } from './body.js';
import { withNormals } from './normals.js';
import { subdivideBody } from './subdivide.js';
import { openEdges, twinsOf } from './topology.js';

export const DIRECTIONS = ['any', 'normal'] as const;
export const MOST_ITERATIONS = 200;
/** Unless told to, smoothing cuts a surface no finer than into this many squares, however thin the solid. */
const MOST_SQUARES = 2000;

/** Options of `Solid.displace`. */
export interface DisplaceOptions {
  /** The most metres that a vertex moves along each axis, or along its normal. Default 0.05. */
  amplitude?: number;
  /** Metres, of the first octave. Default 0.6. */
  wavelength?: number;
  /** Default 3. */
  octaves?: number;
  /** Default 0. */
  seed?: Seed;
  /** `any` (the default) bends space, so close faces stay apart; `normal` moves each vertex in or out. */
  direction?: (typeof DIRECTIONS)[number];
  /** Longer edges are subdivided first. Default: a third of the wavelength. */
  edgeLength?: number;
  /** Degrees, for the new normals. Default 40. */
  creaseAngle?: number;
}

/** Options of `Solid.smooth`. */
export interface SmoothOptions {
  /** Default 5. */
  iterations?: number;
  /** How far each iteration goes, from 0 to 1 (the default). */
  strength?: number;
  /** Longer edges are subdivided first, and it rounds about this far. Default: a sixth of its thickness. */
  edgeLength?: number;
  /** Degrees, for the new normals. Default 180. */
  creaseAngle?: number;
}

export function displaceBody(coarse: Body, options: DisplaceOptions): Body {
  checkKeys(options, 'amplitude wavelength octaves seed direction edgeLength creaseAngle');
  const { amplitude = 0.05, wavelength = 0.6, octaves = 3, seed = 0, direction = 'any' } = options;
  checkRange('amplitude', amplitude, 0, 1e6);
  checkPositive('wavelength', wavelength);
  checkChoice('direction', direction, DIRECTIONS);
  const body = subdivideBody(coarse, { edgeLength: options.edgeLength ?? wavelength / 3 });
  const [x, y, z] = [0, 1, 2].map((axis) => body.positions.filter((_, at) => at % 3 === axis));
  const noise = (axis: number): Float32Array =>
    sampleNoise({ x, y, z }, { seed: `${seed}/${axis}`, dimensions: 3, wavelength, octaves, amplitude });
  const positions = body.positions.slice();
  if (direction === 'any') {
    const shifts = [0, 1, 2].map(noise);
    for (let at = 0; at < positions.length; at++) positions[at] += shifts[at % 3][Math.floor(at / 3)];
  } else {
    const heights = noise(0);
    const normals = withNormals(body, 180).channels.NORMAL.values;
    body.indices.forEach((vertex, corner) => {
      for (const [axis, part] of vectorAt(normals, corner).entries())
        positions[3 * vertex + axis] = body.positions[3 * vertex + axis] + part * heights[vertex];
    });
  }
  return withNormals({ ...body, positions }, options.creaseAngle);
}

/** Short enough for several to lie across the solid, since smoothing swallows whatever is only one edge thick. */
function smoothingEdge(body: Body): number {
  const area = body.faces.reduce((sum, _, triangle) => sum + lengthOf(areaVector(body, triangle)) / 2, 0);
  if (area === 0) return 1;
  const sixth = openEdges(body) ? Math.sqrt(area) / 16 : Math.abs(volumeOf(body)) / area;
  return Math.max(sixth, Math.sqrt(area / MOST_SQUARES));
}

/** Taubin's method: each step toward the neighbours' mean is followed by one away, so that little volume is lost. */
export function smoothBody(coarse: Body, options: SmoothOptions): Body {
  checkKeys(options, 'iterations strength edgeLength creaseAngle');
  const { iterations = 5, strength = 1, edgeLength = smoothingEdge(coarse), creaseAngle = 180 } = options;
  checkCount('iterations', iterations, 0, MOST_ITERATIONS);
  checkRange('strength', strength, 0, 1);
  const body = subdivideBody(coarse, { edgeLength });
  const { indices } = body;
  checkLimit('samples', iterations * body.faces.length, 'triangles times iterations', 'Use fewer iterations.');
  const shares = new Float64Array(body.positions.length / 3);
  for (const vertex of indices) shares[vertex]++;
  for (let vertex = 0; vertex < shares.length; vertex++) shares[vertex] = 1 / shares[vertex];
  // The rim of an open surface stays put.
  for (const [edge, twin] of twinsOf(body).entries()) if (twin < 0) shares[indices[edge]] = 0;

  const positions = body.positions.slice();
  const before = new Float64Array(positions.length);
  const inward = 0.6 * strength;
  const outward = -inward / (1 - 0.06 * inward);
  for (let step = 0; step < 2 * iterations; step++) {
    before.set(positions);
    for (let edge = 0; edge < indices.length; edge++) {
      const from = 3 * indices[edge];
      const to = 3 * indices[nextCorner(edge)];
      const pull = (step % 2 === 0 ? inward : outward) * shares[indices[edge]];
      for (let axis = 0; axis < 3; axis++) positions[from + axis] += pull * (before[to + axis] - before[from + axis]);
    }
  }
  return withNormals({ ...body, positions }, creaseAngle);
}
