// Judges a built world's rivers and lakes by its triangles and its plan alone. It shares no code with the generator.

/** Metres allowed for single-precision vertices and for triangles that only approximate a curve. */
const SLACK = 0.005;

/** The corners of a mesh's triangles, in world space. */
export function trianglesOf({ origin, positions, indices }) {
  const corner = (vertex) => [0, 1, 2].map((axis) => origin[axis] + positions[3 * vertex + axis]);
  const corners = Array.from({ length: positions.length / 3 }, (_, vertex) => corner(vertex));
  return Array.from({ length: indices.length / 3 }, (_, at) => [0, 1, 2].map((k) => corners[indices[3 * at + k]]));
}

/** Casts rays straight down: gives the heights of all triangles at a place, highest first. */
export function rayCaster(meshes) {
  const triangles = meshes.flatMap(({ mesh }) => trianglesOf(mesh));
  const extent = ([a, b, c]) => Math.max(a[0], b[0], c[0]) - Math.min(a[0], b[0], c[0]);
  const size = (2 * triangles.reduce((sum, each) => sum + extent(each), 0)) / triangles.length || 1;
  const cell = (value) => Math.floor(value / size);
  const cells = new Map();
  for (const triangle of triangles) {
    const [a, b, c] = triangle;
    for (let x = cell(Math.min(a[0], b[0], c[0]) - 1e-3); x <= cell(Math.max(a[0], b[0], c[0]) + 1e-3); x++) {
      for (let z = cell(Math.min(a[2], b[2], c[2]) - 1e-3); z <= cell(Math.max(a[2], b[2], c[2]) + 1e-3); z++)
        if (!cells.get(x * 16381 + z)?.push(triangle)) cells.set(x * 16381 + z, [triangle]);
    }
  }
  return (x, z, margin = 1e-4) => {
    const heights = [];
    for (const [a, b, c] of cells.get(cell(x) * 16381 + cell(z)) ?? []) {
      const area = (b[0] - a[0]) * (c[2] - a[2]) - (c[0] - a[0]) * (b[2] - a[2]);
      const u = ((x - a[0]) * (c[2] - a[2]) - (c[0] - a[0]) * (z - a[2])) / area;
      const v = ((b[0] - a[0]) * (z - a[2]) - (x - a[0]) * (b[2] - a[2])) / area;
      if (Math.min(u, v, 1 - u - v) >= -margin) heights.push(a[1] + u * (b[1] - a[1]) + v * (c[1] - a[1]));
    }
    return heights.sort((p, q) => q - p);
  };
}

export function pointsOf({ points }) {
  if (Array.isArray(points[0])) return points;
  return Array.from({ length: points.length / 3 }, (_, at) => [...points.slice(3 * at, 3 * at + 3)]);
}

function encloses(outline, x, z) {
  const crossings = outline.slice(1).filter((to, at) => {
    const from = outline[at];
    return from[2] > z !== to[2] > z && x < from[0] + ((to[0] - from[0]) * (z - from[2])) / (to[2] - from[2]);
  });
  return crossings.length % 2 === 1;
}

export const between = (a, b, share) => a.map((value, axis) => value + (b[axis] - value) * share);

/** The edges that only one triangle has. */
function rimOf(triangles) {
  const edges = new Map();
  for (const triangle of triangles) {
    for (let side = 0; side < 3; side++) {
      const ends = [triangle[side], triangle[(side + 1) % 3]];
      const name = `${ends.map((corner) => corner.map((value) => Math.round(value * 256)).join()).sort()}`;
      if (!edges.delete(name)) edges.set(name, ends);
    }
  }
  return edges.values();
}

/**
 * What is wrong with the water of a whole world, in words; at most a few of each kind.
 *
 * `meshes` are its mesh things, `plan` the features of its plan (as data or as read from .json), and `plants` the
 * [x, y, z] of whatever must stand dry.
 */
