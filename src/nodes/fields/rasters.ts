import { z } from 'zod';
import { defineNode } from '../../graph/define-node.js';
import { param } from '../../graph/params.js';
import { lerp } from '../../math/scalar.js';
import { interpolateRaster, type RasterPlacement } from '../../terrain/interpolate-raster.js';
import { type Box, boxContains, padBox, type Vec2 } from '../../values/box.js';
import type { Raster } from '../../values/raster.js';
import { toPositions } from '../../values/samples.js';

/** Metres between the samples of heights in real metres that come with no size: about that of a survey from orbit. */
const ASSUMED_SURVEY_SPACING = 30;
/** An image with no `range` spans this share of its longer side in height, which reads as hills at any size. */
const DEFAULT_RELIEF = 1 / 8;

function place(raster: Raster, size: Vec2 | undefined, origin: Vec2): RasterPlacement {
  const { width, height } = raster;
  const assumed = raster.metric ? ASSUMED_SURVEY_SPACING : 1;
  const spacing: Vec2 = size
    ? [size[0] / Math.max(width - 1, 1), size[1] / Math.max(height - 1, 1)]
    : (raster.spacing ?? [assumed, assumed]);
  return { origin, spacing, anchor: [Math.floor((width - 1) / 2), Math.floor((height - 1) / 2)] };
}

/** From the first sample to the last; a raster one sample wide gets one cell. */
function extentOf({ width, height }: Raster, { origin, anchor, spacing }: RasterPlacement): Box {
  const at = (axis: 0 | 1, index: number): number => origin[axis] + (index - anchor[axis]) * spacing[axis];
  return [at(0, 0), at(1, 0), at(0, Math.max(width - 1, 1)), at(1, Math.max(height - 1, 1))];
}

export const heightmap = /* @__PURE__ */ defineNode({
  type: 'heightmap',
  revision: 1,
  family: 'Fields',
  help: 'Heights from a file, interpolated smoothly. It gives the world its bounds if the document has none.',
  output: 'field',
  params: () => ({
    file: param.file('heightmap', 'A .png, .tif, .hgt, .asc, .r16 or .raw file.', [
      'encoding',
      'shape',
      'byteOrder',
      'nodata',
    ]),
    size: param
      .perAxis({
        help: '[width, depth] from the first sample to the last. Default: from the file.',
        unit: 'm',
        min: 0.01,
        max: 1e10,
      })
      .optional(),
    range: param
      .pair({ help: 'The heights at the lowest and highest possible code of an integer image.', unit: 'm' })
      .refine(([low, high]) => low < high, 'the lower height must come first')
      .optional(),
    origin: param.position('Where sample floor((n - 1) / 2) of each axis lies.').prefault([0, 0]),
    encoding: z
      .enum(['terrain-rgb', 'terrarium', 'uint8', 'uint16', 'int16', 'float32'])
      .optional()
      .meta({ description: "How a colour image holds heights, or a raw file's type of sample." }),
    shape: param.pair({ help: '[columns, rows] of a raw file that is not square.', integer: true, min: 1 }).optional(),
    byteOrder: z.enum(['little', 'big']).optional().meta({ description: 'Of a raw file. Default: little.' }),
    nodata: param.number({ help: 'A stored value that means "no data".' }).optional(),
  }),
  bounds: ({ file, size, origin }) => extentOf(file.data, place(file.data, size, origin)),
  evaluate({ file, size, origin, range: given }, context) {
    const raster = file.data;
    const placement = place(raster, size, origin);
    const extent = extentOf(raster, placement);
    const codes = raster.codeRange;
    if (given && !codes) {
      context.fail(
        'INVALID_VALUE',
        `${file.path} holds metres (${raster.encoding}), not codes. To stretch it, use a remap node.`,
        ['range'],
      );
    }
    if (raster.metric && !size && !raster.spacing) {
      const message = `${file.path} does not say how large it is, so its samples are taken as ${ASSUMED_SURVEY_SPACING} m apart. Set size: [width, depth].`;
      context.warn({ code: 'SIZE_ASSUMED', message });
    }
    if (context.bounds && !boxContains(padBox(extent, Math.max(...placement.spacing)), context.bounds)) {
      const message = `the world reaches beyond ${file.path}, which covers [${extent.map(Math.round).join(', ')}]. Its edge heights continue outward.`;
      context.warn({ code: 'BEYOND_HEIGHTMAP', message });
    }
    const relief = Math.max(extent[2] - extent[0], extent[3] - extent[1]) * DEFAULT_RELIEF;
    const range = codes && (given ?? raster.range ?? (raster.metric ? undefined : ([0, relief] as const)));
    return context.field(
      (samples) => {
        const values = interpolateRaster(raster, samples, placement);
        return range
          ? values.map((code) => lerp(range[0], range[1], (code - codes[0]) / (codes[1] - codes[0])))
          : values;
      },
      { spacing: placement.spacing, range },
    );
  },
});

export const mask = /* @__PURE__ */ defineNode({
  type: 'mask',
  revision: 1,
  family: 'Fields',
  help: 'A painted image as a field from 0 (black) to 1 (white), north at the top.',
  output: 'field',
  params: () => ({
    file: param.file('mask', 'A PNG, or a grid in any heightmap format.', ['channel']),
    channel: z
      .enum(['luminance', 'red', 'green', 'blue', 'alpha'])
      .prefault('luminance')
      .meta({ description: 'Which part of each pixel to read. With luminance, unpainted pixels count as 0.' }),
    size: param
      .perAxis({
        help: "[width, depth] from the first pixel to the last. Default: the world's bounds.",
        unit: 'm',
        min: 0.01,
        max: 1e10,
      })
      .optional(),
    center: param
      .position("Where its middle lies. Default: the middle of the world's bounds, or [0, 0] with a size.")
      .optional(),
    outside: param.number({ help: 'The value beyond the image, where it has a size of its own.' }).prefault(0),
  }),
  evaluate({ file, size: given, center: givenCenter, outside }, context) {
    const raster = file.data;
    const half = given ? [given[0] / 2, given[1] / 2] : undefined;
    const box = half ? [-half[0], -half[1], half[0], half[1]] : context.bounds;
    if (!box)
      return context.fail(
        'BOUNDS_REQUIRED',
        "an endless world gives a mask no size. Set its size, or the document's bounds.",
      );
    const size: Vec2 = [box[2] - box[0], box[3] - box[1]];
    const center: Vec2 = givenCenter ?? [(box[0] + box[2]) / 2, (box[1] + box[3]) / 2];
    const placement: RasterPlacement = {
      ...place(raster, size, center),
      anchor: [(raster.width - 1) / 2, (raster.height - 1) / 2],
    };
    return context.field((samples) => {
      const values = interpolateRaster(raster, samples, placement);
      if (!half) return values;
      const { x, z } = toPositions(samples);
      return values.map((value, row) =>
        Math.abs(x[row] - center[0]) > half[0] || Math.abs(z[row] - center[1]) > half[1] ? outside : value,
      );
    });
  },
});
