import { type Change, changed, type DataChange } from '../../document/change.js';
import { freeName, outputOf } from '../../document/references.js';
import type { WorldData } from '../../document/store.js';
import { isBareField } from './chain.js';

/**
 * The changes that `edit` makes to a land. Where the output is only heights, a `terrain` node is put over them first,
 * and `edit` is given the document as it then is.
 */
export function onLand(data: WorldData, edit: (data: WorldData) => Change[]): Change[] {
  if (!isBareField(data)) return edit(data);
  const name = freeName(data, 'ground');
  const changes: DataChange[] = [
    { op: 'set', path: ['nodes', name], value: { type: 'terrain', height: outputOf(data) } },
    { op: 'set', path: ['output'], value: data.output === undefined ? undefined : name },
  ];
  return [...changes, ...edit(changes.reduce(changed, data) as WorldData)];
}
