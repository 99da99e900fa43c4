import { Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { Random } from 'worldloom/math';
import { createContinents, createCraters, frameAt, fromLatLong, Planet, toLatLong } from 'worldloom/planet';
import { bumpyPlanet, caster, randomDirection, tilesNear, trianglesOf, vector } from './support.js';

describe.each([25, 6])('on cells of %i m', (cellSize) => {
  const planet = bumpyPlanet(cellSize, { cellSize });
  const cast = caster(trianglesOf(planet.roots().map((tile) => planet.meshes(tile).ground)));

  test('heights are those of the triangles', () => {
    const random = new Random(cellSize);
    const directions = Array.from({ length: 400 }, () => randomDirection(random));
    const heights = planet.heightsAt(directions.map((direction) => direction.toArray()));
    const errors = directions.map((direction, at) => Math.abs(cast(new Vector3(), direction) - 100 - heights[at]));
    expect(Math.max(...errors)).toBeLessThan(1e-3);
  });

  test('rays from inside and outside meet the first triangle on their way', () => {
    const random = new Random(cellSize, 'rays');
    let hits = 0;
    for (let trial = 0; trial < 120; trial++) {
      const origin = randomDirection(random).multiplyScalar(random.between(50, 300));
      const direction = randomDirection(random).multiplyScalar(random.between(0, 160)).sub(origin);
      const hit = planet.raycast({ origin: origin.toArray(), direction: direction.toArray() });
      expect(hit?.distance ?? Infinity).toBeCloseTo(cast(origin, direction), 2);
      if (!hit) continue;
      hits++;
      const short = { origin: origin.toArray(), direction: direction.toArray(), maxDistance: 0.99 * hit.distance };
      expect(planet.raycast(short)).toBeUndefined();
    }
    expect(hits).toBeGreaterThan(60);
    expect(hits).toBeLessThan(120);
  });
});

test("at the Earth's radius, a ray from orbit and a height meet the mesh within a millimetre", () => {
  const radius = 6_371_000;
  const planet = new Planet({ radius, height: createContinents({ radius, seed: 2 }) });
  const random = new Random(1);
  for (let trial = 0; trial < 4; trial++) {
    const up = randomDirection(random);
    const ground = planet.positionAt(up.toArray());
    const cast = caster(trianglesOf(tilesNear(planet, ground, 0).map((tile) => planet.meshes(tile).ground)));
    expect(Math.abs(cast(vector(ground).addScaledVector(up, 10), up.clone().negate()) - 10)).toBeLessThan(1e-3);
    const hit = planet.raycast({
      origin: up
        .clone()
        .multiplyScalar(5 * radius)
        .toArray(),
      direction: up.negate().toArray(),
    });
    expect(vector(hit.point).distanceTo(vector(ground))).toBeLessThan(1e-3);
  }
});

test('latitude runs to +Y, longitude from +Z to +X, and east, north and up are right-handed', () => {
  expect(vector(fromLatLong({ latitude: 0, longitude: 90 })).distanceTo(new Vector3(1, 0, 0))).toBe(0);
  expect(toLatLong([0, 5, 5])).toEqual({ latitude: expect.closeTo(45, 12), longitude: 0 });
  const random = new Random(3);
  for (let trial = 0; trial < 50; trial++) {
    const place = { latitude: random.between(-89, 89), longitude: random.between(-179, 179) };
    const { east, north, up } = frameAt(fromLatLong(place));
    expect(toLatLong(up).latitude).toBeCloseTo(place.latitude, 9);
    expect(toLatLong(vector(up).addScaledVector(vector(east), 1e-4).toArray()).longitude).toBeGreaterThan(
      place.longitude,
    );
    expect(vector(east).cross(vector(north)).distanceTo(vector(up))).toBeLessThan(1e-12);
  }
});

test('a chart has north at the top and east to the right, and is the same in bands', () => {
  const planet = new Planet({ radius: 1e4, height: ({ x, y }) => y.map((north, at) => (north + x[at] / 2) / 100) });
  const whole = planet.chart({ width: 36, height: 18 });
  whole.heights.forEach((height, at) => {
    const [latitude, longitude] = [85 - 10 * Math.floor(at / 36), 10 * (at % 36) - 175].map(
      (angle) => (angle * Math.PI) / 180,
    );
    expect(height).toBeCloseTo(100 * Math.sin(latitude) + 50 * Math.cos(latitude) * Math.sin(longitude), 2);
  });
  expect(planet.chart({ width: 36, height: 18, firstRow: 5, rows: 3 }).colors).toEqual(whole.colors.slice(540, 864));
});

function placesAlong(directions, radius) {
  const column = (axis) => Float64Array.from(directions, (direction) => direction[axis] * radius);
  return { x: column('x'), y: column('y'), z: column('z') };
}

/** The steepest step along a great circle, and the heights on it. */
function walk(field, radius, steps) {
  const axis = new Vector3(1, 2, 3).normalize();
  const directions = Array.from({ length: steps }, (_, at) =>
    new Vector3(3, 0, -1).normalize().applyAxisAngle(axis, (2 * Math.PI * at) / steps),
  );
  const heights = field(placesAlong(directions, radius));
  const step = (2 * Math.PI * radius) / steps;
  return {
    heights,
    steepest: heights.reduce((most, height, at) => Math.max(most, Math.abs(height - heights.at(at - 1)) / step), 0),
  };
}

test.each([1, 2, 3])('craters are bowls with rims and no steps, whatever the distance (seed %i)', (seed) => {
  const craters = createCraters({ radius: 100, size: 30, octaves: 3, density: 1, seed });
  const { heights, steepest } = walk(craters, 100, 30_000);
  expect(steepest).toBeLessThan(2.5);
  expect(Math.min(...heights)).toBeLessThan(-1);
  expect(Math.max(...heights)).toBeGreaterThan(0.3);
  expect(walk(craters, 400, 300).heights).toEqual(walk(craters, 100, 300).heights);
});

test.each([
  [1, 0.2, 6_371_000],
  [2, 0.6, 800],
])('continents have about the land asked for (seed %i, %f)', (seed, land, radius) => {
  const random = new Random(seed);
  const heights = createContinents({ radius, landShare: land, seed })(
    placesAlong(
      Array.from({ length: 4000 }, () => randomDirection(random)),
      radius,
    ),
  );
  expect(Math.abs(heights.filter((height) => height > 0).length / 4000 - land)).toBeLessThan(0.07);
});

test('continents have no steps', () => {
  expect(walk(createContinents({ radius: 800, seed: 4, mountains: 1 }), 800, 60_000).steepest).toBeLessThan(5);
});

test.each([
  [() => new Planet({ radius: 0 }), /radius is 0/],
  [() => new Planet({ radius: 10, heights: () => [] }), /Unknown option "heights".*height/],
  [() => new Planet({ radius: 10, height: ({ x }) => x.map(() => Number.NaN) }).roots(), /height at \[.*\] is NaN/],
  [() => new Planet({ radius: 10, height: ({ x }) => x.map(() => -10) }).heightAt([0, 1, 0]), /from -9 to 40/],
  [() => new Planet({ radius: 10 }).heightAt({ latitude: 91, longitude: 0 }), /latitude is 91/],
  [() => new Planet({ radius: 10 }).heightAt([0, 0, 0]), /not all zero/],
  [() => new Planet({ radius: 10 }).meshes({ level: 0, face: 6, x: 0, y: 0, z: 0 }), /face is 6/],
  [() => new Planet({ radius: 10 }).raycast({ origin: [0, 0, 20], direction: [0, 0, 0] }), /direction/],
  [() => createCraters({ radius: 10, size: 11 }), /size is 11/],
])('bad input is refused by name: %#', (call, message) => {
  expect(call).toThrow(expect.objectContaining({ name: 'WorldloomError', message: expect.stringMatching(message) }));
});
