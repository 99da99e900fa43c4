import { listBricks } from '../../src/masonry/bricks/list.js';
import { colorIndex } from '../../src/masonry/palette.js';
import { axesOf } from '../../src/masonry/rotations.js';
import { Random } from '../../src/math/random.js';
import { dot } from '../support/arithmetic.js';

const ROOF_COLOR = colorIndex('slate');

/** A ring from x, z, x, z and so on. */
const ring = (...numbers) => numbers.flatMap((x, at) => (at % 2 === 0 ? [[x, numbers[at + 1]]] : []));
export const rectangle = (width, depth) =>
  ring(-1, -1, 1, -1, 1, 1, -1, 1).map(([x, z]) => [(x * width) / 2, (z * depth) / 2]);

export const EQUAL_ARMS = {
  square: [rectangle(6, 6)],
  L: [ring(0, 0, 8, 0, 8, 4, 4, 4, 4, 8, 0, 8)],
  T: [ring(0, 0, 12, 0, 12, 4, 8, 4, 8, 8, 4, 8, 4, 4, 0, 4)],
  plus: [ring(4, 0, 8, 0, 8, 4, 12, 4, 12, 8, 8, 8, 8, 12, 4, 12, 4, 8, 0, 8, 0, 4, 4, 4)],
  U: [ring(0, 0, 12, 0, 12, 8, 8, 8, 8, 4, 4, 4, 4, 8, 0, 8)],
  courtyard: [rectangle(12, 12), rectangle(4, 4).reverse()],
};

export const AWKWARD = {
  'collinear corners': [ring(0, 0, 3, 0, 8, 0, 8, 2, 8, 6, 0, 6, 0, 3)],
  'notch that the overhang closes': [ring(0, 0, 10, 0, 10, 8, 5.3, 8, 5.3, 4, 4.7, 4, 4.7, 8, 0, 8)],
  'notch that the overhang just closes': [ring(0, 0, 10, 0, 10, 8, 5.45, 8, 5.45, 4, 4.55, 4, 4.55, 8, 0, 8)],
  'courtyard that the overhang closes': [rectangle(9, 9), rectangle(0.7, 0.7).reverse()],
  wedge: [ring(0, 0, 17, 0, 0, 5.5)],
  'T with a narrow stem': [ring(0, 0, 12, 0, 12, 7, 7.5, 7, 7.5, 11, 4.5, 11, 4.5, 7, 0, 7)],
};

export function planOf(footprint, changes = {}) {
  return {
    id: 'house',
    seed: 7,
    center: [0, 0],
    yaw: 0,
    footprint: typeof footprint === 'number' ? { radius: footprint } : { rings: footprint },
    thickness: 0.45,
    brickSize: [0.62, 0.3],
    color: 0,
    trimColor: 4,
    roof: 'hip',
    eaves: 3,
    pitch: 45,
    overhang: 0.45,
    roofColor: ROOF_COLOR,
    chimneys: 0,
    ...changes,
  };
}

/** The outline of random cells, with any holes and every collinear corner. No two cells touch only at a corner. */
export function randomCells(seed, even = seed % 2 === 0) {
  const random = new Random(seed);
  const size = 6;
  const cells = new Set(['2,2']);
  const has = (x, z) => cells.has(`${x},${z}`);
  const pinched = (x, z) =>
    has(x, z) === has(x - 1, z - 1) && has(x - 1, z) === has(x, z - 1) && has(x, z) !== has(x - 1, z);
  for (let tries = 10 + 150 * random.next(); tries > 0; tries--) {
    const [x, z] = [0, 0].map(() => Math.floor(size * random.next()));
    if (has(x, z) || !(has(x - 1, z) || has(x + 1, z) || has(x, z - 1) || has(x, z + 1))) continue;
    cells.add(`${x},${z}`);
    if (pinched(x, z) || pinched(x + 1, z) || pinched(x, z + 1) || pinched(x + 1, z + 1)) cells.delete(`${x},${z}`);
  }
  const next = new Map();
  for (const [x, z] of [...cells].map((cell) => cell.split(',').map(Number))) {
    if (!has(x, z - 1)) next.set(`${x},${z}`, `${x + 1},${z}`);
    if (!has(x + 1, z)) next.set(`${x + 1},${z}`, `${x + 1},${z + 1}`);
    if (!has(x, z + 1)) next.set(`${x + 1},${z + 1}`, `${x},${z + 1}`);
    if (!has(x - 1, z)) next.set(`${x},${z + 1}`, `${x},${z}`);
  }
  const lines = [0, 0].map(() =>
    Array.from({ length: size + 1 }, (_, at) => 2.4 * at + (even ? 0 : 1.8 * random.next())),
  );
  const rings = [];
  for (let [corner] of next) {
    rings.push([]);
    while (next.has(corner)) {
      rings.at(-1).push(corner.split(',').map((line, axis) => lines[axis][line]));
      const after = next.get(corner);
      next.delete(corner);
      corner = after;
    }
  }
  return rings;
}

/** A polygon with slanting sides, and in one of three a courtyard. */
export function randomStar(seed) {
  const random = new Random(seed);
  const star = (corners, near, far) =>
    Array.from({ length: corners }, (_, at) => {
      const [angle, reach] = [
        (2 * Math.PI * (at + 0.6 * random.next())) / corners,
        near + (far - near) * random.next(),
      ];
      return [reach * Math.cos(angle), reach * Math.sin(angle)];
    });
  const outline = star(5 + (seed % 8), 4.5, 9);
  return seed % 3 === 0 ? [outline, star(3 + (seed % 4), 1, 2.2).reverse()] : [outline];
}

