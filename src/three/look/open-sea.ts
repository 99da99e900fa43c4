import { float, renderGroup, uniform } from 'three/tsl';
import { BufferGeometry, Float32BufferAttribute, MathUtils, Mesh, type MeshLambertNodeMaterial } from 'three/webgpu';
import type { Box } from '../../values/box.js';
import type { Air } from './air.js';
import type { Sight } from './sight.js';
import { waterMaterial } from './water-material.js';

/** How far out it reaches, in sizes of the world, ring by ring: triangles that are too long shade badly. */
const RINGS = [0, 0.25, 1, 4, 16, 40];

/** Rings of quads around a rectangle that is centred on the origin. */
function frameGeometry(width: number, depth: number): BufferGeometry {
  const positions = RINGS.flatMap((ring) => {
    const [x, z] = [width, depth].map((side) => side / 2 + ring * Math.max(width, depth));
    return [-x, 0, -z, -x, 0, z, x, 0, z, x, 0, -z];
  });
  const indices = Array.from({ length: 4 * (RINGS.length - 1) }, (_, corner) => {
    const next = corner % 4 === 3 ? corner - 3 : corner + 1;
    return [corner, corner + 4, next, next, corner + 4, next + 4];
  });
  return new BufferGeometry()
    .setIndex(indices.flat())
    .setAttribute('position', new Float32BufferAttribute(positions, 3))
    .setAttribute(
      'normal',
      new Float32BufferAttribute(
        positions.map((_, at) => Number(at % 3 === 1)),
        3,
      ),
    );
}

/** From an island, the sea runs on to the horizon. It fades away as the camera leaves, and the diorama appears. */
export class OpenSea extends Mesh<BufferGeometry, MeshLambertNodeMaterial> {
  private readonly presence = uniform(0).setGroup(renderGroup);
  private readonly depth = uniform(0).setGroup(renderGroup);

  constructor(
    air: Air,
    private readonly box: Box,
    private readonly seaLevel: number,
  ) {
    super(frameGeometry(box[2] - box[0], box[3] - box[1]));
    this.material = waterMaterial(air, this.depth);
    this.material.opacityNode = float(this.presence);
    this.receiveShadow = true;
  }

  /** `rim` is the highest and the mean height of the ground along the world's edge. */
  follow({ eye, origin }: Sight, rim: { highest: number; mean: number }): void {
    const [minX, minZ, maxX, maxZ] = this.box;
    this.position.set((minX + maxX) / 2, this.seaLevel, (minZ + maxZ) / 2).sub(origin);
    const { x, y, z } = eye.clone().sub(this.position);
    const away = Math.max(
      Math.abs(x) / (maxX - minX),
      Math.abs(z) / (maxZ - minZ),
      (1.5 * y) / Math.min(maxX - minX, maxZ - minZ),
    );
    this.presence.value = 1 - MathUtils.smoothstep(away, 0.5, 0.6);
    this.depth.value = this.seaLevel - rim.mean;
    this.visible = rim.highest < this.seaLevel && this.presence.value > 0;
  }

  override dispose(): void {
    this.geometry.dispose();
    this.material.dispose();
  }
}
