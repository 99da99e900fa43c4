// Files in a real browser: behind the server, and as a static site.

import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { KHRDracoMeshCompression } from '@gltf-transform/extensions';
import { encode as encodePng } from 'fast-png';
import { unzipSync } from 'fflate';
import { expect, onTestFinished } from 'vitest';
import { buildWorld, loadWorld, parseWorld } from '../../src/index.js';
import { io } from '../io/gltf/oracle.js';
import { ROOT, testWith } from '../support/needs.js';
import {
  dropFiles,
  exportFrom,
  folderWith,
  SLOWLY,
  SMALL_WORLD,
  saveIn,
  startBrowser,
  startServer,
} from './support.js';

/** Files need no picture, and drawing one in software would be most of the cost. */
const NO_GRAPHICS = { browserFlags: ['--disable-gpu', '--disable-webgl', '--disable-software-rasterizer'] };

const PLUGIN = {
  'nodes/lift.mjs': `// import it from 'elsewhere'
import { defineNode, param } from "worldloom";
import { raise } from './maths/raise.mjs';
export const lift = defineNode({
  type: 'lift', revision: 1, family: 'Mine', help: "Takes heights from 'below'.", output: 'field',
  params: () => ({ input: param.field({ help: 'What is lifted.' }) }),
  evaluate: ({ input }, context) => context.field((samples) => input.sample(samples).map(raise)),
});`,
  'nodes/maths/raise.mjs': `import { sin } from 'worldloom/math';\nexport const raise = (height) => height + sin(height);`,
  'node_modules/.keep': '',
};
const WORLD = SMALL_WORLD.replace('  ground', '  lifted: { type: lift, input: hills }\n$&').replace(
  'height: hills',
  'height: lifted',
);

const seedField = (page) => page.getByRole('textbox', { name: 'Seed', exact: true });
const seedIs = (page, seed) => expect.poll(() => seedField(page).inputValue(), SLOWLY).toBe(seed);

async function typeSeed(page, seed) {
  await seedField(page).fill(seed);
  await page.keyboard.press('Enter');
}

async function dracoModel() {
  const { chunks } = await buildWorld(await parseWorld('nodes: { crate: { type: box } }'));
  const document = await io.readBinary(Buffer.concat(chunks));
  document.createExtension(KHRDracoMeshCompression).setRequired(true);
  return io.writeBinary(document);
}

testWith('chromium')(
  'work outlasts tabs, servers and outside edits, and a plugin builds as it does in Node',
  async () => {
    const folder = folderWith({ 'world.yaml': WORLD, ...PLUGIN });
    symlinkSync(ROOT, join(folder, 'node_modules/worldloom'), 'junction');
    const flags = ['world.yaml', '--plugin', 'nodes/lift.mjs'];
    const [first, { context }] = await Promise.all([startServer(folder, ...flags), startBrowser(NO_GRAPHICS)]);
    const onDisk = (name = 'world.yaml') => readFileSync(join(folder, name), 'utf8');
    const visit = async ({ address }) => {
      const tab = await context.newPage();
      await tab.goto(address);
      return tab;
    };

    // A second tab does not take the first one's unsaved work. A new server, on another port, finds it.
    let page = await visit(first);
    await typeSeed(page, '8');
    const other = await visit(first);
    await seedIs(other, '7');
    await other.close();
    await typeSeed(page, '9');
    await page.close();
    const drafts = () => readdirSync(folder).filter((name) => name.startsWith('.worldloom-unsaved'));
    await expect.poll(() => drafts().map(onDisk).join(), SLOWLY).toContain('seed: 9');
    await first.stop();
    const second = await startServer(folder, ...flags);
    const stranded = await visit(second);
    await seedIs(stranded, '9');

    // With its server gone, a tab keeps its work in the browser, for the next run on that port.
    await second.stop();
    await typeSeed(stranded, '11');
    await stranded.getByText('Server stopped').waitFor();
    page = await visit(await startServer(folder, ...flags, '--port', new URL(second.address).port));
    await seedIs(page, '11');
    await stranded.close();
    expect(onDisk()).toBe(WORLD);

    const theirs = WORLD.replace('seed: 7', 'seed: 10');
    writeFileSync(join(folder, 'world.yaml'), theirs);
    await page.getByRole('region', { name: 'Changed outside' }).getByText('seed: 10').waitFor();
    await page.getByRole('button', { name: 'Decide later' }).click();
    await page.keyboard.press('Control+s');
    const keepMine = page.getByRole('button', { name: "Use the studio's version" });
    await keepMine.waitFor();
    expect(onDisk()).toBe(theirs);
    await keepMine.click();
    await page.getByText('saved as world-outside.yaml').waitFor();
    expect([onDisk(), onDisk('world-outside.yaml'), drafts()]).toEqual([
      WORLD.replace('seed: 7', 'seed: 11'),
      theirs,
      [],
    ]);

    writeFileSync(join(folder, 'world.yaml'), WORLD);
    await seedIs(page, '7');

    await dropFiles(page, { 'crate.glb': await dracoModel() });
    await page.getByRole('button', { name: /^Scatter it/ }).click();
    await page.getByRole('button', { name: 'crate-scatter', exact: true }).waitFor();
    await saveIn(page);
    const { chunks, counts } = await buildWorld(
      await loadWorld(join(folder, 'world.yaml'), { plugins: [join(folder, 'nodes/lift.mjs')] }),
    );
    expect(counts.prop).toBeGreaterThan(5);
    expect((await exportFrom(page, 'glTF, binary (.glb)')).equals(Buffer.concat(chunks))).toBe(true);
  },
  400_000,
);

