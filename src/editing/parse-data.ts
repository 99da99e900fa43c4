import { parseText } from '../graph/parse-document.js';
import { checkKeys } from '../values/check-keys.js';

/**
 * The plain data of a document, a recipe or a file of edits, read as the loader reads it but not checked. A `SYNTAX`
 * error has the line and the column, and names `file`.
 *
 * @example
 * const data = parseData(decodeText(bytes), { file: 'valley.yaml' });
 */
export function parseData(text: string, options: { file?: string } = {}): unknown {
  checkKeys(options, 'file');
  const { file } = options;
  return parseText(text, file).data;
}
