import { checkLimit } from '../values/limits.js';
import { URL_START } from '../values/location.js';
import { messageOf, WorldloomError } from '../values/problem.js';
import { didYouMean } from '../values/suggest.js';
import { nodeModule } from '../workers/platform.js';

/** Gives the bytes at a path or URL. */
export type ReadFile = (location: string) => Promise<Uint8Array>;

/** A path in Node, or a URL elsewhere, as a string. */
export function toLocation(source: string | URL): string {
  const text = String(source);
  const url = nodeModule('node:url');
  if (url) return text.startsWith('file:') ? url.fileURLToPath(text) : text;
  return globalThis.location ? new URL(text, globalThis.location.href).href : text;
}

function notFound(location: string, detail: string): WorldloomError {
  return new WorldloomError('FILE_NOT_FOUND', `${location} ${detail}`);
}

async function readFromDisk(fs: typeof import('node:fs'), location: string): Promise<Uint8Array> {
  if (URL_START.test(location))
    throw notFound(location, 'is an address, and only local files are read here. Download it first.');
  try {
    const stats = await fs.promises.stat(location);
    if (stats.isDirectory()) throw notFound(location, 'is a folder, not a file.');
    // A pipe ends when its writer does, but a device may never.
    if (!stats.isFile() && !stats.isFIFO()) throw notFound(location, 'is not a file.');
    checkLimit('fileBytes', stats.size, `bytes in ${location}`, 'Crop or split the file.');
    const buffer = await fs.promises.readFile(location);
    return new Uint8Array(buffer.buffer, buffer.byteOffset, buffer.byteLength);
  } catch (error) {
    if (error instanceof WorldloomError) throw error;
    if (!['ENOENT', 'ENOTDIR'].includes((error as { code?: string }).code ?? ''))
      throw notFound(location, `cannot be read: ${messageOf(error)}`);
    const [, folder, name] = /^(.*?)([^/\\]*)$/s.exec(location) as string[];
    const beside = await fs.promises.readdir(folder || '.').catch(() => undefined);
    if (!beside) throw notFound(location, `does not exist, and nor does the folder ${folder}.`);
    throw notFound(location, `does not exist. ${didYouMean(name, beside.sort().slice(0, 2000))}`.trim());
  }
}

/** Reads from the disk in Node, and by `fetch` in a browser. */
export const readFile: ReadFile = async (location) => {
  const fs = nodeModule('node:fs');
  if (fs) return readFromDisk(fs, location);
  const response = await fetch(location).catch((error: unknown) => {
    throw notFound(location, `cannot be fetched: ${messageOf(error)}`);
  });
  if (!response.ok) throw notFound(location, `cannot be fetched: the server answered ${response.status}.`);
  checkLimit(
    'fileBytes',
    Number(response.headers.get('content-length')),
    `bytes in ${location}`,
    'Crop or split the file.',
  );
  return new Uint8Array(await response.arrayBuffer());
};
