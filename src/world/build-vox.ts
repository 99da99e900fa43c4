import { colorOfBlock } from '../io/vox/block-color.js';
import { anchorOf, type Piece, sceneOfPieces, splitIntoModels } from '../io/vox/pieces.js';
import { countVoxels, type VoxModel } from '../io/vox/scene.js';
import { encodeVox } from '../io/vox/write-vox.js';
import type { BlocksVolume } from '../nodes/voxel/volume.js';
import { checkLimit } from '../values/limits.js';
import { WorldloomError } from '../values/problem.js';
import type { VolumeTile } from '../values/volume.js';
import type { Written } from './build.js';
import type { Generation } from './generation.js';
import { VolumePass } from './volume-pass.js';

const SMALLER = 'Output a part with --window.';

/** The blocks whose middles lie in the output, in all the layers that its tiles reach. */
function cellsToWrite({ generation: { box }, cellSize }: VolumePass, tiles: readonly VolumeTile[]): Piece {
  const low = tiles.reduce((least, { extent }) => Math.min(least, extent.min[1]), tiles[0]?.extent.min[1] ?? 0);
  const high = tiles.reduce((most, { extent }) => Math.max(most, extent.max[1]), low);
  const [west, floor, north, east, top, south] = [box[0], low, box[1], box[2], high, box[3]].map(
    (metres) => Math.ceil(metres / cellSize - 0.5) + 0,
  );
  return { origin: [west, floor, north], size: [east - west, top - floor, south - north] };
}

export function buildVox(generation: Generation): Promise<Written> {
  const { output } = generation.world;
  if (output.kind !== 'volume' || output.form !== 'blocks') {
    const message = 'A .vox file holds blocks, and this world is not the output of a "voxels" node. Build it to .glb.';
    throw new WorldloomError('WRONG_INPUT', message);
  }
  const pass = new VolumePass(generation, output, 0);
  const columns = cellsToWrite(pass, []).size;
  checkLimit('voxColumns', columns[0] * columns[2], 'columns of blocks in one .vox file', SMALLER);
  return pass.perform(async (tiles) => {
    const whole = cellsToWrite(pass, tiles);
    const { size } = whole;
    checkLimit('voxCells', size[0] * size[1] * size[2], `cells (${size.join(' by ')}) in one .vox file`, SMALLER);
    const models: VoxModel[] = [];
    await generation.each('voxModel', splitIntoModels(whole), (model) => void models.push(model));
    const scene = sceneOfPieces(whole, models, (output as BlocksVolume).blockWorld().blocks.map(colorOfBlock));
    const voxels = countVoxels(models);
    if (voxels > 0) generation.count('ground', scene.models.length);
    else {
      const message = `There is no block in [${generation.box.join(', ')}].`;
      generation.warnings.push({ code: 'EMPTY_VOLUME', message, node: output.node });
    }
    return { chunks: encodeVox(scene), vox: { voxels, size, origin: anchorOf(whole), voxelSize: output.cellSize } };
  });
}
