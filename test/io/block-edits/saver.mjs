// Saves without end, and prints the number of each save once it has returned. Save n has the seed n.
import { writeSync } from 'node:fs';
import { saveBlockEdits } from '../../../dist/world/save-edits.js';

const [path, first] = process.argv.slice(2);
// No two neighbours are alike, so that the file is long and takes a while to write.
const cells = new Uint16Array(4096).map((_, cell) => 1 + (cell % 2));
const pages = Array.from({ length: 200 }, (_, x) => ({ at: [x, 0, 0], cells }));
for (let save = Number(first); ; save++) {
  saveBlockEdits(path, { names: ['air', 'stone'], pages }, { seed: save });
  writeSync(1, `${save}\n`);
}
