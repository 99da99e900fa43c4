import { type ParsedDocument, parseText } from '../graph/parse-document.js';
import { relocate, SIZE_ADVICE } from '../graph/source.js';
import { checkLimit } from '../values/limits.js';
import { WorldloomError } from '../values/problem.js';
import { decodeText, extensionOf } from '../values/text.js';
import { checkFetched } from './file-faults.js';

function textOf(bytes: Uint8Array, file: string, what: string): string {
  if (/^\.(glb|gltf|vox|png|tiff?|hgt|asc|r16|raw)$/.test(extensionOf(file))) {
    const message = `this is a model or a heightmap, not ${what}. Name it in one, or try "worldloom inspect".`;
    throw new WorldloomError('INVALID_FILE', message);
  }
  checkLimit('documentBytes', bytes.length, `bytes in ${what}`, SIZE_ADVICE);
  // An empty file of parameters or assets is valid.
  if (bytes.length > 0) checkFetched(bytes);
  const text = decodeText(bytes);
  if (!text.includes('\0')) return text;
  throw new WorldloomError('INVALID_FILE', `this is binary data, but ${what} is YAML or JSON text.`);
}

/** Reads a file of YAML or JSON. `what` is the file in words, such as "a recipe". */
export function parseDocumentFile(bytes: Uint8Array, file: string, what: string): ParsedDocument {
  let text: string;
  try {
    text = textOf(bytes, file, what);
  } catch (error) {
    throw relocate(() => ({ file }), [], error);
  }
  return parseText(text, file);
}
