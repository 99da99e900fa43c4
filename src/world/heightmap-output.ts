import { writeHeightmap } from '../io/raster/index.js';
import type { Vec2 } from '../values/box.js';
import type { Written } from './build.js';
import type { Generation } from './generation.js';

/** Heights as a file of a generation, which takes its warnings. */
export async function heightmapFile(
  generation: Generation,
  layout: Omit<NonNullable<Written['heightmap']>, 'range'>,
  values: Float64Array,
  options: { format: 'png' | 'r16' | 'tif'; range: Vec2 | undefined },
): Promise<Written> {
  const file = await writeHeightmap({ ...layout, values }, options);
  generation.warnings.push(...file.warnings);
  return { chunks: [file.bytes], heightmap: { ...layout, range: file.range } };
}
