import { extentsTouch } from '../../values/extents.js';
import type { Extent } from '../../values/mesh.js';
import type { VolumeStream } from './volume-stream.js';

/** The highest shown ground at a place; without `coarse`, only if it is of the finest level. */
export function heightInVolume({ shown }: VolumeStream, x: number, z: number, coarse: boolean): number | undefined {
  const column: Extent = { min: [x, -Infinity, z], max: [x, Infinity, z] };
  let highest = { height: -Infinity, level: Infinity };
  for (const loaded of shown) {
    const height = extentsTouch(loaded.tile.extent, column) ? loaded.heightAt(x, z) : Number.NaN;
    if (height > highest.height) highest = { height, level: loaded.tile.level };
  }
  return highest.level === 0 || (coarse && highest.level < Infinity) ? highest.height : undefined;
}
