import { type Box, padBox } from '../values/box.js';
import {
  type Edit,
  isThingEdit,
  placeOf,
  planOfPlace,
  type ThingEdit,
  targetOf,
  volumeEditsOf,
} from '../values/edits.js';
import { boxOfExtent } from '../values/extents.js';
import type { VolumeEdit } from '../values/volume.js';
import type { World } from '../world/world.js';

/** With more edits than this, it is quicker to compare every key than to ask which tiles are near them. */
const MOST_LOCAL_EDITS = 64;
/** Metres around a thing within which its parts lie, such as a house's foundation, door and yard. */
const THING_REACH = 128;

function boxOfStroke(edit: VolumeEdit): Box {
  if ('min' in edit) return padBox(boxOfExtent(edit), edit.blend ?? 0);
  return padBox(boxOfExtent({ min: edit.center, max: edit.center }), edit.radius + (edit.blend ?? 0));
}

/** Around every place that an edit's target has had; undefined if no edit says where it started. */
function boxesOfTarget(edit: ThingEdit, all: readonly Edit[]): Box[] | undefined {
  const own = all.filter(isThingEdit).filter((each) => targetOf(each) === targetOf(edit));
  const starts = own.map((each) => ('add' in each ? each.at : 'was' in each ? each.was?.at : undefined));
  if (!starts.some(Boolean)) return undefined;
  return [...starts, ...own.map(placeOf)].flatMap((place): Box[] =>
    place ? [padBox([...planOfPlace(place), ...planOfPlace(place)], THING_REACH)] : [],
  );
}

/** Whether two worlds differ in a player's edits alone. */
export function isSameWorld(before: World, after: World): boolean {
  return after.evaluation.editsSharedWith(before.evaluation) !== undefined;
}

/** Boxes around the edits by which two worlds differ; undefined if they may differ anywhere. */
export function editedBetween(before: World, after: World): Box[] | undefined {
  const shared = after.evaluation.editsSharedWith(before.evaluation);
  if (shared === undefined) return undefined;
  const edits = [before, after].flatMap(({ evaluation }) => evaluation.edits.slice(shared));
  if (edits.length > MOST_LOCAL_EDITS) return undefined;
  const all = [...before.edits, ...after.edits];
  const ofThings = edits.filter(isThingEdit).map((edit) => boxesOfTarget(edit, all));
  if (ofThings.includes(undefined)) return undefined;
  return [...volumeEditsOf(edits).map(boxOfStroke), ...ofThings.flatMap((boxes) => boxes ?? [])];
}
