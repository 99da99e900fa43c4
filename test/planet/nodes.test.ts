import { join } from 'node:path';
import { Matrix4, Quaternion, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { buildWorld, loadWorld } from 'worldloom';
import { listThings } from 'worldloom/values';
import { rejection } from '../support/files.js';
import { joined, readThings, withRole } from '../support/glb.js';
import { ROOT } from '../support/needs.js';
import { caster, countOpenEdges, tilesNear, trianglesOf, vector, volumeOf } from './support.js';

const crate = { type: 'box', size: [2.4, 1, 1.2] };
const crates = { type: 'planet-scatter', planet: 'globe', spacing: 7, assets: ['crate'], role: 'prop' };

async function sown(seed, radius, scatters) {
  const bumps = { type: 'noise', dimensions: 3, wavelength: 30, octaves: 3, amplitude: 3 };
  const globe = { type: 'planet', radius, cellSize: 1.6, height: 'bumps', seaLevel: -1.2 };
  return (await loadWorld({ seed, nodes: { bumps, globe, crate, ...scatters } })).output;
}

const thingsOn = (volume, tiles) =>
  listThings(tiles.flatMap((tile) => volume.content(tile, { seams: true }).instances));

describe.each([
  [1, 75, 0, Infinity],
  [2, 75, 1, Infinity],
  [3, 6_371_000, 0, 40],
])('scatter with seed %i, radius %i and tilt %i', async (seed, radius, tilt, reach) => {
  const volume = await sown(seed, radius, { crates: { ...crates, tilt } });
  // Around a corner of the cube, where three faces and three edges meet.
  const tiles = tilesNear(volume, volume.planet.positionAt([1, -1, 1]), reach);
  const things = thingsOn(volume, tiles);

  test('keeps its spacing over the edges of tiles and faces, with no id twice', () => {
    expect(new Set(things.map(({ id }) => id)).size).toBe(things.length);
    expect(new Set(things.map(({ id }) => id.split('/')[2])).size).toBe(reach === Infinity ? 6 : 3);
    const places = things.map(({ position }) => vector(position).setLength(radius));
    const nearest = places.map((own) =>
      Math.min(...places.map((other) => (other === own ? Infinity : other.distanceTo(own)))),
    );
    expect(Math.min(...nearest)).toBeGreaterThan(tilt === 0 ? 7 - 1e-6 : 6.5);
    expect(nearest.sort((a, b) => a - b)[nearest.length >> 1]).toBeLessThan(8.5);
  });

  test('stands things upright and dry, sunk only until no part of the base floats', () => {
    const triangles = trianglesOf(tiles.map((tile) => volume.planet.meshes(tile).ground));
    const corner = vector(volume.planet.positionAt([1, -1, 1]));
    const closest = things.toSorted(
      (a, b) => corner.distanceTo(vector(a.position)) - corner.distanceTo(vector(b.position)),
    );
    for (const { position, rotation, scale } of closest.slice(0, 25)) {
      const at = vector(position);
      const matrix = new Matrix4().compose(at, new Quaternion(...rotation), vector(scale));
      const axis = new Vector3().setFromMatrixColumn(matrix, 1);
      if (tilt === 0) expect(axis.angleTo(at)).toBeLessThan(1e-7);
      expect(at.length()).toBeGreaterThan(radius - 1.2);
      const cast = caster(triangles.filter(([first]) => vector(first).distanceTo(at) < 6));
      const gaps = Array.from({ length: 21 * 21 }, (_, spot) => {
        const above = new Vector3(0.12 * (spot % 21) - 1.2, 3, 0.06 * Math.floor(spot / 21) - 0.6);
        return cast(above.applyMatrix4(matrix), axis.clone().negate()) - 3;
      });
      expect(Math.max(...gaps)).toBeLessThan(0.05);
      expect(Math.max(...gaps)).toBeGreaterThan(-0.01);
    }
  });

  test('a coarser tile shows the same things as its children', () => {
    const parent = { ...tiles[0], level: 1, x: tiles[0].x >> 1, z: tiles[0].z >> 1 };
    const byId = (list) => list.map(({ id, position, rotation }) => `${id} ${position} ${rotation}`).sort();
    expect(thingsOn(volume, [parent]).length).toBeGreaterThan(30);
    expect(byId(thingsOn(volume, [parent]))).toEqual(byId(thingsOn(volume, volume.children(parent))));
  });
});

test('a filter only removes things, and a later node keeps clear of an earlier one', async () => {
  const all = async (scatters) => {
    const volume = await sown(4, 42, scatters);
    return thingsOn(volume, tilesNear(volume, [0, 0, 0], Infinity));
  };
  const everywhere = await all({ crates });
  const polar = await all({ crates: { ...crates, minLatitude: 40 } });
  expect(polar).toEqual(
    everywhere.filter(({ position }) => Math.abs(vector(position).normalize().y) >= Math.sin((40 * Math.PI) / 180)),
  );
  const later = (await all({ crates, more: { ...crates, planet: 'crates', spacing: 4 } })).filter(
    ({ node }) => node === 'more',
  );
  const [ours, theirs] = [later, everywhere].map((list) => list.map(({ position }) => vector(position).setLength(42)));
  expect(ours.length).toBeGreaterThan(150);
  expect(Math.min(...ours.map((own) => Math.min(...theirs.map((other) => other.distanceTo(own)))))).toBeGreaterThan(
    Math.hypot(2.4, 1.2) - 1e-3,
  );
});

test('snow lies at the poles and on high ground, and not at the equator', async () => {
  const { cover } = (await loadWorld({ nodes: { globe: { type: 'planet' } } })).output;
  const snow = cover.weights({
    x: new Float64Array(4),
    y: Float64Array.of(6_371_000, -6_371_000, 0, 0),
    z: Float64Array.of(0, 0, 6_371_000, 6_371_000),
    heights: Float64Array.of(50, 50, 50, 7000),
    flatness: new Float32Array(4).fill(1),
    spacing: 2,
  })[cover.kinds.findIndex(({ name }) => name === 'snow')];
  expect([...snow]).toEqual([1, 1, 0, 1]);
});

test("the ground in the example's file is one closed surface with the Earth's volume", async () => {
  const { chunks } = await buildWorld(await loadWorld(join(ROOT, 'examples/planet.yaml')), {
    format: 'glb',
    workers: 0,
  });
  const grounds = withRole(await readThings(joined(chunks)), 'ground');
  expect(grounds).toHaveLength(1);
  const triangles = grounds[0].triangles();
  expect(countOpenEdges(triangles)).toBe(0);
  // Euler's formula, for a sphere whose vertices are all shared.
  expect(grounds[0].vertices().length - triangles.length / 2).toBe(2);
  expect(volumeOf(triangles) / ((4 / 3) * Math.PI * 6_371_000 ** 3)).toBeCloseTo(1, 2);
});

describe('what a planet cannot do is warned of', () => {
  const globe = { type: 'planet', radius: 30, cellSize: 3 };
  const flat = { type: 'noise', wavelength: 20 };
  const height = { type: 'coordinate', axis: 'y' };
  const belts = { type: 'multiply', inputs: ['height', 'height', 0.001] };
  const summary = ({ warnings }) => warnings.map(({ code, path, node }) => `${code} ${path ?? node}`);

  test.each([
    [{ nodes: { flat, globe: { ...globe, height: 'flat' } } }, ['FLAT_FIELD nodes.globe.height']],
    [{ nodes: { flat, globe: { ...globe, wetness: 'flat' } } }, ['FLAT_FIELD nodes.globe.wetness']],
    [{ nodes: { flat, globe, crate, crates: { ...crates, density: 'flat' } } }, ['FLAT_FIELD nodes.crates.density']],
    [{ nodes: { deep: { ...flat, dimensions: 3 }, globe: { ...globe, height: 'deep' } } }, []],
    [{ nodes: { height, belts, globe: { ...globe, height: 'belts', wetness: 0.5 } } }, []],
    [{ nodes: { globe }, bounds: [-9, -9, 9, 9] }, ['BOUNDS_IGNORED nodes.globe']],
  ])('on loading: %#', async (document, expected) => {
    expect(summary(await loadWorld(document))).toEqual(expected);
  });

  test.each([
    [{}, {}, {}, []],
    [{}, { density: 0 }, {}, ['NOTHING_PLACED crates']],
    [{ cellSize: 0.3 }, {}, { lod: 1 }, ['THINGS_LEFT_OUT globe']],
    [{ radius: 5000 }, {}, { format: 'json' }, ['THINGS_LEFT_OUT globe']],
  ])('in a file: %#', async (planet, scatter, options, expected) => {
    const nodes = {
      globe: { ...globe, height: 0, resolution: 64, ...planet },
      crate,
      crates: { ...crates, ...scatter },
    };
    const result = await buildWorld(await loadWorld({ nodes }), options);
    expect([summary(result), 'prop' in result.counts]).toEqual([expected, expected.length === 0]);
  });
});

test.each([
  [{ globe: { type: 'planet', radius: 10, seaLevel: 11 } }, /seaLevel.*from -9 to 10/],
  [{ globe: { type: 'planet', atmosphere: { scaleHeight: 1e6 } } }, /scaleHeight.*637100/],
  [{ globe: { type: 'planet' }, crate, crates: { ...crates, cover: 'forrest' } }, /no cover called "forrest".*forest/],
  [{ globe: { type: 'planet' }, crate, crates: { ...crates, minLatitude: 50, maxLatitude: 40 } }, /above maxLatitude/],
  [{ globe: { type: 'planet' }, crate, crates: { ...crates, salt: 'globe' } }, /ids would clash/],
])('a bad document is refused by name: %#', async (nodes, message) => {
  expect((await rejection(loadWorld({ nodes }).then((world) => world.output))).message).toMatch(message);
});
