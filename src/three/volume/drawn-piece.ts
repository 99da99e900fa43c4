import { Box3, type BufferAttribute, Mesh, Sphere, Vector3 } from 'three';
import { placeAbout } from '../../mesh/join-meshes.js';
import type { Vec3 } from '../../values/box.js';
import { between, lengthOf } from '../../values/vectors.js';
import type { Piece } from '../../workers/volume-view-jobs.js';
import { toThreeGeometry } from '../geometry.js';
import { distanceToExtent } from './volume-tree.js';

/** Positions about an old origin will do for a while, if that is no farther than this many times the camera. */
const FARTHEST_ANCHOR = 64;
/** Blended triangles are put in order out to this many times the piece's own size. */
const SORTED_SIZES = 6;
/** And again when the camera has moved this share of its distance, or of that size. */
const RESORT_DISTANCE = 0.1;
const RESORT_SIZE = 0.01;

/**
 * A piece of a tile in the scene. Pieces hold scene positions and share one matrix: with a matrix each, the GPU would
 * round a shared vertex two ways, and single pixels of sky would sparkle along the borders.
 */
export class DrawnPiece {
  readonly object: Mesh;
  /** The origin that its positions are about. */
  private anchor: Vec3 | undefined;
  private sortedFrom: Vec3 | undefined;
  /** By attribute, once seams have changed any. */
  private readonly ownShading = new Map<string, BufferAttribute['array']>();
  private readonly sorts: boolean;
  private readonly size: number;

  constructor(readonly piece: Piece) {
    const { mesh, role, extent } = piece;
    const blended = mesh.groups[0].material?.alphaMode === 'BLEND';
    // Layers of one colour blend alike in any order.
    this.sorts = blended && role !== 'water';
    this.size = lengthOf(between(extent.min, extent.max));
    const indices = this.sorts ? mesh.indices.slice() : mesh.indices;
    this.object = new Mesh(toThreeGeometry({ ...mesh, indices, positions: new Float32Array(mesh.positions.length) }));
    this.object.name = role;
    this.object.castShadow = !blended && role !== 'water';
    this.object.receiveShadow = true;
    this.object.matrixAutoUpdate = false;
  }

  /** Puts it in its place. Unless `exact`, a piece that is far enough away is only moved, and keeps its positions. */
  place(origin: Vec3, eye: Vec3, exact: boolean): void {
    const { object, anchor, piece } = this;
    if (anchor === origin) return;
    const near = (from: Vec3): boolean =>
      distanceToExtent(piece.extent, from) < FARTHEST_ANCHOR * (distanceToExtent(piece.extent, eye) + this.size);
    if (exact || !anchor || !near(anchor)) this.anchorAt(origin);
    object.position.fromArray(between(origin, this.anchor as Vec3));
    object.updateMatrix();
  }

  /** Puts blended triangles in order from far to near, if the camera has moved enough. With `exact`, any way is enough. */
  sort(eye: Vec3, exact: boolean): void {
    const { sortedFrom, size, piece } = this;
    if (!this.sorts) return;
    const distance = distanceToExtent(piece.extent, eye);
    const allowed = exact ? 0 : RESORT_DISTANCE * distance + RESORT_SIZE * size;
    if (!exact && distance > SORTED_SIZES * size) return;
    if (sortedFrom && lengthOf(between(sortedFrom, eye)) <= allowed) return;
    this.sortedFrom = eye;

    const { origin, positions, indices } = piece.mesh;
    const from = between(origin, eye);
    const depths = new Float64Array(indices.length / 3);
    for (let triangle = 0; triangle < depths.length; triangle++) {
      for (let axis = 0; axis < 3; axis++) {
        let away = -3 * from[axis];
        for (let corner = 0; corner < 3; corner++) away += positions[3 * indices[3 * triangle + corner] + axis];
        depths[triangle] += away * away;
      }
    }
    const order = Uint32Array.from(depths.keys()).sort((a, b) => depths[b] - depths[a]);
    const index = this.object.geometry.index as BufferAttribute;
    for (let at = 0; at < indices.length; at++) index.array[at] = indices[3 * order[Math.floor(at / 3)] + (at % 3)];
    index.needsUpdate = true;
  }

  /** Takes the shading of these seams at the vertices that they share with it, and its own everywhere else. */
  shadeLike(seams: readonly DrawnPiece[]): void {
    if (seams.length + this.ownShading.size === 0) return;
    for (const [name, attribute] of Object.entries(
      this.object.geometry.attributes as Record<string, BufferAttribute>,
    )) {
      if (name === 'position') continue;
      const own = this.ownShading.get(name) ?? attribute.array;
      this.ownShading.set(name, own);
      attribute.array = seams.length > 0 ? own.slice() : own;
      for (const { piece, object } of seams) {
        const theirs = object.geometry.attributes[name] as BufferAttribute;
        for (const [from, vertex] of piece.seam?.shared?.entries() ?? []) attribute.copyAt(vertex, theirs, from);
      }
      attribute.needsUpdate = true;
    }
  }

  private anchorAt(origin: Vec3): void {
    const { geometry } = this.object;
    const { mesh, extent } = this.piece;
    this.anchor = origin;
    placeAbout(mesh, origin, geometry.attributes.position.array as Float32Array);
    geometry.attributes.position.needsUpdate = true;
    const [min, max] = [extent.min, extent.max].map(
      (corner) => new Vector3(...between(origin, corner).map(Math.fround)),
    );
    geometry.boundingBox = new Box3(min, max);
    geometry.boundingSphere = geometry.boundingBox.getBoundingSphere(new Sphere());
  }
}
