// The models that a document names under `assets`.

import { stemOf } from '../workspace/paths.js';
import type { Change } from './change.js';
import { type Data, isRecord, listOf, recordOf, valueAt } from './data.js';
import { freeName } from './references.js';
import type { WorldData } from './state.js';

export function assetNames(data: Data): string[] {
  return listOf(data.assets).flatMap((named) => Object.keys(recordOf(named)));
}

/** The changes that give a model a name, and that name. */
export function asAsset(data: WorldData, file: string): { asset: string; changes: Change[] } {
  const known = isRecord(data.assets)
    ? Object.entries(data.assets).find(([, each]) => each === file || valueAt(each, ['file']) === file)
    : undefined;
  if (known) return { asset: known[0], changes: [] };
  const asset = freeName(data, stemOf(file));
  if (data.assets === undefined)
    return { asset, changes: [{ op: 'set', path: ['assets'], value: { [asset]: { file } }, before: 'nodes' }] };
  if (isRecord(data.assets)) return { asset, changes: [{ op: 'set', path: ['assets', asset], value: { file } }] };
  return { asset, changes: [{ op: 'append', path: ['assets'], value: { [asset]: { file } } }] };
}
