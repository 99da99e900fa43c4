import { Box3, type Intersection, Matrix4, Mesh, type Object3D, type Ray, Raycaster, Vector3 } from 'three';
import { tileCells } from '../terrain/land-tiles.js';
import type { Vec3 } from '../values/box.js';
import type { MasonryPart } from '../values/bricks.js';
import { formatId } from '../values/ids.js';
import { TRANSFORM_STRIDE } from '../values/things.js';
import { between } from '../values/vectors.js';
import { checkOption } from '../world/check-options.js';
import { standInFor } from './buildings/part-shapes.js';
import type { HeldPart } from './buildings/seated-parts.js';
import type { Chunk } from './chunk.js';
import type { GroundStream } from './ground-stream.js';
import { HIDDEN, type ThingGroup } from './thing-group.js';
import type { ThingStream } from './thing-stream.js';
import type { VolumeStream } from './volume/volume-stream.js';

/** What a ray met. */
export interface Picked {
  /** The same as in every export. For ground and sea, that of the default tile there; in a volume, of the shown one. */
  readonly id: string;
  readonly role: string;
  readonly node: string;
  /** In world metres. */
  readonly point: Vec3;
  /** From the ray's origin. */
  readonly distance: number;
}

/** What a coarse tile adds to the id of a piece of road or river. */
const COARSE_SUFFIX = /\/-?\d+,-?\d+@\d+$/;

/** Whether the ray, seen from above, passes within reach of the chunk's things. */
function passesOver({ origin, direction }: Ray, { box, overhang, range }: Chunk, sceneOrigin: Vec3): boolean {
  if (!range) return true;
  const x = (box[0] + box[2]) / 2 - sceneOrigin[0] - origin.x;
  const z = (box[1] + box[3]) / 2 - sceneOrigin[2] - origin.z;
  const along = Math.max((x * direction.x + z * direction.z) / (direction.x ** 2 + direction.z ** 2) || 0, 0);
  const radius = Math.hypot(box[2] - box[0], box[3] - box[1]) / 2 + overhang;
  return Math.hypot(x - along * direction.x, z - along * direction.z) <= radius;
}

/** Finds the nearest of all that is shown, working in the view's own space. */
export class Picker {
  nearest: Picked | undefined;
  private readonly raycaster = new Raycaster();
  private readonly standIn = new Mesh();
  private readonly unitsPerMeter: number;

  constructor(
    given: Raycaster,
    view: Object3D,
    private readonly origin: Vec3,
  ) {
    checkOption('What picks', given?.constructor?.name, given?.ray?.origin !== undefined, 'a three.js Raycaster');
    const { ray, near, far } = given;
    view.updateWorldMatrix(true, false);
    this.unitsPerMeter = view.matrixWorld.getMaxScaleOnAxis();
    this.raycaster.ray.copy(ray).applyMatrix4(new Matrix4().copy(view.matrixWorld).invert());
    this.raycaster.near = near / this.unitsPerMeter;
    this.raycaster.far = far / this.unitsPerMeter;
  }

  pickGround({ shown, land }: GroundStream): void {
    const cells = tileCells(land.cellSize, undefined);
    for (const tile of shown) {
      for (const mesh of tile.meshes) {
        this.standIn.matrixWorld.copy(mesh.matrix);
        const found = this.cast(mesh);
        if (!found) continue;
        const { corner, ...hit } = found;
        const batch = tile.batches.get(mesh);
        const part = batch?.parts.find(({ start, count }) => corner < start + count);
        if (batch && part) {
          this.nearest = { ...hit, id: part.id.replace(COARSE_SUFFIX, ''), role: batch.role, node: batch.node };
          continue;
        }
        const x = Math.floor(hit.point[0] / land.cellSize[0] / cells[0]);
        const z = Math.floor(hit.point[2] / land.cellSize[1] / cells[1]);
        const role = mesh === tile.water ? 'water' : 'ground';
        this.nearest = {
          ...hit,
          id: `${land.salt}/${x},${z}${role === 'water' ? '/water' : ''}`,
          role,
          node: land.node,
        };
      }
    }
  }