export const edgesOf = (rings) =>
  rings.flatMap((corners) => corners.map((from, at) => [from, corners[(at + 1) % corners.length]]));
export const areaOf = (rings) => edgesOf(rings).reduce((sum, [[a, b], [c, d]]) => sum + (a * d - b * c) / 2, 0);

/** The distance to the outline or circle, which is positive within it. */
export function depthIn(footprint, [x, z]) {
  if (typeof footprint === 'number') return footprint - Math.hypot(x, z);
  let [inside, nearest] = [false, Infinity];
  for (const [[a, b], [c, d]] of edgesOf(footprint)) {
    if (b > z !== d > z && x < a + ((c - a) * (z - b)) / (d - b)) inside = !inside;
    const share = Math.min(Math.max(((x - a) * (c - a) + (z - b) * (d - b)) / ((c - a) ** 2 + (d - b) ** 2), 0), 1);
    nearest = Math.min(nearest, Math.hypot(a + (c - a) * share - x, b + (d - b) * share - z));
  }
  return inside ? nearest : -nearest;
}

/** Random places that lie deeper than `least` within a footprint. */
export function placesIn(footprint, count, least = 0, seed = 1) {
  const random = new Random(seed);
  const corners = typeof footprint === 'number' ? rectangle(2 * footprint, 2 * footprint) : footprint.flat();
  const [low, high] = [Math.min(...corners.flat()) - 1, Math.max(...corners.flat()) + 1];
  const places = [];
  for (let tries = 0; places.length < count; tries++) {
    if (tries > 1000 * count) throw new Error(`Hardly any of this footprint is deeper than ${least} m.`);
    const place = [0, 0].map(() => low + (high - low) * random.next());
    if (depthIn(footprint, place) > least) places.push(place);
  }
  return places;
}

export function trianglesOf(sheets) {
  return sheets.flatMap(({ triangles }) =>
    Array.from({ length: triangles.length / 9 }, (_, at) =>
      [0, 3, 6].map((corner) => [...triangles.subarray(9 * at + corner, 9 * at + corner + 3)]),
    ),
  );
}

export const surfaceOf = ({ sheets }) => trianglesOf(sheets.filter(({ color }) => color === ROOF_COLOR));
/** Its area as seen from above, which is negative if it faces down. */
export const areaFromAbove = (triangle) => -areaOf([triangle.map(([x, , z]) => [x, z])]);

/** The heights at which a plumb line meets triangles. */
export function heightsAt(triangles, [x, z]) {
  return triangles.flatMap(([a, b, c]) => {
    const part = (from, to) => (from[0] - x) * (to[2] - z) - (from[2] - z) * (to[0] - x);
    const parts = [part(b, c), part(c, a), part(a, b)];
    if (!parts.every((value) => value < 0) && !parts.every((value) => value > 0)) return [];
    return [(parts[0] * a[1] + parts[1] * b[1] + parts[2] * c[1]) / (parts[0] + parts[1] + parts[2])];
  });
}

/** Bricks as they are drawn: each the slabs between its faces and between its bevels. */
export function solidsOf({ chunks }) {
  return listBricks(chunks).map((brick) => {
    const [axes, half] = [axesOf(brick.rotation), brick.halfExtents];
    const bevel = half.map((side) => Math.min(0.033, (2 * side) / 3));
    const slabs = axes.map((axis, at) => [axis, half[at]]);
    for (const [a, b] of [
      [0, 1],
      [1, 2],
      [2, 0],
    ])
      for (const sign of [-1, 1])
        slabs.push([
          axes[a].map((part, at) => part / bevel[a] + (sign * axes[b][at]) / bevel[b]),
          half[a] / bevel[a] + half[b] / bevel[b] - 1,
        ]);
    const { id, form, brightness, center, rotation } = brick;
    return { id, form, brightness, center, rotation, halfExtents: half, axes, slabs, reach: Math.hypot(...half) };
  });
}

export function cornersOf({ center, axes, halfExtents }) {
  return Array.from({ length: 8 }, (_, corner) =>
    center.map((value, part) =>
      axes.reduce((sum, axis, at) => sum + ((corner >> at) & 1 ? 1 : -1) * halfExtents[at] * axis[part], value),
    ),
  );
}

/** The solids that a ray with a unit direction meets, nearest first. */
export function hitsOf(solids, from, direction) {
  const hits = [];
  for (const solid of solids) {
    const x = from[0] - solid.center[0];
    const y = from[1] - solid.center[1];
    const z = from[2] - solid.center[2];
    const ahead = x * direction[0] + y * direction[1] + z * direction[2];
    if (x * x + y * y + z * z - ahead * ahead > solid.reach * solid.reach) continue;
    const start = [x, y, z];
    let [enter, leave] = [0, Infinity];
    for (const [axis, half] of solid.slabs) {
      const ends = [-half, half].map((face) => (face - dot(start, axis)) / dot(direction, axis));
      [enter, leave] = [Math.max(enter, Math.min(...ends)), Math.min(leave, Math.max(...ends))];
    }
    if (enter < leave) hits.push({ solid, distance: enter });
  }
  return hits.sort((a, b) => a.distance - b.distance);
}

export const hitsFromAbove = (solids, [x, z]) =>
  hitsOf(solids, [x, 100, z], [0, -1, 0]).map(({ solid, distance }) => ({ ...solid, height: 100 - distance }));
