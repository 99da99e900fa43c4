import { URL_START } from '../values/location.js';
import { nodeModule } from '../workers/platform.js';
import { realTarget } from './replace-file.js';

/** The path to a file from the folder of another, with forward slashes. */
export function pathFrom(file: string, location: string): string {
  const path = nodeModule('node:path');
  if (!path || URL_START.test(location)) return location;
  const folder = path.dirname(path.resolve(file));
  const plain = path.relative(folder, location);
  // Behind a link, ".." leads elsewhere than it seems to.
  const real = realFolder(path, folder);
  const sound = realTarget(path.resolve(real, plain)) === realTarget(path.resolve(location));
  return (sound ? plain : path.relative(real, realTarget(location))).replaceAll(path.sep, '/');
}

/** Where a folder is, or will be once it is made. */
function realFolder(path: typeof import('node:path'), folder: string): string {
  const parent = path.dirname(folder);
  return parent === folder ? folder : realTarget(path.join(realFolder(path, parent), path.basename(folder)));
}
