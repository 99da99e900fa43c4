// Finds the positions of a node that are taken from other nodes, by its schema, and puts coordinates in their place.

import type { Vec2 } from '../values/box.js';
import { isRecord } from '../values/records.js';
import { branchesOf, childOf, isPosition, type JsonSchema } from './json-schema.js';
import { type CheckedChoice, choiceSchema } from './point-choice.js';
import type { Path } from './references.js';
import { errorAt } from './source.js';
import { validate, type Where } from './validate.js';

export interface PointSlot {
  /** From the node. */
  readonly path: Path;
  /** It is one position, an item of a list of them that may stand for several, or the whole list. */
  readonly holds: 'position' | 'items' | 'list';
  /** The fewest positions that its list may have. */
  readonly least: number;
  readonly choice: CheckedChoice;
}

/** Whether a value can only be meant as a choice of points. */
function isChoice(value: unknown, branches: readonly JsonSchema[], { isNodeName }: Where): boolean {
  if (typeof value === 'string')
    return !branches.some(({ type }) => type === 'string') && (/^[\p{L}_]/u.test(value) || isNodeName(value));
  if (!isRecord(value) || branches.some(({ properties = {} }) => 'from' in properties)) return false;
  return 'from' in value || !branches.some(({ type }) => type === 'object');
}

function slotAt(value: unknown, slot: Omit<PointSlot, 'choice'>, where: Where): PointSlot {
  const path = [...where.path, ...slot.path];
  const choice = validate(choiceSchema(), typeof value === 'string' ? { from: value } : value, { ...where, path });
  if (slot.holds === 'position' && (choice.count ?? 1) !== 1)
    throw errorAt(
      where.locate,
      [...path, 'count'],
      'INVALID_VALUE',
      'there is room for only one position here. Choose it with nth.',
    );
  return { ...slot, choice: { ...choice, count: choice.count ?? (slot.holds === 'list' ? 'all' : 1) } };
}

/** The slots of a node as written, which stands at `where.path`. */
export function findSlots(written: unknown, schema: JsonSchema, where: Where): PointSlot[] {
  const visit = (value: unknown, branches: readonly JsonSchema[], path: Path, within?: JsonSchema): PointSlot[] => {
    const list = branches.find((branch) => branch.type === 'array' && isPosition(childOf(branch, 0)));
    const holds = branches.some(isPosition) ? (within ? 'items' : 'position') : list && 'list';
    if (holds && isChoice(value, branches, where)) {
      // A lone { at: ... } is one item of the list, and no choice.
      const isItem =
        holds === 'list' && isRecord(value) && !isChoice(value, branchesOf(childOf(list ?? {}, 0) ?? {}), where);
      if (!isItem) return [slotAt(value, { path, holds, least: (within ?? list)?.minItems ?? 1 }, where)];
    }
    if (!Array.isArray(value) && !isRecord(value)) return [];
    const childrenOf = (parents: readonly JsonSchema[], step: string | number): JsonSchema[] =>
      parents.flatMap((parent) => childOf(parent, step) ?? []).flatMap(branchesOf);
    if (Array.isArray(value))
      return value.flatMap((item, index) => visit(item, childrenOf(branches, index), [...path, index], list));
    // One item may be written where a list is wanted.
    const records = [...branches, ...childrenOf(branches, 0)];
    return Object.keys(value).flatMap((key) => visit(value[key], childrenOf(records, key), [...path, key]));
  };
  return visit(written, branchesOf(schema), []);
}

/** Distinct positions, as many as a slot is expected to get, for checking a node before its points are known. */
export function standIns(slots: readonly PointSlot[]): Vec2[][] {
  let made = 0;
  return slots.map(({ least, choice: { count = 1 } }) =>
    Array.from({ length: count === 'all' ? Math.max(least, 1) : count }, (): Vec2 => [100 * ++made, made * made]),
  );
}

/** The node as written, with each slot's positions in its place. */
export function fillSlots(
  written: unknown,
  slots: readonly PointSlot[],
  positions: readonly (readonly Vec2[])[],
): unknown {
  const byPath = new Map(slots.map((slot, index) => [JSON.stringify(slot.path), index]));
  const fill = (value: unknown, path: Path): readonly unknown[] => {
    const index = byPath.get(JSON.stringify(path));
    if (index !== undefined) return slots[index].holds === 'list' ? [positions[index]] : positions[index];
    if (Array.isArray(value)) return [value.flatMap((item, at) => fill(item, [...path, at]))];
    if (!isRecord(value)) return [value];
    return [Object.fromEntries(Object.entries(value).map(([key, item]) => [key, fill(item, [...path, key])[0]]))];
  };
  return fill(written, [])[0];
}
