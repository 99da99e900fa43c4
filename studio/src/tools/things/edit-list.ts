// What each action on a thing does to the edits. A run of moves stays one edit.

import type { Thing, Vec2, Vec3 } from 'worldloom';
import type { Change } from '../../document/change.js';
import { recordOf } from '../../document/data.js';
import type { WorldData } from '../../document/store.js';
import { editsOf, removalOf, type WrittenEdit, writtenEdits } from '../../document/written-edits.js';
import { fromAbove, gapBetween, rounded } from '../plane.js';

export interface Pose {
  readonly to?: readonly number[];
  readonly yaw?: number;
  readonly scale?: number | readonly number[];
}

/** Metres within which a thing stands where an edit put it. */
const THERE = 0.05;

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

/** `thing` is as it stands before the move. */
export function moveChanges(data: WorldData, thing: Thing, pose: Pose, solid: boolean): Change[] {
  const last = editsOf(data, thing.id).at(-1);
  const place = last && placeOf(last);
  // One that put it elsewhere has lost its target, and would take the new pose with it.
  const isCurrent = !place || gapBetween(fromAbove(place), fromAbove(thing.position)) < THERE;
  // A file's edits may be a player's, or serve other worlds too.
  if (!last || last.file !== undefined || !isCurrent || (last.verb !== 'move' && last.verb !== 'add'))
    return withEdit({ move: thing.id, ...pose, was: wasOf(thing, solid) });
  const values = { ...pose, ...(pose.yaw !== undefined && 'rotation' in last.entries && { rotation: undefined }) };
  return Object.entries(values).map(([key, value]) => ({
    op: 'set',
    path: [...last.list, last.index, key === 'to' && last.verb === 'add' ? 'at' : key],
    value,
  }));
}

export function deleteChanges(data: WorldData, thing: Thing, solid: boolean): Change[] {
  const own = editsOf(data, thing.id);
  if (own.some(({ verb, file }) => verb === 'add' && file === undefined)) return removalOf(data, own);
  return withEdit({ delete: thing.id, was: wasOf(thing, solid) });
}

/** A name for something added that no edit has. */
export function freeThingName(data: WorldData, stem: string): string {
  const taken = new Set(writtenEdits(data).map(({ id }) => id));
  for (let number = 1; ; number++) if (!taken.has(`${stem}-copy${number}/0,0/0`)) return `${stem}-copy${number}`;
}
