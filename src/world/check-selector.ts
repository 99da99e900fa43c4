import { checkKeys } from '../values/check-keys.js';
import { WorldloomError } from '../values/problem.js';
import { quote } from '../values/quote.js';
import { isRecord } from '../values/records.js';
import { type Conditions, type Selector, unknownNode } from '../values/selector.js';
import { suggest } from '../values/suggest.js';
import { checkOption } from './check-options.js';
import type { World } from './world.js';

const NAMES = ['role', 'tag', 'node', 'parent', 'asset'] as const;
const KEYS = `${NAMES.join(' ')} allTags attributes`;

function isText(value: unknown): boolean {
  return typeof value === 'string';
}

function isValue(value: unknown): boolean {
  return isText(value) || typeof value === 'boolean' || Number.isFinite(value);
}

function checkConditions(conditions: Conditions): void {
  for (const name of NAMES) {
    const wanted = conditions[name] ?? [];
    checkOption(name, wanted, [wanted].flat().every(isText), 'text, or a list of texts');
  }
  const { allTags = [], attributes = {} } = conditions;
  checkOption('allTags', allTags, Array.isArray(allTags) && allTags.every(isText), 'a list of texts');
  checkOption('attributes', attributes, isRecord(attributes), 'names with values');
  for (const [name, wanted] of Object.entries(attributes)) {
    if (isRecord(wanted)) checkKeys(wanted, 'min max');
    const valid = isRecord(wanted)
      ? Object.values(wanted).every((bound) => bound === undefined || typeof bound === 'number')
      : [wanted].flat().every(isValue);
    checkOption(`attributes.${name}`, wanted, valid, 'a value, a list of values, or { min, max } with numbers');
  }
}

/** Refuses a selector that would find nothing because of a slip. A game may check one on every frame. */
export function checkSelector({ evaluation }: World, selector: Selector): void {
  checkKeys(selector, `${KEYS} not`);
  checkConditions(selector);
  if (selector.not !== undefined) {
    checkKeys(selector.not, KEYS);
    checkConditions(selector.not);
  }
  // What a player adds belongs to no node of the document.
  const names = [...evaluation.plan.nodes.map(({ name }) => name), 'edits'];
  const unknown = unknownNode(selector, names);
  if (unknown !== undefined)
    throw new WorldloomError('UNKNOWN_NAME', `The world has no node ${quote(unknown)}. ${suggest(unknown, names)}`);
}
