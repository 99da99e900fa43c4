// The document's own `edits`, and what each action on a thing does to them. A run of moves stays one edit.

import type { Thing, Vec2, Vec3 } from 'worldloom';
import type { Change } from '../../document/change.js';
import { type Data, listOf, recordOf } from '../../document/data.js';
import type { WorldData } from '../../document/store.js';
import { fromAbove, gapBetween, rounded } from '../plane.js';

const VERBS = ['add', 'delete', 'move', 'pin', 'set', 'swap', 'dig', 'fill'] as const;
export type Verb = (typeof VERBS)[number];

export interface WrittenEdit {
  readonly index: number;
  readonly verb: Verb;
  /** Whole. Empty for a dig or a fill. */
  readonly id: string;
  readonly entries: Data;
}

export interface Pose {
  readonly to?: readonly number[];
  readonly yaw?: number;
  readonly scale?: number | readonly number[];
}

/** Metres within which a thing stands where an edit put it. */
const THERE = 0.05;

function idOf(entries: Data, verb: Verb): string {
  if (typeof entries[verb] !== 'string') return '';
  // YAML reads `{ delete: woods/12,-3/5 }` as two keys, the second with no value.
  const rest = Object.keys(entries).filter((key) => entries[key] === null && /^-?\d+\//.test(key));
  const id = [entries[verb], ...rest].join();
  return /\/-?\d+,-?\d+\/-?\d+$/.test(id) ? id : `${id}/0,0/0`;
}

/** Those that stand in the document itself, and not in a file that it names. */
export function writtenEdits(data: WorldData): WrittenEdit[] {
  return listOf(data.edits).flatMap((edit, index) => {
    const entries = recordOf(edit);
    const verb = VERBS.find((each) => each in entries);
    return verb ? [{ index, verb, id: idOf(entries, verb), entries }] : [];
  });
}

export function editsOf(data: WorldData, id: string): WrittenEdit[] {
  return writtenEdits(data).filter((edit) => edit.id === id);
}

/** Where the edit puts its thing, or else where it found it. */
export function placeOf({ entries, verb }: WrittenEdit): Vec2 | Vec3 | undefined {
  const { center, min } = recordOf(entries[verb]);
  const place = entries.to ?? entries.at ?? recordOf(entries.was).at ?? center ?? min;
  const isPlace = Array.isArray(place) && [2, 3].includes(place.length) && place.every(Number.isFinite);
  return isPlace ? (place as unknown as Vec2 | Vec3) : undefined;
}

/** `solid` is set in a volume, where x and z do not tell a place. */
export function placeFor(position: readonly number[], solid: boolean): number[] {
  return (solid ? position : fromAbove(position)).map((metres) => rounded(metres));
}

function wasOf({ role, position }: Thing, solid: boolean): object {
  return { role, at: placeFor(position, solid) };
}

export function withEdit(edit: object): Change[] {
  return [{ op: 'append', path: ['edits'], value: edit }];
}

export function without(data: WorldData, edits: readonly WrittenEdit[]): Change[] {
  if (edits.length === listOf(data.edits).length) return [{ op: 'delete', path: ['edits'] }];
  return edits.toSorted((a, b) => b.index - a.index).map(({ index }) => ({ op: 'delete', path: ['edits', index] }));
}

/** `thing` is as it stands before the move. */
export function moveChanges(data: WorldData, thing: Thing, pose: Pose, solid: boolean): Change[] {
  const last = editsOf(data, thing.id).at(-1);
  const place = last && placeOf(last);
  // One that put it elsewhere has lost its target, and would take the new pose with it.
  const isCurrent = !place || gapBetween(fromAbove(place), fromAbove(thing.position)) < THERE;
  if (!last || !isCurrent || (last.verb !== 'move' && last.verb !== 'add'))
    return withEdit({ move: thing.id, ...pose, was: wasOf(thing, solid) });
  const values = { ...pose, ...(pose.yaw !== undefined && 'rotation' in last.entries && { rotation: undefined }) };
  return Object.entries(values).map(([key, value]) => ({
    op: 'set',
    path: ['edits', last.index, key === 'to' && last.verb === 'add' ? 'at' : key],
    value,
  }));
}

export function deleteChanges(data: WorldData, thing: Thing, solid: boolean): Change[] {
  const own = editsOf(data, thing.id);
  if (own.some(({ verb }) => verb === 'add')) return without(data, own);
  return withEdit({ delete: thing.id, was: wasOf(thing, solid) });
}

/** A name for something added that no edit has. */
export function freeThingName(data: WorldData, stem: string): string {
  const taken = new Set(writtenEdits(data).map(({ id }) => id));
  for (let number = 1; ; number++) if (!taken.has(`${stem}-copy${number}/0,0/0`)) return `${stem}-copy${number}`;
}
