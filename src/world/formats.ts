import { WorldloomError } from '../values/problem.js';
import { suggest } from '../values/suggest.js';
import { extensionOf } from '../values/text.js';
import type { BuildFormat } from './build.js';

const FORMAT_OF_EXTENSION: Readonly<Record<string, BuildFormat>> = {
  '.glb': 'glb',
  '.gltf': 'gltf',
  '.json': 'json',
  '.png': 'png',
  '.r16': 'r16',
  '.raw': 'r16',
  '.tif': 'tif',
  '.tiff': 'tif',
  '.tmj': 'tmj',
  '.tmx': 'tmx',
  '.usd': 'usda',
  '.usda': 'usda',
  '.usdz': 'usdz',
  '.vox': 'vox',
};

/** Whether a name has the extension of some format. */
export function namesFormat(file: string): boolean {
  return Object.hasOwn(FORMAT_OF_EXTENSION, extensionOf(file));
}

/** The format that an output's name asks for. */
export function formatOfFile(file: string): BuildFormat {
  const extension = extensionOf(file);
  const format = FORMAT_OF_EXTENSION[extension];
  if (format) return format;
  const found = extension ? `ends in ${extension}` : 'has none';
  const folder = extension ? '' : ' For a tiled world, end the name with /.';
  throw new WorldloomError(
    'USAGE',
    `The output's extension picks its format, and ${file} ${found}. ${suggest(extension, Object.keys(FORMAT_OF_EXTENSION))}${folder}`,
  );
}
