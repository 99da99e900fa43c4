// The files that a file may name. Any text in it counts, so a document that does not load yet is read as well as one that does.

import { basename, extname, resolve } from 'node:path';
import { parseXml, XmlElement } from '@rgrove/parse-xml';
import { hasSignature, viewOf } from '../values/bytes.js';
import { resolveLocation } from '../values/location.js';
import { isRecord } from '../values/records.js';
import { decodeText, extensionOf } from '../values/text.js';
import { readDocument } from '../world/read-document.js';

const LONGEST_PATH = 1024;
const GLB_JSON_START = 20;
const MOST_TURNS = 8;

export function isDocumentName(name: string): boolean {
  return /\.(ya?ml|json)$/i.test(name);
}

function textsIn(data: unknown): string[] {
  if (typeof data === 'string') return data.length <= LONGEST_PATH && !data.includes('\0') ? [data.trim()] : [];
  return (Array.isArray(data) ? data : isRecord(data) ? Object.values(data) : []).flatMap(textsIn);
}

function gltfNames(bytes: Uint8Array): string[] {
  const length = viewOf(bytes).getUint32(12, true);
  const json = hasSignature(bytes, 'glTF') ? bytes.subarray(GLB_JSON_START, GLB_JSON_START + length) : bytes;
  const { buffers, images } = JSON.parse(decodeText(json));
  return textsIn([buffers, images]).flatMap((uri) => [uri, uri.replace(/(%[\da-f]{2})+/gi, decodeURIComponent)]);
}

/** Tiled names files in full. A WFC tile set names each tile, whose images lie beside it or in a folder of its name. */
function markupNames(location: string, bytes: Uint8Array): string[] {
  const within = (element: XmlElement): XmlElement[] => [
    element,
    ...element.children.flatMap((child) => (child instanceof XmlElement ? within(child) : [])),
  ];
  return within(parseXml(decodeText(bytes)).root as XmlElement).flatMap(({ name, attributes }) => {
    if (name !== 'tile' || !attributes.name) return attributes.source ?? [];
    const stems = ['', ...Array.from({ length: MOST_TURNS }, (_, turn) => ` ${turn}`)];
    const images = stems.flatMap((turn) => ['png', 'PNG'].map((end) => `${attributes.name.trim()}${turn}.${end}`));
    return images.flatMap((image) => [image, `${basename(location, extname(location))}/${image}`]);
  });
}

/** The locations that the file at `location` may name. One that cannot be read names none. */
export async function filesNamedBy(location: string, bytes: Uint8Array): Promise<string[]> {
  const extension = extensionOf(location);
  try {
    let names: string[];
    if (/^\.(xml|tmx|tsx)$/.test(extension)) names = markupNames(location, bytes);
    else if (/^\.gl(b|tf)$/.test(extension)) names = gltfNames(bytes);
    else names = textsIn((await readDocument(location, async () => bytes)).data);
    return names.map((name) => resolve(resolveLocation(location, name)));
  } catch {
    return [];
  }
}
