// The selected thing, and all that can be done to it.

import type { Thing } from 'worldloom';
import { describeThing } from 'worldloom/editing';
import { boxOwns } from 'worldloom/values';
import { create } from 'zustand';
import { notify } from '../../app/notices.js';
import { selectNode, useSelection } from '../../app/selection.js';
import { saltOf } from '../../document/references.js';
import { applyChanges, useDocument, type WorldData } from '../../document/store.js';
import { editsOf, removalOf } from '../../document/written-edits.js';
import { useLive } from '../../live/store.js';
import { ownerOf } from '../placing/chain.js';
import { rounded } from '../plane.js';
import { deleteChanges, freeThingName, moveChanges, type Pose, placeFor, withEdit } from './edit-list.js';
import { facing, isSolid, moved, nameOf, turned, yawOf } from './pose.js';

interface Chosen {
  /** As it is being dragged, or as the document has it. */
  readonly thing?: Thing;
  /** As the picture has it. */
  readonly shown?: Thing;
}

export const useThing = create<Chosen>(() => ({}));

export const TURN_STEP = 15;
/** A pin must match its thing to within two thousandths. */
const PIN_DECIMALS = 4;

export function selectThing(thing: Thing): void {
  useThing.setState({ thing, shown: thing });
  useSelection.setState({ node: ownerOf(useDocument.getState().data, thing.node), thing: thing.id });
}

export function isInBounds([x, , z]: readonly number[]): boolean {
  const { bounds } = useLive.getState().world ?? {};
  return !bounds || boxOwns(bounds, rounded(x), rounded(z));
}

/** Writes what differs between two forms of a thing. Changes that follow quickly under one `merge` key are one step. */
export function commitPose(from: Thing, to: Thing, merge?: string): void {
  const solid = isSolid();
  const [before, after] = [from, to].map(({ position }) => placeFor(position, solid));
  const [isMoved, isTurned] = [`${before}` !== `${after}`, yawOf(from) !== yawOf(to)];
  const isScaled = `${from.scale}` !== `${to.scale}`;
  useThing.setState({ thing: from });
  if (!isMoved && !isTurned && !isScaled) return;
  if (!isInBounds(to.position)) throw new Error("That place lies outside the world's bounds.");
  const pose: Pose = {
    // Without its height, a thing in a cave would be stood on the ground above.
    ...((isMoved || solid) && { to: after }),
    ...(isTurned && { yaw: yawOf(to) }),
    ...(isScaled && { scale: to.scale.every((each) => each === to.scale[0]) ? to.scale[0] : to.scale }),
  };
  const label = `${isMoved ? 'Move' : isTurned ? 'Turn' : 'Resize'} ${nameOf(to)}`;
  applyChanges(label, moveChanges(useDocument.getState().data, from, pose, solid), { merge });
  // Just as it was written, so that a pin which follows at once describes it rightly.
  const [x, y, z] = pose.to ? to.position.map((metres) => rounded(metres)) : from.position;
  const placed = { ...to, position: [x, y, z] as const };
  useThing.setState({ thing: isTurned ? facing(placed, yawOf(to)) : placed });
}

export function turnThing(thing: Thing, degrees: number): void {
  commitPose(thing, turned(thing, degrees), `turn ${thing.id}`);
}

export function deleteThing(thing: Thing): void {
  applyChanges(`Delete ${nameOf(thing)}`, deleteChanges(useDocument.getState().data, thing, isSolid()));
  // With its node still selected, a second press of Delete would take that too.
  selectNode(undefined);
}

function descriptionOf(thing: Thing): object {
  const seed = useLive.getState().world?.seed ?? '0';
  const { tags, attributes, ...rest } = describeThing(thing, { seed, solid: isSolid() });
  const short = JSON.stringify(rest, (_, value) => (typeof value === 'number' ? rounded(value, PIN_DECIMALS) : value));
  return {
    ...JSON.parse(short),
    ...(rest.rotation && { rotation: rest.rotation.map((part) => rounded(part, 2 * PIN_DECIMALS)) }),
    ...(thing.tags.length > 0 && { tags }),
    ...(Object.keys(thing.attributes).length > 0 && { attributes }),
  };
}

/** What was added by hand owes nothing to the seed. */
export function canPin(data: WorldData, { id }: Thing): boolean {
  return editsOf(data, id).every(({ verb }) => verb !== 'add');
}

export function canRestore(data: WorldData, thing: Thing): boolean {
  return canPin(data, thing) && editsOf(data, thing.id).length > 0;
}

export function togglePin(thing: Thing): void {
  const { data } = useDocument.getState();
  const pins = editsOf(data, thing.id).filter(({ verb }) => verb === 'pin');
  if (pins.length > 0) applyChanges(`Unpin ${nameOf(thing)}`, removalOf(data, pins));
  else applyChanges(`Pin ${nameOf(thing)}`, withEdit({ pin: thing.id, ...descriptionOf(thing) }));
}

export function restoreThing(thing: Thing): void {
  const { data } = useDocument.getState();
  applyChanges(`Restore ${nameOf(thing)}`, removalOf(data, editsOf(data, thing.id)));
}

/** Adds a copy beside it, and selects that. */
export function duplicateThing(thing: Thing): void {
  const { data } = useDocument.getState();
  const [x, y, z] = thing.position;
  const apart = 2 * (thing.asset?.radius ?? 1) * thing.scale[0];
  const place = [apart, -apart].map((metres) => [rounded(x + metres), y, rounded(z)] as const).find(isInBounds);
  if (!place) {
    notify('There is no room for a copy beside it.', 'warning');
    return;
  }
  // Under its node's name, it keeps its model through other seeds, and later nodes make room for it.
  const node = ownerOf(data, thing.node) === thing.node ? thing.node : undefined;
  const stem = nameOf(thing).replace(/[^\p{L}\p{N}]+/gu, '-');
  const name = freeThingName(data, node === undefined ? stem : `${saltOf(data, node)}/${stem}`);
  const copy = { ...moved(thing, place), id: `${name}/0,0/0`, node: node ?? 'edits' };
  applyChanges(`Duplicate ${nameOf(thing)}`, withEdit({ add: name, ...descriptionOf(copy) }));
  selectThing(copy);
  useThing.setState({ shown: undefined });
}
