import { deepStrictEqual, ok } from 'node:assert/strict';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { COMMAND, type Cost, ROOT, runProcess } from '../process.js';
import type { Figure, SoloJob } from '../solo.js';

const WORLD = join(ROOT, 'examples/continent.yaml');
/** Ten square kilometres in the middle. */
const TENTH = '--window=-1581,-1581,1581,1581';

interface Build extends Cost {
  /** Each tile is named there by its hash, so this stands for all of the output. */
  readonly tileset: string;
}

function build(folder: string, workers: number, ...flags: string[]): Build {
  const cost = runProcess('The continent', [
    COMMAND,
    'build',
    WORLD,
    '-o',
    `${folder}/`,
    `--workers=${workers}`,
    ...flags,
  ]);
  return { ...cost, tileset: readFileSync(join(folder, 'tileset.json'), 'utf8') };
}

/** The finest tiles, their trees, and the villages that have houses in them. */
function census(folder: string): { tiles: number; trees: number; villages: number } {
  const names = readdirSync(join(folder, 'tiles/0'));
  const villages = new Set<string>();
  let trees = 0;
  for (const name of names) {
    const glb = readFileSync(join(folder, 'tiles/0', name));
    for (const { extras } of JSON.parse(glb.toString('utf8', 20, 20 + glb.readUInt32LE(12))).nodes) {
      if (extras?.role === 'plant') trees += extras.ids.length;
      if (extras?.role === 'building') for (const id of extras.ids) villages.add(id.split('/', 3).join());
    }
  }
  return { tiles: names.length, trees, villages: villages.size };
}

async function figures(): Promise<Figure[]> {
  const scratch = mkdtempSync(join(tmpdir(), 'worldloom-bench-'));
  try {
    const tenth = build(join(scratch, 'tenth'), 2, TENTH);
    const [one, two] = [1, 2].map((workers) => build(join(scratch, `${workers}`), workers));
    const again = build(join(scratch, '2'), 2);
    deepStrictEqual([two.tileset, again.tileset], [one.tileset, one.tileset], 'The builds differ.');
    const { tiles, trees, villages } = census(join(scratch, '2'));
    ok(tiles === 400 && trees > 100_000, `It has ${tiles} finest tiles and ${trees} plants.`);
    return [
      { name: 'villages', label: 'Villages', unit: '', value: villages, least: 20 },
      { name: 'seconds', label: 'Two workers', unit: 's', value: two.ms / 1000 },
      { name: 'oneWorkerSeconds', label: 'One worker', unit: 's', value: one.ms / 1000 },
      { name: 'speedUp', label: 'Two workers against one', unit: 'x', value: one.ms / two.ms, least: 1.6 },
      { name: 'cores', label: 'Cores kept busy by two workers', unit: '', value: two.cpuMs / two.ms },
      { name: 'oneWorkerCores', label: 'Cores kept busy by one worker', unit: '', value: one.cpuMs / one.ms },
      { name: 'tenthSeconds', label: 'A tenth of the area, two workers', unit: 's', value: tenth.ms / 1000 },
      { name: 'growth', label: 'The whole against a tenth', unit: 'x', value: two.ms / tenth.ms, most: 11 },
      { name: 'rebuildSeconds', label: 'Again, with nothing changed', unit: 's', value: again.ms / 1000 },
      { name: 'megabytes', label: 'Peak memory, two workers', unit: 'MB', value: two.mb, most: 1500 },
      { name: 'oneWorkerMegabytes', label: 'Peak memory, one worker', unit: 'MB', value: one.mb, most: 1500 },
      { name: 'tenthMegabytes', label: 'Peak memory, a tenth', unit: 'MB', value: tenth.mb },
    ];
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** A hundred square kilometres as 3D Tiles, from the start of a process to its tileset.json. It needs 1.5 GB of disk. */
export const job: SoloJob = { figures };
