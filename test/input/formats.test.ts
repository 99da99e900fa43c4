import { afterAll } from 'vitest';
import { testWith } from '../support/needs.js';
import { GRIDS } from './formats/grids.js';
import { MODELS } from './formats/models.js';
import { RASTERS } from './formats/rasters.js';
import { STATE } from './formats/state.js';
import { TEXTS } from './formats/texts.js';
import { TIMEOUT } from './harness/effort.js';
import { expectNone } from './harness/judge.js';
import { Sandbox } from './harness/sandbox.js';
import { tryFormat } from './harness/try-format.js';

const sandbox = new Sandbox(new URL('readers/index.mjs', import.meta.url));
afterAll(() => sandbox.close());

for (const [name, entry] of Object.entries({ ...RASTERS, ...MODELS, ...GRIDS, ...TEXTS, ...STATE })) {
  const { needs, make = entry } = entry;
  testWith(needs)(
    `damaged input is refused in words, or read soundly: ${name}`,
    async () => expectNone((await tryFormat(sandbox, name, await make())).faults),
    TIMEOUT,
  );
}
