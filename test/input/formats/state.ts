import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Report } from '../../../src/batch/report.js';
import { MANIFEST_FILE } from '../../../src/engines/manifest.js';
import { loadWorld, memoryFolder } from '../../../src/index.js';
import { encode } from '../../../src/queue/store.js';
import { buildTileset } from '../../../src/tileset/index.js';
import { mutateJson, mutateText } from '../harness/mutate.js';

const world = {
  bounds: [0, 0, 32, 16],
  nodes: {
    ground: { type: 'terrain', cellSize: 4 },
    crate: { type: 'box', size: [1, 1, 1] },
    it: { type: 'scatter', land: 'ground', spacing: 7, assets: ['crate'] },
  },
};

async function tiledFolder(pattern, more) {
  const folder = new Map();
  await buildTileset(await loadWorld(world), memoryFolder(folder), { tileSize: 16 });
  const name = [...folder.keys()].find((each) => pattern.test(each));
  return {
    reader: 'tiledFolder',
    input: { world, folder, name, renamed: !more.summed },
    bytes: folder.get(name),
    rounds: 3,
    ...more,
  };
}

function report() {
  const result = { seed: 4, ok: true, counts: { plant: 12 }, errors: [], warnings: [], inputs: [], outputs: [] };
  const folder = mkdtempSync(join(tmpdir(), 'worldloom-report-'));
  const written = new Report(join(folder, 'a.jsonl'), 'settings');
  written.add(result);
  written.close();
  const bytes = readFileSync(join(folder, 'a.jsonl'));
  rmSync(folder, { recursive: true });
  return {
    reader: 'report',
    input: { result },
    bytes,
    summed: true,
    mutations: [mutateText, (text, random) => `${mutateJson(text, random)}\n`],
    rounds: 5,
  };
}

export const STATE = {
  "tiled world's records": () => tiledFolder(/records/, { mutations: [mutateJson, mutateJson, mutateJson] }),
  "tiled world's summary": () => tiledFolder(/^\.worldloom\/(?!records)/, { summed: true }),
  "tiled world's index": () => tiledFolder(/^tileset\.json/, { summed: true }),
  "engine export's manifest": () => ({
    reader: 'engineFolder',
    input: { name: MANIFEST_FILE },
    bytes: JSON.stringify({ format: 'worldloom-engine', files: ['models/oak.glb', 'terrain/a.r16'] }),
    mutations: [mutateJson, mutateText],
  }),
  "batch's report": report,
  "queue's value": () => {
    const whole = encode({ heights: Float64Array.of(1, 2, 3), names: new Map([['a', [1]]]) });
    return { reader: 'queuedValue', input: { whole }, bytes: whole, summed: true };
  },
};
