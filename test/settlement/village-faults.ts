// Judges a plan by brute force, with geometry of its own and the terrain's true formulas.

import type { SettlementOptions, SettlementPlan } from '../../src/settlement/index.js';
import type { Terrain } from './village-support.js';

export const apart = (a, b) => Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2);
const sides = (line) => line.slice(1).map((to, at) => [line[at], to]);
const closed = (ring) => [...ring, ring[0]];
const left = (a, b, c) => (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
const cross = (a, b, c, d) => left(a, b, c) * left(a, b, d) < 0 && left(c, d, a) * left(c, d, b) < 0;
const heading = (a, b) => Math.atan2(b[0] - a[0], b[1] - a[1]);
const between = (a, b, t) => [a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t];

export function toLine(point, line): number {
  let least = Infinity;
  for (let at = 1; at < line.length; at++) {
    const [a, b] = [line[at - 1], line[at]];
    const t = ((point[0] - a[0]) * (b[0] - a[0]) + (point[1] - a[1]) * (b[1] - a[1])) / apart(a, b) ** 2;
    least = Math.min(least, apart(point, between(a, b, Math.min(Math.max(t, 0), 1))));
  }
  return least;
}

/** By its winding angle. */
export function inside(point, ring): boolean {
  let angle = 0;
  for (const [a, b] of sides(closed(ring))) {
    const turn = heading(point, b) - heading(point, a);
    angle += Math.atan2(Math.sin(turn), Math.cos(turn));
  }
  return Math.abs(angle) > Math.PI;
}

/** Where a point of a model lies once it is placed. */
export function placed({ at, yaw, scale }, x: number, z: number): number[] {
  const [sine, cosine] = [Math.sin((yaw * Math.PI) / 180), Math.cos((yaw * Math.PI) / 180)];
  return [at[0] + x * scale[0] * cosine + z * scale[2] * sine, at[1] - x * scale[0] * sine + z * scale[2] * cosine];
}

export function footprintOf(placement, { models }): number[][] {
  const { footprint } = models[placement.model];
  return Array.from({ length: footprint.length / 2 }, (_, at) =>
    placed(placement, footprint[2 * at], footprint[2 * at + 1]),
  );
}

/** Points all over a footprint of four corners. */
function over([a, b, c, d]): number[][] {
  const shares = [0, 0.25, 0.5, 0.75, 1];
  return shares.flatMap((u) => shares.map((v) => between(between(a, b, u), between(d, c, u), v)));
}

function overlap(a, b): boolean {
  const meets = sides(closed(a)).some(([p, q]) => sides(closed(b)).some(([r, s]) => cross(p, q, r, s)));
  return meets || inside(a[0], b) || inside(b[0], a);
}

function streetsOf(plan, { site }: SettlementOptions) {
  const roads = (site?.roads ?? []).map(({ id, points, widths }) => {
    const line = Array.from({ length: points.length / 3 }, (_, at) => [points[3 * at], points[3 * at + 2]]);
    return { id, kind: 'road', points: line, width: widths?.[0] };
  });
  return [...roads, ...plan.lanes];
}

function* thingFaults(plan, options, { height, toWater }: Terrain) {
  const things = plan.placements.filter(({ role }) => role !== 'road');
  const feet = things.map((thing) => footprintOf(thing, options.recipe));
  const streets = streetsOf(plan, options);
  const names = plan.placements.map(({ slot, place }) => `${slot}/${place}`);
  if (new Set(names).size < names.length) yield 'two things share a place';
  for (const [index, thing] of things.entries()) {
    const [foot, name] = [feet[index], `${thing.slot} at ${thing.at.map(Math.round)}`];
    const points = over(foot);
    if (points.some(([x, z]) => toWater?.(x, z) < 0)) yield `${name} is wet`;
    for (const [other, { at, role, slot }] of things.slice(0, index).entries()) {
      if (apart(at, thing.at) > 30 || (role === 'fence' && thing.role === 'fence')) continue;
      if (overlap(foot, feet[other])) yield `${name} overlaps ${slot}`;
    }
    for (const street of thing.slot === 'gate' ? [] : streets) {
      if (toLine(thing.at, street.points) > 20) continue;
      const own = street.kind === 'path' && toLine(street.points.at(-1), closed(foot)) < 1e-6;
      const line = own ? street.points.slice(0, -1) : street.points;
      if (
        own ? line.some((point) => inside(point, foot)) : points.some((point) => toLine(point, line) < street.width / 2)
      )
        yield `${name} is on ${street.id}`;
    }
    if (thing.role === 'fence') continue;
    if (!foot.every((corner) => inside(corner, plan.boundary))) yield `${name} is outside`;
    const slopeAt = ([x, z]) =>
      Math.hypot(height(x + 1, z) - height(x - 1, z), height(x, z + 1) - height(x, z - 1)) / 2;
    if (points.some((point) => Math.atan(slopeAt(point)) > (30.5 * Math.PI) / 180)) yield `${name} is too steep`;
  }
}

function* laneFaults(plan, options, { height, toWater = () => Infinity }: Terrain) {
  const streets = streetsOf(plan, options);
  const edge = closed(plan.boundary);
  if (new Set(streets.map(({ id }) => id)).size < streets.length) yield 'two lanes share an id';
  for (const { id, kind, points, parent, joins, width, maxGrade = 0.15 } of plan.lanes) {
    const earlier = streets.slice(
      0,
      streets.findIndex((street) => street.id === id),
    );
    if (!sides(points).every(([a, b]) => apart(a, b) > 0 && apart(a, b) <= 2 + 1e-6)) yield `${id} has uneven points`;
    if (!parent && toLine(points[0], edge) > 1e-3) yield `${id} starts nowhere`;
    if (points.some((point) => !inside(point, plan.boundary) && toLine(point, edge) > 1e-3))
      yield `${id} strays outside`;
    for (const [other, line] of [
      [parent, points],
      [joins, points.toReversed()],
    ]) {
      if (!other) continue;
      const met = earlier.find((street) => street.id === other)?.points ?? [];
      if (toLine(line[0], met) > 1e-4) yield `${id} misses ${other}`;
      if (kind !== 'path' && line[5] && toLine(line[5], met) < 0.42 * apart(line[0], line[5]))
        yield `${id} grazes ${other}`;
    }
    const shores = points.map(([x, z]) => toWater(x, z));
    if (Math.min(...(kind === 'path' ? shores : [shores[0], shores.at(-1)])) < width / 2) yield `${id} ends in water`;
    if (kind === 'path') continue;
    // A river 12 m wide takes at most eight points to cross within 35 degrees of square.
    if (shores.some((_, at) => at > 8 && shores.slice(at - 9, at).every((shore) => shore < 0))) yield `${id} wades`;
    const ends = [parent && points[0], joins && points.at(-1)].filter(Boolean);
    for (const other of earlier) {
      const crowds = (point) => ends.every((end) => apart(end, point) > 16) && toLine(point, other.points) < 7;
      if (points.some(crowds)) yield `${id} crowds ${other.id}`;
    }
    // Some profile of its grade must stay within 1.6 m of the dry ground.
    let [low, high] = [-Infinity, Infinity];
    for (const [at, point] of points.entries()) {
      const climb = maxGrade * apart(point, points[Math.max(at - 1, 0)]);
      const leeway = shores[at] < 9 ? 5 : 1.6;
      [low, high] = [Math.max(low - climb, height(...point) - 1.6), Math.min(high + climb, height(...point) + leeway)];
      if (low > high) return yield `${id} is too steep`;
      const [before, after] = [points[at - 1], points[at + 1]];
      if (before && after && Math.cos(heading(before, point) - heading(point, after)) < 0.9) yield `${id} kinks`;
    }
  }
}

function* doorFaults(plan, { recipe }) {
  for (const [index, house] of plan.placements.entries()) {
    if (house.role !== 'building') continue;
    const doors = plan.markers.filter(({ kind, parent }) => kind === 'door' && parent === index);
    const socket = recipe.models[house.model].sockets[0];
    if (doors.length !== 1) return yield `${house.slot} has ${doors.length} doors`;
    const [{ at }] = doors;
    const missed = socket
      ? apart(at, placed(house, socket.position[0], socket.position[2]))
      : toLine(at, closed(footprintOf(house, recipe)));
    if (missed > 1e-4) yield `${house.slot} has its door in the wrong place`;
    if (!plan.lanes.some(({ kind, points }) => kind === 'path' && apart(points.at(-1), at) < 1e-4))
      yield `${house.slot} has no path`;
  }
}

function* fenceFaults(plan, options, { toWater = () => Infinity }: Terrain) {
  const { recipe, site } = options;
  const pieces = plan.placements.filter(({ role }) => role === 'fence');
  const isBarred = ([x, z], margin) => toWater(x, z) < margin || site?.clearances?.({ x: [x], z: [z] }, 10)[0] < margin;
  for (const piece of pieces) {
    const { max } = recipe.models[piece.model].extent;
    const tips = [1, -1].map((way) =>
      max[0] > max[2] ? placed(piece, way * max[0], 0) : placed(piece, 0, way * max[2]),
    );
    for (const end of piece.ends) {
      if (!tips.some((tip) => apart(tip, end) < 1e-4)) yield `${piece.slot} misses its end`;
      const shared = pieces.some((other) => other !== piece && other.ends.some((own) => apart(own, end) < 1e-4));
      if (!shared && !isBarred(end, 3)) yield `${piece.slot} has a loose end at ${end.map(Math.round)}`;
    }
  }
  const gates = plan.markers.filter(({ kind }) => kind === 'gate');
  for (const corner of plan.boundary) {
    const isFenced =
      pieces.some(({ ends }) => toLine(corner, ends) < 1.5) || gates.some(({ at }) => apart(at, corner) < 12);
    if (!isFenced && !isBarred(corner, 3)) yield `no fence at ${corner.map(Math.round)}`;
  }
  for (const { id, points, parent, kind } of streetsOf(plan, options)) {
    const crossings = sides(points).filter(([a, b]) =>
      sides(closed(plan.boundary)).some(([c, d]) => cross(a, b, c, d)),
    );
    const ways = [...crossings.map(([a]) => a), ...(parent || kind === 'road' ? [] : [points[0]])];
    if (!ways.every((way) => gates.some(({ at }) => apart(at, way) < 3.1))) yield `${id} has no gate`;
  }
}

/** All that is wrong with the plan of a fenced village. */
export function faultsOf(plan: SettlementPlan, options: SettlementOptions, terrain: Terrain): string[] {
  return [thingFaults, laneFaults, doorFaults, fenceFaults].flatMap((find) => [...find(plan, options, terrain)]);
}
