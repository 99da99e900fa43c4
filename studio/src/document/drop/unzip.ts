import { unzipSync } from 'fflate';
import { isWorldFile } from 'worldloom/editing';
import { LIMITS } from 'worldloom/values';
import { messageOf } from '../../app/notices.js';
import { plainPath } from '../../workspace/paths.js';
import type { Incoming } from '../import-files.js';

/** Hidden files, what lies above the top, and the copies that a Mac adds. */
const PASSED_OVER = /(^|\/)(\.|__MACOSX\/|node_modules\/)|^\/|:/;

/** The files in a zip that a world can use, such as those that "World document" exports. */
export function unzip({ path, bytes }: Incoming): Incoming[] {
  let size = 0;
  const filter = ({ name, originalSize }: { name: string; originalSize: number }): boolean => {
    if (!isWorldFile(name) || PASSED_OVER.test(plainPath(name))) return false;
    size += originalSize;
    if (size > LIMITS.fileBytes) throw new Error('it holds more than 2 GB');
    return true;
  };
  try {
    return Object.entries(unzipSync(bytes, { filter })).map(([name, bytes]) => ({ path: plainPath(name), bytes }));
  } catch (error) {
    throw new Error(`${path} cannot be unpacked: ${messageOf(error)}.`);
  }
}
