// Worlds in which a custom node puts things and triangles exactly where a test says, whether they fit or not.
import { defineNode, loadWorld, param } from 'worldloom';
import { checkWorld } from 'worldloom/check';
import { makeAsset } from 'worldloom/mesh';
import { shapedNode } from '../roads/shaped-node.js';

/** Quads whose corners run anticlockwise as seen from their fronts. */
function meshOf(...quads) {
  const indices = Uint32Array.from(quads.flatMap((_, quad) => [0, 1, 2, 0, 2, 3].map((corner) => 4 * quad + corner)));
  const [x, , z] = quads[0][0].map(Math.round);
  const positions = Float32Array.from(quads.flat().flatMap((corner) => [corner[0] - x, corner[1], corner[2] - z]));
  return { origin: [x, 0, z], positions, indices, attributes: {}, groups: [{ start: 0, count: indices.length }] };
}

/** The six faces of a box. */
export function block(min, max) {
  const corner = (bits) => [0, 1, 2].map((axis) => (bits & (1 << axis) ? max : min)[axis]);
  return ['2673', '0154', '0462', '1375', '0231', '4576'].map((face) => [...face].map(corner));
}

/** A quad that faces up, from [x, y] to [x, y] along x and between two values of z. */
export function strip([west, westY], [east, eastY], north = -1, south = 1) {
  return [
    [west, westY, north],
    [west, westY, south],
    [east, eastY, south],
    [east, eastY, north],
  ];
}

export const assetOf = (...quads) => makeAsset({ meshes: [meshOf(...quads)] });
export const boxAsset = (width, height, depth) => assetOf(...block([0, 0, 0], [width, height, depth]));
export const CRATE = boxAsset(2, 2, 2);

const LABEL = { node: 'own', tags: [], attributes: {} };

function batchOf({ id, at, yaw = 0, pitch = 0, scale = [1, 1, 1], asset = CRATE, role = 'prop', ...label }) {
  const [turn, lean] = [yaw, pitch].map((degrees) => (degrees * Math.PI) / 360);
  const [sy, cy, sz, cz] = [Math.sin(turn), Math.cos(turn), Math.sin(lean), Math.cos(lean)];
  return {
    ...LABEL,
    ...label,
    role,
    asset: role === 'marker' ? undefined : asset,
    count: 1,
    ids: { prefix: id, parts: new Float64Array(3) },
    transforms: Float64Array.of(...at, sy * sz, sy * cz, cy * sz, cy * cz, ...scale),
    floats: {},
  };
}

function plantingNode({ things = [], pieces = [], plan = [], change = (stage) => stage }) {
  const owns = (box, [x, , z]) => x >= box[0] && x < box[2] && z >= box[1] && z < box[3];
  const layer = {
    node: 'own',
    salt: 'own',
    role: 'prop',
    candidates: () => things.length,
    claimReach: () => 0,
    claims: () => ({ count: 0, x: new Float64Array(0), z: new Float64Array(0), attributes: {} }),
    things: (box) => things.filter(({ at }) => owns(box, at)).map(batchOf),
  };
  const works = {
    node: 'own',
    key: () => 'own',
    pieces: () => pieces.map(({ quads, ...label }) => ({ ...LABEL, ...label, mesh: meshOf(...quads) })),
    plan: () =>
      plan.map(({ points, width, ...label }) => ({
        ...LABEL,
        ...label,
        points: Float64Array.from(points.flat()),
        widths: width && Float64Array.from(points, () => width),
      })),
  };
  return defineNode({
    type: 'planting',
    revision: 1,
    family: 'Test',
    help: 'Adds what a test gives it.',
    output: ['land', 'scene'],
    params: () => ({ land: param.input(['land', 'scene'], 'What it adds to.') }),
    evaluate: ({ land }) => change({ ...land, layers: [layer], ...(land.works && { works: [...land.works, works] }) }),
  });
}

/** `nodes` come between the ground and the planting, and the last of them is what is planted on. */
export function plantedWorld({ height = () => 0, seaLevel, half = 32, center = 0, nodes = {}, ...planted }) {
  const document = {
    bounds: [center - half, center - half, center + half, center + half],
    nodes: {
      shape: { type: 'shaped' },
      ground: { type: 'terrain', height: 'shape', cellSize: 1, seaLevel },
      ...nodes,
      own: { type: 'planting', land: Object.keys(nodes).at(-1) ?? 'ground' },
    },
    output: 'own',
  };
  return loadWorld(document, { nodes: [shapedNode(height), plantingNode(planted)] });
}

export async function faultsOf(planted, options = {}) {
  return (await checkWorld(await plantedWorld(planted), options)).faults;
}

/** Each fault as "CODE name measure". */
export async function found(planted, options = {}) {
  const faults = await faultsOf(planted, options);
  return faults.map(({ code, id, measured }) => `${code} ${id.split('/')[0]} ${measured}`);
}
