import { isRecord } from '../values/records.js';
import { NUMBER } from '../values/text.js';
import { branchesOf, childOf, type JsonSchema } from './json-schema.js';

const TRUE = /^(true|yes|on)$/i;
const FALSE = /^(false|no|off)$/i;

function fromText(text: string, branches: readonly JsonSchema[], isNodeName: (name: string) => boolean): unknown {
  const accepts = (type: string): boolean => branches.some((branch) => branch.type === type);
  const bare = text.trim();
  const plainText = branches.some((branch) => branch.type === 'string' && !branch['x-input'] && !branch.enum);
  if (plainText || (branches.some((branch) => branch['x-input']) && isNodeName(text))) return text;
  // Word processors turn a minus into U+2212.
  const digits = bare.replace(/\u2212/g, '-');
  if ((accepts('number') || accepts('integer')) && NUMBER.test(digits)) return Number(digits);
  if (accepts('boolean') && (TRUE.test(bare) || FALSE.test(bare))) return TRUE.test(bare);
  const choices = branches.flatMap((branch) => branch.enum ?? []);
  return choices.find((choice) => choice === bare.toLowerCase()) ?? text;
}

/**
 * Rewrites what people mean unambiguously into what the schema expects: quoted numbers and booleans, a number used as
 * a name, one item where a list is wanted, and a known key with nothing after it. All else is left for the schema.
 */
export function normalize(value: unknown, schema: JsonSchema, isNodeName: (name: string) => boolean): unknown {
  const branches = branchesOf(schema);
  const within = (item: unknown, step: string | number): unknown => {
    const child = childOf(schema, step);
    return child ? normalize(item, child, isNodeName) : item;
  };
  if (Array.isArray(value)) return value.map(within);
  if (branches.every((branch) => branch.type === 'array' && !branch.prefixItems))
    return value === null ? value : [within(value, 0)];
  if (typeof value === 'string') return fromText(value, branches, isNodeName);
  if (typeof value === 'number' && branches.every((branch) => ['string', 'object'].includes(String(branch.type))))
    return String(value);
  if (!isRecord(value)) return value;
  const blank = (key: string): boolean =>
    value[key] === null && branches.some((branch) => Object.hasOwn(branch.properties ?? {}, key));
  return Object.fromEntries(Object.keys(value).flatMap((key) => (blank(key) ? [] : [[key, within(value[key], key)]])));
}
