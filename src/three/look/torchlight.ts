// A dungeon's flames are too many to be lights. They are summed on a map seen from above, from which a shader reads
// how much firelight reaches a place, and from where.

import { diffuseColor, normalWorld, positionWorld, renderGroup, texture, uniform, vec3 } from 'three/tsl';
import {
  Box3,
  DataTexture,
  DataUtils,
  HalfFloatType,
  LinearFilter,
  MathUtils,
  type Node,
  RGBAFormat,
  Vector3,
} from 'three/webgpu';
import type { ThingGroup } from '../thing-group.js';
import type { WorldView } from '../world-view.js';
import { burns, type Flame, flamesOf } from './flames.js';

const TEXELS = 384;
/** Metres: the side of a texel and of the map, and the steps in which the map follows the camera. */
const TEXEL = 0.5;
const SIDE = TEXELS * TEXEL;
const STRIDE = 16;
/** Metres from a flame at which its light has halved, and at which it ends. */
const HALVED = 2.2;
const REACH = 9;
const FIRE = [2.4, 1.1, 0.3] as const;
/** What reaches every corner. */
const GLOOM = [0.085, 0.05, 0.025] as const;

/** Adds a flame's light to each texel near it, and times that its height and its bearing. Its place is about the map's corner. */
function addFlame(sums: Float32Array, { x, y, z }: Vector3, power: number): void {
  // The rim stays dark, since all that is off the map reads it.
  const texelAt = (metres: number): number => MathUtils.clamp(Math.floor(metres / TEXEL), 1, TEXELS - 1);
  for (let row = texelAt(z - REACH); row < texelAt(z + REACH); row++) {
    for (let column = texelAt(x - REACH); column < texelAt(x + REACH); column++) {
      const east = x - (column + 0.5) * TEXEL;
      const south = z - (row + 0.5) * TEXEL;
      const squared = east * east + south * south;
      const light = (power * Math.max(1 - squared / REACH ** 2, 0) ** 2) / (1 + squared / HALVED ** 2);
      const bearing = light / Math.sqrt(squared + TEXEL ** 2);
      const at = 4 * (row * TEXELS + column);
      sums[at] += bearing * east;
      sums[at + 1] += light * y;
      sums[at + 2] += bearing * south;
      sums[at + 3] += light;
    }
  }
}

export class Torchlight {
  /** Made for the first material that needs it. */
  private map: DataTexture | undefined;
  /** The map's north-west corner at the height of the lowest flame: in the world, and in the scene. */
  private readonly corner = new Vector3(Number.NaN);
  private readonly inScene = uniform(new Vector3()).setGroup(renderGroup);
  private groups: readonly ThingGroup[] = [];
  private flames: readonly Flame[] = [];
  private readonly extent = new Box3();

  /** What a surface gives back of it. */
  reflected(): Node<'vec3'> {
    this.map ??= Object.assign(
      new DataTexture(new Uint16Array(4 * TEXELS ** 2), TEXELS, TEXELS, RGBAFormat, HalfFloatType),
      {
        magFilter: LinearFilter,
        minFilter: LinearFilter,
        needsUpdate: true,
      },
    );
    const place = positionWorld.sub(this.inScene).toVar();
    const sums = texture(this.map, place.xz.div(SIDE)).toVar();
    const mean = sums.xyz.div(sums.w.max(1e-4)).toVar();
    const above = mean.y.sub(place.y).div(HALVED).toVar();
    const facing = normalWorld
      .dot(vec3(mean.x, above.clamp(-1, 1), mean.z))
      .mul(0.7)
      .add(0.3)
      .max(0);
    const direct = sums.w.mul(facing).div(above.pow2().add(1));
    // So that forms still show far from any flame.
    const modelling = normalWorld
      .dot(vec3(0.62, 0.6, 0.5))
      .pow2()
      .mul(1.3)
      .add(0.5);
    return diffuseColor.rgb.mul(
      vec3(...FIRE)
        .mul(direct)
        .add(vec3(...GLOOM).mul(modelling)),
    );
  }

  /** Draws the map again if other flames are loaded, or the eye, in the scene, has gone far. */
  follow(view: WorldView, eye: Vector3): void {
    if (!this.map) return;
    const changed = this.gather(view);
    const corner = this.cornerFor(view.toWorld(eye));
    if (changed || !corner.equals(this.corner)) this.draw(this.map, this.corner.copy(corner));
    view.toScene(corner, this.inScene.value);
  }

  dispose(): void {
    this.map?.dispose();
  }

  /** Returns whether the flames have changed. */
  private gather(view: WorldView): boolean {
    const chunks = [...(view.streams?.things.chunks ?? [])];
    const groups = chunks.flatMap((chunk) => chunk.groups.filter(({ instances }) => burns(instances)));
    if (groups.length === this.groups.length && groups.every((group, at) => group === this.groups[at])) return false;
    this.groups = groups;
    this.flames = groups.flatMap(({ instances }) => flamesOf(instances));
    this.extent.setFromPoints(this.flames.map(({ position }) => position));
    return true;
  }

  /** The map lies as near the eye as it can without leaving out flames on one side for emptiness on the other. */
  private cornerFor(eye: Vector3): Vector3 {
    if (this.extent.isEmpty()) return new Vector3();
    const { min, max } = this.extent;
    const [x, z] = (['x', 'z'] as const).map((axis) => {
      const first = min[axis] - REACH - TEXEL;
      const last = Math.max(max[axis] + REACH + TEXEL - SIDE, first);
      return MathUtils.clamp(STRIDE * Math.round(eye[axis] / STRIDE) - SIDE / 2, first, last);
    });
    return new Vector3(x, min.y, z);
  }

  private draw(map: DataTexture, corner: Vector3): void {
    const sums = new Float32Array(4 * TEXELS ** 2);
    for (const { position, power } of this.flames) addFlame(sums, position.clone().sub(corner), power);
    const halves = map.image.data as Uint16Array;
    for (let at = 0; at < sums.length; at++) halves[at] = sums[at] && DataUtils.toHalfFloat(sums[at]);
    map.needsUpdate = true;
  }
}
