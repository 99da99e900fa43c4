// The `require` key: what must be true of a world on any seed. src/check judges it.

import { z } from 'zod';
import type { Vec2, Vec3 } from '../values/box.js';
import { LIMITS } from '../values/limits.js';
import type { Problem } from '../values/problem.js';
import { quote } from '../values/quote.js';
import { type Conditions, type Selector, unknownNode } from '../values/selector.js';
import { suggest } from '../values/suggest.js';
import { coordinate } from './params.js';
import type { Part } from './parts.js';
import { selectorParams } from './selector-param.js';
import { errorAt, placeProblem } from './source.js';

/** The things that a requirement is about. */
export interface ThingsWanted extends Selector {
  /** Only the thing with this id. */
  readonly id?: string;
}

/** Things, a place, or a list of places. */
export type Whereabouts = ThingsWanted | Vec2 | Vec3 | readonly (Vec2 | Vec3)[];

/** It has either `count`, or `reach` and `from`. */
export interface Requirement {
  readonly name?: string;
  readonly count?: ThingsWanted;
  readonly reach?: Whereabouts;
  readonly from?: Whereabouts;
  readonly by?: 'foot' | 'road';
  readonly within?: number;
  readonly maxSlope?: number;
  readonly min?: number;
  readonly max?: number;
}

/** With the names and ids that the whole world uses. Plain data. */
export interface PlannedRequirement extends Requirement {
  /** It is about the nodes whose names start so. */
  readonly scope: string;
  /** Where it is written. Its message is the start of any that is said of it. */
  readonly place: Problem;
}

const REACH_KEYS = ['from', 'by', 'within', 'maxSlope'] as const;

export function requirementsSchema(): z.ZodType<readonly Requirement[]> {
  const metres = coordinate();
  const place = z.union([z.tuple([metres, metres]), z.tuple([metres, metres, metres])]);
  const id = z.string().min(1).optional().meta({ description: 'Only the thing with this id.' });
  const things = z.strictObject({ id, ...selectorParams() }).meta({ 'x-shape': 'a selector such as { tag: door }' });
  const whereabouts = z.union([
    things,
    ...place.options,
    z.array(place).min(1).meta({ 'x-shape': 'a list of places' }),
  ]);
  const optional = <Schema extends z.ZodType>(schema: Schema, description: string): z.ZodOptional<Schema> =>
    schema.optional().meta({ description });
  const requirement = z.strictObject({
    name: optional(z.string().min(1), 'For messages.'),
    count: optional(things, 'The things to count.'),
    reach: optional(whereabouts, 'In place of count: what there must be a way to.'),
    from: optional(whereabouts, 'Where ways start. Any one will do.'),
    by: optional(z.enum(['foot', 'road']), 'Default: foot.'),
    within: optional(z.number().min(0.5).max(50), 'Metres from a thing or a place at which a way may end. Default: 1.'),
    maxSlope: optional(z.number().gt(0).max(60), 'The steepest that can be walked, in degrees. Default: 45.'),
    min: optional(z.int().min(0), 'The fewest that will do. Default, if there is no max: 1, or to reach, all.'),
    max: optional(z.int().min(0), 'The most that will do.'),
  });
  return z.array(requirement).max(LIMITS.requirements).meta({ description: 'What must be true on every seed.' });
}

function faultOf(requirement: Requirement): string | undefined {
  const { count, reach, from, by, maxSlope, min = 0, max = Infinity } = requirement;
  const stray = REACH_KEYS.find((key) => requirement[key] !== undefined);
  if (!count === !reach)
    return 'it must have either "count" or "reach", such as { count: { role: building }, min: 8 }.';
  if (count && stray) return `"${stray}" goes with "reach", not with "count".`;
  if (reach && !from) return 'it must say "from" where, such as from: { tag: gate } or from: [0, 0].';
  if (by === 'road' && maxSlope) return '"maxSlope" is for ways on foot. A road has its own maxGrade.';
  return min > max ? `min is ${min}, but max is ${max}.` : undefined;
}

export function isThings(where: Whereabouts): where is ThingsWanted {
  return !Array.isArray(where);
}

function inWorld<Wanted extends Conditions & { id?: string }>(wanted: Wanted, { namePrefix, idPrefix }: Part): Wanted {
  const { node, parent, id } = wanted;
  return {
    ...wanted,
    ...(node && { node: [node].flat().map((name) => namePrefix + name) }),
    ...(parent && { parent: [parent].flat().map((owner) => idPrefix + owner) }),
    ...(id && { id: idPrefix + id }),
  };
}

/** `nodes` are those that the output uses. An imported document that it does not use asks nothing. */
export function planRequirements(part: Part, nodes: readonly string[]): PlannedRequirement[] {
  const { locate, namePrefix: scope } = part;
  const used = nodes.some((name) => name.startsWith(scope));
  return (part.data.require ?? []).flatMap((requirement, index) => {
    const path = ['require', index];
    const fault = faultOf(requirement);
    if (fault) throw errorAt(locate, path, 'INVALID_VALUE', fault);
    if (!used) return [];
    const selectors = (['count', 'reach', 'from'] as const).flatMap((key) => {
      const where = requirement[key];
      if (!where || !isThings(where)) return [];
      const selector = { ...inWorld(where, part), ...(where.not && { not: inWorld(where.not, part) }) };
      const unknown = unknownNode(selector, [...nodes, 'edits']);
      if (unknown === undefined) return [[key, selector]];
      const message = `the output uses no node ${quote(unknown)}. ${suggest(unknown, nodes)}`;
      throw errorAt(locate, [...path, key], 'UNKNOWN_NAME', message);
    });
    const place = placeProblem((steps) => ({ ...locate(steps), notes: [] }), path, { code: '', message: '' });
    // Two uses of one document share their file and line.
    const importer = scope && { node: scope.slice(0, -1), message: `${place.message}, in "${scope.slice(0, -1)}"` };
    return [{ ...requirement, ...Object.fromEntries(selectors), scope, place: { ...place, ...importer } }];
  });
}
