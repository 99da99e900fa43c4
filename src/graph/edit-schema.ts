// What each kind of edit may hold.

import { z } from 'zod';
import { checkedEdit } from '../values/check-edit.js';
import { type Edit, volumeEditsOf } from '../values/edits.js';
import { quote } from '../values/quote.js';
import { isRecord } from '../values/records.js';
import { suggest } from '../values/suggest.js';
import { lazy } from '../values/value.js';
import { coordinate } from './params.js';
import type { Path } from './references.js';
import { attributeName } from './selector-param.js';
import { errorAt, type Locator, relocate } from './source.js';
import { validate } from './validate.js';

const MOST_SCALE = 1e6;
/** What follows a comma in an id. */
export const REST_OF_ID = /^-?\d+\/\S+$/;

export const editSchemas = /* @__PURE__ */ lazy(() => {
  const metres = coordinate();
  const point = z.tuple([metres, metres, metres]);
  const place = z.array(metres).min(2).max(3).meta({ 'x-shape': '[x, z], or [x, y, z] to give it a height' });
  const name = z.string().min(1);
  const factor = z.number().gt(0).max(MOST_SCALE);
  const value = z.union([z.number(), z.string(), z.boolean()]);
  const key = attributeName();
  const tags = z.array(name).optional();
  const was = z.strictObject({ role: name.optional(), at: place.optional() }).optional();
  const pose = {
    yaw: z.number().min(-1e6).max(1e6).optional(),
    rotation: z
      .tuple([z.number(), z.number(), z.number(), z.number()])
      .refine(
        (parts) => Math.abs(parts.reduce((sum, part) => sum + part * part, 0) - 1) < 0.02,
        'it must be a quaternion [x, y, z, w] of length 1',
      )
      .optional(),
    scale: z.union([factor, z.tuple([factor, factor, factor])]).optional(),
  };
  const seed = z.union([z.string(), z.int()]).optional();
  const description = {
    role: name.optional(),
    asset: name.optional(),
    seed,
    ...pose,
    tags,
    attributes: z.record(key, value).optional(),
  };
  const shape = z.strictObject({
    center: point.optional(),
    radius: z.number().optional(),
    min: point.optional(),
    max: point.optional(),
    material: name.optional(),
    blend: z.number().optional(),
  });
  return {
    add: z.strictObject({ add: name, at: place, ...description }),
    delete: z.strictObject({ delete: name, was }),
    move: z.strictObject({ move: name, to: place.optional(), ...pose, was }),
    pin: z.strictObject({ pin: name, at: place.optional(), ...description }),
    set: z.strictObject({ set: name, attributes: z.record(key, value.nullable()).optional(), tags, was }),
    swap: z.strictObject({ swap: name, asset: name, seed, was }),
    dig: z.strictObject({ dig: shape }),
    fill: z.strictObject({ fill: shape }),
  };
});

type Verb = keyof ReturnType<typeof editSchemas>;

/** Keys of which an edit needs at least one. */
const NEEDED: Partial<Record<Verb, readonly string[]>> = {
  move: ['to', 'yaw', 'rotation', 'scale'],
  set: ['attributes', 'tags'],
};

/** YAML reads `{ delete: woods/12,-3/5 }` as two keys, the second with no value. */
function withWholeId(written: Record<string, unknown>, verb: Verb): Record<string, unknown> {
  const rest = Object.keys(written).filter((key) => written[key] === null && REST_OF_ID.test(key));
  if (rest.length === 0 || typeof written[verb] !== 'string') return written;
  const others = Object.entries(written).filter(([key]) => !rest.includes(key));
  return { ...Object.fromEntries(others), [verb]: [written[verb], ...rest].join() };
}

/** A checked copy of the edit at `path`. */
export function checkEdit(written: unknown, path: Path, locate: Locator): Edit {
  const verbs = Object.keys(editSchemas()) as Verb[];
  if (!isRecord(written))
    throw errorAt(locate, path, 'INVALID_VALUE', `found ${quote(written)}, but an edit is such as { delete: ID }.`);
  const [verb, second] = verbs.filter((each) => written[each] !== undefined);
  if (second) throw errorAt(locate, path, 'INVALID_VALUE', `it has both ${verb} and ${second}. Make two edits of it.`);
  if (!verb) {
    const [first = ''] = Object.keys(written);
    if (verbs.includes(first as Verb)) throw errorAt(locate, [...path, first], 'MISSING_VALUE', 'it is undefined.');
    const message = `found ${quote(written)}, which does not say what to do to what. ${suggest(first, verbs)}`;
    throw errorAt(locate, path, 'MISSING_VALUE', message);
  }
  const where = { path, locate, isNodeName: (): boolean => false };
  const checked = validate<object>(editSchemas()[verb], withWholeId(written, verb), where);
  const given = Object.entries(checked).filter(([, value]) => value !== undefined);
  const edit = Object.fromEntries(given) as Edit;
  if (NEEDED[verb]?.every((key) => !(key in edit)))
    throw errorAt(locate, path, 'MISSING_VALUE', `it changes nothing. Give it ${NEEDED[verb].join(' or ')}.`);
  if ('yaw' in edit && 'rotation' in edit)
    throw errorAt(locate, [...path, 'rotation'], 'INVALID_VALUE', 'it has both yaw and rotation. Give one.');
  try {
    volumeEditsOf([edit]).forEach(checkedEdit);
  } catch (error) {
    throw relocate(locate, path, error);
  }
  return edit;
}
