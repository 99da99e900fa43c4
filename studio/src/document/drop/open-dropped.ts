import { encodeText } from 'worldloom/editing';
import { notify } from '../../app/notices.js';
import { baseName, folderOf, plainPath } from '../../workspace/paths.js';
import type { DataChange } from '../change.js';
import { changedContent, contentOf } from '../content.js';
import { pathsTo, valueAt } from '../data.js';
import { fileFor, type Incoming, importFiles } from '../import-files.js';
import { looksLikePath, pathsIn } from '../references.js';
import { openDocument } from '../session.js';

/** Stores a world with the files that came with it, and opens it. It names each by the path that it has been given. */
export async function openDropped(world: Incoming, files: readonly Incoming[]): Promise<void> {
  // Worlds lie at the top of the workspace, so a dropped folder's own name is left out.
  const folder = folderOf(world.path);
  const within = (path: string): string => (path.startsWith(folder) ? path.slice(folder.length) : path);
  const others = files.filter((file) => file !== world).map((file) => ({ ...file, path: within(file.path) }));
  const content = contentOf(world.bytes, world.path);
  const asDropped = (path: string): string => (path.startsWith('..') ? within(plainPath(folder + path)) : path);
  const names = [...new Set(pathsIn(content.data).map(asDropped))];
  const imported = await importFiles(others, { path: world.path, names });

  const changes = pathsTo(looksLikePath, content.data).flatMap((path): DataChange[] => {
    const written = plainPath(valueAt(content.data, path) as string);
    const file = fileFor(asDropped(written), others, names);
    const value = file && imported[others.indexOf(file)].path;
    return value === undefined || value === written ? [] : [{ op: 'set', path, value }];
  });
  const { text = '' } = changes.length > 0 ? changedContent(content, changes, world.path) : content;
  const bytes = changes.length > 0 ? encodeText(text, { like: world.bytes }) : world.bytes;
  const [{ path }] = await importFiles([{ path: baseName(world.path), bytes }]);
  await openDocument(path);
  if (changes.length > 0) notify(`${path} names its files by the paths that they have been given here.`);
}
