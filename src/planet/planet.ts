import { checkCount, checkRange, refuse } from '../mesh/check-options.js';
import type { Vec2, Vec3 } from '../values/box.js';
import { checkKeys } from '../values/check-keys.js';
import type { Ray, RayHit } from '../values/land.js';
import type { Extent, Mesh } from '../values/mesh.js';
import { rangeOf } from '../values/samples.js';
import { lazy } from '../values/value.js';
import { scaled } from '../values/vectors.js';
import type { Seam, TileAddress, VolumeTile } from '../values/volume.js';
import { type Chart, type ChartOptions, chart } from './chart.js';
import { evenDirections, FACES } from './cube-sphere.js';
import { checkedDirection, fromLatLong, type LatLong, type Places, placesAt } from './places.js';
import { childrenOf, divide, placesAround, tileAt, tilesAcross } from './quadtree.js';
import { raycast } from './raycast.js';
import { probe, sampleHeights } from './shell.js';
import { type Paint, type Painted, tileMeshes, tileSeams } from './tile-meshes.js';

/** Options of `Planet`. */
export interface PlanetOptions {
  /** Metres from the centre to height 0: from 1 to 1e9. */
  readonly radius: number;
  /** Metres above the radius, for places on its sphere. Default: 0. */
  readonly height?: (places: Places) => ArrayLike<number>;
  /** The most metres between the finest vertices, on average. Default: 2, or less on a planet under 250 m. */
  readonly cellSize?: number;
  /** Default: no sea. */
  readonly seaLevel?: number;
  /** The colours of the ground. Default: grey. */
  readonly paint?: Paint;
  /** The colours of the sea over that ground. Default: blue. */
  readonly paintSea?: Paint;
}

/** A latitude and longitude, or any position on the line from the centre through a place. */
export type Place = LatLong | Vec3;

export const MOST_RADIUS = 1e9;
/** The radius over the finest cell. Past it, f64 would show in the normals. */
export const FINEST_DIVISION = 1e9;

function usualCellSize(radius: number): number {
  return Math.min(2, radius / 125);
}

function plain(color: Vec3): Paint {
  return ({ heights }) => new Float32Array(3 * heights.length).map((_, at) => color[at % 3]);
}

function upAt(place: Place): Vec3 {
  return Array.isArray(place) ? checkedDirection('place', place as Vec3) : fromLatLong(place as LatLong);
}

/**
 * A sphere with heights, as a quadtree of tiles on each face of a cube. Its centre is the origin. Every query answers
 * from the finest triangles.
 *
 * @example
 * const hills = createNoise({ dimensions: 3, wavelength: 200, octaves: 5, amplitude: 20 });
 * const planet = new Planet({ radius: 500, height: (places) => hills.sample(places) });
 * const { ground } = planet.meshes(planet.roots()[0]);
 */
export class Planet {
  readonly radius: number;
  readonly seaLevel: number | undefined;
  /** The mean width of the finest cells, in metres. */
  readonly cellSize: number;
  /** Cells along a tile. */
  readonly tileCells: number;
  /** The level of the six roots. Level 0 is the finest. */
  readonly topLevel: number;
  /** @internal */
  readonly tree: Painted;
  private readonly faces = lazy(() =>
    FACES.map((face) => tileAt(this.tree, { face, level: this.topLevel, x: 0, y: 0, z: 0 })),
  );
  private readonly surveyed = lazy(() => rangeOf(sampleHeights(this.tree, placesAt(evenDirections(), this.radius))));

  constructor(options: PlanetOptions) {
    checkKeys(options, 'radius height cellSize seaLevel paint paintSea');
    const { radius, seaLevel, cellSize = usualCellSize(radius) } = options;
    const { height = ({ x }: Places): Float64Array => new Float64Array(x.length) } = options;
    const { paint = plain([0.3, 0.3, 0.3]), paintSea = plain([0.01, 0.08, 0.2]) } = options;
    checkRange('radius', radius, 1, MOST_RADIUS);
    checkRange('cellSize', cellSize, radius / FINEST_DIVISION, radius);
    if (seaLevel !== undefined) checkRange('seaLevel', seaLevel, -0.9 * radius, radius);
    for (const [name, value] of Object.entries({ height, paint, paintSea }))
      if (typeof value !== 'function') refuse(name, value, 'a function');
    this.tree = { ...divide(radius, cellSize), radius, seaLevel, height, paint, paintSea };
    this.radius = radius;
    this.seaLevel = seaLevel;
    this.cellSize = this.tree.cellSize;
    this.tileCells = this.tree.tileCells;
    this.topLevel = this.tree.topLevel;
  }

  /** A cube about the centre that holds the roots' extents. */
  get extent(): Extent {
    const reach = Math.max(...this.faces().flatMap(({ extent }) => [...extent.min, ...extent.max].map(Math.abs)));
    return { min: [-reach, -reach, -reach], max: [reach, reach, reach] };
  }

  /** Heights that the ground very likely lies between: those of a survey, with room for what it missed. */
  get range(): Vec2 {
    const [low, high] = this.surveyed();
    return [Math.max(low - (high - low) / 2, -0.9 * this.radius), high + (high - low) / 2];
  }

  /** Metres from the radius up to the ground. */
  heightAt(place: Place): number {
    return probe(this.tree, [upAt(place)]).heights[0];
  }

  /** As `heightAt`, and far faster for many. */
  heightsAt(places: readonly Place[]): Float64Array {
    return probe(this.tree, places.map(upAt)).heights;
  }

  /** The position so many metres above the ground, or above the sea where that covers it. */
  positionAt(place: Place, altitude = 0): Vec3 {
    checkRange('altitude', altitude, -this.radius, 10 * MOST_RADIUS);
    return scaled(upAt(place), this.radius + Math.max(this.heightAt(place), this.seaLevel ?? -Infinity) + altitude);
  }

  /** Where a ray first crosses the ground, from either side. It goes any distance unless told otherwise. */
  raycast(ray: Ray): RayHit | undefined {
    return raycast(this.tree, this.extent.max[0], ray);
  }

  roots(): VolumeTile[] {
    return [...this.faces()];
  }

  children(tile: TileAddress): VolumeTile[] {
    return childrenOf(this.checked(tile)).map((child) => tileAt(this.tree, child));
  }

  /** The four places of the tile's own level across its sides, over the cube's edges too. */
  beside(tile: TileAddress): TileAddress[] {
    return placesAround(this.tree, this.checked(tile));
  }

  /** Tiles of one level share their border vertices and normals exactly. */
  meshes(tile: TileAddress): { ground: Mesh; water?: Mesh } {
    return Object.fromEntries(tileMeshes(this.tree, this.checked(tile))) as { ground: Mesh };
  }

  /** The triangles to add on each side of a tile where the tile beside it is one level coarser, and the normals to take. */
  seams(tile: TileAddress): Seam[] {
    return tileSeams(this.tree, this.checked(tile));
  }

  /** Heights and colours as an equirectangular picture. */
  chart(options: ChartOptions): Chart {
    return chart(this.tree, options);
  }

  private checked(tile: TileAddress): TileAddress {
    checkCount('level', tile?.level, 0, this.topLevel);
    checkCount('face', tile.face ?? 0, 0, 5);
    for (const axis of ['x', 'z'] as const) checkCount(axis, tile[axis], 0, tilesAcross(this.tree, tile.level) - 1);
    return tile;
  }
}
