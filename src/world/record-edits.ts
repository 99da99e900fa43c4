// What `world.edit` adds to an edit, so that it can never be applied to something else.

import { checkEdit } from '../graph/edit-schema.js';
import { describe } from '../nodes/edits/describe.js';
import type { Editor } from '../nodes/edits/editor.js';
import { type Edit, fullId, isThingEdit, THING_VERBS, targetOf } from '../values/edits.js';
import { WorldloomError } from '../values/problem.js';
import { isRecord } from '../values/records.js';
import type { Thing } from '../values/things.js';
import { editedOutputOf } from '../workers/jobs.js';
import { checkEditTarget } from './check-edit-target.js';
import { findThing } from './queries.js';
import type { World } from './world.js';

/** An edit with ids for its things, and the thing that it was given. */
function withId(written: unknown): [unknown, Thing | undefined] {
  const verb = isRecord(written) ? THING_VERBS.find((each) => isRecord(written[each])) : undefined;
  if (!verb) return [written, undefined];
  const thing = (written as Record<string, Thing>)[verb];
  return [{ ...(written as object), [verb]: thing.id }, Array.isArray(thing.position) ? thing : undefined];
}

/** The thing as it is before any of a player's edits. */
function generated(world: World, id: string): Thing | undefined {
  const { authored } = editedOutputOf(world.evaluation);
  const thing = findThing({ output: authored, bounds: world.bounds }, fullId(id));
  return thing?.points ? undefined : thing;
}

/** A checked copy of an edit. `before` gives the world with the edits that precede it. */
export function recordEdit(written: unknown, index: number, world: World, before: () => World): Edit {
  const [data, given] = withId(written);
  const edit = checkEdit(data, ['edits', index], () => ({}));
  if (!isThingEdit(edit)) return edit;
  checkEditTarget(edit, world, () => [...(world.evaluation.plan.edits ?? []), ...before().edits]);
  const id = targetOf(edit);
  const { authored } = editedOutputOf(world.evaluation);
  const setting = (world.evaluation.editor as Editor).settingOn(authored);
  if ('pin' in edit) {
    const thing = edit.at ? undefined : (before().thing(fullId(id)) ?? given);
    return thing && !thing.points ? Object.assign({ pin: id }, describe(thing, setting), edit) : edit;
  }
  if ('asset' in edit) {
    const message = `The world has no model named "${edit.asset}". Use a built-in name, the asset.name of a thing, or a node that loadWorld was given among its models.`;
    if (!setting.modelOf(edit, fullId(id)))
      throw new WorldloomError('UNKNOWN_NAME', message, { path: `edits[${index}].asset` });
  }
  if ('add' in edit || edit.was) return edit;
  const thing = given && !given.points ? given : generated(world, id);
  return thing ? { ...edit, was: { role: thing.role, at: thing.position } } : edit;
}
