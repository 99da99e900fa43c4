// What placing and reshaping a settlement write in the document.

import type { Vec2 } from 'worldloom';
import { openDrawer } from '../../app/layout.js';
import { notify } from '../../app/notices.js';
import type { Change } from '../../document/change.js';
import { saltOf } from '../../document/references.js';
import { applyChanges, useDocument, type WorldData } from '../../document/store.js';
import { type WrittenEdit, writtenEdits } from '../../document/written-edits.js';
import { chainChanges } from '../../nodes/wiring.js';
import { chainOf, nodeOf } from '../placing/chain.js';
import { onLand } from '../placing/on-land.js';
import { rounded } from '../plane.js';
import type { GroundPlan, SettlementType } from './ground-plan.js';

/** What only one type takes, or what names its slots and models. */
const OF_ITS_TYPE = ['recipe', 'models', 'densities', 'counts', 'houses', 'form'];

function written([x, z]: Vec2): Vec2 {
  return [rounded(x, 1), rounded(z, 1)];
}

function parametersOf({ center, size, corners }: GroundPlan): Record<string, unknown> {
  return corners ? { boundary: corners.map(written) } : { center: written(center), size: Math.round(size) };
}

/** It goes before the scatters that end the chain, so that they keep to it and a few trees stand in it. */
export function settleChanges(data: WorldData, name: string, type: SettlementType, plan: GroundPlan): Change[] {
  return onLand(data, (land) => {
    const after = chainOf(land).find((node) => nodeOf(land, node).type !== 'scatter');
    return chainChanges(land, name, { type, ...parametersOf(plan) }, after);
  });
}

/** Only what differs is written, so a centre that comes from another node outlasts a change of size. */
export function reshapeChanges(name: string, from: GroundPlan, to: GroundPlan): Change[] {
  const [before, after] = [parametersOf(from), parametersOf(to)];
  const isChanged = (key: string): boolean => `${before[key]}` !== `${after[key]}`;
  // An outline has its own middle and width.
  const keys =
    to.corners && isChanged('boundary')
      ? ['boundary', 'center', 'size']
      : ['center', 'size', 'boundary'].filter(isChanged);
  return keys.map((key) => ({ op: 'set', path: ['nodes', name, key], value: after[key] }));
}

export function reshape(label: string, name: string, from: GroundPlan, to: GroundPlan, merge?: string): void {
  const changes = reshapeChanges(name, from, to);
  if (changes.length === 0) return;
  applyChanges(label, changes, { merge });
  const { data } = useDocument.getState();
  const isAtRisk = ({ id, verb }: WrittenEdit): boolean =>
    id.startsWith(`${saltOf(data, name)}/`) && verb !== 'pin' && verb !== 'add';
  if (!writtenEdits(data).some(isAtRisk)) return;
  const action = { label: 'Show edits', run: (): void => openDrawer('edits') };
  notify(`${name} is planned again, so edits of its things may lose their targets.`, 'warning', action);
}

export function retypeChanges(name: string, type: SettlementType): Change[] {
  return [
    { op: 'set', path: ['nodes', name, 'type'], value: type },
    ...OF_ITS_TYPE.map((key): Change => ({ op: 'set', path: ['nodes', name, key], value: undefined })),
  ];
}
