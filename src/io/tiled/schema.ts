// What reading a map relies on. Tiled asks readers to let all other keys pass.

import { z } from 'zod';
import { formatPath, type Path } from '../../graph/references.js';
import { WorldloomError } from '../../values/problem.js';
import { quote } from '../../values/quote.js';
import { toNumber } from '../../values/text.js';
import type { TiledLayer } from '../../values/tiled.js';
import { lazy } from '../../values/value.js';

/** It may be in quotes. Not `z.coerce`, which would read null and "" as 0. */
const number = (schema = z.number()): z.ZodType<number> =>
  z.preprocess((value) => (Number.isNaN(toNumber(value)) ? value : toNumber(value)), schema);
const count = (least: number): z.ZodType<number> => number(z.int().min(least));
const cells = (): z.ZodType<string | unknown[]> =>
  z.custom<string | unknown[]>(
    (data) => typeof data === 'string' || Array.isArray(data),
    'expected a list or base64 text',
  );

export interface StoredChunk {
  x: number;
  y: number;
  width: number;
  height: number;
  data: string | unknown[];
}

export interface StoredLayer extends TiledLayer {
  readonly layers?: readonly StoredLayer[];
  readonly width?: number;
  readonly height?: number;
  readonly encoding?: string;
  readonly compression?: string;
  readonly data?: string | unknown[];
  readonly chunks?: readonly StoredChunk[];
}

export const tilesetSchema = /* @__PURE__ */ lazy(() => {
  const image = { image: z.string().optional(), transparentcolor: z.string().optional() };
  const crop = { x: count(0), y: count(0), width: count(0), height: count(0) };
  const tile = z.looseObject({ id: count(0), ...image }).extend(z.object(crop).partial().shape);
  return z.looseObject({
    tilewidth: count(0),
    tileheight: count(0),
    spacing: count(0).optional(),
    margin: count(0).optional(),
    ...image,
    tileoffset: z.object({ x: number().optional(), y: number().optional() }).optional(),
    // Before Tiled 1.2, JSON kept a tileset's tiles in an object, by id.
    tiles: z.preprocess(
      (tiles) =>
        Array.isArray(tiles) || !tiles ? tiles : Object.entries(tiles).map(([id, each]) => ({ id, ...each })),
      z.array(tile).optional(),
    ),
  });
});
export type StoredTileset = z.output<ReturnType<typeof tilesetSchema>>;

export const mapSchema = /* @__PURE__ */ lazy(() => {
  const layer: z.ZodType<StoredLayer> = z.looseObject({
    type: z.string(),
    name: z.union([z.string(), z.number().transform(String)]).optional(),
    visible: z.boolean().optional(),
    opacity: number(z.number().min(0).max(1)).optional(),
    offsetx: number().optional(),
    offsety: number().optional(),
    tintcolor: z
      .string()
      .regex(/^#([\da-f]{2}){3,4}$/i)
      .optional(),
    width: count(0).optional(),
    height: count(0).optional(),
    encoding: z.enum(['csv', 'base64']).optional(),
    compression: z.enum(['', 'zlib', 'gzip', 'zstd']).optional(),
    data: cells().optional(),
    chunks: z
      .array(z.object({ x: number(z.int()), y: number(z.int()), width: count(1), height: count(1), data: cells() }))
      .optional(),
    layers: z.array(z.lazy(() => layer)).optional(),
  });
  return z.looseObject({
    orientation: z.string().prefault('orthogonal'),
    renderorder: z.string().optional(),
    width: count(0).prefault(0),
    height: count(0).prefault(0),
    tilewidth: count(1),
    tileheight: count(1),
    infinite: z.boolean().optional(),
    tilesets: z.array(z.looseObject({ firstgid: count(1), source: z.string().optional() })).prefault([]),
    layers: z.array(layer).prefault([]),
  });
});

/** `what` is the data, in words. */
export function checked<Output>(schema: z.ZodType<Output>, data: unknown, what: string): Output {
  const result = schema.safeParse(data);
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  const found = path.reduce((value, step) => (value as Record<PropertyKey, unknown> | undefined)?.[step], data);
  const fault = found === undefined ? 'is missing' : `is ${quote(found)} (${message})`;
  throw new WorldloomError('INVALID_FILE', `It is not ${what}: ${formatPath(path as Path) || 'it'} ${fault}.`);
}
