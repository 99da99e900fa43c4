import type { BufferGeometry, Texture, WebGPURenderer } from 'three/webgpu';
import { fitBrick } from '../../masonry/meshes/fit-brick.js';
import { type MasonryLookOptions, masonryLook } from '../../masonry/meshes/look.js';
import type { Vec3 } from '../../values/box.js';
import { checkKeys } from '../../values/check-keys.js';
import type { MasonryLook } from '../../values/masonry.js';
import type { Mesh, MeshAttribute } from '../../values/mesh.js';
import { checkOption } from '../../world/check-options.js';
import { checkInitialised, checkRenderer } from '../culling/check-renderer.js';
import { checkBrickDistance, checkOrigin } from '../view-options.js';

/** Options of `MasonryView`. */
export interface MasonryViewOptions extends Pick<MasonryLookOptions, 'palette'> {
  /** Initialised, on WebGPU or on its WebGL2 fallback. */
  renderer: WebGPURenderer;
  /** An image of 4 x 4 cells, row by row from the top left, in place of the colours. It stays yours to dispose of. */
  atlas?: Texture;
  /** It is stretched to fill each brick: X is the length, and the faces look along Z. Tiles, timber and glass keep theirs. */
  brickMesh?: BufferGeometry;
  /** The place in the world that starts as the scene's origin. Its y must be 0. Default [0, 0, 0]. */
  origin?: Vec3;
  /** Metres beyond which a stretch of wall or a roof takes its cheap form. Default: 200, or 90 on WebGL2. */
  brickDistance?: number;
}

export function checkMasonryViewOptions(options: MasonryViewOptions): void {
  checkKeys(options, 'renderer palette atlas brickMesh origin brickDistance');
  const { renderer, atlas, brickMesh, origin = [0, 0, 0] } = options;
  checkRenderer(renderer);
  checkInitialised(renderer);
  checkOption(
    'atlas',
    atlas?.constructor?.name ?? atlas,
    atlas === undefined || atlas?.isTexture,
    'a three.js Texture',
  );
  const shaped = brickMesh === undefined || (brickMesh?.isBufferGeometry && brickMesh.hasAttribute('position'));
  checkOption('brickMesh', brickMesh?.type ?? brickMesh, shaped, 'a three.js BufferGeometry with positions');
  checkOrigin(origin);
  checkBrickDistance(options.brickDistance);
}

function meshOf(geometry: BufferGeometry): Mesh {
  const read = (name: string, size: 2 | 3): MeshAttribute => {
    const attribute = geometry.getAttribute(name);
    const values = new Float32Array(size * attribute.count);
    return { size, values: values.map((_, at) => attribute.getComponent(Math.floor(at / size), at % size)) };
  };
  const positions = read('position', 3).values as Float32Array;
  const indices = Uint32Array.from(geometry.index?.array ?? new Array(positions.length / 3).keys());
  const attributes = {
    ...(geometry.hasAttribute('normal') && { NORMAL: read('normal', 3) }),
    ...(geometry.hasAttribute('uv') && { TEXCOORD_0: read('uv', 2) }),
  };
  return { origin: [0, 0, 0], positions, indices, attributes, groups: [] };
}

/** Its atlas is decoded already, so it stays out of the look. */
export function lookOf({ palette, brickMesh }: MasonryViewOptions): MasonryLook {
  return masonryLook({ palette, brick: brickMesh && fitBrick([meshOf(brickMesh)]) });
}
