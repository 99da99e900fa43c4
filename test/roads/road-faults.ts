// Judges a built world's roads and bridges by its triangles and its plan alone. It shares no code with the generator.
import { between, pointsOf, rayCaster, trianglesOf } from '../rivers/river-faults.js';

/** Metres between rays along a road, and the least run over which its grade is measured. */
const STEP = 0.5;
const GRADE_RUN = 2;
/** The most that an edge may lie above the ground with no wall beneath it. */
const EDGE_GAP = 0.15;
/** The longest arch, with its piers. */
const MOST_UNSUPPORTED = 20;

const apart = (a, b) => Math.hypot(a[0] - b[0], a[2] - b[2]);

/** Places every `STEP` or less along a line, each with its distance from the start and the vector to its right edge. */
function walk(feature) {
  const points = pointsOf(feature);
  const places = [];
  let along = 0;
  for (const [at, from] of points.slice(0, -1).entries()) {
    const to = points[at + 1];
    const length = apart(from, to);
    const steps = Math.ceil(length / STEP);
    for (let step = 0; step < steps; step++) {
      const share = (step + 0.5) / steps;
      const half = (feature.widths[at] * (1 - share) + feature.widths[at + 1] * share) / 2;
      const right = [((from[2] - to[2]) * half) / length, 0, ((to[0] - from[0]) * half) / length];
      places.push({ point: between(from, to, share), along: along + share * length, right });
    }
    along += length;
  }
  return places;
}

const aside = ({ point, right }, across) => point.map((value, axis) => value + across * right[axis]);

/** Finds the points that lie within a distance of a place, seen from above. */
function pointFinder(points, reach) {
  const cells = new Map();
  function name([x, , z]) {
    return `${Math.floor(x / reach)},${Math.floor(z / reach)}`;
  }
  for (const point of points) if (!cells.get(name(point))?.push(point)) cells.set(name(point), [point]);
  return (place) =>
    [-1, 0, 1]
      .flatMap((dx) =>
        [-1, 0, 1].flatMap((dz) => cells.get(name([place[0] + dx * reach, 0, place[2] + dz * reach])) ?? []),
      )
      .filter((point) => apart(point, place) <= reach);
}

/** The ground without its triangles that are far from every road: casting on all of it would take most of the time. */
function groundAlong(roads, ground) {
  const [first, second] = trianglesOf({ ...ground[0].mesh, indices: ground[0].mesh.indices.slice(0, 3) })[0];
  const size = 12 + 2 * apart(first, second) + Math.max(...roads.map(({ widths }) => Math.max(...widths)));
  const name = (x, z) => Math.floor(x / size) * 65521 + Math.floor(z / size);
  const near = new Set();
  for (const [x, , z] of roads.flatMap(pointsOf))
    for (const dx of [-size, 0, size]) for (const dz of [-size, 0, size]) near.add(name(x + dx, z + dz));
  return ground.map(({ mesh }) => {
    const { origin, positions, indices } = mesh;
    const isNear = (vertex) => near.has(name(origin[0] + positions[3 * vertex], origin[2] + positions[3 * vertex + 2]));
    return { mesh: { ...mesh, indices: indices.filter((_, at) => isNear(indices[at - (at % 3)])) } };
  });
}

/**
 * What is wrong with the roads of a whole world, in words; at most a few of each kind.
 *
 * `meshes` are its mesh things, `plan` the features of its plan (as data or as read from .json), and `plants` the
 * [x, y, z] of whatever must keep off. A road hangs if it is more than `mostGap` above the ground, walled or not.
 */
