// Writes docs/api.md and docs/api/ from the declarations of the built package.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './run.mjs';
import { apiReference } from './surface/api-reference.mjs';
import { PublicApi } from './surface/public-api.mjs';

const pages = apiReference(new PublicApi());
rmSync(join(ROOT, 'docs/api'), { recursive: true, force: true });
mkdirSync(join(ROOT, 'docs/api'));
for (const [name, text] of Object.entries(pages)) writeFileSync(join(ROOT, 'docs', name), `${text}\n`);