/** Plain files under a subfolder, as a static host has them. `missed` gathers all else that is asked for. */
async function hostSite() {
  const types = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' };
  const missed = [];
  const server = createServer(({ url }, response) => {
    const file = join(ROOT, 'dist/studio/site', url.replace(/\/$/, '/index.html').replace('/some/where', ''));
    if (url.startsWith('/some/where/') && existsSync(file))
      return response.writeHead(200, { 'content-type': types[extname(file)] ?? 'image/jpeg' }).end(readFileSync(file));
    missed.push(url);
    response.writeHead(404).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { address: `http://127.0.0.1:${server.address().port}/some/where/`, missed };
}

testWith('chromium')(
  'the static site keeps worlds and their files in the browser, and gives them back',
  async () => {
    const [{ address, missed }, { context }] = await Promise.all([hostSite(), startBrowser(NO_GRAPHICS)]);
    let page = await context.newPage();
    await page.goto(address);
    const png = encodePng({
      width: 9,
      height: 9,
      depth: 16,
      channels: 1,
      data: Uint16Array.from({ length: 81 }, (_, at) => 700 * at),
    });
    const [chooser] = await Promise.all([
      page.waitForEvent('filechooser'),
      page.getByRole('button', { name: 'Open a file' }).click(),
    ]);
    await chooser.setFiles({ name: 'Dune é.png', mimeType: 'image/png', buffer: Buffer.from(png) });
    await typeSeed(page, '2');
    await saveIn(page);
    await typeSeed(page, '3');
    await page.reload();
    await seedIs(page, '3');
    await page.close();

    page = await context.newPage();
    await page.goto(address);
    await page.getByRole('button', { name: /^Dune é\.yaml.*Unsaved/ }).click();
    await seedIs(page, '3');
    await page.keyboard.press('Control+z');
    await seedIs(page, '2');
    const zip = await exportFrom(page, 'World document');
    const folder = folderWith(unzipSync(zip));
    expect(Buffer.from(png)).toEqual(readFileSync(join(folder, 'Dune é.png')));
    const world = await loadWorld(join(folder, 'Dune é.yaml'));
    expect(world.seed).toBe('2');
    expect(await exportFrom(page, 'GeoTIFF (.tif)')).toEqual(
      Buffer.concat((await buildWorld(world, { format: 'tif' })).chunks),
    );
    await typeSeed(page, '4');
    await saveIn(page);
    await dropFiles(page, { 'away.zip': zip });
    await seedIs(page, '2');
    await page.getByText('Bounded', { exact: true }).click();
    await page.locator('.save-status[data-kind=unsaved]').waitFor();
    expect(missed).toEqual([]);
  },
  400_000,
);
