import type { ParsedDocument } from '../graph/parse-document.js';
import { parseDocumentFile } from '../io/document-file.js';
import type { ReadFile } from './file-access.js';

/** Reads a file of YAML or JSON. */
export async function readDocument(file: string, read: ReadFile): Promise<ParsedDocument> {
  return parseDocumentFile(await read(file), file, 'a world document');
}
