import { CatmullRomCurve3, CubicBezierCurve3, Quaternion } from 'three';
import { describe, expect, test } from 'vitest';
import { Random } from '../../src/math/index.js';
import { findNearest, offsetPath, Spline } from '../../src/path/index.js';
import { createPoints, createShapes } from '../../src/values/index.js';
import { gap, helix, randomPoints, steps, vector } from './support.js';

const degrees = (a, b) => (vector(a).angleTo(vector(b)) * 180) / Math.PI;
const cornersOf = ({ x, y, z }) => Array.from(x, (_, row) => [x[row], y[row], z[row]]);

describe.each([1, 2, 3])('on seed %d', (seed) => {
  const points = randomPoints(seed);
  const spline = new Spline({ points, closed: true });
  const oracle = new CatmullRomCurve3(points.map(vector), true, 'centripetal');
  oracle.arcLengthDivisions = 20_000;
  const dense = oracle.getPoints(20_000);

  test("length and positions by distance equal those of three's centripetal curve", () => {
    expect(spline.length).toBeCloseTo(oracle.getLength(), 3);
    for (let share = 0; share < 1; share += 0.013) {
      const { position, tangent } = spline.at(share * spline.length);
      expect(gap(position, oracle.getPointAt(share))).toBeLessThan(1e-3);
      expect(degrees(tangent, oracle.getTangentAt(share))).toBeLessThan(0.5);
    }
    expect(gap(spline.at(-3).position, spline.at(spline.length - 3).position)).toBeLessThan(1e-9);
  });

  test('the nearest place equals that found by brute force, in space and from above', () => {
    const random = new Random(seed);
    for (let trial = 0; trial < 60; trial++) {
      const [x, y, z] = points[trial % points.length].map((value) => value + random.between(-25, 25));
      for (const level of [false, true]) {
        const to = (place) => Math.hypot(place.x - x, level ? 0 : place.y - y, place.z - z);
        const least = dense.reduce((best, place) => Math.min(best, to(place)), Infinity);
        const found = spline.nearest(level ? [x, z] : [x, y, z]);
        expect(found.gap).toBeLessThan(least + 1e-9);
        expect(to(vector(spline.at(found.distance).position))).toBeCloseTo(found.gap, 6);
      }
    }
  });

  test.each([0.2, 0.01])('its lines stay within %f m of it', (tolerance) => {
    const flat = spline.flatten({ tolerance, maxAngle: 90 });
    const samples = { x: Float64Array.from(dense, ({ x }) => x), z: Float64Array.from(dense, ({ z }) => z) };
    const worst = findNearest(samples, flat).distance.reduce((most, each) => Math.max(most, Math.abs(each)), 0);
    expect(worst).toBeLessThan(tolerance);
    expect(worst).toBeGreaterThan(tolerance / 4);
    expect(cornersOf(flat).filter((_, row) => flat.cornerAttributes.knot[row])).toEqual(points);
  });

  test('moving, inserting or appending a point leaves distant segments the same to the bit', () => {
    const given = randomPoints(seed, 12).map((at, row) => ({ at, width: 1 + (row % 3), roll: 7 * (row % 4) }));
    const segmentsOf = (list) => {
      const flat = new Spline({ points: list }).flatten();
      const { knot, width, roll } = flat.cornerAttributes;
      const rows = cornersOf(flat).map((at, row) => `${knot[row] ? '|' : ''}${at} ${width[row]} ${roll[row]}`);
      return rows.join(';').split('|').slice(1, -1);
    };
    const lost = (list) => {
      const after = segmentsOf(list);
      return segmentsOf(given).flatMap((segment, row) => (after.includes(segment) ? [] : [row]));
    };
    const other = { at: given[6].at.map((value) => value + 2), width: 9, roll: -5 };
    expect(lost(given.with(6, other))).toEqual([4, 5, 6, 7]);
    expect(lost(given.toSpliced(6, 0, other))).toEqual([4, 5, 6]);
    expect(lost([...given, other])).toEqual([10]);
  });

  test('free frames are orthonormal, and close around a loop with an even twist', () => {
    const frameAt = (distance) => spline.frameAt(distance, { frames: 'free' });
    // Steps of under two degrees, however tight the bend.
    const framesUpTo = (from, to) => {
      if (degrees(from.tangent, to.tangent) < 2 && to.distance - from.distance < 1) return [to];
      const middle = frameAt((from.distance + to.distance) / 2);
      return [...framesUpTo(from, middle), ...framesUpTo(middle, to)];
    };
    const frames = [frameAt(0), ...framesUpTo(frameAt(0), frameAt(spline.length - 1e-7))];
    expect(gap(frames[0].right, frames.at(-1).right)).toBeLessThan(1e-5);
    const carried = vector(frames[0].right);
    const twists = frames.slice(1).map(({ tangent, right, up }, row) => {
      carried.applyQuaternion(new Quaternion().setFromUnitVectors(vector(frames[row].tangent), vector(tangent)));
      return Math.atan2(carried.dot(vector(up)), carried.dot(vector(right)));
    });
    const uneven = twists.map((twist, row) =>
      Math.abs(twist - (twists.at(-1) * frames[row + 1].distance) / spline.length),
    );
    expect(Math.max(...uneven)).toBeLessThan(1e-3);
    expect(
      Math.max(...frames.map(({ tangent, right, up }) => gap(vector(tangent).cross(vector(up)), right))),
    ).toBeLessThan(1e-9);
  });

  test('it has the same shape a million kilometres away', () => {
    const near = points.map((point) => point.map(Math.round));
    const here = new Spline({ points: near });
    const there = new Spline({ points: near.map(([x, y, z]) => [x + 1e9, y, z - 1e9]) });
    expect(there.length).toBe(here.length);
    expect(there.frameAt(40).right).toEqual(here.frameAt(40).right);
    expect(there.nearest([1e9 + 5, -1e9 + 30]).gap).toBeCloseTo(here.nearest([5, 30]).gap, 6);
  });

  test.each([-4, 4])('a path offset by %d m keeps that distance', (offset) => {
    const flat = new Spline({ points: randomPoints(seed, 8, 0) });
    const beside = offsetPath(flat, { offset });
    for (const corner of cornersOf(beside)) {
      const { position, tangent, gap: apart } = flat.nearest(corner);
      expect(apart).toBeCloseTo(4, 1);
      const right = vector(tangent).cross(vector([0, 1, 0]));
      expect(Math.sign(vector(corner).sub(vector(position)).dot(right))).toBe(Math.sign(offset));
    }
  });
});

