import { describe, expect, test } from 'vitest';
import { checkConformance } from '../../src/conformance/index.js';
import { loadWorld } from '../../src/index.js';
import { contentHash, exp } from '../../src/math/index.js';
import { rayCaster, trianglesOf } from '../rivers/river-faults.js';
import { built, laidOut, meshesOf, routeOf, straight } from './build-support.js';
import { roadFaults } from './road-faults.js';

const bumps = (x, z) => 1.5 * Math.sin(x / 9) * Math.cos(z / 7);

/** A 6 m road at the grade limit all the way, up a 25 degree slope that faces `degrees` from +Z. */
function hairpin(degrees, radius = 8, terrain = {}) {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  const bend = Math.PI * radius;
  const route = routeOf(
    'pass',
    70 + bend,
    (along) => {
      const angle = Math.min(Math.max(along - 35, 0) / radius, Math.PI);
      const x = Math.min(along - 35, 0) + radius * Math.sin(angle) - Math.max(along - 35 - bend, 0);
      const z = -radius * Math.cos(angle);
      return [x * cos - z * sin, 0.119 * (along - 35 - bend / 2), x * sin + z * cos];
    },
    { width: 6 },
  );
  const height = (x, z) => Math.tan((25 * Math.PI) / 180) * (z * cos - x * sin);
  return laidOut({ height, roads: [[route]], terrain });
}

describe('a road across a 25 degree slope, with a hairpin', () => {
  test.each([0, 45, 135, 250])('facing %d degrees, meets the ground with no wall', async (degrees) => {
    const { faults, withRole } = await built(hairpin(degrees), { mostGap: 0.15 });
    expect(faults).toEqual([]);
    expect(withRole('road').length).toBeGreaterThan(2);
    expect(withRole('foundation').length).toBe(0);
  });

  test.each([[0.8], [3.3], [[1, 3]]])('is sound on cells of %j m', async (cellSize) => {
    expect((await built(hairpin(30, 8, { cellSize }))).faults).toEqual([]);
  });

  test.each([8, 30])(
    'keeps its grade on cells of %d m, which cannot follow it, by standing on walls',
    async (cellSize) => {
      const { faults, withRole } = await built(hairpin(30, 8, { cellSize }), { mostGap: Infinity });
      expect(faults).toEqual([]);
      expect(withRole('foundation').length).toBeGreaterThan(0);
    },
  );

  test('leaves the ground alone beyond its shoulders, and has no cliffs within them', async () => {
    const { world } = await built(hairpin(0));
    const [before, after] = [world.value('ground').surface, world.output.surface];
    let changed = 0;
    for (let x = -70; x < 70; x += 2) {
      for (let z = -70; z < 70; z += 2) {
        const change = Math.abs(after.heightAt(x, z) - before.heightAt(x, z));
        changed += Number(change > 0.5);
        if (Math.abs(z) > 8 + 3 + 3 + 16) expect(change).toBe(0);
        expect(Math.abs(after.heightAt(x, z + 2) - after.heightAt(x, z)) / 2).toBeLessThan(2.6);
      }
    }
    expect(changed).toBeGreaterThan(50);
  });

  test('gives a position one height in every lattice', async () => {
    const { surface } = (await built(hairpin(20))).world.output;
    for (const stride of [2, 3, 8]) {
      const axis = { start: -10, count: 21, step: 2 * stride };
      const expected = Array.from({ length: 441 }, (_, at) =>
        surface.heightAt(((at % 21) - 10) * axis.step, (Math.floor(at / 21) - 10) * axis.step),
      );
      expect([...surface.heights({ x: axis, z: axis })]).toEqual(expected);
    }
  });

  test('has UVs in metres along it, and bare ground in its cuttings and at its edges', async () => {
    const { world, withRole } = await built(hairpin(0));
    const along = withRole('road').flatMap(({ mesh }) =>
      [...mesh.attributes.TEXCOORD_0.values].filter((_, at) => at % 2),
    );
    expect(Math.max(...along) - Math.min(...along)).toBeCloseTo(70 + 8 * Math.PI + 6, 0);
    const { cover, surface } = world.output;
    const lattice = { x: { start: -15, count: 1, step: 2 }, z: { start: -30, count: 60, step: 2 } };
    const normals = Float32Array.from(
      surface.probe({ x: new Float64Array(60).fill(-30), z: new Float64Array(60).map((_, at) => 2 * at - 60) }).normals,
    );
    const shares = cover.weights({ lattice, heights: surface.heights(lattice), normals });
    for (const name of ['verge', 'cutting']) {
      const share = shares[cover.kinds.findIndex((kind) => kind.name === name)];
      expect(Math.max(...share)).toBeGreaterThan(0.4);
      expect(share[0] + share[59]).toBe(0);
    }
  });
});

