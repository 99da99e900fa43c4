import type { z } from 'zod';
import { formatCount } from '../values/limits.js';
import type { ErrorCode } from '../values/problem.js';
import { quote } from '../values/quote.js';
import { isRecord } from '../values/records.js';
import { suggest } from '../values/suggest.js';
import { branchesOf, childOf, describeSchema, type JsonSchema, jsonSchemaOf } from './json-schema.js';
import { normalize } from './normalize.js';
import type { ParsedDocument } from './parse-document.js';
import type { Path } from './references.js';
import { errorAt, type Locator, standingAt } from './source.js';

type Issue = z.core.$ZodIssue;

/** Where a value stands in its document. */
export interface Where {
  readonly path: Path;
  readonly locate: Locator;
  isNodeName(name: string): boolean;
}

/** A list that may be this long has a limit, not a form such as [x, z]. */
const LONG_LIST = 100;
const SLOW_LIST = 5_000;
const DECIMAL_COMMA = ' If that is a decimal comma, write a point: 1.5, not 1,5.';

/** The issue to report: an unknown key first, since a typo also leaves a key missing; then the branch that came nearest. */
function mainIssue(issues: readonly Issue[]): Issue {
  const issue = issues.find((each) => each.code === 'unrecognized_keys') ?? issues[0];
  if (issue.code !== 'invalid_union') return issue;
  const wrongType = (each: Issue): boolean =>
    each.path.length === 0 && ['invalid_type', 'invalid_union'].includes(each.code);
  const nearest = issue.errors.map(mainIssue).find((each) => !wrongType(each));
  return nearest ? { ...nearest, path: [...issue.path, ...nearest.path] } : issue;
}

function hintFor(found: unknown, schema: JsonSchema, line: string): string {
  if (typeof found === 'string' && /^[-+]?\d[\d.]*(,\d+)+$/.test(found.trim())) {
    return ' Write numbers with a decimal point and no thousands separators, and lists in [square brackets].';
  }
  if (typeof found === 'string' && /^[-+]?[\d.]+ ?[a-z°%]+$/i.test(found))
    return ' Write the number with no unit: metres and degrees are assumed.';
  if (found === undefined && /:\s*#[\da-f]{6}\b/i.test(line))
    return ' YAML reads # as the start of a comment, so put a colour in quotes.';
  const tuple = branchesOf(schema).find((branch) => branch.prefixItems)?.prefixItems;
  if (tuple?.length === 2 && Array.isArray(found) && found.length === 3)
    return ` A position is [x, z], with no y.${/\d,\d/.test(line) ? DECIMAL_COMMA : ''}`;
  return tuple && Array.isArray(found) && found.length > tuple.length && /\d,\d/.test(line) ? DECIMAL_COMMA : '';
}

function tooLong({ length }: readonly unknown[], most: number): string {
  return `a list of ${formatCount(length)} is past the limit of ${formatCount(most)}. Use fewer, or share them among several nodes.`;
}

/** Refuses a record's overlong lists before their items are checked, which takes seconds. */
export function checkLengths(schema: z.ZodType, written: unknown, { locate, path }: Where): void {
  for (const [key, list] of isRecord(written) ? Object.entries(written) : []) {
    if (!Array.isArray(list) || list.length <= SLOW_LIST) continue;
    const { maxItems = Infinity } = childOf(jsonSchemaOf(schema), key) ?? {};
    if (list.length > maxItems && maxItems >= LONG_LIST)
      throw errorAt(locate, [...path, key], 'LIMIT_EXCEEDED', tooLong(list, maxItems));
  }
}

function explain(issue: Issue, found: unknown, schema: JsonSchema, line: string): [ErrorCode, string] {
  if (issue.code === 'unrecognized_keys') {
    const [key] = issue.keys;
    if (/^\d+$/.test(key)) return ['UNKNOWN_KEY', `a stray ${key} follows a comma.${DECIMAL_COMMA}`];
    if (/^\w+[:=]/.test(key))
      return ['UNKNOWN_KEY', `unknown key ${quote(key)}. Write a colon and a space between a key and its value.`];
    const allowed = branchesOf(schema).flatMap((branch) => Object.keys(branch.properties ?? {}));
    return ['UNKNOWN_KEY', `unknown key ${quote(key)}. ${suggest(key, allowed)}`];
  }
  const hint = hintFor(found, schema, line);
  if (found === undefined) return ['MISSING_VALUE', `missing. It must be ${describeSchema(schema)}.${hint}`];
  if (issue.code === 'too_big' && Array.isArray(found) && issue.maximum >= LONG_LIST)
    return ['LIMIT_EXCEEDED', tooLong(found, Number(issue.maximum))];
  if (issue.code === 'invalid_key') return ['INVALID_VALUE', `${issue.issues[0].message}.`];
  if (issue.code === 'custom' || issue.code === 'invalid_format')
    return ['INVALID_VALUE', `found ${quote(found)}, but ${issue.message}.`];
  if (schema.enum && typeof found === 'string')
    return ['INVALID_VALUE', `found ${quote(found)}. ${suggest(found, schema.enum.map(String))}`];
  return ['INVALID_VALUE', `found ${quote(found)}, but it must be ${describeSchema(schema)}.${hint}`];
}

/** Parses the value at `path` of a document, or throws an error that says where, what was found and what is allowed. */
export function validate<Output>(schema: z.ZodType<Output>, written: unknown, where: Where): Output {
  // Clean documents skip the JSON Schema, which is slow to make. Only a quoted number can parse and yet be misread.
  const direct = schema.safeParse(written);
  if (direct.success && !hasQuotedNumber(written)) return direct.data;

  let json = jsonSchemaOf(schema);
  let found = normalize(written, json, where.isNodeName);
  const result = schema.safeParse(found);
  if (result.success) return result.data;

  const issue = mainIssue(result.error.issues);
  const steps = issue.path as Path;
  for (const step of steps) {
    json = childOf(json, step) ?? {};
    found = (found as Record<string, unknown> | undefined)?.[step];
  }
  const path = [...where.path, ...steps, ...(issue.code === 'unrecognized_keys' ? [issue.keys[0]] : [])];
  const locate: Locator = (at) => where.locate(at, issue.code === 'unrecognized_keys' ? 'key' : undefined);
  const [code, message] = explain(issue, found, json, locate(path).text ?? '');
  throw errorAt(locate, path, code, message);
}

/** As `validate`, for a value that names no node and whose own paths start from `path`. */
export function validateAt<Output>(schema: z.ZodType<Output>, value: ParsedDocument, path: Path): Output {
  return validate(schema, value.data, { path, locate: standingAt(path, value.locate), isNodeName: () => false });
}

function hasQuotedNumber(value: unknown): boolean {
  if (typeof value === 'string') return /^\s*[-+\u2212]?\.?\d/.test(value);
  return (Array.isArray(value) || isRecord(value)) && Object.values(value).some(hasQuotedNumber);
}
