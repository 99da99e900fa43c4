import { tryJson } from '../io/json.js';
import { clamp } from '../math/scalar.js';
import { GREATEST_SIZE, LEAST_SIZE } from '../settlement/check-settlement.js';
import type { Vec3 } from '../values/box.js';
import { LIMITS } from '../values/limits.js';
import { quote } from '../values/quote.js';
import type { SettlementType } from '../values/recipe.js';
import { isRecord } from '../values/records.js';
import { suggest } from '../values/suggest.js';
import { toNumber } from '../values/text.js';
import { RegionFault } from './result.js';
import { fromUnreal } from './unreal-frame.js';

/** Unknown fields are ignored. */
export interface RegionRequest {
  /** `village` (the default), `farm` or `cemetery`, in any letter case. */
  region_type?: string;
  /** `[X, Y, Z]` in centimetres, with Z up. */
  center: readonly number[];
  /** The full width in metres, clamped to 20..1000. */
  size_m: number;
  /** Default 12345. It is truncated to 32 bits. */
  seed?: number;
  /** A `/Game/` path, a file, or a demo recipe such as `/SeeleScatterRegions/Recipes/DA_Village_Demo`. */
  recipe_asset: string;
}

/** A checked request, in metres with Y up. */
export interface RegionSpec {
  type: SettlementType;
  center: Vec3;
  size: number;
  seed: number;
  recipe: string;
}

type Fields = Record<string, unknown>;

const TYPES: readonly SettlementType[] = ['village', 'farm', 'cemetery'];
const DEFAULT_SEED = 12345;
/** Centimetres from the origin, with room for the region around it. */
const FARTHEST = 100 * (LIMITS.coordinate - 2 * GREATEST_SIZE);

/** The fields of a request given as data or as JSON; undefined if it is no object. */
export function fieldsOf(request: unknown): Fields | undefined {
  const data = typeof request === 'string' ? tryJson(request).data : request;
  return isRecord(data) ? data : undefined;
}

/** What every result repeats of its request, even of a faulty one. */
export function echoOf(fields: Fields): { region_type: string; seed: number } {
  const [type, seed] = [fields.region_type ?? 'village', toNumber(fields.seed)];
  return {
    region_type: typeof type === 'string' ? type.trim().toLowerCase() : quote(type),
    seed: Number.isNaN(seed) ? DEFAULT_SEED : seed | 0,
  };
}

/** Checks the fields in the plugin's order, and stops at the first fault. */
export function checkRequest(fields: Fields, warn: (warning: string) => void): RegionSpec {
  const refuse = (field: string, allowed: string): RegionFault => {
    const found = fields[field] ?? undefined;
    const start = found === undefined ? 'is required, and' : `is ${quote(found)}, but`;
    return new RegionFault('INVALID_SPEC', `${field} ${start} must be ${allowed}`);
  };
  const { region_type, seed } = echoOf(fields);
  const type = TYPES.find((each) => each === region_type);
  if (!type) throw refuse('region_type', `a type of region. ${suggest(region_type, TYPES)}`);

  const center = Array.isArray(fields.center) ? fields.center.map(toNumber) : [];
  if (center.length !== 3 || !center.every((value) => Math.abs(value) < FARTHEST))
    throw refuse('center', '[x, y, z]: three numbers of centimetres, within 1e12 of zero.');

  const asked = toNumber(fields.size_m);
  if (!(asked > 0)) throw refuse('size_m', 'a number above 0: the full width in metres.');
  const size = clamp(asked, LEAST_SIZE, GREATEST_SIZE);
  if (size !== asked)
    warn(`size_m is ${asked}, outside ${LEAST_SIZE} to ${GREATEST_SIZE}, and was clamped to ${size}.`);

  if (Number.isNaN(toNumber(fields.seed ?? DEFAULT_SEED))) throw refuse('seed', 'a number.');

  const recipe = fields.recipe_asset;
  if (typeof recipe !== 'string' || recipe.trim() === '')
    throw refuse(
      'recipe_asset',
      'a path, such as /Game/Recipes/DA_Village or /SeeleScatterRegions/Recipes/DA_Village_Demo.',
    );
  return { type, center: fromUnreal([center[0], center[1], center[2]]), size, seed, recipe };
}
