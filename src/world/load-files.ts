import type { Cache } from '../graph/cache.js';
import type { LoadedFiles } from '../graph/evaluate.js';
import type { Plan } from '../graph/plan.js';
import { type FileFormats, formatPath, type LoadedFile, type Path, replaceReferences } from '../graph/references.js';
import { type Locator, placeProblem, relocate } from '../graph/source.js';
import type { Provenance } from '../io/block-edits/provenance.js';
import { inFile } from '../io/file-faults.js';
import { readHeightmap, readMask } from '../io/raster/index.js';
import { contentHash } from '../math/content-hash.js';
import { hasSignature } from '../values/bytes.js';
import { resolveLocation } from '../values/location.js';
import type { Model } from '../values/mesh.js';
import type { Problem } from '../values/problem.js';
import { extensionOf } from '../values/text.js';
import { decodeUnlessKnown } from './decoded-before.js';
import type { ReadFile } from './file-access.js';

export interface FileRequest {
  location: string;
  format: keyof FileFormats;
  settings: Record<string, unknown>;
  /** The folder that `/Game/` stands for in a recipe. */
  content?: string;
  /** What saved edits are compared with. */
  world?: Provenance;
}

export interface Decoded<Data = unknown> {
  hash: string;
  data: Data;
  warnings: readonly Problem[];
}

/** By request. Loads that share one decode each file once. */
export type DecodedFiles = Map<string, Promise<Decoded>>;

function isVox(location: string, bytes: Uint8Array): boolean {
  return hasSignature(bytes, 'VOX ') || extensionOf(location) === '.vox';
}

/** Reads and decodes one file. Its errors name it. A raster that `cache` already holds is not decoded again. */
export async function decodeFile(
  { location, format, settings, content, world }: FileRequest,
  read: ReadFile,
  cache?: Cache,
): Promise<Decoded> {
  if (format === 'recipe') {
    const { loadRecipe } = await import('./load-recipe.js');
    const readModel = (location: string, read: ReadFile): Promise<Decoded<Model>> =>
      decodeFile({ location, format: 'model', settings: {} }, read) as Promise<Decoded<Model>>;
    return loadRecipe(location, { read, readModel, content, given: Object.keys(settings.models ?? {}) });
  }
  const bytes = await read(location);
  try {
    if (format === 'bytes') return { hash: contentHash(bytes), data: bytes, warnings: [] };
    if (format === 'image') {
      const { readPixels } = await import('../io/grid/read-pixels.js');
      return { hash: contentHash(bytes), data: readPixels(bytes), warnings: [] };
    }
    if (format === 'tiles') {
      const { readTiles } = await import('../io/grid/read-tiles.js');
      const { tiles, warnings } = await readTiles(bytes, { name: location, read });
      return { hash: contentHash(tiles), data: tiles, warnings };
    }
    if (format === 'blockEdits') return (await import('./decode-voxels.js')).decodeBlockEdits(bytes, world);
    if (format === 'blocks' || (format === 'model' && isVox(location, bytes)))
      return (await import('./decode-voxels.js')).decodeVox(bytes, format);
    if (format === 'model') {
      const { readModel } = await import('../io/gltf/read-model.js');
      const { model, warnings } = await readModel(bytes, {
        readRelative: (path) => read(resolveLocation(location, path)),
      });
      return { hash: contentHash(model), data: model, warnings };
    }
    // The name counts: it picks the format, and gives an .hgt file its latitude.
    const hash = contentHash(format, location.replace(/^.*[/\\]/, ''), settings, bytes);
    const decode = format === 'mask' ? readMask : readHeightmap;
    const fresh = cache?.has(hash) ? undefined : await decode(bytes, { ...settings, name: location });
    const data = (cache ? cache.remember(hash, () => fresh) : fresh) as FileFormats['heightmap'];
    return { hash, data, warnings: data.warnings };
  } catch (error) {
    throw inFile(location, error);
  }
}

/** Decodes every file that a plan names, each once. */
export async function loadFiles(
  plan: Plan,
  options: { base: string | undefined; read: ReadFile; locate: Locator; cache: Cache; decoded?: DecodedFiles } & Pick<
    FileRequest,
    'content' | 'world'
  >,
): Promise<{ files: LoadedFiles; warnings: Problem[] }> {
  const { base, read, locate, cache, content, world } = options;
  const wanted: { path: Path; written: string; request: FileRequest }[] = [];
  for (const node of plan.nodes) {
    replaceReferences(
      node.params,
      (reference, path, beside) => {
        if (reference.$ !== 'file') return;
        const given = reference.settings.filter((name) => beside[name] !== undefined);
        const settings = Object.fromEntries(given.map((name) => [name, beside[name]]));
        wanted.push({
          path,
          written: reference.path,
          request: {
            location: resolveLocation(locate(path).base ?? base, reference.path),
            format: reference.format,
            settings,
            content,
          },
        });
      },
      ['nodes', node.name],
    );
  }

  const decode = (request: FileRequest): Promise<Decoded> => {
    const whole = request.format === 'blockEdits' ? { ...request, world } : request;
    return decodeUnlessKnown(whole, { read, cache }, (reader) => decodeFile(whole, reader, cache));
  };

  // All are started together, but settled in order, so that the first fault in the document is the one reported.
  const started = new Map<string, Promise<Decoded>>();
  const loads = wanted.map(({ request }) => {
    const name = JSON.stringify(request);
    const first = !started.has(name);
    if (first) started.set(name, options.decoded?.get(name) ?? decode(request));
    // Saved edits are compared with the world's seed as they are decoded.
    if (request.format !== 'blockEdits') options.decoded?.set(name, started.get(name) as Promise<Decoded>);
    return { first, decoded: started.get(name) as Promise<Decoded> };
  });
  await Promise.allSettled(started.values());

  const files: Record<string, LoadedFile<unknown>> = {};
  const warnings: Problem[] = [];
  for (const [index, { path, written }] of wanted.entries()) {
    const {
      hash,
      data,
      warnings: found,
    } = await loads[index].decoded.catch((error: unknown) => {
      throw relocate(locate, path, error);
    });
    files[formatPath(path)] = { path: written, hash, data };
    if (!loads[index].first) continue;
    warnings.push(
      ...found.map((warning) => placeProblem(locate, path, { ...warning, message: `${written}: ${warning.message}` })),
    );
  }
  return { files, warnings };
}
