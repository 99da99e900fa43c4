import { z } from 'zod';
import { tryJson } from '../io/json.js';
import { refuseTooNew } from '../values/format-version.js';
import { isRecord } from '../values/records.js';
import { lazy } from '../values/value.js';
import type { TileRecord } from '../workers/tileset/request.js';

const recordsSchema = /* @__PURE__ */ lazy(() => {
  const corner = z.tuple([z.number(), z.number(), z.number()]);
  const record = z.strictObject({
    key: z.string(),
    content: z.string().optional(),
    extent: z.strictObject({ min: corner, max: corner }).optional(),
    summary: z.string().optional(),
    shared: z.array(z.string()),
    error: z.number().min(0),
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