export function roadFaults({ meshes, plan, bounds, maxGrade, plants = [], mostGap = 0.3 }) {
  const faults = [];
  const counts = {};
  const report = (kind, id, [x, , z], figure) => {
    counts[kind] = (counts[kind] ?? 0) + 1;
    const detail = figure === undefined ? '' : ` (${figure.toFixed(3)})`;
    if (counts[kind] <= 3) faults.push(`${kind}: ${id} at [${x.toFixed(1)}, ${z.toFixed(1)}]${detail}`);
  };
  const withRole = (...roles) => meshes.filter(({ role }) => roles.includes(role));
  const cornersOf = (things) => things.flatMap(({ mesh }) => [...new Set(trianglesOf(mesh).flat())]);
  const roads = plan.filter(({ role }) => role === 'road');
  const groundHits = rayCaster(groundAlong(roads, withRole('ground')));
  const [waterHits, roadHits, rideHits] = [['water'], ['road'], ['road', 'bridge']].map((roles) =>
    rayCaster(withRole(...roles)),
  );
  const groundAt = ([x, , z]) => groundHits(x, z)[0];
  const isInside = ([x, , z]) => Math.min(x - bounds[0], z - bounds[1], bounds[2] - x, bounds[3] - z) > 0.01;
  // A bridge may pass high overhead.
  const rideAt = ([x, y, z], margin?) => rideHits(x, z, margin).filter((height) => Math.abs(height - y) < 1.5);

  const checkSurface = (id, point) => {
    const ground = groundAt(point);
    if (ground === undefined) report('no ground', id, point);
    if (ground > point[1]) report('ground pokes through', id, point, ground - point[1]);
    if (waterHits(point[0], point[2])[0] >= point[1]) report('under water', id, point);
    return point[1] - ground;
  };
  for (const { id, mesh } of withRole('road')) {
    for (const [a, b, c] of trianglesOf(mesh)) {
      if (![a, b, c].flat().every(Number.isFinite)) report('not a number', id, a);
      if ((b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2]) < -1e-5) report('faces down', id, a);
      for (const point of [a, between(a, b, 0.5), between(b, c, 0.5), between(c, a, 0.5)].filter(isInside)) {
        const gap = checkSurface(id, point);
        if (gap > mostGap) report('hangs', id, point, gap);
      }
    }
  }

  const wallsNear = pointFinder(cornersOf(withRole('foundation')), 1.2);
  const isBuried = (corner) => corner[1] < groundAt(corner);
  const isWalled = (edge) => wallsNear(edge).some(isBuried) && wallsNear(edge).some(([, y]) => y > edge[1] - 0.1);
  for (const road of roads) {
    const { id } = road;
    const places = walk(road);
    for (const across of [0, -0.5, 0.5, -0.97, 0.97]) {
      let trail = [];
      for (const place of places) {
        const [x, y, z] = aside(place, across);
        const [height] = isInside([x, y, z]) ? rideAt([x, y, z]) : [];
        if (height === undefined) {
          if (isInside([x, y, z])) report('hole', id, [x, y, z]);
          trail = [];
          continue;
        }
        const point = [x, height, z];
        const gap = checkSurface(id, point);
        if (rideAt(point, -1e-3).filter((other) => height - other < 0.3).length > 1) report('overlap', id, point);
        const last = trail.at(-1)?.point;
        const step = last && Math.abs(height - last[1]) - 3 * maxGrade * apart(point, last);
        if (step > 0.05) report('step', id, point, step);
        if (Math.abs(across) > 0.9 && gap > EDGE_GAP && roadHits(x, z).includes(height)) {
          const beyond = aside(place, 1.03 * Math.sign(across));
          if (isInside(beyond) && rideAt(beyond).length === 0 && !isWalled(point)) report('loose edge', id, point, gap);
        }
        if (across === 0) {
          if (Math.abs(height - y) > 0.1) report('off its plan', id, point, height - y);
          const from = trail.findLast(({ along }) => place.along - along >= GRADE_RUN);
          const grade = from && Math.abs(height - from.point[1]) / (place.along - from.along);
          if (grade > maxGrade + 0.002) report('too steep', id, point, grade);
        }
        trail.push({ point, along: place.along });
      }
    }
  }

  const masonryNear = pointFinder(cornersOf(withRole('bridge')).filter(isBuried), 1.5);
  for (const bridge of plan.filter(({ role }) => role === 'bridge')) {
    const places = walk(bridge);
    for (const side of [-1, 1]) {
      let supported = 0;
      for (const [at, place] of places.entries()) {
        const edge = aside(place, side);
        const isEnd = at === 0 || at === places.length - 1;
        if (!isInside(aside(place, 2 * side)) || masonryNear(edge).length > 0) supported = place.along;
        else if (isEnd || place.along - supported > MOST_UNSUPPORTED) report('bridge in the air', bridge.id, edge);
      }
    }
  }

  for (const [x, y, z] of plants) {
    const trunk = [
      [0, 0],
      [0.3, 0],
      [-0.3, 0],
      [0, 0.3],
      [0, -0.3],
    ];
    if (trunk.some(([dx, dz]) => rideHits(x + dx, z + dz).length > 0)) report('plant on a road', 'plant', [x, y, z]);
  }
  return faults;
}