describe('junctions', () => {
  const mainHeight = (x) => 0.08 * x;
  const main = straight('main', [-55, 0], 0, 110, (_, x) => mainHeight(x));
  /** It meets the main road's centre line at its height, and then climbs regardless of it. */
  const side = (degrees, id = 'branch', width = 4) =>
    straight(id, [0, 0], degrees, 55, (along) => 0.07 * along, { width });
  const crossing = straight('across', [-25, -43.3], 60, 100, (along) => 0.05 * (along - 50));
  const layouts = {
    T: [main, side(90)],
    Y: [main, side(25)],
    X: [main, crossing],
    'a wider side road': [main, side(-70, 'branch', 8)],
    'end to end': [
      straight('a', [0, 0], 180, 50, (along) => -0.06 * along),
      straight('b', [0, 0], 35, 50, (along) => 0.08 * along),
    ],
    'a star': [10, 100, 170, 265].map((degrees, at) =>
      straight(`arm${at}`, [0, 0], degrees, 50, (along) => 0.06 * along * (at % 2 ? 1 : -1)),
    ),
  };
  const height = (x, z) => mainHeight(x) + bumps(x, z);

  test.each(Object.entries(layouts))("%s among one node's routes has no gap, step or overlap", async (_, routes) => {
    expect((await built(laidOut({ height, roads: [routes] }))).faults).toEqual([]);
  });

  test.each(Object.entries(layouts))('%s with earlier roads leaves them as they were', async (_, routes) => {
    const { faults, withRole } = await built(laidOut({ height, roads: routes.map((route) => [route]) }));
    expect(faults).toEqual([]);
    const { document, nodes } = laidOut({ height, roads: [[routes[0]]] });
    const alone = meshesOf(await loadWorld(document, { nodes })).filter(({ role }) => role === 'road');
    expect(contentHash(withRole('road').filter(({ node }) => node === 'road0'))).toBe(contentHash(alone));
  });

  test('the road that goes through keeps its heights, whichever id comes first', async () => {
    for (const id of ['branch', 'side']) {
      const { plan } = await built(laidOut({ height, roads: [[main, side(90, id)]] }));
      const { points } = plan.find((feature) => feature.id === 'main');
      expect(points.filter((_, at) => at % 3 === 1)).toEqual(main.y);
    }
  });

  test('a ring closes, and a figure of eight crosses itself', async () => {
    const ring = routeOf(
      'ring',
      60 * Math.PI,
      (along) => [30 * Math.cos(along / 30), 2 * Math.sin(along / 30), 30 * Math.sin(along / 30)],
      { closed: true },
    );
    const eight = routeOf(
      'eight',
      330,
      (along) => {
        const angle = (2 * Math.PI * along) / 330 + 1;
        return [50 * Math.sin(angle), 2 * Math.sin(angle), 25 * Math.sin(2 * angle)];
      },
      { closed: true },
    );
    for (const route of [ring, eight])
      expect((await built(laidOut({ height: bumps, roads: [[route]] }))).faults).toEqual([]);
  });

  test('a chain of thirty road nodes takes no exponential time', async () => {
    const roads = Array.from({ length: 30 }, (_, at) => [straight(`lane${at}`, [-10, 12 * at - 240], 0, 20, () => 0)]);
    const { document, nodes } = laidOut({ height: () => 0.5, roads });
    expect((await loadWorld(document, { nodes })).heightAt(0, 0)).toBeCloseTo(-0.04);
  });
});

