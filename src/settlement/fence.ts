import { encloses, sidesOf } from '../mesh/rings.js';
import type { Vec2 } from '../values/box.js';
import {
  cornersOf,
  crossing,
  distance,
  distanceToSide,
  divide,
  facing,
  type Line,
  lineLength,
  partWay,
  runsOf,
  shareAlong,
  step,
  subdivide,
  toWorld,
  wrapDegrees,
  yawTowards,
} from '../values/flat.js';
import { BRIDGE, type Draft, placeGiver } from './draft.js';
import { drawFigure, figureOf, longAxisOf } from './figure.js';
import { layAlong } from './lay-along.js';
import type { Street } from './streets.js';
import type { Survey } from './survey.js';

/** Metres from the edge of a street to the ends of its gate. */
const VERGE = 0.6;
/** A piece ends at every corner that turns by more degrees than this. */
const SHARP = 20;
const SHORTEST_PIECE = 0.5;
const SAMPLE = 0.5;
/** The most metres between two loose ends that are linked, and the least by which the ground there is above water. */
const LONGEST_LINK = 16;
const LOW_BANK = 0.03;

interface Gateway {
  readonly at: Vec2;
  /** Outward, along the street. */
  readonly yaw: number;
  readonly width: number;
}

/** Near water a gate must clear a bridge's parapets. */
function vergeAt(at: Vec2, survey: Survey): number {
  return survey.toWater.at(at) < BRIDGE.reach ? BRIDGE.flank + 0.3 : VERGE;
}

/** Where a street crosses the boundary, or ends on it. */
function gatewaysOf({ points, width }: Street, { boundary, depths }: Draft): Gateway[] {
  const sides = sidesOf(boundary);
  const found: Gateway[] = [];
  for (let index = 1; index < points.length; index++) {
    if (depths.at(points[index]) > 8) continue;
    const ahead = yawTowards(points[index - 1], points[index]);
    const from = step(points[index - 1], facing(ahead), index === 1 ? -0.1 : 0);
    const to = step(points[index], facing(ahead), index === points.length - 1 ? 0.1 : 0);
    for (const [a, b] of sides) {
      const share = crossing(from, to, a, b);
      if (share === undefined) continue;
      const at = partWay(from, to, share);
      const inward = encloses(boundary, step(at, facing(ahead), 0.05));
      found.push({ at, yaw: wrapDegrees(inward ? ahead + 180 : ahead), width });
    }
  }
  return found;
}

/** Where a street ends so near the boundary that no fence could pass it. */
function deadEndOf({ points, width }: Street, { boundary, survey }: Draft): Gateway[] {
  const end = points[points.length - 1];
  const [side] = sidesOf(boundary).sort((a, b) => distanceToSide(end, ...a) - distanceToSide(end, ...b));
  if (distanceToSide(end, ...side) > width / 2 + vergeAt(end, survey)) return [];
  const [at, across] = [partWay(...side, shareAlong(end, ...side)), yawTowards(...side) + 90];
  return [{ at, yaw: wrapDegrees(encloses(boundary, step(at, facing(across), 0.05)) ? across + 180 : across), width }];
}

/** Keeps the ground open round the gates that the streets so far will need. */
export function reserveGates(draft: Draft): void {
  const { recipe } = draft;
  const longest = recipe.gate ? longAxisOf(figureOf(recipe, recipe.gate, recipe.gate.scaleMax)).length : 0;
  for (const { at, width } of draft.streets.all.flatMap((street) => gatewaysOf(street, draft)))
    draft.claims.add({ kind: 'gateway', outline: [at], radius: Math.max(width / 2 + VERGE, longest / 2) });
}

/** Marks each gateway and puts a gate square across it. Returns the ends of each. */
function hangGates(draft: Draft): [Vec2, Vec2][] {
  const { recipe, survey, claims } = draft;
  const placeOf = placeGiver();
  const hung: [Vec2, Vec2][] = [];
  const crossings = [...draft.roads, ...draft.lanes].flatMap((street) => gatewaysOf(street, draft));
  const deadEnds = draft.lanes
    .flatMap((lane) => (lane.kind === 'path' || lane.joins ? [] : deadEndOf(lane, draft)))
    .filter(({ at, width }) => crossings.every((other) => distance(at, other.at) > 2 * width));
  for (const { at, yaw, width } of [...crossings, ...deadEnds]) {
    if (hung.some(([a, b]) => distanceToSide(at, a, b) < width / 2 + VERGE)) continue;
    const place = placeOf(at);
    const figure = recipe.gate && drawFigure(recipe, [recipe.gate], draft.dice('gate').at(...place));
    const half = Math.max(width / 2 + vergeAt(at, survey), figure ? longAxisOf(figure).length / 2 : 0);
    const ends: [Vec2, Vec2] = [step(at, facing(yaw + 90), half), step(at, facing(yaw + 90), -half)];
    draft.markers.push({ kind: 'gate', place, at, yaw });
    // On a bridge there is nothing to stand a gate on.
    if (survey.areOpen(subdivide(ends, SAMPLE), 0).includes(false)) continue;
    hung.push(ends);
    if (!figure) continue;
    const laid = layAlong(figure, ends, yaw);
    draft.placements.push({ slot: 'gate', place, role: 'fence', ...laid, ends });
    // Its leaves may stand open, far to one side of the fence.
    const { box } = figureOf(recipe, { ...figure.entry, yaw: 0 }, laid.scale);
    claims.add({ kind: 'prop', outline: toWorld(cornersOf(box), laid.at, laid.yaw) });
  }
  return hung;
}

