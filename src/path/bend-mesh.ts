// Copies of a mesh, cut at each station that they pass and carried onto them.

import type { Vec3 } from '../values/box.js';
import { columnLike } from '../values/columns.js';
import { indexArray, type MaterialGroup, type Mesh, type MeshAttribute } from '../values/mesh.js';
import { rangeOf } from '../values/samples.js';
import { checkTriangles, MOST_ACROSS } from './follower.js';
import { mixStations, type Station } from './rail.js';
import { type Bed, Section } from './section.js';
import { blend, type Sliced, sliceMesh, trianglesPerCut } from './slice-mesh.js';

/** A mesh with its vertices in a path's terms. */
export interface Blank {
  mesh: Mesh;
  /** Per vertex: metres to the right, metres up, and its share of the way from the model's back to its front. */
  rights: Float64Array;
  ups: Float64Array;
  shares: Float64Array;
  /** The model's axis that leads forward. Right is then its +Z, or its -X. */
  axis: 'x' | 'z';
  /** The model's length. */
  length: number;
}

interface Copy {
  positions: Float32Array;
  attributes: Record<string, MeshAttribute['values']>;
  groups: Uint32Array[];
}

function blendAttributes({ attributes }: Mesh, sliced: Sliced): Copy['attributes'] {
  const entries = Object.entries(attributes);
  return Object.fromEntries(entries.map(([name, { size, values }]) => [name, blend(values, size, sliced)]));
}

/** One mesh of the copies, with the materials of `source`. */
function joinCopies(source: Mesh, copies: Copy[], origin: Vec3): Mesh {
  const firsts = [0];
  for (const { positions } of copies) firsts.push(firsts[firsts.length - 1] + positions.length / 3);
  const count = firsts[copies.length];
  const join = (size: number, read: (copy: Copy) => MeshAttribute['values']): MeshAttribute['values'] => {
    const joined = columnLike(read(copies[0]), size * count);
    for (const [row, copy] of copies.entries()) joined.set(read(copy), size * firsts[row]);
    return joined;
  };

  const total = copies.flatMap(({ groups }) => groups).reduce((sum, { length }) => sum + length, 0);
  const indices = indexArray(count, total);
  let corner = 0;
  const groups = source.groups.map(({ material }, group): MaterialGroup => {
    const start = corner;
    for (const [row, copy] of copies.entries()) {
      const own = copy.groups[group];
      for (let at = 0; at < own.length; at++) indices[corner++] = firsts[row] + own[at];
    }
    return { start, count: corner - start, material };
  });
  const attributes = Object.entries(source.attributes).map(([name, { size }]) => [
    name,
    { size, values: join(size, (copy) => copy.attributes[name]) },
  ]);
  const positions = join(3, (copy) => copy.positions) as Float32Array;
  return { origin, positions, indices, attributes: Object.fromEntries(attributes), groups };
}

/** The blank cut lengthwise into strips no wider than `step`, so that it can follow the ground from side to side. */
export function cutIntoStrips(blank: Blank, step: number): Blank {
  const { mesh } = blank;
  const [left, right] = rangeOf(blank.rights);
  const strips = Math.min(Math.ceil((right - left) / step), MOST_ACROSS);
  if (strips < 2) return blank;
  const across = blank.rights.map((each) => (each - left) / (right - left));
  checkTriangles(2 * strips * trianglesPerCut(mesh, across), 'use a narrower or simpler model');
  const cuts = Array.from({ length: strips + 1 }, (_, cut) => cut);
  const sliced = sliceMesh(mesh, across, cuts);
  const copy = { ...sliced, positions: blend(mesh.positions, 3, sliced), attributes: blendAttributes(mesh, sliced) };
  const [rights, ups, shares] = [blank.rights, blank.ups, blank.shares].map((column) => blend(column, 1, sliced));
  return { ...blank, mesh: joinCopies(mesh, [copy], mesh.origin), rights, ups, shares };
}

function bendCopy(blank: Blank, stations: Station[], origin: Vec3, ground: Bed | undefined): Copy {
  const cuts = stations.map(({ distance }) => distance);
  const sliced = sliceMesh(blank.mesh, blank.shares, cuts);
  const attributes = blendAttributes(blank.mesh, sliced);
  const rights = blend(blank.rights, 1, sliced);
  const ups = blend(blank.ups, 1, sliced);
  const positions = new Float32Array(3 * rights.length);
  const stretch = (cuts[cuts.length - 1] - cuts[0]) / blank.length;
  const { NORMAL: normals, TANGENT: tangents } = attributes;
  const [side, sign, ahead] = blank.axis === 'x' ? [2, 1, 0] : [0, -1, 2];

  // A model's vertices lie in few planes.
  const sections = cuts.map(() => new Map<number, Section>());
  for (let row = 0; row < rights.length; row++) {
    const { cut, beyond } = sliced.vertices[row];
    let section = sections[cut].get(beyond);
    if (!section) {
      section = new Section(mixStations(stations[cut], stations[cut + 1], beyond), origin, ground);
      sections[cut].set(beyond, section);
    }
    let at = 3 * row;
    section.place(rights[row], ups[row], positions, at);
    if (normals) section.normal(sign * normals[at + side], normals[at + 1], normals[at + ahead] / stretch, normals, at);
    at = 4 * row;
    if (tangents)
      section.direction(sign * tangents[at + side], tangents[at + 1], tangents[at + ahead] * stretch, tangents, at);
  }
  return { positions, attributes, groups: sliced.groups };
}

/** One mesh with a copy of the blank along each run of stations. */
export function bendMesh(blank: Blank, runs: Station[][], ground: Bed | undefined): Mesh {
  const origin = runs[0][0].position;
  const copies = runs.map((stations) => bendCopy(blank, stations, origin, ground));
  return joinCopies(blank.mesh, copies, origin);
}
