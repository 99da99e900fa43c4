// What stands in a checked document for another node or a file, until the evaluator puts the value in its place.

import type { BlockEdits, BlockVolume } from '../values/blocks.js';
import type { CellGrid, Pixels, TileSetFile } from '../values/cell-grid.js';
import type { Model } from '../values/mesh.js';
import type { Raster } from '../values/raster.js';
import type { RecipeFile } from '../values/recipe.js';
import { isRecord } from '../values/records.js';
import type { ValueKind } from '../values/value.js';

/** The keys and indices that lead to a value in a document. */
export type Path = readonly (string | number)[];

/** What a host makes of a file, by the format that a node asks for. */
export interface FileFormats {
  heightmap: Raster;
  mask: Raster;
  model: Model;
  recipe: RecipeFile;
  /** A .vox file. */
  blocks: BlockVolume;
  blockEdits: BlockEdits;
  /** A tile set, or an example to learn from: an image, a Tiled map or a grid. */
  tiles: TileSetFile | CellGrid;
  /** A PNG. */
  image: Pixels;
  bytes: Uint8Array;
}

/** An output of a node. */
export interface Target {
  readonly node: string;
  /** Absent for the default output. */
  readonly port?: string;
}

export interface InputReference extends Target {
  readonly $: 'input';
  readonly accepts: readonly ValueKind[];
}

export interface ConstantReference {
  readonly $: 'constant';
  readonly value: number;
}

export interface FileReference {
  readonly $: 'file';
  readonly path: string;
  readonly format: keyof FileFormats;
  /** The parameters beside it that say how to read it. */
  readonly settings: readonly string[];
}

export type Reference = InputReference | ConstantReference | FileReference;

/** A file as a node receives it. Plain data, shared between workers. */
export interface LoadedFile<Data> {
  /** As the document gives it. */
  readonly path: string;
  /** Of its content, any files that it refers to, and how it was read. */
  readonly hash: string;
  readonly data: Data;
}

/** A copy of checked parameters with each reference replaced. `parent` is the record that holds it. */
export function replaceReferences(
  value: unknown,
  replace: (reference: Reference, path: Path, parent: Record<string, unknown>) => unknown,
  path: Path = [],
  parent: Record<string, unknown> = {},
): unknown {
  if (Array.isArray(value))
    return value.map((item, index) => replaceReferences(item, replace, [...path, index], parent));
  if (!isRecord(value)) return value;
  // A table of the user's, such as a grammar's rules, may have this key too.
  if (['input', 'file', 'constant'].includes(value.$ as string))
    return replace(value as unknown as Reference, path, parent);
  // In sorted order, so that the order of a document's keys changes nothing.
  const keys = Object.keys(value).sort();
  return Object.fromEntries(keys.map((key) => [key, replaceReferences(value[key], replace, [...path, key], value)]));
}

/** A path as messages print it, such as `nodes.woods.assets[0].file`. */
export function formatPath(path: Path): string {
  return path.map((step, index) => (typeof step === 'number' ? `[${step}]` : index > 0 ? `.${step}` : step)).join('');
}

export function formatTarget({ node, port }: Target): string {
  return port === undefined ? node : `${node}.${port}`;
}