describe('bridges', () => {
  /** A channel along z, with its bed 1 m under the sea. */
  const channel = (bank, halfWidth) => (x) =>
    bank - (bank + 1) * exp(-((x * x * x * x) / (halfWidth * halfWidth * halfWidth * halfWidth)));
  const over = (bank, halfWidth, grade = 0, radius = 1e4) => {
    const at = (along) => {
      const angle = (along - 62) / radius;
      return [radius * Math.sin(angle), bank + 0.3 + grade * (along - 62), radius * (1 - Math.cos(angle))];
    };
    const spans = [[62 - 1.2 * halfWidth - 2, 62 + 1.2 * halfWidth + 2]];
    return laidOut({
      height: channel(bank, halfWidth),
      terrain: { seaLevel: 0 },
      roads: [[routeOf('way', 124, at, { spans })]],
    });
  };
  const cases = {
    'low and short': over(1, 3),
    'one arch': over(3, 6),
    'long and low': over(1.5, 22),
    'high, curved and sloping': over(25, 22, 0.1, 45),
  };

  test.each(Object.entries(cases))('%s: it stands on the ground, and lets the water through', async (_, layout) => {
    const { faults, world, plan, withRole } = await built(layout);
    expect(faults).toEqual([]);
    expect(plan.map(({ id, role }) => `${role} ${id}`).join()).toMatch(/^road way,bridge way\/bridge-\d+$/);
    const before = world.value('ground').surface;
    for (let x = -60; x <= 60; x += 2) {
      for (let z = -20; z <= 30; z += 2)
        if (before.heightAt(x, z) <= 0) expect(world.heightAt(x, z)).toBeLessThanOrEqual(0);
    }
    // A boat in midstream, seen along the channel: x and y stand in for the caster's x and z.
    const turned = withRole('bridge').map(({ mesh }) => ({
      mesh: {
        ...mesh,
        origin: [mesh.origin[0], 0, 0],
        positions: mesh.positions.map((_, at, all) => all[at + [0, 1, -1][at % 3]]),
      },
    }));
    const ahead = rayCaster(turned);
    const deck = plan[0].points[3 * Math.round(plan[0].points.length / 6) + 1];
    expect(ahead(0, 0.3)).toEqual([]);
    expect(ahead(0, deck + 0.5).length, 'parapets').toBeGreaterThanOrEqual(4);
    expect(ahead(0, deck - 0.4).length, 'walls').toBeGreaterThanOrEqual(2);
  });

  test('stones face outward: from above and from both sides, the first triangle that a ray meets looks at it', async () => {
    const triangles = (await built(cases['one arch'])).withRole('bridge').flatMap(({ mesh }) => trianglesOf(mesh));
    for (const [axis, sign] of [
      [1, 1],
      [2, 1],
      [2, -1],
    ]) {
      const other = 3 - axis;
      const casters = [1, -1].map((facing) => {
        const own = triangles.filter(([a, b, c]) => {
          const area = (b[0] - a[0]) * (c[other] - a[other]) - (b[other] - a[other]) * (c[0] - a[0]);
          return facing * sign * (axis === 1 ? -area : area) > 0;
        });
        const positions = own.flat().flatMap((corner) => [corner[0], sign * corner[axis], corner[other]]);
        return rayCaster([
          { mesh: { origin: [0, 0, 0], positions, indices: Array.from({ length: own.length * 3 }, (_, at) => at) } },
        ]);
      });
      let hits = 0;
      for (let x = -4.03; x < 4; x += 0.17) {
        for (let place = axis === 1 ? -3.21 : 1.01; place < 4.5; place += 0.13) {
          const [front = -Infinity, back = -Infinity] = casters.map((cast) => cast(x, place, 0)[0]);
          hits += Number(front > -Infinity);
          expect(front, `${[axis, sign, x, place]}`).toBeGreaterThanOrEqual(back);
        }
      }
      expect(hits).toBeGreaterThan(400);
    }
  });

  test('one passes over another road, and neither is changed', async () => {
    const high = straight('high', [-50, 0], 0, 100, () => 7, { spans: [[30, 70]] });
    const low = straight('low', [0, -50], 90, 100, () => 0);
    const { faults, plan } = await built(laidOut({ height: (x) => Math.min((x * x) / 60, 7), roads: [[high, low]] }));
    expect(faults).toEqual([]);
    for (const { id, points } of plan)
      expect(new Set(points.filter((_, at) => at % 3 === 1))).toEqual(new Set([id === 'low' ? 0 : 7]));
  });

  test('one is added where a road skirts a stream, which keeps its bed and its banks', async () => {
    const at = (along) => [5.6 + ((along - 50) * (along - 50)) / 80, 4, along - 50];
    const { faults, plan, world } = await built(
      laidOut({ height: channel(1, 2), stream: 3, roads: [[routeOf('way', 100, at)]] }),
    );
    expect(faults).toEqual([]);
    expect(plan.map(({ role }) => role)).toEqual(['road', 'bridge']);
    for (let z = -50; z <= 50; z += 2) for (const x of [-2, 0, 2]) expect(world.heightAt(x, z)).toBe(channel(1, 2)(x));
  });

  test('its parapet opens for a later road that joins it', async () => {
    const roads = [
      [straight('way', [-50, 0], 0, 100, () => 0, { spans: [[30, 70]] })],
      [straight('spur', [16, 0], 80, 40, () => 0)],
    ];
    expect((await built(laidOut({ height: (x) => (Math.abs(x) < 9 ? -5 : 0), roads }))).faults).toEqual([]);
  });

  test('a later embankment does not bury one', async () => {
    const roads = [
      [straight('way', [-50, 0], 0, 100, () => 0, { spans: [[30, 70]] })],
      [straight('high', [-50, 14], 0, 100, () => 14)],
    ];
    expect((await built(laidOut({ height: (x) => (Math.abs(x) < 15 ? -5 : 0), roads }))).faults).toEqual([]);
  });

  test('one that was planned to end at the waterline is lengthened', async () => {
    const route = straight('way', [-60, -20], 20, 120, () => 3, { spans: [[57, 71]] });
    const { faults, plan } = await built(
      laidOut({ height: channel(3, 6), terrain: { seaLevel: 0 }, roads: [[route]] }),
    );
    expect(faults).toEqual([]);
    expect(plan[1].widths.length).toBeGreaterThan(route.spans[0][1] - route.spans[0][0] + 1);
  });

  test.each(['before', 'after'])('plants scattered %s keep off road and bridge', async (when) => {
    const { document, nodes } = over(8, 12);
    const woods = {
      type: 'scatter',
      land: when === 'before' ? 'bare' : 'road0',
      spacing: 4,
      maxSlope: 80,
      scale: 0.3,
    };
    const road0 = { ...document.nodes.road0, land: when === 'before' ? 'woods' : 'bare' };
    const { faults, plants } = await built({
      document: { ...document, nodes: { ...document.nodes, woods, road0 } },
      nodes,
    });
    expect(faults).toEqual([]);
    expect(plants.filter(([, , z]) => Math.abs(z) < 6).length).toBeGreaterThan(10);
  });

  test('pieces are the same at any tile size, and a junction beside a bridge conforms', async () => {
    const roads = [
      [straight('way', [-60, 0], 0, 120, () => 3.3, { spans: [[50, 70]] })],
      [straight('spur', [20, 0], 70, 40, (along) => 3.3 + 0.05 * along)],
    ];
    const { document, nodes } = laidOut({ height: channel(3, 6), terrain: { seaLevel: 0 }, roads });
    const world = await loadWorld(document, { nodes });
    const [small, large] = [14, 500].map((tileSize) =>
      meshesOf(world, tileSize)
        .filter(({ node }) => node !== 'ground')
        .sort((a, b) => (a.id < b.id ? -1 : 1)),
    );
    expect(contentHash(small)).toBe(contentHash(large));
    const { bounds, ...endless } = document;
    expect((await checkConformance(endless, { nodes })).faults).toEqual([]);
  });
});

