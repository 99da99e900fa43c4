// Bundled and run in Chromium, and imported in Node.
import { checkConformance } from 'worldloom/conformance';
import { memoryFiles } from '../support/sample-files.js';
import { CASES } from './conformance-cases.js';

/** The suite's result for each case of a node type. */
export async function conform(type, workers = undefined) {
  const results = [];
  for (const document of CASES[type])
    results.push(await checkConformance(document, { node: 'it', readFile: memoryFiles(), workers }));
  return results;
}
