import type { Vec2 } from 'worldloom';
import { rewriteText } from 'worldloom/editing';
import { selectNode } from '../../app/selection.js';
import { boundsOf } from '../../nodes/written.js';
import { baseName, stemOf } from '../../workspace/paths.js';
import type { Change } from '../change.js';
import type { Incoming } from '../import-files.js';
import { newDocument } from '../session.js';
import { applyChanges, useDocument, type WorldData } from '../store.js';

export interface Use {
  readonly label: string;
  readonly help: string;
  /** `file` is the path that the file has been stored under. */
  run(file: string): unknown;
}

export interface Setting {
  /** The open world, if any. */
  readonly data?: WorldData;
  /** Where in it the file was dropped. */
  readonly at?: Vec2;
  /** All that was dropped. */
  readonly files: readonly Incoming[];
}

export const now = (): WorldData => useDocument.getState().data;

export function nodesOfType(data: WorldData | undefined, ...types: string[]): string[] {
  return Object.keys(data?.nodes ?? {}).filter((name) => types.includes(String(data?.nodes[name].type)));
}

export function middleOf(data: WorldData): Vec2 {
  const [west, north, east, south] = boundsOf(data) ?? [0, 0, 0, 0];
  return [(west + east) / 2, (north + south) / 2];
}

export function newWorld(label: string, help: string, document: (file: string) => object): Use {
  return {
    label,
    help,
    run: (file) => newDocument(`${stemOf(file)}.yaml`, rewriteText('', { version: 1, seed: 1, ...document(file) })),
  };
}

export function setOn(node: string, key: string, label: string, help: string, more: Record<string, unknown> = {}): Use {
  return {
    label,
    help,
    run(file) {
      const values = Object.entries({ ...more, [key]: file });
      applyChanges(
        `Use ${baseName(file)}`,
        values.map(([name, value]): Change => ({ op: 'set', path: ['nodes', node, name], value })),
      );
      selectNode(node);
    },
  };
}

export function patternWorld(key: 'sample' | 'tileset'): Use {
  return newWorld(
    'Start a new world from its patterns',
    'A larger grid in its manner, by wave function collapse.',
    (file) => ({
      nodes: { pattern: { type: 'wfc', [key]: file, size: [32, 32] } },
    }),
  );
}
