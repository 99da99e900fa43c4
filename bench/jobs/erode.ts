import { ok } from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { hillHeights } from '../inputs.js';
import { COMMAND, runProcess } from '../process.js';
import type { Figure, SoloJob } from '../solo.js';

const SIZE = 2049;
const RANGE = [-128, 128];
/** Metres between samples. Coarser cells are routed more often, so both ends are timed. */
const SPACINGS = [1, 30];

function countPits(codes: Uint16Array): number {
  const around = [-SIZE - 1, -SIZE, -SIZE + 1, -1, 1, SIZE - 1, SIZE, SIZE + 1];
  let pits = 0;
  for (let at = SIZE + 1; at < codes.length - SIZE - 1; at++)
    if (around.every((offset) => codes[at + offset] > codes[at])) pits++;
  return pits;
}

async function figures(): Promise<Figure[]> {
  const folder = mkdtempSync(join(tmpdir(), 'worldloom-bench-'));
  const [world, output] = ['world.json', 'worn.r16'].map((name) => join(folder, name));
  const codes = Uint16Array.from(hillHeights(SIZE), (height) => (65535 * (height - RANGE[0])) / (RANGE[1] - RANGE[0]));
  try {
    writeFileSync(join(folder, 'hills.r16'), codes);
    return SPACINGS.flatMap((spacing): Figure[] => {
      const range = RANGE.map((height) => height * spacing);
      const nodes = {
        hills: { type: 'heightmap', file: 'hills.r16', size: (SIZE - 1) * spacing, range },
        worn: { type: 'erode', height: 'hills' },
        ground: { type: 'terrain', height: 'worn' },
      };
      writeFileSync(world, JSON.stringify({ version: 1, nodes }));
      const { ms, mb } = runProcess('Erosion', [COMMAND, 'build', world, '-o', output]);
      const worn = new Uint16Array(Uint8Array.from(readFileSync(output)).buffer);
      ok(worn.length === codes.length, `It wrote ${worn.length} samples, not ${codes.length}.`);
      const [before, after] = [codes, worn].map(countPits);
      ok(after < before / 4, `${after} of ${before} pits are left.`);
      return [
        {
          name: `seconds${spacing}m`,
          label: `Whole process, ${spacing} m cells`,
          unit: 's',
          value: ms / 1000,
          most: 15,
        },
        { name: `megabytes${spacing}m`, label: `Peak memory, ${spacing} m cells`, unit: 'MB', value: mb, most: 1000 },
      ];
    });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** A heightmap of 2,049 samples square, read, eroded at full resolution and written again. */
export const job: SoloJob = { figures };
