// Bundled and run in Chromium, and imported in Node.
import { loadWorld } from 'worldloom';
import { hashReadings, readValue } from '../../dist/conformance/readings.js';
import { memoryFiles } from '../support/sample-files.js';
import { CASES } from './conformance-cases.js';

const NEAR = [-53.5, -47.25, 49, 51.75];
const FAR = NEAR.map((edge, side) => edge + (side % 2 ? -2e7 : 2e7));

/** For each case of a node type, how many exact numbers its outputs give near the origin and far from it, and their hash. */
export async function hashesOf(type) {
  const results = [];
  for (const document of CASES[type]) {
    const world = await loadWorld(document, { readFile: memoryFiles() });
    const ports = Object.keys(world.evaluation.options.registry.get(type).ports);
    for (const name of ['it', ...ports.map((port) => `it.${port}`)]) {
      for (const box of [NEAR, FAR]) {
        const readings = readValue(world.value(name), box, { step: 2.77 });
        results.push({ name, size: readings.size, hash: hashReadings(readings) });
      }
    }
  }
  return results;
}