export function riverFaults({ meshes, plan, bounds, seaLevel = -Infinity, plants = [] }) {
  const faults = [];
  const counts = {};
  const report = (kind, id, [x, , z], detail = '') => {
    counts[kind] = (counts[kind] ?? 0) + 1;
    if (counts[kind] <= 3) faults.push(`${kind}: ${id} at [${x.toFixed(1)}, ${z.toFixed(1)}] ${detail}`.trim());
  };
  const isSea = ({ id }) => id.endsWith('/water');
  const fresh = meshes.filter((thing) => thing.role === 'water' && !isSea(thing));
  const [groundAt, freshAt, seaAt] = [meshes.filter(({ role }) => role === 'ground'), fresh, meshes.filter(isSea)].map(
    rayCaster,
  );
  const waterAt = (x, z) => Math.max(freshAt(x, z)[0] ?? -Infinity, seaAt(x, z)[0] ?? -Infinity);
  const toEdge = ([x, , z]) => Math.min(x - bounds[0], z - bounds[1], bounds[2] - x, bounds[3] - z);

  const features = plan.filter(({ role }) => role === 'water').map((each) => ({ ...each, points: pointsOf(each) }));
  const isLoop = ({ points }) => `${points[0]}` === `${points.at(-1)}`;
  const [lakes, rivers] = [features.filter(isLoop), features.filter((each) => !isLoop(each))];

  for (const { id, points } of features) {
    for (const point of points) {
      const [x, y, z] = point;
      if (toEdge(point) < 0) report('outside the world', id, point);
      else if (!(Math.abs(waterAt(x, z) - y) < SLACK)) report('off its water', id, point, `${y}, ${waterAt(x, z)}`);
      else if (!(groundAt(x, z)[0] < y)) report('dry', id, point);
    }
  }

  /** What a river's last point lies in, if anything. */
  const endOf = (river) => {
    const end = river.points.at(-1);
    const [x, y, z] = end;
    const meets = ({ points, widths }) =>
      points.some(
        (point, at) => Math.hypot(point[0] - x, point[2] - z) < widths[at] / 4 && Math.abs(point[1] - y) < 0.05,
      );
    if (toEdge(end) < 0.1) return 'edge';
    if (Math.abs(y - seaLevel) < SLACK && groundAt(x, z)[0] < seaLevel) return 'sea';
    return (
      lakes.find(({ points }) => Math.abs(points[0][1] - y) < SLACK && encloses(points, x, z)) ??
      rivers.find((other) => other !== river && meets(other))
    );
  };
  const ends = new Map(rivers.map((river) => [river, endOf(river)]));
  for (const river of rivers) {
    const { id, points } = river;
    for (let at = 2; at < points.length; at++) {
      const [a, b, c] = points.slice(at - 2, at + 1);
      if ((b[0] - a[0]) * (c[0] - b[0]) + (b[2] - a[2]) * (c[2] - b[2]) < 0) report('doubles back', id, b);
    }
    let lowest = Infinity;
    for (const [at, point] of points.slice(0, -1).entries()) {
      if (points[at + 1][1] > point[1]) report('rises in the plan', id, point);
      for (const share of [0, 0.5]) {
        const [x, , z] = between(point, points[at + 1], share);
        const height = waterAt(x, z);
        if (height > lowest + SLACK) report('rises', id, point, `by ${height - lowest}`);
        if (!(height > groundAt(x, z)[0])) report('runs dry', id, point);
        lowest = Math.min(lowest, height);
      }
    }
    let end = river;
    for (let steps = 0; ends.has(end) && steps <= rivers.length; steps++) end = ends.get(end);
    if (!end || ends.has(end)) report('ends nowhere', id, points.at(-1));
  }

  for (const { id, points, attributes } of lakes) {
    const level = points[0][1];
    for (const [at, point] of points.entries()) {
      const [x, , z] = between(point, points[(at * 7 + (points.length >> 1)) % points.length], 0.37);
      // An island may have a dry hollow.
      const surface = attributes.islands > 0 ? Math.min(waterAt(x, z), level) : level;
      const submerged = encloses(points, x, z) && groundAt(x, z)[0] < surface;
      if (point[1] !== level || (submerged && !(Math.abs(waterAt(x, z) - level) < SLACK)))
        report('lake not level', id, [x, 0, z]);
    }
    const leaves = ({ points: [[x, y, z]], widths }) =>
      Math.abs(y - level) < SLACK &&
      (encloses(points, x, z) || points.some((point) => Math.hypot(point[0] - x, point[2] - z) < widths[0]));
    if (!rivers.some(leaves)) report('lake with no outflow', id, points[0]);
  }

  const triangles = fresh.flatMap(({ mesh }) => trianglesOf(mesh));
  for (const [a, b] of rimOf(triangles)) {
    if (Math.abs(toEdge(between(a, b, 0.5))) < 1e-3) continue;
    for (const point of [a, between(a, b, 0.5), b]) {
      const [x, y, z] = point;
      const support = Math.max(groundAt(x, z)[0] ?? -Infinity, seaAt(x, z)[0] ?? -Infinity);
      if (y > support + 1e-3) report('hanging edge', 'water', point, `by ${y - support}`);
    }
  }
  for (const [a, b, c] of triangles) {
    const middle = between(between(a, b, 0.5), c, 1 / 3);
    if (toEdge(middle) < -SLACK) report('outside the world', 'water', middle);
    if (freshAt(middle[0], middle[2], -1e-4).length > 1) report('overlap', 'water', middle);
    if (seaAt(middle[0], middle[2]).length > 0 && [a, b, c].every(([, y]) => Math.abs(y - seaLevel) < 1e-4))
      report('overlap', 'sea', middle);
  }
  for (const plant of plants)
    if (waterAt(plant[0], plant[2]) > groundAt(plant[0], plant[2])[0]) report('plant in water', 'plant', plant);
  return faults;
}
