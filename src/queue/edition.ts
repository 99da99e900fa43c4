// Which code a build or a worker runs. Only those that run the same code share a queue, so the bytes cannot differ.

import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { pluginDigests, sha256 } from '../batch/digests.js';
import { VERSION } from '../values/version.js';

export interface Edition {
  readonly version: string;
  /** A hash of the code of the package and of `LIBRARIES`, since two installs of one version may differ. */
  readonly code: string;
  /** In order of hash. A name is only for messages. */
  readonly plugins: readonly { name: string; hash: string }[];
}

const PACKAGE = fileURLToPath(new URL('..', import.meta.url));
/** Dependencies that may write other bytes in another release. */
const LIBRARIES = ['meshoptimizer/simplifier', 'meshoptimizer/encoder', 'pako'];

function codeHash(): string {
  // The studio generates nothing. Scripts that are no chunks only re-export, and a clone has more of them than an install.
  const files = readdirSync(PACKAGE, { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && entry.name !== 'studio')
    .flatMap(({ name }) => readdirSync(join(PACKAGE, name)).map((file) => `${name}/${file}`))
    .filter((file) => file.endsWith('.chunk.js'));
  const paths = [
    ...files.sort().map((file) => join(PACKAGE, file)),
    ...LIBRARIES.map((name) => fileURLToPath(import.meta.resolve(name))),
  ];
  return sha256(paths.map((path) => readFileSync(path, 'latin1').replaceAll('\r', '')));
}

/** By their content and that of the files that they name, wherever they lie. */
export function pluginsOf(plugins: readonly (string | URL)[]): Edition['plugins'] {
  const named = plugins.map((plugin) => {
    const digests = pluginDigests([plugin]);
    const hash = sha256(digests.map((digest) => digest.sha256 ?? ''));
    return [hash, { name: basename(digests[0]?.file ?? String(plugin)), hash }] as const;
  });
  return [...new Map(named).values()].sort((a, b) => (a.hash < b.hash ? -1 : 1));
}

export function editionOf(plugins: readonly (string | URL)[]): Edition {
  return { version: VERSION, code: codeHash(), plugins: pluginsOf(plugins) };
}

/** The name of its queue in BullMQ. */
export function queueOf({ code, plugins }: Edition): string {
  return `jobs-${sha256([code, ...plugins.map(({ hash }) => hash)]).slice(0, 24)}`;
}

function pluginsInWords({ plugins }: Edition): string {
  return plugins.map(({ name, hash }) => `${name} (${hash.slice(0, 8)})`).join(', ') || 'none';
}

/** What is said of another, to tell how it differs from one's own. */
export function differenceOf(theirs: Edition, ours: Edition): string {
  if (theirs.version !== ours.version) return `runs Worldloom ${theirs.version}, not ${ours.version}`;
  if (theirs.code !== ours.code) {
    const hashes = `${theirs.code.slice(0, 8)}, not ${ours.code.slice(0, 8)}`;
    return `runs other code as Worldloom ${ours.version}, or with another meshoptimizer or pako (${hashes})`;
  }
  return `has other plugins: ${pluginsInWords(theirs)}, not ${pluginsInWords(ours)}`;
}
