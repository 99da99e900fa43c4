import { clamp } from '../../math/scalar.js';
import type { Vec2 } from '../../values/box.js';
import { viewOf } from '../../values/bytes.js';
import { formatCount } from '../../values/limits.js';
import type { Problem } from '../../values/problem.js';
import { checkChoice, checkWrittenSize, invalidValue } from './check-options.js';
import type { HeightmapFile, HeightmapFileOptions, Heights } from './index.js';
import { statisticsOf } from './statistics.js';

const TOP_CODE = 65535;

/** Returns the lowest and highest height. */
function checkHeights({ width, height, values, spacing, corner }: Heights): Vec2 {
  checkWrittenSize(width, height, values.length, 1);
  if (![0, 1].every((axis) => spacing[axis] > 0 && Number.isFinite(spacing[axis] + corner[axis]))) {
    throw invalidValue(
      `The spacing is [${spacing}] and the corner [${corner}]; both must be finite, the spacing above 0.`,
    );
  }
  const { min, max, nodataCells } = statisticsOf(values);
  if (nodataCells > 0)
    throw invalidValue(`${formatCount(nodataCells)} of the heights are not finite numbers below 1e30.`);
  return [min, max];
}

function quantize(
  values: Float64Array,
  [low, high]: Vec2,
  littleEndian: boolean,
): { codes: Uint8Array; clamped: number } {
  const codes = new Uint8Array(values.length * 2);
  const view = viewOf(codes);
  let clamped = 0;
  for (let index = 0; index < values.length; index++) {
    const code = Math.round(((values[index] - low) / (high - low)) * TOP_CODE);
    if (code < 0 || code > TOP_CODE) clamped++;
    view.setUint16(index * 2, clamp(code, 0, TOP_CODE), littleEndian);
  }
  return { codes, clamped };
}

export async function encodeHeights(heights: Heights, options: HeightmapFileOptions): Promise<HeightmapFile> {
  checkChoice('format', String(options.format), ['png', 'r16', 'tif']);
  const [min, max] = checkHeights(heights);
  if (options.format === 'tif') return { bytes: (await import('./tiff-writer.js')).encodeTiff(heights), warnings: [] };

  // Flat ground gets a range of one metre, since engines divide by it.
  const range = options.range ?? [min, max > min ? max : min + 1];
  if (!(range[0] < range[1] && Number.isFinite(range[1] - range[0]))) {
    throw invalidValue(`\`range\` is [${range.join(', ')}]; it must be [low, high] in metres, with low below high.`);
  }
  const { codes, clamped } = quantize(heights.values, range, options.format === 'r16');
  const warnings: Problem[] = [];
  if (clamped > 0) {
    const found = `${formatCount(clamped)} of the heights lay outside ${range.join(' to ')} m and were clamped`;
    const message = `${found}. A \`range\` of ${Math.floor(min)} to ${Math.ceil(max)} holds them all.`;
    warnings.push({ code: 'HEIGHTS_CLAMPED', message, clamped, min, max });
  }
  if (options.format === 'r16') return { bytes: codes, range, warnings };
  const { encodeHeightPng } = await import('./png-writer.js');
  const bytes = encodeHeightPng(codes, { range, spacing: heights.spacing, shape: [heights.width, heights.height] });
  return { bytes, range, warnings };
}
