import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'rolldown';
import { expect, test } from 'vitest';
import { ROOT } from '../support/needs.js';

const { exports: EXPORTS } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));

/** What a user's bundler makes of an import: the script that loads first, and the packages that it needs. */
async function bundled(subpath, names = '*') {
  const { output } = await build({
    input: 'entry',
    external: /^(?!entry$)[\w@](?!:)/,
    plugins: [
      {
        name: 'entry',
        resolveId: { filter: { id: /^entry$/ }, handler: (id) => id },
        load: {
          filter: { id: /^entry$/ },
          handler: () => `export ${names} from ${JSON.stringify(join(ROOT, EXPORTS[subpath]))};`,
        },
      },
    ],
    logLevel: 'silent',
    write: false,
    output: { minify: true },
  });
  return { bytes: gzipSync(output[0].code).length, imports: output[0].imports };
}

test('worldloom/noise bundles to under 20 kB gzipped, and needs no other package', async () => {
  const { bytes, imports } = await bundled('./noise');
  expect(imports).toEqual([]);
  expect(bytes).toBeGreaterThan(2_000);
  expect(bytes).toBeLessThan(20_000);
});

test.each(['./wfc', './masonry', './io', './three/culling'])('%s needs neither zod nor yaml', async (subpath) => {
  expect((await bundled(subpath)).imports.filter((name) => /^(zod|yaml)$/.test(name))).toEqual([]);
});

test('a bundler drops what is not imported from a subpath', async () => {
  const [part, whole] = [await bundled('.', '{ WorldloomError }'), await bundled('.')];
  expect(part.bytes).toBeLessThan(whole.bytes / 100);
});
