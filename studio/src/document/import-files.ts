// Copies files from the user's computer to where the world can name them. No stored file is ever replaced.

import { isWorldFile } from 'worldloom/editing';
import { LIMITS } from 'worldloom/values';
import { missingPaths } from '../workspace/file-cache.js';
import { baseName, folderOf, isOutside, stemOf } from '../workspace/paths.js';
import { workspace } from '../workspace/store.js';
import { isSameContent } from './content.js';
import { freeFileName } from './session.js';

export interface Incoming {
  /** With its folders, if a folder was dropped. */
  readonly path: string;
  readonly bytes: Uint8Array;
}

export function unreadable(name: string): Error {
  const isModel = /\.(obj|fbx|blend|stl|ply|dae|usd[acz]?)$/i.test(name);
  const advice = isModel
    ? 'Export the model as glTF (.glb).'
    : 'It takes worlds, heightmaps, glTF and .vox models, recipes, edits and tile sets.';
  return new Error(`The studio cannot read ${name}. ${advice}`);
}

export async function readIncoming(file: File, path = file.name): Promise<Incoming> {
  if (file.size > LIMITS.fileBytes) throw new Error(`${path} is larger than 2 GB. Crop or split it.`);
  return { path: path.replace(/(^|\/)\.+/g, '$1_'), bytes: new Uint8Array(await file.arrayBuffer()) };
}

/** Whether the path is free, or holds these very bytes. */
async function fits({ path, bytes }: Incoming): Promise<boolean> {
  if ((await freeFileName(path)) === path) return true;
  const stored = await workspace().read(path);
  return stored !== undefined && isSameContent(stored, { bytes });
}

async function store({ path, bytes }: Incoming): Promise<void> {
  const isThere = await workspace().write(path, bytes, undefined);
  if (!isThere) throw new Error(`Another ${path} has just appeared. Try again.`);
}

/** Files that name one another, as a .gltf does its buffer, must keep their names. So they move to a folder together. */
async function placesFor(files: readonly Incoming[], owner?: string): Promise<string[]> {
  const fitting = await Promise.all(files.map(fits));
  const leader = files.length > 1 ? files.find(({ path }) => /\.(gltf|xml|tm[xj])$/i.test(path)) : undefined;
  // A tile's name gives its latitude.
  const keepsName = owner ?? (leader ?? files.find(({ path }) => /\.hgt$/i.test(path)))?.path;
  if (!keepsName || fitting.every(Boolean))
    return Promise.all(files.map(({ path }, at) => (fitting[at] ? path : freeFileName(path))));
  for (let number = 2; ; number++) {
    const moved = files.map((file) => ({
      ...file,
      path: `${stemOf(keepsName)}-${number}/${file.path}`,
    }));
    if ((await Promise.all(moved.map(fits))).every(Boolean)) return moved.map(({ path }) => path);
  }
}

/** The file that a path means: the one at that path, or else the first of that name that no other path means. */
export function fileFor(path: string, files: readonly Incoming[], paths: readonly string[]): Incoming | undefined {
  const isNamesake = (other: string): boolean => baseName(other).toLowerCase() === baseName(path).toLowerCase();
  const rivals = paths.filter((other) => isNamesake(other) && !files.some((file) => file.path === other));
  const spare = files.filter((file) => isNamesake(file.path) && !paths.includes(file.path));
  return files.find((file) => file.path === path) ?? (rivals[0] === path ? spare[0] : undefined);
}

/**
 * Stores the files, and gives them with the paths that they got. One that the world lacks goes where it is named.
 * `world` is one that they come with, in place of the open one.
 */
export async function importFiles(
  files: readonly Incoming[],
  world?: { path: string; names: readonly string[] },
): Promise<Incoming[]> {
  const missing = (world?.names ?? (await missingPaths())).filter((path) => !isOutside(path));
  const wantedAs = new Map(missing.map((path) => [fileFor(path, files, missing), path]));
  // What comes with a model that is wanted in a folder goes beside it.
  const model = files.find((file) => /\.gltf$/i.test(file.path) && (wantedAs.get(file) ?? file.path) !== file.path);
  const [from, to] = [model?.path, model && wantedAs.get(model)].map((path = '') => folderOf(path));
  const beside = (path: string): string => (path.startsWith(from) ? to + path.slice(from.length) : path);
  const placed = files.map((file) => ({ ...file, path: wantedAs.get(file) ?? beside(file.path) }));
  const paths = await placesFor(placed, world?.path);
  const imported = files.map(({ bytes }, at) => ({ bytes, path: paths[at] }));
  for (const file of imported) await store(file);
  return imported;
}

/** Copies in a file that the user has picked, and gives the path to write in the document. */
export async function importFile(file: File): Promise<string> {
  if (!isWorldFile(file.name)) throw unreadable(file.name);
  const [{ path }] = await importFiles([await readIncoming(file)]);
  return path;
}
