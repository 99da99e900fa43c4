import { once } from 'node:events';
import { readFile, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { build } from 'vite';
import { expect } from 'vitest';
import { scratchFolder } from '../support/files.js';
import { CHROMIUM, ROOT, SHARED, testWith } from '../support/needs.js';
import { measure } from './browser-page.js';

const site = scratchFolder();

testWith('chromium', 'shared')(
  'Engines disagree: Node on one thread and Chromium on 4 workers give the same hashes, for every format',
  async () => {
    const input = join(ROOT, 'test/world/browser-page.ts');
    await build({
      configFile: false,
      logLevel: 'error',
      root: ROOT,
      build: { outDir: site, rollupOptions: { input, output: { entryFileNames: 'page.js' } } },
    });
    await writeFile(join(site, 'index.html'), '<!doctype html><script type="module" src="/page.js"></script>');
    const server = createServer(async (request, response) => {
      const path = decodeURIComponent(new URL(request.url, 'http://localhost').pathname);
      const body = await readFile(path.startsWith('/shared/') ? join(SHARED, '..', path) : join(site, path)).catch(
        () => undefined,
      );
      response
        .writeHead(body ? 200 : 404, { 'content-type': path.endsWith('.html') ? 'text/html' : 'text/javascript' })
        .end(body);
    }).listen(0, '127.0.0.1');
    await once(server, 'listening');
    const browser = await chromium.launch({ executablePath: CHROMIUM, args: ['--disable-quic'] });
    try {
      const page = await browser.newPage();
      const errors = [];
      let workers = 0;
      page.on('pageerror', (error) => errors.push(error.message)).on('worker', () => workers++);
      await page.goto(`http://127.0.0.1:${server.address().port}/index.html`);
      const worlds = (folder) =>
        Object.fromEntries(['tujunga', 'forest', 'valley'].map((name) => [name, `${folder}/worlds/${name}.yaml`]));
      const [there, here] = await Promise.all([
        page.evaluate((files) => globalThis.measure(4, files), worlds('/shared')),
        measure(1, worlds(SHARED)),
      ]);
      expect(errors).toEqual([]);
      expect(workers).toBeGreaterThanOrEqual(4);
      expect(there).toEqual(here);
      for (const hash of Object.values(here)) expect(hash).toMatch(/^[\da-f]{32}$/);
    } finally {
      await browser.close();
      server.close();
    }
  },
  400_000,
);
