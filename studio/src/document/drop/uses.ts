// What can be done with a dropped file, in the open world or as the start of a new one.

import { isDataFile } from '../../workspace/paths.js';
import type { Incoming } from '../import-files.js';
import { dataUses } from './data-uses.js';
import { checkModel, modelUses } from './model-uses.js';
import { rasterUses } from './raster-uses.js';
import { nodesOfType, patternWorld, type Setting, setOn, type Use } from './use.js';

/** The likeliest first. It throws if the file cannot be read, and gives none if it needs a world that is not open. */
export async function usesOf(file: Incoming, setting: Setting): Promise<Use[]> {
  const { path } = file;
  if (/\.(glb|gltf|vox)$/i.test(path)) {
    await checkModel(file, setting);
    return modelUses(setting);
  }
  if (/\.(xml|tm[xj])$/i.test(path)) return [patternWorld(/\.xml$/i.test(path) ? 'tileset' : 'sample')];
  if (isDataFile(path)) return dataUses(file, setting);
  if (/\.blockedits$/i.test(path))
    return nodesOfType(setting.data, 'voxels').map((node) =>
      setOn(node, 'edits', `Lay these edits over ${node}`, 'In place of any that it has.'),
    );
  return rasterUses(file, setting);
}
