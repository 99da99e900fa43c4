import { copyData } from '../graph/copy-data.js';
import { within } from '../graph/draws.js';
import type { Given } from '../graph/parameters.js';
import { errorAt, type Locator } from '../graph/source.js';
import { quote } from '../values/quote.js';
import { isRecord } from '../values/records.js';
import { checkOption } from './check-options.js';
import { type ReadFile, toLocation } from './file-access.js';
import { readDocument } from './read-document.js';

export interface ParamOptions {
  /** Values for the document's `params`, by name. They win over those in `paramFiles`. */
  params?: Readonly<Record<string, unknown>>;
  /** Paths or URLs of YAML or JSON files of such values. A later one wins. */
  paramFiles?: readonly (string | URL)[];
}

/** The values that options give to the parameters of a world's own document. */
export async function givenParams(options: ParamOptions, read: ReadFile): Promise<Map<string, Given>> {
  const { params = {}, paramFiles = [] } = options;
  checkOption('params', params, isRecord(params), 'values by name, such as { gap: 9 }');
  checkOption('paramFiles', paramFiles, Array.isArray(paramFiles), 'a list of paths or URLs');
  const given = new Map<string, Given>();
  for (const file of paramFiles.map(toLocation)) {
    const document = await readDocument(file, read);
    const values = document.data;
    if (!isRecord(values)) {
      const message = `a file of parameters has names with values, such as gap: 9; found ${quote(values)}.`;
      throw errorAt(document.locate, [], 'INVALID_VALUE', message);
    }
    for (const name of Object.keys(values)) {
      const { data, locate } = within({ ...document, draws: [] }, [name]);
      given.set(name, { data, locate: (path) => ({ ...locate(path), scope: '', base: file }) });
    }
  }
  for (const [name, data] of Object.entries(copyData(params).data as object)) {
    const locate: Locator = () => ({ file: `the value given for ${name}`, scope: '' });
    given.set(name, { data, locate });
  }
  return given;
}
