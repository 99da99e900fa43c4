// A small volume of cubes with every feature that hosts read, and with faults on request.
import { defineNode, param, z } from 'worldloom';

const CELLS = 8;
const TOP = 3;
const HALF = CELLS * 2 ** TOP;
const STONE = { name: 'stone', pbrMetallicRoughness: { baseColorFactor: [0.5, 0.4, 0.3, 1], metallicFactor: 0 } };
const GLASS = { name: 'glass', alphaMode: 'BLEND' };

function within(edit, point, margin = 0) {
  const { center: c, radius } = edit;
  if (c) return (point[0] - c[0]) ** 2 + (point[1] - c[1]) ** 2 + (point[2] - c[2]) ** 2 < (radius + margin) ** 2;
  return point.every((value, axis) => value > edit.min[axis] - margin && value < edit.max[axis] + margin);
}

/** With `glass`, the later half of the quads is blended. */
function meshOf(origin, quads, glass) {
  const indices = Uint32Array.from(quads.flatMap((_, quad) => [0, 1, 2, 0, 2, 3].map((corner) => 4 * quad + corner)));
  const count = 6 * (glass ? quads.length >> 1 : quads.length);
  const groups = [
    { start: 0, count, material: STONE },
    { start: count, count: indices.length - count, material: GLASS },
  ];
  return { origin, positions: Float32Array.from(quads.flat(2)), indices, attributes: {}, groups };
}

function quadOf(cell, axis, sign, size) {
  const corners = [0, 1, 2, 3].map((corner) => {
    const point = [...cell];
    point[axis] += sign > 0 ? 1 : 0;
    point[(axis + 1) % 3] += corner === 1 || corner === 2 ? 1 : 0;
    point[(axis + 2) % 3] += corner >= 2 ? 1 : 0;
    return point.map((value) => value * size);
  });
  return sign > 0 ? corners : corners.reverse();
}

function createVolume(params, context, key, edits) {
  const { radius, center, crack, lift, things } = params;
  const shapes = [{ type: 'fill', center, radius }, ...edits];
  const solid = (point) => shapes.findLast((edit) => within(edit, point))?.type === 'fill';
  const middleOf = ({ extent }) => extent.min.map((low, axis) => (low + extent.max[axis]) / 2);
  const near = (tile) => edits.filter((edit) => within(edit, middleOf(tile), (CELLS + 1) * 2 ** tile.level));
  const eight = (level, first) =>
    [0, 1, 2, 3, 4, 5, 6, 7]
      .map((corner) => {
        const [x, y, z] = first.map((index, axis) => index + ((corner >> axis) & 1));
        const [min, max] = [0, 1].map((end) =>
          [x, y, z].map((at, axis) => center[axis] + (at + end) * CELLS * 2 ** level),
        );
        return { level, x, y, z, extent: { min, max }, geometricError: level && 2 ** level };
      })
      .filter((tile) => {
        const off = Math.hypot(...middleOf(tile).map((value, axis) => value - center[axis])) - radius;
        return Math.abs(off) < (CELLS + 1) * 2 ** level || near(tile).length > 0;
      });
  return {
    kind: 'volume',
    form: 'cubes',
    node: context.name,
    salt: context.salt,
    extent: { min: center.map((value) => value - HALF), max: center.map((value) => value + HALF) },
    cellSize: 1,
    tileSize: CELLS,
    topLevel: TOP,
    closed: true,
    key,
    roots: () => eight(TOP, [-1, -1, -1]),
    children: ({ level, x, y, z }) => eight(level - 1, [2 * x, 2 * y, 2 * z]),
    tileKey: (tile) => JSON.stringify([key([0, 0, 0, 0]), tile, near(tile)]),
    content(tile, { seams } = {}) {
      const size = 2 ** tile.level;
      const { min } = tile.extent;
      const place = (cell, axis) => min[axis] + (cell[axis] + 0.5) * size;
      const at = (cell) => solid([place(cell, 0), place(cell, 1), place(cell, 2)]);
      const faces = [];
      const walls = [[], [], [], [], [], []];
      const tops = [];
      for (let index = 0; index < CELLS ** 3; index++) {
        const cell = [index % CELLS, Math.floor(index / CELLS) % CELLS, Math.floor(index / CELLS ** 2)];
        if (!at(cell)) continue;
        for (let side = 0; side < 6; side++) {
          const axis = side >> 1;
          const sign = side % 2 ? 1 : -1;
          const next = cell.with(axis, cell[axis] + sign);
          if (!at(next)) faces.push(quadOf(cell, axis, sign, size));
          else if (seams && (next[axis] < 0 || next[axis] === CELLS)) walls[side].push(quadOf(cell, axis, sign, size));
          if (side === 3 && size === 1 && !at(next) && cell[0] === 3 && cell[2] === 3) tops.push(next);
        }
      }
      if (crack && tile.x === 0 && tile.z === 0 && tile.y > 0) faces.pop();
      const label = { node: context.name, tags: [], attributes: {} };
      const id = `${context.salt}/${tile.level}:${tile.x},${tile.y},${tile.z}`;
      const places = tops.map((cell) => cell.map((index, axis) => min[axis] + index + (axis === 1 ? lift : 0.5)));
      const batch = things && {
        ...label,
        role: 'prop',
        asset: things.variants()[0],
        count: places.length,
        ids: {
          prefix: context.salt,
          parts: Float64Array.from(places.flatMap(([x, y, z]) => [x, z, y].map(Math.floor))),
        },
        transforms: Float64Array.from(places.flatMap((place) => [...place, 0, 0, 0, 1, 1, 1, 1])),
        floats: {},
      };
      return {
        meshes: [{ ...label, role: 'ground', id, mesh: meshOf(min, faces, params.glass) }],
        instances: batch ? [batch] : [],
        seams: seams ? walls.map((quads, side) => ({ side, against: 'either', mesh: meshOf(min, quads) })) : undefined,
      };
    },
    raycast({ origin, direction, maxDistance }) {
      const step = direction.map((value) => value / Math.hypot(...direction));
      for (let distance = 0; distance <= maxDistance; distance += 1 / 64) {
        const point = origin.map((value, axis) => value + distance * step[axis]);
        if (solid(point.map((value) => Math.floor(value) + 0.5))) return { point, distance, normal: [0, 1, 0] };
      }
      return undefined;
    },
    edited: (more) => createVolume(params, context, key, [...edits, ...more]),
  };
}

export const cubeBall = defineNode({
  type: 'cube-ball',
  revision: 1,
  family: 'Test',
  help: 'A ball of cubes.',
  output: 'volume',
  params: () => ({
    radius: param.number({ help: 'Its size.' }).prefault(20),
    center: z.array(z.int()).prefault([0, 0, 0]),
    things: param.input(['asset'], 'What stands on it.').optional(),
    lift: param.number({ help: 'How far they float.' }).prefault(0),
    glass: z.boolean().prefault(false),
    crack: z.boolean().prefault(false),
  }),
  evaluate: (params, context) => createVolume(params, context, context.keyFor(), []),
});
