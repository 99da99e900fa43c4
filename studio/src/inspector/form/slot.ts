import type { JsonSchema } from 'worldloom/editing';
import { attempt } from '../../app/notices.js';
import { entryOf, isRecord, listOf, type Path, recordOf } from '../../document/data.js';
import { applyChanges, type Change } from '../../document/store.js';
import type { PlacedProblem } from '../../nodes/problems.js';
import { labelOf } from '../../nodes/written.js';
import type { MenuItem } from '../../ui/index.js';
import { defaultOf } from './start-value.js';

/** What all the slots of a form share. */
export interface Scope {
  /** The node that is being edited, which cannot take what is made from it. */
  readonly node?: string;
  readonly problems: readonly PlacedProblem[];
}

/** One value of a form, written or not. */
export interface Slot {
  readonly scope: Scope;
  readonly label: string;
  readonly path: Path;
  readonly schema: JsonSchema;
  /** As written. */
  readonly value: unknown;
  /** What stands for it while it is not written. */
  readonly fallback?: unknown;
  /** It may be left out. */
  readonly optional: boolean;
  /** More for its menu. */
  readonly actions?: readonly MenuItem[];
  /** The changes that write it or, for undefined, leave it out. */
  changes(value: unknown): Change[];
}

export function shownIn({ value, fallback }: Slot): unknown {
  return value ?? fallback;
}

/** What an empty field says. */
export function placeholderOf({ optional, schema }: Slot): string {
  return !optional ? 'needed' : /\bDefault\b/.test(schema.description ?? '') ? 'auto' : 'not set';
}

export function changeLabel({ label, path }: Slot): string {
  const key = path.findLast((step) => typeof step === 'string');
  return `Change ${(key === undefined ? label : labelOf(key)).toLowerCase()}`;
}

/** With `merges`, changes that follow each other closely are one undo step. */
export function write(slot: Slot, value: unknown, merges = false): void {
  const merge = merges ? JSON.stringify(slot.path) : undefined;
  void attempt(() => applyChanges(changeLabel(slot), slot.changes(value), { merge }));
}

export function rootSlot(parts: Omit<Slot, 'changes' | 'optional'> & Partial<Slot>): Slot {
  const { path, schema } = parts;
  const changes = (value: unknown): Change[] => [{ op: 'set', path, value }];
  return { optional: false, fallback: defaultOf(schema), changes, ...parts };
}

function childSlot(
  parent: Slot,
  step: string | number,
  own: Omit<Slot, 'scope' | 'path' | 'changes'>,
  whole: (value: unknown) => unknown,
): Slot {
  const { scope } = parent;
  const path = [...parent.path, step];
  const isWritten = typeof step === 'number' ? Array.isArray(parent.value) : isRecord(parent.value);
  // A default is written out whole when any part of it changes.
  const changes = (value: unknown): Change[] =>
    isWritten && value !== undefined ? [{ op: 'set', path, value }] : parent.changes(whole(value));
  return { ...own, scope, path, changes };
}

/** Undefined if there is nothing in it, and it may be left out. */
export function unlessEmpty<Value extends object>({ optional, fallback }: Slot, value: Value): Value | undefined {
  const isEmpty = (each: unknown): boolean => Object.keys(each ?? {}).length === 0;
  return optional && isEmpty(value) && isEmpty(fallback) ? undefined : value;
}

/** A key of an object. `base` is what the object starts as if it is not there yet. */
export function keySlot(parent: Slot, key: string, schema: JsonSchema, optional: boolean, base: unknown = {}): Slot {
  const record = recordOf(shownIn(parent) ?? base);
  const whole = (value: unknown): unknown => {
    const entries = Object.entries({ ...record, [key]: value }).filter(([, each]) => each !== undefined);
    return unlessEmpty(parent, Object.fromEntries(entries));
  };
  const fallback = (parent.value === undefined ? entryOf(parent.fallback, key) : undefined) ?? defaultOf(schema);
  return childSlot(
    parent,
    key,
    { label: labelOf(key), schema, value: entryOf(parent.value, key), fallback, optional },
    whole,
  );
}

/** An item of a list. `base` is what the list starts as if it is not there yet. */
export function itemSlot(parent: Slot, at: number, schema: JsonSchema, label: string, base?: unknown): Slot {
  const items = listOf(shownIn(parent) ?? base);
  const own = {
    label,
    schema,
    value: listOf(parent.value)[at] ?? undefined,
    fallback: listOf(shownIn(parent))[at],
    optional: false,
  };
  return childSlot(parent, at, own, (value) => items.with(at, value));
}
