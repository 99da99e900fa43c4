import { z } from 'zod';
import { tryJson } from '../io/json.js';
import { refuseTooNew } from '../values/format-version.js';
import { LIMITS } from '../values/limits.js';
import { isRecord } from '../values/records.js';
import { lazy } from '../values/value.js';
import type { TileRecord } from '../workers/tileset/request.js';

const recordsSchema = /* @__PURE__ */ lazy(() => {
  // Tiles overhang the world's edge, but not by this much.
  const metres = z
    .number()
    .min(-10 * LIMITS.coordinate)
    .max(10 * LIMITS.coordinate);
  const corner = z.tuple([metres, metres, metres]);
  const record = z.strictObject({
    key: z.string(),
    content: z.string().endsWith('.glb').optional(),
    extent: z.strictObject({ min: corner, max: corner }).optional(),
    summary: z.string().endsWith('.bin').optional(),
    shared: z.array(z.string()),
    error: metres.min(0),
    counts: z.record(z.string(), z.int().min(0)).optional(),
    placing: z.array(z.string()).optional(),
    tallies: z.array(z.number()).optional(),
  });
  return z.array(record.refine(({ content, extent }) => (content === undefined) === (extent === undefined)));
});

/** A file of any other form holds none, so that its tiles are generated again. */
export function readRecords(bytes: Uint8Array, file: string): TileRecord[] {
  const { data } = tryJson(new TextDecoder().decode(bytes));
  if (!isRecord(data)) return [];
  refuseTooNew(data.version, 'tiled worlds', file);
  // Not the parsed copy, whose keys have another order: records are written again as they came.
  return recordsSchema().safeParse(data.records).success ? (data.records as TileRecord[]) : [];
}
