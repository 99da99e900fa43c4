import { Group, type InstancedMesh, LineBasicMaterial, LineSegments, Mesh, MeshBasicMaterial } from 'three';
import { clamp } from '../../math/scalar.js';
import type { Vec2, Vec3 } from '../../values/box.js';
import { checkKeys } from '../../values/check-keys.js';
import { checkOption } from '../../world/check-options.js';
import type { ShownTile } from '../ground-tile.js';
import { WorldView } from '../world-view.js';
import { type CellTriangle, type GridCell, inspectCell } from './inspect-cell.js';
import { OverlayLayer, type Subject, versionOf } from './overlay-layer.js';
import { normalsOf, tintOf, washOf, wireframeOf } from './shapes.js';
import { TriangleInspector } from './triangle-inspector.js';

/** Which overlays are shown. */
export interface OverlayOptions {
  /** The edges of the ground's triangles. */
  wireframe?: boolean;
  /** The ground's vertex normals. */
  normals?: boolean;
  /** The tiles' borders, coloured by level of detail from red, the finest, through the rainbow. */
  tiles?: boolean;
}

const UNLIT = { transparent: true, depthWrite: false, toneMapped: false, fog: false };
/** After the water. */
const RENDER_ORDER = 1000;

/**
 * Inspection aids over a view's ground. They join the view and bring themselves up to date whenever it is drawn.
 *
 * @example
 * const overlays = new Overlays(view, { tiles: true });
 * overlays.wireframe = true;
 * console.log(overlays.inspect([120, -40])?.triangles);
 */
export class Overlays extends Group implements Required<OverlayOptions> {
  wireframe: boolean;
  normals: boolean;
  tiles: boolean;
  private readonly tints = new OverlayLayer(
    'tiles',
    new MeshBasicMaterial({ ...UNLIT, vertexColors: true }),
    RENDER_ORDER,
  );
  private readonly edges = new OverlayLayer(
    'wireframe',
    new LineBasicMaterial({ ...UNLIT, vertexColors: true, opacity: 0.6 }),
    RENDER_ORDER + 1,
  );
  private readonly spikes = new OverlayLayer(
    'normals',
    new LineBasicMaterial({ ...UNLIT, vertexColors: true }),
    RENDER_ORDER + 2,
  );
  private place: Vec2 | undefined;
  private inspected: { inspector: TriangleInspector; version: string } | undefined;

  constructor(
    private readonly view: WorldView,
    options: OverlayOptions = {},
  ) {
    super();
    checkKeys(options, 'wireframe normals tiles');
    checkOption('The view', view?.type, view instanceof WorldView, 'a WorldView');
    for (const [name, value] of Object.entries(options)) {
      checkOption(name, value, value === undefined || typeof value === 'boolean', 'true or false');
    }
    this.name = 'overlays';
    this.wireframe = options.wireframe ?? false;
    this.normals = options.normals ?? false;
    this.tiles = options.tiles ?? false;
    this.add(this.tints, this.edges, this.spikes);
    view.add(this);
  }

  /**
   * Shows the triangles of the ground's cell at [x, z] in world metres, at whatever detail is shown there from now on.
   * Returns that cell with world positions, or undefined while no ground is shown there. With no place, it hides it.
   */
  inspect(place?: Vec2): GridCell | undefined {
    const valid = place === undefined || (Array.isArray(place) && place.length === 2 && place.every(Number.isFinite));
    checkOption('The place', place, valid, '[x, z] in world metres');
    this.place = place && [place[0], place[1]];
    const cell = this.updateInspector(this.view.tiles);
    return cell && moveCell(cell, this.view.origin);
  }

  /** Every renderer calls this before it draws. Tiles are stitched again without an event, so none would do. */
  override updateMatrixWorld(force?: boolean): void {
    const { tiles, volumeTiles, seaLevel } = this.view;
    const solid = volumeTiles.flatMap(({ tile, meshes }) =>
      meshes.filter(({ name }) => name !== 'water').map((mesh) => ({ mesh, level: tile.level })),
    );
    const meshes = tiles.length + solid.length > 0 ? [...tiles, ...solid].map(({ mesh }) => mesh) : this.models();
    const lines = (shape: typeof wireframeOf): Subject[] =>
      meshes.map((mesh) => ({ mesh, trace: (material) => new LineSegments(shape(mesh.geometry), material) }));
    const tint = (tile: ShownTile): Subject => ({
      mesh: tile.mesh,
      trace: (material) => new Mesh(tintOf(tile, seaLevel), material),
    });
    const wash = ({ mesh, level }: (typeof solid)[number]): Subject => ({
      mesh,
      trace: (material) => new Mesh(washOf(mesh.geometry, level), material),
    });
    this.edges.show(this.wireframe ? lines(wireframeOf) : []);
    this.spikes.show(this.normals ? lines(normalsOf) : []);
    this.tints.show(this.tiles ? [...tiles.map(tint), ...solid.map(wash)] : []);
    this.updateInspector(tiles);
    super.updateMatrixWorld(force);
  }

  /** Frees all that the overlays hold, and takes them out of the view. */
  override dispose(): void {
    this.inspect();
    for (const layer of [this.tints, this.edges, this.spikes]) layer.dispose();
    this.removeFromParent();
    super.dispose();
  }

  /** A world without terrain stands on a model, which the view draws as a batch of one. */
  private models(): Mesh[] {
    return (this.view.children as InstancedMesh[]).filter((child) => child.isInstancedMesh && child.count === 1);
  }

  private updateInspector(tiles: readonly ShownTile[]): GridCell | undefined {
    const [x, z] = this.place ?? [Number.NaN, Number.NaN];
    const shown = tiles.find(
      ({ tile: { bounds } }) => x >= bounds[0] && z >= bounds[1] && x <= bounds[2] && z <= bounds[3],
    );
    const version = shown && `${shown.mesh.id}/${versionOf(shown.mesh)}/${x},${z}`;
    if (version !== this.inspected?.version) {
      this.inspected?.inspector.dispose();
      this.inspected =
        shown && version ? { inspector: new TriangleInspector(cellAt(shown, x, z)), version } : undefined;
      if (this.inspected) this.add(this.inspected.inspector);
    }
    return this.inspected?.inspector.cell;
  }
}

function cellAt({ lattice, mesh }: ShownTile, x: number, z: number): GridCell {
  const along = ({ start, step, count }: typeof lattice.x, position: number): number =>
    clamp(Math.floor(position / step) - start, 0, count - 2);
  return inspectCell(mesh.geometry, {
    column: along(lattice.x, x),
    row: along(lattice.z, z),
    columns: lattice.x.count,
  });
}

function moveCell(cell: GridCell, origin: Vec3): GridCell {
  const point = ([x, y, z]: Vec3): Vec3 => [x + origin[0], y, z + origin[2]];
  const move = (triangle: CellTriangle): CellTriangle => {
    const [a, b, c] = triangle.positions;
    return { ...triangle, positions: [point(a), point(b), point(c)] };
  };
  return { ...cell, triangles: [move(cell.triangles[0]), move(cell.triangles[1])] };
}