  pickVolume({ shown }: VolumeStream): void {
    const box = new Box3();
    for (const { drawn, groups, tile } of shown) {
      for (const { object, piece } of drawn) {
        this.standIn.matrixWorld.copy(object.matrix);
        const hit = this.cast(object);
        if (hit)
          this.nearest = { point: hit.point, distance: hit.distance, id: piece.id, role: piece.role, node: piece.node };
      }
      for (const group of groups) {
        box.min.fromArray(between(this.origin, tile.extent.min));
        box.max.fromArray(between(this.origin, tile.extent.max));
        if (this.raycaster.ray.intersectsBox(box.expandByScalar(group.overhang))) this.pickGroup(group, group.overhang);
      }
    }
  }

  pickThings({ chunks }: ThingStream): void {
    for (const chunk of chunks) {
      if (!passesOver(this.raycaster.ray, chunk, this.origin)) continue;
      for (const group of chunk.groups) this.pickGroup(group, chunk.overhang);
    }
  }

  /** It meets their cheap form, which lies within a few centimetres of the bricks. */
  pickBuildings(parts: Iterable<Pick<HeldPart, 'part' | 'node' | 'lift'>>, idOf: (part: MasonryPart) => string): void {
    const [box, shift] = [new Box3(), new Vector3()];
    const { ray } = this.raycaster;
    for (const { part, node, lift } of parts) {
      if (lift === Infinity) continue;
      box.min.fromArray(part.extent.min);
      box.max.fromArray(part.extent.max);
      box.translate(shift.set(-this.origin[0], lift, -this.origin[2]));
      if (!ray.intersectsBox(box) || box.distanceToPoint(ray.origin) > this.raycaster.far) continue;
      const object = standInFor(part, lift, this.origin);
      this.standIn.matrixWorld.copy(object.matrix);
      const hit = this.cast(object);
      if (hit) this.nearest = { point: hit.point, distance: hit.distance, id: idOf(part), role: part.role, node };
    }
  }

  private pickGroup({ instances, transforms, levels, lifts, slots, look }: ThingGroup, overhang: number): void {
    const anchor = new Vector3();
    for (let row = 0; look && row < instances.count; row++) {
      if (levels[row] === HIDDEN) continue;
      const at = row * TRANSFORM_STRIDE;
      anchor.set(
        transforms[at] - this.origin[0],
        transforms[at + 1] - this.origin[1] + lifts[row],
        transforms[at + 2] - this.origin[2],
      );
      if (this.raycaster.ray.distanceSqToPoint(anchor) > overhang * overhang) continue;
      for (const object of look.batches[levels[row]].objects) {
        object.getMatrixAt(slots[row], this.standIn.matrixWorld);
        const hit = this.cast(object);
        if (hit)
          this.nearest = {
            point: hit.point,
            distance: hit.distance,
            id: formatId(instances.ids, row),
            role: instances.role,
            node: instances.node,
          };
      }
    }
  }

  /** A hit that is nearer than any so far. */
  private cast({ geometry, material }: Mesh): (Pick<Picked, 'point' | 'distance'> & { corner: number }) | undefined {
    const hits: Intersection[] = [];
    this.standIn.geometry = geometry;
    this.standIn.material = material;
    this.standIn.raycast(this.raycaster, hits);
    const [hit] = hits.sort((a, b) => a.distance - b.distance);
    if (!hit) return undefined;
    this.raycaster.far = hit.distance;
    const { x, y, z } = hit.point;
    return {
      point: [x + this.origin[0], y + this.origin[1], z + this.origin[2]],
      distance: hit.distance * this.unitsPerMeter,
      corner: 3 * (hit.faceIndex ?? 0),
    };
  }
}