describe('known curves', () => {
  test("a helix has its length, and a free frame falls behind Frenet's by its torsion", () => {
    const [radius, climb] = [5, 2];
    const curve = helix(radius, climb, 2);
    const speed = Math.hypot(radius, climb);
    expect(curve.length).toBeCloseTo(4 * Math.PI * speed, 2);
    for (let distance = 0; distance < curve.length; distance += 3) {
      const { position, right, up } = curve.frameAt(distance, { frames: 'free' });
      const normal = vector([-position[0], 0, -position[2]]).normalize();
      const angle = (distance * climb) / speed ** 2;
      expect(normal.dot(vector(right))).toBeCloseTo(Math.cos(angle), 2);
      expect(normal.dot(vector(up))).toBeCloseTo(Math.sin(angle), 2);
      expect(gap(curve.frameAt(distance).right, normal)).toBeLessThan(2e-3);
    }
  });

  test('a vertical run and a loop never flip the frame', () => {
    const points = [
      [0, 0, 0],
      [0, 5, 0],
      [0, 10, 0],
      [0, 14, 4],
      [0, 10, 8],
      [0, 6, 4],
      [0, 6, -9],
    ];
    const curve = new Spline({ points });
    for (let distance = 0; distance < curve.length; distance += 0.5)
      expect(gap(curve.frameAt(distance).right, curve.frameAt(0).right)).toBeLessThan(1e-9);
    const plumb = new Spline({ points: points.slice(0, 2) });
    for (const frames of ['auto', 'level', 'free']) expect(plumb.frameAt(2, { frames }).right).toEqual([1, 0, 0]);
  });

  test.each([
    [
      'a plain arch',
      [
        [0, 0],
        [0, 9],
        [7, 5],
        [12, -3],
      ],
    ],
    [
      'a cusp',
      [
        [0, 0],
        [10, 10],
        [0, 10],
        [10, 0],
      ],
    ],
    [
      'handles of no length',
      [
        [0, 0],
        [0, 0],
        [10, 4],
        [10, 4],
      ],
    ],
    [
      'a line that doubles back',
      [
        [0, 0],
        [20, 0],
        [-10, 0],
        [10, 0],
      ],
    ],
  ])('a Bézier curve with %s is measured truly', (_, points) => {
    const curve = new Spline({ points, curve: 'bezier' });
    const oracle = new CubicBezierCurve3(...points.map(([x, z]) => vector([x, 0, z])));
    oracle.arcLengthDivisions = 20_000;
    expect(curve.length).toBeCloseTo(oracle.getLength(), 5);
    for (let row = 0; row <= 40; row++) {
      const { position, tangent, right } = curve.frameAt((curve.length * row) / 40, { frames: 'free' });
      expect(gap(position, oracle.getPointAt(row / 40))).toBeLessThan(1e-4);
      expect(vector(tangent).cross(vector(right)).length()).toBeCloseTo(1, 9);
    }
    expect(curve.flatten().x.length).toBeLessThan(200);
  });

  test('each tangent mode leaves and arrives as it says', () => {
    const around = (middle) => {
      const curve = new Spline({ points: [[-10, 0], { at: [0, 0], ...middle }, [0, 10]] });
      return [-1e-7, 0].map((shift) => curve.at(curve.starts[1] + shift).tangent);
    };
    for (const [middle, arriving, leaving] of [
      [{}, [1, 0, 1], [1, 0, 1]],
      [{ tangent: 'linear' }, [1, 0, 0], [0, 0, 1]],
      [{ out: [3, 1] }, [3, 0, 1], [3, 0, 1]],
      [{ tangent: 'smooth', in: [0, 2], out: [3, 1] }, [3, 0, 1], [3, 0, 1]],
      [{ in: [0, 2], out: [3, 1] }, [0, 0, -1], [3, 0, 1]],
      [{ tangent: 'broken', out: [3, 1] }, [1, 0, 0], [3, 0, 1]],
    ]) {
      expect(degrees(around(middle)[0], arriving)).toBeLessThan(1e-3);
      expect(degrees(around(middle)[1], leaving)).toBeLessThan(1e-3);
    }
  });

  test('width and roll pass through their points without overshoot, and roll lowers the right side', () => {
    const points = [{ at: [0, 0], width: 2 }, [0, -3], { at: [0, -40], width: 8, roll: 30 }, [0, -45]];
    const curve = new Spline({ points });
    expect(curve.starts.map((distance) => curve.at(distance).width)).toEqual([2, 5, 8, 8]);
    const widths = steps(200, (row) => curve.at((curve.length * row) / 199).width);
    expect(widths).toEqual(widths.toSorted((a, b) => a - b));
    expect(curve.at(1).height).toBeUndefined();
    expect(gap(curve.frameAt(curve.starts[2]).right, [Math.sqrt(0.75), -0.5, 0])).toBeLessThan(1e-9);
  });

  test('an offset mitres a corner, and cuts off the loop inside a tight bend', () => {
    const square = createShapes('polygon', [
      [
        [0, 0],
        [10, 0],
        [10, 10],
        [0, 10],
      ],
    ]);
    expect(cornersOf(offsetPath(square, { offset: 1 }))).toEqual([
      [1, 0, 1],
      [9, 0, 1],
      [9, 0, 9],
      [1, 0, 9],
    ]);
    const tight = new Spline({
      points: [
        [-20, 0],
        [-1, 0],
        [0, 1],
        [0, 20],
      ],
    });
    const { x, z } = offsetPath(tight, { offset: 5 });
    expect(Math.min(...findNearest(createPoints({ x, z }), tight.flatten()).distance)).toBeGreaterThan(4.95);
  });
});

test.each([
  [
    {
      points: [
        [0, 0],
        [4, 4],
        [4, 4],
      ],
    },
    'points 1 and 2 are both at [4, 4]',
  ],
  [
    {
      points: [
        [0, 0],
        [4, 4],
        [0, 0],
      ],
      closed: true,
    },
    'joins its ends itself',
  ],
  [{ points: [[0, 0]] }, 'two or more points'],
  [
    {
      points: [
        [0, 0],
        [Number.NaN, 1],
      ],
    },
    'points[1][0] is NaN',
  ],
  [{ points: [[0, 0], null] }, 'points[1] is null'],
  [
    {
      points: [
        [0, 0],
        [1, 1],
        [2, 0],
      ],
      curve: 'bezier',
    },
    '4, 7, 10',
  ],
  [{ points: [[0, 0], { at: [1, 1], tangent: 'linear', in: [1, 0] }] }, 'Make it smooth or broken'],
  [{ points: [[0, 0], { at: [1, 1], width: -1 }] }, 'points[1].width is -1'],
  [{ points: steps(20_001, (row) => [row, 0]) }, 'past the limit of 20,000'],
])('bad spline %# is refused', (options, message) => {
  expect(() => new Spline(options)).toThrow(message);
});
