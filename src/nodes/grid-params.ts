import type { z } from 'zod';
import { param } from '../graph/params.js';
import type { GridOptions } from '../mesh/grid-layout.js';

const DEFAULT_SIZE = 100;
const DEFAULT_SUBDIVISIONS = 10;

/** The parameters that lay out a grid: two of its size, its subdivisions and its cell size. */
export function gridParams() {
  return {
    size: param
      .perAxis({
        help: `[width, depth]. Default: ${DEFAULT_SIZE}, or subdivisions times cellSize.`,
        unit: 'm',
        above: 0,
        max: 1e9,
      })
      .optional(),
    subdivisions: param
      .perAxis({
        help: `Cells per side, or [along x, along z]. Default: ${DEFAULT_SUBDIVISIONS}, unless cellSize is given.`,
        integer: true,
        min: 1,
      })
      .optional(),
    cellSize: param.perAxis({ help: 'In place of subdivisions, or of size.', unit: 'm', min: 0.001 }).optional(),
    center: param.position('Its middle.').prefault([0, 0]),
  };
}

export function gridOptions(params: z.output<z.ZodObject<ReturnType<typeof gridParams>>>): GridOptions {
  const { subdivisions, cellSize, center } = params;
  return {
    size: params.size ?? (subdivisions && cellSize ? undefined : DEFAULT_SIZE),
    cellSize,
    center,
    subdivisions: subdivisions ?? (cellSize ? undefined : DEFAULT_SUBDIVISIONS),
  };
}
