import { expect, test } from 'vitest';
import { loadWorld } from 'worldloom';
import { checkWorld } from 'worldloom/check';
import { rejection } from '../support/files.js';
import { BOUNDS, onLand } from './masonry-support.js';

const CORNERS = [
  [-40, -30],
  [40, -30],
  [40, 30],
  [-40, 30],
];
const rampart = { type: 'wall', through: CORNERS, closed: true, tangent: 'linear', height: 5 };
const towers = { type: 'tower', path: 'rampart', spacing: 30 };
const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** The middle of each tower's footprint. */
function placesIn(world) {
  const outlines = world.plan(BOUNDS).filter(({ node, role }) => node === 'towers' && role === 'building');
  return outlines.map(({ points }) =>
    [0, 2].map((axis) => points.slice(3).reduce((sum, each, at) => sum + (at % 3 === axis ? each : 0), 0) / 32),
  );
}

test.each([[CORNERS], [CORNERS.toReversed()]])(
  'towers take the corners of a wall, flank its gate and fill the rest, with their doors inside: %j',
  async (through) => {
    const others = {
      way: {
        type: 'spline',
        through: [
          [5, 60],
          [5, 0],
        ],
      },
    };
    const lane = { type: 'road', path: 'way', width: 4 };
    const world = await loadWorld(onLand({ lane, rampart: { ...rampart, through }, towers }, { amplitude: 2, others }));
    const places = placesIn(world);
    for (const corner of CORNERS) expect(places.filter((place) => apart(place, corner) < 0.3)).toHaveLength(1);
    const flanking = places.filter((place) => apart(place, [5, 30]) < 7.5).map(([x]) => Math.sign(x - 5));
    expect(flanking.sort()).toEqual([-1, 1]);
    const round = places.toSorted((a, b) => Math.atan2(...a) - Math.atan2(...b));
    for (const [at, place] of round.entries()) expect(apart(place, round.at(at - 1))).toBeLessThan(30.5);
    const doors = world.find(BOUNDS, { node: 'towers', tag: 'door' }).map(({ position: [x, , z] }) => [x, z]);
    expect(doors.length).toBeGreaterThan(6);
    expect(doors.filter(([x, z]) => Math.abs(x) > 40.5 || Math.abs(z) > 30.5)).toEqual([]);
    const { faults, warnings } = await checkWorld(world);
    expect([faults, warnings]).toEqual([[], []]);
  },
);

test('a tower shifts off a house, and an open wall ends in two', async () => {
  const hall = { type: 'house', center: [0, 2] };
  const line = {
    type: 'wall',
    through: [
      [-30, 0],
      [30, 0],
    ],
  };
  const xs = placesIn(await loadWorld(onLand({ hall, rampart: line, towers }))).map(([x]) => Math.round(x));
  const [west, middle, east] = xs.sort((a, b) => a - b);
  expect([xs.length, west, east]).toEqual([3, -30, 30]);
  expect(Math.abs(middle)).toBeGreaterThanOrEqual(7);
});

test.each([
  [{ ...towers, center: [0, 0] }, /center or path/],
  [{ type: 'tower', spacing: 9 }, /Give a path too/],
])('%j is refused', async (node, why) => {
  expect((await rejection(loadWorld(onLand({ rampart, towers: node })))).message).toMatch(why);
});

test('a settlement fills the wall that is its boundary, which opens for its lane and replaces its fence', async () => {
  const graves = { type: 'cemetery', boundary: 'rampart', densities: { tombs: 0.1 } };
  const world = await loadWorld(onLand({ rampart, graves, towers }, { amplitude: 2 }));
  const found = (selector) => world.find(BOUNDS, selector).map(({ position: [x, , z] }) => [x, z]);
  const [gate] = found({ node: 'graves', role: 'marker', tag: 'gate' });
  expect(found({ node: 'rampart', tag: 'door' }).filter((arch) => apart(arch, gate) < 1.5)).toHaveLength(1);
  expect(placesIn(world).filter((place) => apart(place, gate) < 8)).toHaveLength(2);
  expect(found({ node: 'graves', role: 'fence' })).toEqual([]);
  expect((await checkWorld(world)).faults).toEqual([]);
});
