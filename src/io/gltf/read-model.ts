import { checkKeys } from '../../values/check-keys.js';
import type { Model } from '../../values/mesh.js';
import type { Problem } from '../../values/problem.js';

/** Options of `readModel`. */
export interface ReadModelOptions {
  /**
   * Reads a buffer or image that the model names. The path is relative to the model, has forward slashes and no
   * percent-escapes, and may climb with `..`. Throw a WorldloomError with the code FILE_NOT_FOUND if it is missing.
   */
  readRelative?: (path: string) => Promise<Uint8Array>;
}

/** A model, with a warning for whatever was left out or mended. */
export interface ModelReading {
  model: Model;
  warnings: Problem[];
}

/**
 * Reads a .glb or .gltf file and flattens its default scene into one mesh per material and set of attributes, in the
 * file's own units and space. A model of more than `LIMITS.modelTriangles` is refused; one with no triangles has no
 * meshes. The result shares no memory with `bytes`. Nothing is ever fetched from an address in the file.
 *
 * @example
 * const { model, warnings } = await readModel(bytes, { readRelative: (path) => load(`models/${path}`) });
 */
export async function readModel(bytes: Uint8Array, options: ReadModelOptions = {}): Promise<ModelReading> {
  checkKeys(options, 'readRelative');
  // Most builds read no model, and should not pay for loading the reader.
  const { flattenFile } = await import('./read/flatten.js');
  return flattenFile(bytes, options);
}
