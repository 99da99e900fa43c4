import { readBlockEdits } from '../../io/block-edits/read-edits.js';
import { readVox } from '../../io/vox/read-vox.js';
import { countVoxels } from '../../io/vox/scene.js';
import { extentOfScene } from '../../io/vox/to-blocks.js';
import { MODEL_VOXEL_SIZE, voxToModel } from '../../io/vox/to-model.js';
import { formatCount } from '../../values/limits.js';
import { countTriangles } from '../../values/mesh.js';
import type { Outcome } from '../reporter.js';
import { figures, lines } from './inspect-text.js';

/** Cells or voxels of a scene that is still meshed in a moment, and whose triangles cannot pass their limit. */
const MOST_MESHED = { cells: 20_000_000, voxels: 1_500_000 };

export function describeVox(file: string, bytes: Uint8Array): Outcome {
  const { scene, version, warnings } = readVox(bytes);
  const { models, placements } = scene;
  const shown = placements.filter(({ hidden }) => !hidden);
  const voxels = countVoxels(models);
  const placedVoxels = countVoxels(shown.map(({ model }) => models[model]));
  const extent = extentOfScene(scene);
  const cells = extent.max.map((high, axis) => high - extent.min[axis]);
  const [min, max, size] = [extent.min, extent.max, cells].map((each) =>
    each.map((value) => Number((value * MODEL_VOXEL_SIZE).toFixed(6))),
  );
  const small = cells[0] * cells[1] * cells[2] <= MOST_MESHED.cells && placedVoxels <= MOST_MESHED.voxels;
  const triangles = small ? countTriangles(voxToModel(scene).meshes) : undefined;
  const hidden = placements.length - shown.length;
  return {
    text: lines(`${file}: a MagicaVoxel file, version ${version}`, {
      voxels: formatCount(voxels),
      models: formatCount(models.length),
      objects: `${formatCount(shown.length)} shown, with ${formatCount(placedVoxels)} voxels; ${hidden} hidden`,
      size: `${cells.join(' x ')} voxels with Y up; as a model, ${figures(size, ' x ')} m`,
      triangles: triangles === undefined ? undefined : formatCount(triangles),
    }),
    data: {
      kind: 'vox',
      version,
      voxels,
      models: models.map((model) => ({ size: model.size, voxels: countVoxels([model]) })),
      placements: shown.length,
      placedVoxels,
      cells,
      min,
      max,
      size,
      triangles,
    },
    warnings,
  };
}

export function describeEdits(file: string, bytes: Uint8Array): Outcome {
  const { edits, seed, revisions } = readBlockEdits(bytes);
  const counts = new Float64Array(edits.names.length + 1);
  for (const { cells } of edits.pages) for (const code of cells) counts[code]++;
  const blocks = edits.names.map((name, index) => [name, counts[index + 1]] as const);
  const total = blocks.reduce((sum, [, count]) => sum + count, 0);
  return {
    text: lines(`${file}: block edits`, {
      edits: formatCount(total),
      blocks: blocks.map(([name, count]) => `${formatCount(count)} ${name}`).join(', ') || undefined,
      seed,
      revisions:
        Object.entries(revisions)
          .map((entry) => entry.join(' '))
          .join(', ') || undefined,
    }),
    data: { kind: 'blockEdits', edits: total, blocks: Object.fromEntries(blocks), seed, revisions },
  };
}
