// Roads built from routes that a test lays out by hand.

import { defineNode, loadWorld, param, z } from '../../src/index.js';
import { contentHash } from '../../src/math/content-hash.js';
import { addWorks } from '../../src/nodes/land/add-works.js';
import { addRoads, roadStyleParams } from '../../src/nodes/roads/road-works.js';
import { boxesTouch } from '../../src/values/box.js';
import { boxOfSamples } from '../../src/values/samples.js';
import { roadFaults } from './road-faults.js';
import { shapedNode } from './shaped-node.js';

/** A route through `at(metres) => [x, y, z]`. Its spans are in metres too. */
export function routeOf(id, length, at, { width = 5, spans = [], closed = false } = {}) {
  const last = Math.ceil(length / 1.5);
  const points = Array.from({ length: last + 1 }, (_, station) =>
    at((length * (closed ? station % last : station)) / last),
  );
  const [x, y, z] = [0, 1, 2].map((axis) => Float64Array.from(points, (point) => point[axis]));
  const stations = spans.map((span) => span.map((along) => Math.round((along / length) * last)));
  return { id, x, y, z, widths: x.map(() => width), spans: stations, closed };
}

/** A straight route from a place, at an angle in degrees from +X, whose height is `heightAt(metres, x, z)`. */
export function straight(id, [x, z], degrees, length, heightAt, options = {}) {
  const [dx, dz] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  const at = (along) => [x + along * dx, heightAt(along, x + along * dx, z + along * dz), z + along * dz];
  return routeOf(id, length, at, options);
}

/** A document and its custom nodes: ground of `height(x, z)`, a `stream` of that half width, then a road node for each list of routes. */
export function laidOut({ height, roads, terrain = {}, stream = undefined, bounds = [-70, -70, 70, 70] }) {
  const given = defineNode({
    type: 'given',
    revision: 1,
    family: 'Test',
    help: 'The routes of a test.',
    output: 'land',
    params: () => ({
      land: param.input(['land'], 'Land.'),
      list: z.string(),
      ...roadStyleParams(),
    }),
    evaluate(params, context) {
      const routes = (box) => roads[params.list].filter((route) => boxesTouch(box, boxOfSamples(route)));
      return addRoads(context, params.land, { routes, key: (box) => contentHash(routes(box)) }, params);
    },
  });
  const watered = defineNode({
    type: 'watered',
    revision: 1,
    family: 'Test',
    help: 'Claims a stream along z, whose surface is at 0, if there is one.',
    output: 'land',
    params: () => ({ land: param.input(['land'], 'Land.') }),
    evaluate: ({ land }, context) =>
      stream === undefined
        ? land
        : addWorks(context, land, {
            role: 'water',
            key: () => 'stream',
            waterLevels: ({ x }) => x.map((place) => (Math.abs(place) < stream ? 0 : -Infinity)),
            distances: ({ x }, most) => x.map((place) => Math.min(Math.abs(place) - stream, most)),
            pieces: () => [],
            plan: () => [],
          }),
  });
  const chain = roads.map((_, list) => [
    `road${list}`,
    { type: 'given', land: list ? `road${list - 1}` : 'bare', list: `${list}` },
  ]);
  const nodes = {
    hills: { type: 'shaped' },
    ground: { type: 'terrain', height: 'hills', ...terrain },
    bare: { type: 'watered', land: 'ground' },
    ...Object.fromEntries(chain),
  };
  return { document: { bounds, nodes }, nodes: [shapedNode(height), watered, given] };
}

export function meshesOf(world, tileSize?) {
  const source = world.tiles({ tileSize });
  return source.tiles(world.bounds).flatMap((tile) => source.meshes(tile));
}

/** Builds a layout, and judges it. */
export async function built({ document, nodes }, limits = {}) {
  const world = await loadWorld(document, { nodes });
  const { bounds } = world;
  const plants = world.things(bounds).map(({ position }) => position);
  const output = { meshes: meshesOf(world), plan: world.plan(bounds), bounds, plants, maxGrade: 0.12, ...limits };
  return {
    ...output,
    world,
    faults: roadFaults(output),
    withRole: (role) => output.meshes.filter((each) => each.role === role),
  };
}
