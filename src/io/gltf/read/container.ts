import { viewOf } from '../../../values/bytes.js';
import { checkLimit, formatCount } from '../../../values/limits.js';
import { WorldloomError } from '../../../values/problem.js';
import { decodeText } from '../../../values/text.js';
import { checkFetched } from '../../file-faults.js';
import { parseJson } from '../../json.js';
import { BINARY_CHUNK, GLB_MAGIC, JSON_CHUNK } from '../format.js';
import { describe, Entry, invalidFile } from './entry.js';

export interface Container {
  readonly root: Entry;
  /** A GLB's binary chunk. */
  readonly binary?: Uint8Array;
}

function cutShort(found: number, wanted: number): WorldloomError {
  const sizes = `it has ${formatCount(found)} bytes and needs ${formatCount(wanted)}`;
  return new WorldloomError('INVALID_FILE', `This GLB is cut short: ${sizes}. Copy or export it again.`);
}

function wrongVersion(version: unknown): WorldloomError {
  const message = `Its glTF version is ${describe(version)}; only version 2 is read. Export it again as glTF 2.0.`;
  return new WorldloomError('UNSUPPORTED', message);
}

function splitGlb(bytes: Uint8Array, view: DataView): { json: Uint8Array; binary?: Uint8Array } {
  if (bytes.length < 20) throw cutShort(bytes.length, 20);
  if (view.getUint32(4, true) !== 2) throw wrongVersion(view.getUint32(4, true));
  const length = view.getUint32(8, true);
  if (length > bytes.length) throw cutShort(bytes.length, length);

  let json: Uint8Array | undefined;
  let binary: Uint8Array | undefined;
  for (let at = 12; at + 8 <= length && !(json && binary); ) {
    const end = at + 8 + view.getUint32(at, true);
    if (end > bytes.length) throw cutShort(bytes.length, end);
    const type = view.getUint32(at + 4, true);
    if (type === JSON_CHUNK) json ??= bytes.subarray(at + 8, end);
    if (type === BINARY_CHUNK) binary ??= bytes.subarray(at + 8, end);
    at = end;
  }
  if (!json) throw invalidFile('This GLB has no JSON chunk.');
  // Some exporters pad the JSON with zeros in place of spaces.
  let end = json.length;
  while (end > 0 && json[end - 1] === 0) end--;
  return { json: json.subarray(0, end), binary };
}

function refuseOtherFormats(start: string): void {
  if (/^\s*(\{|\/[/*])/.test(start)) return;
  let message = 'It is not a glTF model: it starts with neither "glTF" nor "{". Convert it to .glb or .gltf.';
  if (start.trim() === '') message = 'It is empty. Copy or export the model again.';
  throw new WorldloomError('INVALID_FILE', message);
}

function readJson(bytes: Uint8Array): unknown {
  checkLimit('gltfJsonBytes', bytes.length, 'bytes of JSON', 'Save the model as .glb, or simplify it.');
  const text = decodeText(bytes);
  refuseOtherFormats(text);
  return parseJson(text, 'model');
}

/** Tells GLB from glTF by signature and parses the JSON of either. */
export function openContainer(bytes: Uint8Array): Container {
  checkFetched(bytes);
  const view = viewOf(bytes);
  const isGlb = bytes.length >= 4 && view.getUint32(0, true) === GLB_MAGIC;
  const { json, binary } = isGlb ? splitGlb(bytes, view) : { json: bytes, binary: undefined };
  const root = new Entry(readJson(json), '');
  if (!root.has('asset')) throw invalidFile('It is JSON but not a glTF model: it has no "asset".');
  const version = root.child('asset').text('version');
  if (!/^\s*2(\.\d+)*\s*$/.test(version ?? '')) throw wrongVersion(version);
  return { root, binary };
}
