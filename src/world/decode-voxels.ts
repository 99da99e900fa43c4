// The files of block worlds as nodes receive them. Most worlds name none, so this loads when first needed.

import { type Provenance, readBlockEdits } from '../io/block-edits/index.js';
import { readVox } from '../io/vox/read-vox.js';
import { voxToBlocks } from '../io/vox/to-blocks.js';
import { voxToModel } from '../io/vox/to-model.js';
import { contentHash } from '../math/content-hash.js';
import { WorldloomError } from '../values/problem.js';
import type { Decoded } from './load-files.js';

export function decodeVox(bytes: Uint8Array, format: 'model' | 'blocks'): Decoded {
  const { scene, warnings } = readVox(bytes);
  const hash = contentHash(format, bytes);
  if (format === 'model') return { hash, data: voxToModel(scene), warnings };
  const data = voxToBlocks(scene);
  if (data.cells.length === 0) throw new WorldloomError('INVALID_FILE', 'No voxel of it shows: it is empty or hidden.');
  return { hash, data, warnings };
}

export function decodeBlockEdits(bytes: Uint8Array, world: Provenance | undefined): Decoded {
  const { edits, warnings } = readBlockEdits(bytes, world);
  return { hash: contentHash('blockEdits', bytes), data: edits, warnings };
}
