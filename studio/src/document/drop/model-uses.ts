// What can be done with a dropped model.

import type { WorldloomError } from 'worldloom';
import { readModel, readVox } from 'worldloom/io';
import { messageOf } from '../../app/notices.js';
import { chainChanges } from '../../nodes/wiring.js';
import { folderOf, plainPath } from '../../workspace/paths.js';
import { useWorkspace } from '../../workspace/store.js';
import { asAsset } from '../assets.js';
import type { Change } from '../change.js';
import { valueAt } from '../data.js';
import type { Incoming } from '../import-files.js';
import { readWorldFile } from '../load.js';
import { freeName, outputOf } from '../references.js';
import { applyChanges } from '../store.js';
import { middleOf, newWorld, nodesOfType, now, type Setting, type Use } from './use.js';

export async function checkModel({ path, bytes }: Incoming, { files }: Setting): Promise<void> {
  const readRelative = async (relative: string): Promise<Uint8Array> => {
    const location = plainPath(folderOf(path) + relative);
    return files.find((file) => file.path === location)?.bytes ?? readWorldFile(location);
  };
  try {
    await (/\.vox$/i.test(path) ? readVox(bytes) : readModel(bytes, { readRelative }));
  } catch (error) {
    const advice =
      (error as WorldloomError).code === 'FILE_NOT_FOUND' ? ' Drop the files together, or their folder.' : '';
    throw new Error(`${path}: ${messageOf(error)}${advice}`);
  }
}

export function modelUses({ data, at }: Setting): Use[] {
  const own = newWorld('Start a new world with it', 'Gentle hills, with this model scattered over them.', (file) => ({
    bounds: [-100, -100, 100, 100],
    nodes: {
      hills: { type: 'noise', wavelength: 240, amplitude: 10 },
      ground: { type: 'terrain', height: 'hills' },
      things: { type: 'scatter', land: 'ground', spacing: 14, role: 'prop', assets: [{ file }] },
    },
  }));
  if (!data) return [own];
  const withAsset = (label: string, help: string, more: (asset: string) => Change[]): Use => ({
    label,
    help,
    run(file) {
      const { asset, changes } = asAsset(now(), file);
      applyChanges(`Add ${asset}`, [...changes, ...more(asset)]);
    },
  });
  const place = withAsset('Place one', at ? 'Where you dropped it.' : 'In the middle of the world.', (asset) => {
    const taken = [now().edits].flat().map((edit) => valueAt(edit, ['add']));
    let number = 1;
    while (taken.includes(`${asset}-${number}`) || Object.hasOwn(now().nodes, `${asset}-${number}`)) number++;
    return [{ op: 'append', path: ['edits'], value: { add: `${asset}-${number}`, asset, at: at ?? middleOf(now()) } }];
  });
  const scatter = withAsset('Scatter it', 'Over the whole land, clear of what is there.', (asset) =>
    chainChanges(now(), freeName(now(), `${asset}-scatter`), {
      type: 'scatter',
      spacing: 14,
      role: 'prop',
      assets: [asset],
    }),
  );
  const named = withAsset('Only add it to the assets', 'Its name then works in scatters, recipes and edits.', () => []);
  const { types } = useWorkspace.getState();
  const isLand = types.get(String(data.nodes[outputOf(data) ?? '']?.type))?.output.includes('land');
  return [place, ...(isLand && nodesOfType(data, 'terrain').length > 0 ? [scatter] : []), named, own];
}