test('the checker finds each kind of fault', async () => {
  const route = straight('way', [-50, 0], 0, 100, (along) => 2 + 0.05 * along, { spans: [[30, 70]] });
  const sound = await built(laidOut({ height: (x) => (Math.abs(x) < 15 ? -2 : 3), roads: [[route]] }));
  expect(sound.faults).toEqual([]);
  const raised = (role, by) =>
    sound.meshes.map((each) =>
      each.role === role ? { ...each, mesh: { ...each.mesh, origin: each.mesh.origin.with(1, by) } } : each,
    );
  const [piece] = sound.withRole('road');
  const broken = {
    'ground pokes through': { meshes: raised('ground', 0.1) },
    hangs: { meshes: raised('ground', -0.4) },
    'loose edge': { meshes: raised('ground', -0.2) },
    'bridge in the air': { meshes: raised('ground', -3) },
    'off its plan': { meshes: raised('road', 0.15) },
    step: { meshes: raised('bridge', 0.3) },
    'under water': {
      meshes: [
        ...sound.meshes,
        { ...piece, role: 'water', mesh: { ...piece.mesh, origin: piece.mesh.origin.with(1, 1) } },
      ],
    },
    overlap: { meshes: [...sound.meshes, piece] },
    hole: { meshes: sound.meshes.filter((each) => each !== piece) },
    'too steep': { maxGrade: 0.045 },
    'plant on a road': { plants: [[0, 0, 1]] },
  };
  for (const [kind, change] of Object.entries(broken))
    expect(roadFaults({ ...sound, ...change }).map((fault) => fault.split(':')[0])).toContain(kind);
});
