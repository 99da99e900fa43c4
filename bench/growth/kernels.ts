// Each kernel at a size that users ask for, and at any multiple of it.

import { generateDungeon } from 'worldloom/dungeon';
import { erode } from 'worldloom/erosion';
import { marchingCubes, SmoothVolume, sphereField } from 'worldloom/isosurface';
import { kitRecipe } from 'worldloom/kit';
import { brickMesh, Masonry } from 'worldloom/masonry';
import { DownRays, gridMesh } from 'worldloom/mesh';
import { createNoise, sampleNoise } from 'worldloom/noise';
import { findNearest, offsetPath, placeAlong, Spline, sweep } from 'worldloom/path';
import { createContinents, Planet } from 'worldloom/planet';
import { drawingMesh, drawWord, growTree, parseGrammar, rewrite } from 'worldloom/plants';
import { blueNoise, poissonDisc, prune } from 'worldloom/points';
import { findRivers } from 'worldloom/rivers';
import { chooseAssets, filterBySurface, paletteOf, toInstances } from 'worldloom/scatter';
import { planCemetery, planFarm, planVillage } from 'worldloom/settlement';
import { box, loadBooleans, sphere } from 'worldloom/solid';
import { brushField, createGround } from 'worldloom/terrain';
import {
  type Axis,
  constantField,
  countTriangles,
  createPoints,
  createShapes,
  type Ground,
  type Points,
  type Vec2,
} from 'worldloom/values';
import { BlockWorld, meshBlocks } from 'worldloom/voxel';
import { overlappingRules, solveWfc, type WfcOptions } from 'worldloom/wfc';
import { hillHeights, seededRandom } from '../inputs.js';
import { rollingGround } from '../town.js';
import { type Edges, PIPES, rulesOf, TERRAIN } from '../wfc-tiles.js';
import { sideFor, type Workload } from './workload.js';

const ROOMS = ['########', '#...#...', '#...#...', '#.......', '#...#...', '##.###.#', '#...#...', '#...#...'];

function axisOf(count: number): Axis {
  return { start: 0, count, step: 1 };
}

function hills(): Ground {
  const noise = createNoise({ seed: 1, wavelength: 700, octaves: 6, amplitude: 60 });
  return createGround({ cellSize: 2, sample: (lattice) => noise.sample(lattice) });
}

/** About one to each square metre, at random. */
function strewn(side: number): Points {
  const random = seededRandom(1);
  const column = (): Float64Array => Float64Array.from({ length: side * side }, () => side * random());
  return createPoints({ x: column(), z: column() });
}

/** Corners 10 m apart. */
function winding(count: number, z = 0): Vec2[] {
  return Array.from({ length: count }, (_, at) => [10 * at, z + 7 * Math.sin(0.7 * at)]);
}

function dungeon(style: 'rooms' | 'caves'): Workload {
  return (times) => () => {
    const side = sideFor(256, times);
    return generateDungeon({ size: [side, side], style, seed: 1 }).cells.length;
  };
}

function tiling(tiles: readonly Edges[], usual: number, constraints?: WfcOptions['constraints']): Workload {
  return (times) => {
    const [rules, side] = [rulesOf(tiles), sideFor(usual, times)];
    return () => solveWfc(rules, { size: [side, side], seed: 1, constraints }).cells.length;
  };
}

function settlement(type: 'village' | 'farm' | 'cemetery', usual: number): Workload {
  const plan = { village: planVillage, farm: planFarm, cemetery: planCemetery }[type];
  return (times) => {
    const [recipe, size] = [kitRecipe(type), sideFor(usual, times)];
    const site = {
      heights: ({ x, z }: { x: Float64Array; z: Float64Array }) => x.map((east, at) => rollingGround(east, z[at])),
    };
    return () => (plan({ seed: 1, center: [0, 0], size, recipe, site }).placements.length > 0 ? size * size : 0);
  };
}

