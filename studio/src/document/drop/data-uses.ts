import { readEdits } from 'worldloom';
import { baseName } from '../../workspace/paths.js';
import { contentOf } from '../content.js';
import { isRecord } from '../data.js';
import type { Incoming } from '../import-files.js';
import { applyChanges } from '../store.js';
import { nodesOfType, patternWorld, type Setting, setOn, type Use } from './use.js';

const SETTLEMENTS = ['village', 'farm', 'cemetery'];

export function dataUses({ path, bytes }: Incoming, { data }: Setting): Use[] {
  const { data: content, error } = contentOf(bytes, path);
  if (error) throw new Error(error.message);
  const keys = isRecord(content) ? Object.keys(content) : [];
  const appending = (key: string, label: string, help: string, value: (file: string) => unknown): Use[] =>
    data
      ? [
          {
            label,
            help,
            run: (file) => applyChanges(`Use ${baseName(file)}`, { op: 'append', path: [key], value: value(file) }),
          },
        ]
      : [];
  if (keys.some((key) => /^region_?type$|_?slots?$/i.test(key)))
    return nodesOfType(data, ...SETTLEMENTS).map((node) =>
      setOn(node, 'recipe', `Make it the recipe of ${node}`, 'It says what is built there.'),
    );
  if (keys.includes('assets'))
    return appending(
      'assets',
      'Add its assets to this world',
      'Their names then work in scatters, recipes and edits.',
      (file) => file,
    );
  if (keys.includes('legend') || keys.includes('tilewidth')) return [patternWorld('sample')];
  if (!Array.isArray(content) && !keys.includes('edits'))
    throw new Error(`${path} is no world, recipe, list of assets or list of edits.`);
  const { edits } = readEdits(bytes, { file: path });
  return appending('edits', 'Apply its edits to this world', `It has ${edits.length}.`, (file) => ({ file }));
}
