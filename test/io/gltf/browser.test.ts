import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import { chromium } from 'playwright-core';
import { build, createLogger, preview } from 'vite';
import { expect, onTestFinished } from 'vitest';
import { readModel } from '../../../src/io/gltf/index.js';
import { contentHash } from '../../../src/math/index.js';
import { CHROMIUM, ROOT, testWith } from '../../support/needs.js';
import { assetOf, batchOf, FileBuilder, write } from './fixtures.js';
import { io, parseDocument } from './oracle.js';

const MAIN = `
import { GltfWriter, readModel } from ${JSON.stringify(join(ROOT, 'src/io/gltf/index.ts'))};
import { contentHash } from ${JSON.stringify(join(ROOT, 'src/math/index.ts'))};
globalThis.hashOutput = async (bytes, batch) => {
  const { meshes } = (await readModel(Uint8Array.from(bytes))).model;
  const writer = new GltfWriter({ origin: [0, 0, 0] });
  writer.add({ meshes: [], instances: [{ ...batch, asset: { name: 'model', hash: '', levels: [meshes] } }] });
  return contentHash(new Uint8Array(await new Blob(writer.finish()).arrayBuffer()));
};`;

async function makeFiles() {
  const file = new FileBuilder();
  file.mesh(file.solid());
  Object.assign(file.json.nodes[0], { rotation: [0.1, 0.7, -0.7, 0.1], scale: [1.1, -2.3, 0.7] });
  const compress = async (Extension, options) => {
    const document = await parseDocument(file.glb());
    document.createExtension(Extension).setRequired(true).setEncoderOptions(options);
    return io.writeBinary(document);
  };
  return {
    commented: Buffer.from(`// A comment\n${file.gltf()}`),
    meshopt: await compress(EXTMeshoptCompression, { method: 'filter' }),
    draco: await compress(KHRDracoMeshCompression, {}),
  };
}

testWith('chromium')("a Vite bundle builds cleanly, loads Draco only when needed, and gives Node's bytes", async () => {
  const root = mkdtempSync(join(tmpdir(), 'worldloom-gltf-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  writeFileSync(join(root, 'main.js'), MAIN);
  const policy = `<meta http-equiv="Content-Security-Policy" content="script-src 'self' 'wasm-unsafe-eval'">`;
  writeFileSync(join(root, 'index.html'), `${policy}<script type="module" src="./main.js"></script>`);
  const warnings = [];
  const warn = (message) => warnings.push(message);
  const config = {
    root,
    configFile: false,
    logLevel: 'warn',
    customLogger: { ...createLogger('silent'), warn, warnOnce: warn },
  };
  await build(config);
  expect(warnings).toEqual([]);

  const server = await preview({ ...config, preview: { host: '127.0.0.1', port: 0 } });
  onTestFinished(() => server.close());
  const browser = await chromium.launch({ executablePath: CHROMIUM });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const requests = [];
  page.on('request', (request) => requests.push(request.url()));
  await page.goto(server.resolvedUrls.local[0]);

  const batch = batchOf(undefined, [[0.1, 1e-7, 1e21 / 3, 0, 0.6, 0, 0.8, 1 / 3, 1, 1]]);
  const hashInPage = (bytes) => page.evaluate(([list, rest]) => globalThis.hashOutput(list, rest), [[...bytes], batch]);
  const files = await makeFiles();
  for (const [name, bytes] of Object.entries(files)) {
    const asset = assetOf((await readModel(bytes)).model);
    expect(await hashInPage(bytes), name).toBe(contentHash(write([{ instances: [{ ...batch, asset }] }])));
    expect(requests.some((url) => url.includes('draco'))).toBe(name === 'draco');
  }

  await page.route('**/*.wasm', (route) => route.abort());
  await expect(hashInPage(files.draco)).rejects.toThrow(/Draco decoder cannot be loaded/);
});
