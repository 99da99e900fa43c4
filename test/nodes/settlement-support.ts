// Builds documents with settlements, and judges the exported triangles with plain geometry.
import { gapsUnder, surfaceOf, withRole } from '../support/glb.js';
import { memoryFiles } from '../support/sample-files.js';
import { exported, onLand, trianglesOf } from './masonry-support.js';

export const BOUNDS = [-112, -112, 112, 112];
const SLACK = 1e-3;

/** A settlement of the sample boxes. */
export const boxes = (type, more = {}) => ({ type, recipe: `${type}.json`, ...more });
export const onHills = (chain, options = {}) => onLand(chain, { bounds: BOUNDS, ...options });
export const built = (document, options = {}) => exported(document, options, { readFile: memoryFiles() });

/** Ground that rises along x by so many degrees. */
export function onSlope(degrees, chain, { terrain = {}, ...options } = {}) {
  const document = onHills(chain, {
    ...options,
    terrain: { height: 'ramp', ...terrain },
    others: {
      east: { type: 'coordinate', axis: 'x' },
      ramp: { type: 'multiply', inputs: ['east', Math.tan((degrees * Math.PI) / 180)] },
    },
  });
  delete document.nodes.hills;
  return document;
}

export const surfaceWith = (things, ...roles) =>
  surfaceOf(trianglesOf(things.filter(({ role }) => roles.includes(role))), 2);
export const tagged = (things, tag) => things.filter(({ tags }) => tags?.includes(tag));
export const apart = (a, b) => Math.hypot(a[0] - b[0], a[2] - b[2]);

/** Places all over the underside of a thing whose model is a box. */
export function underside({ node, matrix: m }, across = 8) {
  const positions = node.getMesh().listPrimitives()[0].getAttribute('POSITION');
  const [min, max] = [positions.getMin([]), positions.getMax([])];
  const steps = Array.from({ length: across + 1 }, (_, step) => 0.001 + (0.998 * step) / across);
  return steps.flatMap((u) =>
    steps.map((v) => {
      const [x, z] = [min[0] + u * (max[0] - min[0]), min[2] + v * (max[2] - min[2])];
      return [0, 1, 2].map((k) => m[k] * x + m[4 + k] * min[1] + m[8 + k] * z + m[12 + k]);
    }),
  );
}

/** What is wrong with how the boxes of a settlement stand, in words. */
export function fitFaults(things) {
  const faults = new Set();
  const [ground, water, ride] = [['ground'], ['water'], ['road', 'bridge']].map((roles) =>
    surfaceWith(things, ...roles),
  );
  const heightOf = (surface, [x, , z]) => surface(x, z)?.height ?? -Infinity;
  for (const building of withRole(things, 'building')) {
    const own = withRole(things, 'foundation').filter(({ parent }) => parent === building.id);
    const stone = surfaceOf(trianglesOf(own), 2);
    const places = underside(building);
    for (const place of places) {
      if (heightOf(ground, place) > place[1] + SLACK) faults.add(`ground above the floor of ${building.id}`);
      if (place[1] - Math.max(heightOf(ground, place), heightOf(stone, place)) > 0.05)
        faults.add(`${building.id} floats`);
      if (heightOf(water, place) > heightOf(ground, place)) faults.add(`${building.id} is in water`);
      if (ride(place[0], place[2]) && !isAtEdge(place, places)) faults.add(`a road runs under ${building.id}`);
    }
    const lowest = Math.min(...own.flatMap((thing) => thing.vertices().map(([, y]) => y)));
    if (own.length > 0 && places.some((place) => lowest > heightOf(ground, place)))
      faults.add(`the foundation of ${building.id} hangs`);
  }
  for (const thing of things.filter(
    ({ role, tags }) => ['fence', 'prop', 'plant'].includes(role) && !tags?.includes('crops'),
  )) {
    const gaps = gapsUnder(thing, ground, 4);
    if (Math.max(...gaps) > 0.05) faults.add(`${thing.id} floats`);
    if (Math.max(...gaps) < -0.05) faults.add(`${thing.id} is buried`);
  }
  for (const piece of withRole(things, 'road')) {
    for (const corners of piece.triangles()) {
      const middle = [0, 1, 2].map((axis) => (corners[0][axis] + corners[1][axis] + corners[2][axis]) / 3);
      if ([middle, ...corners].some((place) => heightOf(ground, place) > place[1]))
        faults.add(`ground covers ${piece.id}`);
    }
  }
  return [...faults];
}

/** A path may run a little way in under its door. */
function isAtEdge(place, places) {
  const [row, column] = [Math.floor(places.indexOf(place) / 9), places.indexOf(place) % 9];
  return [row, column].some((index) => index === 0 || index === 8);
}

/** A test of whether a place can be walked to from another over roads, bridges and steps, with no step over 0.5 m. */
export function walkFrom(things, [startX, , startZ]) {
  const surface = surfaceWith(things, 'road', 'bridge', 'foundation');
  const pace = 0.25;
  const name = (column, row) => column * 100_003 + row;
  const first = [Math.round(startX / pace), Math.round(startZ / pace)];
  const reached = new Set([name(...first)]);
  const open = [[...first, surface(first[0] * pace, first[1] * pace).height]];
  for (const [column, row, height] of open) {
    for (let way = 0; way < 9; way++) {
      const next = [column + (way % 3) - 1, row + Math.floor(way / 3) - 1];
      const there = reached.has(name(...next)) ? undefined : surface(next[0] * pace, next[1] * pace);
      if (!there || Math.abs(there.height - height) > 0.5) continue;
      reached.add(name(...next));
      open.push([...next, there.height]);
    }
  }
  return (place, within = 0.8) =>
    open.some(
      ([column, row, height]) =>
        apart([column * pace, 0, row * pace], place) < within && Math.abs(height - place[1]) < 0.5,
    );
}

/** The middles of the two ends of a hurdle, at its foot and at its top. */
export function postsOf({ matrix: m }) {
  return [-1.25, 1.25].map((z) => [0, 1.1].map((y) => [0, 1, 2].map((k) => m[4 + k] * y + m[8 + k] * z + m[12 + k])));
}

export function isWithin(outline, [x, , z]) {
  const crossings = outline.slice(1).filter((to, at) => {
    const from = outline[at];
    return from[2] > z !== to[2] > z && x < from[0] + ((to[0] - from[0]) * (z - from[2])) / (to[2] - from[2]);
  });
  return crossings.length % 2 === 1;
}

export const triples = (points) =>
  Array.from({ length: points.length / 3 }, (_, at) => [...points.subarray(3 * at, 3 * at + 3)]);
