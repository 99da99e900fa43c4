import { viewOf } from '../../values/bytes.js';
import { checkLimit } from '../../values/limits.js';
import type { Problem } from '../../values/problem.js';
import { toBytes } from '../bytes.js';
import { type ChunkReader, chunksOf, damagedVox, SIGNATURE } from './chunks.js';
import { defaultColors, type Finish, readColors, readMaterial } from './palette.js';
import { NO_ROTATION } from './rotation.js';
import { LARGEST_SIZE, PALETTE_SIZE, strayVoxel, type VoxModel, type VoxPlacement, type VoxScene } from './scene.js';
import { SceneGraph } from './scene-graph.js';

/** What `readVox` gives. */
export interface VoxReading {
  scene: VoxScene;
  /** Of the file's format: 150 or 200, so far. */
  version: number;
  warnings: Problem[];
}

function readModel(sizeChunk: ChunkReader, chunk: ChunkReader): VoxModel {
  const size = [sizeChunk.integer(), sizeChunk.integer(), sizeChunk.integer()] as const;
  if (size.some((side) => side < 0 || side > LARGEST_SIZE)) sizeChunk.fail(`gives the size ${size.join(' by ')}`);
  // A copy: `slice` would not make one of Node's Buffer.
  const model = { size, voxels: new Uint8Array(chunk.bytes(4 * chunk.count(4, 'voxels'))) };
  const stray = strayVoxel(model);
  if (stray) chunk.fail(`has a voxel at [${stray.join(', ')}], outside its size of ${size.join(' by ')}`);
  return model;
}

/** Before there were scenes, a model stood on the origin, and any others were the later frames of its animation. */
function standAlone({ size }: VoxModel, model: number): VoxPlacement {
  return { model, rotation: NO_ROTATION, position: [0, 0, size[2] >> 1], hidden: model > 0 };
}

/**
 * Reads a MagicaVoxel .vox file of any version. Chunks that it does not know are skipped, and an animation gives its
 * first frame. The result shares no memory with `file`.
 *
 * @example
 * const { scene } = readVox(bytes);
 * const mesh = meshBlocks(voxToBlocks(scene), { voxelSize: 0.1 });
 */
export function readVox(file: Uint8Array | ArrayBuffer): VoxReading {
  const models: VoxModel[] = [];
  const graph = new SceneGraph();
  const finishes = new Map<number, Finish>();
  let colors: string[] | undefined;
  let sizeChunk: ChunkReader | undefined;
  const unfilled = 'is not followed by voxels';
  const bytes = toBytes(file);
  for (const chunk of chunksOf(bytes)) {
    if (chunk.id === 'SIZE') {
      sizeChunk?.fail(unfilled);
      sizeChunk = chunk;
    } else if (chunk.id === 'XYZI') {
      checkLimit('voxNodes', models.length + 1, 'models in this file', 'Merge some of them.');
      models.push(readModel(sizeChunk ?? chunk.fail('has no SIZE chunk before it'), chunk));
      sizeChunk = undefined;
    } else if (chunk.id === 'RGBA') colors = readColors(chunk);
    else if (chunk.id === 'LAYR') graph.addLayer(chunk);
    else if (['nTRN', 'nGRP', 'nSHP'].includes(chunk.id)) graph.addNode(chunk);
    else if (chunk.id === 'MATL' || chunk.id === 'MATT') {
      const [color, finish] = readMaterial(chunk);
      if (color >= 1 && color <= PALETTE_SIZE) finishes.set(color, finish);
    }
  }
  sizeChunk?.fail(unfilled);
  if (models.length === 0 && graph.isEmpty && !colors) throw damagedVox('it has no model and no palette');

  const placements = graph.isEmpty ? models.map(standAlone) : graph.flatten(models.length);
  const palette = (colors ?? defaultColors()).map((color, index) => ({ color, ...finishes.get(index + 1) }));
  const animated = graph.isEmpty ? models.length > 1 : graph.animated;
  const dropped = { code: 'MODEL_PART_DROPPED', message: 'It is an animation, and only its first frame is shown.' };
  const version = viewOf(bytes).getInt32(SIGNATURE.length, true);
  return { scene: { models, placements, palette }, version, warnings: animated ? [dropped] : [] };
}