export const KERNELS: Record<string, Workload> = {
  noise2d(times) {
    const axis = axisOf(sideFor(1024, times));
    return () => sampleNoise({ x: axis, z: axis }, { octaves: 5 }).length;
  },
  noise3d(times) {
    const axis = axisOf(sideFor(128, times, 3));
    return () => sampleNoise({ x: axis, y: axis, z: axis }, { dimensions: 3 }).length;
  },
  terrainMesh(times) {
    const cells = sideFor(512, times);
    const heights = hillHeights(cells + 1);
    return () => countTriangles([gridMesh({ size: cells, subdivisions: cells, heights })]);
  },
  raycast(times) {
    const cells = sideFor(256, times);
    const mesh = gridMesh({
      size: cells,
      subdivisions: cells,
      center: [cells / 2, cells / 2],
      heights: hillHeights(cells + 1),
    });
    const { x, z } = strewn(cells);
    return () => new DownRays(mesh).cast({ x, z }).heights.length;
  },
  poisson: (times) => () => poissonDisc([0, 0, sideFor(256, times), sideFor(256, times)], { spacing: 1 }).x.length,
  blueNoise: (times) => () => blueNoise([0, 0, sideFor(256, times), sideFor(256, times)], { spacing: 1 }).x.length,
  prune(times) {
    const points = strewn(sideFor(150, times));
    return () => (prune(points, { radius: 0.6 }).count > 0 ? points.count : 0);
  },
  pruneRow(times) {
    const random = seededRandom(1);
    const x = Float64Array.from({ length: 20_000 * times }, () => 20_000 * times * random());
    const points = createPoints({ x, z: x.map(random) });
    return () => (prune(points, { radius: 0.6 }).count > 0 ? points.count : 0);
  },
  scatter(times) {
    const points = strewn(sideFor(150, times));
    const choices = [{ variants: [box().toAsset()] }];
    const label = { role: 'prop', node: 'crates', tags: [], attributes: {} };
    return () => {
      const surface = hills();
      const chosen = chooseAssets(filterBySurface(points, { surface, maxSlope: 60 }), { choices });
      return toInstances(chosen, { surface, assets: paletteOf(choices).assets, label })[0].count;
    };
  },
  nearest(times) {
    const side = sideFor(200, times);
    const lanes = createShapes(
      'path',
      Array.from({ length: side / 20 }, (_, lane) => winding(side / 10, 20 * lane)),
    );
    const points = strewn(side);
    return () => findNearest(points, lanes).distance.length;
  },
  spline(times) {
    const points = winding(200 * times);
    return () => {
      const spline = new Spline({ points });
      offsetPath(spline, { offset: 2 });
      placeAlong(spline, { spacing: 3 });
      return countTriangles(sweep(spline, { profile: 'circle' }).meshes);
    };
  },
  brush(times) {
    const side = sideFor(256, times);
    const random = seededRandom(1);
    const strokes = Array.from({ length: 300 * times }, (_, at) => {
      const [x, z] = [side * random(), side * random()];
      const through: Vec2[] = [
        [x, z],
        [x + 10, z + 5],
      ];
      return at % 10 === 9 ? { smooth: true, radius: 6, through } : { add: 2, radius: 6, through };
    });
    return () => brushField({ input: constantField(0), strokes }).sample({ x: axisOf(side), z: axisOf(side) }).length;
  },
  erode(times) {
    const side = sideFor(257, times);
    const heights = hillHeights(side);
    return () => erode({ heights, columns: side, rows: side, cellSize: 2, featureSize: 150 }).heights.length;
  },
  rivers(times) {
    const side = sideFor(1000, times);
    return () => (findRivers({ ground: hills(), bounds: [0, 0, side, side] }).rivers.length > 0 ? side * side : 0);
  },
  lsystem(times) {
    const text = `${'X'.repeat(times)}\nX -> F+[[X]-X]-F[-FX]+X\nF -> FF`;
    return () => rewrite(parseGrammar(text), { steps: 9 }).symbols.length;
  },
  lsystemPlant(times) {
    const text = `${'[A(1)]/(36)'.repeat(times)}\nA(x) -> F(x)[&(30)A(x*0.7)]/(137)[&(30)A(x*0.7)]`;
    return () => countTriangles([drawingMesh(drawWord(rewrite(parseGrammar(text), { steps: 13 })))]);
  },
  tree: (times) => () =>
    countTriangles(growTree({ levels: 3, branches: [9, 5, 3 * times], triangles: 22_000 * times }).levels),
  marchingCubes(times) {
    const axis = axisOf(sideFor(96, times, 3));
    const lattice = { x: axis, y: axis, z: axis };
    const values = sampleNoise(lattice, { dimensions: 3, wavelength: 32 });
    return () => countTriangles([marchingCubes({ lattice, values })]);
  },
  smoothVolume: (times) => () => {
    const rock = new SmoothVolume({ field: sphereField({ radius: sideFor(40, times) }) });
    return countTriangles(rock.chunks().flatMap((chunk) => rock.mesh(chunk) ?? []));
  },
  planet(times) {
    const radius = 6_371_000;
    const planet = new Planet({ radius, seaLevel: 0, height: createContinents({ radius }) });
    const tiles = planet.roots();
    for (let at = 0; tiles.length < 6 * times; at++) tiles.push(...planet.children(tiles[at]));
    return () => countTriangles(tiles.map((tile) => planet.meshes(tile).ground));
  },
  blockWorld: (times) => () => {
    const world = new BlockWorld({ seed: 1 });
    const side = sideFor(4, times);
    const chunks = Array.from({ length: side * side }, (_, at) =>
      world.chunksAt(at % side, Math.floor(at / side)),
    ).flat();
    return chunks.map((chunk) => world.meshChunk(chunk).meshes.length).length;
  },
  meshBlocks(times) {
    const side = sideFor(128, times);
    const volume = new BlockWorld({ seed: 1 }).read([0, -64, 0], [side, 128, side]);
    return () => countTriangles([meshBlocks(volume, { occlusion: true })]);
  },
  dungeon: dungeon('rooms'),
  caves: dungeon('caves'),
  wfcTerrain: tiling(TERRAIN, 128),
  wfcPipes: tiling(PIPES, 128),
  wfcCount: tiling(TERRAIN, 64, [{ type: 'count', tiles: '0', min: 100 }]),
  wfcPath: tiling(PIPES, 32, [{ type: 'path', sockets: 'a' }]),
  wfcOverlapping(times) {
    const cells = [...ROOMS.join('')].map((mark) => Number(mark === '.'));
    const rules = overlappingRules({ size: [8, 8], legend: ['#', '.'], cells }, { n: 3 });
    return () => solveWfc(rules, { size: [sideFor(64, times), sideFor(64, times)], seed: 1 }).cells.length;
  },
  solid: (times) => () =>
    sphere({ segments: sideFor(32, times) })
      .subdivide()
      .displace({ amplitude: 0.05 })
      .smooth()
      .simplify({ ratio: 0.5 })
      .toMesh().indices.length,
  async boolean(times) {
    await loadBooleans();
    const ball = sphere({ segments: sideFor(64, times) });
    return () => ball.difference(ball.translate([0.3, 0.2, 0.1])).toMesh().indices.length;
  },
  wall: (times) => () => {
    const masonry = new Masonry({ ground: rollingGround });
    masonry.set('wall', { type: 'wall', through: winding(10 * times), height: 4, crown: 'battlements' });
    return countTriangles([brickMesh(masonry.parts().flatMap((part) => part.chunks))]);
  },
  houses: (times) => () => {
    const masonry = new Masonry({ ground: rollingGround });
    const side = sideFor(5, times);
    for (let at = 0; at < side * side; at++)
      masonry.set(`house${at}`, {
        type: 'house',
        center: [18 * (at % side), 18 * Math.floor(at / side)],
        yaw: (7 * at) % 360,
      });
    return masonry.parts().length;
  },
  village: settlement('village', 200),
  farm: settlement('farm', 120),
  cemetery: settlement('cemetery', 60),
};
