import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { build, preview } from 'vite';
import { CHROMIUM, ROOT } from '../../support/needs.js';

/** A file of this repository, quoted for an import in a page's script. */
export const fromRoot = (path) => JSON.stringify(join(ROOT, path));

export const WEBGPU_FLAGS = ['--enable-unsafe-webgpu', '--enable-features=Vulkan', '--use-vulkan=swiftshader'];

/** Bundles a script and opens it in Chromium, with WebGL2 unless `flags` add more. `defer` is given each clean-up, to run last first. */
export async function openPage(script, defer, flags = []) {
  const root = mkdtempSync(join(tmpdir(), 'worldloom-page-'));
  defer(() => rmSync(root, { recursive: true }));
  writeFileSync(join(root, 'main.js'), script);
  writeFileSync(join(root, 'index.html'), '<script type="module" src="./main.js"></script>');
  const address = { host: '127.0.0.1', port: 0 };
  const config = { root, configFile: false, logLevel: 'error', worker: { format: 'es' }, preview: address };
  await build(config);
  const server = await preview(config);
  defer(() => server.close());
  const browser = await chromium.launch({ executablePath: CHROMIUM, args: ['--use-angle=swiftshader', ...flags] });
  defer(() => browser.close());
  const page = await browser.newPage();
  const problems = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => /THREE\.|GL_INVALID/.test(message.text()) && problems.push(message.text()));
  await page.goto(server.resolvedUrls.local[0]);
  return { page, problems };
}