/** Straight fences between loose ends that only a verge or a low bank parted. None runs along a line that is there. */
function linksAmong({ claims, survey }: Draft, ends: readonly Vec2[], lines: readonly Line[]): Line[] {
  const pairs = ends
    .flatMap((from, first) => ends.slice(first + 1).map((to): Line => [from, to]))
    .filter(([from, to]) => distance(from, to) < LONGEST_LINK)
    .filter(
      (pair) => !lines.some((line) => lineLength(line) < 2 * LONGEST_LINK && pair.every((end) => line.includes(end))),
    )
    .sort((a, b) => lineLength(a) - lineLength(b));
  const links: Line[] = [];
  for (const pair of pairs) {
    if (links.some((link) => link.some((end) => pair.includes(end)))) continue;
    const inner = [partWay(pair[0], pair[1], 0.3), partWay(pair[0], pair[1], 0.7)] as const;
    const room = Math.min(0.25 * lineLength(pair), 1);
    if (lines.some((line) => line.some((point) => distanceToSide(point, ...inner) < room))) continue;
    if (!claims.isClear(pair, { lane: 0.25, path: 0.25, building: 0.3, bridge: 0 })) continue;
    if (!survey.areOpen(subdivide(pair, SAMPLE / 2), 0.4, LOW_BANK).includes(false)) links.push(pair);
  }
  return links;
}

/** The stretches of the boundary that can be fenced, each carried on to the gates beside it. */
function fenceRuns(draft: Draft, gates: readonly [Vec2, Vec2][]): Line[] {
  const ring = subdivide([...draft.boundary, draft.boundary[0]], SAMPLE).slice(1);
  const dry = draft.survey.areOpen(ring, 0.4);
  const open = ring.map(
    (point, at) =>
      dry[at] &&
      draft.claims.isClear([point], { lane: VERGE, path: VERGE, building: 0.3, bridge: 0.2 }) &&
      gates.every(([a, b]) => distance(point, partWay(a, b, 0.5)) > distance(a, b) / 2 + 1),
  );
  const first = open.indexOf(false);
  if (first < 0) return [[ring[ring.length - 1], ...ring]];
  const turned = [...ring.slice(first), ...ring.slice(0, first)];
  const runs = runsOf(turned, (_, at) => open[(at + first) % ring.length]);

  // Each gate post takes the nearest loose end that it can reach over open ground.
  const loose = runs.flatMap((run) => [true, false].map((head) => ({ run, head, at: run[head ? 0 : run.length - 1] })));
  const pairs = gates.flat().flatMap((post) => loose.map((end) => ({ post, end, apart: distance(post, end.at) })));
  const taken = new Set<unknown>();
  for (const { post, end } of pairs.filter(({ apart }) => apart < 30).sort((a, b) => a.apart - b.apart)) {
    if (taken.has(post) || taken.has(end)) continue;
    if (!draft.claims.isClear([post, end.at], { lane: 0.1, path: 0.1, building: 0.3 })) continue;
    if (draft.survey.areOpen(subdivide([post, end.at], SAMPLE), 0).includes(false)) continue;
    taken.add(post).add(end);
    end.run.splice(end.head ? 0 : end.run.length, 0, post);
  }
  const left = [
    ...gates.flat().filter((post) => !taken.has(post)),
    ...loose.flatMap((end) => (taken.has(end) ? [] : [end.at])),
  ];
  return [...runs, ...linksAmong(draft, left, [...gates, ...runs])];
}

/** A line cut at its sharp corners, but into nothing shorter than `least`. */
function straightsOf(run: Line, least: number): Line[] {
  const straights = [[run[0]]];
  for (let at = 1; at < run.length; at++) {
    const last = straights[straights.length - 1];
    last.push(run[at]);
    if (at === run.length - 1) break;
    const turn = wrapDegrees(yawTowards(run[at], run[at + 1]) - yawTowards(run[at - 1], run[at]));
    if (Math.abs(turn) > SHARP && lineLength(last) > least && lineLength(run.slice(at)) > least)
      straights.push([run[at]]);
  }
  return straights;
}

/**
 * Puts a gate and its marker wherever a road or a lane crosses the boundary or ends on it, and fences the rest but for
 * water and what is built. Call it once the lanes are laid.
 */
export function fenceIn(draft: Draft): void {
  const { recipe } = draft;
  const gates = hangGates(draft);
  if (!recipe.fence) return;
  // One scale serves the whole fence, or its rails would not meet.
  const figure = drawFigure(recipe, [recipe.fence], draft.dice('fence'));
  const { length, width } = longAxisOf(figure);
  const placeOf = placeGiver();
  for (const straight of fenceRuns(draft, gates).flatMap((run) => straightsOf(run, 2 * SHORTEST_PIECE))) {
    const whole = lineLength(straight);
    if (whole < SHORTEST_PIECE) continue;
    const closed = distance(straight[0], straight[straight.length - 1]) < whole / 2;
    const posts = divide(straight, Math.max(Math.round(whole / Math.max(length, SHORTEST_PIECE)), closed ? 8 : 1));
    for (let at = 1; at < posts.length; at++) {
      const ends = [posts[at - 1], posts[at]] as const;
      const laid = layAlong(figure, ends, yawTowards(...ends) + 90);
      draft.placements.push({ slot: 'fence', place: placeOf(laid.at), role: 'fence', ...laid, ends });
      draft.claims.add({ kind: 'edge', outline: ends, radius: width / 2 });
    }
  }
}
