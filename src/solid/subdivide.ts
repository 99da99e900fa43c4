import { checkCount, checkPositive, refuse } from '../mesh/check-options.js';
import { checkKeys } from '../values/check-keys.js';
import { lengthOf, vectorAt } from '../values/vectors.js';
import {
  areaVector,
  type Body,
  checkTriangles,
  mapChannels,
  nextCorner,
  previousCorner,
  type Shell,
  squaredDistance,
  triangleOf,
} from './body.js';
import { flipEdges, inOnePlane } from './flip-edges.js';
import { faceNormals } from './normals.js';
import { twinsOf } from './topology.js';
import { withoutSpecks } from './weld.js';

/** Give one of the two. Either way the shape stays as it is. */
export interface SubdivideOptions {
  /** How many times each triangle is cut into four. Default 1. */
  levels?: number;
  /** Cuts edges until none is longer than this many metres. */
  edgeLength?: number;
}

export const MOST_LEVELS = 10;
const LONGER_EDGES = 'Raise edgeLength.';

/** The triangles that replace one with one, two or three edges cut. 0 to 2 are its corners; 3 to 5 halve their edges. */
const ONE_CUT = [0, 3, 2, 3, 1, 2];
const TWO_CUTS_FROM_FIRST = [3, 1, 4, 0, 3, 4, 0, 4, 2];
const TWO_CUTS_FROM_LAST = [3, 1, 4, 0, 3, 2, 3, 4, 2];
const THREE_CUTS = [0, 3, 5, 3, 1, 4, 5, 4, 2, 3, 4, 5];
const NO_CUT = [0, 1, 2];

function edgeLengths({ positions, indices }: Shell): Float64Array {
  return new Float64Array(indices.length).map((_, edge) =>
    Math.sqrt(squaredDistance(positions, indices[edge], indices[nextCorner(edge)])),
  );
}

/** The same number for an edge in either direction. */
function edgeKey({ positions }: Shell, a: number, b: number): number {
  return Math.min(a, b) * positions.length + Math.max(a, b);
}

/** The edges at which the surface bends or ends. */
function creasesOf(body: Body): Set<number> {
  const normals = faceNormals(body);
  const creases = new Set<number>();
  for (const [edge, twin] of twinsOf(body).entries()) {
    if (twin < 0 || !inOnePlane(normals, edge, twin))
      creases.add(edgeKey(body, body.indices[edge], body.indices[nextCorner(edge)]));
  }
  return creases;
}

/** Halves each edge that is longer than `longest`, and in `only` if given. All its triangles agree, so no crack opens. */
function halveEdges(body: Body, longest: number, only?: Set<number>): Body {
  const lengths = edgeLengths(body);
  const isCut = (edge: number): boolean =>
    lengths[edge] > longest && (only?.has(edgeKey(body, body.indices[edge], body.indices[nextCorner(edge)])) ?? true);
  const count = lengths.reduce((sum, _, edge) => sum + Number(isCut(edge)), body.faces.length);
  if (count === body.faces.length) return body;
  checkTriangles(count, LONGER_EDGES);

  // Each new corner lies halfway between two old ones, which may be the same.
  const [firsts, seconds] = [new Uint32Array(3 * count), new Uint32Array(3 * count)];
  let made = 0;
  for (let corner = 0; corner < body.indices.length; corner += 3) {
    const edges = [corner, corner + 1, corner + 2];
    const cuts = edges.filter(isCut).length;
    const start = edges.find((edge) => isCut(edge) && !isCut(previousCorner(edge))) ?? corner;
    const twoCuts = lengths[start] < lengths[nextCorner(start)] ? TWO_CUTS_FROM_FIRST : TWO_CUTS_FROM_LAST;
    for (const point of [NO_CUT, ONE_CUT, twoCuts, THREE_CUTS][cuts]) {
      firsts[made] = corner + ((start + point) % 3);
      seconds[made] = point < 3 ? firsts[made] : nextCorner(firsts[made]);
      made++;
    }
  }

  const vertices = body.positions.length / 3;
  const positions = new Float64Array(3 * (vertices + count - body.faces.length));
  positions.set(body.positions);
  const middles = new Map<number, number>();
  const indices = firsts.map((first, at) => {
    const [a, b] = [body.indices[first], body.indices[seconds[at]]];
    if (a === b) return a;
    const edge = edgeKey(body, a, b);
    const middle = middles.get(edge) ?? vertices + middles.size;
    middles.set(edge, middle);
    for (let axis = 0; axis < 3; axis++)
      positions[3 * middle + axis] = (positions[3 * a + axis] + positions[3 * b + axis]) / 2;
    return middle;
  });
  const channels = mapChannels(body, ({ size, values }) => {
    const blended = new Float32Array(3 * count * size);
    for (let corner = 0; corner < 3 * count; corner++)
      for (let part = 0; part < size; part++)
        blended[size * corner + part] =
          (values[size * firsts[corner] + part] + values[size * seconds[corner] + part]) / 2;
    return blended;
  });
  const faces = new Uint32Array(count).map((_, triangle) => body.faces[triangleOf(firsts[3 * triangle])]);
  return { ...body, positions: positions.slice(0, 3 * (vertices + middles.size)), indices, channels, faces };
}

/** About how many triangles there will be: by area for a fat one, and by length for a thin one. */
function estimateTriangles(body: Body, edgeLength: number): number {
  const lengths = edgeLengths(body);
  return body.faces.reduce((sum, _, triangle) => {
    const area = lengthOf(areaVector(body, triangle)) / 2;
    const longest = Math.max(...vectorAt(lengths, triangle));
    return sum + Math.max(area / (0.09 * edgeLength * edgeLength), (2 * longest) / edgeLength - 1, 1);
  }, 0);
}

export function subdivideBody(body: Body, options: SubdivideOptions): Body {
  checkKeys(options, 'levels edgeLength');
  const { levels, edgeLength } = options;
  let result = body;
  if (edgeLength === undefined) {
    const times = levels ?? 1;
    checkCount('levels', times, 0, MOST_LEVELS);
    checkTriangles(body.faces.length * (1 << (2 * times)), 'Each level makes four times as many: use fewer.');
    for (let level = 0; level < times; level++) result = halveEdges(result, -1);
    return result;
  }
  if (levels !== undefined) refuse('levels', levels, 'either levels or edgeLength, not both');
  checkPositive('edgeLength', edgeLength);
  checkTriangles(estimateTriangles(body, edgeLength), LONGER_EDGES);
  // Creases first: flipping then shortens most edges inside flat faces, with no new vertex.
  for (const creasesOnly of [true, false]) {
    for (;;) {
      const finer = halveEdges(result, edgeLength, creasesOnly ? creasesOf(result) : undefined);
      if (finer === result) break;
      result = flipEdges(finer);
    }
  }
  return withoutSpecks(result);
}
