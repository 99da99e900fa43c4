// Records the public surface of the built package, which the tests in test/surface then hold it to.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './run.mjs';
import { PublicApi } from './surface/public-api.mjs';
import { RECORDED, recordSurface } from './surface/record-surface.mjs';

const api = new PublicApi();
mkdirSync(join(ROOT, RECORDED), { recursive: true });
for (const [name, text] of Object.entries(await recordSurface(api))) {
  const file = join(ROOT, RECORDED, name);
  if (existsSync(file) && readFileSync(file, 'utf8') === `${text}\n`) continue;
  writeFileSync(file, `${text}\n`);
  console.log(`Changed ${RECORDED}/${name}`);
}
const faults = api.faults();
for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
