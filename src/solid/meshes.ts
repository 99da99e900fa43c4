// Between bodies and the meshes that the rest of the library uses.

import { contentHash } from '../math/content-hash.js';
import { clamp } from '../math/scalar.js';
import { checkCoordinates, refuse } from '../mesh/check-options.js';
import { makeAsset } from '../mesh/make-asset.js';
import type { Asset } from '../values/asset.js';
import type { Vec3 } from '../values/box.js';
import { countTriangles, type Mesh, type MeshAttribute, type Model, unitOf } from '../values/mesh.js';
import { move, vectorAt } from '../values/vectors.js';
import {
  areaVector,
  type Body,
  type Channel,
  checkTriangles,
  joinBodies,
  type Shell,
  triangleOf,
  withChannel,
} from './body.js';
import { directionOf, withNormals } from './normals.js';
import { localOrigin, sortByMaterial, splitVertices } from './split-vertices.js';
import { withTangents } from './texturing.js';
import { weldBody } from './weld.js';

function channelOf(name: string, { size, values }: MeshAttribute, indices: Mesh['indices']): Channel {
  const greatest = unitOf(values);
  const width = name === 'COLOR_0' ? 4 : size;
  const corners = new Float32Array(width * indices.length).fill(1);
  for (const [corner, vertex] of indices.entries())
    for (let part = 0; part < size; part++) corners[width * corner + part] = values[size * vertex + part] / greatest;
  return { size: width, values: corners };
}

function bodyOfMesh({ origin, positions, indices, attributes, groups }: Mesh): Body {
  checkCoordinates('positions', positions);
  const stray = indices.find((vertex) => 3 * vertex >= positions.length);
  if (stray !== undefined) refuse('An index', stray, `one below the number of vertices, ${positions.length / 3}`);
  const faces = new Uint32Array(indices.length / 3);
  for (const [group, { start, count }] of groups.entries()) faces.fill(group, start / 3, (start + count) / 3);
  const { TANGENT, ...kept } = attributes;
  const body: Body = {
    positions: Float64Array.from(positions, (value, at) => value + origin[at % 3]),
    indices: Uint32Array.from(indices),
    channels: Object.fromEntries(Object.entries(kept).map(([name, each]) => [name, channelOf(name, each, indices)])),
    materials: groups.length > 0 ? groups.map((group) => group.material) : [undefined],
    faces,
    tangents: TANGENT !== undefined,
  };
  // glTF shades a mesh with no normals flat.
  return kept.NORMAL ? body : withNormals(body, 0);
}

/** Files cut a surface apart wherever a normal or a UV jumps, so vertices at one position are joined again. */
export function bodyOfModel({ meshes, copyright }: Model): Body {
  checkTriangles(countTriangles(meshes), 'Use a lighter model.');
  if (meshes.length === 0) refuse('meshes.length', 0, 'a model with one mesh or more');
  return { ...weldBody(joinBodies(meshes.map(bodyOfMesh)), 0), copyright };
}

/** Subdivision and booleans blend normals, which shortens them. */
function withUnitNormals(body: Body): Body {
  const normals = body.channels.NORMAL.values.slice();
  for (let corner = 0; corner < body.indices.length; corner++) {
    const normal = directionOf(vectorAt(normals, corner));
    const missing = normal.every((part) => part === 0);
    normals.set(missing ? directionOf(areaVector(body, triangleOf(corner)), [0, 1, 0]) : normal, 3 * corner);
  }
  return withChannel(body, 'NORMAL', 3, normals);
}

export function meshOfBody(unsorted: Body): Mesh {
  const { body: sorted, runs } = sortByMaterial(withUnitNormals(unsorted));
  const body = sorted.tangents && sorted.channels.TEXCOORD_0 ? withTangents(sorted) : sorted;
  const { vertices, firsts } = splitVertices(body);
  const origin = localOrigin(body);
  const attributes = Object.entries(body.channels).map(([name, { size, values }]) => {
    const read = (_: number, at: number): number => values[size * firsts[Math.floor(at / size)] + (at % size)];
    const floats = new Float32Array(size * firsts.length).map(read);
    const packed = name === 'COLOR_0' && Uint16Array.from(floats, (part) => Math.round(clamp(part, 0, 1) * 65535));
    return [name, { size, values: packed || floats }];
  });
  return {
    origin,
    positions: new Float32Array(3 * firsts.length).map(
      (_, at) => body.positions[3 * body.indices[firsts[Math.floor(at / 3)]] + (at % 3)] - origin[at % 3],
    ),
    indices: firsts.length < 65535 ? Uint16Array.from(vertices) : vertices,
    attributes: Object.fromEntries(attributes),
    groups: runs.map(({ start, count, material }) => ({ start, count, material: body.materials[material] })),
  };
}

/** Positions and triangles alone, with every vertex shared, as physics engines want them. */
export function bareMesh(shell: Shell): Mesh {
  const origin = localOrigin(shell);
  const positions = Float32Array.from(shell.positions, (value, at) => value - origin[at % 3]);
  const groups = [{ start: 0, count: shell.indices.length }];
  return { origin, positions, indices: shell.indices.slice(), attributes: {}, groups };
}

/** A mesh from an asset's source, in the asset's own space. */
function seated(mesh: Mesh, pivot: Vec3): Mesh {
  const shift = move(mesh.origin, pivot);
  return { ...mesh, origin: [0, 0, 0], positions: mesh.positions.map((value, at) => value + shift[at % 3]) };
}

/** The finest level decides where the base is, and the others move with it. */
export function assetOfBodies(name: string, [finest, ...coarser]: readonly Body[]): Asset {
  const asset = makeAsset({ meshes: [meshOfBody(finest)], copyright: finest.copyright }, { name });
  const levels = coarser.map((body) => [seated(meshOfBody(body), asset.pivot)]);
  const rigid = !finest.channels._WIND;
  return { ...asset, levels: [...asset.levels, ...levels], rigid, hash: contentHash(asset.hash, levels, rigid) };
}

/** `mesh` lies in the space of the asset's source. */
export function withCollider(asset: Asset, mesh: Mesh): Asset {
  const collider = seated(mesh, asset.pivot);
  return { ...asset, collider, hash: contentHash(asset.hash, collider) };
}
